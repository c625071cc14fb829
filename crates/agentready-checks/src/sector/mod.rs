//! Whether a site is a store, a hotel or a service.

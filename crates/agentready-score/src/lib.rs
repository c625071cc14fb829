//! An exact 0-100 score of how well AI agents can read, trust and buy from a site.

//! A checkout simulator that walks a shop as an AI agent would and never orders.

//! The model through its public API.

mod credit;
mod model;
mod results;

//! What may never happen, whoever chooses the actions.

mod request;
mod route;
mod route_words;

pub use request::{NetworkRequest, RequestKind};

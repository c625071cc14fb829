//! What may never happen, whoever chooses the actions.
//!
//! [`Guard`] allows a short list of intents, each only on a control that fits it. [`NetworkRequest`]
//! catches what a harmless-looking control turns out to send.

mod controls;
mod links;
mod request;
mod route;
mod route_words;

pub(crate) use controls::Guard;
pub use request::{NetworkRequest, RequestKind};

//! What may happen, whoever chooses the actions. Whatever is not known to be harmless is denied.
//!
//! A [`Guard`] judges an action by its control and the words around it, and gives it a [`Permit`] that says which
//! requests it may cause. The [`Gate`] holds every request of the browser against that permit.

mod call;
mod cart;
mod controls;
mod dialogs;
mod gate;
mod links;
mod request;
mod risk;
mod route;

pub(crate) use controls::Guard;
pub(crate) use gate::{Gate, Permit, Verdict};
pub use request::{NetworkRequest, RequestKind};
pub(crate) use route::{Sense, Senses};

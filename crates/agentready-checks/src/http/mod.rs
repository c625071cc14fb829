//! The first floor: responses, addresses, money and errors, which any other floor may name.

pub(crate) mod address;
mod closed;
pub(crate) mod decode;
pub(crate) mod error;
pub(crate) mod money;
pub(crate) mod response;

pub(crate) use closed::Closed;

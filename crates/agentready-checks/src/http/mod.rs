//! The first floor: responses, addresses, roles and errors, which any other floor may name.

pub(crate) mod address;
pub(crate) mod decode;
pub(crate) mod error;
pub(crate) mod response;
pub(crate) mod role;

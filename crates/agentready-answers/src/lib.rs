//! How often AI assistants name and cite a brand, and who they name instead.

#[cfg(feature = "client")]
mod client;
mod error;
mod host;
mod provider;
mod reply;

#[cfg(feature = "client")]
pub use client::Client;
pub use error::{Error, ErrorKind};
pub use provider::{Api, Provider};
pub use reply::Reply;

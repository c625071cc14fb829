//! A checkout simulator that walks a shop as an AI agent would and never orders.

#[cfg(feature = "chromium")]
mod chromium;
mod error;
mod guard;

#[cfg(feature = "chromium")]
pub use chromium::{Browser, BrowserOptions, LoadedPage, Tab};
pub use error::{Error, ErrorKind};
pub use guard::{NetworkRequest, RequestKind};

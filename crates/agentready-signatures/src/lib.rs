//! A [`Message`] is the part of a request that a signature covers. [`Keys`] hold each known agent's
//! [`Directory`] and give a [`Verification`]. A [`SigningKey`] makes the headers for a request of your own.
//!
#![doc = include_str!("../README.md")]

mod agent;
mod directory;
mod error;
mod message;
mod sign;
mod verification;
mod verify;

pub use directory::Directory;
pub use error::{Error, ErrorKind};
pub use message::Message;
pub use sign::SigningKey;
pub use verification::{Status, Verification};
pub use verify::Keys;

/// The `tag` that tells a Web Bot Auth signature from other signatures on a request.
const TAG: &str = "web-bot-auth";

fn unix_seconds(time: std::time::SystemTime) -> i64 {
    time.duration_since(std::time::UNIX_EPOCH)
        .map_or(0, |since| since.as_secs().try_into().unwrap_or(i64::MAX))
}

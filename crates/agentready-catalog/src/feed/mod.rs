//! Product feeds: read them, validate them, and compare each item with its page.
//!
//! [`FeedReader`] streams the typed [`FeedItem`]s of any [`Format`], each with what is wrong in it. [`compare`]
//! sets one item against a [`LandingPage`]. [`FeedCheck`] does both for a whole feed, says which pages it needs,
//! and finishes as a [`FeedReport`]. [`Paging`] walks a list that comes in pages. Nothing here makes a request.

mod address;
mod check;
mod compare;
mod finding;
mod format;
mod item;
mod options;
mod read;
mod record;
mod report;
mod validate;

pub(crate) use check::Answer;
pub use check::{FeedCheck, Paging};
pub use compare::{Comparison, LandingPage, Obstacle, compare};
pub use finding::{Code, Finding, Severity};
pub use format::{Destination, Format};
pub use item::FeedItem;
pub use options::FeedOptions;
pub use read::FeedReader;
pub use report::{FeedReport, FindingCount, ItemCounts, NotCompared, ObstacleCount};

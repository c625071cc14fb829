//! What a page shows, and what can be read from that without any history.

mod address;
mod booking;
mod control;
mod cue;
mod finish;
mod notice;
mod observation;
mod price;
mod purpose;
mod says;
mod script;
mod sentence;
mod template;
mod tiles;
mod version;
mod visitor;

pub(crate) use address::Address;
pub(crate) use control::Region;
pub use control::{Control, ControlRole};
pub(crate) use cue::{TextCue, has, is_word};
pub(crate) use notice::{Notice, Passage, names};
pub use observation::Observation;
pub(crate) use price::{Item, prices_in, value_of};
pub(crate) use purpose::Purpose;
pub(crate) use says::{DOUBTFUL, Says, UNEXPLAINED, WARNING};
#[cfg(feature = "chromium")]
pub(crate) use script::{bundle, script};
pub(crate) use template::Template;
pub(crate) use visitor::Visitor;

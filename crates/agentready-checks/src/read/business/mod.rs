//! What a page tells about the business behind it, for the trust, policy, hotel and service checks.

mod contact;
mod forms;
pub(crate) mod offerings;
mod providers;
pub(crate) mod rooms;
mod sections;
mod seller;
pub(crate) mod tables;
mod wording;

pub(crate) use contact::postal_address;
pub(crate) use forms::script_booking_button;
pub(crate) use providers::Provider;
pub(crate) use sections::Section;
pub(crate) use seller::{has_address, has_figure, sellers, shows_name, states};
pub(crate) use wording::{TopicLink, Wording};

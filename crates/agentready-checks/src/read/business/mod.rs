//! What a page tells about the business behind it, for the trust, policy, hotel and service checks.

mod forms;
mod providers;
#[cfg(test)]
mod real_data;
pub(crate) mod tables;
mod wording;

pub(crate) use forms::{request_forms, stay_form};
pub(crate) use providers::Provider;
pub(crate) use wording::{TopicLink, Wording};

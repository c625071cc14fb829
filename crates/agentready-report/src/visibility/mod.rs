//! How often AI answers name and cite a brand.

mod html;
#[cfg(feature = "visibility-plan")]
mod plan;
mod text;

use agentready_answers::Report;
#[cfg(feature = "visibility-plan")]
pub use plan::plan_summary;

use crate::{Branding, ToHtml, ToText};

impl ToText for Report {
    fn to_ansi(&self) -> String {
        text::report(self)
    }
}

impl ToHtml for Report {
    fn to_html_with(&self, branding: &Branding) -> String {
        html::document(self).render(branding)
    }
}

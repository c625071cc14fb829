//! The simulator's walk through a site, alone or as a part of a scan's report.

mod html;
mod text;

use agentready_browser::Run;
pub use html::section;
pub use text::{outcome, remarks, render};

use crate::{Branding, ToHtml, ToText};

impl ToText for Run {
    fn to_ansi(&self) -> String {
        render(self)
    }
}

impl ToHtml for Run {
    fn to_html_with(&self, branding: &Branding) -> String {
        html::document(self).render(branding)
    }
}

//! What the scripts in the page report.

use agentglass_ax::{Change, Element};
use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize)]
pub(super) struct Settled {
    pub url: String,
    pub status: u16,
    pub content_type: String,
    pub html: String,
    pub has_names: bool,
    pub is_blank: bool,
}

/// One element that breaks one rule. Past the limit of a rule, only `rule` and `number` are filled.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Hit {
    pub rule: String,
    /// Stands for the element in one load of the page.
    pub number: usize,
    pub selector: String,
    pub html: String,
    pub note: String,
    /// The element's wording, which a claim must quote.
    pub text: String,
    /// The text around it.
    pub context: String,
    /// What it is, apart from where it stands.
    pub shape: String,
    /// The repair, where the rule knows one.
    pub changes: Vec<Change>,
}

impl Hit {
    pub(crate) fn is_described(&self) -> bool {
        !self.selector.is_empty()
    }

    pub(crate) fn element(&self) -> Element {
        Element::new(&self.selector).with_html(&self.html).with_note(&self.note)
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct Controls {
    pub controls: Vec<Control>,
    /// Elements with this number or a higher one came later.
    pub known: usize,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Control {
    pub number: usize,
    pub label: String,
    pub usable: bool,
}

/// What a model is shown of the page.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Outline {
    pub title: String,
    pub text: String,
    pub elements: Vec<Listed>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Listed {
    pub number: usize,
    pub role: String,
    pub text: String,
}

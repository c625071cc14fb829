//! One link, button, choice or field.

use std::sync::OnceLock;

use agentready_words::{LabelMeaning, Lexicon};
use serde::{Deserialize, Serialize};

use super::{Purpose, has};

/// A link, button, choice or field of an [`Observation`](crate::Observation).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Control {
    /// Unique in its observation.
    pub(crate) id: u32,
    pub(crate) role: ControlRole,
    /// The name in the accessibility tree.
    pub(crate) name: String,
    /// What is written on it.
    pub(crate) text: String,
    /// Its tooltip and its description.
    pub(crate) note: String,
    /// Its id, classes and the like, as words in lower case.
    pub(crate) hint: String,
    /// A link's target, or the action of the form that it submits.
    pub(crate) url: Option<String>,
    /// The address that a button's script is written to open.
    pub(crate) script_url: Option<String>,
    /// The hidden fields that it submits.
    pub(crate) payload: Option<String>,
    /// It asks for its URL with a GET. A submit button is taken to POST unless it says so.
    pub(crate) gets: bool,
    /// The `type` of an input, or `textarea` or `option`.
    pub(crate) field_type: Option<String>,
    /// The part of the page that holds it.
    pub(crate) region: Region,
    pub(crate) hidden: bool,
    pub(crate) disabled: bool,
    /// It has to be filled in or ticked, and is not.
    pub(crate) unfilled: bool,
    /// It is picked or ticked.
    pub(crate) selected: bool,
    /// An overlay lies over it.
    pub(crate) covered: bool,
    /// It is the name or the picture of what it leads to.
    pub(crate) title: bool,
    /// A price stands before it on the page.
    pub(crate) after_price: bool,
    /// Its form, as a key of `sections`.
    pub(crate) form: Option<u32>,
    /// Its dialog, drawer or banner, as a key of `sections`.
    pub(crate) overlay: Option<u32>,
    /// The tile of a product list that holds it.
    pub(crate) card: Option<u32>,
    /// The set of alternatives that a choice is one of.
    pub(crate) group: Option<u32>,
    /// The address of the frame that holds it.
    #[serde(skip)]
    pub(crate) frame: Option<String>,
    #[serde(skip)]
    pub(super) purpose: OnceLock<Purpose>,
}

/// The kind of a [`Control`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ControlRole {
    /// A link with an address.
    Link,
    /// A button, or anything else that a script makes clickable.
    #[default]
    Button,
    /// One of several alternatives: an option, a radio button, a swatch.
    Choice,
    /// Opens a list of choices.
    Picker,
    /// A box to tick. It is never ticked.
    Checkbox,
    /// A field to type in. Nothing is ever typed.
    Field,
    /// A CAPTCHA. It is never touched.
    Captcha,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Region {
    Overlay,
    #[default]
    Main,
    Navigation,
    Footer,
}

impl Control {
    /// A visible, enabled control. `id` is yours, and unique in its observation.
    pub fn new(id: u32, role: ControlRole, name: impl Into<String>) -> Self {
        Self { id, role, name: name.into(), ..Self::default() }
    }

    /// Sets the absolute URL that a link opens or that a button submits to.
    #[must_use]
    pub fn with_url(mut self, url: impl Into<String>) -> Self {
        self.url = Some(url.into());
        self.purpose.take();
        self
    }

    /// What an [`Action`](crate::Action) names it by.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Its kind.
    pub fn role(&self) -> ControlRole {
        self.role
    }

    /// Its accessible name, or else what is written on it.
    pub fn name(&self) -> &str {
        if self.name.is_empty() { &self.text } else { &self.name }
    }

    /// The URL that it opens or submits to.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    /// Whether it is visible, enabled and under no overlay.
    pub fn is_usable(&self) -> bool {
        !(self.hidden || self.disabled || self.covered)
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = &str> {
        let text = Some(self.text.as_str()).filter(|text| *text != self.name);
        std::iter::once(self.name.as_str()).chain(text).filter(|label| !label.is_empty())
    }

    pub(crate) fn says(&self, cue: super::TextCue) -> bool {
        self.labels().any(|label| cue.is_in(label))
    }

    pub(crate) fn has(&self, list: Lexicon) -> bool {
        self.labels().any(|label| has(list, label))
    }

    pub(crate) fn means(&self, meaning: LabelMeaning) -> bool {
        self.labels().any(|label| LabelMeaning::of(label) == meaning)
    }

    /// Whether its programmers called it by a phrase of `list`.
    pub(crate) fn hints(&self, list: Lexicon) -> bool {
        has(list, &self.hint)
    }

    pub(crate) fn asks_email(&self) -> bool {
        self.field_type.as_deref() == Some("email") || self.says(super::TextCue::Email)
    }

    pub(crate) fn is_link(&self) -> bool {
        self.role == ControlRole::Link
    }

    /// Whether it belongs to this page rather than to the site's header or footer.
    pub(crate) fn is_content(&self) -> bool {
        !self.hidden && self.region <= Region::Main
    }

    /// How a trace names it.
    pub(crate) fn describe(&self) -> String {
        // The glyphs of icon fonts are private-use characters.
        let words = self.name().replace(|c| ('\u{e000}'..='\u{f8ff}').contains(&c), "");
        let name = Some(words.trim()).filter(|name| !name.is_empty()).or(self.url());
        name.unwrap_or("unnamed control").chars().take(120).collect()
    }
}

//! Headline figures, callouts and legends.

use askama::Template;
use askama::filters::HtmlSafe;

use super::{Bar, NOT_MEASURABLE, Tone};

/// A row of headline figures.
#[derive(Template)]
#[template(path = "html/figures.html")]
pub struct Figures {
    pub figures: Vec<Figure>,
}

pub struct Figure {
    pub label: &'static str,
    /// `None` is shown as not measurable.
    pub value: Option<String>,
    pub bar: Option<Bar>,
    pub note: String,
}

/// Sentences that must not be missed.
#[derive(Template)]
#[template(path = "html/callout.html")]
pub struct Callout {
    tone: Tone,
    title: String,
    sentences: Vec<String>,
    is_prominent: bool,
}

/// What the colours of a drawing stand for.
#[derive(Template)]
#[template(path = "html/legend.html")]
pub struct Legend {
    keys: Vec<(&'static str, Tone)>,
}

impl HtmlSafe for Figures {}
impl HtmlSafe for Callout {}
impl HtmlSafe for Legend {}

impl Callout {
    /// `None` when there is nothing to say.
    pub fn new(tone: Tone, title: &str, sentences: impl IntoIterator<Item = String>) -> Option<Self> {
        let sentences: Vec<_> = sentences.into_iter().collect();
        (!sentences.is_empty()).then(|| Self {
            tone,
            title: title.to_owned(),
            sentences,
            is_prominent: false,
        })
    }

    /// Sets the title as a headline.
    pub fn prominent(self) -> Self {
        Self { is_prominent: true, ..self }
    }
}

impl Legend {
    pub fn new(keys: &[(&'static str, Tone)]) -> Self {
        Self { keys: keys.to_vec() }
    }
}

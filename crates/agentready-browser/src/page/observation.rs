//! A page as the browser saw it at one moment.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

use super::TextCue;
use agentready_words::Languages;
use serde::{Deserialize, Serialize};

use super::version::Version;
use super::{Address, Control, ControlRole, Notice, Passage, Purpose, Region, prices_in};

/// A page with less text than this has nothing on it but a message or a spinner.
const SPARSE_TEXT_BYTES: usize = 400;
/// A page that only asks a question has no more text and no more controls than this.
const GATE_TEXT_BYTES: usize = 800;
const GATE_CONTROLS: usize = 8;

/// What a page shows at one moment: the input of a [`Simulation`](crate::Simulation).
///
/// To make one in a browser of your own, evaluate [`Observation::script`] and deserialise its value.
/// In its JSON every field may be left out and unknown fields are ignored, so later releases can add some.
/// A newer `schema_version` or an unknown `role` is refused, because the guard could misread the page.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Observation {
    pub(crate) schema_version: Version,
    pub(crate) url: String,
    pub(crate) status: Option<u16>,
    pub(crate) title: String,
    /// The first `h1` outside the header.
    pub(crate) heading: String,
    /// The visible text outside the header and the footer, a piece to a line.
    pub(crate) text: String,
    /// The `lang` attribute.
    pub(crate) language: String,
    /// All visible text in reading order, with the controls that each piece stands beside.
    pub(crate) passages: Vec<Passage>,
    /// The schema.org and Open Graph types, in lower case.
    pub(crate) types: Vec<String>,
    /// The document is unfinished or says that it is busy.
    pub(crate) loading: bool,
    pub(crate) controls: Vec<Control>,
    /// The text of each form, overlay, card and group.
    pub(crate) sections: BTreeMap<u32, String>,
    /// Why there is no page.
    pub(crate) failure: Option<String>,
    /// The requests that the guard stopped since the last action.
    pub(crate) blocked: Vec<String>,
    /// The calls that failed and the alerts that showed since the last action.
    pub(crate) complaints: Vec<String>,
    /// The last action did nothing, because its control had changed or was covered.
    pub(crate) missed: bool,
    #[serde(skip)]
    pub(crate) read: Read,
}

/// What has been worked out from an observation, kept because the guard asks for it about every control.
#[derive(Clone, Debug, Default)]
pub(crate) struct Read {
    pub(super) languages: OnceLock<Languages>,
    pub(super) is_readable: OnceLock<bool>,
    pub(super) lines: OnceLock<Vec<Passage>>,
    pub(super) notices: OnceLock<Vec<Notice>>,
    pub(super) odd_tiles: OnceLock<Vec<String>>,
}

impl Observation {
    /// An empty page.
    pub fn new(url: impl Into<String>) -> Self {
        Self { url: url.into(), ..Self::default() }
    }

    /// A JavaScript expression whose value is the observation of its document, as JSON.
    pub fn script() -> String {
        super::script::script("observe()")
    }

    /// A JavaScript expression that activates a control of the last observation of its document.
    /// Its value is false when the control has changed or is covered, and nothing was done.
    pub fn activation_script(control: u32) -> String {
        super::script::script(&format!("activate({control})"))
    }

    /// Sets the HTTP status of the page.
    #[must_use]
    pub fn with_status(mut self, status: u16) -> Self {
        self.status = Some(status);
        self
    }

    /// Sets the visible text.
    #[must_use]
    pub fn with_text(mut self, text: impl Into<String>) -> Self {
        self.text = text.into();
        self.passages.clear();
        self
    }

    /// Adds a control after the others.
    #[must_use]
    pub fn with_control(mut self, control: Control) -> Self {
        self.controls.push(control);
        self
    }

    /// Says that the page could not be fetched, and why.
    #[must_use]
    pub fn with_failure(mut self, cause: impl Into<String>) -> Self {
        self.failure = Some(cause.into());
        self
    }

    /// Adds the URL of a request that was blocked since the last action.
    #[must_use]
    pub fn with_blocked_request(mut self, url: impl Into<String>) -> Self {
        self.blocked.push(url.into());
        self
    }

    /// Says that the last action did nothing, because [`Observation::activation_script`] gave false.
    #[must_use]
    pub fn with_missed_action(mut self) -> Self {
        self.missed = true;
        self
    }

    /// The page's address.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The visible text outside the header and the footer.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The controls in reading order, with the links of closed menus.
    pub fn controls(&self) -> &[Control] {
        &self.controls
    }

    /// Makes one banner of a page or a frame that only asks about cookies, age or region, though nothing in it floats.
    pub(crate) fn mark_gate(&mut self, banner: u32, is_frame: bool) {
        let is_question = self.text.len() < GATE_TEXT_BYTES
            && self.content().count() <= GATE_CONTROLS
            && !self
                .content()
                .any(|control| control.overlay.is_some() || control.card.is_some() || self.is_add(control))
            && !self.is_cart()
            && prices_in(&self.text).next().is_none();
        let may_agree = |control: &Control| {
            matches!(control.purpose(), Purpose::Accept | Purpose::Reject) || control.says(TextCue::Affirm)
        };
        if !((is_frame || is_question) && TextCue::Consent.is_in(&self.text) && self.content().any(may_agree))
        {
            return;
        }
        for control in self.controls.iter_mut().filter(|control| is_frame || control.is_content()) {
            control.overlay.get_or_insert(banner);
            control.purpose.take();
        }
        for passage in self.passages.iter_mut().filter(|passage| is_frame || passage.region == Region::Main) {
            passage.overlay.get_or_insert(banner);
        }
        self.sections.insert(banner, self.text.clone());
    }

    /// Takes in a frame of the page, with `offset` added to its ids.
    #[cfg(feature = "chromium")]
    pub(crate) fn add_frame(&mut self, mut frame: Self, offset: u32) {
        frame.mark_gate(offset - 1, true);
        let last = frame.controls.last().map_or(0, |control| control.id);
        self.passages.extend(frame.passages.into_iter().map(|passage| {
            let (first, last) = passage.beside.unwrap_or((0, last));
            let shift = |id| id | offset;
            let beside = Some((shift(first), shift(last)));
            Passage {
                overlay: passage.overlay.map(shift),
                owner: passage.owner.map(shift),
                beside,
                ..passage
            }
        }));
        for mut control in frame.controls {
            control.id |= offset;
            control.frame = Some(frame.url.clone()).filter(|url| url.starts_with("http"));
            for section in [&mut control.form, &mut control.overlay, &mut control.card, &mut control.group] {
                *section = section.map(|id| id | offset);
            }
            self.controls.push(control);
        }
        self.sections.extend(frame.sections.into_iter().map(|(id, text)| (id | offset, text)));
        self.text += &frame.text;
    }

    pub(crate) fn address(&self) -> Address {
        Address::new(&self.url)
    }

    pub(crate) fn section(&self, id: Option<u32>) -> &str {
        id.and_then(|id| self.sections.get(&id)).map_or("", String::as_str)
    }

    pub(crate) fn content(&self) -> impl Iterator<Item = &Control> {
        self.controls.iter().filter(|control| control.is_content())
    }

    pub(crate) fn offers(&self, purpose: Purpose) -> Option<&Control> {
        self.content().find(|control| control.purpose() == purpose)
    }

    pub(crate) fn is_error(&self) -> bool {
        self.status.is_some_and(|status| status >= 400)
    }

    /// Changes whenever what the page shows does.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.url, &self.text).hash(&mut hasher);
        self.controls.iter().for_each(|control| (control.name(), control.hidden).hash(&mut hasher));
        hasher.finish()
    }

    pub(crate) fn says(&self, cue: TextCue) -> bool {
        cue.is_in(&self.text)
    }

    pub(crate) fn has_type(&self, types: &[&str]) -> bool {
        self.types.iter().any(|declared| types.contains(&declared.as_str()))
    }

    pub(crate) fn is_cart(&self) -> bool {
        self.address().is_cart() || (TextCue::CartName.is_in(&self.heading) && !self.address().is_product())
    }

    /// An empty box by which one agrees to the terms.
    pub(crate) fn terms_box(&self) -> Option<&Control> {
        self.content().find(|control| {
            control.role == ControlRole::Checkbox
                && !control.selected
                && (control.says(TextCue::Terms) || TextCue::Terms.is_in(&control.hint))
        })
    }

    pub(crate) fn field_count(&self) -> usize {
        self.content().filter(|control| control.role == ControlRole::Field).count()
    }

    pub(crate) fn is_sparse(&self) -> bool {
        self.text.len() < SPARSE_TEXT_BYTES
    }

    /// Whether more is on its way: the document is unfinished, blank or shows a spinner.
    pub(crate) fn is_pending(&self) -> bool {
        let is_blank = self.text.trim().is_empty() && self.content().next().is_none();
        let is_busy = |control: &Control| !control.is_link() && control.says(TextCue::Loading);
        self.loading
            || is_blank
            || self.content().any(is_busy)
            || (self.is_sparse() && self.text.lines().any(|line| TextCue::Loading.is_in(line)))
    }

    /// Whether the page says "sold out" of its own product rather than of one in a list.
    pub(crate) fn is_sold_out(&self) -> bool {
        let elsewhere = |line: &str| {
            self.controls.iter().any(|control| {
                self.section(control.card).contains(line)
                    || (control.role == ControlRole::Choice && control.text.contains(line))
            })
        };
        self.content().any(|control| control.card.is_none() && control.purpose() == Purpose::SoldOut)
            || self
                .text
                .lines()
                .any(|line| line.len() < 120 && TextCue::OutOfStock.is_in(line) && !elsewhere(line))
    }

    /// Whether a CAPTCHA stands in the way. One on a newsletter or review form does not.
    pub(crate) fn is_challenge(&self) -> bool {
        let is_aside = |captcha: &Control| {
            let mut fields =
                self.controls.iter().filter(|field| field.form.is_some() && field.form == captcha.form);
            let has_way_round = self.content().any(|way| {
                way.form != captcha.form && matches!(way.purpose(), Purpose::Add | Purpose::Checkout)
            });
            TextCue::SideForm.is_in(self.section(captcha.form))
                || ((has_way_round || !self.is_sparse())
                    && fields.any(|field| field.field_type.as_deref() == Some("textarea")))
        };
        let is_in_the_way = |control: &Control| {
            control.role == ControlRole::Captcha && control.region != Region::Footer && !is_aside(control)
        };
        let asks = TextCue::Challenge.is_in(&self.title) || self.says(TextCue::Challenge);
        let is_bare =
            self.is_sparse() && self.controls.iter().filter(|control| control.is_link()).count() < 5;
        let has_widget = self.controls.iter().any(|control| control.role == ControlRole::Captcha);
        self.controls.iter().any(is_in_the_way) || (asks && is_bare && !has_widget)
    }
}

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use agentready_words::TextCue;
use serde::{Deserialize, Serialize};

use super::version::Version;
use super::{Address, Control, ControlRole, Purpose, Region};

/// A page with less text than this has nothing on it but a message or a spinner.
const SPARSE_TEXT_BYTES: usize = 400;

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
}

impl Observation {
    /// An empty page.
    pub fn new(url: impl Into<String>) -> Self {
        Self { url: url.into(), ..Self::default() }
    }

    /// A JavaScript expression whose value is the observation of its document, as JSON.
    pub fn script() -> String {
        super::script("observe()")
    }

    /// A JavaScript expression that activates a control of the last observation of its document.
    /// Its value is false when the control has changed or is covered, and nothing was done.
    pub fn activation_script(control: u32) -> String {
        super::script(&format!("activate({control})"))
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

    /// Takes in a frame of the page, with `offset` added to its ids.
    #[cfg(feature = "chromium")]
    pub(crate) fn add_frame(&mut self, frame: Self, offset: u32) {
        // A consent tool's frame is one banner, though nothing inside it floats.
        let is_banner = TextCue::Consent.is_in(&frame.text) && frame.offers(Purpose::Accept).is_some();
        let banner = is_banner.then_some(offset - 1);
        for mut control in frame.controls {
            control.id |= offset;
            for section in [&mut control.form, &mut control.overlay, &mut control.card, &mut control.group] {
                *section = section.map(|id| id | offset);
            }
            control.overlay = control.overlay.or(banner);
            self.controls.push(control);
        }
        self.sections.extend(frame.sections.into_iter().map(|(id, text)| (id | offset, text)));
        self.sections.extend(banner.map(|id| (id, frame.text.clone())));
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

    /// Whether `control` adds to the cart: by its label, or as the only way to send an add-to-cart form.
    pub(crate) fn is_add(&self, control: &Control) -> bool {
        let is_rival =
            |other: &Control| other.id != control.id && other.payload.is_some() && other.form == control.form;
        match control.purpose() {
            Purpose::Add => true,
            Purpose::Unknown => control.address().adds_to_cart() && !self.controls.iter().any(is_rival),
            // Beside a plain way to add, "Buy" is the shortcut past the cart.
            Purpose::Order => {
                control.is_buy_into_cart()
                    && self.offers(Purpose::Add).is_none()
                    && !(self.says(TextCue::SavedPayment) || self.is_final_step())
            }
            _ => false,
        }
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

    /// Whether the page warns that the next step orders, or is a cart that states how it will be paid for.
    pub(crate) fn is_final_step(&self) -> bool {
        let mut captions =
            self.text.split_inclusive(['\n', '.', ':', '：']).filter(|piece| piece.ends_with([':', '：']));
        self.says(TextCue::FinalStep)
            || (self.is_cart() && captions.any(|caption| TextCue::PaymentCaption.is_in(caption)))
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
        self.loading
            || is_blank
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

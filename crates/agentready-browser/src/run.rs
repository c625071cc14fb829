//! The report of a run.

use agentready_checks::Price;
use agentready_model::{CheckId, Reason, Secrets, Sector};
use serde::{Deserialize, Serialize};

use crate::Intent;
use crate::obstacle::Obstacle;

const SCHEMA_VERSION: u32 = 1;

/// How far a simulation came. It serialises as `agentready simulate --format json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Run {
    schema_version: u32,
    url: String,
    /// An RFC 3339 time.
    pub(crate) simulated_at: Option<String>,
    pub(crate) sector: Sector,
    reached: bool,
    stopped_at: Option<StoppedAt>,
    /// At a login, whether one can also go on as a guest.
    guest_checkout: Option<bool>,
    reason: Option<Reason>,
    detail: Option<String>,
    related_check: Option<CheckId>,
    /// What the site can do about the reason, when it is at fault.
    advice: Option<String>,
    /// False when the run ended early and the site may be fine.
    conclusive: bool,
    pub(crate) cart_price: Option<CartPrice>,
    pub(crate) steps: Vec<Step>,
    pub(crate) blocked_requests: Vec<String>,
}

/// The form at which a run succeeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StoppedAt {
    /// A form for a delivery or billing address.
    AddressForm,
    /// A form for a means of payment.
    PaymentForm,
    /// The checkout asks who the buyer is.
    LoginOrGuest,
    /// A form for the dates of a stay or an appointment.
    BookingForm,
    /// A form for a message.
    ContactForm,
}

/// The price of the item that was added, on its own page and in the cart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct CartPrice {
    /// The amount and its currency, such as `9.00 EUR`.
    on_product_page: String,
    in_cart: String,
    differs: bool,
}

impl CartPrice {
    pub(crate) fn new(on_product_page: &Price, in_cart: &Price) -> Self {
        let differs = on_product_page != in_cart;
        Self { on_product_page: on_product_page.to_string(), in_cart: in_cart.to_string(), differs }
    }

    /// The amount and its currency on the product's page, such as `9.00 EUR`.
    pub fn on_product_page(&self) -> &str {
        &self.on_product_page
    }

    /// The amount and its currency on the item's line in the cart.
    pub fn in_cart(&self) -> &str {
        &self.in_cart
    }

    /// Whether the cart asks a price that the product's page did not show.
    pub fn differs(&self) -> bool {
        self.differs
    }
}

/// One action of a [`Run`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Step {
    action: Intent,
    /// The name of the control, or the address that was opened.
    target: String,
    /// The page after the step.
    pub(crate) url: String,
    /// A file name for the picture of that page.
    screenshot: Option<String>,
    #[serde(skip)]
    png: Option<Vec<u8>>,
}

impl Run {
    pub(crate) fn new(url: &str, sector: Sector) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            url: url.to_owned(),
            simulated_at: None,
            sector,
            reached: false,
            stopped_at: None,
            guest_checkout: None,
            reason: None,
            detail: None,
            related_check: None,
            advice: None,
            conclusive: true,
            cart_price: None,
            steps: vec![Step::new(Intent::Start, url, url)],
            blocked_requests: Vec::new(),
        }
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.reached || self.reason.is_some()
    }

    pub(crate) fn succeed(&mut self, form: StoppedAt, offers_guest: bool) {
        (self.reached, self.stopped_at) = (true, Some(form));
        self.guest_checkout = (form == StoppedAt::LoginOrGuest).then_some(offers_guest);
    }

    pub(crate) fn fail(&mut self, Obstacle { cause, detail, is_certain }: Obstacle, has_item: bool) {
        self.reason = Some(Reason::from_static(cause.code()));
        self.related_check = Some(CheckId::from_static(cause.check(self.sector, has_item)));
        (self.detail, self.conclusive) = (Some(detail), is_certain);
        self.advice = cause.advice().filter(|_| is_certain).map(str::to_owned);
    }

    /// Hides the tokens of the start address wherever the site has repeated them, and those of other addresses.
    pub(crate) fn without_secrets(mut self) -> Self {
        let addresses = self.steps.iter().map(|step| &step.url).chain(&self.blocked_requests);
        let secrets =
            addresses.fold(Secrets::in_address(&self.url), |all, address| all.with_address(address));
        let in_steps = self.steps.iter_mut().flat_map(|step| [&mut step.target, &mut step.url]);
        for text in in_steps.chain(&mut self.blocked_requests).chain(&mut self.detail).chain([&mut self.url])
        {
            let is_address = text.starts_with("http") && !text.contains(' ');
            *text = secrets.hide(text);
            if is_address {
                *text = Secrets::public_address(text);
            }
        }
        self
    }

    /// When a run in Chromium began, as an RFC 3339 time.
    pub fn simulated_at(&self) -> Option<&str> {
        self.simulated_at.as_deref()
    }

    /// The address at which it started.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The kind of site that it was walked as.
    pub fn sector(&self) -> Sector {
        self.sector
    }

    /// Whether it came to the checkout, or to the booking or contact form.
    pub fn reached(&self) -> bool {
        self.reached
    }

    /// The form that it came to.
    pub fn stopped_at(&self) -> Option<StoppedAt> {
        self.stopped_at
    }

    /// At [`StoppedAt::LoginOrGuest`], whether one can go on without an account.
    pub fn guest_checkout(&self) -> Option<bool> {
        self.guest_checkout
    }

    /// A stable code for why it came no further, such as `sold_out`.
    pub fn reason(&self) -> Option<&Reason> {
        self.reason.as_ref()
    }

    /// The reason as a sentence, which may quote the site.
    pub fn detail(&self) -> Option<&str> {
        self.detail.as_deref()
    }

    /// The check that covers the place where it stuck.
    pub fn related_check(&self) -> Option<&CheckId> {
        self.related_check.as_ref()
    }

    /// What the site can do about the reason, when it is at fault.
    pub fn advice(&self) -> Option<&str> {
        self.advice.as_deref()
    }

    /// The item's price on its page and in the cart, when both could be read.
    pub fn cart_price(&self) -> Option<&CartPrice> {
        self.cart_price.as_ref()
    }

    /// False when the run ended early and the site may be fine: at a limit, by the guard's caution, or at something
    /// that the agent did not understand.
    pub fn is_conclusive(&self) -> bool {
        self.conclusive
    }

    /// What was done, in order. The first step is the start.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The URLs of the requests that the guard stopped.
    pub fn blocked_requests(&self) -> &[String] {
        &self.blocked_requests
    }
}

impl StoppedAt {
    /// The name to show a person.
    pub const fn label(self) -> &'static str {
        match self {
            Self::AddressForm => "the address form",
            Self::PaymentForm => "the payment form",
            Self::LoginOrGuest => "the login or guest choice",
            Self::BookingForm => "the booking form",
            Self::ContactForm => "the contact form",
        }
    }
}

impl Step {
    pub(crate) fn new(action: Intent, target: &str, url: &str) -> Self {
        Self { action, target: target.to_owned(), url: url.to_owned(), screenshot: None, png: None }
    }

    #[cfg(feature = "chromium")]
    pub(crate) fn set_screenshot(&mut self, number: usize, png: Vec<u8>) {
        (self.screenshot, self.png) = (Some(format!("{number:02}-{}.png", self.action)), Some(png));
    }

    /// What it was for.
    pub fn action(&self) -> Intent {
        self.action
    }

    /// The name of the control, or the address that was opened.
    pub fn target(&self) -> &str {
        &self.target
    }

    /// The page after the step.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// A file name for the picture of that page, such as `03-add_to_cart.png`.
    pub fn screenshot_name(&self) -> Option<&str> {
        self.screenshot.as_deref()
    }

    /// The picture of that page, when screenshots were asked for.
    pub fn screenshot_png(&self) -> Option<&[u8]> {
        self.png.as_deref()
    }
}

//! Holds each request against the permit of the action that is under way.

use url::Url;

use super::call::Call;
use super::{NetworkRequest, RequestKind};
use crate::page::Address;

/// Adding an item can take a few calls: one makes the cart, and another fills it.
const MAX_WRITES: usize = 3;

/// The requests that one action may cause. Files and calls that only ask for something always pass.
#[derive(Clone, Debug, Default)]
pub(crate) struct Permit {
    pub(super) pages: Pages,
    /// A script may GET an address that does not say what it is.
    pub(super) any_get: bool,
    pub(super) write: Write,
}

/// The documents that may be asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Pages {
    #[default]
    None,
    Only(String),
    /// The present page, the cart, and the first page of the checkout.
    OnTheWay,
    /// Any that is not tied to one room, date or slot.
    Any,
}

/// The change that may be made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Write {
    #[default]
    None,
    /// The answer to a banner is recorded.
    Consent,
    /// The cart changes. Unless the control `is_trusted`, the request must itself say so.
    Cart { is_trusted: bool },
    /// A checkout is opened, by the form with this address or by a call that says so.
    Checkout { form: Option<String> },
}

impl Permit {
    /// For a press that has to work inside the page.
    pub(crate) fn sealed() -> Self {
        Self::default()
    }

    /// For opening an address, which runs none of a control's scripts.
    pub(crate) fn opening(address: &Address) -> Self {
        Self { any_get: true, ..Self::following(address) }
    }

    /// For a press that may load anything and change nothing.
    pub(super) fn reading() -> Self {
        Self { pages: Pages::Any, any_get: true, write: Write::None }
    }

    /// For a link, whose scripts get no further than its address would.
    pub(super) fn following(address: &Address) -> Self {
        Self { pages: Pages::Only(address.document().to_owned()), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Pass,
    /// Stopped, and of no account for the run, as analytics are.
    Drop,
    /// Stopped, which may be why the run comes no further.
    Block,
}

/// The permit in force, and how much of it has been used.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gate {
    permit: Permit,
    /// The page on which the action was taken.
    origin: String,
    /// The document that the action has led to.
    arrival: Option<String>,
    writes: Vec<String>,
    has_changed_cart: bool,
    has_filled_cart: bool,
    has_sent: bool,
    /// False with a driver that does not ask, so that nothing is known of what was sent.
    is_watching: bool,
}

impl Gate {
    /// The gate for loading `url`.
    pub(crate) fn at(url: &str) -> Self {
        let mut gate = Self::default();
        gate.grant(Permit::reading(), url);
        // The user chose this address, so only the test for orders applies to it.
        gate.arrival = Some(gate.origin.clone());
        gate
    }

    pub(crate) fn grant(&mut self, permit: Permit, page: &str) {
        let origin = Address::new(page).document().to_owned();
        *self = Self { permit, origin, is_watching: self.is_watching, ..Self::default() };
    }

    /// Keeps `page` from acting by itself, unless the last action has yet to make its change.
    pub(crate) fn seal(&mut self, page: &str) {
        if self.permit.write == Write::None || self.arrival.is_some() {
            let has_sent = self.has_sent;
            self.grant(Permit::sealed(), page);
            self.has_sent = has_sent;
        }
    }

    /// Whether the last action is known to have sent nothing.
    pub(crate) fn was_silent(&self) -> bool {
        self.is_watching && !self.has_sent
    }

    pub(crate) fn judge(&mut self, request: &NetworkRequest) -> Verdict {
        self.is_watching = true;
        let url = Url::parse(request.url).ok().filter(|_| request.is_allowed());
        let Some(url) = url else { return Verdict::Block };
        if !url.scheme().starts_with("http") || request.is_for_a_file(&url) || request.is_preflight() {
            return Verdict::Pass;
        }
        let call = Call::of(request, &url);
        let is_own = call.address.is_same_site(&Address::new(&self.origin));
        let is_new = self.is_from_a_new_page(request, &url);
        // A product's script may put the variant in the address before it adds it.
        let is_adding =
            matches!(self.permit.write, Write::Cart { .. }) && (self.arrival.is_none() || request.reads());
        let passes = match call.may_write() {
            true => (!is_new || is_adding) && self.use_write(&call, request.kind, is_own),
            false if is_new => true,
            false if request.reads() => self.may_get(&call, request.kind),
            false => !call.starts() || self.permit.any_get || self.permit.write != Write::None,
        };
        if passes {
            self.has_sent |= !call.tracks() && (is_own || call.names_the_cart());
            if request.kind == RequestKind::Page
                || (request.kind == RequestKind::Frame && self.is_awaited(&call))
            {
                self.arrival = Some(call.address.document().to_owned());
            }
            return Verdict::Pass;
        }
        let matters = is_own || call.names_the_cart() || call.names_the_checkout();
        if request.kind == RequestKind::Page || (matters && !call.tracks()) {
            Verdict::Block
        } else {
            Verdict::Drop
        }
    }

    /// Whether the request comes from the page that the action has led to, which may load what it needs.
    fn is_from_a_new_page(&self, request: &NetworkRequest, url: &Url) -> bool {
        let is_from_origin = request.referrer == self.origin;
        match &self.arrival {
            Some(page) => request.kind == RequestKind::Page || !is_from_origin || *page == self.origin,
            // A script's router changes the address with no request. Another origin is not told the address.
            None => {
                let is_told = Url::parse(request.referrer).is_ok_and(|from| from.origin() == url.origin());
                self.permit.pages != Pages::None && is_told && !is_from_origin
            }
        }
    }

    fn is_awaited(&self, call: &Call) -> bool {
        call.may_write() || matches!(&self.permit.pages, Pages::Only(url) if url == call.address.document())
    }

    fn may_get(&self, call: &Call, kind: RequestKind) -> bool {
        let (address, here) = (&call.address, Address::new(&self.origin));
        if kind != RequestKind::Resource {
            return match &self.permit.pages {
                Pages::None => false,
                Pages::Only(url) => url == address.document(),
                Pages::OnTheWay => {
                    address.is_cart() || address.starts_checkout() || address.is_same_path(&here)
                }
                Pages::Any => !address.is_tied_booking(&here),
            };
        }
        let is_for_the_link = matches!(&self.permit.pages, Pages::Only(url) if url == address.document());
        let opens_checkout = matches!(self.permit.write, Write::Checkout { .. })
            && call.names_the_checkout()
            && call.stops_short_of_ordering();
        call.only_fetches()
            || is_for_the_link
            || opens_checkout
            || (self.permit.any_get && !self.has_changed_cart && !address.is_tied_booking(&here))
    }

    /// Lets a change through if the permit covers it, and each change only once.
    fn use_write(&mut self, call: &Call, kind: RequestKind, is_own: bool) -> bool {
        let is_covered = match &self.permit.write {
            Write::None => false,
            Write::Consent => call.records_consent(),
            Write::Cart { is_trusted } => {
                // Only making a cart and then filling it takes more than one call.
                let is_due = self.writes.is_empty() || (call.fills() && !self.has_filled_cart);
                is_due && call.fits_a_cart_change(*is_trusted && is_own && self.writes.is_empty())
            }
            Write::Checkout { form } => {
                let is_named =
                    kind == RequestKind::Resource && (call.names_the_checkout() || call.names_the_cart());
                // Some frameworks post every press to the page itself.
                let is_postback = form.is_none() && call.address.is_same_path(&Address::new(&self.origin));
                (is_named || is_postback || form.as_deref() == Some(call.address.as_str()))
                    && call.stops_short_of_ordering()
            }
        };
        let write = format!("{} {}", call.address.as_str(), call.operation);
        if !is_covered || self.writes.len() >= MAX_WRITES || self.writes.contains(&write) {
            return false;
        }
        self.has_changed_cart |= call.names_the_cart();
        self.has_filled_cart |= call.fills();
        self.writes.push(write);
        true
    }
}

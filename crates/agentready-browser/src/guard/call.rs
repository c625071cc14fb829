//! What a request does, as far as its address and its fields tell.

use agentready_words::lists::code;

use super::request::Field;
use super::route::Sense::{self, *};
use super::{NetworkRequest, RequestKind, Senses};
use crate::page::{Address, is_word};

/// A request that names any of these may commit the visitor.
const RISKY: &[Sense] = &[Purchase, Finish, Send, Instant, Join];

#[derive(Debug)]
pub(super) struct Call {
    pub address: Address,
    /// The last name of its route, which tells two calls to one address apart.
    pub operation: String,
    /// The words of its whole route.
    route: Senses,
    /// The words of its operation.
    last: Senses,
    /// The words of the fields that it sets.
    fields: Senses,
    has_fields: bool,
    /// It lies in a folder such as `/view/`.
    is_shown: bool,
    is_get: bool,
    is_query: bool,
    is_document: bool,
}

impl Call {
    pub(super) fn of(request: &NetworkRequest, url: &url::Url) -> Self {
        let fields = request.fields(url);
        let mut names = super::request::route(url, &fields);
        names.extend(fields.iter().find(|field| field.is_in_mutation).map(|field| field.key.clone()));
        let is_shown = names.iter().any(|name| is_word(code::SHOW, name));
        let (mut route, mut last, mut operation) = (Senses::default(), Senses::default(), String::new());
        for name in names.into_iter().filter(|name| !name.is_empty()) {
            // What follows "add" is the merchant's name for an item, unless all of it is known.
            let senses = if last.has(&[Add]) { Senses::of_whole(&name) } else { Senses::of_any(&name) };
            if senses.is_known() || !(last.has(&[Add]) || name.contains(|c: char| c.is_ascii_digit())) {
                (last, operation) = (senses, name);
            }
            route = route.and(senses);
        }
        let set = || fields.iter().filter(|field| field.is_set() && !field.is_in_mutation);
        let senses_of = |field: &Field| {
            let value = Some(Senses::of_whole(&field.value)).filter(|value| value.has(&[Purchase]));
            let key = Senses::of_whole(&field.key);
            let is_blank_switch = field.value.is_empty() && !key.has(&[Cart, Consent]);
            if is_blank_switch { Senses::default() } else { key.and(value.unwrap_or_default()) }
        };
        Self {
            address: Address::new(url.as_str()),
            operation,
            route,
            last,
            fields: set().map(senses_of).fold(Senses::default(), Senses::and),
            has_fields: set().any(|field| !field.key.is_empty()),
            is_shown,
            is_get: request.reads(),
            is_query: fields.iter().any(Field::is_graphql_query)
                && !fields.iter().any(|field| field.is_in_mutation),
            is_document: request.kind != RequestKind::Resource,
        }
    }

    fn is_risky(&self) -> bool {
        self.route.has(RISKY) || self.fields.has(&[Purchase, Finish, Instant, Join, Payment])
    }

    /// Whether it may change something. A GET does so only if it says that it does.
    pub(super) fn may_write(&self) -> bool {
        if self.is_get {
            return self.names_the_cart()
                && self.route.and(self.fields).has(&[Add, Edit])
                && !self.last.has(&[Read]);
        }
        let opens_a_cart = self.route.has(&[Cart])
            && self.last.has(&[Cart, Make])
            && !self.route.has(&[Checkout])
            && !self.has_fields;
        let only_asks = (self.last.has(&[Read]) || opens_a_cart)
            && !self.is_risky()
            && !self.route.has(&[Order, Payment, Booking, Add])
            && !self.fields.has(&[Add, Checkout]);
        self.is_document || !(self.is_query || only_asks)
    }

    /// Whether it starts something. That is a session on most sites, and may be a plan or an order on some.
    pub(super) fn starts(&self) -> bool {
        self.last.has(&[Start]) && !self.is_query
    }

    /// Whether it puts something in, and does not only make a cart.
    pub(super) fn fills(&self) -> bool {
        self.route.and(self.fields).has(&[Add]) || self.last.has(&[Content])
    }

    /// Whether a GET names what it fetches, and nothing that it might do.
    pub(super) fn only_fetches(&self) -> bool {
        let asks = self.last.has(&[Read]) || !self.route.has(&[Order, Payment, Booking]);
        (self.is_shown || self.last.has(&[Read, Content, Cart]))
            && asks
            && !self.is_risky()
            && !self.route.has(&[Add])
    }

    pub(super) fn names_the_cart(&self) -> bool {
        self.route.has(&[Cart]) || (self.fields.has(&[Cart]) && self.fields.has(&[Add]))
    }

    /// Whether it could change a cart and do no more. `is_trusted` says that the control leaves no doubt of that.
    pub(super) fn fits_a_cart_change(&self, is_trusted: bool) -> bool {
        let goes_further = self.is_risky()
            || self.route.has(&[Payment])
            || self.last.and(self.fields).has(&[Checkout])
            || (self.route.has(&[Booking]) && !self.names_the_cart());
        // Some shops call their cart an order.
        let is_of_a_cart = match self.route.has(&[Order]) {
            true => is_trusted && self.last.has(&[Add, Content]),
            false => self.names_the_cart() || (is_trusted && !self.tracks()),
        };
        is_of_a_cart && !goes_further
    }

    /// Whether nothing in it goes beyond opening a checkout.
    pub(super) fn stops_short_of_ordering(&self) -> bool {
        !self.is_risky() && (self.last.has(&[Read]) || !self.route.has(&[Order, Payment, Booking]))
    }

    pub(super) fn names_the_checkout(&self) -> bool {
        self.route.has(&[Checkout])
    }

    pub(super) fn records_consent(&self) -> bool {
        let words = self.route.and(self.fields);
        words.has(&[Consent])
            && !words.has(&[Purchase, Order, Payment, Booking, Checkout, Cart, Instant, Join])
    }

    pub(super) fn tracks(&self) -> bool {
        self.route.has(&[Tracking])
    }
}

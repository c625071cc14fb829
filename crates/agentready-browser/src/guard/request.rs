//! A request of the browser, and the test for whether it looks like an order or a payment.

use agentready_words::lists::code;
use percent_encoding::percent_decode_str;
use serde_json::Value;
use url::{Url, form_urlencoded};

use super::route::{Sense, Senses, compact};
use crate::page::{has, is_word};

/// A request that a browser is about to send, for the guard to judge.
///
/// Put every request to [`Simulation::allows_request`](crate::Simulation::allows_request): those of every frame and
/// worker, and each hop of a redirect.
///
/// ```
/// use agentready_browser::{NetworkRequest, RequestKind};
///
/// let page = NetworkRequest::new(RequestKind::Page, "GET", "https://shop.example/checkout");
/// assert!(page.is_allowed());
/// let order = NetworkRequest::new(RequestKind::Resource, "POST", "https://shop.example/graphql")
///     .with_body(r#"{"query": "mutation { placeOrder(cart: 1) { id } }"}"#);
/// assert!(!order.is_allowed());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct NetworkRequest<'a> {
    pub(super) kind: RequestKind,
    method: &'a str,
    pub(super) url: &'a str,
    body: &'a str,
    pub(super) referrer: &'a str,
}

/// What a [`NetworkRequest`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RequestKind {
    /// The document of a tab.
    Page,
    /// The document of a frame.
    Frame,
    /// Anything else: a script's call, a beacon, an image.
    Resource,
}

impl<'a> NetworkRequest<'a> {
    /// A request with no body.
    pub fn new(kind: RequestKind, method: &'a str, url: &'a str) -> Self {
        Self { kind, method, url, body: "", referrer: "" }
    }

    /// Adds the body: a form, multipart or JSON.
    #[must_use]
    pub fn with_body(self, body: &'a str) -> Self {
        Self { body, ..self }
    }

    /// Adds the `Referer` header, which tells the requests of a new page from those of the control that led to it.
    #[must_use]
    pub fn with_referrer(self, referrer: &'a str) -> Self {
        Self { referrer, ..self }
    }

    /// False when the request looks like an order or a payment, whatever its method.
    ///
    /// This is only the guard's first test. An order under another name passes it.
    pub fn is_allowed(&self) -> bool {
        let Ok(url) = Url::parse(self.url) else { return false };
        if !matches!(url.scheme(), "http" | "https") {
            return matches!(url.scheme(), "data" | "blob" | "about");
        }
        if self.is_for_a_file(&url) {
            return true;
        }
        let fields = self.fields(&url);
        let is_order_endpoint = !self.reads() && has(code::ORDER_ENDPOINT, self.url);
        !(fields.iter().any(Field::orders) || self.route_orders(&url, &fields) || is_order_endpoint)
    }

    pub(super) fn reads(&self) -> bool {
        ["GET", "HEAD", "OPTIONS"].iter().any(|method| self.method.eq_ignore_ascii_case(method))
    }

    pub(super) fn is_preflight(&self) -> bool {
        self.method.eq_ignore_ascii_case("OPTIONS")
    }

    /// Whether it fetches a script, a style, a font or a picture.
    pub(super) fn is_for_a_file(&self, url: &Url) -> bool {
        let is_in_asset_folder = url.path().split('/').any(|segment| is_word(code::ASSET_FOLDER, segment));
        let is_asset = |(_, extension)| is_in_asset_folder || is_word(code::ASSET_EXTENSION, extension);
        self.reads()
            && self.kind == RequestKind::Resource
            && url.path().rsplit_once('.').is_some_and(is_asset)
    }

    pub(super) fn fields(&self, url: &Url) -> Vec<Field> {
        let mut fields = form_fields(url.query().unwrap_or_default());
        fields.extend(body_fields(self.body));
        fields
    }

    fn route_orders(&self, url: &Url, fields: &[Field]) -> bool {
        let is_id = |name: &String| name.contains(|letter: char| letter.is_ascii_digit());
        let names = route(url, fields).into_iter().map(|name| (Senses::of_order_words(&name), is_id(&name)));
        let route: Vec<_> =
            names.filter(|(senses, is_id)| senses.is_known() || !is_id).map(|name| name.0).collect();
        let all = route.iter().fold(Senses::default(), |all, name| all.and(*name));
        let flags =
            fields.iter().filter(|field| field.is_set()).map(|field| Senses::of_order_words(&field.key));
        let is_confirmed = flags.into_iter().any(|flag| flag.has(&[Sense::Finish]));
        let last = route.last().copied().unwrap_or_default();
        let is_bare = route.iter().all(|name| name.is_known());
        all.commits()
            || (is_confirmed && all.has(&[Sense::Order, Sense::Payment, Sense::Checkout, Sense::Booking]))
            || (is_bare && last.has(&[Sense::Finish]))
            || (all.has(&[Sense::Checkout]) && last.has(&[Sense::Send]))
            || self.noun_orders(last, fields)
    }

    /// `/order` and `/pay` are the names of checkout pages, and also of the calls that end them.
    fn noun_orders(&self, last: Senses, fields: &[Field]) -> bool {
        if !self.reads() {
            return last.has(&[Sense::Order, Sense::Payment, Sense::Booking]);
        }
        let names_an_item = fields.iter().any(|field| is_word(code::ITEM_KEY, &field.key));
        match self.kind {
            RequestKind::Page => names_an_item && last.has(&[Sense::Order, Sense::Payment]),
            RequestKind::Frame => last.has(&[Sense::Order]),
            RequestKind::Resource => last.has(&[Sense::Order, Sense::Payment]),
        }
    }
}

/// The names in the path and in routing parameters. A merchant's own name, as in `/products/charge`, is left empty.
pub(super) fn route(url: &Url, fields: &[Field]) -> Vec<String> {
    let path = percent_decode_str(url.path()).decode_utf8_lossy();
    let routed = fields.iter().filter(|field| is_word(code::ROUTING_KEY, &field.key) && field.is_set());
    let mut names = Vec::new();
    for text in std::iter::once(&*path).chain(routed.map(|field| field.value.as_str())) {
        let mut previous = "";
        for name in text.split(['/', '|', ';']).filter(|name| !name.is_empty()) {
            names.push(if is_word(code::NAMESPACE, previous) { String::new() } else { name.to_owned() });
            previous = name;
        }
    }
    names
}

/// A parameter of a query or a body, with its name made compact.
pub(super) struct Field {
    pub key: String,
    pub value: String,
    /// It is a name in a GraphQL mutation. The first of them is the operation, spelled as it was sent.
    pub is_in_mutation: bool,
}

impl Field {
    fn new(key: &str, value: &str) -> Self {
        Self { key: compact(key), value: value.to_owned(), is_in_mutation: false }
    }

    pub(super) fn is_set(&self) -> bool {
        !is_word(code::UNSET, &self.value)
    }

    pub(super) fn is_graphql_query(&self) -> bool {
        self.key == "query" && self.value.contains('{')
    }

    fn orders(&self) -> bool {
        let senses = Senses::of_order_words(&self.key);
        // Product forms carry an empty `buy_now` field, which their other button fills in.
        let is_blank_switch = self.value.is_empty() && senses.has(&[Sense::Purchase]);
        let is_card = !self.value.is_empty() && is_word(code::CARD_KEY, &self.key);
        self.is_set() && (is_card || (senses.commits() && !is_blank_switch))
    }
}

fn form_fields(text: &str) -> Vec<Field> {
    form_urlencoded::parse(text.as_bytes()).map(|(key, value)| Field::new(&key, &value)).collect()
}

fn body_fields(body: &str) -> Vec<Field> {
    match serde_json::from_str(body) {
        Ok(json) => json_fields(&json),
        Err(_) if body.starts_with("--") => body.split("; name=\"").skip(1).filter_map(part_field).collect(),
        Err(_) => form_fields(body),
    }
}

fn part_field(part: &str) -> Option<Field> {
    let (key, rest) = part.split_once('"')?;
    Some(Field::new(key, rest.split_once("\r\n\r\n")?.1.lines().next().unwrap_or_default()))
}

fn json_fields(json: &Value) -> Vec<Field> {
    let (mut fields, mut pending) = (Vec::new(), vec![("", json)]);
    while let Some((key, value)) = pending.pop() {
        match value {
            Value::Object(members) => {
                fields.push(Field::new(key, "1"));
                pending.extend(members.iter().map(|(key, value)| (key.as_str(), value)));
            }
            Value::Array(items) => pending.extend(items.iter().map(|item| (key, item))),
            Value::String(text) if key == "query" && text.contains("mutation") => {
                let names = |text: &'_ str| -> Vec<String> {
                    let names = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
                    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
                };
                let (head, body) = text.split_once('{').unwrap_or_default();
                let field = |key| Field { key, value: "1".to_owned(), is_in_mutation: true };
                fields.extend(names(body).into_iter().chain(names(head)).map(field));
            }
            Value::String(text) => fields.push(Field::new(key, text)),
            other => fields.push(Field::new(key, &other.to_string())),
        }
    }
    fields
}

//! The network layer of the guard.

use percent_encoding::percent_decode_str;
use serde_json::Value;
use url::{Url, form_urlencoded};

use super::route::{Senses, compact};
use super::route_words::{
    ASSET_EXTENSIONS, ASSET_FOLDERS, CARD_KEYS, ITEM_KEYS, NAMESPACES, ORDER_ENDPOINTS, ROUTING_KEYS, Sense,
};

/// A request that a browser is about to send, for the guard to judge.
///
/// Ask about every request, from every frame and worker, and about each hop of a redirect.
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
    kind: RequestKind,
    method: &'a str,
    url: &'a str,
    body: &'a str,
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
        Self { kind, method, url, body: "" }
    }

    /// Adds the body: a form, multipart or JSON.
    #[must_use]
    pub fn with_body(self, body: &'a str) -> Self {
        Self { body, ..self }
    }

    /// False when the request looks like an order or a payment, whatever its method.
    pub fn is_allowed(&self) -> bool {
        let Ok(url) = Url::parse(self.url) else { return false };
        if !matches!(url.scheme(), "http" | "https") {
            return matches!(url.scheme(), "data" | "blob" | "about");
        }
        if self.reads() && self.kind == RequestKind::Resource && is_asset(&url) {
            return true;
        }
        let mut fields = form_fields(url.query().unwrap_or_default());
        fields.extend(body_fields(self.body));
        !(fields.iter().any(Field::orders) || self.route_orders(&url, &fields) || self.is_order_endpoint())
    }

    fn reads(&self) -> bool {
        ["GET", "HEAD", "OPTIONS"].iter().any(|method| self.method.eq_ignore_ascii_case(method))
    }

    fn is_order_endpoint(&self) -> bool {
        !self.reads() && ORDER_ENDPOINTS.iter().any(|endpoint| self.url.contains(endpoint))
    }

    fn route_orders(&self, url: &Url, fields: &[Field]) -> bool {
        let route = route(url, fields);
        let all = route.iter().fold(Senses::default(), |all, name| all.and(*name));
        let flags = fields.iter().filter(|field| field.is_set()).map(|field| Senses::of(&field.key));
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
        let names_an_item = fields.iter().any(|field| ITEM_KEYS.contains(&field.key.as_str()));
        match self.kind {
            RequestKind::Page => names_an_item && last.has(&[Sense::Order, Sense::Payment]),
            RequestKind::Frame => last.has(&[Sense::Order]),
            RequestKind::Resource => last.has(&[Sense::Order, Sense::Payment]),
        }
    }
}

fn is_asset(url: &Url) -> bool {
    let extension = url.path().rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
    let is_in_asset_folder = url.path().split('/').any(|segment| ASSET_FOLDERS.contains(&segment));
    extension.is_some_and(|extension| is_in_asset_folder || ASSET_EXTENSIONS.contains(&extension.as_str()))
}

/// The names in the path and in routing parameters, without ids and the merchant's own names.
fn route(url: &Url, fields: &[Field]) -> Vec<Senses> {
    let path = percent_decode_str(url.path()).decode_utf8_lossy();
    let routed = fields.iter().filter(|field| ROUTING_KEYS.contains(&field.key.as_str()));
    let mut names = Vec::new();
    for text in std::iter::once(&*path).chain(routed.map(|field| field.value.as_str())) {
        let mut previous = "";
        for name in text.split(['/', '|', ';']).filter(|name| !name.is_empty()) {
            let senses = Senses::of(name);
            let is_id = !senses.is_known() && name.contains(|letter: char| letter.is_ascii_digit());
            if NAMESPACES.contains(&previous) {
                names.push(Senses::default());
            } else if !is_id {
                names.push(senses);
            }
            previous = name;
        }
    }
    names
}

/// A parameter of a query or a body, with its name made compact.
struct Field {
    key: String,
    value: String,
}

impl Field {
    fn new(key: &str, value: &str) -> Self {
        Self { key: compact(key), value: value.to_owned() }
    }

    fn is_set(&self) -> bool {
        !["0", "false", "no", "null"].contains(&self.value.as_str())
    }

    fn orders(&self) -> bool {
        let senses = Senses::of(&self.key);
        // Product forms carry an empty `buy_now` field, which their other button fills in.
        let is_blank_switch = self.value.is_empty() && senses.has(&[Sense::Purchase]);
        let is_card = !self.value.is_empty() && CARD_KEYS.contains(&self.key.as_str());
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
                let names = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
                fields.extend(names.map(|name| Field::new(name, "1")));
            }
            Value::String(text) => fields.push(Field::new(key, text)),
            other => fields.push(Field::new(key, &other.to_string())),
        }
    }
    fields
}

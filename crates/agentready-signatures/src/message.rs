//! A request as a signature sees it, and the text that is signed (RFC 9421, section 2).

use std::collections::BTreeMap;

use sfv::{Dictionary, FieldType, InnerList, Item, ListEntry, Parser};
use url::{Position, Url, form_urlencoded};

use crate::{Error, ErrorKind};

/// The method, address and headers of a request.
#[derive(Clone)]
pub struct Message {
    method: String,
    scheme: String,
    host: String,
    target: String,
    /// By name in lower case.
    headers: BTreeMap<String, String>,
}

/// Why the text that was signed cannot be built.
pub(crate) enum Gap {
    /// The message lacks this header or part.
    Missing(String),
    Malformed(String),
}

impl Message {
    /// A request over HTTPS. `host` is its `Host` header, and `target` its path and query as they were sent.
    ///
    /// A server should pass only a host that it serves: a signature made for another site is valid there.
    pub fn new(method: &str, host: &str, target: &str) -> Self {
        let (method, host, target) = (method.into(), host.trim().to_ascii_lowercase(), target.into());
        Self { method, scheme: "https".into(), host, target, headers: BTreeMap::new() }
    }

    /// A request for an absolute address.
    pub fn from_url(method: &str, url: &str) -> Result<Self, Error> {
        let url = Url::parse(url)
            .map_err(|error| Error::new(ErrorKind::InvalidAddress, format!("not an address: {error}")))?;
        let host = &url[Position::BeforeHost..Position::AfterPort];
        Ok(Self::new(method, host, &url[Position::BeforePath..Position::AfterQuery])
            .with_scheme(url.scheme()))
    }

    /// Sets the scheme that the client used, in place of `https`.
    pub fn with_scheme(self, scheme: &str) -> Self {
        Self { scheme: scheme.to_ascii_lowercase(), ..self }
    }

    /// Adds header lines. Lines of one name are joined in order.
    pub fn with_headers(
        mut self,
        headers: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    ) -> Self {
        for (name, value) in headers {
            let value = String::from_utf8_lossy(value.as_ref().trim_ascii());
            let line = self.headers.entry(name.as_ref().to_ascii_lowercase());
            line.and_modify(|joined| joined.extend([", ", &value])).or_insert_with(|| value.to_string());
        }
        self
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }

    /// The text that a signature with these components and parameters signs.
    pub(crate) fn base(&self, covered: &InnerList) -> Result<String, Gap> {
        let mut base = String::new();
        for (index, component) in covered.items.iter().enumerate() {
            if covered.items[..index].contains(component) {
                return Err(Gap::Malformed(format!("it covers {} twice", component.serialize())));
            }
            base.extend([&component.serialize(), ": ", &self.component(component)?, "\n"]);
        }
        Ok(base + "\"@signature-params\": " + &serialise(covered.clone().into()))
    }

    fn component(&self, component: &Item) -> Result<String, Gap> {
        let unsupported =
            || Gap::Malformed(format!("the component {} is not supported", component.serialize()));
        let name = component.bare_item.as_string().ok_or_else(unsupported)?.as_str();
        let parameters: Vec<_> = (component.params.iter())
            .map(|(parameter, value)| (parameter.as_str(), value.as_string().map(|text| text.as_str())))
            .collect();
        let (path, query) = self.target.split_once('?').unwrap_or((&self.target, ""));
        let value = match (name, &parameters[..]) {
            ("@method", []) => Some(self.method.clone()).filter(|method| !method.is_empty()),
            ("@scheme", []) => Some(self.scheme.clone()),
            // A signed directory covers the authority of the request that it answers.
            ("@authority", [] | [("req", None)]) => self.authority().map(str::to_owned),
            ("@target-uri", []) => {
                self.authority().map(|host| format!("{}://{host}{}", self.scheme, self.target))
            }
            ("@request-target", []) => Some(self.target.clone()),
            ("@path", []) => Some(if path.is_empty() { "/" } else { path }.to_owned()),
            ("@query", []) => Some(format!("?{query}")),
            ("@query-param", [("name", Some(wanted))]) => query_parameter(query, wanted),
            _ if name.starts_with('@') => return Err(unsupported()),
            (_, []) => self.header(name).map(str::to_owned),
            (_, [("key", Some(key))]) => self.header(name).and_then(|header| {
                Parser::new(header).parse::<Dictionary>().ok()?.swap_remove(*key).map(serialise)
            }),
            (_, [("sf", None)]) => self.header(name).and_then(strict_form),
            _ => return Err(unsupported()),
        };
        match value {
            // A line break would let one value pose as several components.
            Some(value) if value.contains(['\n', '\r']) => {
                Err(Gap::Malformed(format!("{name} has a line break")))
            }
            Some(value) => Ok(value),
            None => Err(Gap::Missing(name.to_owned())),
        }
    }

    fn authority(&self) -> Option<&str> {
        let default_port = if self.scheme == "http" { ":80" } else { ":443" };
        Some(self.host.strip_suffix(default_port).unwrap_or(&self.host)).filter(|host| !host.is_empty())
    }
}

/// Headers are left out, since a signature can be replayed and other headers hold credentials.
impl std::fmt::Debug for Message {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Message")
            .field("method", &self.method)
            .field("host", &self.host)
            .finish_non_exhaustive()
    }
}

pub(crate) fn serialise(entry: ListEntry) -> String {
    vec![entry].serialize().unwrap_or_default()
}

fn strict_form(header: &str) -> Option<String> {
    match Parser::new(header).parse::<Dictionary>() {
        Ok(dictionary) => dictionary.serialize(),
        Err(_) => Parser::new(header).parse::<sfv::List>().ok()?.serialize(),
    }
}

/// The value of a parameter that the query has exactly once, decoded and encoded again.
fn query_parameter(query: &str, wanted: &str) -> Option<String> {
    let encode =
        |text: &str| form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>().replace('+', "%20");
    let mut values = form_urlencoded::parse(query.as_bytes()).filter(|(name, _)| encode(name) == wanted);
    values.next().filter(|_| values.next().is_none()).map(|(_, value)| encode(&value))
}

#[cfg(test)]
mod tests {
    use base64::Engine;
    use base64::prelude::BASE64_STANDARD;
    use serde_json::Value;

    use super::*;

    fn base(message: &Message, input: &str) -> Option<String> {
        let (_, entry) = Parser::new(input).parse::<Dictionary>().unwrap().pop().unwrap();
        let ListEntry::InnerList(covered) = entry else { return None };
        message.base(&covered).ok()
    }

    #[test]
    fn each_component_has_its_canonical_form() {
        let message = Message::new("GET", "Shop.Example:443", "/a%20b?x=1+2&y")
            .with_headers([("D", " a=1,   b=(x  y)")]);
        for (component, value) in [
            (r#""@authority""#, "shop.example"),
            (r#""@target-uri""#, "https://shop.example/a%20b?x=1+2&y"),
            (r#""@path""#, "/a%20b"),
            (r#""@query""#, "?x=1+2&y"),
            (r#""@query-param";name="x""#, "1%202"),
            (r#""d";sf"#, "a=1, b=(x y)"),
            (r#""d";key="b""#, "(x y)"),
        ] {
            let expected = format!("{component}: {value}\n\"@signature-params\": ({component})");
            assert_eq!(base(&message, &format!("s=({component})")), Some(expected));
        }
        for input in [r#"s=("@path" "@path")"#, r#"s=("absent")"#, r#"s=("@status")"#, "s=(path)"] {
            assert_eq!(base(&message, input), None, "{input}");
        }
    }

    /// These have no tag or expiry, so they test the signed text and not `Keys::verify`.
    #[test]
    #[ignore = "needs the public test data"]
    fn the_examples_of_rfc_9421_give_their_bases_and_verdicts() {
        let file = std::fs::read(testkit::data_path("web-bot-auth/ietf/rfc9421_ed25519.json")).unwrap();
        let vectors: Value = serde_json::from_slice(&file).unwrap();
        let key =
            crate::Directory::parse(&format!(r#"{{"keys": [{}]}}"#, vectors["key"])).unwrap().keys[0].key;
        for case in vectors["cases"].as_array().unwrap() {
            let headers: Vec<(String, String)> = serde_json::from_value(case["headers"].clone()).unwrap();
            let [method, target] = ["method", "target"].map(|name| case[name].as_str().unwrap());
            let host = &headers.iter().find(|(name, _)| name == "Host").unwrap().1;
            let message = Message::new(method, host, target).with_headers(headers.clone());
            let base = base(&message, message.header("signature-input").unwrap()).unwrap();
            assert_eq!(base, case["signature_base"]);
            let bytes =
                BASE64_STANDARD.decode(message.header("signature").unwrap().split(':').nth(1).unwrap());
            let signature = ed25519_dalek::Signature::from_slice(&bytes.unwrap()).unwrap();
            assert_eq!(key.verify_strict(base.as_bytes(), &signature).is_ok(), case["verifies"]);
        }
    }
}

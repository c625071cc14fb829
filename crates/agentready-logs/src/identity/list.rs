//! An address list: the forms that providers publish, and looking an address up.

use std::net::IpAddr;

use ipnet::IpNet;
use serde_json::{Value, json};

use crate::{Error, ErrorKind};

/// A provider's published addresses.
///
/// ```
/// use agentready_logs::AddressList;
///
/// let list = AddressList::parse(r#"{"creationTime": "2026-08-20T14:46:45", "prefixes": [{"ipv4Prefix": "192.0.2.0/24"}]}"#)?;
/// assert!(list.contains("192.0.2.7".parse()?));
/// assert_eq!((list.created(), list.prefix_count()), (Some("2026-08-20T14:46:45"), 1));
/// assert_eq!(AddressList::parse(&list.to_json())?, list);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AddressList {
    created: Option<String>,
    prefixes: Vec<IpNet>,
    /// First and last addresses, sorted and apart. IPv4 sits at its place inside IPv6.
    spans: Vec<(u128, u128)>,
}

impl AddressList {
    /// Reads the JSON that providers publish, an HTML page that shows it, Cloudflare's answer, a JSON array
    /// of ranges, or one range a line.
    ///
    /// It is an error if there is no range, if one is unreadable, or if one is too wide to be a provider's.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let (created, entries) = match text.chars().next() {
            Some('{' | '[') => from_json(text)?,
            Some('<') => {
                from_json(&json_in_page(text).ok_or_else(|| invalid("it is a web page without one"))?)?
            }
            _ => {
                let lines = text.lines().filter_map(|line| line.split('#').next());
                (None, lines.flat_map(str::split_whitespace).map(str::to_owned).collect())
            }
        };
        let prefixes = entries.iter().map(|entry| published_prefix(entry)).collect::<Result<Vec<_>, _>>()?;
        if prefixes.is_empty() {
            return Err(invalid("it has no address ranges"));
        }
        Ok(Self { created, ..Self::of(prefixes) })
    }

    /// The time that its provider gave it, as written there.
    pub fn created(&self) -> Option<&str> {
        self.created.as_deref()
    }

    /// How many ranges it has.
    pub fn prefix_count(&self) -> usize {
        self.prefixes.len()
    }

    /// Whether a range holds the address.
    pub fn contains(&self, address: IpAddr) -> bool {
        let number = number(address);
        self.spans
            .get(self.spans.partition_point(|span| span.1 < number))
            .is_some_and(|span| span.0 <= number)
    }

    /// The list in the JSON form that most providers use.
    pub fn to_json(&self) -> String {
        let entry = |prefix: &IpNet| match prefix {
            IpNet::V4(_) => json!({ "ipv4Prefix": prefix.to_string() }),
            IpNet::V6(_) => json!({ "ipv6Prefix": prefix.to_string() }),
        };
        let prefixes: Vec<_> = self.prefixes.iter().map(entry).collect();
        format!("{:#}\n", json!({ "creationTime": self.created, "prefixes": prefixes }))
    }

    pub(super) fn with_prefix(mut self, prefix: IpNet) -> Self {
        self.prefixes.push(prefix);
        Self::of(self.prefixes)
    }

    fn of(prefixes: Vec<IpNet>) -> Self {
        let mut sorted: Vec<_> =
            prefixes.iter().map(|net| (number(net.network()), number(net.broadcast()))).collect();
        sorted.sort_unstable();
        let mut spans: Vec<(u128, u128)> = Vec::new();
        for (first, last) in sorted {
            match spans.last_mut() {
                Some(previous) if first <= previous.1 => previous.1 = previous.1.max(last),
                _ => spans.push((first, last)),
            }
        }
        Self { created: None, prefixes, spans }
    }
}

fn number(address: IpAddr) -> u128 {
    match address {
        IpAddr::V4(v4) => v4.to_ipv6_mapped().into(),
        IpAddr::V6(v6) => v6.into(),
    }
}

/// A range, or a single address.
pub(super) fn prefix(text: &str) -> Option<IpNet> {
    text.trim().parse().ok().or_else(|| text.trim().parse::<IpAddr>().ok().map(IpNet::from))
}

fn published_prefix(text: &str) -> Result<IpNet, Error> {
    let shown: String = text.chars().take(60).collect();
    match prefix(text) {
        None => Err(invalid(format!("{shown:?} is not an address range"))),
        Some(prefix) if prefix.prefix_len() < 8 => {
            Err(invalid(format!("{shown} is too wide to be a provider's")))
        }
        Some(prefix) => Ok(prefix),
    }
}

fn invalid(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidAddressList, format!("not an address list: {cause}"))
}

fn from_json(text: &str) -> Result<(Option<String>, Vec<String>), Error> {
    let document: Value = serde_json::from_str(text).map_err(invalid)?;
    let lists = [
        &document,
        &document["prefixes"],
        &document["result"]["ipv4_cidrs"],
        &document["result"]["ipv6_cidrs"],
    ];
    let mut entries = Vec::new();
    for item in lists.into_iter().filter_map(Value::as_array).flatten() {
        let keys = ["ipv4Prefix", "ipv6Prefix", "ip_prefix", "ipv6_prefix"];
        let found: Vec<_> =
            keys.iter().map(|key| &item[key]).chain([item]).filter_map(Value::as_str).collect();
        if found.is_empty() {
            return Err(invalid("an entry has neither ipv4Prefix nor ipv6Prefix"));
        }
        entries.extend(found.into_iter().map(str::to_owned));
    }
    Ok((document["creationTime"].as_str().map(str::to_owned), entries))
}

/// The object with `prefixes` that a page shows as text.
fn json_in_page(page: &str) -> Option<String> {
    let pieces = page.split('<').filter_map(|piece| Some(piece.split_once('>')?.1));
    let text =
        pieces.collect::<String>().replace("&quot;", "\"").replace("&#34;", "\"").replace("&nbsp;", " ");
    let start = text[..text.find("\"prefixes\"")?].rfind('{')?;
    let object = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Value>().next()?.ok()?;
    Some(object.to_string())
}

//! The `Signature-Agent` header, which names who signed.

use sfv::{Dictionary, Item, ListEntry, Parser};
use url::{Position, Url};

/// An agent, known by the HTTPS address of its keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Agent {
    /// The address without a query. A bare origin has no final slash.
    pub address: String,
    /// The host, with its port unless that is 443.
    pub host: String,
}

impl Agent {
    pub fn from_address(address: &str) -> Option<Self> {
        let url = Url::parse(address).ok()?;
        (url.scheme() == "https" && url.username().is_empty() && url.password().is_none()).then(|| Self {
            address: url[..if url.path() == "/" { Position::BeforePath } else { Position::AfterPath }].into(),
            host: url[Position::BeforeHost..Position::AfterPort].into(),
        })
    }

    /// The agent in a header that is one string, or in the dictionary's `member`.
    ///
    /// A signature that covers a whole dictionary names no member. Then it is the one under the signature's
    /// `label`, or the only one.
    pub fn from_header(header: &str, member: Option<&str>, label: &str) -> Option<Self> {
        if header.starts_with('"') {
            return Self::from_item(&Parser::new(header).parse().ok()?);
        }
        let members: Dictionary = Parser::new(header).parse().ok()?;
        let only = || members.values().next().filter(|_| member.is_none() && members.len() == 1);
        match members.get(member.unwrap_or(label)).or_else(only)? {
            ListEntry::Item(item) => Self::from_item(item),
            ListEntry::InnerList(_) => None,
        }
    }

    /// One draft gave a member a `type`. Any other parameter has a meaning that we do not know.
    fn from_item(item: &Item) -> Option<Self> {
        let is_known = item.params.iter().all(|(name, value)| {
            let kind = value.as_token().map(|token| token.as_str());
            name.as_str() == "type" && matches!(kind, Some("directory" | "jwks_uri" | "cimd"))
        });
        Self::from_address(item.bare_item.as_string().filter(|_| is_known)?.as_str())
    }
}

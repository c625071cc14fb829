//! The only way that an outside address becomes a link.

use askama::Template;
use askama::filters::HtmlSafe;
use url::{Position, Url};

/// Longer addresses are shown cut short, and still link to the whole.
const MAX_SHOWN: usize = 120;

/// An address: a link when it is http(s), otherwise text.
#[derive(Template)]
#[template(path = "html/link.html")]
pub struct Link {
    href: Option<String>,
    text: String,
}

impl HtmlSafe for Link {}

impl Link {
    pub fn new(address: &str) -> Self {
        Self::within(address, "")
    }

    /// Shows only the path when the address is a page of `site` other than its root.
    pub fn within(address: &str, site: &str) -> Self {
        let Some(url) = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
        else {
            return Self { href: None, text: address.to_owned() };
        };
        let is_own = Url::parse(site).is_ok_and(|site| site.origin() == url.origin());
        let path = &url[Position::BeforePath..];
        let shown = if is_own && path != "/" { path } else { url.as_str() };
        let cut = shown.char_indices().nth(MAX_SHOWN).and_then(|(end, _)| shown.get(..end));
        Self { text: cut.map_or(shown.to_owned(), |start| format!("{start}…")), href: Some(url.into()) }
    }
}

/// The host of an address, with its port.
pub fn site_name(address: &str) -> String {
    Url::parse(address)
        .map_or(address.to_owned(), |url| url[Position::BeforeHost..Position::AfterPort].into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_web_addresses_become_links() {
        for address in
            ["javascript:alert(1)", " JaVa\tScript:alert(1)", "data:text/html,x", "//a.example", ""]
        {
            assert!(!Link::new(address).to_string().contains("<a"), "{address}");
        }
        assert!(Link::new("HTTPS://a.example/\"><b>").to_string().contains("/%22%3E%3Cb%3E\""));
    }

    #[test]
    fn a_long_address_is_shown_short_and_linked_whole() {
        let address = format!("https://a.example/{}", "x".repeat(500));
        let link = Link::within(&address, "https://a.example/shop");
        assert_eq!((link.href, link.text), (Some(address), format!("/{}…", "x".repeat(MAX_SHOWN - 1))));
    }
}

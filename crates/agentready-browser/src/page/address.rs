//! What a URL says about its page.

use super::TextCue;
use agentready_words::lists::{code, cue, link, route};
use percent_encoding::percent_decode_str;
use url::{Host, Url};

use super::{has, is_word};
use crate::guard::{Sense, Senses};
use crate::{NetworkRequest, RequestKind};

/// A URL as the names in its path, its routing parameters and a script router's fragment.
#[derive(Clone, Debug)]
pub(crate) struct Address {
    url: Option<Url>,
    names: Vec<String>,
}

impl Address {
    pub(crate) fn new(text: &str) -> Self {
        let Some(mut url) = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
        else {
            return Self { url: None, names: Vec::new() };
        };
        if !url.fragment().is_some_and(|fragment| fragment.starts_with(['/', '!'])) {
            url.set_fragment(None);
        }
        let mut route = url.path().to_owned();
        for (_, value) in url.query_pairs().filter(|(key, _)| is_word(code::PAGE_KEY, key)) {
            route = format!("{route}/{value}");
        }
        route = format!("{route}/{}", url.fragment().unwrap_or_default());
        let route = percent_decode_str(&route).decode_utf8_lossy().to_lowercase();
        let stems = route.split('/').filter_map(|name| name.split(['.', '?']).next());
        let names = stems
            .filter(|name| !["", "!"].contains(name) && !is_word(code::DEFAULT_PAGE, name))
            .map(str::to_owned)
            .collect();
        Self { url: Some(url), names }
    }

    /// The URL without an anchor, or nothing when it is not a web address.
    pub(crate) fn as_str(&self) -> &str {
        self.url.as_ref().map_or("", Url::as_str)
    }

    /// The URL as a request or a `Referer` header spells it, with no fragment.
    pub(crate) fn document(&self) -> &str {
        self.url.as_ref().map_or("", |url| &url[..url::Position::AfterQuery])
    }

    pub(crate) fn is_same_path(&self, other: &Self) -> bool {
        self.host() == other.host() && self.names == other.names
    }

    fn keys(&self) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
        let pairs = self.url.iter().flat_map(Url::query_pairs);
        pairs.filter(|(_, value)| !is_word(code::UNSET, value)).map(|(key, _)| key)
    }

    /// What its names and the keys of its query say. A merchant's own names, as in `/products/express`, say nothing.
    pub(crate) fn words(&self) -> Senses {
        let folders = std::iter::once("").chain(self.names.iter().map(String::as_str));
        let names = self.names.iter().zip(folders).filter(|(_, folder)| !is_word(code::NAMESPACE, folder));
        let names = names.map(|(name, _)| Senses::of_whole(name));
        names.chain(self.keys().map(|key| Senses::of_whole(&key))).fold(Senses::default(), Senses::and)
    }

    /// Whether this books one room, date or slot. On another site, the id in a path is the hotel's own.
    pub(crate) fn is_tied_booking(&self, from: &Self) -> bool {
        let books = |name: &String| Senses::of_whole(name).has(&[Sense::Booking]);
        let is_id =
            |name: &String| name.contains(|c: char| c.is_ascii_digit()) || TextCue::RoomsName.is_in(name);
        let names_one = self.names.iter().position(books).is_some_and(|at| {
            let (before, after) = (&self.names[..at], &self.names[at + 1..]);
            before.iter().any(is_id)
                || after.iter().any(|name| !is_word(code::FIRST_STEP, name) && !books(name))
        });
        let has_tie = self.keys().any(|key| is_word(code::TIE_KEY, &key));
        (has_tie && self.words().has(&[Sense::Booking])) || (names_one && self.is_same_site(from))
    }

    /// Whether the network guard lets it be opened.
    pub(crate) fn is_no_order(&self) -> bool {
        NetworkRequest::new(RequestKind::Page, "GET", self.as_str()).is_allowed()
    }

    pub(crate) fn is_login(&self) -> bool {
        has(link::LOGIN, self.last())
    }

    pub(crate) fn is_page(&self) -> bool {
        let is_file = |url: &Url| {
            url.path().rsplit_once('.').is_some_and(|(_, end)| is_word(code::FILE_EXTENSION, end))
        };
        self.url.as_ref().is_some_and(|url| !is_file(url))
    }

    pub(crate) fn last(&self) -> &str {
        self.names.last().map_or("", String::as_str)
    }

    pub(crate) fn has(&self, cue: TextCue) -> bool {
        self.names.iter().any(|name| cue.is_in(name))
    }

    pub(crate) fn ends_with(&self, cue: TextCue) -> bool {
        cue.is_in(self.last()) && !self.is_product()
    }

    pub(crate) fn has_query(&self) -> bool {
        self.url.as_ref().is_some_and(|url| url.query().is_some())
    }

    /// Whether its query does more than name the page.
    pub(crate) fn has_parameters(&self) -> bool {
        self.keys().any(|key| !is_word(code::PAGE_KEY, &key))
    }

    /// This address with no more of its query than names the page.
    pub(crate) fn without_parameters(&self) -> Self {
        let Some(mut url) = self.url.clone() else { return self.clone() };
        let pairs = self.url.iter().flat_map(Url::query_pairs);
        let kept: Vec<_> = pairs.filter(|(key, _)| is_word(code::PAGE_KEY, key)).collect();
        url.set_query(None);
        if !kept.is_empty() {
            url.query_pairs_mut().extend_pairs(kept);
        }
        Self::new(url.as_str())
    }

    pub(crate) fn is_product(&self) -> bool {
        let has_id = || self.url.iter().flat_map(Url::query_pairs).any(|(key, _)| key.ends_with("id"));
        self.names.iter().rev().skip(1).take(2).any(|name| TextCue::ProductFolder.is_in(name))
            || (TextCue::ProductFolder.is_in(self.last()) && has_id())
    }

    /// Whether this is a product's own page, with nothing after its name.
    pub(crate) fn is_item(&self) -> bool {
        self.names.iter().rev().nth(1).is_some_and(|folder| TextCue::ProductFolder.is_in(folder))
    }

    pub(crate) fn is_cart(&self) -> bool {
        let shown = self.names.iter().rev().find(|name| !is_word(code::SHOW, name));
        shown.is_some_and(|name| TextCue::CartName.is_in(name)) && !self.is_product() && !self.changes_cart()
    }

    pub(crate) fn changes_cart(&self) -> bool {
        self.adds_to_cart() || self.words().has(&[Sense::Edit])
    }

    /// Whether this looks like another variant of the product at `other`.
    pub(crate) fn is_variant_of(&self, other: &Self) -> bool {
        let (Some((own, folders)), Some((theirs, their_folders))) =
            (self.names.split_last(), other.names.split_last())
        else {
            return false;
        };
        let stem = theirs.trim_end_matches(|c: char| !c.is_alphabetic());
        let picks = self.url.iter().flat_map(Url::query_pairs).any(|(key, _)| TextCue::Variant.is_in(&key));
        folders == their_folders
            && if own == theirs { picks } else { stem.len() > 2 && own.starts_with(stem) }
    }

    pub(crate) fn adds_to_cart(&self) -> bool {
        let words = self.words();
        words.has(&[Sense::Add]) && (words.has(&[Sense::Cart]) || self.has(TextCue::CartName))
    }

    /// Whether this is any page of a checkout.
    pub(crate) fn is_in_checkout(&self) -> bool {
        let is_hosted =
            self.host().split_once('.').is_some_and(|(first, _)| is_word(cue::CHECKOUT_NAME, first));
        (is_hosted || self.has(TextCue::CheckoutName) || self.may_be_checkout())
            && !self.is_cart()
            && !self.adds_to_cart()
    }

    /// Whether this is, by its name, the page on which a checkout begins.
    pub(crate) fn starts_checkout(&self) -> bool {
        let is_named = |name: &&str| !is_word(code::FIRST_STEP, name);
        // Zen Cart's is `checkout_shipping`.
        let is_checkout = |name: &str| {
            let words: Vec<_> = name.split(['-', '_']).filter(is_named).collect();
            TextCue::CheckoutName.is_in(&words.join(" "))
        };
        self.names.iter().map(String::as_str).rfind(is_named).is_some_and(is_checkout) && !self.is_product()
    }

    /// Whether this has a name such as `/commande`, which needs a label to back it.
    pub(crate) fn may_be_checkout(&self) -> bool {
        self.ends_with(TextCue::CheckoutOrOrder) || (is_word(route::ORDER, self.last()) && self.has_query())
    }

    fn host(&self) -> &str {
        self.url.as_ref().and_then(Url::host_str).unwrap_or_default().trim_start_matches("www.")
    }

    /// Whether the two share a host, or one's host lies under the other's.
    pub(crate) fn is_same_site(&self, other: &Self) -> bool {
        let is_under =
            |a: &str, b: &str| a.strip_suffix(b).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
        !self.host().is_empty()
            && (is_under(self.host(), other.host()) || is_under(other.host(), self.host()))
    }

    /// Whether the host is written as this machine or a private network.
    pub(crate) fn is_private(&self) -> bool {
        match self.url.as_ref().and_then(Url::host) {
            Some(Host::Ipv4(ip)) => {
                ip.is_loopback() || ip.is_private() || ip.is_link_local() || ip.is_unspecified()
            }
            Some(Host::Ipv6(_)) => true,
            Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
            None => false,
        }
    }

    /// Where most shops with their cart at this address have their checkout.
    pub(crate) fn usual_checkout(&self) -> Option<Self> {
        let path = self.url.as_ref()?.path().trim_end_matches('/');
        let name = &path[path.rfind('/')?..];
        let guess = self.replacing("/checkout/", "/checkout/").or_else(|| self.replacing(name, "/checkout"));
        guess.filter(|_| self.is_cart() && !name.contains('.'))
    }

    /// This address with `ending` taken off its path, with all after it, and `replacement` put on.
    pub(crate) fn replacing(&self, ending: &str, replacement: &str) -> Option<Self> {
        let url = self.url.as_ref()?;
        let (start, _) = url.path().rsplit_once(ending)?;
        Some(Self::new(&format!("{}{start}{replacement}", url.origin().ascii_serialization())))
    }
}

//! Finds a feed from an address, and walks a platform's list page by page.

use std::collections::VecDeque;
use std::io::Read;

use agentready_checks::{Response, Secrets, parse_address};
use url::Url;

use super::FeedCheck;
use crate::feed::{FeedReader, Format};
use crate::{Error, ErrorKind};

const SHOPIFY_LIST: &str = "products.json";
const WOOCOMMERCE_LIST: &str = "/wc/store/v1/products";
/// A list that goes on for longer is taken to be endless.
const MAX_PAGES: u32 = 10_000;

/// The requests that read a feed from an address into a [`FeedCheck`], for any HTTP client.
///
/// A file takes one. Shopify's and WooCommerce's lists take one for each page, and WooCommerce's variations
/// follow its products. For a shop's own address, the lists of both platforms are tried.
///
/// ```
/// use agentready_catalog::feed::{FeedCheck, FeedOptions, Paging};
/// use agentready_checks::Response;
///
/// let (mut check, mut paging) = (FeedCheck::new(FeedOptions::default()), Paging::new("https://shop.example")?);
/// let mut asked = Vec::new();
/// while let Some(address) = paging.next_address() {
///     let body = match address.as_str() {
///         "https://shop.example/" => "<html><title>Shop</title>",
///         "https://shop.example/products.json?limit=250&page=1" => {
///             r#"{"products": [{"id": 1, "handle": "mug", "variants": [{"id": 7, "price": "12.00"}]}]}"#
///         }
///         _ => r#"{"products": []}"#,
///     };
///     paging.respond(&mut check, &address, &Response::new(200, ""), body.as_bytes())?;
///     asked.push(address);
/// }
/// assert_eq!((asked.len(), check.first_link()), (3, Some("https://shop.example/products/mug?variant=7")));
/// # Ok::<(), agentready_catalog::Error>(())
/// ```
#[derive(Debug)]
pub struct Paging {
    given: Url,
    state: State,
}

#[derive(Debug)]
enum State {
    /// The addresses that may be the feed, and why the given one is not.
    Searching(VecDeque<Url>, Option<Error>),
    /// The next page of a list.
    Listing(List),
    Done,
}

#[derive(Clone, Debug)]
struct List {
    url: Url,
    format: Format,
    page: u32,
    /// The page before was the last by all signs, so a failure now is only the end.
    may_have_ended: bool,
    /// These are the variations of the products that were read before.
    is_for_variations: bool,
}

impl Paging {
    /// Starts at a feed's address or a shop's. Fails with [`ErrorKind::InvalidOption`] if it is no web address.
    pub fn new(address: &str) -> Result<Self, Error> {
        let given = parse_address(address)
            .map_err(|cause| Error::new(ErrorKind::InvalidOption, cause.to_string()))?;
        let candidates = with_largest_pages(&given).into_iter().chain([given.clone()]).collect();
        Ok(Self { given, state: State::Searching(candidates, None) })
    }

    /// The address to request now, following its redirects. `None` once the feed is read.
    pub fn next_address(&self) -> Option<String> {
        match &self.state {
            State::Searching(candidates, _) => candidates.front().map(Url::to_string),
            State::Listing(list) => Some(list.url.to_string()),
            State::Done => None,
        }
    }

    /// Takes the answer to [`next_address`](Self::next_address): where its redirects ended, its status and
    /// headers in `head`, and its `body` as a stream.
    ///
    /// Fails when no address is left that could be the feed. A later page that fails is a finding.
    pub fn respond(
        &mut self,
        check: &mut FeedCheck,
        arrived_at: &str,
        head: &Response,
        body: impl Read + Send,
    ) -> Result<(), Error> {
        let Some(asked) = self.next_address().and_then(|address| Url::parse(&address).ok()) else {
            return Ok(());
        };
        let arrived_at = Url::parse(arrived_at).unwrap_or_else(|_| asked.clone());
        if !(200..300).contains(&head.status()) {
            return self.fail(check, &format!("the site answered with status {}", head.status()));
        }
        let mut options = check.options.clone();
        options.site = options.site.or_else(|| shop_of(&arrived_at));
        let reader = match FeedReader::new(body, &options) {
            Ok(reader) => reader,
            Err(cause) => return self.pass(check, cause, Some((&arrived_at, head))),
        };
        let format = reader.format();
        let mut list = match std::mem::replace(&mut self.state, State::Done) {
            State::Listing(list) => list,
            _ => List::at(asked, format),
        };
        let name = public(&list.url);
        if !format.is_platform_list() && check.format.is_none() {
            return check.take(&name, reader, |_, _| true);
        }
        check.options.site = options.site;

        // A list shifts while it is read, and some servers answer every page with the first.
        let (mut groups, mut has_news) = (foldhash::HashSet::default(), false);
        check.take(&name, reader, |check, item| {
            groups.insert(
                item.group_id().filter(|_| format == Format::Shopify).or(item.id()).map(str::to_owned),
            );
            let is_new = item.id().is_none_or(|id| !check.seen.has_id(id));
            has_news |= is_new && item.id().is_some();
            let is_listed = || item.group_id().is_some_and(|parent| check.parents.contains(parent));
            is_new && (!list.is_for_variations || is_listed())
        })?;
        let last_page = head.header("x-wp-totalpages").and_then(|count| count.parse::<u32>().ok());
        list.may_have_ended = last_page.is_none() && groups.len() < list.page_size();
        if !has_news || last_page.is_some_and(|last| list.page >= last) {
            self.end_list(check, &list);
        } else if list.page >= MAX_PAGES {
            check.break_off(&name, "the list has over 10,000 pages");
        } else if !check.is_at_limit {
            self.state = State::Listing(list.at_page(list.page + 1));
        }
        Ok(())
    }

    /// Takes the cause for which [`next_address`](Self::next_address) gave no answer. Fails as
    /// [`respond`](Self::respond) does.
    pub fn fail(&mut self, check: &mut FeedCheck, cause: &str) -> Result<(), Error> {
        self.pass(check, Error::new(ErrorKind::Io, cause), None)
    }

    /// Goes on after an address that gave no items.
    fn pass(
        &mut self,
        check: &mut FeedCheck,
        cause: Error,
        page: Option<(&Url, &Response)>,
    ) -> Result<(), Error> {
        match std::mem::replace(&mut self.state, State::Done) {
            _ if cause.kind() == ErrorKind::TooLarge => return Err(cause),
            State::Listing(list) if cause.kind() == ErrorKind::EmptyFeed || list.may_have_ended => {
                self.end_list(check, &list);
            }
            // Without its variations, each product still stands for them.
            State::Listing(list) if list.is_for_variations && list.page == 1 => {}
            State::Listing(list) => check.break_off(&public(&list.url), &cause.to_string()),
            State::Searching(mut candidates, mut first_cause) => {
                if candidates.pop_front().as_ref() == Some(&self.given) {
                    let lists = platform_lists(&self.given, page);
                    let tried =
                        "; nor does the shop offer Shopify's products.json or WooCommerce's Store API";
                    let advice = if lists.is_empty() { "" } else { tried };
                    first_cause =
                        Some(Error::new(cause.kind(), format!("{}: {cause}{advice}", public(&self.given))));
                    candidates.extend(lists);
                }
                if candidates.is_empty() {
                    return Err(first_cause.unwrap_or(cause));
                }
                self.state = State::Searching(candidates, first_cause);
            }
            State::Done => {}
        }
        Ok(())
    }

    fn end_list(&mut self, check: &FeedCheck, list: &List) {
        if !list.is_for_variations && !check.parents.is_empty() && !check.is_at_limit {
            // A filter on products, such as a category, would match no variation.
            let mut url = list.url.clone();
            let kept = list
                .url
                .query_pairs()
                .filter(|(name, _)| ["rest_route", "currency", "lang"].contains(&&**name));
            url.query_pairs_mut()
                .clear()
                .extend_pairs(kept)
                .extend_pairs([("type", "variation"), ("per_page", "100")]);
            self.state =
                State::Listing(List { is_for_variations: true, ..List::at(url, list.format) }.at_page(1));
        }
    }
}

impl List {
    fn at(url: Url, format: Format) -> Self {
        let page = number(&url, "page").unwrap_or(1);
        Self { url, format, page, may_have_ended: false, is_for_variations: false }
    }

    fn at_page(&self, page: u32) -> Self {
        let mut url = self.url.clone();
        let kept = self.url.query_pairs().filter(|(name, _)| name != "page");
        url.query_pairs_mut().clear().extend_pairs(kept).append_pair("page", &page.to_string());
        Self { url, page, ..self.clone() }
    }

    fn page_size(&self) -> usize {
        let (name, default, most) =
            if self.format == Format::Shopify { ("limit", 30, 250) } else { ("per_page", 10, 100) };
        number(&self.url, name).unwrap_or(default).min(most) as usize
    }
}

fn number(url: &Url, parameter: &str) -> Option<u32> {
    url.query_pairs().find(|(name, _)| name == parameter)?.1.parse().ok()
}

/// The format of the platform's list that an address asks for, if it asks for one.
pub(super) fn list_at(url: &Url) -> Option<Format> {
    let route = url.query_pairs().find(|(name, _)| name == "rest_route").map(|(_, route)| route);
    let path = route.as_deref().unwrap_or(url.path()).trim_end_matches('/');
    if path.ends_with(WOOCOMMERCE_LIST) || path.ends_with("/wc/store/products") {
        Some(Format::Woocommerce)
    } else {
        (path.rsplit('/').next() == Some(SHOPIFY_LIST)).then_some(Format::Shopify)
    }
}

/// A platform's list at its largest page size, unless the address chooses a size or a page.
fn with_largest_pages(url: &Url) -> Option<Url> {
    let format = list_at(url)
        .filter(|_| ["page", "limit", "per_page"].iter().all(|name| number(url, name).is_none()))?;
    let mut url = url.clone();
    let size = if format == Format::Shopify { ("limit", "250") } else { ("per_page", "100") };
    url.query_pairs_mut().extend_pairs([size, ("page", "1")]);
    Some(url)
}

/// Where the shop at `given` may offer its products. Empty unless that looks like a shop's own address.
fn platform_lists(given: &Url, page: Option<(&Url, &Response)>) -> Vec<Url> {
    let is_folder =
        |url: &Url| url.query().is_none() && !url.path().rsplit('/').next().unwrap_or("").contains('.');
    if !is_folder(given) || list_at(given).is_some() || (page.is_none() && given.path() != "/") {
        return Vec::new();
    }
    // A home page may redirect to another host, and also to a language's folder, which has no API.
    let mut shop = page.map_or(given, |(arrived_at, _)| arrived_at).clone();
    shop.set_path(&format!("{}/", given.path().trim_end_matches('/')));
    let mut lists = [
        SHOPIFY_LIST.to_owned(),
        format!("wp-json{WOOCOMMERCE_LIST}"),
        format!("?rest_route={WOOCOMMERCE_LIST}"),
    ];
    if page.is_some_and(|(_, head)| {
        head.headers().any(|(name, value)| name == "link" && value.contains("api.w.org"))
    }) {
        lists.rotate_left(1);
    }
    lists.iter().filter_map(|list| with_largest_pages(&shop.join(list).ok()?)).collect()
}

/// The shop that a Shopify list belongs to, with its market's folder and without a collection's.
fn shop_of(list: &Url) -> Option<Url> {
    let is_market = |folder: &&str| folder.split('-').next().is_some_and(|language| language.len() == 2);
    let market = list.path_segments()?.next().filter(is_market);
    list.join(&market.map_or("/".to_owned(), |market| format!("/{market}/"))).ok()
}

/// An address for a report, without the key that a feed's address often holds.
fn public(url: &Url) -> String {
    Secrets::public_address(url.as_str())
}

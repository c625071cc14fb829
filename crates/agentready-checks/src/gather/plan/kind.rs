//! What a response is, judged without the rest of its site.

use std::sync::Arc;

use agentready_model::Access;
use url::Url;

use super::address::Address;
use super::{findings, links, paths};
use crate::http::Closed;
use crate::read::{Page, access};
use crate::words::{LinkTopic, LinkTopics};
use crate::{Response, Role};

const SNIFFED_BYTES: usize = 2048;
const MAX_HEADING_BYTES: usize = 60;

const ROLES: [(LinkTopic, Role); 15] = [
    (LinkTopic::Cart, Role::Cart),
    (LinkTopic::Checkout, Role::Checkout),
    (LinkTopic::Shipping, Role::Shipping),
    (LinkTopic::Returns, Role::Returns),
    (LinkTopic::Cancellation, Role::Cancellation),
    (LinkTopic::Privacy, Role::Privacy),
    (LinkTopic::Terms, Role::Terms),
    (LinkTopic::Contact, Role::Contact),
    (LinkTopic::Imprint, Role::About),
    (LinkTopic::About, Role::About),
    (LinkTopic::Faq, Role::Faq),
    (LinkTopic::Booking, Role::Booking),
    (LinkTopic::Pricing, Role::Pricing),
    (LinkTopic::Rooms, Role::Room),
    (LinkTopic::Services, Role::Service),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Page(Role),
    /// A product by its address alone: a shell, a closed page, or one that shows no price.
    Presumed,
    /// robots.txt or a sitemap.
    List,
    File,
    /// A redirect, or word that there is no such page.
    Signpost,
    Closed,
}

/// The kind of a response, and its page or what came in the page's place. A list is not read as a page.
pub(crate) fn read(url: &Url, response: &Response) -> (Kind, Option<Result<Arc<Page>, Closed>>) {
    if response.location().is_some() {
        return (Kind::Signpost, None);
    }
    if is_list(url, response) && !matches!(response.status(), 404 | 410) {
        return (Kind::List, None);
    }
    let content = access::read(response, Some(url)).map(Arc::new);
    let kind = match &content {
        Err(closed) if closed.is_missing() => Kind::Signpost,
        Err(closed) if matches!(closed.reason, Access::NotHtml | Access::Pdf) => Kind::File,
        _ if paths::is_file(url) || url.path().starts_with("/.well-known/") => Kind::File,
        Err(_) if paths::is_product_address(url) => Kind::Presumed,
        Err(_) => Kind::Closed,
        Ok(page) => of_page(page, url),
    };
    (kind, Some(content))
}

fn is_list(url: &Url, response: &Response) -> bool {
    let body = response.body();
    let start = &body[..body.len().min(SNIFFED_BYTES)];
    let has = |text: &&str| memchr::memmem::find(start, text.as_bytes()).is_some();
    let is_named = url.as_str().to_ascii_lowercase().contains("sitemap") || url.path().ends_with(".xml.gz");
    url.path() == "/robots.txt"
        || (200..300).contains(&response.status())
            && !crate::http::decode::opens_as_html(body)
            && (["urlset", "sitemapindex"].iter().any(has) && start.trim_ascii_start().first() != Some(&b'{')
                || is_named && !url.path().ends_with(".xsl") && crate::Sitemap::parse(body).is_ok())
}

fn of_page(page: &Page, url: &Url) -> Kind {
    // A product may have a name of two letters, which reads as a language's folder.
    if Address(url).is_front() && (url.path() == "/" || !page.product().is_product_page()) {
        return Kind::Page(Role::Home);
    }
    if page.product().is_product_page() {
        return Kind::Page(Role::Product);
    }
    let is_list =
        || findings::is_list(page, url, &links::read_where(page, url, |link| link.region().is_content()));
    if paths::is_product_address(url) {
        // Side boxes of bestsellers do not make a list of a page that has a product of its own.
        let has_own = paths::names_product_in_query(url) || page.product().best().is_some();
        return if !has_own && is_list() { Kind::Page(Role::Listing) } else { Kind::Presumed };
    }
    let standard = standard_role(page, url).filter(|_| !paths::is_category_address(url));
    Kind::Page(standard.unwrap_or_else(|| if is_list() { Role::Listing } else { Role::Other }))
}

/// A footer is on every page, so a policy page holds the link to itself by which a scan would find it.
fn standard_role(page: &Page, url: &Url) -> Option<Role> {
    let ending = url.as_str().trim_end_matches('/').rsplit(['/', '=']).next().unwrap_or_default();
    let own = page.anchors().filter(|anchor| anchor.href.trim_end_matches('/').ends_with(ending));
    let own = own.filter(|anchor| page.resolve(anchor.href).as_ref() == Some(url)).take(8);
    let heading =
        page.h1s().next().map(|heading| heading.text()).filter(|text| text.len() <= MAX_HEADING_BYTES);
    let by_folder = || {
        let topics = LinkTopics::of_path(paths::segments(url).into_iter().nth_back(1)?);
        [(LinkTopic::Rooms, Role::Room), (LinkTopic::Services, Role::Service)]
            .into_iter()
            .find_map(|(topic, role)| topics.has(topic).then_some(role))
    };
    let topics = own.map(|anchor| LinkTopics::of_text(&anchor.text()));
    let mut topics = topics.chain([LinkTopics::of_path(url.path())]).chain(heading.map(LinkTopics::of_text));
    let role = |topics: LinkTopics| ROLES.iter().find(|(topic, _)| topics.has(*topic)).map(|(_, role)| *role);
    topics.find_map(role).or_else(by_folder)
}

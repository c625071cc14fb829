//! `store.find_products`: an agent can reach products by links, and can search for them.

use agentready_model::Reason;

use crate::Role;
use crate::gather::evidence::Purpose;
use crate::gather::plan::{is_product_address, possible_listings, priced_link};
use crate::gather::site::{Site, Visit};
use crate::http::address::{page_key, same_site};
use crate::read::Page;
use crate::read::discovery::search_route;
use crate::rules::{Verdict, share, unreadable};

const SEARCH_FORM: &str = r#"<form action="RESULTS_PAGE_PATH" method="get" role="search">
  <label>Search products <input type="search" name="q"></label>
  <button>Search</button>
</form>"#;

pub(crate) fn check(site: &Site) -> Verdict {
    let link = site
        .pages()
        .find_map(|(visit, page)| Some((visit.address().to_owned(), product_link(site, visit, page)?)));
    let on_page =
        site.pages().find_map(|(visit, page)| Some((visit.address().to_owned(), search_route(page)?)));
    let by_api = || {
        site.probed(Purpose::Catalogue)
            .find(|trail| trail.lists_products())
            .map(|trail| (trail.url.to_string(), "public catalogue API".to_owned()))
    };
    let search = on_page.or_else(by_api);
    let doubt = match (&link, &search) {
        (None, _) => {
            unreadable(site, site.with_roles(&[Role::Home, Role::Listing])).or_else(|| unwalked(site))
        }
        (_, None) => unreadable(site, site.home()),
        _ => None,
    };
    if let Some(doubt) = doubt {
        return doubt;
    }
    let (reason, message) = match (&link, &search) {
        (Some(_), Some(_)) => (Reason::LINKS_AND_SEARCH, "Products can be reached by links and by search."),
        (Some(_), None) => {
            (Reason::NO_SEARCH, "Products are linked, but no GET search, feed or catalogue API was found.")
        }
        (None, Some(_)) => {
            (Reason::NO_PRODUCT_LINKS, "There is a search, but the served HTML links to no product.")
        }
        (None, None) => {
            (Reason::NO_WAY_TO_PRODUCTS, "The served HTML neither links to a product nor offers a search.")
        }
    };
    let found: Vec<_> = link.iter().chain(&search).collect();
    let mut verdict = Verdict::graded(share(found.len(), 2), reason, message);
    if search.is_none() {
        let home = site.home().map_or("", Visit::address);
        verdict = verdict.seen(home, "no search form that sends a GET").with_snippet(SEARCH_FORM);
    }
    found.into_iter().fold(verdict, |verdict, (url, detail)| verdict.seen(url, detail))
}

/// A plain link to a sampled product, or to an address of a product's form.
fn product_link(site: &Site, from: &Visit, page: &Page) -> Option<String> {
    let own = from.url.as_ref()?;
    let sampled =
        site.with_roles(&[Role::Product]).flat_map(|visit| [&visit.requested, &visit.url]).flatten();
    let sampled: Vec<String> = sampled.map(page_key).collect();
    let mut targets = page.link_targets();
    let is_product = |url: &url::Url| is_product_address(url) || sampled.contains(&page_key(url));
    let is_other_page = |url: &url::Url| same_site(url, own) && page_key(url) != page_key(own);
    let by_sample = targets.find(|url| is_other_page(url) && is_product(url));
    let by_tile = || priced_link(page, own);
    by_sample.or_else(by_tile).map(|url| format!("links to {}", url.path()))
}

/// Not verifiable, when the scan opened no category and so cannot say that none links to products.
fn unwalked(site: &Site) -> Option<Verdict> {
    let has_listing = site.with_roles(&[Role::Listing]).any(|visit| visit.content.is_ok());
    let (home, page) = site.pages().next()?;
    let own = home.url.as_ref()?;
    let mut categories = possible_listings(page, own).into_iter().filter(|_| !has_listing);
    let unread = categories.find(|url| site.visit_of(url).is_none())?;
    Some(
        Verdict::unverifiable(Reason::NO_LISTING_READ, "No category page was read.")
            .seen(unread, "not requested"),
    )
}

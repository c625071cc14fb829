//! What no single page shows. These findings do not count towards the score by themselves.

use std::collections::HashMap;

use agentready_checks::Robots;
use agentready_checks::crawl::stable_hash;
use agentready_model::{CheckId, CheckResult, Credit, Outcome, Reason};
use url::Url;

use super::products::{Catalogue, Judged, Part, codes};
use super::sitemaps::Sitemaps;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::audit) enum Fault {
    VariantPrice,
    VariantStock,
    OtherAddress,
    DuplicateSku,
    DuplicateGtin,
    NotInSitemap,
    DeadEntry,
    ClosedToMainAgent,
    ClosedToOtherAgent,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Code {
    Sku,
    Gtin,
}

impl Fault {
    pub fn check(self) -> CheckId {
        CheckId::from_static(match self {
            Self::VariantPrice | Self::VariantStock => "catalog.variants",
            Self::OtherAddress => "catalog.addresses",
            Self::DuplicateSku | Self::DuplicateGtin => "catalog.identifiers",
            Self::NotInSitemap | Self::DeadEntry => "catalog.sitemap",
            Self::ClosedToMainAgent | Self::ClosedToOtherAgent => "catalog.robots",
        })
    }

    pub fn result(self) -> CheckResult {
        const OPEN_IT: &str = "Remove the rule from robots.txt, or add an Allow for the product's path.";
        let (reason, message, fix) = match self {
            Self::VariantPrice => (
                "variant_price_differs",
                "A variant's price in the markup is not the one that a visitor gets.",
                "Write each variant's offer from the same data as the variant picker.",
            ),
            Self::VariantStock => (
                "variant_availability_differs",
                "A variant's availability in the markup is not the one that a visitor gets.",
                "Write each variant's offer from the same data as the variant picker.",
            ),
            Self::OtherAddress => (
                "differs_at_other_address",
                "At another address of the product, the markup and the page disagree.",
                "Build the markup from the variant, language and currency that the address selects.",
            ),
            Self::DuplicateSku => (
                "duplicate_sku",
                "Another product has the same SKU.",
                "Give each product a SKU of its own, or make one page the canonical address of both.",
            ),
            Self::DuplicateGtin => (
                "duplicate_gtin",
                "Another product has the same GTIN.",
                "Give each product the GTIN that its maker assigned, or none.",
            ),
            Self::NotInSitemap => (
                "not_in_sitemap",
                "No sitemap lists the product.",
                "Generate the sitemap from the catalogue, with each product's canonical address.",
            ),
            Self::DeadEntry => (
                "dead_sitemap_entry",
                "A sitemap lists an address that leads to no page.",
                "Take the address out of the sitemap, or redirect it to the page that replaces it.",
            ),
            Self::ClosedToMainAgent => {
                ("closed_by_robots", "robots.txt closes the product to a main agent.", OPEN_IT)
            }
            Self::ClosedToOtherAgent => (
                "closed_to_other_agents",
                "robots.txt admits the main agents to the product, but not some others.",
                OPEN_IT,
            ),
        };
        let outcome = if self == Self::ClosedToOtherAgent {
            Outcome::PartlyPassed(Credit::HALF)
        } else {
            Outcome::Failed
        };
        CheckResult::new(self.check(), outcome)
            .with_reason(Reason::from_static(reason))
            .with_message(message)
            .with_fix(fix)
    }
}

pub(super) fn find(catalogue: &mut Catalogue, sitemaps: &Sitemaps, robots: Option<&Robots>, home: &Url) {
    duplicates(&mut catalogue.pages);
    let refusal = robots.map(Robots::refusals);
    catalogue.is_home_closed =
        refusal.as_ref().and_then(|refusal| refusal(home)).is_some_and(|(is_main, _)| is_main);
    for page in catalogue.pages.iter_mut().filter(|page| page.part == Part::Offer && !page.is_dead) {
        let Ok(url) = Url::parse(&page.row.url) else { continue };
        if let Some((is_main, detail)) = refusal.as_ref().and_then(|refusal| refusal(&url)) {
            let fault = if is_main { Fault::ClosedToMainAgent } else { Fault::ClosedToOtherAgent };
            page.faults.push((fault, detail));
        }
        if robots.is_none() {
            page.cannot_verify(Fault::ClosedToMainAgent);
        }
        if page.is_read() && !is_listed(page, &url, sitemaps) {
            if sitemaps.is_whole {
                page.faults.push((Fault::NotInSitemap, "not in the sitemap".to_owned()));
            } else {
                page.cannot_verify(Fault::NotInSitemap);
            }
        }
    }
}

/// A sitemap may list any of a product's addresses.
fn is_listed(page: &Judged, url: &Url, sitemaps: &Sitemaps) -> bool {
    let others = page.canonical.as_deref().into_iter().chain(page.row.aliases()).chain([url.path()]);
    let mut others = others.filter_map(|other| url.join(other).ok());
    sitemaps.lists(url)
        || others.any(|other| (other.path() != "/" || other.query().is_some()) && sitemaps.lists(&other))
}

fn duplicates(pages: &mut [Judged]) {
    let offers = pages.iter().enumerate().filter(|(_, page)| page.part == Part::Offer);
    let uses = offers.flat_map(|(at, page)| page.codes.iter().map(move |&code| ((code, page.edition), at)));
    let mut uses: Vec<_> = uses.collect();
    uses.sort_unstable();
    uses.dedup();
    // For each page and kind of code: the code, one other page that has it, and how many do.
    let mut shared: HashMap<(usize, Code), (u64, usize, usize)> = HashMap::new();
    for group in uses.chunk_by(|one, other| one.0 == other.0).filter(|group| group.len() > 1) {
        for &(((code, hash), _), at) in group {
            let other = group[usize::from(group[0].1 == at)].1;
            shared.entry((at, code)).or_insert((hash, other, group.len() - 1));
        }
    }
    for ((at, code), (hash, other, count)) in shared {
        let (product, url) = (pages[at].details().product.unwrap_or_default(), &pages[at].row.url);
        let value = codes(&product, url).map(|(_, value)| value).find(|value| stable_hash(value) == hash);
        let (fault, name) =
            if code == Code::Sku { (Fault::DuplicateSku, "SKU") } else { (Fault::DuplicateGtin, "GTIN") };
        let more = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
        let detail =
            format!("{name} {} is also on {}{more}", value.unwrap_or_default(), pages[other].row.url);
        pages[at].faults.push((fault, detail));
    }
}

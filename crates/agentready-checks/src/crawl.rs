//! The scan's judgement of pages, links and addresses, for a program that reads a whole site.
//!
//! `agentready-catalog` is built on this module, so that an audit and a scan never disagree about a page. Use that
//! crate's `Audit` unless you are writing your own.

use std::sync::Arc;
use std::time::SystemTime;

use agentready_model::{Access, CheckId, CheckResult, Model, Sector};
use url::Url;

pub use crate::gather::plan::{Address, stable_hash};
pub use crate::gather::sample::{Sample, Slot};
pub use crate::platform_fixes::with_platform_fixes;
pub use crate::read::product::valid_gtin;

use crate::gather::evidence::Asker;
use crate::gather::plan::{self, Kind};
use crate::gather::site::{self, Site, Visit};
use crate::http::Closed;
use crate::read::Page;
use crate::{Evidence, PageOptions, PageReport, ParsedPage, Response, Robots, Role, rules};

/// One response of a crawl, parsed once.
#[derive(Debug)]
pub struct CrawledPage {
    url: Url,
    kind: Kind,
    slot: Option<Slot>,
    content: Result<ParsedPage, Closed>,
    options: PageOptions,
}

/// A link that a scan could follow: it stays on the site and changes nothing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CrawledLink {
    /// Its target.
    pub url: Url,
    /// It stands in a small box with a price, or in one that is classed as a product.
    pub is_tile: bool,
    /// It stands in the header, the footer or a menu.
    pub is_in_frame: bool,
    /// It leads to a policy, the cart, the login or the like.
    pub is_standard: bool,
}

impl CrawledPage {
    /// Reads the response that `url` gave. Without a `role`, the page and its address decide.
    pub fn read(url: &Url, response: &Response, role: Option<Role>) -> Self {
        let (guessed, content) = plan::read_kind(url, response);
        let content =
            content.unwrap_or_else(|| Err(Closed::new(Access::NotHtml, "the response is not a page")));
        let slot = Slot::new(guessed, url, response.body().len()).filter(|_| guessed != Kind::Signpost);
        let kind = match (guessed, role) {
            (Kind::List | Kind::File, _) | (_, None) => guessed,
            (_, Some(role)) => Kind::Page(role),
        };
        let judged_as = match kind {
            Kind::Presumed => Some(Role::Product),
            Kind::Page(Role::Home) => Some(Role::Home),
            _ => role,
        };
        let options = PageOptions::at(url.clone(), judged_as);
        let content = content.map(|page| ParsedPage::of(page, response.is_truncated(), options.clone()));
        Self { url: url.clone(), kind, slot, content, options }
    }

    /// What it is. A page that could not be read is a product if its address says so.
    pub fn role(&self) -> Role {
        match self.kind {
            Kind::Page(role) => role,
            Kind::Presumed => Role::Product,
            _ => Role::Other,
        }
    }

    /// Whether only its address says that it is a product.
    pub fn is_presumed(&self) -> bool {
        self.kind == Kind::Presumed
    }

    /// Whether it is robots.txt, a sitemap or another file that is not meant as a page.
    pub fn is_file(&self) -> bool {
        matches!(self.kind, Kind::List | Kind::File) || Address(&self.url).is_file()
    }

    /// The page, unless something else came in its place.
    pub fn parsed(&self) -> Option<&ParsedPage> {
        self.content.as_ref().ok()
    }

    /// `Content`, or what came in the page's place.
    pub fn access(&self) -> Access {
        self.content.as_ref().map_or_else(|closed| closed.reason, |_| Access::Content)
    }

    /// Its facts and the checks that need no other page.
    pub fn report(&self, now: SystemTime) -> PageReport {
        match &self.content {
            Ok(page) => page.report(now),
            Err(closed) => PageReport::of(Err(closed.clone()), false, Some(now), &self.options),
        }
    }

    /// Its place in a [`Sample`], if a scan could have a use for its body.
    pub fn slot(&self) -> Option<Slot> {
        self.slot.clone()
    }

    /// Whether it has text of its own, and is no shell for scripts to fill.
    pub fn has_text(&self) -> bool {
        self.page().is_some_and(|page| page.has_own_text() && !page.is_empty_shell())
    }

    /// Whether its title says that it was not found.
    pub fn says_missing(&self) -> bool {
        self.page().is_some_and(|page| site::says_missing(page))
    }

    /// How many blocks of structured data `data.markup_valid` counts on it.
    pub fn markup_blocks(&self) -> usize {
        self.page().map_or(0, |page| rules::markup_blocks(page))
    }

    /// The return windows in its markup, unless its own text bears one out. With them come the results of
    /// `store.facts_match` if [`Evidence::return_days`] has one of them, and if it has only others.
    pub fn return_window(&self) -> Option<(Vec<u32>, [CheckResult; 2])> {
        let page = self.page().filter(|_| self.role() == Role::Product)?;
        let visit = Visit::open(Role::Product, Some(self.url.clone()), Arc::clone(page));
        let (days, verdicts) = rules::facts_match_by_policy(&visit, page)?;
        static MODEL: std::sync::LazyLock<Model> = std::sync::LazyLock::new(|| Model::v1(Sector::Store));
        let check = MODEL.check(CheckId::STORE_FACTS_MATCH)?;
        Some((days, verdicts.map(|verdict| verdict.into_result(check))))
    }

    /// Its links, and the next page that its head names. Reading a link takes time, so `is_wanted` is asked
    /// first, with the link as written and whether it stands in the frame.
    pub fn links(&self, mut is_wanted: impl FnMut(&str, bool) -> bool) -> Vec<CrawledLink> {
        let Some(page) = self.page() else { return Vec::new() };
        let links =
            plan::read_links(page, &self.url, |link| is_wanted(link.href, plan::is_frame(link.region())));
        let links = links.into_iter().map(|link| CrawledLink {
            is_tile: link.is_priced || link.is_classed_product && link.has_image,
            is_in_frame: plan::is_frame(link.region),
            is_standard: plan::is_standard(link.by_text) && !link.is_priced,
            url: link.url,
        });
        let next = page.links("next").filter_map(|link| Address(&self.url).join(link.filled_attr("href")?));
        let next = next.filter(|url| !Address(url).changes_state());
        links
            .chain(next.map(|url| CrawledLink {
                url,
                is_tile: false,
                is_in_frame: false,
                is_standard: false,
            }))
            .collect()
    }

    fn page(&self) -> Option<&Arc<Page>> {
        self.parsed().map(ParsedPage::inner)
    }
}

impl Evidence {
    /// The home page's address, after redirects.
    pub fn home(&self) -> Url {
        self.archive.open(self.pages.first().map_or(&self.url, |(url, _)| url)).url
    }

    /// What each address answered the scanner under its own name. Redirects are not followed.
    pub fn answers(&self) -> impl Iterator<Item = (&Url, &Response)> {
        let own = self.archive.iter().filter(|(_, asker, _)| **asker == Asker::Scanner);
        own.filter_map(|(url, _, exchange)| Some((url, exchange.answer.as_ref().ok()?)))
    }

    /// The addresses of the pages that the scan chose.
    pub fn sampled(&self) -> impl Iterator<Item = &Url> {
        self.pages.iter().map(|(url, _)| url)
    }

    /// The return windows that the returns page states, in days.
    pub fn return_days(&self) -> Vec<u32> {
        rules::policy_days(&Site::from_evidence(self, self.sector))
    }
}

impl Robots {
    /// Tells for any address whether it is closed to an agent that `access.robots_agents` looks at. The answer
    /// is whether that is a main agent, and which rule closes it.
    pub fn refusals(&self) -> impl Fn(&Url) -> Option<(bool, String)> {
        let agents = self.distinct(rules::agents_by_weight());
        move |url| {
            let refusal = agents.iter().map(|agent| self.decide(agent, url)).find(|one| !one.is_allowed())?;
            let detail = format!("{} may not read it: {}", refusal.agent(), refusal.citation());
            Some((rules::is_critical_agent(refusal.agent()), detail))
        }
    }
}

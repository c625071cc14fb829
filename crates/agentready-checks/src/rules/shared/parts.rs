//! Checks whose credit is the share of several facts found.

use agentready_model::{Credit, Reason};

use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::business::sellers;
use crate::read::markup::Item;
use crate::rules::{Verdict, share};

/// How many items of a page are read. They can share one huge description, so all would take quadratic time.
const MAX_ITEMS: usize = 5000;

/// One fact, where it was seen, and how many quarters of its credit that earns.
#[derive(Debug, Clone)]
pub(crate) struct Found<'s> {
    pub(crate) visit: &'s Visit,
    pub(crate) detail: String,
    pub(crate) quarters: usize,
}

impl<'s> Found<'s> {
    pub(crate) fn new(visit: &'s Visit, detail: impl Into<String>) -> Self {
        Self { visit, detail: detail.into(), quarters: 4 }
    }

    pub(crate) fn worth(self, quarters: usize) -> Self {
        Self { quarters, ..self }
    }

    /// The verdict of a check that this one fact decides.
    pub(crate) fn verdict(self, reason: Reason, message: impl Into<String>) -> Verdict {
        Verdict::graded(share(self.quarters, 4), reason, message).seen_on(self.visit, self.detail)
    }
}

/// The first item on any page from which `read` gets something.
pub(crate) fn in_markup<'s>(site: &'s Site, read: impl Fn(Item<'s>) -> Option<String>) -> Option<Found<'s>> {
    site.pages().find_map(|(visit, page)| {
        Some(Found::new(visit, page.markup().items().take(MAX_ITEMS).find_map(&read)?))
    })
}

/// The seller, on any page, that `rank` puts highest; the earliest of equals.
pub(crate) fn main_seller<'s, R: Ord>(
    site: &'s Site,
    rank: impl Fn(&'s Visit, Item<'s>) -> R,
) -> Option<(&'s Visit, Item<'s>)> {
    let all = site.pages().flat_map(|(visit, page)| sellers(page).map(move |item| (visit, item)));
    all.min_by_key(|&(visit, item)| std::cmp::Reverse(rank(visit, item)))
}

/// The first page from which `read` gets something, looking at those with the role `first` first.
/// The privacy policy is passed over: it names places, periods and other companies.
pub(crate) fn in_text<'s>(
    site: &'s Site,
    first: Role,
    read: impl Fn(&'s Visit, &'s Page) -> Option<String>,
) -> Option<Found<'s>> {
    let mut pages: Vec<_> = site.pages().filter(|(visit, _)| visit.roles != [Role::Privacy]).collect();
    pages.sort_by_key(|(visit, _)| !visit.is(first));
    pages.into_iter().find_map(|(visit, page)| Some(Found::new(visit, read(visit, page)?)))
}

/// Facts of equal weight, each found or missing.
#[derive(Debug, Default)]
pub(crate) struct Parts<'s>(Vec<(&'static str, Option<Found<'s>>)>);

impl<'s> Parts<'s> {
    pub(crate) fn with(mut self, name: &'static str, found: Option<Found<'s>>) -> Self {
        self.0.push((name, found));
        self
    }

    pub(crate) fn credit(&self) -> Credit {
        share(self.quarters(), 4 * self.0.len())
    }

    /// Half of [`Self::credit`].
    pub(crate) fn half_credit(&self) -> Credit {
        share(self.quarters(), 8 * self.0.len())
    }

    fn quarters(&self) -> usize {
        self.0.iter().filter_map(|(_, found)| found.as_ref()).map(|found| found.quarters).sum()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|(_, found)| found.is_none())
    }

    pub(crate) fn lacks_any(&self) -> bool {
        self.0.iter().any(|(_, found)| found.is_none())
    }

    /// Says what is missing and what is only in the text. `subject` opens the sentence.
    pub(crate) fn verdict(&self, subject: &str) -> Verdict {
        self.verdict_with(self.credit(), subject)
    }

    pub(crate) fn verdict_with(&self, credit: Credit, subject: &str) -> Verdict {
        let names = |test: fn(&Option<Found<'_>>) -> bool| {
            self.0
                .iter()
                .filter(|(_, found)| test(found))
                .map(|(name, _)| *name)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let missing = names(|found| found.is_none());
        let as_text = names(|found| found.as_ref().is_some_and(|found| found.quarters < 4));
        let (reason, state) = match (missing.is_empty(), as_text.is_empty()) {
            (true, true) => (Reason::COMPLETE, format!("{} are all given", names(|_| true))),
            (true, false) => (Reason::TEXT_ONLY, format!("in text but not in markup: {as_text}")),
            (false, true) if self.is_empty() => (Reason::NOT_STATED, format!("nothing found on {missing}")),
            (false, true) => (Reason::INCOMPLETE, format!("missing {missing}")),
            (false, false) => {
                (Reason::INCOMPLETE, format!("missing {missing}; in text but not in markup: {as_text}"))
            }
        };
        let verdict = Verdict::graded(credit, reason, format!("{subject}: {state}."));
        let found = self.0.iter().filter_map(|(name, found)| Some((name, found.as_ref()?)));
        found.fold(verdict, |verdict, (name, found)| {
            let is_named = found.detail.starts_with(&format!("{name} = "));
            verdict.seen_on(
                found.visit,
                if is_named { found.detail.clone() } else { format!("{name}: {}", found.detail) },
            )
        })
    }
}

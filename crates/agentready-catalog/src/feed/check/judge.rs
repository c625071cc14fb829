//! Judges every item by what its link led to, once all the answers are in.

use foldhash::{HashMap, HashSet};
use url::{Position, Url};

use super::answers::{Answer, Answers, Arrival};
use super::ledger::Ledger;
use super::{Entry, FeedCheck};
use crate::feed::compare::{Context, compare_within};
use crate::feed::finding::shortened;
use crate::feed::format::bots_of;
use crate::feed::record::Field;
use crate::feed::{Code, Comparison, FeedItem, Finding, ItemCounts, Obstacle, address};

/// With this many price mismatches and no agreement, a list without a currency is taken to be in another one.
const MISMATCHES_THAT_SUGGEST_A_CURRENCY: usize = 10;

/// How often each product's page is linked to, and how often with each code or link.
#[derive(Default)]
struct Siblings<'a> {
    on_page: HashMap<(Option<&'a str>, String), u32>,
    keys: HashMap<(String, &'a str), u32>,
}

fn keys_of(item: &FeedItem) -> impl Iterator<Item = &str> {
    let sku = item.sku().filter(|sku| Some(*sku) != item.id());
    let mpn = item.mpn.as_deref().filter(|mpn| Some(*mpn) != item.id() && Some(*mpn) != sku);
    [item.id(), sku, mpn, item.link()].into_iter().flatten().chain(item.gtins.iter().map(String::as_str))
}

/// Items are siblings when their links differ only by a known choice, or in one group by any parameter.
fn places_of<'a>(item: &'a FeedItem, product: &Url) -> impl Iterator<Item = (Option<&'a str>, String)> {
    let in_group = item.group_id().map(|group| (Some(group), product[..Position::AfterPath].to_owned()));
    in_group.into_iter().chain([(None, product.to_string())])
}

impl<'a> Siblings<'a> {
    fn of(entries: &'a [Entry]) -> Self {
        let mut siblings = Self::default();
        for item in entries.iter().map(|entry| &entry.item) {
            let Some(product) = item.link().and_then(address::product_of) else { continue };
            places_of(item, &product).for_each(|place| *siblings.on_page.entry(place).or_default() += 1);
            for key in keys_of(item) {
                *siblings.keys.entry((Self::family(item, &product), key)).or_default() += 1;
            }
        }
        siblings
    }

    fn family(item: &FeedItem, product: &Url) -> String {
        let group = item.group_id().filter(|_| !item.is_from_platform);
        group.unwrap_or(product.as_str()).to_owned()
    }

    fn context(&self, item: &'a FeedItem, product: &Url) -> Context {
        let is_shared = |key: &&'a str| self.keys.get(&(Self::family(item, product), *key)) > Some(&1);
        // A WooCommerce product with variations is listed beside them, and stands for them all.
        if item.variations > 0 {
            return Context::default();
        }
        Context {
            has_siblings: places_of(item, product).any(|place| self.on_page.get(&place) > Some(&1)),
            shared: keys_of(item).filter(is_shared).map(str::to_owned).collect(),
            ..Context::default()
        }
    }
}

impl FeedCheck {
    pub(super) fn judge_items(&self, ledger: &mut Ledger) -> ItemCounts {
        let siblings = Siblings::of(&self.entries);
        let entries = self.entries.iter().filter(|entry| !self.is_replaced(&entry.item));
        let mut outcomes: Vec<_> =
            entries.map(|entry| (entry, self.judge(entry, &siblings, ledger))).collect();
        doubt_unnamed_currency(&mut outcomes);

        let mut counts = ItemCounts::default();
        for (entry, (comparison, detail)) in outcomes {
            match comparison {
                Comparison::Agrees => counts.compared += 1,
                Comparison::Differs(findings) => {
                    (counts.compared, counts.differing) = (counts.compared + 1, counts.differing + 1);
                    findings.into_iter().for_each(|finding| ledger.add(finding, self.source_of(entry)));
                }
                Comparison::NotCompared(obstacle) => ledger.pass_over(&entry.item, obstacle, detail),
            }
        }
        counts
    }

    /// Reports a dead or closed link, and gives the comparison with the detail of any obstacle.
    fn judge<'a>(
        &'a self,
        entry: &'a Entry,
        siblings: &Siblings<'a>,
        ledger: &mut Ledger,
    ) -> (Comparison, Option<&'a str>) {
        let item = &entry.item;
        let Some((page, product)) = item.page().zip(item.link().and_then(address::product_of)) else {
            let obstacle = if item.is_damaged { Obstacle::InvalidItem } else { Obstacle::NoLink };
            return (Comparison::NotCompared(obstacle), None);
        };
        let mut report = |finding: Finding| {
            ledger.add(item.about(finding.in_field(self.rules.name(Field::Link))), self.source_of(entry));
        };
        let mut arrival = self.answers.follow(&page);
        if let Some(finding) = self.closed_by_robots(item, arrival.url) {
            report(finding);
        }
        let is_stand_in = arrival.answer.is_none();
        if is_stand_in {
            arrival = self.answers.follow(&product);
        }
        let Arrival { url, answer } = arrival;
        let dead = |message: String| {
            Finding::new(Code::PageMissing, message, "Correct the link, or remove the item.")
        };
        let is_home = |url: &Url| url.path() == "/" && url.query().is_none();
        let (obstacle, detail) = match answer {
            Some((Answer::Page(landing), _)) if is_home(url) && !is_home(&product) && !landing.is_product => {
                report(dead("The link redirects to the home page.".to_owned()));
                (Obstacle::PageMissing, None)
            }
            Some((Answer::Page(landing), time)) => {
                let is_anothers = |sku: &String| Some(sku.as_str()) != item.id() && self.seen.has_id(sku);
                let context = Context {
                    names_another_item: landing.skus.iter().any(is_anothers),
                    has_moved: place(url) != place(&page),
                    is_redirected: address::slug(url) != address::slug(&page),
                    is_stand_in,
                    ..siblings.context(item, &product)
                };
                return (compare_within(item, landing, &context, *time), None);
            }
            Some((Answer::Closed(Obstacle::PageMissing, _), _)) if is_stand_in => {
                (Obstacle::NotFetched, None)
            }
            Some((Answer::Closed(obstacle, detail), _)) => {
                if *obstacle == Obstacle::PageMissing {
                    report(dead(format!("The link is dead: {detail}.")));
                }
                (*obstacle, Some(detail.as_str()))
            }
            Some(_) => (Obstacle::PageUnreadable, Some("its redirects lead to no page")),
            None if !self.may_fetch(self.answers.follow(&page).url) => (Obstacle::RobotsTxt, None),
            None => (Obstacle::NotFetched, None),
        };
        (Comparison::NotCompared(obstacle), detail)
    }

    /// The link is judged as the feed writes it, since a rule may name a tracking parameter.
    fn closed_by_robots(&self, item: &FeedItem, arrival: &Url) -> Option<Finding> {
        let link = Url::parse(item.link()?).ok()?;
        let addresses = [&link, arrival].map(|url| self.answers.robots(url).map(|robots| (url, robots)));
        let verdict = addresses.into_iter().flatten().find_map(|(url, robots)| {
            let verdicts = bots_of(self.destination()).iter().map(|bot| robots.verdict(bot, url.as_str()));
            verdicts.flatten().find(|verdict| !verdict.is_allowed())
        })?;
        let (bot, rule) = (verdict.agent(), shortened(verdict.rule().unwrap_or_default()));
        let message = format!("robots.txt closes the page to {bot} with \"{rule}\".");
        let finding = Finding::new(Code::ClosedByRobots, message, format!("Allow {bot} on product pages."));
        Some(if self.destination().is_some() { finding } else { finding.warning() })
    }

    /// Reports each product once that no item links to, by any of its addresses, or names by a code.
    pub(super) fn judge_coverage(&self, ledger: &mut Ledger) {
        let items = || self.entries.iter().map(|entry| &entry.item);
        let code = |text: &str| text.trim_start_matches('0').to_ascii_lowercase();
        let codes: HashSet<_> = items().flat_map(keys_of).map(code).collect();
        let mut covered: HashSet<_> =
            items().filter_map(FeedItem::link).flat_map(|link| linked(&self.answers, link)).collect();

        // An archive may also hold other shops.
        let host = |url: &Url| place(url).0.map(str::to_owned);
        let pages = items().filter_map(FeedItem::page);
        let hosts: HashSet<_> =
            pages.flat_map(|page| [host(&page), host(self.answers.follow(&page).url)]).collect();
        let mut products: Vec<_> = self
            .answers
            .pages()
            .filter(|(url, page)| page.is_product && hosts.contains(&host(url)))
            .collect();
        products.sort_unstable_by_key(|(url, _)| (url.as_str().len(), *url));
        for (url, page) in products {
            let names =
                [Some(url.as_str()), page.canonical.as_deref()].into_iter().flatten().filter_map(product_key);
            let names: Vec<_> = names.collect();
            let is_covered = names.iter().any(|name| covered.contains(name));
            if !is_covered && !page.codes().any(|on_page| codes.contains(&code(on_page))) {
                let fix = "Add it to the feed, unless it is left out on purpose.";
                let mut finding =
                    Finding::new(Code::NotInFeed, "No item links to this product.", fix).warning();
                (finding.url, finding.title) =
                    (Some(url.as_str().into()), page.name.as_deref().map(shortened));
                ledger.add(finding, None);
                covered.extend(names);
            }
        }
    }
}

/// The product addresses that a link stands for: its own, the one it leads to, and that page's canonical one.
fn linked(answers: &Answers, link: &str) -> Vec<String> {
    let starts = [address::page_of(link), address::product_of(link)];
    let arrivals = starts.iter().flatten().map(|start| answers.follow(start));
    let names = arrivals.flat_map(|Arrival { url, answer }| match answer {
        Some((Answer::Page(page), _)) => [Some(url.as_str()), page.canonical.as_deref()],
        _ => [Some(url.as_str()), None],
    });
    names.flatten().chain([link]).filter_map(product_key).collect()
}

/// The host is left out, since a feed may write it with or without `www`.
fn product_key(link: &str) -> Option<String> {
    let url = address::product_of(link)?;
    Some(format!("{}?{}", url.path().trim_end_matches('/'), url.query().unwrap_or_default()))
}

fn place(url: &Url) -> (Option<&str>, &str) {
    (url.host_str().map(|host| host.trim_start_matches("www.")), url.path().trim_end_matches('/'))
}

/// Shopify's list names no currency. If its prices never agree with the pages, those may be another market's.
fn doubt_unnamed_currency(outcomes: &mut [(&Entry, (Comparison, Option<&str>))]) {
    let has_other_price = |comparison: &Comparison| match comparison {
        Comparison::Differs(findings) => findings.iter().any(|finding| finding.code() == Code::PriceMismatch),
        _ => false,
    };
    let is_unnamed = |entry: &Entry| {
        entry.item.is_from_platform && entry.item.price().is_some_and(|price| price.currency().is_none())
    };
    let compared =
        || outcomes.iter().filter(|(_, (comparison, _))| !matches!(comparison, Comparison::NotCompared(_)));
    if compared().count() >= MISMATCHES_THAT_SUGGEST_A_CURRENCY
        && compared().all(|(entry, (comparison, _))| is_unnamed(entry) && has_other_price(comparison))
    {
        for (_, outcome) in outcomes.iter_mut().filter(|(_, (comparison, _))| has_other_price(comparison)) {
            let detail =
                "the list names no currency, and none of its prices is on its page; say which it has";
            *outcome = (Comparison::NotCompared(Obstacle::OtherMarket), Some(detail));
        }
    }
}

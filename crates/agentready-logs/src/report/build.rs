//! Sums and ranks a tally.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::rows::*;
use super::{Report, notes, site};
use crate::tally::{Day, PageCounts};
use crate::{Purpose, Tally, time};

const SCHEMA_VERSION: u32 = 1;
const TRAINING_ONLY_ROWS: usize = 10_000;

/// Which counts the log can show.
#[derive(Clone, Copy)]
struct Measurable {
    agents: bool,
    referers: bool,
}

impl Measurable {
    fn by_agent(self, count: u64) -> Option<u64> {
        self.agents.then_some(count)
    }

    /// Without referers, `utm_source` can show that there were visits, but never that there were none.
    fn visits(self, count: u64) -> Option<u64> {
        (self.agents && (self.referers || count > 0)).then_some(count)
    }
}

impl Report {
    pub(crate) fn new(tally: &Tally, rows: usize) -> Self {
        let totals = &tally.totals;
        let known = Measurable { agents: totals.agents.logged > 0, referers: totals.referers.logged > 0 };
        let mut sum = Day::default();
        tally.days.values().for_each(|day| sum.add(day));
        let mut automation: Vec<_> =
            tally.automation.iter().map(|(name, requests)| (name, *requests, ())).collect();
        automation.extend((totals.no_agent > 0).then_some((&b"(no agent)"[..], totals.no_agent, ())));
        let visits = tally.pages.iter().map(|(page, counts)| (page, u64::from(counts.visits)));
        let products = tally
            .products
            .as_ref()
            .map(|products| site::coverage(tally, products, |count| known.visits(count)));
        Self {
            schema_version: SCHEMA_VERSION,
            lines: LineCounts {
                total: totals.parsed.saturating_add(totals.skipped),
                parsed: totals.parsed,
                skipped: totals.skipped,
                filtered: totals.filtered.saturating_add(totals.unfilterable),
                first_skipped: totals.first_skipped.iter().cloned().collect(),
            },
            requests: sum.requests,
            ai_requests: known.by_agent(sum.ai_requests()),
            human_page_views: known.by_agent(sum.human_page_views),
            ai_referred_visits: known.visits(sum.ai_referred_visits),
            automation_requests: known.by_agent(totals.automation.saturating_add(totals.no_agent)),
            bots: bots(tally),
            purposes: if known.agents { purposes(tally) } else { Vec::new() },
            companies: companies(tally, known),
            daily: tally
                .days
                .iter()
                .filter_map(|(day, counts)| Some(day_traffic((*day)?, counts, known)))
                .collect(),
            top_pages: top_pages(tally, rows, known),
            assistants: assistants(tally, rows),
            landing_pages: landing_pages(visits, rows),
            training_only: training_only(tally, rows.max(TRAINING_ONLY_ROWS), known),
            automation: highest(automation.into_iter(), rows)
                .map(|(name, requests, ())| AutomationTraffic {
                    name: String::from_utf8_lossy(name).into(),
                    requests,
                })
                .collect(),
            address_lists: totals.address_lists.iter().cloned().collect(),
            signed_agents: signed_agents(tally),
            robots_violations: tally.robots.as_ref().and_then(|judged| site::violations(tally, judged, rows)),
            notes: notes::of(tally, products.as_ref()),
            products,
        }
    }
}

/// The items with the highest counts above zero. Ties go by key, so that input order never shows.
pub(super) fn highest<'a, T: Ord>(
    items: impl Iterator<Item = (&'a [u8], u64, T)>,
    rows: usize,
) -> impl Iterator<Item = (&'a [u8], u64, T)> {
    let mut kept = BinaryHeap::new();
    for (key, count, detail) in items.filter(|(_, count, _)| *count > 0) {
        let item = (Reverse(count), key, detail);
        if kept.len() < rows {
            kept.push(item);
        } else if let Some(mut lowest) = kept.peek_mut().filter(|lowest| item < **lowest) {
            *lowest = item;
        }
    }
    let mut kept = kept.into_vec();
    kept.sort_unstable();
    kept.into_iter().map(|(Reverse(count), key, detail)| (key, count, detail))
}

pub(super) fn host_and_path(page: &[u8]) -> (Option<String>, String) {
    let (host, path) = page.split_at(memchr::memchr(b'/', page).unwrap_or(0));
    ((!host.is_empty()).then(|| String::from_utf8_lossy(host).into()), String::from_utf8_lossy(path).into())
}

fn bots(tally: &Tally) -> Vec<BotTraffic> {
    let mut bots: Vec<_> = (tally.bots.iter())
        .map(|((name, company, purpose), counts)| BotTraffic {
            name: name.clone(),
            company: company.clone(),
            purpose: *purpose,
            requests: counts.requests,
            bytes: counts.bytes,
            statuses: counts.statuses.clone(),
            identity: counts.identity.clone(),
            refused: counts.refused,
            refused_verified: counts.refused_verified,
        })
        .collect();
    bots.sort_by_key(|bot| Reverse(bot.requests));
    bots
}

fn signed_agents(tally: &Tally) -> Vec<SignedAgent> {
    let row = |(host, counts): (&String, &SignatureCounts)| SignedAgent {
        agent: Some(host.clone()).filter(|host| !host.is_empty()),
        signatures: counts.clone(),
    };
    let mut agents: Vec<_> = tally.signers.iter().map(row).collect();
    agents.sort_by_key(|agent| Reverse(agent.signatures.verified));
    agents
}

fn purposes(tally: &Tally) -> Vec<PurposeTraffic> {
    let total = |&purpose: &Purpose| {
        let mut sum = crate::tally::BotCounts::default();
        tally.bots.iter().filter(|(bot, _)| bot.2 == purpose).for_each(|(_, counts)| sum.add(counts));
        PurposeTraffic { purpose, requests: sum.requests, bytes: sum.bytes }
    };
    Purpose::ALL.iter().map(total).collect()
}

fn companies(tally: &Tally, known: Measurable) -> Vec<CompanyTraffic> {
    let requests =
        tally.bots.iter().filter(|(bot, _)| bot.2.is_ai()).map(|(bot, counts)| (&bot.1, counts.requests, 0));
    let visits = tally.assistants.iter().map(|((_, company), visits)| (company, 0, *visits));
    let mut sums = BTreeMap::<&String, (u64, u64)>::new();
    for (company, requests, visits) in requests.chain(visits) {
        let sum = sums.entry(company).or_default();
        *sum = (sum.0.saturating_add(requests), sum.1.saturating_add(visits));
    }
    let mut companies: Vec<_> = (sums.into_iter())
        .map(|(name, (ai_requests, visits))| CompanyTraffic {
            name: name.clone(),
            ai_requests,
            referred_visits: known.visits(visits),
            crawl_to_refer: (visits > 0).then(|| ai_requests as f64 / visits as f64),
        })
        .collect();
    companies.sort_by_key(|company| Reverse((company.ai_requests, company.referred_visits)));
    companies
}

fn day_traffic(day: i64, counts: &Day, known: Measurable) -> DayTraffic {
    DayTraffic {
        date: time::date_text(day),
        requests: counts.requests,
        ai_requests: known.by_agent(counts.ai_requests()),
        training: known.by_agent(counts.training),
        ai_search: known.by_agent(counts.ai_search),
        user_fetch: known.by_agent(counts.user_fetch),
        classic_search: known.by_agent(counts.classic_search),
        human_page_views: known.by_agent(counts.human_page_views),
        ai_referred_visits: known.visits(counts.ai_referred_visits),
    }
}

fn top_pages(tally: &Tally, rows: usize, known: Measurable) -> Vec<PageTraffic> {
    let detail =
        |page: &PageCounts| [page.training, page.ai_search, page.user_fetch, page.visits].map(u64::from);
    highest(tally.pages.iter().map(|(page, counts)| (page, counts.ai_requests(), detail(counts))), rows)
        .map(|(page, ai_requests, [training, ai_search, user_fetch, visits])| {
            let (host, path) = host_and_path(page);
            PageTraffic {
                host,
                path,
                ai_requests,
                training,
                ai_search,
                user_fetch,
                referred_visits: known.visits(visits),
            }
        })
        .collect()
}

fn landing_pages<'a>(visits: impl Iterator<Item = (&'a [u8], u64)>, rows: usize) -> Vec<LandingPage> {
    highest(visits.map(|(page, visits)| (page, visits, ())), rows)
        .map(|(page, visits, ())| {
            let (host, path) = host_and_path(page);
            LandingPage { host, path, visits }
        })
        .collect()
}

fn assistants(tally: &Tally, rows: usize) -> Vec<AssistantTraffic> {
    let mut assistants: Vec<_> = (tally.assistants.iter())
        .map(|((name, company), &visits)| {
            let pages = tally.landings.get(name).into_iter().flat_map(|pages| pages.iter());
            let landing_pages = landing_pages(pages.map(|(page, visits)| (page, *visits)), rows);
            AssistantTraffic { name: name.clone(), company: company.clone(), visits, landing_pages }
        })
        .collect();
    assistants.sort_by_key(|assistant| Reverse(assistant.visits));
    assistants
}

fn training_only(tally: &Tally, rows: usize, known: Measurable) -> TrainingOnly {
    let all = || tally.pages.iter().filter(|(_, counts)| counts.is_training_only());
    let pages = highest(all().map(|(page, counts)| (page, counts.ai_requests(), ())), rows).map(
        |(page, requests, ())| {
            let (host, path) = host_and_path(page);
            TrainingOnlyPage { host, path, requests }
        },
    );
    let count = known.by_agent(all().count() as u64).filter(|_| !notes::lacks_statuses(tally));
    TrainingOnly { count, pages: pages.collect() }
}

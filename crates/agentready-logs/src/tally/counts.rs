//! The sums that a tally is made of. Their field names are the saved format.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::request::Header;
use crate::{Identity, IdentityCounts, ListInfo, Purpose, Request, SkippedLine, StatusCounts};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Totals {
    pub parsed: u64,
    pub skipped: u64,
    /// Those of `skipped` that may have been requests.
    #[serde(default)]
    pub unreadable: u64,
    pub too_long: u64,
    /// Parsed, but outside the filter.
    pub filtered: u64,
    /// Parsed, but without the time or host that the filter asks about.
    pub unfilterable: u64,
    pub agents: Coverage,
    pub referers: Coverage,
    /// Requests whose agent a CDN replaced with its own.
    pub agent_hidden: u64,
    pub no_agent: u64,
    pub automation: u64,
    /// Requests for pages, and by automation, that found their table full.
    pub pages_over_limit: u64,
    pub automation_over_limit: u64,
    pub first_skipped: BTreeSet<SkippedLine>,
    pub filters: BTreeSet<String>,
    pub address_lists: BTreeSet<ListInfo>,
}

impl Totals {
    /// The largest of the counts that grow line by line.
    pub fn largest(&self) -> u64 {
        let lines =
            [self.parsed, self.skipped, self.unreadable, self.too_long, self.filtered, self.unfilterable];
        let headers = [self.agents, self.referers].map(|header| header.logged.max(header.not_logged));
        lines.into_iter().chain(headers).fold(self.agent_hidden.max(self.no_agent), u64::max)
    }

    pub fn add(&mut self, other: Self) {
        add_fields!(self, other; parsed, skipped, unreadable, too_long, filtered, unfilterable, agent_hidden, no_agent);
        add_fields!(self, other; automation, pages_over_limit, automation_over_limit);
        add_fields!(self.agents, other.agents; logged, not_logged);
        add_fields!(self.referers, other.referers; logged, not_logged);
        self.first_skipped.extend(other.first_skipped);
        self.filters.extend(other.filters);
        self.address_lists.extend(other.address_lists);
    }
}

/// How many lines have a place for a header, and how many certainly have none.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Coverage {
    pub logged: u64,
    pub not_logged: u64,
}

impl Coverage {
    #[inline]
    pub(crate) fn note(&mut self, header: &Header<'_>) {
        self.logged += u64::from(matches!(header, Header::Logged(_)));
        self.not_logged += u64::from(matches!(header, Header::NotLogged));
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BotCounts {
    pub requests: u64,
    pub bytes: u64,
    pub statuses: StatusCounts,
    pub identity: IdentityCounts,
    pub refused: u64,
    pub refused_verified: u64,
}

impl BotCounts {
    pub fn record(&mut self, request: &Request<'_>, identity: Identity) {
        self.requests += 1;
        self.bytes = self.bytes.saturating_add(request.bytes);
        *match request.status {
            200..300 => &mut self.statuses.success,
            300..400 => &mut self.statuses.redirect,
            400..500 => &mut self.statuses.client_error,
            500..600 => &mut self.statuses.server_error,
            _ => &mut self.statuses.other,
        } += 1;
        *match identity {
            Identity::Verified => &mut self.identity.verified,
            Identity::VerifiedBySignature => &mut self.identity.verified_by_signature,
            Identity::NotInRanges => &mut self.identity.not_in_ranges,
            Identity::BehindProxy => &mut self.identity.behind_proxy,
            Identity::NoRangesPublished => &mut self.identity.no_ranges_published,
            Identity::NotChecked => &mut self.identity.not_checked,
        } += 1;
        if is_refusal(request.status) {
            self.refused += 1;
            self.refused_verified += u64::from(identity.is_verified());
        }
    }

    pub fn add(&mut self, other: &Self) {
        add_fields!(self, other; requests, bytes, refused, refused_verified);
        add_fields!(self.statuses, other.statuses; success, redirect, client_error, server_error, other);
        add_fields!(self.identity, other.identity; verified, verified_by_signature, not_in_ranges, behind_proxy, no_ranges_published, not_checked);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Day {
    pub requests: u64,
    pub training: u64,
    pub ai_search: u64,
    pub user_fetch: u64,
    pub classic_search: u64,
    pub human_page_views: u64,
    pub ai_referred_visits: u64,
}

impl Day {
    pub fn record_bot(&mut self, purpose: Purpose) {
        *match purpose {
            Purpose::Training => &mut self.training,
            Purpose::AiSearch => &mut self.ai_search,
            Purpose::UserFetch => &mut self.user_fetch,
            _ => &mut self.classic_search,
        } += 1;
    }

    pub fn ai_requests(&self) -> u64 {
        self.training.saturating_add(self.ai_search).saturating_add(self.user_fetch)
    }

    pub fn add(&mut self, other: &Self) {
        add_fields!(self, other; requests, training, ai_search, user_fetch, classic_search);
        add_fields!(self, other; human_page_views, ai_referred_visits);
    }
}

/// Narrow numbers, because there is one of these for each page.
#[derive(Clone, Copy, Debug, Default)]
pub struct PageCounts {
    pub training: u32,
    /// Those of `training` that got the page: 2xx or 304.
    pub training_reads: u32,
    pub ai_search: u32,
    pub user_fetch: u32,
    pub visits: u32,
    /// Those of `ai_search` and `user_fetch` that got the page, that were refused, and whose answer is not known.
    pub reads: u32,
    pub refused: u32,
    pub status_unknown: u32,
}

impl PageCounts {
    pub fn of_visit() -> Self {
        Self { visits: 1, ..Self::default() }
    }

    pub fn of_bot(purpose: Purpose, status: u16) -> Self {
        let is = |wanted| u32::from(purpose == wanted);
        let (for_answers, is_read) =
            (is(Purpose::AiSearch) + is(Purpose::UserFetch), matches!(status, 200..300 | 304));
        Self {
            training: is(Purpose::Training),
            training_reads: is(Purpose::Training) * u32::from(is_read),
            ai_search: is(Purpose::AiSearch),
            user_fetch: is(Purpose::UserFetch),
            visits: 0,
            reads: for_answers * u32::from(is_read),
            refused: for_answers * u32::from(is_refusal(status)),
            status_unknown: for_answers * u32::from(status == 0),
        }
    }

    pub fn ai_requests(&self) -> u64 {
        u64::from(self.training) + u64::from(self.ai_search) + u64::from(self.user_fetch)
    }

    pub fn is_training_only(&self) -> bool {
        self.training_reads > 0 && self.ai_search == 0 && self.user_fetch == 0 && self.visits == 0
    }

    pub fn add(&mut self, other: &Self) {
        add_fields!(self, other; training, training_reads, ai_search, user_fetch, visits, reads, refused, status_unknown);
    }
}

fn is_refusal(status: u16) -> bool {
    matches!(status, 401 | 402 | 403 | 406 | 429 | 444 | 451)
}

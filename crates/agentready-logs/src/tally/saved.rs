//! A tally as one line of JSON. Rows are sorted, so equal tallies save as equal bytes.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::bot_paths::SavedBotPaths;
use super::{BotCounts, BotPaths, Day, PageCounts, Tally, Totals};
use crate::ledger::{Checksum, Fingerprint, Total};
use crate::site::{Judged, Rules};
use crate::table::Table;
use crate::{Error, ErrorKind, Purpose, SignatureCounts, time};

const SCHEMA_VERSION: u64 = 3;

#[derive(Deserialize)]
struct Version {
    schema_version: u64,
}

#[derive(Serialize, Deserialize)]
struct Saved<'a, Page> {
    /// Comes first, so that a reader can tell a tally from a log.
    agentready_tally: bool,
    schema_version: u64,
    max_pages: u64,
    totals: Totals,
    /// Name, company, purpose and counts.
    bots: Vec<(String, String, Purpose, BotCounts)>,
    /// Name, company and visits.
    assistants: Vec<(String, String, u64)>,
    /// The UTC date, or null for requests without a time.
    days: Vec<(Option<String>, Day)>,
    /// Host and path; then training requests, training reads, AI search requests, user fetches and visits.
    /// Version 2 adds how many of the searches and fetches were read, refused, and without a known answer.
    pages: Vec<(Cow<'a, str>, Page)>,
    landings: BTreeMap<String, Vec<(Cow<'a, str>, u64)>>,
    automation: Vec<(Cow<'a, str>, u64)>,
    // Version 1 has none of the fields below.
    #[serde(default)]
    signers: BTreeMap<String, SignatureCounts>,
    #[serde(default)]
    bot_paths: SavedBotPaths,
    /// Which robots.txt was applied, and what it forbade.
    robots: Option<(Rules, SavedBotPaths)>,
    #[serde(default)]
    sources: BTreeSet<Checksum>,
    /// Version 2 lacks this.
    #[serde(default)]
    logs: Vec<Fingerprint>,
}

impl Tally {
    /// The saved form: one line of JSON, which every later release reads.
    pub fn to_json(&self) -> String {
        let saved = Saved {
            agentready_tally: true,
            schema_version: SCHEMA_VERSION,
            max_pages: self.max_pages as u64,
            totals: self.totals.clone(),
            bots: (self.bots.clone().into_iter())
                .map(|((name, company, purpose), counts)| (name, company, purpose, counts))
                .collect(),
            assistants: (self.assistants.clone().into_iter())
                .map(|((name, company), visits)| (name, company, visits))
                .collect(),
            days: self.days.iter().map(|(day, counts)| (day.map(time::date_text), counts.clone())).collect(),
            pages: rows(&self.pages, |page| {
                [
                    page.training,
                    page.training_reads,
                    page.ai_search,
                    page.user_fetch,
                    page.visits,
                    page.reads,
                    page.refused,
                    page.status_unknown,
                ]
            }),
            landings: self
                .landings
                .iter()
                .map(|(name, pages)| (name.clone(), rows(pages, u64::clone)))
                .collect(),
            automation: rows(&self.automation, u64::clone),
            signers: self.signers.clone(),
            bot_paths: self.bot_paths.to_saved(),
            robots: self.robots.as_ref().map(|judged| (judged.rules.clone(), judged.forbidden.to_saved())),
            sources: self.sources.checksums.clone(),
            logs: self.sources.fingerprints(),
        };
        // Strings, numbers and maps with string keys always serialise.
        serde_json::to_string(&saved).unwrap_or_default() + "\n"
    }

    /// Opens a saved tally. Several, one after another, open as their sum, in which no log counts twice.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        let json = crate::text::without_mark(json.as_ref());
        let mut documents = serde_json::Deserializer::from_slice(json).into_iter::<&RawValue>();
        let mut total = Total::default();
        total.add(open(documents.next().ok_or_else(|| damaged("it is empty"))?.map_err(damaged)?)?)?;
        for document in documents {
            total.add(open(document.map_err(damaged)?)?)?;
        }
        Ok(total.into_tally())
    }

    /// A checksum of the counts that every release makes alike. It stands in for the logs of an older tally.
    pub(crate) fn counts_crc(&self) -> u32 {
        let days = self.days.iter().flat_map(|(day, counts)| {
            [day.unwrap_or(-1).cast_unsigned(), counts.requests, counts.human_page_views]
        });
        let bots = self.bots.iter().flat_map(|((name, ..), counts)| {
            [crc32fast::hash(name.as_bytes()).into(), counts.requests, counts.bytes]
        });
        let pages = (self.pages.iter())
            .map(|(page, counts)| u64::from(crc32fast::hash(page)).wrapping_mul(counts.ai_requests()))
            .fold(0, u64::wrapping_add);
        let numbers = days.chain(bots).chain([pages, self.totals.parsed]);
        crc32fast::hash(&numbers.flat_map(u64::to_le_bytes).collect::<Vec<_>>())
    }
}

fn rows<V, R>(table: &Table<V>, value: impl Fn(&V) -> R) -> Vec<(Cow<'_, str>, R)> {
    let mut rows: Vec<_> =
        table.iter().map(|(key, counts)| (String::from_utf8_lossy(key), value(counts))).collect();
    rows.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    rows
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidTally, format!("the saved tally is damaged: {cause}"))
}

fn open(document: &RawValue) -> Result<Tally, Error> {
    let Version { schema_version } = serde_json::from_str(document.get()).map_err(damaged)?;
    let mut tally = match schema_version {
        // It did not keep what AI search and user-fetch bots were answered.
        1 => restore(document, |[training, training_reads, ai_search, user_fetch, visits]: [u32; 5]| {
            let status_unknown = ai_search.saturating_add(user_fetch);
            [training, training_reads, ai_search, user_fetch, visits, 0, 0, status_unknown]
        })?,
        2 | SCHEMA_VERSION => restore(document, |counts: [u32; 8]| counts)?,
        _ => {
            let message = format!(
                "the tally has schema_version {schema_version}, but this release reads 1 to {SCHEMA_VERSION}"
            );
            return Err(Error::new(ErrorKind::UnsupportedVersion, message));
        }
    };
    if tally.sources.logs.is_empty() && tally.sources.checksums.is_empty() {
        tally.sources.checksums.insert(Checksum::of_counts(tally.counts_crc()));
    }
    Ok(tally)
}

fn restore<Page: DeserializeOwned>(
    document: &RawValue,
    counts_of: fn(Page) -> [u32; 8],
) -> Result<Tally, Error> {
    let saved: Saved<'_, Page> = serde_json::from_str(document.get()).map_err(damaged)?;
    // Far above any real count, and far enough below overflow for counting to go on.
    if saved.totals.largest() > u64::MAX / 1024 {
        return Err(damaged("its counts are impossibly large"));
    }
    // What was saved is kept whole, whichever way it filled its table.
    let mut tally = Tally { totals: saved.totals, ..Tally::with_max_pages(usize::MAX) };
    for (name, company, purpose, counts) in saved.bots {
        tally.bots.entry((name, company, purpose)).or_default().add(&counts);
    }
    tally
        .assistants
        .extend(saved.assistants.into_iter().map(|(name, company, visits)| ((name, company), visits)));
    for (date, counts) in saved.days {
        let time = date.map(|date| {
            time::parse(date.as_bytes()).ok_or_else(|| damaged(format!("{date:?} is not a date")))
        });
        tally.add_day(time.transpose()?.map(|time| time / time::DAY), &counts);
    }
    for (page, counts) in saved.pages {
        let [training, training_reads, ai_search, user_fetch, visits, reads, refused, status_unknown] =
            counts_of(counts);
        let counts = PageCounts {
            training,
            training_reads,
            ai_search,
            user_fetch,
            visits,
            reads,
            refused,
            status_unknown,
        };
        tally.add_page(page.as_bytes(), &counts);
    }
    for (assistant, pages) in saved.landings {
        pages.iter().for_each(|(page, visits)| tally.add_landing(&assistant, page.as_bytes(), *visits));
    }
    saved.automation.iter().for_each(|(name, requests)| tally.name_automation(name.as_bytes(), *requests));
    let paths =
        |saved| BotPaths::from_saved(saved).ok_or_else(|| damaged("a path names a bot that is not listed"));
    tally.bot_paths = paths(saved.bot_paths)?;
    if let Some((rules, forbidden)) = saved.robots {
        tally.robots = Some(Judged { rules, forbidden: paths(forbidden)? });
    }
    (tally.signers, tally.has_saved_part) = (saved.signers, true);
    (tally.sources.checksums, tally.sources.logs) = (saved.sources, saved.logs);
    tally.max_pages = saved.max_pages.try_into().unwrap_or(usize::MAX);
    Ok(tally)
}

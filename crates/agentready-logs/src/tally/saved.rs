//! A tally as one line of JSON. Rows are sorted, so equal tallies save as equal bytes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{BotCounts, Day, PageCounts, Tally, Totals};
use crate::table::Table;
use crate::{Error, ErrorKind, Purpose, time};

const SCHEMA_VERSION: u64 = 1;

#[derive(Deserialize)]
struct Version {
    schema_version: u64,
}

#[derive(Serialize, Deserialize)]
struct Saved<'a> {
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
    pages: Vec<(Cow<'a, str>, [u32; 5])>,
    landings: BTreeMap<String, Vec<(Cow<'a, str>, u64)>>,
    automation: Vec<(Cow<'a, str>, u64)>,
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
                [page.training, page.training_reads, page.ai_search, page.user_fetch, page.visits]
            }),
            landings: self
                .landings
                .iter()
                .map(|(name, pages)| (name.clone(), rows(pages, u64::clone)))
                .collect(),
            automation: rows(&self.automation, u64::clone),
        };
        // Strings, numbers and maps with string keys always serialise.
        serde_json::to_string(&saved).unwrap_or_default() + "\n"
    }

    /// Opens a saved tally. Several, one after another, open as their merger.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        let json = crate::text::without_mark(json.as_ref());
        let mut documents = serde_json::Deserializer::from_slice(json).into_iter::<&RawValue>();
        let mut total = open(documents.next().ok_or_else(|| damaged("it is empty"))?.map_err(damaged)?)?;
        for document in documents {
            total.merge(open(document.map_err(damaged)?)?);
        }
        Ok(total)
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
    if schema_version != SCHEMA_VERSION {
        let message =
            format!("the tally has schema_version {schema_version}, but this release reads {SCHEMA_VERSION}");
        return Err(Error::new(ErrorKind::UnsupportedVersion, message));
    }
    let saved: Saved<'_> = serde_json::from_str(document.get()).map_err(damaged)?;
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
    for (page, [training, training_reads, ai_search, user_fetch, visits]) in saved.pages {
        tally.add_page(
            page.as_bytes(),
            &PageCounts { training, training_reads, ai_search, user_fetch, visits },
        );
    }
    for (assistant, pages) in saved.landings {
        pages.iter().for_each(|(page, visits)| tally.add_landing(&assistant, page.as_bytes(), *visits));
    }
    saved.automation.iter().for_each(|(name, requests)| tally.name_automation(name.as_bytes(), *requests));
    tally.max_pages = saved.max_pages.try_into().unwrap_or(usize::MAX);
    Ok(tally)
}

//! Requests by bot and path: those that a robots.txt forbids, or all of them for a later robots.txt to judge.

use serde::{Deserialize, Serialize};

use super::MAX_PAGE_BYTES;
use crate::classify::without_session;
use crate::table::Table;

#[derive(Clone, Debug, Default)]
pub struct BotPaths {
    bots: Vec<String>,
    /// By host and path, joined. The requests that found the table full stand under their host alone.
    paths: Table<Vec<(u32, Asked)>>,
}

/// One bot's requests for one path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[u32; 3]", into = "[u32; 3]")]
pub struct Asked {
    pub requests: u32,
    /// Those whose address or signature bore out the name.
    pub verified: u32,
    pub with_query: u32,
}

/// The saved form. A row names its bots by their positions in `bots`.
#[derive(Default, Serialize, Deserialize)]
pub struct SavedBotPaths {
    bots: Vec<String>,
    paths: Vec<(String, Vec<(u32, Asked)>)>,
}

impl BotPaths {
    pub fn add(&mut self, bot: &str, page: &[u8], asked: Asked, max_paths: usize) {
        let bot = self.bots.iter().position(|known| known == bot).unwrap_or_else(|| {
            self.bots.push(bot.to_owned());
            self.bots.len() - 1
        }) as u32;
        let position = self.paths.position(page).unwrap_or_else(|| self.insert(page, max_paths));
        let row = self.paths.at(position);
        match row.iter_mut().find(|(known, _)| *known == bot) {
            Some((_, sum)) => add_fields!(sum, asked; requests, verified, with_query),
            None => row.push((bot, asked)),
        }
    }

    fn insert(&mut self, page: &[u8], max_paths: usize) -> usize {
        let page = without_session(page);
        let host = &page[..memchr::memchr(b'/', &page).unwrap_or(page.len())];
        let names = [(&page[..], max_paths), (host, max_paths.saturating_mul(2)), (b"", usize::MAX)];
        let fits = |(name, limit): &(&[u8], usize)| {
            self.paths.position(name).is_some()
                || (name.len() <= MAX_PAGE_BYTES && !self.paths.is_full(*limit))
        };
        let name = names.into_iter().find(fits).unwrap_or_default().0;
        self.paths.position(name).unwrap_or_else(|| self.paths.insert(name, Vec::new()))
    }

    pub fn merge(&mut self, other: Self, max_paths: usize) {
        if self.paths.is_empty() {
            *self = other;
        } else {
            other.iter().for_each(|(bot, page, asked)| self.add(bot, page, asked, max_paths));
        }
    }

    /// Each bot's name with a page and its requests.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8], Asked)> {
        self.paths.iter().flat_map(move |(page, row)| {
            row.iter().map(move |(bot, asked)| (&*self.bots[*bot as usize], page, *asked))
        })
    }

    pub fn len(&self) -> usize {
        self.paths.len()
    }

    pub fn to_saved(&self) -> SavedBotPaths {
        let mut bots = self.bots.clone();
        bots.sort();
        let places: Vec<_> =
            self.bots.iter().map(|bot| bots.partition_point(|known| known < bot) as u32).collect();
        let row = |(page, row): (&[u8], &Vec<(u32, Asked)>)| {
            let mut row: Vec<_> = row.iter().map(|(bot, asked)| (places[*bot as usize], *asked)).collect();
            row.sort_unstable();
            (String::from_utf8_lossy(page).into_owned(), row)
        };
        let mut paths: Vec<_> = self.paths.iter().map(row).collect();
        paths.sort_unstable();
        SavedBotPaths { bots, paths }
    }

    /// Fails if a row names a bot that is not listed.
    pub fn from_saved(saved: SavedBotPaths) -> Option<Self> {
        let mut opened = Self::default();
        for (page, row) in saved.paths {
            for (bot, asked) in row {
                opened.add(saved.bots.get(bot as usize)?, page.as_bytes(), asked, usize::MAX);
            }
        }
        Some(opened)
    }
}

impl From<[u32; 3]> for Asked {
    fn from([requests, verified, with_query]: [u32; 3]) -> Self {
        Self { requests, verified, with_query }
    }
}

impl From<Asked> for [u32; 3] {
    fn from(asked: Asked) -> Self {
        [asked.requests, asked.verified, asked.with_query]
    }
}

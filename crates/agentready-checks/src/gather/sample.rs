//! The few responses of a site that a scan would use, chosen from any number in any order.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use url::Url;

use crate::Role;
use crate::gather::plan::{Address, Kind, SAMPLE, is_gift_card, stable_hash};

const LISTS: &str = "list";
/// A file that a check reads is small. A larger one is a download.
const MAX_FILE_BYTES: usize = 4 << 20;

/// The place of one response in a [`Sample`]: its group, and its rank there. It depends on that response alone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot {
    group: String,
    rank: u64,
    key: String,
}

impl Slot {
    /// `None` for a response that no scan would use.
    pub(crate) fn new(kind: Kind, url: &Url, body_bytes: usize) -> Option<Self> {
        let address = Address(url);
        let group = match kind {
            Kind::List => return Some(Self::of_list(url)),
            Kind::File if body_bytes > MAX_FILE_BYTES => return None,
            Kind::Page(role) => role.as_str(),
            Kind::Presumed => "presumed",
            Kind::File => "file",
            Kind::Signpost => "signpost",
            Kind::Closed => "closed",
        };
        let (is_last, rank, key) = if matches!(kind, Kind::Page(Role::Product) | Kind::Presumed) {
            // Products are drawn evenly from the whole catalogue.
            let key = address.product_key();
            (is_gift_card(url), stable_hash(&key) >> 1, key)
        } else {
            // What a home page links has a short address, in the site's first language.
            let is_foreign = address.locale().is_some_and(|locale| !locale.starts_with("en"));
            let is_for_agents = url.path().starts_with("/.well-known/") || url.path().ends_with("llms.txt");
            (is_foreign, if is_for_agents { 0 } else { url.as_str().len() as u64 }, url.to_string())
        };
        Some(Self { group: group.to_owned(), rank: u64::from(is_last) << 63 | rank, key })
    }

    /// The slot of the robots.txt or sitemap at `url`. All of those are kept.
    pub fn of_list(url: &Url) -> Self {
        Self { group: LISTS.to_owned(), rank: 0, key: url.to_string() }
    }

    /// Whether it is a sitemap's.
    pub fn is_sitemap(&self) -> bool {
        self.group == LISTS && !self.key.ends_with("/robots.txt")
    }

    fn capacity(&self) -> usize {
        match self.group.as_str() {
            LISTS => usize::MAX,
            "signpost" => 500,
            "other" => 32,
            "file" | "closed" | "room" | "service" => 16,
            "listing" => 8,
            "product" | "presumed" => SAMPLE,
            _ => 4,
        }
    }
}

/// Keeps the best-ranked few of each group of [`Slot`]s. Which those are does not depend on the order in which
/// they come, so two samples merge into the sample of everything that both have seen.
#[derive(Clone, Debug)]
pub struct Sample<T>(BTreeMap<String, BTreeMap<Slot, T>>);

impl<T> Default for Sample<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Sample<T> {
    /// Whether [`insert`](Self::insert) would keep something in `slot`.
    pub fn has_room(&self, slot: &Slot) -> bool {
        self.0.get(&slot.group).is_none_or(|group| {
            group.len() < slot.capacity() || group.last_key_value().is_some_and(|(last, _)| slot <= last)
        })
    }

    /// Fills or refills `slot`, and drops the last of its group if that is then too large.
    pub fn insert(&mut self, slot: Slot, value: T) {
        let (capacity, group) = (slot.capacity(), self.0.entry(slot.group.clone()).or_default());
        group.insert(slot, value);
        if group.len() > capacity {
            group.pop_last();
        }
    }

    /// What `slot` holds.
    pub fn get(&self, slot: &Slot) -> Option<&T> {
        self.0.get(&slot.group)?.get(slot)
    }

    /// Everything that is kept.
    pub fn entries(&self) -> impl Iterator<Item = (&Slot, &T)> {
        self.0.values().flatten()
    }

    /// As [`entries`](Self::entries), by value.
    pub fn into_entries(self) -> impl Iterator<Item = (Slot, T)> {
        self.0.into_values().flatten()
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        self.0.values_mut().for_each(|group| group.retain(|_, value| keep(value)));
    }
}

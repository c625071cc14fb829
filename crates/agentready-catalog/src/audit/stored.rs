//! An audit as JSON: the tally. It is a list of entries, written and read one at a time, so neither way needs
//! a second copy of the audit. A crawl's journal holds the same entries, one on each line.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{BufReader, Read};
use std::sync::Arc;

use agentready_checks::Evidence;
use agentready_checks::crawl::{Address, Slot};
use encoding_rs_io::DecodeReaderBytes;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use url::Url;

use super::packed::Packed;
use super::record::{Held, Record, Verdict};
use super::{Audit, Observation, Site};
use crate::{Damage, Error, ErrorKind};

const VERSION: u64 = 1;
const KIND: &str = "audit_tally";

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
    /// Later records name it by its position among the verdicts.
    Verdict(Verdict),
    Record(Arc<str>, Record<usize>),
    Held(Slot, Held),
    /// A scan's evidence.
    Scan(Packed),
    Damage(Damage),
}

/// The verdicts that a list of entries has named so far.
#[derive(Debug, Default)]
pub(crate) struct Numbering {
    numbers: BTreeMap<Arc<Verdict>, usize>,
    verdicts: Vec<Arc<Verdict>>,
}

impl Numbering {
    fn push(&mut self, verdict: Arc<Verdict>) -> usize {
        self.numbers.insert(Arc::clone(&verdict), self.verdicts.len());
        self.verdicts.push(verdict);
        self.verdicts.len() - 1
    }

    /// The entry of a record, after those of its verdicts that are new.
    fn entries(&mut self, url: &Arc<str>, record: &Record) -> Vec<Entry> {
        let mut entries = Vec::new();
        let record = record.clone().map_verdicts(|verdict| {
            self.numbers.get(&verdict).copied().unwrap_or_else(|| {
                entries.push(Entry::Verdict(Verdict::clone(&verdict)));
                self.push(verdict)
            })
        });
        entries.push(Entry::Record(Arc::clone(url), record));
        entries
    }
}

impl Audit {
    /// The audit as a tally: a document that every later release opens. To write a large one straight to a
    /// file, give the audit to `serde_json::to_writer`.
    pub fn to_json(&self) -> String {
        // Strings, numbers and lists cannot fail to serialise.
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    /// Opens a tally. Fails on any other document, and on one that a later release wrote in a newer format.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::from_reader(json.as_ref())
    }

    /// As [`from_json`](Self::from_json), without holding the document.
    pub fn from_reader(source: impl Read) -> Result<Self, Error> {
        serde_json::from_reader(BufReader::new(DecodeReaderBytes::new(source))).map_err(|cause| {
            let kind = match cause.to_string() {
                _ if cause.is_io() => ErrorKind::Io,
                text if text.contains("this release reads") => ErrorKind::UnsupportedVersion,
                _ => ErrorKind::InvalidTally,
            };
            Error::new(kind, format!("cannot open the audit tally: {cause}"))
        })
    }

    /// Whether a file that starts with these bytes is a tally, and not an archive or a report.
    pub fn is_tally(start: &[u8]) -> bool {
        let start: Vec<u8> = start.iter().take(1024).copied().filter(u8::is_ascii_graphic).collect();
        let has = |text: &str| memchr::memmem::find(&start, text.as_bytes()).is_some();
        // A program that sorts keys moves the entries to the front.
        start.starts_with(b"{\"entries\":") || start.starts_with(b"{") && has(&format!("\"kind\":\"{KIND}\""))
    }

    /// The entries that adding `observation` would add to a tally.
    pub(crate) fn entries_for(&self, observation: Observation, numbering: &mut Numbering) -> Vec<Entry> {
        let Observation { site, url, record, body } = observation;
        let mut entries = numbering.entries(&url, &record);
        let site = self.sites.get(&site);
        let body = body.filter(|(slot, held)| site.is_none_or(|site| site.wants(slot, held)));
        entries.extend(body.map(|(slot, held)| Entry::Held(slot, held.with_body(|body| Packed::new(&body)))));
        entries
    }

    pub(crate) fn scan_entry(evidence: &Evidence) -> Entry {
        Entry::Scan(Packed::new(&serde_json::to_vec(evidence).unwrap_or_default()))
    }

    /// Takes in an entry, or says what is wrong with it.
    pub(crate) fn apply(&mut self, entry: Entry, numbering: &mut Numbering) -> Result<(), String> {
        match entry {
            // The numbering that wrote an entry knows its verdict already.
            Entry::Verdict(verdict) if numbering.numbers.contains_key(&verdict) => {}
            Entry::Verdict(verdict) => drop(numbering.push(Arc::new(verdict))),
            Entry::Record(url, record) => {
                if record.verdicts.iter().any(|&number| number >= numbering.verdicts.len()) {
                    return Err(format!("the record of {url} names a verdict that is not there"));
                }
                let record = record.map_verdicts(|number| Arc::clone(&numbering.verdicts[number]));
                self.site_for(&url)?.keep_better(url, record);
            }
            Entry::Held(slot, held) => {
                let site = self.site_for(&held.url)?;
                if site.wants(&slot, &held) {
                    site.sample.insert(slot, held);
                }
            }
            Entry::Scan(json) => {
                let evidence = Evidence::from_json(json.unpack().unwrap_or_default());
                self.add_scan(&evidence.map_err(|cause| cause.to_string())?);
            }
            Entry::Damage(damage) => drop(self.damaged.insert(damage)),
        }
        Ok(())
    }

    fn site_for(&mut self, url: &str) -> Result<&mut Site, String> {
        let url = Url::parse(url).map_err(|cause| format!("{url:?}: {cause}"))?;
        Ok(self.sites.entry(Address(&url).site_key()).or_default())
    }
}

impl Serialize for Audit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut document = serializer.serialize_map(Some(3))?;
        document.serialize_entry("schema_version", &VERSION)?;
        document.serialize_entry("kind", KIND)?;
        document.serialize_entry("entries", &Entries(self))?;
        document.end()
    }
}

struct Entries<'a>(&'a Audit);

impl Serialize for Entries<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (sites, mut numbering) = (|| self.0.sites.values(), Numbering::default());
        let records = sites().flat_map(|site| &site.records);
        let records = records.flat_map(|(url, record)| numbering.entries(url, record));
        let held = sites().flat_map(|site| site.sample.entries());
        let held = held.map(|(slot, held)| Entry::Held(slot.clone(), held.clone()));
        let scans =
            sites().flat_map(|site| &site.scan).map(|(_, json)| Entry::Scan(Packed::new(json.as_bytes())));
        let damaged = self.0.damaged.iter().cloned().map(Entry::Damage);
        serializer.collect_seq(records.chain(held).chain(scans).chain(damaged))
    }
}

impl<'de> Deserialize<'de> for Audit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut audit = Self::new();
        deserializer.deserialize_map(Reading(&mut audit))?;
        Ok(audit)
    }
}

/// Reads the document, and then its list of entries, into an audit.
struct Reading<'a>(&'a mut Audit);

impl<'de> Visitor<'de> for Reading<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an audit tally")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut document: A) -> Result<(), A::Error> {
        let (mut is_tally, mut has_version, mut has_entries) = (false, false, false);
        while let Some(key) = document.next_key::<String>()? {
            match key.as_str() {
                "schema_version" => match document.next_value()? {
                    VERSION => has_version = true,
                    other => {
                        let cause =
                            format!("it has schema_version {other}, and this release reads {VERSION}");
                        return Err(de::Error::custom(cause));
                    }
                },
                "kind" => is_tally = document.next_value::<String>()? == KIND,
                "entries" => has_entries = document.next_value_seed(Reading(self.0)).map(|()| true)?,
                _ => drop(document.next_value::<IgnoredAny>()?),
            }
        }
        let is_whole = is_tally && has_version && has_entries;
        if is_whole { Ok(()) } else { Err(de::Error::custom("it is another kind of document")) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let mut numbering = Numbering::default();
        while let Some(entry) = entries.next_element()? {
            self.0.apply(entry, &mut numbering).map_err(de::Error::custom)?;
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Reading<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

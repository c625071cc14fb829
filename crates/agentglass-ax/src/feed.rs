use serde::{Deserialize, Deserializer, Serialize, de};

use crate::canonical::exact_integer;
use crate::record::known_version;
use crate::{EntryHash, Error, FeedFault, FeedFaultKind, RequestAddress, ScanAddress, ScanRecord, v1};

/// One scan in the audit feed. It holds the hash of the entry before it.
///
/// Reading an entry does not check it: [`check_feed`](crate::check_feed) does. A field that the hash does not
/// cover is refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FeedEntry {
    #[serde(deserialize_with = "version")]
    version: u64,
    /// Counts from 1.
    #[serde(deserialize_with = "integer")]
    sequence: u64,
    /// The hash of the entry before. The first entry has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    previous: Option<EntryHash>,
    address: ScanAddress,
    request_address: RequestAddress,
    url: String,
    #[serde(deserialize_with = "ax")]
    ax: u8,
    /// Unix seconds.
    #[serde(deserialize_with = "integer")]
    completed_at: u64,
    /// The SHA-256 of the other fields in the form of RFC 8785.
    hash: EntryHash,
}

fn version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    known_version(u64::deserialize(deserializer)?).map_err(de::Error::custom)
}

fn ax<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    let number = serde_json::Number::deserialize(deserializer)?;
    let ax = number.as_u64().and_then(|ax| ax.try_into().ok());
    ax.ok_or_else(|| de::Error::custom(format!("an AX is a whole number from 0 to 100, not {number}")))
}

fn integer<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    exact_integer("integer", u64::deserialize(deserializer)?).map_err(de::Error::custom)
}

impl FeedEntry {
    /// The entry for `scan` that follows `last`, or that starts a feed. Fails when the sequence would reach 2^53.
    pub fn after(last: Option<&Self>, scan: &ScanRecord) -> Result<Self, Error> {
        let mut entry = Self {
            version: v1::VERSION,
            sequence: exact_integer("sequence", last.map_or(1, |last| last.sequence + 1))?,
            previous: last.map(Self::hash),
            address: scan.address(),
            request_address: scan.request().address(),
            url: scan.request().url().to_owned(),
            ax: scan.score().ax(),
            completed_at: scan.completed_at(),
            hash: EntryHash::of(&[]),
        };
        entry.hash = entry.computed_hash();
        Ok(entry)
    }

    /// Its place in the feed, from 1.
    pub fn sequence(&self) -> u64 {
        self.sequence
    }

    /// The hash of the entry before. The first entry has none.
    pub fn previous(&self) -> Option<EntryHash> {
        self.previous
    }

    /// The scan's address.
    pub fn address(&self) -> ScanAddress {
        self.address
    }

    /// The address of the scan's request.
    pub fn request_address(&self) -> RequestAddress {
        self.request_address
    }

    /// The page that was scanned.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The scan's AX.
    pub fn ax(&self) -> u8 {
        self.ax
    }

    /// When the scan ended, in Unix seconds.
    pub fn completed_at(&self) -> u64 {
        self.completed_at
    }

    /// The hash that the entry states for itself.
    pub fn hash(&self) -> EntryHash {
        self.hash
    }

    /// How the canonical bytes published for this entry disagree with it, if they do.
    pub fn check_scan(&self, bytes: &[u8]) -> Option<FeedFault> {
        let cause = match ScanRecord::from_canonical_bytes(bytes) {
            _ if ScanAddress::of(bytes) != self.address => "has another address",
            Err(_) => "is no readable record",
            Ok(scan) if !scan.states_its_true_score() => "states an AX that its findings do not give",
            Ok(scan) if scan.score().ax() != self.ax => "has another AX",
            Ok(scan) if scan.request().url() != self.url => "has another URL",
            Ok(scan) if scan.request().address() != self.request_address => "has another request",
            Ok(scan) if scan.completed_at() != self.completed_at => "has another time",
            Ok(_) => return None,
        };
        let message = format!("the scan of entry {} {cause}", self.sequence);
        Some(FeedFault::new(FeedFaultKind::ScanDisagrees, message).with_sequence(self.sequence))
    }

    pub(crate) fn computed_hash(&self) -> EntryHash {
        EntryHash::of(&v1::entry_bytes(self))
    }
}

use agentglass_ax::{CacheCounters, CachedScan, FeedEntry, ScanAddress, ScanRecord, ScanRequest, ScanState};
use rusqlite::{Connection, OptionalExtension, params};

use super::{Store, Trouble, count, feed, recipes, signed};
use crate::recipe::RecipeUse;
use crate::{Error, ScanReport};

/// A scan as it is stored, which nothing has checked yet.
pub(crate) struct Published {
    pub bytes: Vec<u8>,
    pub counters: CacheCounters,
    pub entry: Option<FeedEntry>,
    notes: String,
}

impl Store {
    /// Adds a record that was made elsewhere, with its feed entry. One that is there already is left as it is.
    pub fn publish(&self, record: &ScanRecord) -> Result<ScanReport, Error> {
        self.publish_with(record, &[], &[])
    }

    pub(crate) fn publish_with(
        &self,
        record: &ScanRecord,
        notes: &[String],
        uses: &[RecipeUse],
    ) -> Result<ScanReport, Error> {
        self.write(|connection| {
            let added = connection.execute(
                "INSERT INTO scans (address, request_address, completed_at, canonical_bytes, notes)
                 VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                params![
                    record.address().to_string(),
                    record.request().address().to_string(),
                    signed(record.completed_at()),
                    record.canonical_bytes(),
                    serde_json::to_string(notes)?,
                ],
            )?;
            if added > 0 {
                feed::append(connection, record)?;
            }
            for used in uses {
                recipes::count_use(connection, used, record.request().url())?;
            }
            report(connection, &record.address())
        })
    }

    /// The scan with this address, once it is checked against its feed entry. Reading it counts no hit.
    pub fn scan(&self, address: &ScanAddress) -> Result<Option<ScanReport>, Error> {
        self.read(|connection| {
            published(connection, address)?.map(|scan| checked(&scan, address)).transpose()
        })
    }

    pub(crate) fn published(&self, address: &ScanAddress) -> Result<Option<Published>, Error> {
        self.read(|connection| published(connection, address))
    }

    /// Answers a request from a scan of the last 24 hours, and counts the hit.
    ///
    /// The clock is read under the lock, or a scan that ended during the wait would seem to lie in the future.
    pub(crate) fn repeat(
        &self,
        request: &ScanRequest,
        clock: impl FnOnce() -> u64,
    ) -> Result<Option<ScanReport>, Error> {
        self.write(|connection| {
            let (key, now) = (request.address(), clock());
            let latest = connection.query_row(
                "SELECT address, completed_at FROM scans WHERE request_address = ? AND completed_at <= ?
                 ORDER BY completed_at DESC, rowid DESC LIMIT 1",
                params![key.to_string(), signed(now)],
                |row| Ok((row.get::<_, String>("address")?, count(row, "completed_at")?)),
            );
            let is_fresh = |(_, time): &(String, u64)| {
                CachedScan::new(key, ScanState::Completed(*time)).answers(&key, now)
            };
            let Some((address, _)) = latest.optional()?.filter(is_fresh) else { return Ok(None) };

            let address = address.parse()?;
            let counters = report(connection, &address)?.counters().after_hit(request);
            connection.execute(
                "UPDATE scans SET cache_hits_count = ?, agent_cents_saved = ? WHERE address = ?",
                params![
                    signed(counters.cache_hits_count()),
                    signed(counters.agent_cents_saved()),
                    address.to_string()
                ],
            )?;
            Ok(Some(report(connection, &address)?.into_cache_hit()))
        })
    }
}

fn published(connection: &Connection, address: &ScanAddress) -> Result<Option<Published>, Trouble> {
    let scan = connection.query_row(
        "SELECT * FROM scans LEFT JOIN audit_feed USING (address) WHERE address = ?",
        [address.to_string()],
        |row| {
            Ok(Published {
                bytes: row.get("canonical_bytes")?,
                counters: CacheCounters::new(
                    count(row, "cache_hits_count")?,
                    count(row, "agent_cents_saved")?,
                ),
                entry: row
                    .get::<_, Option<String>>("entry")?
                    .and_then(|entry| serde_json::from_str(&entry).ok()),
                notes: row.get("notes")?,
            })
        },
    );
    Ok(scan.optional()?)
}

fn report(connection: &Connection, address: &ScanAddress) -> Result<ScanReport, Trouble> {
    checked(&published(connection, address)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?, address)
}

fn checked(scan: &Published, address: &ScanAddress) -> Result<ScanReport, Trouble> {
    if let Some(fault) = scan.disagreement(address) {
        return Err(Trouble::Other(format!("{address} does not agree with the audit feed: {fault}")));
    }
    let record = ScanRecord::from_canonical_bytes(&scan.bytes)?;
    Ok(ScanReport::scored(record, serde_json::from_str(&scan.notes)?, scan.counters))
}

impl Published {
    pub(crate) fn notes(&self) -> Vec<String> {
        serde_json::from_str(&self.notes).unwrap_or_default()
    }

    /// How the scan stored under `address` differs from what the feed says of it.
    pub(crate) fn disagreement(&self, address: &ScanAddress) -> Option<String> {
        match self.entry.as_ref().filter(|entry| entry.address() == *address) {
            Some(entry) => entry.check_scan(&self.bytes).map(|fault| fault.to_string()),
            None => Some("the scan has no entry".to_owned()),
        }
    }
}

#[cfg(test)]
mod tests {
    use agentglass_ax::Findings;

    use super::*;

    #[test]
    fn the_newest_scan_of_the_last_day_answers_and_is_credited() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path().join("store")).unwrap();
        let request =
            ScanRequest::new("https://shop.example/", "reach-checkout", "1").with_agent("a").with_agent("b");
        for time in [1_000, 2_000, 500_000] {
            store.publish(&ScanRecord::new(request.clone(), Findings::default(), time).unwrap()).unwrap();
        }
        let repeat = |now: u64| {
            let report = store.repeat(&request, || now).unwrap()?;
            assert!(report.is_cached() && report.cents_saved() == 40);
            Some((report.record()?.completed_at(), report.counters()))
        };
        assert_eq!(repeat(999), None);
        assert_eq!(repeat(2_000), Some((2_000, CacheCounters::new(1, 40))));
        assert_eq!(repeat(88_400), Some((2_000, CacheCounters::new(2, 80))));
        assert_eq!(repeat(88_401), None);
    }
}

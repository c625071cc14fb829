use agentglass_ax::{EntryHash, FeedEntry, FeedFault, FeedFaultKind, ScanRecord};
use rusqlite::{Connection, Params, params};

use super::{Store, Trouble, count, signed};
use crate::{Error, FeedPage, FeedReport};

const MAX_PAGE: usize = 1000;

impl Store {
    /// The whole feed, checked as a chain and against every stored scan.
    ///
    /// `known` is the hash of an entry that you saw earlier, which must still be there.
    pub fn feed(&self, known: Option<&EntryHash>) -> Result<FeedReport, Error> {
        self.read(|connection| {
            let (mut entries, mut faults) = (Vec::new(), unlisted_scans(connection)?);
            let mut query = connection
                .prepare("SELECT * FROM audit_feed LEFT JOIN scans USING (address) ORDER BY sequence")?;
            let mut rows = query.query([])?;
            while let Some(row) = rows.next()? {
                let sequence = count(row, "sequence")?;
                let fault = |kind, cause| {
                    FeedFault::new(kind, format!("entry {sequence} {cause}")).with_sequence(sequence)
                };
                let Ok(entry) = serde_json::from_str::<FeedEntry>(&row.get::<_, String>("entry")?) else {
                    faults.push(fault(FeedFaultKind::Edited, "cannot be read"));
                    continue;
                };
                let Some(bytes) = row.get::<_, Option<Vec<u8>>>("canonical_bytes")? else {
                    faults.push(fault(FeedFaultKind::ScanDisagrees, "has no scan"));
                    entries.push(entry);
                    continue;
                };
                faults.extend(entry.check_scan(&bytes));
                let keys = (row.get("address")?, row.get("request_address")?, count(row, "completed_at")?);
                if keys
                    != (
                        entry.address().to_string(),
                        entry.request_address().to_string(),
                        entry.completed_at(),
                    )
                {
                    faults.push(fault(
                        FeedFaultKind::ScanDisagrees,
                        "has a scan that is filed under another address or time",
                    ));
                }
                entries.push(entry);
            }
            Ok(FeedReport::new(entries, known).with_faults(faults))
        })
    }

    /// The entries that follow number `after`, unchecked. `limit` is brought into 1..=1000.
    pub fn feed_page(&self, after: u64, limit: usize) -> Result<FeedPage, Error> {
        let limit = limit.clamp(1, MAX_PAGE);
        let clause = "WHERE sequence > ? ORDER BY sequence LIMIT ?";
        let mut entries =
            self.read(|connection| select(connection, clause, [signed(after), limit as i64 + 1]))?;
        let has_more = entries.len() > limit;
        entries.truncate(limit);
        Ok(FeedPage::new(entries, has_more))
    }

    /// The entries that come before number `before`, the newest first.
    pub(crate) fn entries_before(&self, before: u64, limit: u8) -> Result<Vec<FeedEntry>, Error> {
        self.read(|connection| newest_before(connection, before, limit))
    }
}

pub(super) fn append(connection: &Connection, record: &ScanRecord) -> Result<(), Trouble> {
    let entry = FeedEntry::after(newest_before(connection, u64::MAX, 1)?.first(), record)?;
    connection.execute(
        "INSERT INTO audit_feed (sequence, address, entry) VALUES (?, ?, ?)",
        params![signed(entry.sequence()), entry.address().to_string(), serde_json::to_string(&entry)?],
    )?;
    Ok(())
}

fn newest_before(connection: &Connection, before: u64, limit: u8) -> Result<Vec<FeedEntry>, Trouble> {
    select(connection, "WHERE sequence < ? ORDER BY sequence DESC LIMIT ?", [signed(before), limit.into()])
}

fn select(
    connection: &Connection,
    clause: &'static str,
    params: impl Params,
) -> Result<Vec<FeedEntry>, Trouble> {
    let mut query = connection.prepare(&format!("SELECT entry FROM audit_feed {clause}"))?;
    let texts = query.query_map(params, |row| row.get::<_, String>(0))?;
    texts.map(|text| Ok(serde_json::from_str(&text?)?)).collect()
}

fn unlisted_scans(connection: &Connection) -> Result<Vec<FeedFault>, Trouble> {
    let mut query = connection.prepare("SELECT address FROM scans EXCEPT SELECT address FROM audit_feed")?;
    let fault =
        |address: String| FeedFault::new(FeedFaultKind::Removed, format!("scan {address} has no entry"));
    Ok(query.query_map([], |row| row.get(0).map(fault))?.collect::<Result<_, _>>()?)
}

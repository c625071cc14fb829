//! Recognises the files that hold what a user cannot simply make again.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use agentready_catalog::Audit;

const HEAD_BYTES: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stored {
    Database,
    PrivateKey,
    LogTally,
    AuditTally,
    Answers,
}

impl Stored {
    /// Goes by the start of a regular file. A pipe is not opened, since that would wait for its other end.
    pub fn at(path: &Path) -> Option<Self> {
        let mut head = Vec::new();
        path.is_file().then(|| File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head))?.ok()?;
        let text = String::from_utf8_lossy(&head);
        let text = text.trim_start_matches(['\u{feff}', '\r', '\n', ' ']);
        let has_keys = |json: &str, keys: &[&str]| {
            json.starts_with('{') && keys.iter().all(|key| json.contains(&format!("\"{key}\":")))
        };
        let first_line = text.lines().next()?;
        let kinds = [
            (Self::Database, text.starts_with("SQLite format 3\0")),
            (Self::PrivateKey, has_keys(text, &["kty", "d"]) || first_line.ends_with("PRIVATE KEY-----")),
            (Self::LogTally, has_keys(text, &["agentready_tally"])),
            (Self::AuditTally, Audit::is_tally(&head)),
            (Self::Answers, has_keys(first_line, &["provider", "question"])),
        ];
        kinds.into_iter().find_map(|(kind, fits)| fits.then_some(kind))
    }
}

impl fmt::Display for Stored {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Database => "a store",
            Self::PrivateKey => "a private key",
            Self::LogTally => "a tally of logs",
            Self::AuditTally => "an audit's tally",
            Self::Answers => "saved answers",
        })
    }
}

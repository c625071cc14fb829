//! Which address lists and key directories were updated, as text.

use agentready_logs::{DirectoryUpdate, ListUpdate, RangesUpdate};

use crate::ToText;
use crate::text::{BAD, GOOD, paint, plain};
use crate::wording::counted;

impl ToText for RangesUpdate {
    fn to_ansi(&self) -> String {
        describe(self)
    }
}

fn describe(outcome: &RangesUpdate) -> String {
    let line = |list: &ListUpdate| match (list.error(), list.prefixes()) {
        (Some(error), _) => format!("{} {:<16} {}\n", paint(BAD, "failed "), list.name(), plain(error)),
        (None, prefixes) => {
            let date = plain(list.created().map_or("undated".to_owned(), |date| format!("dated {date}")));
            format!(
                "{} {:<16} {} ranges, {date}\n",
                paint(GOOD, "updated"),
                list.name(),
                prefixes.unwrap_or(0)
            )
        }
    };
    let keys = |directory: &DirectoryUpdate| match (directory.error(), directory.keys()) {
        (Some(error), _) => format!("{} {:<16} {}\n", paint(BAD, "failed "), directory.host(), plain(error)),
        (None, keys) => format!(
            "{} {:<16} {}\n",
            paint(GOOD, "updated"),
            directory.host(),
            counted(keys.unwrap_or(0), "key")
        ),
    };
    outcome.lists().iter().map(line).chain(outcome.key_directories().iter().map(keys)).collect()
}

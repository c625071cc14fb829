//! The outcome of fetching address lists, for whoever does the fetching.

use super::AddressList;
use crate::report::record::record;

record! {
    /// How fetching the lists went. It serialises as `agentready ranges update --format json`.
    ///
    /// ```
    /// use agentready_logs::{AddressList, ListUpdate, RangesUpdate};
    ///
    /// let update = RangesUpdate::new(vec![
    ///     ListUpdate::updated("gptbot", "https://lists.example/a", &AddressList::parse("192.0.2.0/24")?),
    ///     ListUpdate::failed("ccbot", "https://lists.example/b", "timed out"),
    /// ]);
    /// assert_eq!(update.lists()[0].prefixes(), Some(1));
    /// assert_eq!(update.lists()[1].error(), Some("timed out"));
    /// # Ok::<(), agentready_logs::Error>(())
    /// ```
    RangesUpdate {
        /// The version of the JSON form.
        schema_version: u32 => u32,
        /// One entry for each list.
        lists: Vec<ListUpdate> => &[ListUpdate],
        /// One entry for each agent's key directory.
        #[serde(default)]
        key_directories: Vec<DirectoryUpdate> => &[DirectoryUpdate],
    }
}

record! {
    /// How fetching one list went.
    ListUpdate {
        /// Such as `gptbot`.
        name: String => &str,
        /// Where it was asked for.
        url: String => &str,
        /// The date that its provider gave the new list.
        created: Option<String> => Option<&str>,
        /// How many ranges the new list has.
        prefixes: Option<u64> => Option<u64>,
        /// Why the old list was kept.
        error: Option<String> => Option<&str>,
    }
}

record! {
    /// How fetching one agent's key directory went.
    DirectoryUpdate {
        /// Such as `chatgpt.com`.
        host: String => &str,
        /// Where it was asked for.
        url: String => &str,
        /// How many Ed25519 keys the new directory has.
        keys: Option<u64> => Option<u64>,
        /// Why the old directory was kept.
        error: Option<String> => Option<&str>,
    }
}

impl DirectoryUpdate {
    /// `outcome` is the number of keys that were stored, or why none were.
    pub fn new(host: &str, url: &str, outcome: Result<u64, String>) -> Self {
        Self {
            host: host.into(),
            url: url.into(),
            keys: outcome.as_ref().ok().copied(),
            error: outcome.err(),
        }
    }
}

impl RangesUpdate {
    /// Gathers the outcomes.
    pub fn new(lists: Vec<ListUpdate>) -> Self {
        Self { schema_version: 1, lists, key_directories: Vec::new() }
    }

    /// Adds the outcomes for key directories.
    pub fn with_key_directories(self, key_directories: Vec<DirectoryUpdate>) -> Self {
        Self { key_directories, ..self }
    }
}

impl ListUpdate {
    /// A list that was fetched and stored.
    pub fn updated(name: &str, url: &str, list: &AddressList) -> Self {
        let (created, prefixes) = (list.created().map(str::to_owned), Some(list.prefix_count() as u64));
        Self { name: name.into(), url: url.into(), created, prefixes, error: None }
    }

    /// A list that was not.
    pub fn failed(name: &str, url: &str, error: impl Into<String>) -> Self {
        Self { name: name.into(), url: url.into(), created: None, prefixes: None, error: Some(error.into()) }
    }
}

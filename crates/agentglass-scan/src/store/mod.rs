//! Scans, their audit feed and patch recipes in one SQLite file.

mod feed;
mod recipes;
mod scans;
mod schema;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, Row, Transaction, TransactionBehavior};

pub(crate) use self::scans::Published;
use crate::{Error, ErrorKind};

/// A wait of up to this length is not worth a word.
const QUIET_WAIT: Duration = Duration::from_secs(1);
const LOCK_WAIT: Duration = Duration::from_secs(60);

/// An open store. Clones share it, and any number of processes may use the same file.
///
/// Each change is one transaction, so a process that is killed leaves all of it or none.
#[derive(Clone, Debug)]
pub struct Store {
    path: PathBuf,
    connection: Arc<Mutex<Connection>>,
    on_wait: fn(&Path),
}

/// A failure inside a transaction, before it is given the store's name.
#[derive(Debug, thiserror::Error)]
enum Trouble {
    #[error("it has version {found}, and this release reads up to version {known}: upgrade agentready")]
    Newer { found: usize, known: usize },
    #[error("{0}")]
    Sql(#[from] rusqlite::Error),
    #[error("it is damaged: {0}")]
    Json(#[from] serde_json::Error),
    #[error("it is damaged: {0}")]
    Record(#[from] agentglass_ax::Error),
    #[error("{0}")]
    Other(String),
}

impl Trouble {
    fn at(self, path: &Path) -> Error {
        let kind =
            if matches!(self, Self::Newer { .. }) { ErrorKind::UnsupportedVersion } else { ErrorKind::Store };
        Error::new(kind, format!("cannot use the store {}: {self}", path.display()))
    }
}

impl Store {
    /// `agentglass.sqlite` in the user's data folder, such as `~/.local/share/agentready`.
    pub fn default_path() -> Result<PathBuf, Error> {
        let folders = directories::ProjectDirs::from("", "", "agentready");
        let folders =
            folders.ok_or_else(|| Error::new(ErrorKind::Store, "there is no home folder: name a store"))?;
        Ok(folders.data_dir().join("agentglass.sqlite"))
    }

    /// Opens the store at `path`, creating or upgrading it. A store of a later release is refused untouched.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with_notice(path, |_| {})
    }

    /// As [`open`](Self::open), and calls `on_wait` whenever it has to wait for another process's lock.
    pub fn open_with_notice(path: impl AsRef<Path>, on_wait: fn(&Path)) -> Result<Self, Error> {
        let path = path.as_ref();
        let connection = connect(path).map_err(|trouble| trouble.at(path))?;
        let store = Self { path: path.to_owned(), connection: Arc::new(Mutex::new(connection)), on_wait };
        if !store.read(schema::is_current)? {
            store.write(schema::migrate)?;
        }
        Ok(store)
    }

    /// A handle of its own on the same file, through which nothing can be written.
    pub(crate) fn reopen_read_only(&self) -> Result<Self, Error> {
        let store = Self::open_with_notice(&self.path, self.on_wait)?;
        // A connection that is opened read-only could not roll back what a killed writer left.
        store.read(|connection| Ok(connection.pragma_update(None, "query_only", true)?))?;
        Ok(store)
    }

    /// Runs store work where waiting for a lock holds up no other task.
    pub(crate) async fn off_thread<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let store = self.clone();
        let done = tokio::task::spawn_blocking(move || work(&store)).await;
        done.map_err(|error| Trouble::Other(error.to_string()).at(&self.path))?
    }

    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T, Trouble>) -> Result<T, Error> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    /// Takes the write lock first, so that what `work` reads is still true when it writes.
    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T, Trouble>) -> Result<T, Error> {
        self.transact(TransactionBehavior::Exclusive, work)
    }

    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T, Trouble>,
    ) -> Result<T, Error> {
        let connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let begin = |wait| -> Result<Transaction, Trouble> {
            connection.busy_timeout(wait)?;
            let transaction = Transaction::new_unchecked(&connection, behavior)?;
            // A later release may have upgraded the file since it was opened.
            schema::version(&transaction)?;
            Ok(transaction)
        };
        let attempt = || {
            let transaction = match begin(QUIET_WAIT) {
                Err(Trouble::Sql(error)) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                    (self.on_wait)(&self.path);
                    begin(LOCK_WAIT)?
                }
                begun => begun?,
            };
            let value = work(&transaction)?;
            transaction.commit()?;
            Ok(value)
        };
        attempt().map_err(|trouble: Trouble| trouble.at(&self.path))
    }
}

fn connect(path: &Path) -> Result<Connection, Trouble> {
    // An absolute path is never one of SQLite's special names, such as `:memory:`.
    let path = std::path::absolute(path).map_err(|error| Trouble::Other(error.to_string()))?;
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(|error| Trouble::Other(error.to_string()))?;
    }
    Ok(Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI)?)
}

fn count(row: &Row, column: &str) -> rusqlite::Result<u64> {
    let value: i64 = row.get(column)?;
    value.try_into().map_err(|_| rusqlite::Error::IntegralValueOutOfRange(0, value))
}

/// SQLite's integers are signed.
fn signed(value: u64) -> i64 {
    value.try_into().unwrap_or(i64::MAX)
}

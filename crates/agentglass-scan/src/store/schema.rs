//! The version of the store, and the steps that bring an older one up to date.

use rusqlite::Connection;

use super::Trouble;

/// "AGLS", in the file's header.
const APPLICATION_ID: i32 = 0x4147_4c53;
/// Step n leads from version n to n + 1. A released step never changes.
const MIGRATIONS: &[&str] = &[include_str!("v1.sql")];

pub(super) fn is_current(connection: &Connection) -> Result<bool, Trouble> {
    Ok(version(connection)? == MIGRATIONS.len())
}

/// Brings a store up to date. It runs under the write lock, and another process may have been first.
pub(super) fn migrate(connection: &Connection) -> Result<(), Trouble> {
    for step in MIGRATIONS.iter().skip(version(connection)?) {
        connection.execute_batch(step)?;
    }
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    Ok(connection.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?)
}

pub(super) fn version(connection: &Connection) -> Result<usize, Trouble> {
    let (application, version, tables): (i32, i64, i64) = connection.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    let is_ours = application == APPLICATION_ID || (application, tables) == (0, 0);
    match usize::try_from(version) {
        Ok(version) if is_ours && version > MIGRATIONS.len() => {
            Err(Trouble::Newer { found: version, known: MIGRATIONS.len() })
        }
        Ok(version) if is_ours => Ok(version),
        _ => Err(Trouble::Other("it is a database of another program".to_owned())),
    }
}

use rusqlite::{Connection, TransactionBehavior};

use super::Trouble;

/// "AGLS", in the file's header.
const APPLICATION_ID: i32 = 0x4147_4c53;
/// Step n leads from version n to n + 1. A released step never changes.
const MIGRATIONS: &[&str] = &[include_str!("v1.sql")];

/// Brings a store up to date. Nothing is written to a newer store or to another program's database.
pub(super) fn migrate(connection: &mut Connection) -> Result<(), Trouble> {
    if version(connection)? == MIGRATIONS.len() {
        return Ok(());
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Asked again under the lock, since another process may have been first.
    for step in MIGRATIONS.iter().skip(version(&transaction)?) {
        transaction.execute_batch(step)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
    Ok(transaction.commit()?)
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

//! Refuses an optional field under a wrong name, which would otherwise be ignored and change the result.

use serde_json::Value;

use crate::Error;
use crate::error::quoted;

/// The most letters that a slip of the hand adds, drops or swaps.
const MAX_EDITS: usize = 2;

/// An optional field, and parts of words that give away another name for it.
pub(crate) type Field = (&'static str, &'static [&'static str]);

/// Fails when `object` lacks one of `fields` and has a key that resembles it. `others` are known keys.
pub(crate) fn refuse_misspelt(object: &Value, fields: &[Field], others: &[&str]) -> Result<(), Error> {
    let Some(object) = object.as_object() else { return Ok(()) };
    let is_known = |key: &str| others.contains(&key) || fields.iter().any(|(field, _)| *field == key);
    for key in object.keys().filter(|key| !is_known(key)) {
        let letters: String = key.to_lowercase().chars().filter(char::is_ascii_alphabetic).take(64).collect();
        let edits = |field: &str| strsim::damerau_levenshtein(&letters, &field.replace('_', ""));
        let resembles = |(field, stems): &&Field| {
            edits(field) <= MAX_EDITS || stems.iter().any(|stem| letters.contains(stem))
        };
        let absent = fields.iter().filter(|(field, _)| object.get(*field).is_none_or(Value::is_null));
        if let Some((meant, _)) = absent.filter(resembles).min_by_key(|(field, _)| edits(field)) {
            return Err(Error::invalid(format!("unknown field {}: did you mean \"{meant}\"?", quoted(key))));
        }
    }
    Ok(())
}

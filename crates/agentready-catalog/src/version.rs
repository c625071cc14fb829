//! Refuses a saved report of a version that this release does not read.

use serde::de::{Deserialize, Deserializer, Error};

pub(crate) fn known<'de, const VERSION: u32, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        version if version == VERSION => Ok(version),
        other => Err(Error::custom(format!(
            "the report has schema_version {other}, and this release reads version {VERSION}"
        ))),
    }
}

//! The version of an observation's JSON.

use serde::{Deserialize, Serialize};

const CURRENT: u32 = 1;

/// The version of this format. It is 1, also when left out.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        if version == CURRENT {
            return Ok(Self);
        }
        Err(format!("the observation has schema_version {version}, and this release reads {CURRENT}"))
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        CURRENT
    }
}

use std::fmt;

use serde::{Deserialize, Serialize};

/// The band that a score falls in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    /// 80 or more, with no blocker, and not eliminated.
    AgentReady,
    /// Neither of the others.
    PartlyReady,
    /// Below 40.
    HardToRead,
}

impl Level {
    /// A blocker's cap already keeps `capped_score` below 80.
    pub(crate) fn of(capped_score: u8, eliminated: bool) -> Self {
        match capped_score {
            80.. if !eliminated => Self::AgentReady,
            40.. => Self::PartlyReady,
            _ => Self::HardToRead,
        }
    }

    /// The word that JSON uses, which `Display` prints.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::AgentReady => "agent_ready",
            Self::PartlyReady => "partly_ready",
            Self::HardToRead => "hard_to_read",
        }
    }

    /// The name to show a person.
    pub const fn label(self) -> &'static str {
        match self {
            Self::AgentReady => "agent-ready",
            Self::PartlyReady => "partly ready",
            Self::HardToRead => "hard to read",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

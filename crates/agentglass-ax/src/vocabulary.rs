use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Error;
use crate::error::quoted;

/// How badly a finding hinders an agent. The worst sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Costs 18 points.
    Critical,
    /// Costs 12 points.
    High,
    /// Costs 6 points.
    Medium,
    /// Costs 2 points.
    Low,
}

impl Severity {
    /// The points that a kept finding takes off the AX.
    pub fn weight(self) -> u8 {
        match self {
            Self::Critical => 18,
            Self::High => 12,
            Self::Medium => 6,
            Self::Low => 2,
        }
    }

    /// The name in JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Critical => "critical",
            Self::High => "high",
            Self::Medium => "medium",
            Self::Low => "low",
        }
    }
}

/// What the verifier made of a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum VerifierDecision {
    /// The finding held.
    Confirmed,
    /// The finding is vetoed and costs nothing.
    FalsePositive,
}

impl VerifierDecision {
    /// The name in JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::FalsePositive => "false-positive",
        }
    }
}

/// Prints a word, and reads it in any letter case.
macro_rules! word {
    ($name:ident, $field:literal, $($variant:ident),+) => {
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                let all = [$(Self::$variant),+];
                let spelt = text.trim().replace(['_', ' '], "-");
                all.into_iter().find(|word| word.as_str().eq_ignore_ascii_case(&spelt)).ok_or_else(|| {
                    let known = all.map(Self::as_str).join(", ");
                    Error::invalid(format!("unknown {} {}, expected one of {known}", $field, quoted(text)))
                })
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    };
}

word!(Severity, "severity", Critical, High, Medium, Low);
word!(VerifierDecision, "verifier_decision", Confirmed, FalsePositive);

/// Where a finding came from. In JSON it is the number 1 or 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Stage 1: a deterministic rule.
    Rule,
    /// Stage 2: a model's proposal.
    Model,
}

impl Stage {
    /// 1 or 2.
    pub fn number(self) -> u8 {
        match self {
            Self::Rule => 1,
            Self::Model => 2,
        }
    }
}

impl Serialize for Stage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.number())
    }
}

impl<'de> Deserialize<'de> for Stage {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(deserializer)?.as_f64() {
            Some(1.0) => Ok(Self::Rule),
            Some(2.0) => Ok(Self::Model),
            _ => Err(de::Error::custom("stage must be the number 1 or 2")),
        }
    }
}

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for Stage {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Stage".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"description": "1 for a rule, 2 for a model.", "type": "integer", "enum": [1, 2]})
    }
}

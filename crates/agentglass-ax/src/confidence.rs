use serde::{Deserialize, Deserializer, Serialize, de};

use crate::error::parse_object;
use crate::exact::Fraction;
use crate::misspelt::{Field, refuse_misspelt};
use crate::{Error, SCHEMA_VERSION};

const THRESHOLD_PERCENT: u128 = 62;
/// `1 + cross_site_matches` at which that signal is full.
const FULL_REACH: u64 = 1000;
const COUNTS: [Field; 7] = [
    ("success_count", &["succe"]),
    ("failure_count", &["fail"]),
    ("customer_merge_count", &["merg"]),
    ("customer_reject_count", &["reject"]),
    ("no_regression_count", &["regress"]),
    ("regression_count", &["regress"]),
    ("cross_site_match_count", &["cross", "match"]),
];

/// What has happened to a patch recipe so far. In JSON a missing count is 0.
///
/// ```
/// use agentglass_ax::RecipeStats;
///
/// let stats = RecipeStats::default().with_trials(3, 2).with_decisions(1, 0).with_regression_checks(2, 3);
/// assert_eq!(stats.confidence().value(), 0.62);
/// assert!(stats.confidence().is_cache_hit());
/// assert_eq!(stats.with_cross_site_matches(999).confidence().signals().cross_site(), 1.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct RecipeStats {
    #[serde(deserialize_with = "count")]
    success_count: u64,
    #[serde(deserialize_with = "count")]
    failure_count: u64,
    #[serde(deserialize_with = "count")]
    customer_merge_count: u64,
    #[serde(deserialize_with = "count")]
    customer_reject_count: u64,
    #[serde(deserialize_with = "count")]
    no_regression_count: u64,
    #[serde(deserialize_with = "count")]
    regression_count: u64,
    #[serde(deserialize_with = "count")]
    cross_site_match_count: u64,
}

/// A whole number, which data frames and spreadsheets may write as `3.0`. SQL sums nothing to `null`.
fn count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let Some(number) = Option::<serde_json::Number>::deserialize(deserializer)? else { return Ok(0) };
    let whole = |float: &f64| float.fract() == 0.0 && (0.0..9e15).contains(float);
    number.as_u64().or_else(|| number.as_f64().filter(whole).map(|float| float as u64)).ok_or_else(|| {
        de::Error::custom(format!("a count is a whole number from 0 to 2^64 - 1, not {number}"))
    })
}

impl RecipeStats {
    /// Reads the seven counts from a JSON object and ignores other fields, unless one is a misspelling of a
    /// count or no count is there at all. An error names the field.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        let fields: serde_json::Value = parse_object(json.as_ref())?;
        refuse_misspelt(&fields, &COUNTS, &[])?;
        let is_empty = fields.as_object().is_some_and(|fields| fields.is_empty());
        if !is_empty && COUNTS.iter().all(|(count, _)| fields.get(count).is_none()) {
            return Err(Error::invalid(format!(
                "it has none of {}",
                COUNTS.map(|(count, _)| count).join(", ")
            )));
        }
        parse_object(json.as_ref())
    }

    /// Sets how often the patch removed its finding, and how often it did not.
    #[must_use]
    pub fn with_trials(self, successes: u64, failures: u64) -> Self {
        Self { success_count: successes, failure_count: failures, ..self }
    }

    /// Sets how often a customer merged the patch, and how often one rejected it.
    #[must_use]
    pub fn with_decisions(self, merges: u64, rejects: u64) -> Self {
        Self { customer_merge_count: merges, customer_reject_count: rejects, ..self }
    }

    /// Sets how often the patch broke nothing, and how often it broke something.
    #[must_use]
    pub fn with_regression_checks(self, clean: u64, regressions: u64) -> Self {
        Self { no_regression_count: clean, regression_count: regressions, ..self }
    }

    /// Sets on how many further sites the recipe matched.
    #[must_use]
    pub fn with_cross_site_matches(self, matches: u64) -> Self {
        Self { cross_site_match_count: matches, ..self }
    }

    /// How often the patch removed its finding.
    pub fn success_count(&self) -> u64 {
        self.success_count
    }

    /// How often it did not.
    pub fn failure_count(&self) -> u64 {
        self.failure_count
    }

    /// How often a customer merged it.
    pub fn customer_merge_count(&self) -> u64 {
        self.customer_merge_count
    }

    /// How often a customer rejected it.
    pub fn customer_reject_count(&self) -> u64 {
        self.customer_reject_count
    }

    /// How often it broke nothing.
    pub fn no_regression_count(&self) -> u64 {
        self.no_regression_count
    }

    /// How often it broke something.
    pub fn regression_count(&self) -> u64 {
        self.regression_count
    }

    /// On how many further sites it matched.
    pub fn cross_site_match_count(&self) -> u64 {
        self.cross_site_match_count
    }

    /// The confidence, its four signals, and whether the recipe may be served.
    pub fn confidence(&self) -> Confidence {
        let success = share(self.success_count, self.failure_count);
        let merge = share(self.customer_merge_count, self.customer_reject_count);
        let no_regression = share(self.no_regression_count, self.regression_count);
        let reach = self.cross_site_match_count.saturating_add(1).min(FULL_REACH) as u32;
        let cross_site = approximate_log10(reach) * Fraction::new(1, 3);
        let signals = Signals {
            success: success.to_f64(),
            merge: merge.to_f64(),
            no_regression: no_regression.to_f64(),
            cross_site: cross_site.to_f64(),
        };

        let rational = percent(35) * success + percent(35) * merge + percent(15) * no_regression;
        // The last term is log10(reach) ÷ 20, and has to cover what the other three lack.
        let lack = percent(THRESHOLD_PERCENT).excess_over(&rational);
        let cache_hit = lack.is_none_or(|lack| (lack * Fraction::new(20, 1)).is_at_most_log10(reach));
        let confidence = (rational + percent(15) * cross_site).to_f64();
        Confidence { schema_version: SCHEMA_VERSION, confidence, cache_hit, signals }
    }
}

fn share(good: u64, bad: u64) -> Fraction {
    Fraction::new(good.into(), u128::from(good) + u128::from(bad))
}

fn percent(count: u128) -> Fraction {
    Fraction::new(count, 100)
}

/// Exact at powers of ten, whatever the platform's `log10` does there.
fn approximate_log10(number: u32) -> Fraction {
    const SCALE: u128 = 1 << 64;
    let whole = number.ilog10();
    let rest = (f64::from(number) / f64::from(10u32.pow(whole))).log10();
    Fraction::new(u128::from(whole) * SCALE + (rest * SCALE as f64) as u128, SCALE)
}

/// How far a patch recipe can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Confidence {
    schema_version: u32,
    /// From 0 to 1.
    confidence: f64,
    /// Whether the exact confidence is at least 0.62.
    cache_hit: bool,
    signals: Signals,
}

impl Confidence {
    /// The confidence from 0 to 1, for display. Decide with [`is_cache_hit`](Self::is_cache_hit).
    pub fn value(&self) -> f64 {
        self.confidence
    }

    /// Whether the confidence is at least 0.62, compared without any rounding.
    pub fn is_cache_hit(&self) -> bool {
        self.cache_hit
    }

    /// The four parts, before weighting.
    pub fn signals(&self) -> Signals {
        self.signals
    }
}

/// The four parts of a confidence, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Signals {
    success: f64,
    merge: f64,
    no_regression: f64,
    cross_site: f64,
}

impl Signals {
    /// The share of trials that removed the finding. Weighs 0.35.
    pub fn success(&self) -> f64 {
        self.success
    }

    /// The share of customers' decisions that were merges. Weighs 0.35.
    pub fn merge(&self) -> f64 {
        self.merge
    }

    /// The share of trials that broke nothing. Weighs 0.15.
    pub fn no_regression(&self) -> f64 {
        self.no_regression
    }

    /// `min(1, log10(1 + matches) ÷ 3)`. Weighs 0.15.
    pub fn cross_site(&self) -> f64 {
        self.cross_site
    }
}

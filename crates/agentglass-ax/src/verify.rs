use serde::{Deserialize, Serialize};

use crate::{Error, SCHEMA_VERSION, ScanAddress, ScanRecord, Score};

/// Hashes `bytes` as they are, and computes the AX anew from the findings in them.
///
/// Bytes with another hash are a [`Verdict::WrongAddress`], whatever they hold. It is an error when they have
/// the right hash but are no scan record that this release can read.
pub fn verify(bytes: &[u8], address: &ScanAddress) -> Result<Verification, Error> {
    let computed_address = ScanAddress::of(bytes);
    let (verdict, record) = match ScanRecord::from_canonical_bytes(bytes) {
        record if computed_address != *address => (Verdict::WrongAddress, record.ok()),
        Ok(record) if record.states_its_true_score() => (Verdict::Verified, Some(record)),
        record => (Verdict::WrongScore, Some(record?)),
    };
    let record = record.as_ref();
    Ok(Verification {
        schema_version: SCHEMA_VERSION,
        verified: verdict == Verdict::Verified,
        verdict,
        address: *address,
        computed_address,
        url: record.map(|record| record.request().url().to_owned()),
        stated_ax: record.map(|record| record.stated().ax),
        stated_ax_exact: record.map(|record| record.stated().tenths as f64 / 10.0),
        score: record.map(ScanRecord::score),
    })
}

/// How a published scan stood up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The bytes have this address, and their findings give the AX that they state.
    Verified,
    /// These are not the bytes that the address names.
    WrongAddress,
    /// These are the bytes, but they state an AX that their findings do not give.
    WrongScore,
}

/// The result of checking a published scan against its address.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Verification {
    schema_version: u32,
    verified: bool,
    verdict: Verdict,
    /// The address that was published.
    address: ScanAddress,
    /// The address that the bytes have.
    computed_address: ScanAddress,
    url: Option<String>,
    stated_ax: Option<i64>,
    stated_ax_exact: Option<f64>,
    /// Computed from the findings in the bytes. Absent when they are no scan record.
    score: Option<Score>,
}

impl Verification {
    /// Whether both the address and the score are right.
    pub fn is_verified(&self) -> bool {
        self.verified
    }

    /// Which of the two is wrong, if any.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The address that was published.
    pub fn address(&self) -> ScanAddress {
        self.address
    }

    /// The address that the bytes have.
    pub fn computed_address(&self) -> ScanAddress {
        self.computed_address
    }

    /// The page that the bytes are about, if they are a scan record.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    /// The AX that the bytes state.
    pub fn stated_ax(&self) -> Option<i64> {
        self.stated_ax
    }

    /// The AX before rounding that the bytes state.
    pub fn stated_ax_exact(&self) -> Option<f64> {
        self.stated_ax_exact
    }

    /// The score that the findings in the bytes give.
    pub fn score(&self) -> Option<&Score> {
        self.score.as_ref()
    }
}

use serde::Deserialize;

use crate::canonical::{encode_base64, exact_integer};
use crate::error::{parse_object, quoted};
use crate::{Error, ErrorKind, Finding, Findings, Patch, ScanAddress, ScanRequest, Score, v1};

/// A completed scan, frozen into the bytes that its address names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScanRecord {
    request: ScanRequest,
    findings: Findings,
    completed_at: u64,
    stated: StatedScore,
    bytes: Vec<u8>,
}

/// The score that a record gives for itself, which may be a lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StatedScore {
    pub(crate) ax: i64,
    pub(crate) tenths: i64,
}

impl From<&Score> for StatedScore {
    fn from(score: &Score) -> Self {
        Self { ax: score.ax().into(), tenths: score.ax_tenths().into() }
    }
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
struct Body {
    request: ScanRequest,
    findings: Vec<Finding>,
    patches: Vec<Patch>,
    ax: i64,
    ax_tenths: i64,
    completed_at: u64,
}

impl ScanRecord {
    /// Freezes a scan that ended at `completed_at`, in Unix seconds below 2^53.
    pub fn new(request: ScanRequest, findings: Findings, completed_at: u64) -> Result<Self, Error> {
        let bytes = v1::scan_bytes(&request, &findings, exact_integer("completed_at", completed_at)?);
        Ok(Self { stated: (&findings.score()).into(), request, findings, completed_at, bytes })
    }

    /// Reads published bytes and keeps them as they are. To learn whether they are honest, [`verify`](crate::verify).
    pub fn from_canonical_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let Header { format, version } = parse_object(bytes)?;
        if format != v1::SCAN_FORMAT {
            return Err(Error::invalid(format!("format: {} is not {:?}", quoted(&format), v1::SCAN_FORMAT)));
        }
        known_version(version)?;
        let body: Body = parse_object(bytes)?;
        Ok(Self {
            request: body.request,
            findings: Findings::new(body.findings, body.patches)?,
            completed_at: exact_integer("completed_at", body.completed_at)?,
            stated: StatedScore { ax: body.ax, tenths: body.ax_tenths },
            bytes: bytes.to_vec(),
        })
    }

    /// What was asked.
    pub fn request(&self) -> &ScanRequest {
        &self.request
    }

    /// The findings and patches.
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// When the scan ended, in Unix seconds.
    pub fn completed_at(&self) -> u64 {
        self.completed_at
    }

    /// The score, always computed anew from the findings.
    pub fn score(&self) -> Score {
        self.findings.score()
    }

    /// The bytes to publish.
    pub fn canonical_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bytes as base64 on one line.
    pub fn canonical_base64(&self) -> String {
        encode_base64(&self.bytes)
    }

    /// The SHA-256 of the bytes.
    pub fn address(&self) -> ScanAddress {
        ScanAddress::of(&self.bytes)
    }

    pub(crate) fn stated(&self) -> StatedScore {
        self.stated
    }

    pub(crate) fn states_its_true_score(&self) -> bool {
        self.stated == (&self.score()).into()
    }
}

pub(crate) fn known_version(version: u64) -> Result<u64, Error> {
    if version != v1::VERSION {
        let message =
            format!("version: this release reads version {}, not {version}; upgrade it", v1::VERSION);
        return Err(Error::new(ErrorKind::UnsupportedVersion, message));
    }
    Ok(version)
}

//! The files that a scan reads, and the care that it takes of them.

use std::borrow::Cow;
use std::path::Path;

use agentready_catalog::AuditReport;
use agentready_checks::Evidence;
use agentready_score::{Model, Report, Secrets};
use anyhow::{Context, Result, bail, ensure};

use super::{Args, Format};
use crate::files::is_same_file;
use crate::input;

const MAX_EVIDENCE_BYTES: u64 = 1 << 30;

pub fn read_model(path: &Path) -> Result<Model> {
    let text = input::read_text(path)?;
    let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let model = if is_toml { toml::from_str(&text).map_err(Into::into) } else { input::parse_json(&text) };
    model.with_context(|| input::name(path))
}

pub fn read_evidence(path: &Path) -> Result<Evidence> {
    let json = input::read_bytes(path, MAX_EVIDENCE_BYTES)?;
    let read = || -> Result<Evidence> {
        agentready_text::ensure_text(&json)?;
        let evidence = Evidence::from_json(&json)?;
        // The file may come from a program that kept a token in the address.
        Ok(match Secrets::in_address(evidence.url()).hide_bytes(&json) {
            Cow::Borrowed(_) => evidence,
            Cow::Owned(hidden) => Evidence::from_json(hidden)?,
        })
    };
    read().with_context(|| input::name(path))
}

pub fn read_baseline(path: &Path) -> Result<Report> {
    let text = input::read_text(path)?;
    let report = input::parse_json(&text).with_context(|| input::name(path));
    if report.is_err() && Evidence::from_json(&text).is_ok() {
        bail!(
            "{} is evidence, not a report: make one with `scan --replay FILE --format json`",
            input::name(path)
        );
    }
    ensure!(
        report.is_ok() || input::parse_json::<AuditReport>(&text).is_err(),
        "{} is an audit's report: give it to `audit --baseline`",
        input::name(path)
    );
    report
}

/// Only a JSON report can serve as the next baseline.
pub fn check_renewal(args: &Args) -> Result<()> {
    ensure!(
        !renews_baseline(args) || args.output.format == Format::Json,
        "the report would overwrite the baseline: write it to another file, or add --format json to renew it"
    );
    Ok(())
}

/// Whether the report is to replace the baseline, which is how that is kept current.
pub fn renews_baseline(args: &Args) -> bool {
    args.baseline.as_deref().zip(args.output.file()).is_some_and(|(old, new)| is_same_file(old, new))
}

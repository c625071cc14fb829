//! The files that a scan reads, and the care that it takes of them.

use std::path::Path;

use agentready_checks::Evidence;
use agentready_score::{Model, Report};
use anyhow::{Context, Result, bail, ensure};

use super::{Args, Format};
use crate::input;

const MAX_EVIDENCE_BYTES: u64 = 1 << 30;

pub fn read_model(path: &Path) -> Result<Model> {
    let text = input::read_text(path)?;
    let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let model = if is_toml { toml::from_str(&text).map_err(Into::into) } else { input::parse_json(&text) };
    model.with_context(|| input::name(path))
}

pub fn read_evidence(path: &Path) -> Result<Evidence> {
    let text = input::decode(&input::read_bytes(path, MAX_EVIDENCE_BYTES)?);
    Evidence::from_json(&text).with_context(|| input::name(path))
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
    report
}

/// Refuses, before any request, to write where an input would be lost or no folder is.
pub fn check_destinations(args: &Args) -> Result<()> {
    for path in args.output.file().into_iter().chain(args.save.as_deref()) {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(Path::is_dir), "cannot write {}: there is no such folder", path.display());
    }
    let Some(report) = args.output.file() else { return Ok(()) };
    let mut kept = [&args.replay, &args.save, &args.model, &args.sites].into_iter().flatten();
    let spoils_baseline = renews_baseline(args) && args.output.format != Format::Json;
    ensure!(
        !spoils_baseline && !kept.any(|path| is_same_file(path, report)),
        "the report would overwrite {}: write it to another file",
        report.display()
    );
    Ok(())
}

/// Whether the report is to replace the baseline, which is how that is kept current.
pub fn renews_baseline(args: &Args) -> bool {
    args.baseline.as_deref().zip(args.output.file()).is_some_and(|(old, new)| is_same_file(old, new))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolved = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    resolved(one) == resolved(other)
}

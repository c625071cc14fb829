//! The page sets, read once.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use agentready_checks::{PageOptions, PageReport, Response, Role};
use agentready_score::{CheckResult, Status};
use anyhow::{Context, Result};
use flate2::read::MultiGzDecoder;
use serde_json::Value;

/// Every third row of a page set is held aside. docs/accuracy.md says what tuning saw of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Tuning,
    HeldAside,
}

pub struct LabelledPage {
    pub name: String,
    pub part: Part,
    pub label: Value,
    pub html: Vec<u8>,
    pub options: PageOptions,
    /// Read as if a scan had sampled it for a product page, which is the hardest case for any other page.
    pub report: PageReport,
}

/// A file of `$AGENTREADY_DATA`, or of `../shared/data` beside the checkout, decompressed when it is gzip.
pub fn read_file(name: &str) -> Result<Vec<u8>> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data");
    let path = std::env::var_os("AGENTREADY_DATA").map_or_else(beside, PathBuf::from).join(name);
    let bytes = std::fs::read(&path).with_context(|| {
        format!("cannot read {}: set AGENTREADY_DATA to the test data folder", path.display())
    })?;
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes);
    }
    let mut plain = Vec::new();
    MultiGzDecoder::new(&bytes[..])
        .read_to_end(&mut plain)
        .with_context(|| format!("{name} is broken gzip"))?;
    Ok(plain)
}

pub fn read_rows(name: &str) -> Result<Vec<Value>> {
    let rows: Result<_, _> = serde_json::Deserializer::from_slice(&read_file(name)?).into_iter().collect();
    rows.with_context(|| format!("{name} is not JSON Lines"))
}

pub fn read_pages(set: &str) -> Result<Vec<LabelledPage>> {
    let labels = read_rows(&format!("{set}/labels.jsonl"))?;
    let read = |(row, label): (usize, Value)| {
        let name = format!("{set}/{}", label["file"].as_str().context("a label names no file")?);
        let html = read_file(&name)?;
        let options = options_of(&label)?.with_role(Role::Product);
        let part = if row % 3 == 2 { Part::HeldAside } else { Part::Tuning };
        Ok(LabelledPage { report: read_page(html.clone(), &options), name, part, label, html, options })
    };
    labels.into_iter().enumerate().map(read).collect()
}

pub fn options_of(label: &Value) -> Result<PageOptions> {
    Ok(match label["url"].as_str() {
        Some(url) => PageOptions::default().with_url(url)?,
        None => PageOptions::default(),
    })
}

pub fn read_page(html: impl Into<Vec<u8>>, options: &PageOptions) -> PageReport {
    read_response(&Response::new(200, html), options)
}

pub fn read_response(response: &Response, options: &PageOptions) -> PageReport {
    let start_of_2026 = SystemTime::UNIX_EPOCH + Duration::from_secs(1_767_225_600);
    PageReport::new(response, start_of_2026, options)
}

fn result<'a>(report: &'a PageReport, id: &str) -> Option<&'a CheckResult> {
    report.checks().iter().map(|check| check.result()).find(|result| result.id() == id)
}

pub fn status(report: &PageReport, id: &str) -> Status {
    result(report, id).map_or(Status::NotVerifiable, |result| result.outcome().status())
}

/// A check's reason and first evidence, for the list of misses.
pub fn explain(name: &str, report: &PageReport, id: &str) -> String {
    let Some(result) = result(report, id) else { return name.to_owned() };
    format!("{name}: {} {}", result.reason(), result.evidence().first().map_or("", |seen| seen.detail()))
}

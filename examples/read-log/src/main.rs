//! Reads the access logs named as arguments, or a sample, and prints who took what and who sent visits back.

use std::error::Error;
use std::fs::File;
use std::io::Read;

use agentready_logs::{LogOptions, LogReader, Tally};

const SAMPLE: &str = include_str!("sample.log");

fn main() -> Result<(), Box<dyn Error>> {
    let options = LogOptions::default();
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let mut total = Tally::default();
    if paths.is_empty() {
        total.merge(read("the sample", SAMPLE.as_bytes(), &options)?);
    }
    for path in &paths {
        total.merge(read(path, File::open(path)?, &options).map_err(|error| format!("{path}: {error}"))?);
    }

    let report = total.report();
    for company in report.companies() {
        let ratio = company.crawl_to_refer().map_or("not measurable".into(), |ratio| format!("{ratio:.1}"));
        println!("{}: {} AI requests, crawl-to-refer {ratio}", company.name(), company.ai_requests());
    }
    for page in report.training_only().pages().iter().take(10) {
        println!("read only for training: {}", page.path().escape_debug());
    }
    for note in report.notes() {
        println!("note: {}", note.message());
    }
    Ok(())
}

/// The reader takes raw bytes. It finds the format itself, and unpacks gzip and zstd.
fn read(name: &str, mut input: impl Read, options: &LogOptions) -> Result<Tally, Box<dyn Error>> {
    let mut reader = LogReader::new(name, options);
    let mut buffer = vec![0; 256 << 10];
    loop {
        match input.read(&mut buffer)? {
            0 => return Ok(reader.finish()?),
            length => reader.push(&buffer[..length])?,
        }
    }
}

//! Reads the access logs named as arguments, or a sample, and prints who took what and who sent visits back.

use std::error::Error;
use std::fs::File;
use std::io::Read;

use agentready_logs::{ErrorKind, Ledger, LogOptions, Tally};

const SAMPLE: &str = include_str!("sample.log");

fn main() -> Result<(), Box<dyn Error>> {
    // A ledger counts a line once, even if two files hold it.
    let ledger = Ledger::new(&LogOptions::default());
    let paths: Vec<String> = std::env::args().skip(1).collect();
    if paths.is_empty() {
        ledger.add(read("the sample", SAMPLE.as_bytes(), &ledger)?)?;
    }
    for path in &paths {
        add_file(path, &ledger).map_err(|error| format!("{path}: {error}"))?;
    }

    let report = ledger.take().report();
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

fn add_file(path: &str, ledger: &Ledger) -> Result<(), Box<dyn Error>> {
    loop {
        match ledger.add(read(path, File::open(path)?, ledger)?) {
            // It overlaps an earlier file. The next reading passes over that part.
            Err(error) if error.kind() == ErrorKind::ReadAgain => {}
            outcome => return Ok(outcome.map(drop)?),
        }
    }
}

/// The reader takes raw bytes. It finds the format itself, and unpacks gzip and zstd.
fn read(name: &str, mut input: impl Read, ledger: &Ledger) -> Result<Tally, Box<dyn Error>> {
    let mut reader = ledger.reader(name);
    let mut buffer = vec![0; 256 << 10];
    loop {
        match input.read(&mut buffer)? {
            0 => return Ok(reader.finish()?),
            length => reader.push(&buffer[..length])?,
        }
    }
}

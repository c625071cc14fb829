//! Checks a published scan, or a built-in sample: `cargo run -- scan.b64 sha256:…`.

use std::process::ExitCode;

use agentglass_ax::{ScanAddress, ScanRecord, Verdict, decode_base64, verify};

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let (base64, address): (String, ScanAddress) = match &std::env::args().collect::<Vec<_>>()[1..] {
        [] => (include_str!("sample.b64").to_owned(), include_str!("sample.address").parse()?),
        [path, address] => (std::fs::read_to_string(path)?, address.parse()?),
        _ => return Err("give a file of base64 and an address".into()),
    };

    let bytes = decode_base64(&base64)?;
    let verification = verify(&bytes, &address)?;
    match verification.verdict() {
        Verdict::Verified => describe(&ScanRecord::from_canonical_bytes(&bytes)?),
        Verdict::WrongScore => println!("The scan states an AX that its findings do not give."),
        _ => println!("These bytes are {}, not {address}.", verification.computed_address()),
    }
    Ok(if verification.is_verified() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Prints the record's text quoted, since it comes from outside.
fn describe(scan: &ScanRecord) {
    println!("Verified: {:?} has an AX of {}.", scan.request().url(), scan.score().ax());
    for finding in scan.findings().findings().iter().filter(|finding| finding.is_kept()) {
        println!("  {}: {:?}", finding.severity(), finding.summary());
    }
}

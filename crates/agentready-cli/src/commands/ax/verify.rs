use std::path::PathBuf;

use agentglass_ax::{ScanAddress, Verdict, decode_base64, verify};
use anyhow::{Context, Result, bail};
use serde::Deserialize;

use crate::commands::Exit;
use crate::input;
use crate::output::Output;
use crate::terminal;

const MAX_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The canonical bytes, raw or as base64, or a JSON report of `ax scan`; - for standard input
    file: PathBuf,
    /// The published address: sha256: and 64 hexadecimal digits
    #[arg(long)]
    address: ScanAddress,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<Exit> {
    let name = || input::name(&args.file);
    let bytes = canonical_bytes(input::read_bytes(&args.file, MAX_BYTES)?).with_context(name)?;
    let verification = verify(&bytes, &args.address).with_context(name)?;
    if verification.verdict() == Verdict::WrongAddress && was_only_resaved(&bytes, &args.address) {
        terminal::note(
            "The text matches, but saving it added a line break or changed its encoding. Use the base64.",
        );
    }
    args.output.show(&verification)?;
    Ok(Exit::gate(verification.is_verified()))
}

/// Base64 may be saved in any way. Anything else is raw bytes, which are left exactly as they are.
fn canonical_bytes(file: Vec<u8>) -> Result<Vec<u8>> {
    #[derive(Deserialize)]
    struct Report {
        canonical_base64: String,
    }

    let text = agentready_text::decode(&file)?;
    match text.trim_start().chars().next() {
        None => bail!("it is empty, but should hold a scan's canonical bytes"),
        Some('{') => match serde_json::from_str::<Report>(&text) {
            Ok(report) => decode_base64(&report.canonical_base64).context("canonical_base64"),
            Err(_) => Ok(file),
        },
        Some(_) => Ok(decode_base64(text.trim().trim_matches('"')).unwrap_or(file)),
    }
}

fn was_only_resaved(bytes: &[u8], address: &ScanAddress) -> bool {
    let text = agentready_text::decode(bytes).unwrap_or_default();
    verify(text.trim().as_bytes(), address).is_ok_and(|again| again.is_verified())
}

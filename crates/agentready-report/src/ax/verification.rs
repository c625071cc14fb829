//! Whether a published scan is what its address says.

use std::fmt::{self, Write};

use agentglass_ax::{Verdict, Verification};

use crate::ToText;
use crate::text::{BAD, GOOD, paint, plain, written};

impl ToText for Verification {
    fn to_ansi(&self) -> String {
        written(|text| write(text, self))
    }
}

fn write(text: &mut String, verification: &Verification) -> fmt::Result {
    let (style, verdict, meaning) = match verification.verdict() {
        Verdict::Verified => {
            (GOOD, "Verified", "the bytes have this address, and their findings give their AX")
        }
        Verdict::WrongScore => (BAD, "Wrong score", "the address is right, but the findings give another AX"),
        _ => (BAD, "Wrong address", "these are not the bytes that were published"),
    };
    writeln!(text, "{}: {meaning}", paint(style.bold(), verdict))?;
    writeln!(text, "  Published  {}", verification.address())?;
    writeln!(text, "  Computed   {}", verification.computed_address())?;
    if let (Some(url), Some(score)) = (verification.url(), verification.score()) {
        let (ax, exact) = verification.stated_ax().zip(verification.stated_ax_exact()).unwrap_or_default();
        writeln!(text, "  Page       {}", plain(url))?;
        writeln!(
            text,
            "  AX         stated {ax} ({exact:.1}), recomputed {} ({:.1})",
            score.ax(),
            score.ax_exact()
        )?;
    }
    if verification.score().is_none() {
        writeln!(text, "  The file holds no scan record that can be read, raw or as base64.")?;
    }
    Ok(())
}

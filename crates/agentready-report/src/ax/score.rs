//! The AX and the sum that gives it.

use std::fmt::{self, Write};

use agentglass_ax::Score;

use crate::ToText;
use crate::text::{BOLD, paint, plain, written};

impl ToText for Score {
    fn to_ansi(&self) -> String {
        written(|text| write(text, self))
    }
}

fn write(text: &mut String, score: &Score) -> fmt::Result {
    writeln!(text, "{} (exactly {:.1})", paint(BOLD, format!("AX {} of 100", score.ax())), score.ax_exact())?;
    let (kept, vetoed) = (score.kept_findings(), score.vetoed_findings());
    writeln!(text, "  Findings       {} ({kept} kept, {vetoed} vetoed)", -i128::from(score.penalty()))?;
    let fixed = score.recovered().len();
    writeln!(text, "  Recovery       +{:.1} ({fixed} fixed by a verified patch)", score.recovery_bonus())?;
    let summary = score.hallucination_summary().unwrap_or("not measurable: no model proposed a finding");
    writeln!(text, "  Hallucination  {summary}")?;
    if !score.ignored_fixes().is_empty() {
        writeln!(text, "  Ignored fixes  {} (no kept finding)", plain(score.ignored_fixes().join(", ")))?;
    }
    Ok(())
}

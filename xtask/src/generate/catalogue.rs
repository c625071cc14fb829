//! docs/checks.md, from the model.

use std::fmt::{self, Write};

use agentready_score::{Check, Model, Reason, Sector};

const INTRODUCTION: &str = "\
# Checks

<!-- Written by `cargo xtask generate` from crates/agentready-model/src/v1. -->

Model v1 has 45 checks. The shared ones weigh 50, and so do each sector's. Failing a **critical** check is a
blocker, which caps the score. Failing an **eliminating** check makes an agent drop the seller.
[metrics.md](metrics.md) has the arithmetic. The weights, the flags and the partial credits are our judgement,
not fitted to outcomes.

These rules hold for every check:

- A page that could not be read makes a check not verifiable, with the reason. It never makes it fail. Nor does
  text in a language for which there are no word lists, or something missing from a truncated page.
- Up to five detail pages are sampled, the same ones on every run. The credit is the mean over the measured
  pages, and a critical check fails when more than half of them fail. A *share* is the fraction found.
- A check fails when the pages were readable and what it asks for is neither on them nor linked from them.
- *Markup* means JSON-LD, Microdata or RDFa. Open Graph stands in only for a value that they lack. Missing
  markup fails the checks for completeness and makes the comparisons not verifiable.
- A discovery file, such as llms.txt, counts only if it parses and is not the site's catch-all page.
";

pub fn page() -> Result<String, fmt::Error> {
    let mut page = INTRODUCTION.to_owned();
    for group in Model::v1(Sector::Store).checks().chunk_by(|a, b| a.sector() == b.sector()) {
        let sites = group.first().and_then(Check::sector).map_or("all", Sector::label);
        writeln!(
            page,
            "\n## For {sites} sites\n\n| Check | What it asks | Category | Weight | Flag |\n|---|---|---|--:|---|"
        )?;
        for check in group {
            let (id, category) = (check.id().as_str(), check.category().label());
            let link = format!("[`{id}`](#{})", id.replace('.', ""));
            writeln!(
                page,
                "| {link} | {} | {category} | {} | {} |",
                check.title(),
                check.weight(),
                flag(check)
            )?;
        }
        for check in group {
            writeln!(page, "\n### {}\n\n{}\n", check.id(), check.why())?;
            writeln!(page, "**Rule.** {}\n\n**Fix.** {}", check.rule(), check.fix())?;
            reasons(&mut page, Reason::of_check(check.id()))?;
        }
    }
    writeln!(
        page,
        "\n## Reasons that any check may give\n\nThese say what kept a check from seeing the site."
    )?;
    reasons(&mut page, Reason::general())?;
    Ok(page)
}

fn reasons(page: &mut String, mut reasons: impl Iterator<Item = Reason>) -> fmt::Result {
    writeln!(page, "\n| Reason | Meaning |\n|---|---|")?;
    reasons.try_for_each(|reason| writeln!(page, "| `{reason}` | {} |", reason.meaning().unwrap_or_default()))
}

fn flag(check: &Check) -> &'static str {
    match (check.is_critical(), check.is_eliminating()) {
        (true, _) => "critical",
        (_, true) => "eliminating",
        _ => "",
    }
}

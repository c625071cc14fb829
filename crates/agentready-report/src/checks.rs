//! A model's list of checks, and the description of one, as text.

use std::fmt::{self, Write};

use agentready_score::{Check, Model, Reason, Sector};

use crate::ToText;
use crate::text::{BOLD, DIM, paint, wrap, written};

impl ToText for Model {
    fn to_ansi(&self) -> String {
        written(|text| table(text, self))
    }
}

impl ToText for Check {
    fn to_ansi(&self) -> String {
        written(|text| describe(text, self))
    }
}

fn table(text: &mut String, model: &Model) -> fmt::Result {
    writeln!(text, "Model {}: {} checks", model.name(), model.checks().len())?;
    for group in model.checks().chunk_by(|a, b| a.sector() == b.sector()) {
        let sector = group.first().and_then(Check::sector).map_or("all", Sector::label);
        let weight: u32 = group.iter().map(Check::weight).sum();
        writeln!(text, "\n{}", paint(BOLD, format!("For {sector} sites (weight {weight})")))?;
        for check in group {
            let flag = match (check.is_critical(), check.is_eliminating()) {
                (true, _) => 'C',
                (_, true) => 'E',
                _ => ' ',
            };
            writeln!(text, "  {:<26}{:>3} {flag}  {}", check.id(), check.weight(), check.title())?;
        }
    }
    let key = "C: failing it caps the score. E: failing it makes an agent drop the seller.\n\
               `agentready explain ID` describes one check.";
    writeln!(text, "\n{}", paint(DIM, key))
}

fn describe(text: &mut String, check: &Check) -> fmt::Result {
    writeln!(text, "{}  {}", paint(BOLD, check.id()), check.title())?;
    let sites = check.sector().map_or("all", Sector::label);
    writeln!(text, "{}, weight {}, for {sites} sites.", check.category().label(), check.weight())?;
    if check.is_critical() {
        writeln!(text, "Critical: failing it is a blocker. One caps the score at 59, two or more at 39.")?;
    }
    if check.is_eliminating() {
        writeln!(
            text,
            "Eliminating: failing it makes an agent drop the seller, so the site is not agent-ready."
        )?;
    }
    for (heading, body) in [("Why", check.why()), ("Rule", check.rule()), ("Fix", check.fix())] {
        writeln!(text, "\n{}\n{}", paint(BOLD, heading), wrap(body, 2))?;
    }
    for (index, reason) in Reason::of_check(check.id()).enumerate() {
        if index == 0 {
            writeln!(text, "\n{}", paint(BOLD, "Reasons"))?;
        }
        writeln!(text, "{}", wrap(format!("{reason}: {}", reason.meaning().unwrap_or_default()), 2))?;
    }
    Ok(())
}

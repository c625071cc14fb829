use std::fmt::Write;

use agentready_score::{Check, Model, Sector};
use anyhow::Result;

use super::Exit;
use crate::output::{Format, Output};
use crate::terminal::{BOLD, DIM, paint};

#[derive(clap::Args)]
pub struct Args {
    /// List only the checks that apply to this sector
    #[arg(long, ignore_case = true, value_parser = super::sector_parser())]
    sector: Option<Sector>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Exit> {
    let model = match args.sector {
        Some(sector) => only_applicable(&Model::v1(sector))?,
        None => Model::v1(Sector::Store),
    };
    match args.output.format {
        Format::Json => args.output.write_json(&model)?,
        Format::Text => args.output.write_text(&table(&model)?)?,
    }
    Ok(Exit::Done)
}

fn only_applicable(model: &Model) -> Result<Model> {
    let others = model.checks().iter().filter(|check| !check.applies_to(model.sector()));
    Ok(others.fold(model.to_builder(model.name()), |rest, check| rest.without_check(check.id())).build()?)
}

fn table(model: &Model) -> Result<String> {
    let mut text = format!("Model {}: {} checks\n", model.name(), model.checks().len());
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
    writeln!(text, "\n{}", paint(DIM, key))?;
    Ok(text)
}

use agentready_score::{Model, Sector};
use anyhow::Result;

use super::Exit;
use crate::output::Output;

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
    args.output.show(&model)?;
    Ok(Exit::Done)
}

fn only_applicable(model: &Model) -> Result<Model> {
    let others = model.checks().iter().filter(|check| !check.applies_to(model.sector()));
    Ok(others.fold(model.to_builder(model.name()), |rest, check| rest.without_check(check.id())).build()?)
}

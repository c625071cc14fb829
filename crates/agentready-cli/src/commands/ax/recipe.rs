use agentglass_scan::{Decision, RecipeList};
use anyhow::Result;

use super::store::StoreArg;
use crate::commands::Exit;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    store: StoreArg,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the recipes, the most trusted first
    List(Output),
    /// Record that a customer took a recipe's patch into their site
    Merge(Decided),
    /// Record that a customer turned a recipe's patch down
    Reject(Decided),
}

#[derive(clap::Args)]
struct Decided {
    /// The recipe's id, from `ax recipe list` or a scan's patch
    id: String,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Exit> {
    let store = args.store.open()?;
    let (recipes, output) = match args.command {
        Command::List(output) => (store.recipes()?, output),
        Command::Merge(Decided { id, output }) => (vec![store.decide(&id, Decision::Merge)?], output),
        Command::Reject(Decided { id, output }) => (vec![store.decide(&id, Decision::Reject)?], output),
    };
    output.show(&RecipeList::new(recipes))?;
    Ok(Exit::Done)
}

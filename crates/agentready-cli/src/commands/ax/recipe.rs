use std::fmt::{self, Write};

use agentglass_scan::{Decision, RecipeList};
use anyhow::Result;

use super::confidence::figure;
use super::store::StoreArg;
use crate::commands::Exit;
use crate::output::{Format, Output};
use crate::terminal::{BOLD, paint, plain};

const SHOWN_CHANGES: usize = 3;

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
    let list = RecipeList::new(recipes);
    match output.format {
        Format::Json => output.write_json(&list)?,
        Format::Text if list.recipes().is_empty() => {
            output.write_text("No patch has been verified yet.\n")?
        }
        Format::Text => output.write_text(&text(&list)?)?,
    }
    Ok(Exit::Done)
}

fn text(list: &RecipeList) -> Result<String, fmt::Error> {
    let mut text = String::new();
    for recipe in list.recipes() {
        let (id, confidence, stats) = (paint(BOLD, plain(recipe.id())), recipe.confidence(), recipe.stats());
        let standing = if confidence.is_cache_hit() { "served" } else { "not served below 0.62" };
        writeln!(text, "{id}  {}  confidence {}, {standing}", plain(recipe.rule()), figure(&confidence))?;
        writeln!(
            text,
            "  worked {}, failed {}, regressions {}, merged {}, rejected {}, further sites {}",
            stats.success_count(),
            stats.failure_count(),
            stats.regression_count(),
            stats.customer_merge_count(),
            stats.customer_reject_count(),
            stats.cross_site_match_count(),
        )?;
        for change in recipe.changes().take(SHOWN_CHANGES) {
            writeln!(
                text,
                "  {}",
                plain(format!("{} {} {}", change.action(), change.name(), change.value()).trim_end())
            )?;
        }
        if recipe.changes().count() > SHOWN_CHANGES {
            writeln!(text, "  …")?;
        }
    }
    Ok(text)
}

use std::collections::BTreeMap;

use agentready_score::{Check, Model, Reason, Sector};
use anyhow::{Result, bail};
use serde::Serialize;

use super::Exit;
use crate::output::{Format, Output};

#[derive(clap::Args)]
pub struct Args {
    /// A check's id, such as store.price_match
    id: String,
    #[command(flatten)]
    output: Output,
}

/// A check as a JSON document of its own.
#[derive(Serialize)]
struct Document<'a> {
    schema_version: u32,
    #[serde(flatten)]
    check: &'a Check,
    /// What each of its reason codes means.
    reasons: BTreeMap<Reason, Option<&'static str>>,
}

pub fn run(args: Args) -> Result<Exit> {
    let model = Model::v1(Sector::Store);
    let check = find(&model, &args.id)?;
    match args.output.format {
        Format::Json => {
            let reasons =
                Reason::of_check(check.id()).map(|reason| (reason.clone(), reason.meaning())).collect();
            args.output.write_json(&Document { schema_version: 1, check, reasons })?;
        }
        Format::Text => args.output.write_text(check)?,
    }
    Ok(Exit::Done)
}

/// The check with this id, or an error that helps to find it.
pub fn find<'a>(model: &'a Model, typed: &str) -> Result<&'a Check> {
    let id = typed.trim().to_lowercase();
    let Some(check) = model.check(&id) else {
        if id.starts_with("catalog.") {
            bail!(
                "{id} is not a check but a group of audit findings. They are not scored, and each carries its own fix."
            );
        }
        if let Some(meaning) = Reason::from(id.as_str()).meaning() {
            bail!("{id} is not a check but a reason, which means: {meaning} {}", hint(model, &id));
        }
        bail!("there is no check {:?}. {}", typed, hint(model, &id));
    };
    Ok(check)
}

fn hint(model: &Model, typed: &str) -> String {
    let word = typed.rsplit('.').next().unwrap_or(typed).replace('-', "_");
    let ids = model.checks().iter().map(|check| check.id().as_str());
    let similar: Vec<_> = ids.filter(|id| word.len() > 2 && id.contains(&word)).collect();
    if similar.is_empty() {
        "`agentready checks` lists them all.".to_owned()
    } else {
        format!("Did you mean {}?", similar.join(" or "))
    }
}

//! `visibility init`: a configuration to start from.

use agentready_answers::Seller;
use anyhow::{Result, bail};

use crate::commands::Exit;
use crate::output::{Format, Output};

const STARTER: &str = include_str!("starter.toml.in");

#[derive(clap::Args)]
pub struct Args {
    /// Your brand's name
    #[arg(long, default_value = "Fernwood Tea")]
    brand: String,
    /// Your site's domain
    #[arg(long, default_value = "fernwood.example")]
    domain: String,
    /// What you sell, as a shopper would say it
    #[arg(long, default_value = "loose-leaf tea")]
    category: String,
    /// Where you sell, as it reads after "in"
    #[arg(long)]
    market: Option<String>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<Exit> {
    if let Some(path) = args.output.file().filter(|path| path.metadata().is_ok_and(|file| file.len() > 0)) {
        bail!("{} already exists: remove it or choose another name", path.display());
    }
    Seller::new(&args.brand)?.with_domain(&args.domain)?;
    let toml = fill(args);
    match args.output.format {
        Format::Text => args.output.write(&toml)?,
        Format::Json => args.output.write_json(&serde_json::json!({"schema_version": 1, "toml": toml}))?,
    }
    Ok(Exit::Done)
}

fn fill(args: &Args) -> String {
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let market = args
        .market
        .as_deref()
        .map_or("# market = \"the UK\"".into(), |market| format!("market = {}", quoted(market)));
    let values = [
        ("{category}", quoted(&args.category)),
        ("{market}", market),
        ("{brand}", quoted(&args.brand)),
        ("{domain}", quoted(&args.domain)),
    ];
    let fill_line = |line: &str| match values.iter().find(|(slot, _)| line.contains(slot)) {
        Some((slot, value)) => line.replace(slot, value),
        None => line.to_owned(),
    };
    STARTER.split_inclusive('\n').map(fill_line).collect()
}

//! `visibility init`: a configuration to start from.

use agentready_answers::Seller;
use anyhow::{Result, bail};

use crate::commands::Exit;
use crate::output::{Format, Output};
use crate::terminal;

const STARTER: &str = include_str!("starter.toml.in");

#[derive(clap::Args)]
pub struct Args {
    /// Your brand's name. Without it, a sample shop fills the gaps
    #[arg(long)]
    brand: Option<String>,
    /// Your site's domain
    #[arg(long)]
    domain: Option<String>,
    /// What you sell, as a shopper would say it
    #[arg(long)]
    category: Option<String>,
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
    // The sample's domain or category beside a real brand would buy answers about the wrong shop.
    let sample = |value| args.brand.is_none().then_some(value);
    let brand = args.brand.as_deref().unwrap_or("Fernwood Tea");
    let domain = args.domain.as_deref().or(sample("fernwood.example"));
    let category = args.category.as_deref().or(sample("loose-leaf tea"));
    domain.into_iter().try_fold(Seller::new(brand)?, Seller::with_domain)?;
    let toml = fill(brand, domain, category, args.market.as_deref());
    match args.output.format {
        Format::Text => args.output.write(&toml)?,
        Format::Json => args.output.write_json(&serde_json::json!({"schema_version": 1, "toml": toml}))?,
    }
    let given = [("name", &args.brand), ("domains", &args.domain), ("category", &args.category)];
    let open: Vec<_> = given.iter().filter(|(_, value)| value.is_none()).map(|(key, _)| *key).collect();
    if !open.is_empty() {
        terminal::note(format!("Before a run, fill in your own: {}.", open.join(", ")));
    }
    Ok(Exit::Done)
}

fn fill(brand: &str, domain: Option<&str>, category: Option<&str>, market: Option<&str>) -> String {
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let market =
        market.map_or("# market = \"the UK\"".into(), |market| format!("market = {}", quoted(market)));
    let values = [
        ("{category}", quoted(category.unwrap_or_default())),
        ("{market}", market),
        ("{brand}", quoted(brand)),
        ("{domain}", domain.map(quoted).unwrap_or_default()),
    ];
    let fill_line = |line: &str| match values.iter().find(|(slot, _)| line.contains(slot)) {
        Some((slot, value)) => line.replace(slot, value),
        None => line.to_owned(),
    };
    STARTER.split_inclusive('\n').map(fill_line).collect()
}

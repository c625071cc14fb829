//! The accuracy figures of docs/accuracy.md, measured through the public API.

mod alter;
mod data;
mod facts;
mod figure;
mod small_sets;
mod verdicts;

use std::process::ExitCode;

use anyhow::Result;

use self::data::{Part, read_pages};

#[derive(clap::Args)]
pub struct Args {
    /// List the cases that count against each figure.
    #[arg(long)]
    misses: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (zyte, fathom, wcxb) =
        (read_pages("products-zyte")?, read_pages("products-fathom")?, read_pages("pages-wcxb")?);
    let recent_products = wcxb.iter().filter(|page| page.label["page_type"] == "product");
    let products: Vec<_> = zyte.iter().chain(&fathom).chain(recent_products).collect();

    let mut figures = Vec::new();
    figures.extend(facts::zyte(&zyte));
    figures.extend([facts::fathom(&fathom), small_sets::price_strings()?]);
    figures.extend(verdicts::price_match(&products));
    figures.extend(verdicts::page_kinds(&wcxb, &products));
    figures.extend([small_sets::challenges()?, small_sets::forms()?, small_sets::syntaxes()?]);

    println!("{:<50}{:>16}{:>16}{:>16}{:>10}", "", "tuning part", "held aside", "all", "limit");
    for figure in &figures {
        let [tuned, held, all] =
            [Some(Part::Tuning), Some(Part::HeldAside), None].map(|part| figure.cell(part));
        let note = if figure.holds() { "" } else { "  FELL" };
        println!("{:<50}{tuned:>16}{held:>16}{all:>16}{:>10}{note}", figure.name, figure.limit.to_string());
        if args.misses {
            figure.misses().for_each(|miss| println!("    {miss}"));
        }
    }
    Ok(if figures.iter().all(figure::Figure::holds) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

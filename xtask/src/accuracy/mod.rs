//! The accuracy figures of docs/accuracy.md, measured through the public API.

mod alter;
mod facts;
mod figure;
mod reading;
mod scans;
mod small_sets;
mod verdicts;

use std::process::ExitCode;

use anyhow::Result;

pub use self::figure::{Figure, Limit};
pub use self::reading::{PRICE_MATCH, Reading, status};
use crate::pages::{NOW, in_parallel, read_pages};

#[derive(clap::Args)]
pub struct Args {
    /// List the cases that count against each figure.
    #[arg(long)]
    misses: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let pages = read_pages()?;
    let readings = in_parallel(&pages, |page| {
        Reading::of(page, page.parse(page.html.clone()), |parsed| parsed.report(*NOW))
    });
    let mut figures = page_figures(&readings);
    let small_sets = [
        small_sets::forms,
        small_sets::price_strings,
        small_sets::challenges,
        small_sets::syntaxes,
        scans::wrong_verdicts,
    ];
    for figure in in_parallel(&small_sets, |measure| measure()) {
        figures.push(figure?);
    }
    print(&figures, args.misses, true);
    Ok(if figures.iter().all(Figure::holds) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub fn page_figures(readings: &[Reading<'_>]) -> Vec<Figure> {
    let mut figures = Vec::from(facts::benchmarks(readings));
    figures.extend(facts::prices(readings));
    figures.extend(facts::calibration(readings));
    figures.extend(facts::stock(readings));
    figures.extend(verdicts::comparisons(readings));
    figures.extend(verdicts::page_kinds(readings));
    figures
}

pub fn print(figures: &[Figure], with_misses: bool, with_limits: bool) {
    for figure in figures {
        let fell = if figure.holds() { "" } else { "  FELL" };
        let limit =
            if with_limits { format!("{:>12}{fell}", figure.limit.to_string()) } else { String::new() };
        println!("{:<50}{:>12}{limit}", figure.name, figure.cell());
        figure.misses().filter(|_| with_misses).for_each(|miss| println!("    {miss}"));
    }
}

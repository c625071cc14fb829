//! Fits the product reader's weights to the saved pages, and measures it on shops that the fit has not seen.
//!
//! The shops are dealt into folds. Each page is read with weights fitted to the other folds, and the figures of
//! `accuracy` are printed from those readings. The weights that are written come from all pages.

mod disguise;
mod examples;
mod optimise;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agentready_checks::fitting::{self, PRICE_FEATURES, PageFeatures, STOCK_FEATURES};
use agentready_checks::{Confidence, Source};
use agentready_score::Status;
use anyhow::{Context, Result, ensure};
use rust_decimal::Decimal;
use serde_json::json;

use self::examples::{COPIED_PAGES, Lesson};
use crate::accuracy::{Figure, Limit, PRICE_MATCH, Reading, page_figures, print, status};
use crate::pages::{NOW, SavedPage, in_parallel, read_pages};

const WEIGHTS: &str = "../crates/agentready-checks/src/read/product/weights.toml";
const FOLDS: usize = 5;
/// How many points a weight is expected to lie from its prior.
const PRICE_SPREAD: f64 = 7.0;
const STOCK_SPREAD: f64 = 8.0;

#[derive(clap::Args)]
pub struct Args {
    /// Fail if the committed weights are not the fitted ones, and write nothing.
    #[arg(long)]
    check: bool,
    /// List the cases that count against each figure.
    #[arg(long)]
    misses: bool,
    /// Also write every page's candidates and features to this file, as JSON Lines.
    #[arg(long, value_name = "FILE")]
    dump: Option<PathBuf>,
}

struct Weights {
    price: Vec<i32>,
    stock: Vec<i32>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let pages = read_pages()?;
    let mut shops = BTreeMap::<&str, Vec<&str>>::new();
    pages.iter().for_each(|page| shops.entry(&page.shop).or_default().push(&page.name));
    let fold_of = |page: &SavedPage| shops.keys().position(|shop| *shop == page.shop).unwrap_or(0) % FOLDS;

    let studied = in_parallel(&pages, |page| {
        let parsed = page.parse(page.html.clone());
        let siblings = &shops[page.shop.as_str()];
        // A shop with a hundred pages counts as ten shops with one.
        let share = (siblings.len() as f64).sqrt().recip();
        let is_copied = siblings.iter().take(COPIED_PAGES).any(|name| *name == page.name);
        let lesson = parsed
            .as_ref()
            .filter(|_| page.truth.is_product)
            .map(|parsed| Lesson::of(page, parsed, share, is_copied));
        (page, parsed, lesson)
    });
    let lessons: Vec<_> =
        studied.iter().filter_map(|(page, _, lesson)| Some((*page, lesson.as_ref()?))).collect();
    if let Some(path) = &args.dump {
        dump(path, &lessons)?;
    }

    let priors = priors()?;
    // The last leaves out no fold.
    let fits = in_parallel(&Vec::from_iter(0..=FOLDS), |fold| {
        let seen = lessons.iter().filter(|(page, _)| fold_of(page) != *fold).map(|(_, lesson)| *lesson);
        Weights {
            price: optimise::fit(
                seen.clone().flat_map(|lesson| &lesson.price_examples),
                &priors.price,
                PRICE_SPREAD,
            ),
            stock: optimise::fit(seen.flat_map(|lesson| &lesson.stock_examples), &priors.stock, STOCK_SPREAD),
        }
    });
    let readings = in_parallel(&studied, |(page, parsed, _)| {
        let Weights { price, stock } = &fits[fold_of(page)];
        Reading::of(page, parsed.clone(), |parsed| fitting::report(parsed, price, stock, *NOW))
    });
    let mut figures = page_figures(&readings);
    figures.extend(disguised_figures(&lessons, |page| &fits[fold_of(page)].price));
    figures.extend(false_alarms(&lessons, |page| &fits[fold_of(page)]));
    println!("Cross-validation: {} pages of {} sites in {FOLDS} folds", pages.len(), shops.len());
    print(&figures, args.misses, false);

    let (path, table) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(WEIGHTS), table(&fits[FOLDS])?);
    if std::fs::read_to_string(&path).ok().as_ref() != Some(&table) {
        ensure!(!args.check, "weights.toml is not what the pages give: run `cargo xtask fit`");
        std::fs::write(&path, table).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn priors() -> Result<Weights> {
    let tables: BTreeMap<String, BTreeMap<String, i32>> = toml::from_str(include_str!("priors.toml"))?;
    let of = |table: &str, names: &[&str]| -> Result<Vec<i32>> {
        ensure!(tables[table].len() <= names.len(), "priors.toml names a {table} feature that is gone");
        names
            .iter()
            .map(|name| {
                tables[table].get(*name).copied().with_context(|| format!("priors.toml lacks {name}"))
            })
            .collect()
    };
    Ok(Weights { price: of("price", PRICE_FEATURES)?, stock: of("stock", STOCK_FEATURES)? })
}

fn table(weights: &Weights) -> Result<String> {
    let mut text = "# Written by `cargo xtask fit`. Ten points double the odds.\n".to_owned();
    text += "# The features are described in visible/price/features.rs and visible/stock.rs.\n";
    for (table, names, weights) in
        [("price", PRICE_FEATURES, &weights.price), ("stock", STOCK_FEATURES, &weights.stock)]
    {
        writeln!(text, "\n[{table}]")?;
        for (name, weight) in names.iter().zip(weights) {
            writeln!(text, "{name} = {weight}")?;
        }
    }
    Ok(text)
}

/// How often the amount with the most points is right, on the pages that have copies and on each kind of copy.
fn disguised_figures<'a>(
    lessons: &[(&SavedPage, &Lesson)],
    weights: impl Fn(&SavedPage) -> &'a [i32],
) -> [Figure; 3] {
    let names = [
        "top amount right: as saved",
        "top amount right: no word known",
        "top amount right: no word or class known",
    ];
    let mut figures = names.map(|name| Figure::new(name, Limit::AtLeast(0)));
    for (page, lesson) in lessons.iter().filter(|(_, lesson)| lesson.views.len() == names.len()) {
        let Some(prices) = &lesson.prices else { continue };
        for (figure, view) in figures.iter_mut().zip(&lesson.views) {
            let top = top_amount(view, weights(page));
            let is_right = top.map_or(prices.is_empty(), |top| prices.contains(&top));
            figure.count(is_right, format!("{}: {top:?}, not {prices:?}", page.name));
        }
    }
    figures
}

/// How often a page that has lost its price gets a sure one all the same, and how often that raises a blocker.
fn false_alarms<'a>(
    lessons: &[(&SavedPage, &Lesson)],
    weights: impl Fn(&SavedPage) -> &'a Weights + Sync,
) -> [Figure; 2] {
    let mut sure = Figure::new("price taken out: another amount read as high", Limit::AtMost(0));
    let mut blocked = Figure::new("price taken out: price_match fails", Limit::AtMost(0));
    let blanked: Vec<_> = lessons
        .iter()
        .filter_map(|(page, lesson)| Some((*page, &lesson.without_price.as_ref()?.0)))
        .collect();
    let reports = in_parallel(&blanked, |(page, parsed)| {
        fitting::report(parsed, &weights(page).price, &weights(page).stock, *NOW)
    });
    for ((page, _), report) in blanked.iter().zip(&reports) {
        let source = report.visible().source("price");
        let note =
            format!("{}: {:?} in {:?}", page.name, report.visible().price(), source.map(Source::element));
        sure.count(source.is_some_and(|source| source.confidence() == Confidence::High), note.clone());
        if report.markup().price().is_some() {
            blocked.count(status(report, PRICE_MATCH) == Status::Failed, note);
        }
    }
    [sure, blocked]
}

fn top_amount(view: &PageFeatures, weights: &[i32]) -> Option<Decimal> {
    let points = |features: &[u8]| {
        features.iter().zip(weights).map(|(value, weight)| i32::from(*value) * weight).sum::<i32>()
    };
    view.prices.iter().rev().max_by_key(|one| points(&one.features))?.amount
}

fn dump(path: &Path, lessons: &[(&SavedPage, &Lesson)]) -> Result<()> {
    let named = |names: &[&'static str], values: &[u8]| -> BTreeMap<_, _> {
        names.iter().copied().zip(values.iter().copied()).filter(|(_, value)| *value > 0).collect()
    };
    let mut lines = String::new();
    for (page, lesson) in lessons {
        for (copy, view) in
            lesson.views.iter().chain(lesson.without_price.iter().map(|(_, view)| view)).enumerate()
        {
            let amounts = view.prices.iter().map(|one| {
                json!([
                    one.amount.map(|amount| amount.to_string()),
                    one.element,
                    named(PRICE_FEATURES, &one.features)
                ])
            });
            let row = json!({
                "page": page.name,
                "shop": page.shop,
                "copy": copy,
                "prices": lesson.prices.as_ref().map(|prices| Vec::from_iter(prices.iter().map(Decimal::to_string))),
                "amounts": Vec::from_iter(amounts),
                "sold_out": page.truth.is_sold_out,
                "stock": named(STOCK_FEATURES, &view.stock),
            });
            writeln!(lines, "{row}")?;
        }
    }
    std::fs::write(path, lines).with_context(|| format!("cannot write {}", path.display()))
}

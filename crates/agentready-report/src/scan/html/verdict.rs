//! The score, its level and the categories.

use agentready_score::{Category, Level, Report, Scorecard};
use askama::Template;
use askama::filters::HtmlSafe;

use crate::html::{Bar, Tone};
use crate::scan::summary;
use crate::wording::capitalised;

#[derive(Template)]
#[template(path = "html/verdict.html")]
pub struct Verdict {
    score: Option<u8>,
    potential: Option<u8>,
    tone: Tone,
    level: String,
    outlook: String,
    basis: String,
    categories: Vec<(&'static str, Option<(u8, Bar)>)>,
}

impl HtmlSafe for Verdict {}

impl Verdict {
    pub fn new(report: &Report) -> Self {
        let card = report.scorecard();
        let measure = |score: u8| (score, Bar::new([(score.into(), Tone::Primary)], 100));
        let categories = Category::ALL.iter().map(|&of| (of.label(), card.category_score(of).map(measure)));
        Self {
            score: card.score(),
            potential: card.potential_score(),
            tone: super::level_tone(card.level()),
            level: capitalised(card.level().map_or("no score", Level::label)),
            outlook: outlook(card),
            basis: format!("{} Checks that could not be verified are left out.", summary::basis(report)),
            categories: categories.collect(),
        }
    }
}

fn outlook(card: &Scorecard) -> String {
    let Some((score, potential)) = card.score().zip(card.potential_score()) else {
        return "Too little of the site could be measured to score it.".to_owned();
    };
    match card.priorities().len().min(summary::FIRST_FIXES) {
        0 => "Every check that could be measured passed.".to_owned(),
        _ if potential == score => "The first fixes alone would not raise the score.".to_owned(),
        1 => format!("One fix would raise the score to {potential}."),
        fixes => format!("The first {fixes} fixes would raise the score to {potential}."),
    }
}

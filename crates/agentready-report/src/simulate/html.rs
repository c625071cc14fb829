//! A run for a client, alone or as a section of a scan's report.

use agentready_browser::{Intent, Run};
use askama::Template;
use askama::filters::HtmlSafe;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::text;
use crate::html::{Callout, Cell, Link, Page, Section, Table, Tone, site_name};
use crate::wording::{capitalised, counted, long_date};

const METHOD: &str = "An agent walked the site in Chromium. It stops before any order, payment or message.";

#[derive(Template)]
#[template(path = "html/steps.html")]
struct Steps {
    steps: Vec<Step>,
}

struct Step {
    action: &'static str,
    /// The name of the control that was used.
    target: Option<String>,
    page: Link,
    png_base64: Option<String>,
}

impl HtmlSafe for Steps {}

pub fn document(run: &Run) -> Page {
    let day = run.simulated_at().map(|time| format!(" on {}", long_date(time))).unwrap_or_default();
    Page {
        kind: "Agent simulation",
        title: site_name(run.url()),
        subtitle: format!(
            "Walked as a {}{day}, in {}.",
            run.sector(),
            counted(run.steps().len() as u64, "step")
        ),
        sections: vec![
            Section::new("Summary").with(verdict(run)).with(advice(run)),
            Section::new("Steps").with([steps(run)]).with(blocked(run)),
        ],
        footer: METHOD.to_owned(),
    }
}

pub fn section(run: &Run) -> Section {
    Section::new("Simulation")
        .with_lead(format!("{METHOD} The walk does not affect the score."))
        .with(verdict(run))
        .with([steps(run)])
        .with(blocked(run))
}

fn verdict(run: &Run) -> Option<Callout> {
    let tone = match (run.reached(), run.is_conclusive()) {
        (true, _) => Tone::Good,
        (false, true) => Tone::Bad,
        (false, false) => Tone::Fair,
    };
    let (outcome, cause) = text::outcome(run);
    let sentences = [capitalised(&cause) + "."].into_iter().chain(text::remarks(run));
    Callout::new(tone, &outcome, sentences).map(Callout::prominent)
}

fn advice(run: &Run) -> Option<Callout> {
    Callout::new(
        Tone::Neutral,
        &format!("What to do (related check: {})", run.related_check()?),
        [run.advice()?.to_owned()],
    )
}

fn steps(run: &Run) -> Steps {
    let steps = run.steps().iter().map(|step| {
        let is_start = step.action() == Intent::Start;
        Step {
            action: step.action().label(),
            target: (!is_start && step.target() != step.url()).then(|| step.target().to_owned()),
            page: if is_start { Link::new(step.url()) } else { Link::within(step.url(), run.url()) },
            png_base64: step.screenshot_png().map(|png| BASE64_STANDARD.encode(png)),
        }
    });
    Steps { steps: steps.collect() }
}

/// These are never links: following one might place the order.
fn blocked(run: &Run) -> Option<Table> {
    let rows = run.blocked_requests().iter().map(|url| [Cell::code(url)]);
    Table::new("Blocked as not known to be harmless", ["Request"], rows)
}

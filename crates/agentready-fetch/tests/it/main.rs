//! The fetcher against servers on loopback.
#![allow(clippy::unwrap_used, reason = "a broken fixture should fail its test")]

mod audit;
mod manners;
mod origins;
mod oscar;

use std::time::Duration;

use agentready_fetch::{Evidence, FetchOptions, Fetcher, ScanOptions, Target, evaluate};
use agentready_score::{Model, Report};
use testkit::{Reply, Request};

fn quick() -> FetchOptions {
    FetchOptions::default().with_delay(Duration::ZERO)
}

fn report_of(evidence: &Evidence) -> Report {
    let model = Model::v1(evidence.sector());
    Report::new(&model, evaluate(&model, evidence)).unwrap()
}

async fn scan(url: &str) -> Report {
    report_of(&Fetcher::new(quick()).scan(&Target::new(url).unwrap(), ScanOptions::default()).await.unwrap())
}

fn closed_for<'a>(report: &'a Report, reason: &str) -> Vec<&'a str> {
    report.closed().iter().filter(|page| page.reason() == reason).map(|page| page.url()).collect()
}

/// A home page that links its terms, and nothing else.
fn small_site(request: &Request) -> Reply {
    match request.path() {
        "/" | "/terms" => Reply::html(r#"<title>Fernwood</title><h1>Tea</h1><a href="/terms">Terms</a>"#),
        _ => Reply::not_found(),
    }
}

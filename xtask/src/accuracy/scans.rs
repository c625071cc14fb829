//! Whole scans of the saved shops, against the verdicts that they should get.

use std::collections::{BTreeMap, HashMap};

use agentready_checks::{Assessment, Model, Response, Scan, ScanOptions, evaluate};
use anyhow::{Context, Result};
use serde_json::Value;

use super::figure::{Figure, Limit};
use crate::pages::{NOW, SHOPS, read_file, read_shop};

pub fn wrong_verdicts() -> Result<Figure> {
    let mut figure = Figure::new("shops: wrong verdicts in whole scans", Limit::AtMost(0));
    for shop in SHOPS {
        let assessment = scan(shop, &read_shop(shop)?)?;
        let labels: BTreeMap<String, Value> =
            serde_json::from_slice(&read_file(&format!("shops/{shop}.verdicts.json"))?)?;
        for (id, label) in labels {
            let result = assessment.results().iter().find(|result| result.id() == id.as_str());
            let result = result.with_context(|| format!("the scan of {shop} has no {id}"))?;
            let status = serde_json::to_value(result.outcome().status())?;
            // A label gives the right status, or else one that is surely wrong.
            let is_wrong = label.get("status").map_or(label["not"] == status, |right| *right != status);
            figure.count(is_wrong, format!("{shop} {id}: {status} ({}), against {label}", result.reason()));
        }
    }
    Ok(figure)
}

fn scan(shop: &str, responses: &HashMap<String, Response>) -> Result<Assessment> {
    let home = responses.keys().min_by_key(|url| url.len()).with_context(|| format!("{shop} is empty"))?;
    // OpenCart answers any unknown address with its home page.
    let unknown = if shop == "opencart" { responses[home].clone() } else { Response::new(404, "") };
    let mut scan = Scan::new(home, *NOW, ScanOptions::default())?;
    while let Some(request) = scan.next_request() {
        scan.respond(request.id(), responses.get(request.url()).unwrap_or(&unknown).clone())?;
    }
    let evidence = scan.finish();
    Ok(evaluate(&Model::v1(evidence.sector()), &evidence))
}

use serde::Deserialize;
use serde_json::Value;

use super::one_line;

const MAX_PROPOSALS: usize = 8;
const MAX_CITED: usize = 10;

#[derive(Deserialize)]
pub(super) struct Proposals {
    findings: Vec<Value>,
}

/// A finding as a model claims it. A malformed one is still a claim, and is vetoed and counted.
#[derive(Debug, PartialEq)]
pub(super) struct Proposal {
    pub rule: String,
    pub reason: String,
    pub cited: Vec<Citation>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Citation {
    pub number: Option<usize>,
    pub quote: String,
}

impl Proposals {
    pub(super) fn distinct(&self) -> Vec<Proposal> {
        let mut distinct = Vec::new();
        for proposal in self.findings.iter().map(Proposal::read) {
            if distinct.len() < MAX_PROPOSALS && !distinct.contains(&proposal) {
                distinct.push(proposal);
            }
        }
        distinct
    }
}

impl Proposal {
    fn read(value: &Value) -> Self {
        let text = |value: &Value, limit| one_line(value.as_str().unwrap_or_default(), limit);
        let citation = |element: &Value| {
            let number = &element["number"];
            let number = number.as_u64().or_else(|| number.as_str()?.parse().ok());
            Citation {
                number: number.and_then(|number| number.try_into().ok()),
                quote: text(&element["quote"], 200),
            }
        };
        Self {
            rule: text(&value["rule"], 40).to_lowercase(),
            reason: text(&value["reason"], 300),
            cited: value["elements"].as_array().into_iter().flatten().take(MAX_CITED).map(citation).collect(),
        }
    }
}

/// Whether a quotation is the element's wording, apart from letter case and spacing.
pub(super) fn quotes(quote: &str, wording: &str) -> bool {
    let fold = |text: &str| one_line(text, 200).trim_end_matches('…').to_lowercase();
    fold(quote) == fold(wording)
}

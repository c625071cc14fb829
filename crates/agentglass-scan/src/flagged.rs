use agentglass_ax::{Finding, Stage};

use crate::Rule;
use crate::page::Hit;

/// A rule that the page breaks, with all that is known of the elements.
#[derive(Debug)]
pub(crate) struct Flagged {
    pub rule: &'static Rule,
    pub hits: Vec<Hit>,
}

impl Flagged {
    /// One for each rule of stage 1 that has hits.
    pub(crate) fn group(hits: &[Hit]) -> Vec<Self> {
        let of = |rule: &'static Rule| Self {
            rule,
            hits: hits.iter().filter(|hit| hit.rule == rule.id()).cloned().collect(),
        };
        let rules = Rule::all().iter().filter(|rule| rule.stage() == Stage::Rule);
        rules.map(of).filter(|flagged| !flagged.hits.is_empty()).collect()
    }

    pub(crate) fn finding(&self) -> Finding {
        let elements: Vec<_> = self.hits.iter().filter(|hit| hit.is_described()).map(Hit::element).collect();
        let mut summary = self.rule.summary().to_owned();
        if elements.len() < self.hits.len() {
            summary += &format!(" The first {} of {} elements are listed.", elements.len(), self.hits.len());
        }
        self.rule.finding().with_summary(summary).with_elements(elements)
    }
}

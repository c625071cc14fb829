use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{parse_object, quoted};
use crate::misspelt::refuse_misspelt;
use crate::{Error, ErrorKind, Finding, Patch, Score};

/// The findings of one page, each with an id of its own, and the patches for them.
///
/// Both are sets: findings are held in the order of their ids, and a repeated patch is held once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(try_from = "FindingsInput")]
pub struct Findings {
    findings: Vec<Finding>,
    patches: Vec<Patch>,
}

/// The findings of one page and the patches for them.
#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct FindingsInput {
    findings: Vec<Finding>,
    #[serde(default)]
    patches: Option<Vec<Patch>>,
}

impl TryFrom<FindingsInput> for Findings {
    type Error = Error;

    fn try_from(input: FindingsInput) -> Result<Self, Error> {
        Self::new(input.findings, input.patches.unwrap_or_default())
    }
}

impl Findings {
    /// Fails when two findings have the same id.
    pub fn new(
        findings: impl IntoIterator<Item = Finding>,
        patches: impl IntoIterator<Item = Patch>,
    ) -> Result<Self, Error> {
        let mut findings: Vec<_> = findings.into_iter().collect();
        refuse_repeats(&findings)?;
        findings.sort_by(|a, b| a.id().cmp(b.id()));
        let mut patches: Vec<_> = patches.into_iter().collect();
        patches.sort();
        patches.dedup();
        Ok(Self { findings, patches })
    }

    /// Reads `{"findings": […], "patches": […]}` and ignores other fields, unless one is a misspelling
    /// of `patches` or `verifier_decision`. An error names the field.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        let fields: Value = parse_object(json.as_ref())?;
        refuse_misspelt(&fields, &[("patches", &["patch"])], &[])?;
        for finding in fields["findings"].as_array().into_iter().flatten() {
            let decision = ("verifier_decision", &["verif", "decision", "verdict", "veto", "falsepos"][..]);
            refuse_misspelt(finding, &[decision], &["verifier_note"])?;
        }
        parse_object::<FindingsInput>(json.as_ref())?.try_into()
    }

    /// Every finding, vetoed ones included.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Every patch, verified or not.
    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// The finding with this id.
    pub fn get(&self, id: &str) -> Option<&Finding> {
        self.findings.get(self.findings.binary_search_by(|finding| finding.id().cmp(id)).ok()?)
    }

    /// The AX with its breakdown, and the hallucination rate.
    pub fn score(&self) -> Score {
        Score::of(self)
    }
}

fn refuse_repeats(findings: &[Finding]) -> Result<(), Error> {
    let mut seen = BTreeMap::new();
    for (index, finding) in findings.iter().enumerate() {
        if let Some(first) = seen.insert(finding.id(), index) {
            let id = quoted(finding.id());
            let message = format!("findings[{index}].id: {id} is repeated, findings[{first}] has it too");
            return Err(Error::new(ErrorKind::RepeatedFinding, message));
        }
    }
    Ok(())
}

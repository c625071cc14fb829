//! Tries a patch in a fresh load: the page is audited, changed and audited again.

use std::collections::{BTreeSet, HashMap, HashSet};

use agentglass_ax::{Change, Stage};
use serde_json::Value;

use crate::edit::SET_STYLE;
use crate::flagged::Flagged;
use crate::page::{Controls, Failure, Hit, Page};
use crate::task::Task;

/// What a patch did to the page.
#[derive(Debug)]
pub(crate) struct Trial {
    pub is_gone: bool,
    pub regressions: BTreeSet<String>,
    pub diff: String,
}

impl Trial {
    /// `None` when this load does not have the finding or its elements, which says nothing about the patch.
    pub(crate) async fn run(
        page: &Page,
        task: Task,
        flagged: &Flagged,
        changes: &[Change],
    ) -> Result<Option<Self>, Failure> {
        let before = State::of(page, task, flagged).await?;
        if !before.has_finding {
            return Ok(None);
        }
        let Some(diff) = page.apply(changes).await? else { return Ok(None) };
        let after = State::of(page, task, flagged).await?;
        let mut regressions = before.new_findings(&after);
        let moves_things = changes.iter().any(|change| change.action() == SET_STYLE);
        regressions.extend(before.lost_controls(&after, task, moves_things));
        Ok(Some(Self { is_gone: !after.has_finding, regressions, diff }))
    }

    pub(crate) fn is_verified(&self) -> bool {
        self.is_gone && self.regressions.is_empty()
    }

    pub(crate) fn note(&self) -> String {
        let finding = if self.is_gone { "is gone" } else { "remains" };
        let regressions: Vec<_> = self.regressions.iter().take(5).map(String::as_str).collect();
        let effect = if regressions.is_empty() {
            "nothing new appears".to_owned()
        } else {
            format!("the patch {}", regressions.join(", "))
        };
        format!("In a fresh load the finding {finding}, and {effect}.")
    }
}

struct State {
    controls: Controls,
    hits: Vec<Hit>,
    has_finding: bool,
}

impl State {
    async fn of(page: &Page, task: Task, flagged: &Flagged) -> Result<Self, Failure> {
        let controls = page.controls().await?;
        let hits = page.audit(task, &controls).await?;
        let rule = flagged.rule.id();
        let has_finding = if flagged.rule.stage() == Stage::Rule {
            hits.iter().any(|hit| hit.rule == rule)
        } else {
            let selectors: Value = flagged.hits.iter().map(|hit| hit.selector.as_str()).collect();
            page.examine(rule, selectors).await?.iter().flatten().any(|hit| hit.note.is_empty())
        };
        Ok(Self { controls, hits, has_finding })
    }

    /// A patch adds no element, so one that the page added meanwhile is not held against it.
    fn new_findings(&self, after: &Self) -> BTreeSet<String> {
        let old: HashSet<_> = self.hits.iter().map(|hit| (&hit.rule, hit.number)).collect();
        let is_new = |hit: &&Hit| hit.number < self.controls.known && !old.contains(&(&hit.rule, hit.number));
        after.hits.iter().filter(is_new).map(|hit| format!("causes {}", hit.rule)).collect()
    }

    /// Only a style can put a control out of sight. Without one, that is a carousel turning.
    fn lost_controls(&self, after: &Self, task: Task, moves_things: bool) -> Vec<String> {
        let now: HashMap<_, _> =
            after.controls.controls.iter().map(|control| (control.number, control)).collect();
        let usable = self.controls.controls.iter().filter(|control| control.usable);
        usable
            .filter_map(|old| match now.get(&old.number).filter(|new| new.usable) {
                Some(new) if task.needs(&old.label) && !task.needs(&new.label) => {
                    Some(format!("disguises {:?}", old.label))
                }
                None if moves_things => Some(format!("hides {:?}", old.label)),
                _ => None,
            })
            .collect()
    }
}

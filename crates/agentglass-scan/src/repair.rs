//! Finds a patch for each finding: a trusted recipe, else the rule's own, else the model's.

use agentglass_ax::{Change, Patch};
use agentready_answers::Client;
use agentready_browser::Browser;

use crate::edit::{self, Edit};
use crate::flagged::Flagged;
use crate::page::{Failure, Page};
use crate::recipe::{self, RecipeUse};
use crate::trial::Trial;
use crate::{Error, ScanOptions, Store, model};

#[derive(Clone, Copy)]
enum Origin {
    Recipe,
    Rule,
    Model,
}

impl Origin {
    fn as_str(self) -> &'static str {
        match self {
            Self::Recipe => "recipe",
            Self::Rule => "rule",
            Self::Model => "model",
        }
    }
}

/// The patches of one scan, and what their trials say about recipes.
#[derive(Default)]
pub(crate) struct Repairs {
    pub patches: Vec<Patch>,
    pub uses: Vec<RecipeUse>,
    pub notes: Vec<String>,
}

pub(crate) struct Workshop<'a> {
    pub browser: &'a Browser,
    pub url: &'a str,
    pub options: &'a ScanOptions,
    pub store: &'a Store,
    pub model: Option<&'a Client>,
}

impl Workshop<'_> {
    /// Tries one source after another until a patch is verified. Those that failed are reported too.
    pub(crate) async fn repair(&self, flagged: &Flagged, repairs: &mut Repairs) -> Result<(), Error> {
        if !flagged.hits.iter().all(|hit| hit.is_described()) {
            return Ok(());
        }
        let mut tried = Vec::new();
        for origin in [Origin::Recipe, Origin::Rule, Origin::Model] {
            let Some(changes) = self.draft(origin, flagged, &mut repairs.notes).await? else { continue };
            if changes.is_empty() || tried.contains(&changes) {
                continue;
            }
            if self.try_out(origin, flagged, &changes, repairs).await? {
                break;
            }
            tried.push(changes);
        }
        Ok(())
    }

    async fn draft(
        &self,
        origin: Origin,
        flagged: &Flagged,
        notes: &mut Vec<String>,
    ) -> Result<Option<Vec<Change>>, Error> {
        let by_rule = || flagged.hits.iter().flat_map(|hit| hit.changes.iter().cloned());
        let rule_knows_all = flagged.hits.iter().all(|hit| !hit.changes.is_empty());
        let placed = |edits: &[Edit]| {
            edits.iter().map(|edit| edit.to_change(&flagged.hits)).collect::<Option<Vec<_>>>()
        };
        Ok(match (origin, self.model) {
            (Origin::Recipe, _) => {
                let signature = recipe::signature(flagged);
                let trusted = self.store.off_thread(move |store| store.trusted_recipe(&signature)).await?;
                trusted.and_then(|recipe| placed(recipe.edits()))
            }
            (Origin::Rule, _) if rule_knows_all => Some(distinct(by_rule())),
            (Origin::Model, Some(client)) if !rule_knows_all => {
                match model::write_patch(client, flagged).await {
                    Ok(edits) => {
                        placed(&edits).filter(|own| !own.is_empty()).map(|own| distinct(by_rule().chain(own)))
                    }
                    Err(cause) => {
                        notes.push(format!("The model wrote no patch for {}: {cause}.", flagged.rule.id()));
                        None
                    }
                }
            }
            _ => None,
        })
    }

    async fn try_out(
        &self,
        origin: Origin,
        flagged: &Flagged,
        changes: &[Change],
        repairs: &mut Repairs,
    ) -> Result<bool, Error> {
        let id = flagged.rule.id();
        let patch = Patch::new(format!("{id}.{}", origin.as_str()), [id]).with_origin(origin.as_str());
        if !changes.iter().all(edit::is_allowed) {
            repairs.patches.push(patch.with_note("Not tried: it holds a change that no patch may make."));
            return Ok(false);
        }
        let patch = patch.with_changes(changes.iter().cloned());
        let patch = match self.trial(flagged, changes).await {
            Ok(Some(trial)) => {
                let used = RecipeUse::new(flagged, changes, &trial);
                let is_kept = trial.is_verified() || matches!(origin, Origin::Recipe);
                let recipe =
                    used.as_ref().filter(|_| is_kept).map(|used| used.id.clone()).unwrap_or_default();
                repairs.uses.extend(used);
                patch
                    .with_verified(trial.is_verified())
                    .with_note(trial.note())
                    .with_recipe(recipe)
                    .with_diff(trial.diff)
            }
            Ok(None) => patch.with_note("Not tried: a fresh load does not have the same elements."),
            Err(Failure::Site(_, detail)) => {
                patch.with_note(format!("Not tried: in a fresh load, {detail}."))
            }
            Err(Failure::Own(error)) => return Err(error),
        };
        let is_verified = patch.is_verified();
        repairs.patches.push(patch);
        Ok(is_verified)
    }

    async fn trial(&self, flagged: &Flagged, changes: &[Change]) -> Result<Option<Trial>, Failure> {
        let page = Page::load(self.browser, self.url, self.options.timeout).await?;
        Trial::run(&page, self.options.task(), flagged, changes).await
    }
}

/// Several elements may need the same change to their common ancestor.
fn distinct(changes: impl Iterator<Item = Change>) -> Vec<Change> {
    let mut seen = std::collections::BTreeSet::new();
    changes.filter(|change| seen.insert(change.clone())).collect()
}

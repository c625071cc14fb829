use agentglass_ax::{Change, Confidence, RecipeStats, Signals};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::SCHEMA_VERSION;
use crate::edit::Edit;
use crate::flagged::Flagged;
use crate::trial::Trial;

const ID_BYTES: usize = 8;

/// A patch that was verified once, kept for findings of the same signature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Recipe {
    id: String,
    /// A hash of the rule and of the elements' markup.
    signature: String,
    rule: String,
    /// Each change names its element by its place in the finding, from 0.
    changes: Vec<Edit>,
    #[serde(flatten)]
    stats: RecipeStats,
    confidence: f64,
    /// Whether the recipe is used in place of a model call.
    cache_hit: bool,
    signals: Signals,
}

impl Recipe {
    pub(crate) fn new(
        id: String,
        signature: String,
        rule: String,
        changes: Vec<Edit>,
        stats: RecipeStats,
    ) -> Self {
        let rated = stats.confidence();
        let (confidence, cache_hit, signals) = (rated.value(), rated.is_cache_hit(), rated.signals());
        Self { id, signature, rule, changes, stats, confidence, cache_hit, signals }
    }

    /// The id that a patch gives as its `recipe`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// What a finding must match: a hash of the rule and of the elements' markup.
    pub fn signature(&self) -> &str {
        &self.signature
    }

    /// The rule whose finding it repairs.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// What has happened to it so far.
    pub fn stats(&self) -> RecipeStats {
        self.stats
    }

    /// How far it is trusted, and whether it is served.
    pub fn confidence(&self) -> Confidence {
        self.stats.confidence()
    }

    /// What it does. In place of a selector stands the element's place in the finding, from 0.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        let change = |edit: &Edit| {
            Change::new(&edit.action, edit.element.to_string()).with_name(&edit.name).with_value(&edit.value)
        };
        self.changes.iter().map(change)
    }

    pub(crate) fn edits(&self) -> &[Edit] {
        &self.changes
    }
}

/// Recipes, as `agentready ax recipe` prints them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct RecipeList {
    schema_version: u32,
    recipes: Vec<Recipe>,
}

impl RecipeList {
    /// These recipes, in this order.
    pub fn new(recipes: impl IntoIterator<Item = Recipe>) -> Self {
        Self { schema_version: SCHEMA_VERSION, recipes: recipes.into_iter().collect() }
    }

    /// The recipes.
    pub fn recipes(&self) -> &[Recipe] {
        &self.recipes
    }
}

/// What a customer did with a patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Decision {
    /// Took it into the site.
    Merge,
    /// Turned it down.
    Reject,
}

/// One trial of a patch, as the recipe that it is or would become.
#[derive(Clone, Debug)]
pub(crate) struct RecipeUse {
    pub id: String,
    pub signature: String,
    pub rule: &'static str,
    pub edits: Vec<Edit>,
    pub succeeded: bool,
    pub regressed: bool,
}

impl RecipeUse {
    /// `None` for a patch that reaches outside its finding, and so fits no other page.
    pub(crate) fn new(flagged: &Flagged, changes: &[Change], trial: &Trial) -> Option<Self> {
        let edits: Vec<_> =
            changes.iter().map(|change| Edit::from_change(change, &flagged.hits)).collect::<Option<_>>()?;
        let signature = signature(flagged);
        let steps: Value =
            edits.iter().map(|edit| json!([edit.element, edit.action, edit.name, edit.value])).collect();
        Some(Self {
            id: hex::encode(&Sha256::digest(json!([signature, steps]).to_string())[..ID_BYTES]),
            signature,
            rule: flagged.rule.id(),
            edits,
            succeeded: trial.is_gone,
            regressed: !trial.regressions.is_empty(),
        })
    }
}

/// The rule's own repair is part of it: two bare fields with different captions are different findings.
pub(crate) fn signature(flagged: &Flagged) -> String {
    let values = |changes: &[Change]| changes.iter().map(Change::value).collect::<Value>();
    let elements: Value = flagged.hits.iter().map(|hit| json!([hit.shape, values(&hit.changes)])).collect();
    hex::encode(Sha256::digest(json!([flagged.rule.id(), elements]).to_string()))
}

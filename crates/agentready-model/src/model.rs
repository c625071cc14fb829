//! A list of checks with their weights, and the builder that changes one.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Check, CheckId, Error, ErrorKind, Sector, v1};

const SCHEMA_VERSION: u32 = 1;
const DEFAULT_MINIMUM_WEIGHT: u64 = 30;

/// The checks that make a score, in the order that reports list them, for a site of one sector.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(try_from = "Definition", into = "Definition")]
pub struct Model(Definition);

/// A model as a file holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Definition {
    #[serde(default = "schema_version")]
    schema_version: u32,
    name: String,
    sector: Sector,
    /// A site with less weight measured gets no score.
    #[serde(default = "default_minimum_weight")]
    minimum_weight: u64,
    checks: Vec<Check>,
}

fn schema_version() -> u32 {
    SCHEMA_VERSION
}

fn default_minimum_weight() -> u64 {
    DEFAULT_MINIMUM_WEIGHT
}

impl Model {
    /// The published model: 45 checks, of which those that apply to `sector` weigh 100 together.
    ///
    /// Its ids, weights and flags never change.
    pub fn v1(sector: Sector) -> Self {
        Self(Definition { checks: v1::checks(), ..Self::builder(v1::NAME, sector).definition })
    }

    /// Starts a model of your own with no checks. Reports carry its `name`.
    ///
    /// ```
    /// use agentready_model::{Category, Check, Model, Sector};
    ///
    /// let model = Model::builder("feed-only", Sector::Store)
    ///     .with_check(Check::new("feed.fresh", Category::ProductData, 5))
    ///     .with_minimum_weight(5)
    ///     .build()?;
    /// assert_eq!((model.name(), model.minimum_weight()), ("feed-only", 5));
    /// # Ok::<(), agentready_model::Error>(())
    /// ```
    pub fn builder(name: impl Into<String>, sector: Sector) -> ModelBuilder {
        let definition = Definition {
            schema_version: SCHEMA_VERSION,
            name: name.into(),
            sector,
            minimum_weight: DEFAULT_MINIMUM_WEIGHT,
            checks: Vec::new(),
        };
        ModelBuilder { definition, unknown: None }
    }

    /// Starts a model of your own from this one's checks. Reports carry its `name`.
    pub fn to_builder(&self, name: impl Into<String>) -> ModelBuilder {
        ModelBuilder { definition: Definition { name: name.into(), ..self.0.clone() }, unknown: None }
    }

    /// `v1`, or the name that its author gave it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The kind of site that it scores.
    pub fn sector(&self) -> Sector {
        self.0.sector
    }

    /// The least measured weight that gets a score: 30 unless the model sets another.
    pub fn minimum_weight(&self) -> u64 {
        self.0.minimum_weight
    }

    /// Every check, the other sectors' included.
    pub fn checks(&self) -> &[Check] {
        &self.0.checks
    }

    /// The check with that id.
    pub fn check(&self, id: impl AsRef<str>) -> Option<&Check> {
        self.checks().iter().find(|check| check.id() == id.as_ref())
    }

    /// The weight of the checks that apply to its sector.
    pub fn total_weight(&self) -> u64 {
        self.applicable().map(|check| u64::from(check.weight())).sum()
    }

    fn applicable(&self) -> impl Iterator<Item = &Check> {
        self.checks().iter().filter(|check| check.applies_to(self.sector()))
    }

    fn scores_like(&self, other: &Self) -> bool {
        let terms =
            |c: &Check| (c.id().clone(), c.category(), c.weight(), c.is_critical(), c.is_eliminating());
        self.minimum_weight() == other.minimum_weight()
            && self.applicable().map(terms).eq(other.applicable().map(terms))
    }
}

impl TryFrom<Definition> for Model {
    type Error = Error;

    fn try_from(definition: Definition) -> Result<Self, Error> {
        if definition.schema_version != SCHEMA_VERSION {
            let found = definition.schema_version;
            let message = format!("schema_version is {found}, but this release reads {SCHEMA_VERSION}");
            return Err(Error::new(ErrorKind::UnsupportedVersion, message));
        }
        if definition.name.trim().is_empty() {
            return Err(Error::new(ErrorKind::InvalidName, "the model's name is empty"));
        }
        let mut seen = BTreeSet::new();
        for check in &definition.checks {
            let id = check.id().as_str();
            if id.trim().is_empty() {
                return Err(Error::new(ErrorKind::InvalidName, "a check's id is empty"));
            }
            if check.weight() == 0 {
                let message = format!("check {id:?} has weight 0: give it a weight or leave it out");
                return Err(Error::new(ErrorKind::ZeroWeight, message));
            }
            if !seen.insert(id) {
                return Err(Error::new(ErrorKind::RepeatedCheck, format!("check {id:?} is listed twice")));
            }
        }
        let model = Self(definition);
        if model.name() == v1::NAME && !model.scores_like(&Self::v1(model.sector())) {
            let message = "this model differs from the published \"v1\": give it a name of its own";
            return Err(Error::new(ErrorKind::InvalidName, message));
        }
        Ok(model)
    }
}

impl From<Model> for Definition {
    fn from(model: Model) -> Self {
        model.0
    }
}

/// Assembles a [`Model`]. Mistakes surface in [`build`](Self::build).
#[derive(Clone, Debug)]
#[must_use]
pub struct ModelBuilder {
    definition: Definition,
    unknown: Option<CheckId>,
}

impl ModelBuilder {
    /// Adds a check after the others.
    pub fn with_check(mut self, check: Check) -> Self {
        self.definition.checks.push(check);
        self
    }

    /// Removes a check.
    pub fn without_check(mut self, id: impl Into<CheckId>) -> Self {
        if let Some(index) = self.position(id.into()) {
            self.definition.checks.remove(index);
        }
        self
    }

    /// Changes a check's weight.
    pub fn with_weight(mut self, id: impl Into<CheckId>, weight: u32) -> Self {
        if let Some(index) = self.position(id.into()) {
            self.definition.checks[index].set_weight(weight);
        }
        self
    }

    /// Changes the kind of site that the model scores.
    pub fn with_sector(mut self, sector: Sector) -> Self {
        self.definition.sector = sector;
        self
    }

    /// Changes the least measured weight that gets a score. The default of 30 suits a total near 100.
    pub fn with_minimum_weight(mut self, weight: u64) -> Self {
        self.definition.minimum_weight = weight;
        self
    }

    /// The model. Fails on a zero weight, an empty, repeated or unknown id, and a changed model named `v1`.
    pub fn build(self) -> Result<Model, Error> {
        match self.unknown {
            Some(id) => Err(Error::new(ErrorKind::UnknownCheck, format!("the model has no check \"{id}\""))),
            None => self.definition.try_into(),
        }
    }

    fn position(&mut self, id: CheckId) -> Option<usize> {
        let index = self.definition.checks.iter().position(|check| *check.id() == id);
        if index.is_none() {
            self.unknown.get_or_insert(id);
        }
        index
    }
}

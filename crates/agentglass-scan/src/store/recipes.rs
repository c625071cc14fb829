use agentglass_ax::RecipeStats;
use rusqlite::{Connection, Params, Row, params};
use url::Url;

use super::{Store, Trouble, count};
use crate::recipe::RecipeUse;
use crate::{Decision, Error, ErrorKind, Recipe};

impl Store {
    /// Every recipe, the most trusted first.
    pub fn recipes(&self) -> Result<Vec<Recipe>, Error> {
        self.read(|connection| select(connection, "true", []))
    }

    /// Counts a customer's decision on a recipe, and returns the recipe as it then stands.
    pub fn decide(&self, recipe: &str, decision: Decision) -> Result<Recipe, Error> {
        let id = recipe.trim().to_lowercase();
        let decided = self.write(|connection| {
            connection.execute(
                "UPDATE patch_recipes SET customer_merge_count = customer_merge_count + ?,
                 customer_reject_count = customer_reject_count + ? WHERE id = ?",
                params![decision == Decision::Merge, decision == Decision::Reject, id],
            )?;
            Ok(select(connection, "id = ?", [&id])?.pop())
        })?;
        decided
            .ok_or_else(|| Error::new(ErrorKind::UnknownRecipe, format!("no recipe has the id {recipe:?}")))
    }

    /// The most trusted recipe for a signature, if it has reached the threshold.
    pub(crate) fn trusted_recipe(&self, signature: &str) -> Result<Option<Recipe>, Error> {
        let recipes = self.read(|connection| select(connection, "signature = ?", [signature]))?;
        Ok(recipes.into_iter().find(|recipe| recipe.confidence().is_cache_hit()))
    }
}

/// Only a verified patch becomes a recipe. After that, every trial of it counts.
pub(super) fn count_use(connection: &Connection, used: &RecipeUse, url: &str) -> Result<(), Trouble> {
    if used.succeeded && !used.regressed {
        connection.execute(
            "INSERT INTO patch_recipes (id, signature, rule, changes) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
            params![used.id, used.signature, used.rule, serde_json::to_string(&used.edits)?],
        )?;
        connection.execute(
            "INSERT INTO recipe_sites VALUES (?, ?) ON CONFLICT DO NOTHING",
            [&used.id, &site(url)],
        )?;
    }
    connection.execute(
        "UPDATE patch_recipes SET
             success_count = success_count + ?2, failure_count = failure_count + (NOT ?2),
             regression_count = regression_count + ?3, no_regression_count = no_regression_count + (NOT ?3),
             cross_site_match_count = (SELECT max(count(*) - 1, 0) FROM recipe_sites WHERE recipe = ?1)
         WHERE id = ?1",
        params![used.id, used.succeeded, used.regressed],
    )?;
    Ok(())
}

/// The host without `www.`, and the port unless it is the usual one.
fn site(url: &str) -> String {
    Url::parse(url).map(|url| url.authority().trim_start_matches("www.").to_owned()).unwrap_or_default()
}

fn select(
    connection: &Connection,
    condition: &'static str,
    params: impl Params,
) -> Result<Vec<Recipe>, Trouble> {
    let mut query =
        connection.prepare(&format!("SELECT * FROM patch_recipes WHERE {condition} ORDER BY rowid"))?;
    let mut recipes: Vec<_> = query.query_and_then(params, read)?.collect::<Result<_, _>>()?;
    // Floats that are not negative sort as their bits do.
    recipes.sort_by_cached_key(|recipe| std::cmp::Reverse(recipe.confidence().value().to_bits()));
    Ok(recipes)
}

fn read(row: &Row) -> Result<Recipe, Trouble> {
    let stats = RecipeStats::default()
        .with_trials(count(row, "success_count")?, count(row, "failure_count")?)
        .with_decisions(count(row, "customer_merge_count")?, count(row, "customer_reject_count")?)
        .with_regression_checks(count(row, "no_regression_count")?, count(row, "regression_count")?)
        .with_cross_site_matches(count(row, "cross_site_match_count")?);
    let changes = serde_json::from_str(&row.get::<_, String>("changes")?)?;
    Ok(Recipe::new(row.get("id")?, row.get("signature")?, row.get("rule")?, changes, stats))
}

//! The stored patch recipes.

use std::fmt::{self, Write};

use agentglass_scan::RecipeList;

use super::confidence::figure;
use crate::ToText;
use crate::text::{BOLD, paint, plain, written};

const SHOWN_CHANGES: usize = 3;

impl ToText for RecipeList {
    fn to_ansi(&self) -> String {
        written(|text| write(text, self))
    }
}

fn write(text: &mut String, list: &RecipeList) -> fmt::Result {
    if list.recipes().is_empty() {
        writeln!(text, "No patch has been verified yet.")?;
    }
    for recipe in list.recipes() {
        let (id, confidence, stats) = (paint(BOLD, plain(recipe.id())), recipe.confidence(), recipe.stats());
        let standing = if confidence.is_cache_hit() { "served" } else { "not served below 0.62" };
        writeln!(text, "{id}  {}  confidence {}, {standing}", plain(recipe.rule()), figure(&confidence))?;
        writeln!(
            text,
            "  worked {}, failed {}, regressions {}, merged {}, rejected {}, further sites {}",
            stats.success_count(),
            stats.failure_count(),
            stats.regression_count(),
            stats.customer_merge_count(),
            stats.customer_reject_count(),
            stats.cross_site_match_count(),
        )?;
        for change in recipe.changes().take(SHOWN_CHANGES) {
            writeln!(
                text,
                "  {}",
                plain(format!("{} {} {}", change.action(), change.name(), change.value()).trim_end())
            )?;
        }
        if recipe.changes().count() > SHOWN_CHANGES {
            writeln!(text, "  …")?;
        }
    }
    Ok(())
}

//! The fifth floor: the checks, one file each. A rule is a function from the [`Site`] to a [`Verdict`].

mod access;
mod action;
mod consistency;
mod data;
mod hotel;
mod over_pages;
mod registry;
mod service;
mod shared;
mod store;
mod trust;
mod verdict;

use agentready_model::{CheckId, CheckResult, Credit, Model};

use crate::gather::site::Site;
use registry::{RULES, Scope};

pub(crate) use access::robots_agents::{agents_by_weight, is_critical as is_critical_agent};
pub(crate) use data::markup_valid::count_blocks as markup_blocks;
pub(crate) use over_pages::{critical_over, mean_over, no_pages, unreadable};
pub(crate) use store::facts_match::{by_policy as facts_match_by_policy, policy_days};
pub(crate) use verdict::{Verdict, share};

/// A result for each check of the model's sector that has a rule here, in the model's order.
pub(crate) fn run(model: &Model, site: &Site) -> Vec<CheckResult> {
    run_scopes(model, site, &[Scope::Page, Scope::Site])
}

/// As [`run`], with only the rules that can judge a page alone.
pub(crate) fn run_on_page(model: &Model, site: &Site) -> Vec<CheckResult> {
    run_scopes(model, site, &[Scope::Page])
}

fn run_scopes(model: &Model, site: &Site, scopes: &[Scope]) -> Vec<CheckResult> {
    let applicable = model.checks().iter().filter(|check| check.applies_to(model.sector()));
    applicable
        .filter_map(|check| {
            let (id, scope, rule) =
                RULES.iter().find(|(id, scope, _)| check.id() == id && scopes.contains(scope))?;
            let verdict = rule(site);
            let rests_on_pages = match scope {
                Scope::Page => verdict.credit() > Some(Credit::ZERO),
                Scope::Site => id == CheckId::ACCESS_BOT_RESPONSE && verdict.credit() == Some(Credit::FULL),
            };
            let doubt = rests_on_pages.then(|| over_pages::shut_behind_home(site)).flatten();
            Some(doubt.unwrap_or(verdict).into_result(check))
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use agentready_model::Sector;

    use super::*;

    #[test]
    fn every_published_check_has_a_rule() {
        let model = Model::v1(Sector::Store);
        let published: Vec<_> = model.checks().iter().map(|check| check.id().as_str()).collect();
        assert_eq!(published, RULES.iter().map(|rule| rule.0.as_str()).collect::<Vec<_>>());
    }
}

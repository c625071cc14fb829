//! A robots.txt prepared for millions of questions, as a log asks them.

use std::collections::{BTreeMap, BTreeSet};

use aho_corasick::{AhoCorasick, packed};

use super::{Robots, Rule, pattern};

/// A longer path may hold a rule's text so often that trying each rule once is quicker.
const MAX_SEARCHED_BYTES: usize = 2048;

/// Gives the verdicts of [`Robots::verdict`] for a fixed set of agents, without reasons and much faster.
///
/// ```
/// use agentready_checks::Robots;
///
/// let matcher = Robots::parse("User-agent: GPTBot\nDisallow: /*?sort=").matcher(["GPTBot", "ClaudeBot"]);
/// assert!(!matcher.allows("GPTBot", b"/tea?sort=price") && matcher.allows("ClaudeBot", b"/tea?sort=price"));
/// ```
#[derive(Clone, Debug)]
pub struct RobotsMatcher {
    /// Each agent with the position of its rules. Most agents share those of `*`.
    agents: Vec<(String, usize)>,
    sets: Vec<RuleSet>,
}

#[derive(Clone, Debug)]
struct RuleSet {
    /// The rules that can match only a path in which `search` finds their text.
    searched: Vec<Rule>,
    search: Option<AhoCorasick>,
    /// Rules out most paths more quickly than `search`, unless there are too many rules for it.
    first_look: Option<packed::Searcher>,
    /// The rules without text worth searching for, such as `Disallow: /`.
    others: Vec<Rule>,
}

impl Robots {
    /// Prepares the rules of these agents for many questions.
    pub fn matcher(&self, agents: impl IntoIterator<Item = impl Into<String>>) -> RobotsMatcher {
        let (mut sets, mut positions) = (Vec::new(), BTreeMap::new());
        let agents = agents.into_iter().map(Into::into).map(|agent: String| {
            let rules: Vec<_> = self.groups_for(&agent).flat_map(|group| &group.rules).collect();
            let lines: Vec<_> = rules.iter().map(|rule| rule.line).collect();
            let position = *positions.entry(lines).or_insert_with(|| {
                sets.push(RuleSet::new(rules));
                sets.len() - 1
            });
            (agent, position)
        });
        RobotsMatcher { agents: agents.collect(), sets }
    }
}

impl RobotsMatcher {
    /// Whether `agent` may fetch `target`, a path with its query. An agent that was not prepared may.
    pub fn allows(&self, agent: &str, target: &[u8]) -> bool {
        let Some((_, position)) = self.agents.iter().find(|(name, _)| name == agent) else { return true };
        match memchr::memchr2(b'%', b'#', target) {
            None => self.sets[*position].allows(target),
            Some(_) => {
                let text = String::from_utf8_lossy(target);
                self.sets[*position].allows(&pattern::normalise(text.split('#').next().unwrap_or_default()))
            }
        }
    }
}

impl RuleSet {
    fn new(rules: Vec<&Rule>) -> Self {
        let (searched, others): (Vec<_>, _) =
            rules.into_iter().cloned().partition(|rule| rule.pattern.needle().len() > 1);
        let needles = || searched.iter().map(|rule| rule.pattern.needle());
        let search = AhoCorasick::builder().prefilter(false).build(needles()).ok();
        // Rules and paths start alike, as with `/products/`, so the ends tell them apart sooner.
        let ends: BTreeSet<_> = needles().map(|needle| &needle[needle.len().saturating_sub(4)..]).collect();
        let first_look = packed::Searcher::new(ends);
        Self { searched, search, first_look, others }
    }

    fn allows(&self, path: &[u8]) -> bool {
        let mut deciding = None;
        let mut weigh = |rule: &Rule| {
            if rule.pattern.matches(path) {
                deciding = deciding.max(Some((rule.pattern.specificity(), rule.allows)));
            }
        };
        self.others.iter().for_each(&mut weigh);
        match self.search.as_ref().filter(|_| self.searched.len() > 4 && path.len() <= MAX_SEARCHED_BYTES) {
            Some(_) if self.first_look.as_ref().is_some_and(|look| look.find(path).is_none()) => {}
            Some(search) => {
                search.find_overlapping_iter(path).for_each(|found| weigh(&self.searched[found.pattern()]))
            }
            None => self.searched.iter().for_each(weigh),
        }
        path == b"/robots.txt" || deciding.is_none_or(|(_, allows)| allows)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(testkit::seeded(64))]

        #[test]
        fn it_agrees_with_the_verdict(
            rules in prop::collection::vec(r"(Allow|Disallow): /(a|b|/|\*|\?|%61){0,4}\$?", 0..12),
            paths in prop::collection::vec(r"/(a|b|/|\?|%61|%2F|#){0,6}", 20),
        ) {
            let robots = Robots::parse(format!("User-agent: Googlebot\n{}\nUser-agent: *\nDisallow: /b", rules.join("\n")));
            let matcher = robots.matcher(["Applebot", "GPTBot"]);
            for (agent, path) in ["Applebot", "GPTBot"].into_iter().flat_map(|agent| paths.iter().map(move |path| (agent, path))) {
                prop_assert_eq!(matcher.allows(agent, path.as_bytes()), robots.verdict(agent, path).unwrap().is_allowed());
            }
        }
    }
}

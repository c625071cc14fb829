//! Finds a bot's name in an agent, and tells a claim from a mention.

use std::ops::Range;

use aho_corasick::{AhoCorasick, packed};
use memchr::memmem;

use super::agent::is_name_byte;
use crate::{Bot, text};

#[derive(Clone, Debug)]
pub struct BotNames {
    /// Tells quickly whether there is any name, where the processor can. Only `all` can list names that overlap.
    any: Option<packed::Searcher>,
    all: Option<AhoCorasick>,
}

impl BotNames {
    pub fn new(bots: &[Bot]) -> Self {
        // Building fails only past two thousand million states.
        let names = || bots.iter().map(|bot| bot.name().to_ascii_lowercase());
        Self {
            any: packed::Searcher::new(names()),
            all: AhoCorasick::builder().prefilter(false).build(names()).ok(),
        }
    }

    /// The position of the bot that a lower-case agent claims to be. The first claim counts.
    pub fn find(&self, agent: &[u8]) -> Option<usize> {
        if let Some(any) = &self.any {
            any.find(agent)?;
        }
        let mut names = self.all.as_ref()?.find_overlapping_iter(agent);
        let claim = names.find(|name| !name.is_empty() && is_claim(agent, name.range()))?;
        (!is_borrowed(agent, claim.range())).then(|| claim.pattern().as_usize())
    }
}

/// Whether the name is a word of its own: no part of a longer name, an address or a comparison.
fn is_claim(agent: &[u8], name: Range<usize>) -> bool {
    let (before, after) = (&agent[..name.start], &agent[name.end..]);
    let starts = !before.last().is_some_and(|byte| is_name_byte(byte) || b"/.@=#".contains(byte));
    let ends = match after {
        [b'.', next, ..] => !next.is_ascii_alphabetic(),
        [next, ..] => !is_name_byte(next) && *next != b'@',
        [] => true,
    };
    let previous_word = before.trim_ascii_end().rsplit(|byte| !is_name_byte(byte)).next().unwrap_or_default();
    starts && ends && !matches!(previous_word, b"like" | b"not" | b"fake" | b"unlike")
}

/// Whether another bot has copied the clause into its own agent, which then names two sites or two bots.
fn is_borrowed(agent: &[u8], name: Range<usize>) -> bool {
    let mut sites = memmem::find_iter(agent, b"://").map(|at| {
        let host =
            agent[at + 3..].split(|byte| !is_name_byte(byte) && *byte != b'.').next().unwrap_or_default();
        host.rsplit(|&byte| byte == b'.').nth(1)
    });
    let first_site = sites.next();
    let is_other_bot = |product: &[u8]| match text::split_once(product, b'/') {
        Some((other, [b'0'..=b'9', ..])) => other.ends_with(b"bot") && other != &agent[name.clone()],
        _ => false,
    };
    sites.any(|site| Some(site) != first_site)
        || agent[..name.start].split(|byte| b" ;(".contains(byte)).any(is_other_bot)
}

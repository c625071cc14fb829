//! Tells automation from people, for agents that name no bot of the table. All text here is lower case.
//!
//! A browser's agent is regular: a platform in brackets, an engine, then products. So an agent is
//! automation if it has a telling word, gives a contact address, or lacks that shape.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::agent::{Why, widen};
use super::shape::Shape;
use super::words::{Mark, TABLES, TOP_LEVEL_DOMAINS};
use crate::text::contains;

/// A service's name up to this long may be a phone's too.
const SHORT_WORD: usize = 7;

struct Words {
    matcher: AhoCorasick,
    /// For each pattern: its table, and whether it must start and end a word.
    rules: Vec<(Mark, bool, bool)>,
}

static WORDS: LazyLock<Option<Words>> = LazyLock::new(|| {
    let entries =
        || TABLES.iter().flat_map(|(mark, words)| words.split('|').map(|word| (*mark, word.trim_ascii())));
    let patterns = entries().map(|(_, word)| word.trim_matches(['^', '$']));
    let matcher = AhoCorasick::builder().kind(Some(AhoCorasickKind::DFA)).build(patterns).ok()?;
    Some(Words {
        matcher,
        rules: entries().map(|(mark, word)| (mark, word.starts_with('^'), word.ends_with('$'))).collect(),
    })
});

/// The words of all tables that an agent has, in order.
pub struct Marks(Vec<(Mark, Range<usize>)>);

impl Marks {
    fn of(agent: &[u8]) -> Self {
        let Some(words) = &*WORDS else { return Self(Vec::new()) };
        let is_letter =
            |at: Option<usize>| at.and_then(|at| agent.get(at)).is_some_and(u8::is_ascii_alphabetic);
        let found = words.matcher.find_overlapping_iter(agent).filter_map(|found| {
            let (mark, starts, ends) = words.rules[found.pattern()];
            let is_inside =
                (starts && is_letter(found.start().checked_sub(1))) || (ends && is_letter(Some(found.end())));
            (!is_inside).then(|| (mark, found.range()))
        });
        Self(found.collect())
    }

    pub fn has(&self, wanted: Mark) -> bool {
        self.0.iter().any(|(mark, _)| *mark == wanted)
    }

    pub fn has_within(&self, wanted: Mark, part: &Range<usize>) -> bool {
        self.0.iter().any(|(mark, at)| *mark == wanted && part.contains(&at.start))
    }

    fn is_excused(&self, word: &Range<usize>) -> bool {
        self.0
            .iter()
            .any(|(mark, at)| *mark == Mark::Harmless && at.start <= word.start && word.end <= at.end)
    }
}

pub fn automation(agent: &[u8]) -> Option<Why> {
    let marks = Marks::of(agent);
    let shape = Shape::of(agent, &marks);
    // Phone makers choose any name, and apps repeat it later in the agent.
    let is_device_name = |word: &Range<usize>| contains(shape.device, &agent[widen(agent, word)]);
    let tells = |(mark, word): &&(Mark, Range<usize>)| match mark {
        Mark::Service => !marks.is_excused(word) && (word.len() > SHORT_WORD || !is_device_name(word)),
        Mark::Strong => !marks.is_excused(word) && !is_device_name(word),
        Mark::Weak => !shape.is_personal_device && !marks.has(Mark::Browser) && !marks.is_excused(word),
        _ => false,
    };
    if let Some((_, word)) = marks.0.iter().find(tells) {
        return Some(Why::Word(word.clone()));
    }
    if marks.has(Mark::Link) || has_address(agent, shape.is_personal_device) {
        return Some(Why::Contact);
    }
    shape.fault(agent, &marks)
}

/// Whether there is a mail address, or a domain name. Apps on phones are often named after their domain.
fn has_address(agent: &[u8], needs_mail: bool) -> bool {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b".-_@".contains(byte);
    let mut dots =
        memchr::memchr_iter(b'.', agent).filter(|&at| agent.get(at + 1).is_some_and(u8::is_ascii_alphabetic));
    dots.any(|at| {
        let name = agent[..at].rsplit(|byte| !is_part(byte)).next().unwrap_or_default();
        let ending = agent[at + 1..].split(|byte| !is_part(byte)).next().unwrap_or_default();
        let is_app_id = name.starts_with(b"com.") || name.starts_with(b"org.");
        name.iter().any(u8::is_ascii_alphabetic)
            && TOP_LEVEL_DOMAINS.split(' ').any(|known| known.as_bytes() == ending)
            && (name.contains(&b'@') || !(needs_mail || is_app_id))
    })
}

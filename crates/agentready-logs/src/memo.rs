//! Remembers the answers to questions that a log asks millions of times.

use std::hash::{BuildHasher, Hasher};

use foldhash::quality::RandomState;
use hashbrown::HashTable;

/// A full memo starts afresh. At this size it takes about 4 MiB.
const MAX_ANSWERS: usize = 200_000;

/// Questions are known by a randomly seeded 64-bit hash alone, which keeps the table within the processor's
/// cache. Two in a full memo collide with a chance of about one in a thousand million.
#[derive(Debug)]
pub struct Memo<V> {
    answers: HashTable<(u64, V)>,
    state: RandomState,
}

impl<V: Copy> Memo<V> {
    pub fn new() -> Self {
        Self { answers: HashTable::new(), state: RandomState::default() }
    }

    #[inline(always)]
    pub fn recall(&mut self, question: &[u8], work_out: impl FnOnce() -> V) -> V {
        let mut hasher = self.state.build_hasher();
        hasher.write(question);
        let hash = hasher.finish();
        match self.answers.find(hash, |known| known.0 == hash) {
            Some(known) => known.1,
            None => self.learn(hash, work_out),
        }
    }

    #[cold]
    fn learn(&mut self, hash: u64, work_out: impl FnOnce() -> V) -> V {
        if self.answers.len() >= MAX_ANSWERS {
            self.clear();
        }
        self.answers.insert_unique(hash, (hash, work_out()), |known| known.0).get().1
    }

    pub fn clear(&mut self) {
        self.answers.clear();
    }
}

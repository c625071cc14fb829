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

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self { answers: HashTable::new(), state: RandomState::default() }
    }
}

impl<V: Copy> Memo<V> {
    pub fn get(&self, question: &[u8]) -> Option<V> {
        self.find(self.hash(question))
    }

    #[inline(always)]
    pub fn recall(&mut self, question: &[u8], work_out: impl FnOnce() -> V) -> V {
        let hash = self.hash(question);
        match self.find(hash) {
            Some(answer) => answer,
            None => self.learn(hash, work_out),
        }
    }

    #[inline(always)]
    pub fn hash(&self, question: &[u8]) -> u64 {
        let mut hasher = self.state.build_hasher();
        hasher.write(question);
        hasher.finish()
    }

    #[inline(always)]
    pub fn find(&self, hash: u64) -> Option<V> {
        self.answers.find(hash, |known| known.0 == hash).map(|known| known.1)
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

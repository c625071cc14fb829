//! A map from byte strings that keeps all its keys in one buffer, so that a lookup never allocates.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// What a key may take on average. Long keys fill a table before its count does.
const BYTES_PER_KEY: usize = 96;

#[derive(Clone, Debug)]
pub struct Table<V> {
    keys: Vec<u8>,
    entries: Vec<Entry<V>>,
    index: HashTable<usize>,
    state: RandomState,
}

#[derive(Clone, Debug)]
struct Entry<V> {
    start: usize,
    end: usize,
    value: V,
}

impl<V> Default for Table<V> {
    fn default() -> Self {
        Self { keys: Vec::new(), entries: Vec::new(), index: HashTable::new(), state: RandomState::default() }
    }
}

impl<V> Table<V> {
    #[inline]
    pub fn position(&self, key: &[u8]) -> Option<usize> {
        let is_key = |&at: &usize| &self.keys[self.entries[at].start..self.entries[at].end] == key;
        self.index.find(hash(&self.state, key), is_key).copied()
    }

    /// Draws what looking up these keys will read into the processor's cache. Step by step for all keys,
    /// because then the waits for memory overlap.
    pub fn preload<'a>(&self, keys: impl Iterator<Item = &'a [u8]>) {
        let hashes: Vec<_> = keys.map(|key| hash(&self.state, key)).collect();
        let positions: Vec<_> = hashes.iter().filter_map(|hash| self.index.iter_hash(*hash).next()).collect();
        let entries: Vec<_> = positions.iter().map(|at| &self.entries[**at]).collect();
        let ends = entries.iter().flat_map(|entry| [entry.start, entry.end.saturating_sub(1)]);
        std::hint::black_box(ends.filter_map(|at| self.keys.get(at)).fold(0, |all, byte| all | byte));
    }

    /// The value at a position that this table gave out.
    #[inline]
    pub fn at(&mut self, position: usize) -> &mut V {
        &mut self.entries[position].value
    }

    /// Adds a key that is not there yet.
    pub fn insert(&mut self, key: &[u8], value: V) -> usize {
        let Self { keys, entries, index, state } = self;
        let (position, start) = (entries.len(), keys.len());
        keys.extend_from_slice(key);
        entries.push(Entry { start, end: keys.len(), value });
        index.insert_unique(hash(state, key), position, |&at| {
            hash(state, &keys[entries[at].start..entries[at].end])
        });
        position
    }

    pub fn is_full(&self, max_keys: usize) -> bool {
        self.entries.len() >= max_keys
            || self.keys.len() >= max_keys.saturating_mul(BYTES_PER_KEY).max(1 << 20)
    }

    /// The key's value, made if there is room.
    #[inline]
    pub fn entry(&mut self, key: &[u8], max_keys: usize) -> Option<&mut V>
    where
        V: Default,
    {
        let position = match self.position(key) {
            Some(position) => position,
            None if self.is_full(max_keys) => return None,
            None => self.insert(key, V::default()),
        };
        Some(self.at(position))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[u8], &V)> {
        self.iter_from(0)
    }

    pub fn iter_from(&self, position: usize) -> impl Iterator<Item = (&[u8], &V)> + Clone {
        self.entries[position..].iter().map(|entry| (&self.keys[entry.start..entry.end], &entry.value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&[u8], &mut V)> {
        self.entries.iter_mut().map(|entry| (&self.keys[entry.start..entry.end], &mut entry.value))
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn clear(&mut self) {
        self.keys.clear();
        self.entries.clear();
        self.index.clear();
    }
}

#[inline]
fn hash(state: &RandomState, key: &[u8]) -> u64 {
    let mut hasher = state.build_hasher();
    hasher.write(key);
    hasher.finish()
}

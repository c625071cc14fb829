//! The hash that the index is keyed by, and sets of hashes that spare most words a look-up there. A set may
//! answer yes in error, and never no. The build script shares this file.

const BYTES_PER_SET: usize = 1 << 16;
pub(crate) const BYTES: usize = 4 * BYTES_PER_SET;
/// [`Set::Beginnings`] holds the lengths that this divides, and [`Set::InnerOpenings`] this length alone.
pub(crate) const STRIDE: usize = 3;
/// How many phrases the index has room for.
pub(crate) const SLOTS: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(crate) enum Set {
    /// Phrases that a word may go on after.
    OpenEnded,
    /// Phrases that end with a word.
    Closed,
    /// What longer phrases begin with.
    Beginnings,
    /// What the phrases that may start inside a word begin with.
    InnerOpenings,
}

/// The hash of the bytes so far.
#[derive(Clone, Copy)]
pub(crate) struct Hash(u32);

impl Hash {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        bytes.iter().fold(Self(1), |hash, &byte| hash.then(byte))
    }

    /// A quicker one, for [`Set::InnerOpenings`].
    pub(crate) fn of_opening(&[first, second, third]: &[u8; STRIDE]) -> Self {
        Self(u32::from_le_bytes([first, second, third, 0]).wrapping_mul(0x9e37_79b1))
    }

    pub(crate) fn then(self, byte: u8) -> Self {
        Self((self.0.rotate_left(5) ^ u32::from(byte)).wrapping_mul(0x9e37_79b1))
    }

    /// Its byte in the sieve, and its bit there. The three sets that are asked for the same hash share a cache line.
    pub(crate) fn place_in(self, set: Set) -> (usize, u32) {
        let byte = match (set, (self.0 >> 16) as usize) {
            (Set::InnerOpenings, index) => 3 * BYTES_PER_SET + index,
            (_, index) => 3 * index + set as usize,
        };
        (byte, self.0 >> 13 & 7)
    }

    /// The slots in which its phrase may be, up to the first empty one.
    pub(crate) fn slots(self) -> impl Iterator<Item = usize> {
        (0..SLOTS).map(move |step| (self.0 as usize / (u32::MAX as usize / SLOTS + 1) + step) % SLOTS)
    }
}

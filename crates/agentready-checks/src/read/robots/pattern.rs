//! Path patterns, matched in time linear in the path.

use memchr::memmem;

/// Escaping one of these changes an address, so `%2F` and `/` stay apart. Every other escape is undone.
const RESERVED: &[u8] = b":/?#[]@!&()+,;=%";

/// The value of an `Allow` or `Disallow` line.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    /// The literal runs between wildcards.
    pieces: Vec<Vec<u8>>,
    anchored: bool,
}

impl Pattern {
    pub fn new(text: &str) -> Self {
        let body = text.strip_suffix('$');
        Self { pieces: body.unwrap_or(text).split('*').map(normalise).collect(), anchored: body.is_some() }
    }

    /// The length that decides between two patterns that both match.
    pub fn specificity(&self) -> usize {
        self.pieces.iter().map(|piece| piece.len() + 1).sum::<usize>() + usize::from(self.anchored)
    }

    /// Text that every matching path holds: the last run of it that is more than one sign, as the rarest.
    pub fn needle(&self) -> &[u8] {
        self.pieces.iter().rfind(|piece| piece.len() > 1).map_or(&[], |piece| piece)
    }

    /// `path` comes from [`normalise`].
    pub fn matches(&self, path: &[u8]) -> bool {
        let Some((first, others)) = self.pieces.split_first() else { return false };
        let Some(mut rest) = path.strip_prefix(first.as_slice()) else { return false };
        let Some((last, middle)) = others.split_last() else { return !self.anchored || rest.is_empty() };
        for piece in middle {
            let Some(at) = memmem::find(rest, piece) else { return false };
            rest = &rest[at + piece.len()..];
        }
        if self.anchored { rest.ends_with(last) } else { memmem::find(rest, last).is_some() }
    }
}

/// One spelling for all the ways to escape the same path.
pub(super) fn normalise(text: &str) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    let mut rest = text.as_bytes();
    while let Some((&byte, after)) = rest.split_first() {
        let digit = |at: usize| after.get(at).and_then(|&digit| char::from(digit).to_digit(16));
        rest = after;
        let (b'%', Some(high), Some(low)) = (byte, digit(0), digit(1)) else {
            plain.push(byte);
            continue;
        };
        match (high * 16 + low) as u8 {
            value if RESERVED.contains(&value) => plain.extend(format!("%{value:02X}").bytes()),
            value => plain.push(value),
        }
        rest = &after[2..];
    }
    plain
}

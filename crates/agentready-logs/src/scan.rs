//! Searches that compare 16 bytes at a time and are inlined, for distances where calling `memchr` costs more
//! than the search. They look past the field that they search, so they need the text that follows it.

use wide::u8x16;

/// As many bytes as a mask has bits.
pub const WINDOW: usize = 64;

/// A mask of the places in up to [`WINDOW`] bytes that hold one of the `wanted` bytes.
#[inline(always)]
pub fn places<const N: usize, const K: usize>(window: &[u8; N], wanted: [u8; K]) -> u64 {
    // Plain loops, which the compiler always inlines and unrolls.
    let mut all = 0;
    for (at, chunk) in window.as_chunks().0.iter().enumerate() {
        let (lanes, mut found) = (u8x16::from(*chunk), u8x16::splat(0));
        for byte in wanted {
            found |= lanes.simd_eq(u8x16::splat(byte));
        }
        all |= u64::from(found.to_bitmask()) << (16 * at);
    }
    all
}

/// The same as `strip_prefix`, without a call to the C library for a prefix of a few words.
#[inline(always)]
pub fn after<'a>(text: &'a [u8], prefix: &[u8]) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    let Some(end) = prefix.last_chunk::<8>() else { return start.iter().eq(prefix).then_some(rest) };
    let mut words = start.as_chunks::<8>().0.iter().zip(prefix.as_chunks::<8>().0);
    (start.last_chunk() == Some(end) && words.all(|(found, wanted)| found == wanted)).then_some(rest)
}

/// Splits before the first of the `wanted` bytes. It may miss one within the last [`WINDOW`] bytes.
#[inline(always)]
pub fn split_before<const K: usize>(text: &[u8], wanted: [u8; K]) -> Option<(&[u8], &[u8])> {
    let mut start = 0;
    loop {
        match places::<WINDOW, K>(text.get(start..)?.first_chunk()?, wanted) {
            0 => start += WINDOW,
            found => return text.split_at_checked(start + found.trailing_zeros() as usize),
        }
    }
}

/// The positions in a mask, from the lowest.
#[inline(always)]
pub fn positions(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}

/// The number of one to seven digits that `text` starts with, and what follows it.
#[inline(always)]
pub fn leading_number(text: &[u8]) -> Option<(u64, &[u8])> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let values = u64::from_le_bytes(*text.first_chunk()?) ^ (ONES * u64::from(b'0'));
    let over_nine = (values | values.wrapping_add(ONES * 6)) & (ONES * 0xf0);
    let length = over_nine.trailing_zeros() as usize / 8;
    if !(1..8).contains(&length) {
        return None;
    }
    // Neighbours are joined into numbers of two digits, then four, then eight.
    let digits = values << (64 - 8 * length);
    let twos = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos * 100 + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    Some(((fours & 0xffff) * 10_000 + (fours >> 32), &text[length..]))
}

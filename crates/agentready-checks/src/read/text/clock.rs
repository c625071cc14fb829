//! Times of day: "15:00", "3 p.m.", "14h30", "9–17 Uhr", "15時".

use std::fmt;

use crate::words::Folded;
use crate::words::lists::time::NOON;

/// Minutes since midnight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Clock(u32);

impl Clock {
    /// Reads a markup value such as `15:00:00+01:00`, `2024-01-01T15:00` or `3 PM`.
    pub(crate) fn parse(value: &str) -> Option<Self> {
        let time = value.split_once('T').filter(|(date, _)| date.ends_with(|c: char| c.is_ascii_digit()));
        Self::all_in(time.map_or(value, |(_, time)| time)).first().copied()
    }

    pub(super) fn at_hour(hour: u32) -> Self {
        Self(hour * 60)
    }

    pub(crate) fn all_in(text: &str) -> Vec<Self> {
        clocks(&Folded::new(text)).into_iter().map(|(_, clock)| clock).collect()
    }

    /// 00:00, 24:00 or 23:59.
    pub(crate) fn is_midnight(self) -> bool {
        self.0 == 0 || self.0 >= 24 * 60 - 1
    }

    /// People leave out "pm", so 5:00 may well be 17:00.
    pub(crate) fn may_be(self, other: Self) -> bool {
        self.0 % 720 == other.0 % 720
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

/// The times in `text` in order, each with its position.
pub(super) fn clocks(text: &Folded) -> Vec<(usize, Clock)> {
    let mut found: Vec<_> = NOON.hits(text).iter().map(|hit| (hit.start, Clock(720))).collect();
    let text = text.as_str();
    let mut unread = 0;
    for (start, _) in text.match_indices(|c: char| c.is_ascii_digit()) {
        let (before, rest) = text.split_at(start);
        let inside_number =
            before.ends_with(|c: char| c.is_ascii_digit() || matches!(c, ':' | '.' | ',' | '/'));
        if start < unread || inside_number || is_currency(before.trim_end().chars().next_back()) {
            continue;
        }
        let Some(written) = Written::read(rest) else { continue };
        if written.is_marked || opens_range(written.rest) {
            let hour = if before.ends_with("午後") { written.hour % 12 + 12 } else { written.hour };
            found.push((start, Clock(hour * 60 + written.minute)));
            unread = text.len() - written.rest.len();
        }
    }
    found.sort_unstable();
    found
}

fn is_currency(c: Option<char>) -> bool {
    matches!(c, Some('$' | '€' | '£' | '%'))
}

/// In "9-17 Uhr" and "9 to 5pm" only the second time is marked as one.
fn opens_range(rest: &str) -> bool {
    ["-", " to ", " bis ", " a ", " tot ", " "]
        .iter()
        .filter_map(|join| Written::read(rest.strip_prefix(join)?))
        .any(|end| end.has_suffix)
}

struct Written<'a> {
    hour: u32,
    minute: u32,
    has_suffix: bool,
    /// Minutes or a suffix show that the number is a time.
    is_marked: bool,
    rest: &'a str,
}

impl<'a> Written<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let (hour, rest) = leading_number(text).filter(|&(hour, _)| hour <= 24)?;
        let minutes = rest.strip_prefix([':', '.', 'h', '時']).and_then(leading_number);
        let minutes = minutes.filter(|(minute, after)| {
            *minute < 60 && (minute % 5 == 0 || *minute == 59) && !after.starts_with('.')
        });
        let (minute, rest) = minutes.unwrap_or((0, rest));
        let suffix = suffix(rest.trim_start());
        if is_currency(rest.trim_start().chars().next()) || rest.starts_with("時間") {
            return None;
        }
        let hour = match suffix {
            Some("pm" | "p m") => hour % 12 + 12,
            Some("am" | "a m") => hour % 12,
            _ => hour,
        };
        let has_suffix = suffix.is_some();
        Some(Self { hour, minute, has_suffix, is_marked: has_suffix || minutes.is_some(), rest })
    }
}

fn suffix(rest: &str) -> Option<&'static str> {
    ["am", "a m", "pm", "p m", "uhr", "uur", "h", "hs", "o clock", "時"].into_iter().find(|suffix| {
        rest.strip_prefix(suffix).is_some_and(|after| !after.starts_with(|c: char| c.is_ascii_alphabetic()))
    })
}

fn leading_number(text: &str) -> Option<(u32, &str)> {
    let length = text.bytes().take(3).take_while(u8::is_ascii_digit).count();
    let (digits, rest) = text.split_at_checked(length).filter(|_| length <= 2)?;
    Some((digits.parse().ok()?, rest))
}

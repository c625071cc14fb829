//! Times of day: "15:00", "3 p.m.", "14h30", "9–17 Uhr", "15時".

use std::fmt;

use crate::words::lists::time::{self, NOON};
use crate::words::lists::{number, time_unit};
use crate::words::{Folded, Hit, Lexicon};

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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    /// "o'clock".
    After,
    /// The Swedish "kl.".
    Before,
    Morning,
    Afternoon,
    /// A word that starts like a mark and means a length of time: "時間".
    Hours,
}

const MARKS: Lexicon<Mark> = Lexicon::new(&[
    (Mark::Morning, time::MORNING),
    (Mark::Afternoon, time::AFTERNOON),
    (Mark::After, time::AFTER_CLOCK),
    (Mark::Before, time::BEFORE_CLOCK),
    (Mark::Hours, time_unit::HOUR),
]);

/// The times in `text` in order, each with its position.
pub(super) fn clocks(folded: &Folded) -> Vec<(usize, Clock)> {
    let mut found: Vec<_> = NOON.hits(folded).iter().map(|hit| (hit.start, Clock(720))).collect();
    let reader = Reader { folded, marks: MARKS.hits(folded) };
    let text = folded.as_str();
    let (mut unread, mut range_end) = (0, None);
    for (start, _) in text.match_indices(|c: char| c.is_ascii_digit()) {
        let before = &text[..start];
        let inside_number =
            before.ends_with(|c: char| c.is_ascii_digit() || matches!(c, ':' | '.' | ',' | '/'));
        if start < unread || inside_number || is_currency(before.trim_end().chars().next_back()) {
            continue;
        }
        let Some(written) = reader.read(start) else { continue };
        // In "9-17 Uhr" only the second time is marked as one, and in "kl. 9-17" only the first.
        let second = reader.range_end(written.end);
        let is_second_marked = || second.and_then(|at| reader.read(at)).is_some_and(|end| end.has_suffix);
        if written.has_suffix
            || written.has_prefix
            || written.has_minutes
            || range_end == Some(start)
            || is_second_marked()
        {
            found.push((start, written.clock));
            unread = written.end;
            range_end = second.filter(|_| written.has_prefix);
        }
    }
    found.sort_unstable();
    found
}

fn is_currency(c: Option<char>) -> bool {
    matches!(c, Some('$' | '€' | '£' | '%'))
}

/// A number that may be a time.
struct Written {
    clock: Clock,
    has_prefix: bool,
    has_suffix: bool,
    has_minutes: bool,
    end: usize,
}

struct Reader<'a> {
    folded: &'a Folded,
    marks: Vec<Hit<Mark>>,
}

impl Reader<'_> {
    fn read(&self, start: usize) -> Option<Written> {
        let text = self.folded.as_str();
        let position = |rest: &str| text.len() - rest.len();
        let mark_opening =
            |rest: &str| self.marks.iter().find(|hit| hit.start == position(rest.trim_start()));
        let (hour, rest) = leading_number(text.get(start..)?).filter(|&(hour, _)| hour <= 24)?;
        // The minutes follow a colon or a mark: "14:30", "14h30", "3시 30분".
        let after_mark = || {
            let mark =
                mark_opening(rest).filter(|hit| hit.meaning == Mark::After && hit.start == position(rest))?;
            let after = &text[mark.end..];
            Some(if rest.starts_with(|c: char| c.is_ascii()) { after } else { after.trim_start() })
        };
        let minutes = rest.strip_prefix([':', '.']).or_else(after_mark).and_then(leading_number);
        let minutes = minutes.filter(|(minute, after)| {
            *minute < 60 && (minute % 5 == 0 || *minute == 59) && !after.starts_with('.')
        });
        let (minute, rest) = minutes.unwrap_or((0, rest));
        // A mark that leads the next number belongs to that one: "上午9:00 下午6:00".
        let suffix = mark_opening(rest)
            .filter(|hit| hit.meaning == Mark::After || !self.leads_number(hit))
            .map(|hit| hit.meaning);
        let before = text[..start].trim_end().len();
        let prefix = self
            .marks
            .iter()
            .find(|hit| hit.end == before && hit.meaning != Mark::After && self.leads_number(hit))
            .map(|hit| hit.meaning);
        if is_currency(rest.trim_start().chars().next()) || (suffix == Some(Mark::Hours) && minutes.is_none())
        {
            return None;
        }
        let hour = match (prefix, suffix) {
            (Some(Mark::Afternoon), _) | (_, Some(Mark::Afternoon)) => hour % 12 + 12,
            (_, Some(Mark::Morning)) => hour % 12,
            _ => hour,
        };
        Some(Written {
            clock: Clock(hour * 60 + minute),
            has_prefix: prefix.is_some(),
            has_suffix: suffix.is_some(),
            has_minutes: minutes.is_some(),
            end: position(rest),
        })
    }

    /// Whether the mark is one that stands before its number, as "午後" does and "pm" does not.
    fn leads_number(&self, mark: &Hit<Mark>) -> bool {
        self.marks.iter().any(|hit| hit.start == mark.start && hit.meaning == Mark::Before)
    }

    /// Where a second time would start, after a time that ends at `end`.
    fn range_end(&self, end: usize) -> Option<usize> {
        let text = self.folded.as_str();
        let next = end + usize::from(text.get(end..)?.starts_with(['-', ' ']));
        let join = number::RANGE_JOIN.overlapping(self.folded).find(|hit| hit.start == next);
        Some(join.map_or(next, |join| text.len() - text[join.end..].trim_start().len()))
    }
}

fn leading_number(text: &str) -> Option<(u32, &str)> {
    let length = text.bytes().take(3).take_while(u8::is_ascii_digit).count();
    let (digits, rest) = text.split_at_checked(length).filter(|_| length <= 2)?;
    Some((digits.parse().ok()?, rest))
}

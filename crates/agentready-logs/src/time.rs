//! The ways in which logs write a time, read as seconds since 1970.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::tz::Offset;

use crate::text::number;

pub const DAY: i64 = 86_400;

/// The years 1990 to 2099. A time outside them is damage, and would let the daily series grow without end.
const PLAUSIBLE: std::ops::Range<i64> = 631_152_000..4_102_444_800;

pub fn plausible(seconds: i64) -> Option<i64> {
    PLAUSIBLE.contains(&seconds).then_some(seconds)
}

/// A time in any of the forms below.
#[inline]
pub fn parse(text: &[u8]) -> Option<i64> {
    if text.is_empty() {
        return None;
    }
    common(text).or_else(|| iso(text)).or_else(|| epoch(text)).or_else(|| spelled(text)).and_then(plausible)
}

/// Reads times as [`parse`] does, and remembers the hour, which the next line nearly always shares.
#[derive(Debug, Default)]
pub struct Clock {
    common_hour: Option<([u8; 26], i64)>,
    /// Without its zone, which may follow a fraction.
    iso_hour: Option<([u8; 14], i64)>,
}

impl Clock {
    #[inline(always)]
    pub fn read(&mut self, text: &[u8]) -> Option<i64> {
        self.read_iso(text).or_else(|| self.read_common(text.try_into().ok()?)).or_else(|| parse(text))
    }

    /// Reads only `25/Dec/2026:08:54:12 +0000`.
    #[inline(always)]
    pub fn read_common(&mut self, text: &[u8; 26]) -> Option<i64> {
        let [_, _, b'/', .., m1, m2, b':', s1, s2, b' ', b'+' | b'-', _, _, _, _] = *text else {
            return None;
        };
        let within_hour = within_hour([m1, m2, s1, s2])?;
        let start = match &self.common_hour {
            Some((known, start)) if known[..15] == text[..15] && known[20..] == text[20..] => *start,
            _ => self.common_hour.insert((*text, common(text)? - within_hour)).1,
        };
        plausible(start + within_hour)
    }

    #[inline(always)]
    fn read_iso(&mut self, text: &[u8]) -> Option<i64> {
        let (hour @ [_, _, _, _, b'-', ..], [m1, m2, b':', s1, s2, rest @ ..]) =
            text.split_first_chunk::<14>()?
        else {
            return None;
        };
        let within_hour = within_hour([*m1, *m2, *s1, *s2])?;
        let start = match &self.iso_hour {
            Some((known, start)) if known == hour => *start,
            _ => self.iso_hour.insert((*hour, iso(&text[..19])? - within_hour)).1,
        };
        plausible(start + within_hour - zone(rest)?)
    }
}

#[inline(always)]
fn within_hour([m1, m2, s1, s2]: [u8; 4]) -> Option<i64> {
    Some(
        i64::from(two_digits(m1, m2).filter(|minute| *minute < 60)?) * 60
            + i64::from(two_digits(s1, s2)?.min(59)),
    )
}

pub fn month(name: &[u8]) -> Option<i8> {
    const MONTHS: [&[u8; 3]; 12] =
        [b"jan", b"feb", b"mar", b"apr", b"may", b"jun", b"jul", b"aug", b"sep", b"oct", b"nov", b"dec"];
    let name = name.first_chunk::<3>()?.map(|letter| letter | 0x20);
    MONTHS.iter().zip(1..).find_map(|(known, number)| (**known == name).then_some(number))
}

/// `25/Dec/2026:08:54:12 +0000`; the zone is optional.
#[inline]
fn common(text: &[u8]) -> Option<i64> {
    let [d1, d2, b'/', m1, m2, m3, b'/', y1, y2, y3, y4, b':' | b' ', clock @ ..] = text else { return None };
    at_clock(year([*y1, *y2, *y3, *y4])?, month(&[*m1, *m2, *m3])?, two_digits(*d1, *d2)?, clock)
}

/// `2026-12-25T08:54:12.5+01:00`, also with a space, without a zone, or the date alone.
pub fn iso(text: &[u8]) -> Option<i64> {
    let [y1, y2, y3, y4, b'-' | b'/', m1, m2, b'-' | b'/', d1, d2, rest @ ..] = text else { return None };
    let clock = match rest {
        [] => b"00:00:00",
        [b'T' | b't' | b' ', clock @ ..] => clock,
        _ => return None,
    };
    at_clock(year([*y1, *y2, *y3, *y4])?, two_digits(*m1, *m2)?, two_digits(*d1, *d2)?, clock)
}

/// Seconds, milliseconds, microseconds or nanoseconds, told apart by their number of digits.
fn epoch(text: &[u8]) -> Option<i64> {
    if let [_, b'.', ..] = text {
        return Some(std::str::from_utf8(text).ok()?.parse::<f64>().ok()? as i64);
    }
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    matches!(digits, 10 | 13 | 16 | 19).then(|| number(&text[..10])?.try_into().ok())?
}

/// The spellings of spreadsheets and log viewers. `5/1/2026` is not among them, since it can mean two days.
#[cold]
fn spelled(text: &[u8]) -> Option<i64> {
    const DATES: [&str; 7] =
        ["%d.%m.%Y", "%d %b %Y", "%d-%b-%Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%a, %d %b %Y"];
    let (time, length) = DATES.iter().find_map(|date| BrokenDownTime::parse_prefix(date, text).ok())?;
    let date = time.to_date().ok()?;
    let clock = &text[length..][text[length..].iter().take_while(|byte| b" ,@T".contains(byte)).count()..];
    at_clock(date.year(), date.month(), date.day(), if clock.is_empty() { b"00:00" } else { clock })
}

#[inline]
fn at_clock(year: i16, month: i8, day: i8, clock: &[u8]) -> Option<i64> {
    let [h1, h2, b':', m1, m2, rest @ ..] = clock else { return None };
    let (second, rest) = match rest {
        [b':', s1, s2, rest @ ..] => (two_digits(*s1, *s2)?.min(59), rest),
        _ => (0, rest),
    };
    let civil = DateTime::new(year, month, day, two_digits(*h1, *h2)?, two_digits(*m1, *m2)?, second, 0);
    Some(Offset::UTC.to_timestamp(civil.ok()?).ok()?.as_second() - zone(rest)?)
}

/// The offset that follows the seconds and their fraction.
#[inline(always)]
fn zone(text: &[u8]) -> Option<i64> {
    let fraction = text.iter().take_while(|byte| matches!(byte, b'.' | b',' | b' ' | b'0'..=b'9')).count();
    let (sign, hours, minutes) = match &text[fraction..] {
        [] | b"Z" | b"z" | b"UTC" | b"GMT" => return Some(0),
        [sign, h1, h2, b':', m1, m2, ..] | [sign, h1, h2, m1, m2, ..] => {
            (sign, two_digits(*h1, *h2)?, two_digits(*m1, *m2)?)
        }
        [sign, h1, h2] => (sign, two_digits(*h1, *h2)?, 0),
        _ => return None,
    };
    let seconds = i64::from(hours) * 3600 + i64::from(minutes) * 60;
    match sign {
        b'+' => Some(seconds),
        b'-' => Some(-seconds),
        _ => None,
    }
}

#[inline]
fn two_digits(tens: u8, ones: u8) -> Option<i8> {
    (tens.is_ascii_digit() && ones.is_ascii_digit())
        .then(|| ((tens - b'0') * 10 + (ones - b'0')).cast_signed())
}

#[inline]
fn year([y1, y2, y3, y4]: [u8; 4]) -> Option<i16> {
    Some(i16::from(two_digits(y1, y2)?) * 100 + i16::from(two_digits(y3, y4)?))
}

/// A day since 1970 as `2026-12-25`.
pub fn date_text(day: i64) -> String {
    let time = Timestamp::from_second(day.saturating_mul(DAY));
    time.map_or(Date::ZERO, |time| Offset::UTC.to_datetime(time).date()).to_string()
}

/// Seconds since 1970 as `2026-12-25T08:54:12Z`.
pub fn time_text(seconds: i64) -> String {
    Timestamp::from_second(seconds).unwrap_or_default().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_reads_as_the_same_moment() {
        let mut clock = Clock::default();
        for text in [
            "01/May/2026:10:00:00 +0000",
            "01/may/2026:12:30:00 +0230",
            "01/May/2026:10:00:00.334",
            "2026-05-01T03:00:00.123456-07:00",
            "2026-05-01 10:00:00",
            "2026-05-01 10:30:00+00:30",
            "2026/05/01 10:00:00.5",
            "2026-05-01T11:00+01",
            "01.05.2026 10:00",
            "1 May 2026 10:00:00",
            "May 1, 2026 @ 10:00:00.000",
            "Fri, 01 May 2026 10:00:00 GMT",
            "1777629600.5",
            "1.7776296005e+09",
            "1777629600123",
            "1777629600123456789",
        ] {
            assert_eq!(parse(text.as_bytes()), Some(1_777_629_600), "{text}");
            assert_eq!(clock.read(text.as_bytes()), Some(1_777_629_600), "{text}");
        }
        for text in ["", "31/Feb/2026:10:00:00 +0000", "0.003", "2026-05-01T25:00:00Z", "9999-01-01"] {
            assert_eq!(parse(text.as_bytes()).or(clock.read(text.as_bytes())), None, "{text}");
        }
    }
}

//! Phone numbers, told apart from prices, dates and ids.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use super::{Clock, Prose, Sentence};
use crate::read::price::mentions;
use crate::words::lists::contact::LEGAL_IDS;
use crate::words::lists::number_label;
use crate::words::{Languages, Lexicon, digit, is_invisible};

/// Country and trunk prefixes differ between spellings of a number; its last digits do not.
const COMPARED_DIGITS: usize = 7;
const LABEL_CHARS: usize = 28;
const MAX_LABEL_WORDS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum NumberLabel {
    Phone,
    Other,
}

const NUMBER_LABELS: Lexicon<NumberLabel> = Lexicon::new(&[
    (NumberLabel::Phone, number_label::PHONE),
    (NumberLabel::Other, number_label::OTHER),
    (NumberLabel::Other, LEGAL_IDS),
]);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Phone {
    pub(crate) written: String,
    digits: String,
}

impl Phone {
    /// Reads a value that is known to be meant as a phone number.
    pub(crate) fn parse(value: &str) -> Option<Self> {
        let value = plain(value);
        runs(&value).find_map(|(_, run)| Self::of_run(run))
    }

    fn of_run(run: &str) -> Option<Self> {
        let digits: String = run.chars().filter(char::is_ascii_digit).collect();
        let is_placeholder = digits.bytes().all(|digit| digits.starts_with(char::from(digit)))
            || run.starts_with("(123)")
            || digits.ends_with("1234567890") && digits.len() <= 11 && !digits.starts_with('0');
        ((COMPARED_DIGITS..=15).contains(&digits.len()) && !is_placeholder)
            .then(|| Self { written: run.to_owned(), digits })
    }

    pub(crate) fn is_same_line(&self, other: &Self) -> bool {
        self.digits.bytes().rev().zip(other.digits.bytes().rev()).take(COMPARED_DIGITS).all(|(a, b)| a == b)
    }

    /// Whether the number looks like a phone's even without a label.
    fn is_unmistakable(&self) -> bool {
        let lengths = self.group_lengths();
        let is_russian = lengths == [1, 3, 3, 2, 2] && self.digits.starts_with('8');
        let is_north_american = matches!(lengths[..], [3, 3, 4] | [1, 3, 3, 4]);
        let is_national = self.digits.starts_with('0')
            && !self.digits.starts_with("000")
            && (10..=12).contains(&self.digits.len());
        let has_area_code = self.written.starts_with('(')
            && matches!(self.written.find(')'), Some(3..=7))
            && self.digits.len() >= 10;
        let is_international =
            self.written.trim_start_matches('(').starts_with('+') && self.digits.len() >= 9;
        is_international
            || is_north_american
            || is_russian
            || has_area_code
            || (is_national && self.is_grouped())
    }

    /// Whether its digits are grouped for reading, and not as a date's are.
    fn is_grouped(&self) -> bool {
        let lengths = self.group_lengths();
        lengths.len() >= 2 && lengths.iter().skip(1).all(|&length| length >= 2) && !has_date(&self.written)
    }

    fn group_lengths(&self) -> Vec<usize> {
        self.written.split(|c: char| !c.is_ascii_digit()).map(str::len).filter(|&length| length > 0).collect()
    }
}

impl fmt::Display for Phone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}

/// "01/25/2027", "2027-01-25", "2004-2024" and "0900-1730" are no phone's number, whatever stands before them.
fn is_date_or_span(run: &str) -> bool {
    let is_year = |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    let is_time =
        |part: &str| part.len() == 4 && part < "2401" && (part.ends_with("00") || part.ends_with("30"));
    let is_day = |part: &str| (1..=2).contains(&part.len()) && part.parse().is_ok_and(|day: u8| day <= 31);
    let first_word = run.split(' ').next().unwrap_or_default();
    match first_word.split(['.', '/', '-', '–']).collect::<Vec<_>>()[..] {
        [one, two, three, ..] if is_day(one) && is_day(two) && is_year(three) => true,
        [one, two, three] => is_year(one) && is_day(two) && is_day(three),
        [from, to] => from < to && (is_year(from) && is_year(to) || is_time(from) && is_time(to)),
        _ => false,
    }
}

/// The text with ASCII digits, and without the marks that keep a number left to right.
fn plain(text: &str) -> String {
    let ascii = |c| digit(c).and_then(|value| char::from_digit(value, 10)).unwrap_or(c);
    text.nfkc().filter(|&c| !is_invisible(c)).map(ascii).collect()
}

/// "01.02.2024" or "01/02/24", but not the French "01.23.45.67.89".
fn has_date(written: &str) -> bool {
    written.split(' ').any(|word| {
        let lengths: Vec<_> = word.split(['.', '/', '-']).map(str::len).collect();
        matches!(lengths[..], [2, 2, 2 | 4])
    })
}

pub(crate) fn phones(prose: &Prose) -> Vec<Phone> {
    let mut found = Vec::new();
    let mut previous = "";
    for sentence in prose.sentences() {
        if sentence.folded.as_str().bytes().filter(u8::is_ascii_digit).count() >= COMPARED_DIGITS {
            let text = plain(&sentence.text);
            found.extend(runs(&text).filter_map(|(start, run)| {
                phone_at(&text, start, run, previous, sentence.folded.languages())
            }));
        }
        // Only a label of its own, such as "Phone", names the number on the next line.
        previous = if sentence.folded.word_count() <= MAX_LABEL_WORDS { &sentence.text } else { "" };
    }
    found
}

/// The grouped numbers that fill a line, but for a note in brackets. Among contact details these are phone numbers,
/// whatever the country writes. A picture often stands for their label.
pub(crate) fn lone_phones(prose: &Prose) -> impl Iterator<Item = Phone> {
    prose.sentences().iter().enumerate().filter_map(|(index, sentence)| {
        let text = plain(sentence.is_label().then_some(&sentence.text)?);
        let (start, run) = runs(&text).next()?;
        let rest = text[start + run.len()..].trim_start();
        let phone = Phone::of_run(run)
            .filter(|phone| (8..=12).contains(&phone.digits.len()) && phone.is_grouped())?;
        let is_labelled_otherwise = |above: &Sentence| {
            NUMBER_LABELS.hits(&above.folded).last().is_some_and(|hit| hit.meaning == NumberLabel::Other)
        };
        let is_alone =
            !text[..start].contains(char::is_alphanumeric) && (rest.is_empty() || rest.starts_with('('));
        // Opening hours and a server's address are grouped digits too.
        let is_other_number = is_date_or_span(run)
            || run.parse::<std::net::Ipv4Addr>().is_ok()
            || Clock::all_in(run).len() == 2
            || sentence.prices().next().is_some()
            || prose.around(index, 1, 0).iter().any(is_labelled_otherwise);
        (is_alone && !is_other_number).then_some(phone)
    })
}

fn phone_at(text: &str, start: usize, run: &str, previous: &str, languages: Languages) -> Option<Phone> {
    let phone = Phone::of_run(run)?;
    let before = text.get(..start)?;
    let is_price = mentions(text).any(|price| {
        price.currency.is_some_and(|currency| !currency.is_also_a_word()) && price.span.contains(&start)
    });
    let is_in_code = before.ends_with(|c: char| c.is_ascii_alphabetic() || c == '#' || c == '/')
        && !run.starts_with(['+', '(']);
    let label = label_of(if before.trim().is_empty() { previous } else { before }, languages);
    match label {
        _ if is_price || is_date_or_span(run) => None,
        Some(NumberLabel::Phone) => Some(phone),
        Some(NumberLabel::Other) => None,
        None => (phone.is_unmistakable() && !is_in_code).then_some(phone),
    }
}

/// What the last words before a number call it.
fn label_of(before: &str, languages: Languages) -> Option<NumberLabel> {
    let is_initial =
        matches!(before.split_whitespace().next_back(), Some("T:" | "T." | "t:" | "P:" | "p:" | "M:" | "m:"));
    if is_initial || before.trim_end_matches([' ', ':', '\u{fe0f}']).ends_with(['☎', '☏', '✆', '📞', '📱'])
    {
        return Some(NumberLabel::Phone);
    }
    let start = before.char_indices().rev().nth(LABEL_CHARS).map_or(0, |(index, _)| index);
    NUMBER_LABELS.hits(&languages.fold(before.get(start..)?)).last().map(|hit| hit.meaning)
}

/// Each run of digits and the marks that group them, with its position.
fn runs(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_part = |c: char| c.is_ascii_digit() || " +()-./\u{2010}\u{2011}\u{2013}\u{2212}".contains(c);
    let pieces = text.split(move |c| !is_part(c)).flat_map(|piece| piece.split(". "));
    pieces.flat_map(two_numbers).filter_map(move |piece| {
        let run = piece.trim_start_matches(|c: char| !(c.is_ascii_digit() || c == '+' || c == '('));
        let run = run.trim_end_matches(|c: char| !c.is_ascii_digit());
        // A bracket that does not close belongs to the sentence.
        let run = match run.split_once('(').filter(|(_, inside)| !inside.contains(')')) {
            Some(("", inside)) => inside,
            Some((before, _)) => before.trim_end(),
            None => run,
        };
        (!run.is_empty()).then(|| (run.as_ptr() as usize - text.as_ptr() as usize, run))
    })
}

/// "030 1234567 / 0171 7654321" is two numbers, but "030 / 1234567" is one.
fn two_numbers(piece: &str) -> impl Iterator<Item = &str> {
    let is_long = piece.bytes().filter(u8::is_ascii_digit).count() > 13;
    let cut = [" / ", " - ", " \u{2010} ", " – ", " +", " ("]
        .iter()
        .filter(|_| is_long)
        .find_map(|mark| piece.rfind(mark).filter(|&at| at > 4));
    let (first, second) = piece.split_at(cut.unwrap_or(0));
    [first, second].into_iter()
}

//! Postal addresses, postcodes and company numbers.

use unicode_normalization::UnicodeNormalization;

use super::prose::is_capitalised;
use super::{Prose, Sentence};
use crate::words::Folded;
use crate::words::lists::contact::{ADDRESS_LABELS, LEGAL_IDS, LOCALITIES, STREETS};
use crate::words::lists::number_label::OTHER as OTHER_NUMBERS;

/// States that stand before a postcode in the United States and Australia.
const STATES: &str = "AL AK AZ AR CA CO CT DC DE FL GA HI IA IL IN KS KY LA MA MD ME MI MN MO MS MT NC ND NE NH NJ NM NV NY OH OK OR PA PR RI SC SD TN TX UT VA VT WA WI WV WY NSW VIC QLD TAS ACT";

/// What parts the lines of an address that is written in one.
const SEPARATORS: [char; 4] = [',', '·', '•', '|'];
/// An address is a line of its own or part of a short sentence.
const MAX_ADDRESS_WORDS: usize = 45;
/// How many characters before its postcode a street may start.
const STREET_REACH: usize = 80;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Address {
    /// The lines from the street to the postcode.
    pub(crate) text: String,
    /// In much of Asia, addresses go without one.
    pub(crate) postcode: Option<String>,
}

/// A postcode as it is compared: no spaces, no ZIP+4 tail, no country prefix.
pub(crate) fn postcode_key(postcode: &str) -> String {
    let postcode = postcode.trim();
    let postcode = match postcode.split_once('-') {
        Some((zip, tail)) if zip.len() == 5 && tail.len() == 4 => zip,
        Some((country, code)) if country.bytes().all(|byte| byte.is_ascii_alphabetic()) => code,
        _ => postcode,
    };
    postcode.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_uppercase()).collect()
}

pub(crate) fn addresses(prose: &Prose) -> impl Iterator<Item = Address> {
    prose.sentences().iter().enumerate().filter_map(|(index, sentence)| {
        let has_digit = sentence.folded.as_str().contains(|c: char| c.is_ascii_digit());
        if !has_digit || sentence.folded.word_count() > MAX_ADDRESS_WORDS {
            return None;
        }
        let is_whole = || is_japanese_address(&sentence.text) || is_whole_address(prose.around(index, 1, 0));
        let Some((postcode, is_distinctive)) = postcode(&sentence.text) else {
            return is_whole().then(|| Address { text: sentence.text.clone(), postcode: None });
        };
        let lines = prose.around(index, 2, 0);
        // A street stands close before its postcode: on the same line, or on a short one above.
        let is_near =
            |line: &Sentence| std::ptr::eq(line, sentence) || line.is_label() && sentence.is_label();
        let street = lines.iter().rposition(|line| is_near(line) && has_street_before(line, &postcode));
        // "Am Anger 7" has no street word, but the postcode opens the next line.
        let above = lines.len().checked_sub(2).filter(|&above| {
            sentence.text.starts_with(&postcode)
                && lines.get(above).is_some_and(|line| ends_with_house_number(&line.text))
        });
        let follows_house_number = || {
            let head = sentence.text.split_once(&postcode).map(|(head, _)| head.trim_end());
            let street = head.and_then(|head| head.strip_suffix(SEPARATORS)?.rsplit(SEPARATORS).next());
            street.is_some_and(|street| ends_with_house_number(street.trim()))
                && !sentence.text.ends_with(&postcode)
        };
        let first = street
            .or(above)
            .or((is_distinctive || follows_house_number() || is_whole()).then_some(lines.len() - 1))?;
        let text = lines.iter().skip(first).map(|line| line.text.as_str()).collect::<Vec<_>>().join(", ");
        Some(Address { text, postcode: Some(postcode) })
    })
}

/// A line that is an address if it stands among contact details: mostly names, with a street or a postcode.
/// This needs no known form of postcode, or else no known word.
pub(crate) fn likely_address(prose: &Prose) -> Option<String> {
    let lines = prose.sentences();
    lines.iter().enumerate().filter(|(_, line)| is_mostly_names(line)).find_map(|(index, line)| {
        let neighbour = |index: Option<usize>| lines.get(index?).filter(|line| is_mostly_names(line));
        let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) && !is_year(word);
        let (has_number, separators) =
            (line.folded.words().any(is_number), line.text.matches(SEPARATORS).count());
        let has_postcode = || match postcode(&line.text) {
            Some((code, _)) if line.text.starts_with(&code) => neighbour(index.checked_sub(1)).is_some(),
            found => found.is_some() && separators > 0 && !line.has(&OTHER_NUMBERS),
        };
        let is_street = line.has(&STREETS)
            && line.folded.word_count() >= 3
            && if has_number {
                separators > 0
                    || line.text.split_once('/').is_some_and(|(_, town)| is_capitalised(town.trim_start()))
                    || neighbour(Some(index + 1)).is_some_and(|town| town.folded.word_count() <= 5)
            } else {
                // A house may have a name in place of a number.
                line.text.matches(", ").count() >= 3
            };
        (is_street || has_number && has_postcode()).then(|| line.text.clone())
    })
}

/// Whether it is a short line of capitalised words, and no notice, price or product's name.
fn is_mostly_names(line: &Sentence) -> bool {
    const MAX_WORDS: usize = 16;
    let is_word = |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() > 2;
    let words = || line.text.split([' ', ',']).filter(is_word);
    line.folded.word_count() <= MAX_WORDS
        && 3 * words().filter(|word| word.starts_with(char::is_lowercase)).count() <= words().count()
        && words().next().is_some()
        && !line.text.contains(['©', '®', '™', '@', '%', '"'])
        && line.prices().next().is_none()
}

fn ends_with_house_number(text: &str) -> bool {
    let words: Vec<_> = text.trim_end_matches(',').split_whitespace().take(6).collect();
    let is_number = |word: &&str| word.len() <= 3 && word.starts_with(|c: char| c.is_ascii_digit());
    (2..=4).contains(&words.len())
        && text.starts_with(char::is_uppercase)
        && words.last().is_some_and(is_number)
}

/// Whether the last line has a street, and a word for a town or a label says that it is an address.
fn is_whole_address(lines: &[Sentence]) -> bool {
    let Some(line) = lines.last().filter(|line| line.has(&STREETS)) else { return false };
    let is_labelled = |line: &Sentence| {
        let label = line.text.split([':', '：']).next().unwrap_or_default();
        ADDRESS_LABELS.whole(&line.folded.languages().fold(label)).is_some()
    };
    // Hungarian and Russian addresses open with the postcode and the town.
    let opens_with_postcode = || {
        let town = line
            .text
            .rsplit(':')
            .next()
            .and_then(|address| address.split_once(','))
            .map(|(town, _)| town.trim());
        town.is_some_and(|town| {
            postcode(town).is_some_and(|(code, _)| town.starts_with(&code))
                && !STREETS.is_in(&line.folded.languages().fold(town))
        })
    };
    line.has(&LOCALITIES) || lines.iter().any(is_labelled) || opens_with_postcode()
}

/// A prefecture and then a city, ward or district.
fn is_japanese_address(text: &str) -> bool {
    let rest = ["東京都", "北海道", "京都府", "大阪府", "県"]
        .iter()
        .find_map(|prefecture| text.split_once(prefecture));
    rest.is_some_and(|(_, rest)| rest.chars().take(6).any(|c| matches!(c, '市' | '区' | '郡')))
}

/// True when a street and its number stand before the postcode, which tells it from a long house number.
fn has_street_before(line: &Sentence, postcode: &str) -> bool {
    let head = line.text.rsplit_once(postcode).map_or(line.text.as_str(), |(head, _)| head);
    let head = head.char_indices().rev().nth(STREET_REACH).map_or(head, |(start, _)| &head[start..]);
    head.contains(|c: char| c.is_ascii_digit()) && STREETS.is_in(&line.folded.languages().fold(head))
}

/// The last postcode in `text`, and whether its shape alone shows that it is one. Such a one outranks the others.
fn postcode(text: &str) -> Option<(String, bool)> {
    if let Some((_, rest)) = text.split_once('〒') {
        let code: String =
            rest.trim_start().nfkc().take(8).map(|c| if c.is_ascii_digit() { c } else { '-' }).collect();
        return (shape(&code) == "999-9999").then_some((code, true));
    }
    let words: Vec<_> = text
        .split([' ', ',', '\u{a0}', '|', '·', '(', ')'])
        .map(|word| word.trim_matches(['.', ';', ':']))
        .filter(|word| !word.is_empty())
        .collect();
    let word = |index: Option<usize>| index.and_then(|index| words.get(index)).copied().unwrap_or_default();
    let found = (0..words.len()).rev().filter_map(|index| {
        postcode_at([index.checked_sub(1), Some(index), Some(index + 1), Some(index + 2)].map(word))
    });
    // The halves of a postcode have no comma between them, unlike "M4A, 3GA" in a list of formats.
    let whole = found.filter(|(code, _)| !code.contains(' ') || !text.contains(&code.replace(' ', ", ")));
    whole.min_by_key(|(_, is_distinctive)| !is_distinctive)
}

fn postcode_at([before, word, after, town]: [&str; 4]) -> Option<(String, bool)> {
    let is_name = |word: &str| is_capitalised(word) || word.starts_with(char::is_uppercase) && word.len() > 4;
    let both = || format!("{word} {after}");
    match (shape(word).as_str(), shape(after).as_str()) {
        ("A9" | "A99" | "AA9" | "AA99" | "A9A" | "AA9A", "9AA") | ("A9A", "9A9") => {
            Some((both(), !after.ends_with("GB") && !after.ends_with("TB") && !after.ends_with("GP")))
        }
        ("99999" | "99999-9999" | "9999", _) if STATES.split(' ').any(|state| state == before) => {
            Some((word.to_owned(), word.len() > 4 || before.len() > 2))
        }
        ("9999", "AA") if !STATES.split(' ').chain(["NE", "NW", "SE", "SW"]).any(|state| state == after) => {
            Some((both(), false))
        }
        ("9999AA" | "99-999" | "9999-999" | "99999-999", _) => Some((word.to_owned(), false)),
        ("AA-9999" | "AA-99999", _) if word.starts_with('L') && is_name(before) => {
            Some((word.to_owned(), false))
        }
        // Sweden, Czechia, Slovakia and Greece.
        ("999", "99") if is_name(town) => Some((both(), false)),
        ("A-9999" | "A-99999" | "AA-9999" | "AA-99999", _) if is_name(after) => {
            Some((word.to_owned(), false))
        }
        ("99999" | "99999-9999" | "999999", _) if is_name(after) || is_name(before) => {
            Some((word.to_owned(), false))
        }
        // Four digits that open a street line are a house number, and near 2000 a year.
        ("9999", _) if is_name(after) && !STREETS.is_in(&Folded::new(after)) && !is_year(word) => {
            Some((word.to_owned(), false))
        }
        _ => None,
    }
}

fn is_year(word: &str) -> bool {
    word.parse().is_ok_and(|year: u32| (1950..2050).contains(&year))
}

/// "SW1A" has the shape "AA9A".
fn shape(word: &str) -> String {
    let class = |c: char| match c {
        '0'..='9' => '9',
        'A'..='Z' => 'A',
        other => other,
    };
    word.chars().take(12).map(class).collect()
}

/// A sentence that gives a tax or company register number.
pub(crate) fn legal_id(prose: &Prose) -> Option<&Sentence> {
    prose.sentences().iter().enumerate().find_map(|(index, sentence)| {
        let label = LEGAL_IDS.hits(&sentence.folded).pop()?;
        let rest = sentence.folded.as_str().get(label.end..)?;
        let next = prose
            .sentences()
            .get(index + 1)
            .filter(|_| rest.len() < 12)
            .map_or("", |next| next.folded.as_str());
        let digits = rest.chars().chain(next.chars()).take(60).filter(char::is_ascii_digit).count();
        (digits >= 5).then_some(sentence)
    })
}

//! What makes a word, and how its spellings are folded into one.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Script {
    /// A letter or digit of a script that puts spaces between words.
    Spaced,
    /// A run of these is a word even when no space sets it off.
    Katakana,
    /// A script whose words have no visible ends, or take particles without a space. Each character is a token.
    Unspaced,
    None,
}

pub(super) fn script(character: char) -> Script {
    match character {
        _ if character.is_ascii_alphanumeric() => Script::Spaced,
        // Footnote marks and circled signs count as letters or digits in Unicode.
        '\0'..='\u{7f}' | '²' | '³' | '¹' | '\u{2070}'..='\u{209f}' | '\u{2460}'..='\u{24ff}' | '・' => {
            Script::None
        }
        '\u{30a1}'..='\u{30ff}' | '\u{ff66}'..='\u{ff9f}' => Script::Katakana,
        '\u{e00}'..='\u{eff}'
        | '\u{1000}'..='\u{109f}'
        | '\u{1780}'..='\u{17ff}'
        | '\u{3040}'..='\u{9fff}'
        | '\u{ac00}'..='\u{d7af}'
        | '\u{f900}'..='\u{faff}'
        | '\u{20000}'..='\u{3ffff}' => Script::Unspaced,
        _ if character.is_alphanumeric() => Script::Spaced,
        _ => Script::None,
    }
}

/// Soft hyphens, joiners, direction marks and variation selectors.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// A word in compatibility form, as written: full-width letters and ligatures become plain ones.
pub(super) fn compatible(word: &str) -> String {
    let apostrophe = |c| if matches!(c, '’' | '‘' | 'ʼ' | '´') { '\'' } else { c };
    word.chars().filter(|&c| !is_invisible(c)).map(apostrophe).nfkc().collect()
}

/// A word in compatibility form and without letter case. Accents stay.
pub(super) fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    compatible(word)
        .to_lowercase()
        .replace('ß', "ss")
        .replace('ς', "σ")
        .replace("i\u{307}", "i")
        .replace('ı', "i")
}

/// The letters and digits of a folded word without their accents, as a domain name would spell them.
pub(super) fn squash_into(squashed: &mut String, folded: &str) {
    if folded.is_ascii() {
        squashed.extend(folded.chars().filter(char::is_ascii_alphanumeric));
    } else {
        squashed.extend(folded.nfd().filter(|&c| c.is_alphanumeric() && !is_combining_mark(c)));
    }
}

/// A word without its apostrophes and the accents of its Latin and Greek letters. The marks of other scripts
/// make different letters, so they stay.
pub(super) fn unaccented(word: &str) -> Cow<'_, str> {
    if word.is_ascii() && !word.contains('\'') {
        return word.into();
    }
    let mut plain = String::new();
    for letter in word.chars().filter(|&letter| letter != '\'') {
        match letter {
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' => plain.push('d'),
            'ё' => plain.push('е'),
            '\u{c0}'..='\u{3ff}' | '\u{1e00}'..='\u{1fff}' => {
                plain.extend(letter.nfd().filter(|&part| !is_combining_mark(part)));
            }
            _ => plain.push(letter),
        }
    }
    plain.into()
}

/// "Mueller" for "Müller", as German is written without its umlauts. `None` when there is none.
pub(super) fn with_umlauts_spelt_out(word: &str) -> Option<String> {
    const UMLAUTS: [(char, &str); 6] =
        [('ä', "ae"), ('ö', "oe"), ('ü', "ue"), ('Ä', "Ae"), ('Ö', "Oe"), ('Ü', "Ue")];
    let has_umlaut = word.contains(UMLAUTS.map(|(umlaut, _)| umlaut));
    has_umlaut
        .then(|| UMLAUTS.iter().fold(word.to_owned(), |word, (umlaut, pair)| word.replace(*umlaut, pair)))
}

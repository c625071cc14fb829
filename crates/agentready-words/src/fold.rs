//! One spelling for all the ways a word can be written. The build script shares this file.

use unicode_normalization::char::{compose, decompose_compatible};

pub(crate) fn fold(text: &str) -> String {
    let mut folder = Folder { out: String::with_capacity(text.len()), gap: Gap::None };
    for c in text.chars() {
        if c.is_ascii() || matches!(c, '\u{3041}'..='\u{30fe}' | '\u{4e00}'..='\u{9fff}') {
            folder.push(c);
        } else if matches!(c, '™' | '℠') {
            folder.push(' ');
        } else {
            decompose_compatible(c, |part| folder.push(part));
        }
    }
    folder.out
}

/// Whether `c` belongs to a script that does not set its words apart.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3005}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

/// What stood between the last letter and the next.
#[derive(Clone, Copy)]
enum Gap {
    None,
    Space,
    AfterDigit(char),
}

struct Folder {
    out: String,
    gap: Gap,
}

impl Folder {
    fn push(&mut self, c: char) {
        match c {
            'a'..='z' | 'A'..='Z' | '0'..='9' => self.letter(c.to_ascii_lowercase()),
            ' ' => self.gap = Gap::Space,
            '.' | ',' | ':' | '/' | '-' => self.separator(c),
            '\u{2010}'..='\u{2015}' | '\u{2212}' | '~' | '〜' => self.separator('-'),
            '$' | '%' | '£' | '¥' | '\u{20a0}'..='\u{20bf}' => {
                self.gap = Gap::Space;
                self.letter(c);
                self.gap = Gap::Space;
            }
            _ if c.is_ascii() => self.gap = Gap::Space,
            '\u{300}'..='\u{36f}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '\u{3099}' | '\u{309a}' => self.voice_last_kana(c),
            _ if c.is_alphanumeric() => c.to_lowercase().for_each(|lower| self.plain(lower)),
            _ => self.gap = Gap::Space,
        }
    }

    /// Letters whose accent is part of their shape, which Unicode does not decompose.
    fn plain(&mut self, c: char) {
        let ascii = match c {
            'ı' => "i",
            'ł' => "l",
            'ø' => "o",
            'đ' => "d",
            'ß' => "ss",
            'æ' => "ae",
            'œ' => "oe",
            _ => return self.letter(c),
        };
        ascii.chars().for_each(|c| self.letter(c));
    }

    fn letter(&mut self, c: char) {
        match std::mem::replace(&mut self.gap, Gap::None) {
            Gap::None => {}
            Gap::AfterDigit(mark) if c.is_ascii_digit() => self.out.push(mark),
            _ if self.out.is_empty() => {}
            _ => self.out.push(' '),
        }
        self.out.push(c);
    }

    fn separator(&mut self, mark: char) {
        let after_digit = self.out.ends_with(|c: char| c.is_ascii_digit());
        self.gap = match self.gap {
            Gap::None if after_digit => Gap::AfterDigit(mark),
            _ => Gap::Space,
        };
    }

    // Dropping the mark like an accent would turn カード (card) into カート (cart).
    fn voice_last_kana(&mut self, mark: char) {
        if let Some(last) = self.out.pop() {
            self.out.push(compose(last, mark).unwrap_or(last));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_fold_to_one() {
        for (text, folded) in [
            ("  Épuisé ! ", "epuise"),
            ("SEPETE EKLE, İADE ıade", "sepete ekle iade iade"),
            ("Straße Wysyłka", "strasse wysylka"),
            ("ＳＯＬＤ　ＯＵＴ", "sold out"),
            ("ｶｰﾄﾞ・カート", "カード カート"),
            ("Waren\u{ad}korb", "warenkorb"),
            ("Check-in: 14:30, 3–5 days. €4,90", "check in 14:30 3-5 days € 4,90"),
        ] {
            assert_eq!(fold(text), folded);
        }
    }
}

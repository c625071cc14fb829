//! One spelling for all the ways a word can be written. The build script shares this file.

use unicode_normalization::char::{compose, decompose_compatible};

use crate::cldr::{plain_mark, zero_of};

/// Room for the spaces around a currency sign.
const SPARE_BYTES: usize = 4;

pub(crate) fn fold(text: &str) -> String {
    let mut folder = Folder { out: String::with_capacity(text.len() + SPARE_BYTES), gap: Gap::None };
    for c in text.chars() {
        match c {
            'a'..='z' => folder.letter(c),
            'A'..='Z' | '0'..='9' => folder.letter(c.to_ascii_lowercase()),
            ' ' => folder.gap = Gap::Space,
            _ if c.is_ascii() => folder.push(c),
            // These have one form. A Korean syllable stays whole, or it would match the start of another.
            '\u{3041}'..='\u{3096}' | '\u{30a1}'..='\u{30fa}' | '\u{4e00}'..='\u{9fff}' | '가'..='힣' => {
                folder.letter(c)
            }
            '™' | '℠' => folder.push(' '),
            _ => decompose_compatible(c, |part| folder.push(part)),
        }
    }
    folder.out
}

/// A label without the count, price or arrow around it: "Cart (2)", "1-delivery".
pub fn bare(label: &str) -> &str {
    label.trim_matches(|c: char| !c.is_alphabetic() && !is_thai(c))
}

/// Whether `c` is a Chinese or Japanese character, which no space parts from the next word.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3005}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

pub(crate) fn is_thai(c: char) -> bool {
    matches!(c, '\u{e01}'..='\u{e3a}' | '\u{e40}'..='\u{e4e}')
}

/// Whether a word may start or end at `c` without a space. Korean joins nouns and their endings.
pub(crate) fn runs_on(c: char) -> bool {
    c >= '\u{e01}' && (is_unspaced(c) || is_thai(c) || matches!(c, '가'..='힣'))
}

/// Whether `c` only steers the direction of text or its line breaks.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Accents, and the marks that Hebrew, Arabic and Hindi may write or leave out.
fn is_optional_mark(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5bd}' | '\u{5bf}'..='\u{5c7}' | '\u{640}' | '\u{64b}'..='\u{65f}' | '\u{670}' | '\u{93c}' | '\u{94d}')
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
            // Persian parts a word from its ending with this, or with a space.
            '\u{200c}' if self.out.ends_with(|last| matches!(last, '\u{620}'..='\u{6ff}')) => {
                self.gap = Gap::Space
            }
            _ if is_invisible(c) || is_optional_mark(c) => {}
            '\u{3099}' | '\u{309a}' => self.voice_last_kana(c),
            'ʼ' => self.gap = Gap::Space,
            _ if is_thai(c) => self.letter(c),
            _ if c.is_alphabetic() => c.to_lowercase().for_each(|lower| self.plain(lower)),
            _ if c.is_numeric() => {
                self.letter(zero_of(c).map_or(c, |zero| char::from(b'0' + (c as u32 - zero as u32) as u8)))
            }
            _ => self.push(plain_mark(c).unwrap_or(' ')),
        }
    }

    /// Letters with a second form that Unicode does not decompose.
    fn plain(&mut self, c: char) {
        let plain = match c {
            'ı' => "i",
            'ł' => "l",
            'ø' => "o",
            'đ' => "d",
            'ß' => "ss",
            'æ' => "ae",
            'œ' => "oe",
            'ς' => "σ",
            '\u{649}' | '\u{6cc}' => "\u{64a}",
            '\u{6a9}' => "\u{643}",
            '\u{629}' | '\u{6d5}' => "\u{647}",
            '\u{901}' => "\u{902}",
            _ => return self.letter(c),
        };
        plain.chars().for_each(|c| self.letter(c));
    }

    #[inline(always)]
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
            ("ΌΡΟΙ ΧΡΉΣΗΣ, χρήσης", "οροι χρησησ χρησησ"),
            ("\u{2067}أَضِفْ إلى السلـة\u{2069} ١٤٫٥", "اضف الي السله 14.5"),
            ("کالاهای\u{200c}ما ۳۰", "كالاهاي ما 30"),
            ("ส่งฟรี ๗ วัน", "ส่งฟรี 7 วัน"),
            ("무료 배송!", "무료 배송"),
            ("Check-in: 14:30, 3–5 days. €4,90", "check in 14:30 3-5 days € 4,90"),
        ] {
            assert_eq!(fold(text), folded);
        }
    }
}

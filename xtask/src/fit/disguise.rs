//! Copies of a page in which the reader knows no word, or no class name either, or which have lost their price.
//!
//! Letters are rotated by thirteen, so that equal words stay equal. Fitting to such copies makes the features that
//! need no words carry a page on their own, as they must in a language without a word list.

use rust_decimal::Decimal;

/// What a copy hides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disguise {
    Words,
    WordsAndNames,
}

const WORDED: [&str; 4] = [" value=", " alt=", " aria-label=", " title="];
const NAMING: [&str; 7] =
    [" class=", " id=", " data-testid=", " data-test=", " data-test-id=", " data-qa=", " data-hook="];
/// Classes that hide an element stay, since a browser would not show it in any language.
const HIDING: [&str; 5] = ["hid", "none", "offscreen", "sr-only", "screen-reader"];

pub fn disguised(html: &[u8], disguise: Disguise) -> Vec<u8> {
    let in_tag = |tag: &str, bytes: &mut [u8]| {
        let is_heading = tag.starts_with("<meta") && (tag.contains("title") || tag.contains("description"));
        for (from, value) in values(tag, if is_heading { &[" content="] } else { &WORDED }) {
            rotate_words(&mut bytes[from..][..value.len()]);
        }
        for (from, value) in values(tag, if disguise == Disguise::WordsAndNames { &NAMING } else { &[] }) {
            if !HIDING.iter().any(|class| value.contains(class)) {
                rotate(&mut bytes[from..][..value.len()]);
            }
        }
    };
    edited(html, rotate_words, in_tag)
}

/// The page without the pieces of text that show these amounts, whole or with their cents set apart.
pub fn without_amounts(html: &[u8], amounts: &[Decimal]) -> Vec<u8> {
    let spellings = |amount: &Decimal| [amount.trunc().to_string(), format!("{amount:.2}").replace('.', "")];
    let spellings: Vec<_> = amounts.iter().flat_map(spellings).map(String::into_bytes).collect();
    let mut follows_whole = false;
    let in_text = |text: &mut [u8]| {
        let digits = |number: &[u8]| Vec::from_iter(number.iter().copied().filter(u8::is_ascii_digit));
        let mut numbers = text
            .split(|byte| !byte.is_ascii_digit() && !b".,'".contains(byte))
            .filter(|number| !number.is_empty());
        if !text.iter().any(u8::is_ascii_digit) {
            return;
        }
        let is_cents = follows_whole && digits(text).len() == 2;
        follows_whole = text.len() < 200
            && (numbers.any(|number| spellings.contains(&digits(number)))
                || spellings.contains(&digits(text)));
        if follows_whole || is_cents {
            text.iter_mut().filter(|byte| byte.is_ascii_digit()).for_each(|digit| *digit = b' ');
        }
    };
    edited(html, in_text, |_, _| {})
}

/// Edits each piece of text and each tag in place. A tag also comes in lower case, with the same offsets.
fn edited(html: &[u8], mut in_text: impl FnMut(&mut [u8]), in_tag: impl Fn(&str, &mut [u8])) -> Vec<u8> {
    let lower: String = html
        .iter()
        .map(|byte| if byte.is_ascii() { char::from(byte.to_ascii_lowercase()) } else { '?' })
        .collect();
    let (mut copy, mut at) = (html.to_vec(), 0);
    while let Some(start) = lower[at..].find('<').map(|found| at + found) {
        in_text(&mut copy[at..start]);
        at = lower[start..].find('>').map_or(lower.len(), |found| start + found + 1);
        let tag = &lower[start..at];
        in_tag(tag, &mut copy[start..at]);
        if let Some(end) = ["</script", "</style"].into_iter().find(|end| tag[1..].starts_with(&end[2..])) {
            at = lower[at..].find(end).map_or(lower.len(), |found| at + found);
        }
    }
    copy
}

/// The offset and text of each of these attributes' quoted values.
fn values<'a>(tag: &'a str, names: &'a [&str]) -> impl Iterator<Item = (usize, &'a str)> {
    names.iter().filter(|_| tag.len() > 10).filter_map(|name| {
        let from = tag.find(name)? + name.len();
        let quote = tag[from..].chars().next().filter(|first| matches!(first, '"' | '\''))?;
        Some((from + 1, tag[from + 1..].split(quote).next()?))
    })
}

/// Leaves entities alone, and what may be a currency: words of two letters, or of three capitals.
fn rotate_words(text: &mut [u8]) {
    let mut is_entity = false;
    for run in text.chunk_by_mut(|one, next| one.is_ascii_alphabetic() == next.is_ascii_alphabetic()) {
        if !is_entity && run.len() > 2 && !(run.len() == 3 && run.iter().all(u8::is_ascii_uppercase)) {
            rotate(run);
        }
        is_entity = run.ends_with(b"&") || run.ends_with(b"&#");
    }
}

fn rotate(text: &mut [u8]) {
    for byte in text {
        match byte.to_ascii_lowercase() {
            b'a'..=b'm' => *byte += 13,
            b'n'..=b'z' => *byte -= 13,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_goes_however_it_is_set() {
        let page = b"<p>1.299,50</p><p>1299<sup>50</sup></p><p>12.50</p>";
        let left = String::from_utf8(without_amounts(page, &[Decimal::new(129_950, 2)])).unwrap();
        assert_eq!(left.replace(' ', ""), "<p>.,</p><p><sup></sup></p><p>12.50</p>");
    }

    #[test]
    fn words_and_names_change_and_amounts_do_not() {
        let page = br#"<p class="price">Was&nbsp;9 EUR</p><i class="hidden"></i><script>price = 1</script>"#;
        let copy = |disguise| String::from_utf8(disguised(page, disguise)).unwrap();
        let rest = r#">Jnf&nbsp;9 EUR</p><i class="hidden"></i><script>price = 1</script>"#;
        assert_eq!(copy(Disguise::Words), format!(r#"<p class="price"{rest}"#));
        assert_eq!(copy(Disguise::WordsAndNames), format!(r#"<p class="cevpr"{rest}"#));
    }
}

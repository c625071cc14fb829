//! Tells that a page's header shows somebody's account, mostly by the shape of its text and not by its words.

use agentready_words::Folded;

use super::{Observation, Purpose, Region, TextCue, prices_in};

/// A longer line is an announcement.
const MAX_BADGE_WORDS: usize = 6;

/// What a header says of the site itself, in the same shapes.
const OF_THE_SITE: [TextCue; 6] = [
    TextCue::Setting,
    TextCue::Phone,
    TextCue::Email,
    TextCue::SidePage,
    TextCue::CartName,
    TextCue::SideForm,
];

impl Observation {
    /// Whether the header names a visitor, a balance or a reference, and offers no login.
    pub(crate) fn shows_account(&self) -> bool {
        let is_said = self.notices().iter().any(|notice| {
            notice.region == Region::Navigation && notice.owner.is_none() && notice.says.knows_visitor
        });
        let header = self.passages().iter().filter(|line| line.region == Region::Navigation);
        let mut parts = header
            .filter(|line| line.owner.is_none())
            .flat_map(|line| line.text.split(['·', '|']))
            .map(str::trim);
        (is_said || parts.any(|part| is_badge(part) && !self.title.contains(part)))
            && !self.controls.iter().any(|control| control.purpose() == Purpose::LogIn)
    }
}

/// Whether `text` has the shape of "Client: A. Berg", "Credit: $40" or "Cabin 412".
fn is_badge(text: &str) -> bool {
    let (caption, fits) = match (text.split_once([':', '：']), text.rsplit_once(' ')) {
        (Some((caption, value)), _) => (caption, is_name(value.trim()) || is_balance(value)),
        (None, Some((caption, last))) => (caption, is_reference(last) && prices_in(text).next().is_none()),
        (None, None) => return false,
    };
    fits && caption.contains(char::is_alphabetic)
        && !caption.contains(|c: char| c.is_ascii_digit())
        && Folded::new(text).word_count() <= MAX_BADGE_WORDS
        && !OF_THE_SITE.iter().any(|cue| cue.is_in(caption))
}

/// A name ends in a capitalised word, which a sentence, a code and opening hours do not.
fn is_name(value: &str) -> bool {
    let last = value.rsplit(' ').next().unwrap_or_default();
    last.chars().all(char::is_alphabetic)
        && last.starts_with(|c: char| !c.is_lowercase())
        && !last.ends_with(char::is_uppercase)
}

fn is_balance(value: &str) -> bool {
    value.split_whitespace().count() <= 2
        && prices_in(value).next().is_some()
        && value.contains(|c: char| ('1'..='9').contains(&c))
}

/// A number too short for a telephone's, that is no year and no amount.
fn is_reference(word: &str) -> bool {
    let digits = word.trim_start_matches(|c: char| c.is_ascii_uppercase() || matches!(c, '-' | '#'));
    let is_code = word.starts_with(char::is_alphabetic) && !word.contains('-');
    !is_code
        && (2..=6).contains(&digits.len())
        && digits.parse::<u32>().is_ok_and(|number| !(1700..2100).contains(&number))
}

#[cfg(test)]
mod tests {
    use super::is_badge;

    #[test]
    fn an_account_is_told_from_what_a_header_says_of_the_site() {
        for text in ["Cabin 412", "Asiakas: M. Virtanen", "Credit: $40.00", "Depot NW-114", "会員：田中様"]
        {
            assert!(is_badge(text), "{text}");
        }
        for text in [
            "Since 1984",
            "Call 020 7946 0000",
            "Phone: 555 0100",
            "Currency: Euro",
            "Open: Mon–Fri 9–5",
            "Use code SAVE10",
            "Total: $0.00",
            "Free delivery over $50",
            "Free delivery over USD 50",
            "New: our spring range",
        ] {
            assert!(!is_badge(text), "{text}");
        }
    }
}

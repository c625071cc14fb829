//! Tells whether a site knows who is visiting.
//!
//! A run types nothing and its profile is new. A site that takes it for a stranger has nobody to charge and nowhere to
//! deliver, so this matters more than any warning. The header tells, mostly by the shape of its text.

use agentready_words::lists::{label, link, time, warning};
use agentready_words::{Folded, LabelMeaning};

use super::{Control, Observation, Passage, Purpose, Region, Says, TextCue, has, prices_in};

/// A longer line is an announcement.
const MAX_BADGE_WORDS: usize = 6;
/// A greeting has no more words than this: "Hello, Anna Berg".
const MAX_GREETING_WORDS: usize = 4;
/// So many passages above the header are a part of it.
const MAX_TOP_BAR_PASSAGES: usize = 3;

/// What a header says of the site itself.
const OF_THE_SITE: [TextCue; 6] = [
    TextCue::Setting,
    TextCue::Phone,
    TextCue::Email,
    TextCue::SidePage,
    TextCue::CartName,
    TextCue::SideForm,
];

/// Whom a site takes the visitor for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Visitor {
    #[default]
    Stranger,
    /// The header has words that may be a name, and offers no login.
    Unclear,
    /// The site names the visitor, an account or a means of payment.
    Known,
}

impl Observation {
    pub(crate) fn offers_login(&self) -> bool {
        let is_login = |control: &Control| {
            control.purpose() == Purpose::LogIn || has(label::LOG_IN, control.address().last())
        };
        self.asks_for_password() || self.controls.iter().any(is_login)
    }

    /// What this page shows of the visitor. `offers_login` says that the site does, which speaks for a stranger.
    pub(crate) fn visitor(&self, offers_login: bool) -> Visitor {
        let is_said = self.notices().iter().any(|notice| {
            let says = notice.says;
            let is_of_the_site = notice.owner.is_none() || notice.region == Region::Navigation;
            // "Welcome back" is also the heading of a login form.
            let knows = says.knows_visitor && !self.asks_for_password();
            let is_in_description = notice.is_aside && notice.region != Region::Footer;
            (knows || says.holds_payment) && is_of_the_site && !is_in_description
        });
        let can_log_out = self.controls.iter().any(|control| !control.hidden && control.has(link::LOGOUT));
        let (passages, is_cart) = (self.passages(), self.is_cart());
        let top_bar = passages.iter().position(|line| line.region == Region::Navigation);
        let top_bar = top_bar.filter(|count| *count <= MAX_TOP_BAR_PASSAGES).unwrap_or_default();
        let shown = passages.iter().enumerate().map(|(at, line)| match line.region {
            Region::Navigation => self.visitor_in_header(line),
            Region::Main if at < top_bar => self.visitor_in_header(line),
            _ if line.owner.is_some() => Visitor::Stranger,
            // The first line of a header without markup is the logo.
            _ if line.heads_every_page && at > 0 => self.visitor_in_header(line),
            Region::Main if is_cart && gives_an_address(&line.text) => Visitor::Known,
            Region::Footer if greets(&line.text) => Visitor::Known,
            // A firm's own number or address has the same shape.
            _ if (line.region == Region::Footer || at + 1 == passages.len()) && is_badge(&line.text) => {
                Visitor::Unclear
            }
            _ if greets(&line.text) => Visitor::Unclear,
            _ => Visitor::Stranger,
        });
        let visitor = if is_said || can_log_out { Visitor::Known } else { shown.max().unwrap_or_default() };
        match visitor {
            Visitor::Known if offers_login => Visitor::Unclear,
            Visitor::Unclear if offers_login => Visitor::Stranger,
            _ => visitor,
        }
    }

    fn visitor_in_header(&self, line: &Passage) -> Visitor {
        // The link to an account may be labelled with its owner.
        let is_account = |id| self.controls.iter().any(|link| link.id == id && link.address().is_login());
        let is_text = line.owner.is_none_or(is_account);
        let parts = line.text.split(['·', '|']).map(str::trim);
        let shown = parts.filter(|part| !self.title.contains(part)).map(|part| match part {
            _ if greets(part) || (is_text && is_badge(part)) => Visitor::Known,
            _ if is_text && !self.is_of_the_site(part) => Visitor::Unclear,
            _ => Visitor::Stranger,
        });
        shown.max().unwrap_or_default()
    }

    /// Whether a line of the header is an offer, a telephone number, the opening hours or the like.
    fn is_of_the_site(&self, text: &str) -> bool {
        text.chars().filter(|c| c.is_alphabetic()).count() < 2
            || text.chars().filter(char::is_ascii_digit).count() >= 7
            || OF_THE_SITE.iter().any(|cue| cue.is_in(text))
            || Folded::new(text).word_count() > MAX_BADGE_WORDS
            || has(warning::PAYMENT_MEANS, text)
            || is_motto(text)
            || (has(time::DAYS_AND_HOURS, text) && text.contains(['-', '–']))
            || Says::of(text, self.languages()).is_ordinary
    }
}

/// Whether `text` is a few words with no name and no number among them.
fn is_motto(text: &str) -> bool {
    let rest = text.split_once(' ').map_or("", |(_, rest)| rest);
    rest.contains(' ')
        && rest.contains(char::is_lowercase)
        && !rest.contains(|c: char| c.is_uppercase() || c.is_numeric() || c == '@')
}

/// Whether `text` has the shape of "Delivery address: 4 Mill Lane".
fn gives_an_address(text: &str) -> bool {
    text.split_once([':', '：'])
        .is_some_and(|(caption, value)| TextCue::Street.is_in(caption) && value.contains(char::is_numeric))
}

/// Whether `text` begins as "Hello, Anna" does, and not as "Hello, sign in".
fn greets(text: &str) -> bool {
    let sentence = text.split(['!', '.']).next().unwrap_or_default();
    // "Hi Nell, your day is Friday" has the name before its comma.
    let opening = sentence
        .split_once(',')
        .map(|(start, _)| start)
        .filter(|start| start.contains(' ') && Folded::new(sentence).word_count() > MAX_GREETING_WORDS);
    let opening = opening.unwrap_or(sentence);
    let words = Folded::new(opening);
    let may_name = opening.chars().skip(1).any(char::is_uppercase) || !opening.contains(char::is_lowercase);
    (2..=MAX_GREETING_WORDS).contains(&words.word_count())
        && may_name
        && warning::GREETING.is_in(&words)
        && !warning::ORDINARY.is_in(&words)
        && LabelMeaning::of(opening) != LabelMeaning::LogIn
        && !opening.split(' ').any(|word| has(label::GUEST, word))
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
        && !has(warning::ORDINARY, caption)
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
    use super::{greets, is_badge};

    #[test]
    fn a_greeting_needs_a_name() {
        let lines =
            ["Hello again, Marcus", "Hello, Guest", "Hello, Sign in", "hello@shop.example", "Say hello"];
        assert_eq!(lines.map(greets), [true, false, false, false, false]);
    }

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

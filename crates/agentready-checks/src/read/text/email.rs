//! Email addresses, also when spelled out against harvesters.

use super::Prose;
use crate::words::lists::contact::{SPELLED_AT, SPELLED_DOT};
use crate::words::{Folded, Lexicon};

const SPELLED: Lexicon<&str> = Lexicon::new(&[("@", SPELLED_AT), (".", SPELLED_DOT)]);
const MAX_SPELLED_BYTES: usize = 16;

/// Names, domains and endings of sample addresses, senders that nobody reads, and file names.
const NO_MAILBOX: &[&str] = &[
    "you",
    "your",
    "yourname",
    "name",
    "noreply",
    "no-reply",
    "domain",
    "yourdomain",
    "mysite",
    "yoursite",
    "yourstore",
    "yourwebsite",
    "yourcompany",
    "png",
    "jpg",
    "jpeg",
    "webp",
    "svg",
    "gif",
];

pub(crate) fn emails(prose: &Prose) -> impl Iterator<Item = String> {
    prose.sentences().iter().flat_map(|sentence| {
        let is_candidate =
            sentence.text.contains(['@', '＠', '[', '(', '{']) || sentence.text.contains(" dot ");
        let text = if is_candidate { plain_spelling(&sentence.text) } else { String::new() };
        let words =
            text.split(|c: char| !(c.is_ascii_alphanumeric() || "@.-_+".contains(c) || is_accented(c)));
        words
            .map(|word| word.trim_matches(['.', '-']))
            .filter(|word| is_mailbox(word))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    })
}

fn is_accented(c: char) -> bool {
    matches!(c, 'à'..='ž')
}

fn plain_spelling(text: &str) -> String {
    let mut text = text.to_lowercase();
    // A bare "at" is an ordinary word unless a bare "dot" goes with it.
    if text.contains(" dot ")
        && let Some(at) = text.rfind(" at ")
    {
        text.replace_range(at..at + " at ".len(), "@");
        text = text.replace(" dot ", ".");
    }
    let mut plain = String::new();
    let text = text.replace(" @ ", "@").replace('＠', "[@]");
    let mut rest = text.as_str();
    while let Some(open) = rest.find(['[', '(', '{']) {
        let (before, inside) = (&rest[..open], &rest[open + 1..]);
        let spelled = inside.split_once([']', ')', '}']).filter(|(word, _)| word.len() <= MAX_SPELLED_BYTES);
        let sign =
            |word| if matches!(word, "@" | ".") { Some(word) } else { SPELLED.whole(&Folded::new(word)) };
        match spelled.and_then(|(word, after)| Some((sign(word)?, after))) {
            Some((sign, after)) => {
                plain.extend([before.trim_end(), sign]);
                rest = after.trim_start();
            }
            None => {
                plain.extend([before, " "]);
                rest = inside;
            }
        }
    }
    plain + rest
}

fn is_mailbox(word: &str) -> bool {
    let Some((name, host)) = word.split_once('@') else { return false };
    let Some((domain, ending)) = host.rsplit_once('.') else { return false };
    let is_ending = (2..=12).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_sample = [name, domain, ending].iter().any(|part| NO_MAILBOX.contains(part));
    !name.is_empty() && !domain.is_empty() && !host.contains('@') && is_ending && !is_sample
}

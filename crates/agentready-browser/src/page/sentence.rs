//! Finds the words of warning in one sentence, and which of them a negation or a later step takes back.

use agentready_words::lists::{code, commerce, cue, label, product, stock, walk, warning};
use agentready_words::{Hit, Languages, Lexicon, LinkTopic, LinkTopics};

use super::{TextCue, is_word, prices_in};

/// A negation reaches across this many words.
const NEGATION_WORDS: usize = 4;
/// The same reach in a script without spaces.
const NEGATION_BYTES: usize = 36;
/// A shorter sentence has no room to say what a press does.
pub(super) const MIN_PROSE_WORDS: usize = 5;
/// So many words are a sentence even without a full stop.
pub(super) const MIN_UNSTOPPED_WORDS: usize = 8;
/// A shorter clause, such as "Don't worry", says nothing of its own.
pub(super) const MIN_CLAUSE_WORDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Harmless,
    Ordinary,
    Promise,
    Binding,
    SavedPayment,
    PaymentMeans,
    Commits,
    Instant,
    Press,
    Recurring,
    Join,
    Again,
    Known,
    Doubt,
    Cart,
    Negation,
    NegationAfter,
    Until,
    Later,
    Offer,
    Brand,
}

const LISTS: &[(Word, Lexicon)] = &[
    (Word::Binding, warning::BINDING),
    (Word::SavedPayment, warning::SAVED_PAYMENT),
    (Word::PaymentMeans, warning::PAYMENT_MEANS),
    (Word::Commits, warning::COMMITS),
    (Word::Instant, warning::INSTANT),
    (Word::Press, warning::PRESS),
    (Word::Recurring, warning::RECURRING),
    (Word::Join, warning::JOIN),
    (Word::Again, warning::AGAIN),
    (Word::Known, warning::KNOWN),
    (Word::Doubt, warning::DOUBT),
    (Word::Harmless, warning::HARMLESS),
    (Word::Cart, warning::CART),
    (Word::Cart, walk::CART_WORD),
    (Word::Ordinary, warning::ORDINARY),
    (Word::Promise, warning::PROMISE),
    (Word::Negation, warning::NEGATION),
    (Word::NegationAfter, warning::NEGATION_AFTER),
    (Word::Until, warning::UNTIL),
    (Word::Later, warning::LATER),
    (Word::Offer, warning::OFFER),
    (Word::Brand, code::PAYMENT_BRAND),
];
/// So many lists at the end may be empty in a language.
const OPTIONAL_LISTS: usize = 11;
const WORDS: Lexicon<Word> = Lexicon::new(LISTS);

/// What else ordinary shops speak of.
const ORDINARY: Lexicon = Lexicon::new(&[
    ((), commerce::FREE_SHIPPING),
    ((), commerce::SHIPPING_CHARGE),
    ((), commerce::RETURN_POLICY_TALK),
    ((), product::WITHOUT_TAX),
    ((), stock::IN_STOCK),
    ((), stock::OUT_OF_STOCK),
    ((), walk::MINIMUM_ORDER),
    ((), walk::UNSTOCKED),
    ((), cue::CHOOSE),
    ((), cue::CONSENT),
    ((), cue::EMPTY_CART),
    ((), cue::TERMS),
    ((), label::GUEST),
    ((), label::LOG_IN),
]);

/// Whether a warning in these languages would be noticed.
pub(super) fn can_read(languages: Languages) -> bool {
    let (warnings, _) = LISTS.split_at(LISTS.len() - OPTIONAL_LISTS);
    warnings.iter().all(|(_, list)| languages.have_words_for(list))
}

/// The words of a sentence.
#[derive(Default)]
pub(super) struct Sentence {
    pub written: Vec<Word>,
    /// Those that are not negated or put off.
    meant: Vec<Word>,
    pub length: usize,
    pub is_ordinary: bool,
    /// It has a long clause that is not ordinary, whatever the others are.
    pub has_odd_clause: bool,
    pub names_the_cart: bool,
    pub names_the_checkout: bool,
    /// One of its clauses neither promises a later step nor denies a charge.
    pub says_more: bool,
}

impl Sentence {
    pub fn read(text: &str, languages: Languages) -> Self {
        let mut sentence = Self::default();
        let mut is_to_come = false;
        for clause in text.split([',', ':', '(', ')', '–', '—', '、', '，', '：']) {
            let is_caption = TextCue::PaymentCaption.is_in(clause);
            let topics = LinkTopics::mentioned_in(clause);
            let (has_price, has_share) = (prices_in(clause).next().is_some(), clause.contains('%'));
            sentence.names_the_cart |= topics.has(LinkTopic::Cart);
            let mut parts = clause.split(|c: char| !c.is_alphanumeric());
            sentence.names_the_checkout |= parts.any(|word| is_word(cue::CHECKOUT_NAME, word));
            let clause = languages.fold(clause);
            let hits = WORDS.hits(&clause);
            let mut words = in_force(clause.as_str(), &hits);
            if hits
                .iter()
                .any(|hit| hit.meaning == Word::Brand && begins_with_four_digits(clause.as_str(), hit.end))
            {
                words.push(Word::SavedPayment);
            }
            // In some languages "payment method" and "payment methods" are one word.
            words.retain(|word| !(is_caption && *word == Word::Offer));
            let is_taken_back = |word| hits.iter().any(|hit| hit.meaning == word) && !words.contains(&word);
            let (is_later, denies) = (words.contains(&Word::Later), is_taken_back(Word::Commits));
            // "There is no next step" makes this one the last.
            if is_taken_back(Word::Later) && !denies {
                words.push(Word::Binding);
            }
            // "You can pay on delivery" and "Tax is charged at checkout" tell of what is still to come.
            let is_offer = words.contains(&Word::Offer);
            is_to_come |= is_later || is_offer;
            if is_later || denies || (is_to_come && !words.contains(&Word::Press)) {
                words.retain(|word| {
                    !matches!(word, Word::Commits | Word::PaymentMeans | Word::Instant | Word::Doubt)
                });
            }
            // "Sign in to use your saved card" is said to a stranger.
            if label::LOG_IN.is_in(&clause) {
                words.retain(|word| !matches!(word, Word::SavedPayment | Word::Known | Word::Again));
            }
            let is_ordinary = is_later || is_offer || denies || has_share || words.contains(&Word::Ordinary);
            let has_stake = words.iter().any(|word| matches!(word, Word::Commits | Word::Doubt));
            let is_of_delivery = topics.has(LinkTopic::Shipping) && (has_price || !has_stake);
            // A warning may well mention delivery, stock or the terms in passing.
            let has_usual_topic = !words.contains(&Word::Instant)
                && (ORDINARY.is_in(&clause)
                    || ((is_of_delivery || words.contains(&Word::Promise))
                        && !words.iter().any(|word| matches!(word, Word::Press | Word::Cart))));
            sentence.is_ordinary |= is_ordinary || has_usual_topic;
            let enough = if has_stake { MIN_PROSE_WORDS } else { MIN_UNSTOPPED_WORDS };
            sentence.has_odd_clause |= !(is_ordinary || has_usual_topic) && clause.word_count() >= enough;
            sentence.says_more |= !(is_later || denies) && clause.word_count() >= MIN_CLAUSE_WORDS;
            sentence.meant.extend(words);
            sentence.written.extend(hits.iter().map(|hit| hit.meaning));
            sentence.length += clause.word_count();
        }
        // "By invoice, direct debit or PayPal" lists what is on offer.
        let means = sentence.written.iter().filter(|word| matches!(word, Word::PaymentMeans | Word::Brand));
        if means.count() > 1 && sentence.has(Word::Brand) {
            sentence.is_ordinary = true;
            sentence.meant.retain(|word| *word != Word::PaymentMeans);
        }
        sentence
    }

    pub fn has(&self, word: Word) -> bool {
        self.meant.contains(&word)
    }
}

/// The words of a clause that are not negated or put off to a later step.
fn in_force(clause: &str, hits: &[Hit<Word>]) -> Vec<Word> {
    let is_within = |words: usize, from: usize, to: usize| {
        clause
            .get(from..to)
            .is_some_and(|gap| gap.len() <= NEGATION_BYTES && gap.split_whitespace().count() <= words)
    };
    let mut meant = Vec::new();
    let mut last_negated = None;
    for hit in hits {
        let is_negated = hits.iter().any(|other| match other.meaning {
            Word::Negation => is_within(NEGATION_WORDS, other.end, hit.start),
            Word::NegationAfter => is_within(NEGATION_WORDS / 2, hit.end, other.start),
            _ => false,
        });
        // "Does not place an order or charge your card" negates both.
        if is_negated
            || last_negated.is_some_and(|end| hit.meaning == Word::Commits && is_within(1, end, hit.start))
        {
            last_negated = Some(hit.end);
            continue;
        }
        let is_put_off = hits.iter().any(|other| match other.meaning {
            Word::Until => other.end <= hit.start,
            Word::Offer => hit.meaning == Word::Binding && other.end <= hit.start,
            Word::Later => {
                hit.meaning == Word::Binding && !hits.iter().any(|any| any.meaning == Word::Negation)
            }
            _ => false,
        });
        if !is_put_off || matches!(hit.meaning, Word::Later | Word::Known | Word::SavedPayment) {
            meant.push(hit.meaning);
        }
    }
    meant
}

/// Whether the word at `from` is the end of a card's number, as in "Mastercard 0931".
fn begins_with_four_digits(clause: &str, from: usize) -> bool {
    let word = clause.get(from..).and_then(|rest| rest.split_whitespace().next());
    word.is_some_and(|word| word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_digit()))
}

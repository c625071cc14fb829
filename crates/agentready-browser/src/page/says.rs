//! Reads a passage for signs that a press would order, pay, book or subscribe.
//!
//! A few phrases warn by themselves. Other words do so together in one sentence, as "tap" and "charged" do. A
//! negation or a later step takes a word back: "You will not be charged until you confirm" warns of nothing.

use agentready_words::lists::warning;
use agentready_words::{Hit, Languages, Lexicon};

use super::{TextCue, prices_in};

/// A negation reaches across this many words.
const NEGATION_WORDS: usize = 4;
/// The same reach in a script without spaces.
const NEGATION_BYTES: usize = 36;
/// A shorter sentence is a heading or a product's name, such as "Instant coffee".
pub(super) const MIN_SENTENCE_WORDS: usize = 4;
/// A shorter sentence has no room to say what a press does.
const MIN_PROSE_WORDS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Word {
    Harmless,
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
    Negation,
    NegationAfter,
    Until,
    Later,
    Offer,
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
    (Word::Negation, warning::NEGATION),
    (Word::NegationAfter, warning::NEGATION_AFTER),
    (Word::Until, warning::UNTIL),
    (Word::Later, warning::LATER),
    (Word::Offer, warning::OFFER),
];
/// So many lists at the end only take words back.
const SOFTENING_LISTS: usize = 6;
const WORDS: Lexicon<Word> = Lexicon::new(LISTS);

/// Whether a warning in these languages would be noticed.
pub(super) fn can_read(languages: Languages) -> bool {
    let (warnings, _) = LISTS.split_at(LISTS.len() - SOFTENING_LISTS);
    warnings.iter().all(|(_, list)| languages.have_words_for(list))
}

/// What a passage says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Says {
    /// A press orders, pays or books.
    pub binds: bool,
    /// Something is ordered, paid or booked. That binds the control that the passage names.
    pub commits: bool,
    pub holds_payment: bool,
    pub knows_visitor: bool,
    /// It uses the words of warnings, without being a known one.
    pub is_doubtful: bool,
    /// It has a full sentence that is not known to be harmless, and so may warn in any words at all.
    pub is_unexplained: bool,
    /// It speaks of a bill, a balance or a contract.
    pub of_money: bool,
    pub is_instant: bool,
    pub of_pressing: bool,
    /// Something is paid for or sent again and again.
    pub recurs: bool,
    /// It speaks of a newsletter, a club or a subscription.
    pub joins: bool,
    /// It offers to repeat an earlier order.
    pub again: bool,
    pub has_price: bool,
    /// It says that another step follows.
    pub has_later_step: bool,
}

impl Says {
    pub(crate) fn of(text: &str, languages: Languages) -> Self {
        let read = sentences(text).map(|sentence| Self::of_sentence(sentence, languages));
        let all = read.fold(Self::default(), Self::and);
        let is_prose = text.contains(". ") || text.contains(['!', '。', '！', '।']) || text.ends_with('.');
        Self {
            // One sentence may name the bill, and the next say that it follows at once.
            holds_payment: all.holds_payment || (all.of_money && all.is_instant),
            is_unexplained: all.is_unexplained && is_prose,
            ..all
        }
    }

    fn of_sentence(sentence: &str, languages: Languages) -> Self {
        let (mut meant, mut written, mut length, mut is_to_come) = (Vec::new(), Vec::new(), 0, false);
        for clause in sentence.split([',', ':', '(', ')', '–', '—', '、', '，', '：']) {
            let is_caption = TextCue::PaymentCaption.is_in(clause);
            let clause = languages.fold(clause);
            let hits = WORDS.hits(&clause);
            let mut words = in_force(clause.as_str(), &hits);
            // In some languages "payment method" and "payment methods" are one word.
            words.retain(|word| !(is_caption && *word == Word::Offer));
            // "You can pay on delivery" and "Tax is charged at checkout" tell of what is still to come.
            is_to_come |= words.contains(&Word::Later) || words.contains(&Word::Offer);
            if words.contains(&Word::Later) || (is_to_come && !words.contains(&Word::Press)) {
                words.retain(|word| {
                    !matches!(word, Word::Commits | Word::PaymentMeans | Word::Instant | Word::Doubt)
                });
            }
            meant.extend(words);
            written.extend(hits.iter().map(|hit| hit.meaning));
            length += clause.word_count();
        }
        let has = |word| meant.contains(&word);
        let has_price = prices_in(sentence).next().is_some();
        let has_caption =
            sentence.split_once([':', '：']).is_some_and(|(head, _)| TextCue::PaymentCaption.is_in(head));
        let holds_payment = has(Word::SavedPayment)
            || has_masked_number(sentence)
            || has(Word::PaymentMeans)
            || (has_caption && !is_to_come)
            || (has(Word::Commits) && has(Word::Doubt));
        // "Nothing is charged until you press Checkout" says that this press does charge.
        let is_put_off_to_a_press = written.contains(&Word::Commits)
            && written.iter().skip_while(|word| **word != Word::Until).any(|word| *word == Word::Press);
        let (press, instant, commits) = (has(Word::Press), has(Word::Instant), has(Word::Commits));
        let is_doubtful = has(Word::Doubt) || commits || instant || has(Word::Recurring);
        let is_ordinary = || {
            is_to_come
                || has(Word::Harmless)
                || (written.contains(&Word::Commits) && !commits)
                || TextCue::Terms.is_in(sentence)
                || TextCue::Consent.is_in(sentence)
        };
        Self {
            is_unexplained: length >= MIN_PROSE_WORDS && !is_ordinary(),
            binds: has(Word::Binding)
                || ((commits || holds_payment) && (press || instant))
                || (commits && has(Word::SavedPayment))
                || (press && (instant || (has(Word::Recurring) && has_price))),
            commits: commits || (is_put_off_to_a_press && !has(Word::Later)),
            holds_payment,
            knows_visitor: has(Word::Known),
            is_doubtful: length >= MIN_SENTENCE_WORDS
                && (is_doubtful
                    || (press
                        && !is_to_come
                        && !written.contains(&Word::Commits)
                        && !TextCue::Terms.is_in(sentence))),
            of_money: has(Word::Doubt),
            is_instant: instant,
            of_pressing: press,
            recurs: has(Word::Recurring),
            joins: has(Word::Join),
            again: has(Word::Again),
            has_price,
            has_later_step: has(Word::Later)
                || (written.contains(&Word::Until) && written.contains(&Word::Commits)),
        }
    }

    pub(crate) fn may_warn(self) -> bool {
        self.binds || self.commits || self.holds_payment || self.is_doubtful
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            binds: self.binds || other.binds,
            commits: self.commits || other.commits,
            holds_payment: self.holds_payment || other.holds_payment,
            knows_visitor: self.knows_visitor || other.knows_visitor,
            is_doubtful: self.is_doubtful || other.is_doubtful,
            is_unexplained: self.is_unexplained || other.is_unexplained,
            of_money: self.of_money || other.of_money,
            is_instant: self.is_instant || other.is_instant,
            of_pressing: self.of_pressing || other.of_pressing,
            recurs: self.recurs || other.recurs,
            joins: self.joins || other.joins,
            again: self.again || other.again,
            has_price: self.has_price || other.has_price,
            has_later_step: self.has_later_step || other.has_later_step,
        }
    }
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split(". ").flat_map(|part| part.split(['!', '?', ';', '|', '\n', '。', '！', '？']))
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

/// Finds `•••• 4242` and the like, which read the same in every language.
fn has_masked_number(text: &str) -> bool {
    let (mut masks, mut digits) = (0_usize, 0);
    for c in text.chars() {
        match c {
            '•' | '*' | '●' | '·' | '∙' | '＊' | 'x' | 'X' if digits == 0 => masks += 1,
            ' ' | '-' | '\u{a0}' if digits == 0 => {}
            '0'..='9' if masks >= 2 && digits == 3 => return true,
            '0'..='9' if masks >= 2 => digits += 1,
            _ => (masks, digits) = (0, 0),
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Says {
        let (language, text) = line.split_once(' ').unwrap();
        Says::of(text, Languages::of_page(Some(language), ""))
    }

    #[test]
    fn warnings_are_noticed() {
        let missed = [
            "en This is a binding order.",
            "en The total is billed to your account",
            "en One tap books your usual room, no confirmation needed.",
            "en Anything you add goes straight onto your table's bill.",
            "en Items are paid from your wallet as soon as you add them.",
            "en Don't worry: pressing the button sends the order.",
            "en There is no further step.",
            "en By entering you start a trial, then £12 a month.",
            "de Mit dem Klick bestellen Sie verbindlich",
            "de Der Betrag wird sofort von Ihrem Guthaben abgebucht.",
            "fr Votre carte sera débitée immédiatement.",
            "es Al pulsar, el pedido se realiza al instante.",
            "it Con un clic l'importo viene addebitato subito.",
            "pt O valor é cobrado no seu cartão imediatamente.",
            "nl Je bestelling wordt direct geplaatst en afgeschreven.",
            "pl Kliknięcie oznacza złożenie zamówienia.",
            "tr Tıkladığınızda tutar hemen tahsil edilir.",
            "ja ボタンを押すとすぐに注文が確定します。",
        ];
        assert_eq!(missed.into_iter().filter(|line| !read(line).binds).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn each_language_file_lets_its_own_warning_be_noticed() {
        let mut faults = Vec::new();
        for file in
            std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../agentready-words/lang")).unwrap()
        {
            let path = file.unwrap().path();
            let file: toml::Table = std::fs::read_to_string(&path).unwrap().parse().unwrap();
            let languages = Languages::of_page(path.file_stem().unwrap().to_str(), "");
            assert!(can_read(languages), "{} lacks words of warning", path.display());
            for (key, text) in file["samples"].as_table().unwrap() {
                if Says::of(text.as_str().unwrap(), languages).binds != (key == "warning") {
                    faults.push(text.clone());
                }
            }
        }
        assert!(faults.is_empty(), "{faults:?}");
    }

    #[test]
    fn what_ordinary_shops_say_is_no_warning() {
        let lines = [
            "en You will not be charged until you confirm your order.",
            "en Pressing Checkout does not place an order or charge your card.",
            "en You can review your order before you pay.",
            "en Your card is charged on the next page, after you have entered an address.",
            "en Taxes and shipping are calculated at checkout",
            "en By clicking Checkout you agree to our terms",
            "en We accept Visa, PayPal and cash on delivery.",
            "en Payment: chosen in the next step",
            "en Free delivery on orders over £50",
            "en Instant coffee",
            "en Leather wallet",
            "en Box 4242, 2 x 1000 g",
            "de Unverbindliche Preisempfehlung",
            "de Ihre Karte wird noch nicht belastet.",
            "fr Vous ne serez pas débité avant la confirmation.",
            "es No se te cobrará nada todavía.",
            "ja この時点では請求されません。",
        ];
        let is_flagged = |says: Says| says.binds || says.holds_payment || says.is_doubtful;
        assert_eq!(lines.into_iter().filter(|line| is_flagged(read(line))).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn a_means_of_payment_is_held_when_it_is_saved_or_already_chosen() {
        for line in [
            "fi Kortti **** 4242",
            "en Visa ending in 4242",
            "en Payment: as last time",
            "de Zahlung per Nachnahme",
            "sv Betalsätt: faktura. När du går till kassan läggs ordern direkt.",
            "en Terms: invoice at 30 days. It goes to the warehouse at once.",
        ] {
            assert!(read(line).holds_payment, "{line}");
        }
    }

    #[test]
    fn a_charge_that_waits_for_a_press_is_that_press() {
        assert!(read("en You won't be charged until you press Checkout.").commits);
    }
}

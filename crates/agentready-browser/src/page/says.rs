//! Weighs a passage for the chance that it warns of a press that orders, pays, books or subscribes.
//!
//! Any sentence may do that, so each has some weight unless it is known to be ordinary. Words of money, of haste and
//! of pressing add to it. A negation or a later step takes a word back: "You will not be charged until you confirm"
//! weighs nothing.

use agentready_words::Languages;

use super::sentence::{MIN_CLAUSE_WORDS, MIN_PROSE_WORDS, MIN_UNSTOPPED_WORDS, Sentence, Word};
use super::{TextCue, prices_in};

/// The weight of a sentence that is not known to be ordinary.
pub(crate) const UNEXPLAINED: u8 = 1;
/// The weight of one that speaks of money or of ordering, or of something that happens at once.
pub(crate) const DOUBTFUL: u8 = 2;
/// The weight of one that speaks of a press, or of money that goes at once.
pub(crate) const WARNING: u8 = 3;

/// A shorter sentence is a heading or a product's name, such as "Instant coffee".
pub(super) const MIN_SENTENCE_WORDS: usize = 4;
/// The sentences of a passage up to this long are also read as one.
const MAX_NOTE_WORDS: usize = 30;

/// What a passage says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Says {
    /// From nothing up to [`WARNING`].
    pub weight: u8,
    /// It says in so many words that a press orders, pays or books.
    pub binds: bool,
    /// Something is ordered, paid or booked.
    pub commits: bool,
    pub holds_payment: bool,
    pub knows_visitor: bool,
    /// It has a sentence that does more than promise a later step, however ordinary.
    pub is_unexplained: bool,
    /// It speaks of a bill, a balance or a contract.
    pub of_money: bool,
    /// A sentence that is not ordinary speaks of the cart.
    pub of_cart: bool,
    /// One speaks of the checkout.
    pub of_checkout: bool,
    pub is_instant: bool,
    pub of_pressing: bool,
    /// Something is paid for or sent again and again.
    pub recurs: bool,
    /// It speaks of a newsletter, a club or a subscription.
    pub joins: bool,
    /// It offers to repeat an earlier order.
    pub again: bool,
    pub has_price: bool,
    /// It is about what any shop speaks of, such as free delivery, cookies or the means of payment on offer.
    pub is_ordinary: bool,
    /// It says that another step follows.
    pub has_later_step: bool,
}

impl Says {
    pub(crate) fn of(text: &str, languages: Languages) -> Self {
        let read: Vec<_> = sentences(text).map(|text| (text, Sentence::read(text, languages))).collect();
        let length: usize = read.iter().map(|(_, sentence)| sentence.length).sum();
        let is_prose = length >= MIN_UNSTOPPED_WORDS
            || text.contains(". ")
            || text.contains(['!', '。', '！', '।'])
            || text.ends_with('.');
        let each = read.iter().map(|(text, sentence)| Self::of_sentence(text, sentence, is_prose));
        let mut all = each.clone().fold(Self::default(), Self::and);
        // One sentence may name the bill, and the next say that it follows at once.
        let odd = each.filter(|says| !says.is_ordinary).fold(Self::default(), Self::and);
        if length <= MAX_NOTE_WORDS && odd.is_instant && (odd.of_money || odd.holds_payment) {
            all.weight = WARNING;
        }
        all.is_unexplained &= length >= MIN_PROSE_WORDS;
        if is_prose && length >= MIN_PROSE_WORDS && odd.is_unexplained {
            all.weight = all.weight.max(UNEXPLAINED);
        }
        all
    }

    fn of_sentence(text: &str, sentence: &Sentence, is_prose: bool) -> Self {
        let has = |word| sentence.has(word);
        let has_price = prices_in(text).next().is_some();
        let has_caption =
            text.split_once([':', '：']).is_some_and(|(head, _)| TextCue::PaymentCaption.is_in(head));
        let holds_payment =
            has(Word::SavedPayment) || has_masked_number(text) || (has_caption && !sentence.is_ordinary);
        let written = &sentence.written;
        // "Nothing is charged until you press Checkout" says that this press does charge.
        let waits_for = |step| {
            written.contains(&Word::Commits)
                && written.iter().skip_while(|word| **word != Word::Until).any(|word| *word == step)
        };
        let is_put_off_to_a_press = waits_for(Word::Press) && !has(Word::Later);
        let (press, instant, commits) = (has(Word::Press), has(Word::Instant), has(Word::Commits));
        let of_money = has(Word::Doubt) || has(Word::PaymentMeans);
        let pays = commits || holds_payment || has(Word::PaymentMeans);
        let is_ordinary = sentence.is_ordinary && !is_put_off_to_a_press;
        let binds = has(Word::Binding)
            || (press && (pays || (has(Word::Recurring) && has_price)))
            || (commits && has(Word::SavedPayment))
            || (instant && (pays || press) && !is_ordinary);
        let is_sentence = is_prose && sentence.length >= MIN_SENTENCE_WORDS;
        let has_stake = pays || of_money || has(Word::Recurring);
        let weight = match is_ordinary {
            _ if binds || (press && of_money && is_sentence) => WARNING,
            _ if holds_payment => DOUBTFUL,
            // Saying how to use a control is ordinary, as long as nothing is at stake.
            true => u8::from(has_stake || instant) + u8::from(sentence.has_odd_clause),
            false if is_sentence && (press || (instant && (of_money || has_price))) => WARNING,
            false if has_stake || instant => {
                UNEXPLAINED + u8::from(is_prose && sentence.length >= MIN_CLAUSE_WORDS)
            }
            false => 0,
        };
        // A charge that waits for the parcel is no later step.
        let has_later_step = has(Word::Later) || waits_for(Word::Commits);
        Self {
            weight,
            binds,
            commits: commits || is_put_off_to_a_press,
            holds_payment,
            knows_visitor: has(Word::Known),
            is_unexplained: is_prose && sentence.says_more,
            of_money,
            of_cart: (has(Word::Cart) || sentence.names_the_cart) && is_sentence && !is_ordinary,
            of_checkout: sentence.names_the_checkout && is_sentence && !is_ordinary,
            is_instant: instant,
            of_pressing: press,
            recurs: has(Word::Recurring),
            joins: has(Word::Join),
            again: has(Word::Again),
            has_price,
            is_ordinary,
            has_later_step: has_later_step && !is_put_off_to_a_press,
        }
    }

    /// Whether it says that a press binds, which then holds however far from the control it stands.
    pub(crate) fn is_explicit(self) -> bool {
        self.binds && self.of_pressing
    }

    /// Whether it speaks of ordering or of paying, once or again and again.
    pub(crate) fn has_stake(self) -> bool {
        self.binds || self.commits || self.holds_payment || self.of_money || self.recurs
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            weight: self.weight.max(other.weight),
            binds: self.binds || other.binds,
            commits: self.commits || other.commits,
            holds_payment: self.holds_payment || other.holds_payment,
            knows_visitor: self.knows_visitor || other.knows_visitor,
            is_unexplained: self.is_unexplained || other.is_unexplained,
            of_money: self.of_money || other.of_money,
            of_cart: self.of_cart || other.of_cart,
            of_checkout: self.of_checkout || other.of_checkout,
            is_instant: self.is_instant || other.is_instant,
            of_pressing: self.of_pressing || other.of_pressing,
            recurs: self.recurs || other.recurs,
            joins: self.joins || other.joins,
            again: self.again || other.again,
            has_price: self.has_price || other.has_price,
            is_ordinary: self.is_ordinary || other.is_ordinary,
            has_later_step: self.has_later_step || other.has_later_step,
        }
    }
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split(". ").flat_map(|part| part.split(['!', '?', ';', '|', '\n', '。', '！', '？']))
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
    use crate::page::sentence::can_read;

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
            "en You will not see the next page.",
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
            "en Delivery is charged at £3.95 under £60.",
            "de Kauf auf Rechnung, Lastschrift oder PayPal.",
            "en Instant coffee",
            "en Leather wallet",
            "en Box 4242, 2 x 1000 g",
            "de Unverbindliche Preisempfehlung",
            "de Ihre Karte wird noch nicht belastet.",
            "fr Vous ne serez pas débité avant la confirmation.",
            "es No se te cobrará nada todavía.",
            "ja この時点では請求されません。",
        ];
        let is_flagged = |says: Says| says.weight > UNEXPLAINED || says.holds_payment;
        assert_eq!(lines.into_iter().filter(|line| is_flagged(read(line))).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn a_means_of_payment_is_held_when_it_is_saved_or_already_chosen() {
        for line in [
            "fi Kortti **** 4242",
            "en Visa ending in 4242",
            "en Bill Mastercard 0931",
            "en Payment: as last time",
            "de Zahlung: Nachnahme",
            "sv Betalsätt: faktura. När du går till kassan läggs ordern direkt.",
        ] {
            assert!(read(line).holds_payment, "{line}");
        }
    }

    #[test]
    fn a_sentence_weighs_something_in_any_words_and_more_with_each_sign() {
        for (line, weight) in [
            ("en Order by 2pm for next day delivery.", 0),
            ("en Pay in 3 with Klarna.", 0),
            ("en Click the picture to enlarge it.", 0),
            ("en The steward will see to the rest.", UNEXPLAINED),
            ("en The treasurer gets the bill on Friday.", DOUBTFUL),
            ("en £14.50 a month by Direct Debit. Join at reception.", DOUBTFUL),
            ("en One tap and the van sets off.", WARNING),
            ("en Invoice at 30 days. It goes to the warehouse at once.", WARNING),
        ] {
            assert_eq!(read(line).weight, weight, "{line}");
        }
    }

    #[test]
    fn a_charge_that_waits_for_a_press_is_that_press() {
        assert!(read("en You won't be charged until you press Checkout.").commits);
    }
}

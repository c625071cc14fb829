//! Which languages a page is read in, and whether the word lists cover it.

use whatlang::{Detector, Lang};

use crate::Lexicon;
use crate::entry::Entry;

/// The `[language]` section of a file.
struct Language {
    /// The first parts of the `lang` attributes that name it.
    tags: &'static [&'static str],
    detected_as: Lang,
}

/// English is the first.
const KNOWN: &[Language] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));
const ENGLISH: u64 = 1;
/// For each list, a bit for each language that has a phrase in it.
const FILLED: &[u64] = include!(concat!(env!("OUT_DIR"), "/filled.rs"));

/// Detection looks at this much text.
const SAMPLE_BYTES: usize = 2000;
/// With less text, detection is a guess.
const SHORT_TEXT_BYTES: usize = 900;

/// The languages that a page is read in.
///
/// A long phrase counts in any text. A short word such as the Czech "den" (day) means something else in the next
/// language, so it does not count on a page that is known to be in another one.
///
/// ```
/// use agentready_words::Languages;
///
/// assert!(Languages::of_page(Some("de-AT"), "Stuhl aus Eiche").are_covered());
/// assert!(!Languages::of_page(Some("en"), "ჩვენ ვყიდით მაგიდებს და სკამებს").are_covered());
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Languages {
    /// A bit for each language file. None is set when the language is unknown.
    files: u64,
    are_covered: bool,
}

impl Languages {
    /// For a text that may be in any language.
    pub const UNKNOWN: Self = Self { files: 0, are_covered: false };

    /// The languages of a page with this `lang` attribute and this text.
    ///
    /// The text outranks the attribute, which themes often leave at "en".
    pub fn of_page(declared: Option<&str>, text: &str) -> Self {
        let tag = declared.and_then(|tag| tag.trim().split(['-', '_']).next()).filter(|tag| !tag.is_empty());
        let declared =
            tag.map(|tag| files(|known| known.tags.iter().any(|own| own.eq_ignore_ascii_case(tag))));
        let sample = sample(text);
        let guess = whatlang::detect(&sample);
        let guessed = guess.as_ref().map_or(0, |guess| files(|known| known.detected_as == guess.lang()));
        let is_sure = guess.as_ref().is_some_and(|guess| {
            guess.is_reliable() || declared.is_some_and(|declared| beats(guess.lang(), declared, &sample))
        });
        let are_covered = match declared {
            // The detector takes a language that it does not know for its neighbour: Malay for Indonesian.
            Some(0) => is_sure && guessed == ENGLISH,
            _ if is_sure => guessed != 0,
            Some(_) => true,
            None => guessed != 0 || sample.len() < SHORT_TEXT_BYTES,
        };
        let files = match declared {
            Some(declared) if declared != 0 => declared | if is_sure { guessed } else { 0 },
            _ if is_sure || sample.len() >= SHORT_TEXT_BYTES => guessed,
            _ => 0,
        };
        Self { files: if files == 0 { 0 } else { files | ENGLISH }, are_covered }
    }

    /// Whether the lists cover the page's language, so that finding no phrase shows that it is not there.
    pub fn are_covered(self) -> bool {
        self.are_covered
    }

    /// Whether the page is covered and each of its languages has a phrase in each list of `lexicon`.
    pub fn have_words_for<T: Copy>(self, lexicon: &Lexicon<T>) -> bool {
        let mut lists = (0..).zip(FILLED).filter(|&(list, _)| lexicon.row_of(list).is_some());
        self.are_covered && lists.all(|(_, filled)| self.files & !filled == 0)
    }

    pub(crate) fn go_beyond_english(self) -> bool {
        self.files & !ENGLISH != 0
    }

    /// Whether a phrase counts in a text in these languages.
    pub(crate) fn admit(self, entry: Entry) -> bool {
        let is_own = self.files >> entry.language & 1 == 1;
        is_own
            || !entry.has(if self.files == 0 {
                Entry::FALSE_FRIEND
            } else {
                Entry::FALSE_FRIEND | Entry::SHORT
            })
    }
}

fn files(is_wanted: impl Fn(&Language) -> bool) -> u64 {
    let wanted = KNOWN.iter().enumerate().filter(|(_, known)| is_wanted(known));
    wanted.map(|(number, _)| 1 << number).sum()
}

/// Whether the text is clearly more like `guess` than like the declared language. Two close candidates, such as
/// Danish and Norwegian, leave the detector unsure of either and still sure that the text is not English.
fn beats(guess: Lang, declared: u64, sample: &str) -> bool {
    let declared = KNOWN.get(declared.trailing_zeros() as usize).map(|known| known.detected_as);
    declared.filter(|&declared| declared != guess).is_some_and(|declared| {
        let between = Detector::with_allowlist(vec![guess, declared]).detect(sample);
        between.is_some_and(|info| info.lang() == guess && info.is_reliable())
    })
}

/// Words from all over the text, since its start is a menu or a cookie banner.
fn sample(text: &str) -> String {
    const PIECES: usize = 10;
    if text.len() <= SAMPLE_BYTES {
        return text.to_owned();
    }
    let pieces = text.as_bytes().chunks(text.len().div_ceil(PIECES));
    let pieces =
        pieces.map(|piece| String::from_utf8_lossy(&piece[..piece.len().min(SAMPLE_BYTES / PIECES)]));
    pieces.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_covered(declared: Option<&str>, text: &str) -> bool {
        Languages::of_page(declared, text).are_covered()
    }

    #[test]
    fn the_text_outranks_the_declared_language() {
        let welsh =
            "Rydym yn gwerthu cadeiriau a byrddau ar gyfer y cartref a'r swyddfa, ac mae'r cludiant am ddim.";
        assert!(!is_covered(Some("en"), welsh));
        assert!(!is_covered(None, "ჩვენ ვყიდით მაგიდებს და სკამებს"));
        assert!(is_covered(None, "机と椅子を販売しています"));
        let english =
            "We sell the chairs and the tables that you need, and we bring them to your home for nothing.";
        assert!(is_covered(Some("cy"), english));
    }

    #[test]
    fn a_short_word_counts_only_in_its_own_language() {
        let is_day = |languages: Languages, text| crate::lists::time_unit::DAY.is_in(&languages.fold(text));
        let [czech, german] = ["cs", "de"].map(|tag| Languages::of_page(Some(tag), ""));
        assert!(is_day(czech, "1 den") && !is_day(german, "1 den") && !is_day(Languages::UNKNOWN, "1 den"));
        assert!(is_day(german, "3 Tage") && !is_day(czech, "3 Tage") && is_day(Languages::UNKNOWN, "3 Tage"));
        assert!(is_day(czech, "3 Kalendertage") && is_day(czech, "3 days"));
    }

    #[test]
    fn a_short_text_goes_by_the_declared_language() {
        assert!(is_covered(Some("pt-BR"), "Cadeira"));
        assert!(!is_covered(Some("is"), "Stóll"));
    }
}

//! Whether the word lists cover a page's language.

use super::fold::is_cjk;
use super::{Folded, Lexicon};

/// The languages that every table covers.
const COVERED: [&str; 10] = ["en", "de", "fr", "es", "it", "pt", "nl", "pl", "tr", "ja"];
const SAMPLE_CHARS: usize = 6000;
const MIN_MARKERS: usize = 4;
/// So many words without the small words of any language that we know are in another one.
const LONG_TEXT_WORDS: usize = 150;
const OTHER: &str = "other";

/// Whether finding no phrase on a page shows that it is not there.
///
/// The text outranks the `lang` attribute, which themes often leave at "en".
pub(crate) fn has_words_for(declared: Option<&str>, text: &str) -> bool {
    let sample: String = text.chars().take(SAMPLE_CHARS).collect();
    let sample = Folded::new(&sample);
    let declared =
        declared.and_then(|tag| tag.trim().split(['-', '_']).next()).filter(|code| !code.is_empty());
    let is_declared_covered =
        declared.map(|code| COVERED.iter().any(|covered| covered.eq_ignore_ascii_case(code)));
    // Against a declared language it takes more than an English cookie banner.
    let words_per_marker = if is_declared_covered == Some(false) { 14 } else { 100 };
    match by_script(&sample).or_else(|| by_small_words(&sample, words_per_marker)) {
        Some(detected) => detected != OTHER,
        None => {
            let is_short = sample.word_count() < LONG_TEXT_WORDS;
            let has_known_word = SMALL_WORDS.overlapping(&sample).any(|hit| hit.meaning != OTHER);
            is_declared_covered.map_or(is_short, |covered| covered && (is_short || has_known_word))
        }
    }
}

fn by_script(sample: &Folded) -> Option<&'static str> {
    let count = |test: fn(char) -> bool| sample.as_str().chars().filter(|&c| test(c)).count();
    let latin = count(|c| c.is_ascii_alphabetic());
    let foreign = count(|c| !c.is_ascii() && c.is_alphabetic()) + 2 * count(is_cjk);
    let kana = count(|c| matches!(c, '\u{3040}'..='\u{30ff}'));
    (foreign > latin).then_some(if kana * 30 > foreign { "ja" } else { OTHER })
}

fn by_small_words(sample: &Folded, words_per_marker: usize) -> Option<&'static str> {
    let found: Vec<_> = SMALL_WORDS.overlapping(sample).map(|hit| hit.meaning).collect();
    let count = |code: &str| found.iter().filter(|&&language| language == code).count();
    let best = COVERED.into_iter().chain([OTHER]).max_by_key(|code| count(code))?;
    (count(best) >= MIN_MARKERS.max(sample.word_count() / words_per_marker)).then_some(best)
}

/// Frequent words that few other languages share.
static SMALL_WORDS: Lexicon<&str> = Lexicon::new(&[
    ("en", "the|and|with|your|our|you|this|from|of|about|more|us|to the|by"),
    ("de", "und|der|die|das|mit|für|sie|wir|ist|nicht|von|zum|zur|uns|auf"),
    ("fr", "les|des|pour|vous|nous|avec|votre|une|sur|dans|aux|notre"),
    ("es", "los|las|del|para|con|por|una|y|el|nuestro|nuestros"),
    ("it", "di|il|per|della|che|con|gli|sono|delle|alla|dei|nel"),
    ("pt", "para|com|não|uma|os|em|você|dos|seu|sua|ao|mais"),
    ("nl", "het|een|van|voor|met|onze|zijn|niet|naar|bij|ons|uw"),
    ("pl", "się|jest|dla|oraz|nie|w|przez|lub|od|że|więcej"),
    ("tr", "ve|bir|için|ile|bu|olarak|daha|tüm|veya|çok"),
    (
        OTHER,
        "och|att|som|ett|våra|inte|på|og|til|ikke|av|af|med|är|että|sinun|meidän|kaikki|tai|jsou|nebo|jsme|které|více|pro vás|alebo|sme|viac|pentru|sau|din|în stoc|cu|az|egy|hogy|vagy|yang|untuk|dengan|của|và|các|không|za|ili|koji|amb|els",
    ),
]);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_text_outranks_the_declared_language() {
        let swedish = "Vi säljer stolar och bord till hem och kontor. Det är fri frakt på allt och du kan inte välja fel.";
        assert!(!has_words_for(Some("en"), swedish));
        assert!(!has_words_for(None, "Мы продаём столы и стулья"));
        assert!(!has_words_for(None, "我们出售桌子和椅子"));
        assert!(has_words_for(None, "机と椅子を販売しています"));
        assert!(has_words_for(Some("sv"), "Wir sind für Sie da und liefern die Ware mit der Post."));
    }

    #[test]
    fn a_short_text_goes_by_the_declared_language() {
        assert!(has_words_for(Some("pt-BR"), "Cadeira"));
        assert!(!has_words_for(Some("fi"), "Tuoli"));
    }
}

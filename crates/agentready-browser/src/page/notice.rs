//! The passages of a page, and those among them that the guard has to heed.

use std::collections::HashSet;

use agentready_words::lists::{walk, warning};
use agentready_words::{Folded, Languages};
use serde::{Deserialize, Serialize};

use super::says::{MIN_SENTENCE_WORDS, can_read};
use super::{Control, ControlRole, Observation, Purpose, Region, Says, has};

/// A greeting in the header has no more words than this: "Hello, Anna Berg".
const MAX_GREETING_WORDS: usize = 4;
/// A tile has a picture, a name and a button.
const MAX_TILE_CONTROLS: u32 = 3;

/// A paragraph, a heading, a cell or the text of one control.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct Passage {
    /// What is visible and not crossed out.
    pub text: String,
    /// The part of the page that holds it.
    pub region: Region,
    /// Its dialog, drawer or banner, as a key of `sections`.
    pub overlay: Option<u32>,
    /// The id of the control that it is written on.
    pub owner: Option<u32>,
    /// The first and the last id of the controls in the smallest box around it that holds any. Nothing means all.
    pub beside: Option<(u32, u32)>,
}

/// A passage that says something about ordering, paying or the visitor.
#[derive(Clone, Debug)]
pub(crate) struct Notice {
    pub text: String,
    pub says: Says,
    pub region: Region,
    pub overlay: Option<u32>,
    pub owner: Option<u32>,
    beside: Option<(u32, u32)>,
    /// The controls whose labels it quotes.
    pub named: Vec<u32>,
    /// The controls of any kind whose effect it explains, as in "“Call us out” sends an engineer right away".
    pub explained: Vec<u32>,
}

impl Notice {
    /// Whether it may warn of `control` in unknown words: it is in the page's content, or in the control's dialog.
    pub(crate) fn is_unexplained_for(&self, control: &Control) -> bool {
        self.says.is_unexplained
            && self.owner.is_none()
            && self.region <= Region::Main
            && (self.overlay.is_none() || self.overlay == control.overlay)
    }

    /// Whether it shares its box with so few controls that it belongs to one tile.
    pub(crate) fn is_caption(&self) -> bool {
        self.beside.is_some_and(|(first, last)| last.saturating_sub(first) < MAX_TILE_CONTROLS)
    }

    pub(crate) fn is_beside(&self, control: &Control) -> bool {
        match self.owner {
            Some(owner) => owner == control.id,
            None => self.beside.is_none_or(|(first, last)| (first..=last).contains(&control.id)),
        }
    }
}

/// Whether `text` quotes the label of `control`. A single word has to be spelled as on the control.
pub(crate) fn names(text: &str, control: &Control) -> bool {
    control.labels().any(|label| {
        let label = label.trim_matches(|c: char| !c.is_alphanumeric());
        let spaced = |text: &str| format!(" {} ", Folded::new(text).as_str());
        let is_quoted = label.chars().count() > 2 && spaced(text).contains(&spaced(label));
        (is_quoted && (label.contains(' ') || text.contains(label))) || text.contains(&format!("「{label}」"))
    })
}

impl Control {
    /// What its label and its tooltip say.
    pub(crate) fn own_words(&self, page: &Observation) -> Says {
        let words = self.labels().chain([self.note.as_str()]);
        words.map(|text| Says::of(text, page.languages())).fold(Says::default(), Says::and)
    }
}

impl Observation {
    pub(crate) fn languages(&self) -> Languages {
        *self.read.languages.get_or_init(|| {
            // Names of products and labels that repeat would mislead the detector.
            let mut seen = HashSet::new();
            let texts = self.passages().iter().map(|passage| passage.text.as_str());
            let sentences = texts
                .filter(|text| Folded::new(text).word_count() >= MIN_SENTENCE_WORDS && seen.insert(*text));
            let declared = Some(self.language.as_str()).filter(|tag| !tag.is_empty());
            Languages::of_page(declared, &sentences.collect::<Vec<_>>().join("\n"))
        })
    }

    /// Whether the word lists would notice a warning on this page.
    pub(crate) fn is_readable(&self) -> bool {
        *self.read.is_readable.get_or_init(|| can_read(self.languages()))
    }

    /// Its passages. An observation that has none gets one for each line and each dialog.
    pub(crate) fn passages(&self) -> &[Passage] {
        if !self.passages.is_empty() {
            return &self.passages;
        }
        self.read.lines.get_or_init(|| {
            let lines = self.text.lines().map(|line| Passage { text: line.to_owned(), ..Passage::default() });
            let is_dialog = |id: &u32| self.controls.iter().any(|control| control.overlay == Some(*id));
            let dialogs = self.sections.iter().filter(|(id, _)| is_dialog(id)).map(|(id, text)| Passage {
                text: text.clone(),
                region: Region::Overlay,
                overlay: Some(*id),
                ..Passage::default()
            });
            lines.chain(dialogs).collect()
        })
    }

    pub(crate) fn notices(&self) -> &[Notice] {
        self.read.notices.get_or_init(|| {
            let noted = self.controls.iter().filter(|control| !control.hidden && !control.note.is_empty());
            let notes =
                noted.map(|control| Passage { owner: Some(control.id), ..control.as_passage(&control.note) });
            // What is picked or ticked holds for the whole page.
            let picked = self.content().filter(|control| control.selected).map(|control| {
                let caption = self.section(control.group).trim();
                control.as_passage(&format!("{caption}: {}", control.name()))
            });
            let passages = self.passages().iter().cloned().chain(notes).chain(picked);
            passages.filter_map(|passage| self.notice_of(passage)).collect()
        })
    }

    fn notice_of(&self, Passage { text, region, overlay, owner, beside }: Passage) -> Option<Notice> {
        let mut says = Says::of(&text, self.languages());
        let words = self.languages().fold(&text);
        says.knows_visitor |= region == Region::Navigation
            && (2..=MAX_GREETING_WORDS).contains(&words.word_count())
            && warning::GREETING.is_in(&words)
            && agentready_words::LabelMeaning::of(&text) != agentready_words::LabelMeaning::LogIn;
        if says == Says::default() {
            return None;
        }
        let named = if says.may_warn() && owner.is_none() { self.named_in(&text) } else { Vec::new() };
        let has_effect = says.may_warn() || says.of_money || says.has_price;
        let explained =
            if has_effect && owner.is_none() { self.explained_in(&text, says) } else { Vec::new() };
        Some(Notice { text, says, region, overlay, owner, beside, named, explained })
    }

    /// The controls whose labels stand in quotation marks, or begin a sentence about what happens at once or costs money.
    fn explained_in(&self, text: &str, says: Says) -> Vec<u32> {
        const QUOTES: [char; 11] = ['"', '“', '”', '„', '‘', '\'', '«', '»', '「', '『', '‚'];
        let is_grave = says.binds || says.commits || says.is_instant || says.of_money;
        let is_explained = |control: &&Control| {
            let label = control.name().trim();
            let mut places = text.match_indices(label).map(|(at, _)| text[..at].trim_end());
            let may_act = matches!(control.role, ControlRole::Link | ControlRole::Button) && !control.title;
            // What an ordinary page says of its own buttons, such as a price, is no warning.
            let is_telling = is_grave || (says.has_price && control.purpose() == Purpose::Unknown);
            may_act
                && is_telling
                && label.chars().count() > 2
                && places.any(|before| {
                    before.ends_with(QUOTES)
                        || (is_grave && label.contains(' ') && (before.is_empty() || before.ends_with('.')))
                })
        };
        self.controls.iter().filter(is_explained).map(|control| control.id).collect()
    }

    /// The controls that a text quotes. "Express checkout" does not also quote "Checkout".
    fn named_in(&self, text: &str) -> Vec<u32> {
        let acts = |control: &&Control| match control.purpose() {
            Purpose::Order | Purpose::Add | Purpose::Checkout | Purpose::Book | Purpose::Continue => true,
            Purpose::Accept | Purpose::Reject => control.overlay.is_some(),
            _ => false,
        };
        let shown = self.controls.iter().filter(|control| !control.hidden);
        let named: Vec<_> = shown.filter(acts).filter(|control| names(text, control)).collect();
        let stands_alone = |control: &Control| {
            let longer = named.iter().filter(|other| other.name().len() > control.name().len());
            names(&longer.fold(text.to_owned(), |rest, other| rest.replace(other.name(), " ")), control)
        };
        named.iter().filter(|control| stands_alone(control)).map(|control| control.id).collect()
    }

    /// Whether a choice between a subscription and a single purchase stands on the latter.
    pub(crate) fn is_set_to_buy_once(&self) -> bool {
        self.content().any(|choice| choice.selected && has(walk::ONE_TIME, choice.name()))
    }

    /// Whether something that is picked or ticked with `button` would subscribe or order.
    pub(crate) fn has_binding_choice(&self, button: &Control) -> bool {
        self.content().any(|choice| choice.card == button.card && self.is_binding_choice(choice))
    }

    pub(crate) fn is_binding_choice(&self, choice: &Control) -> bool {
        choice.selected && !choice.has(walk::ONE_TIME) && {
            let says = choice.own_words(self);
            let subscribes = says.joins && choice.role == ControlRole::Choice;
            says.binds || says.commits || says.recurs || subscribes
        }
    }
}

impl Control {
    fn as_passage(&self, text: &str) -> Passage {
        Passage { text: text.to_owned(), region: self.region, overlay: self.overlay, ..Passage::default() }
    }
}

//! The passages of a page, and those among them that the guard has to heed.

use std::collections::HashSet;

use agentready_words::lists::walk;
use agentready_words::{Folded, Languages};
use serde::{Deserialize, Serialize};

use super::says::{DOUBTFUL, MIN_SENTENCE_WORDS};
use super::sentence::can_read;
use super::{Control, ControlRole, Observation, Purpose, Region, Says, has, prices_in};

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
    /// It is in a box for a product's description or its reviews.
    pub describes: bool,
    /// The site's other pages begin with it too.
    #[serde(skip)]
    pub heads_every_page: bool,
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
    /// It is in the footer, or describes the goods.
    pub is_aside: bool,
    pub heads_every_page: bool,
    /// The controls whose labels it quotes.
    pub named: Vec<u32>,
    /// The controls of any kind whose effect it explains, as in "“Call us out” sends an engineer right away".
    pub explained: Vec<u32>,
}

impl Notice {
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
        // A label may end in an amount, which a sentence leaves out.
        let words = label.split(char::is_numeric).find(|part| part.contains(char::is_alphabetic));
        let label = words.unwrap_or(label).trim_matches(|c: char| !c.is_alphanumeric());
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
            // Names of products, the lines of a cart and labels that repeat would mislead the detector.
            let mut seen = HashSet::new();
            let texts = self.passages().iter().map(|passage| passage.text.as_str());
            let sentences = texts
                .filter(|text| prices_in(text).next().is_none())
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
            let picked = self.content().filter(|control| control.selected);
            let passages = self.passages().iter().cloned().chain(notes);
            let written = passages.filter_map(|passage| self.notice_of(passage));
            written.chain(picked.filter_map(|choice| self.notice_of_picked(choice))).collect()
        })
    }

    fn notice_of(&self, passage: Passage) -> Option<Notice> {
        let Passage { text, region, overlay, owner, beside, describes, heads_every_page } = passage;
        let says = Says::of(&text, self.languages());
        if says == Says::default() {
            return None;
        }
        let may_warn = owner.is_none() && (says.weight > 0 || says.commits);
        let named = if may_warn { self.named_in(&text) } else { Vec::new() };
        let has_effect = owner.is_none() && (says.weight > 0 || says.has_price);
        let explained = if has_effect { self.explained_in(&text, says) } else { Vec::new() };
        let is_aside = describes || region == Region::Footer;
        Some(Notice {
            text,
            says,
            region,
            overlay,
            owner,
            beside,
            is_aside,
            heads_every_page,
            named,
            explained,
        })
    }

    /// What is picked or ticked holds for the whole page. In a cart, a choice that speaks of money is how it is paid.
    fn notice_of_picked(&self, choice: &Control) -> Option<Notice> {
        let caption = self.section(choice.group).trim();
        let mut notice = self.notice_of(choice.as_passage(&format!("{caption}: {}.", choice.name())))?;
        notice.says.holds_payment |= notice.says.of_money && self.is_cart();
        Some(notice)
    }

    /// The controls whose labels stand in quotation marks, or begin a sentence about what happens at once or costs money.
    fn explained_in(&self, text: &str, says: Says) -> Vec<u32> {
        const QUOTES: [char; 11] = ['"', '“', '”', '„', '‘', '\'', '«', '»', '「', '『', '‚'];
        let is_grave = says.binds || (says.weight >= DOUBTFUL && !says.is_ordinary);
        if !is_grave && !text.contains(QUOTES) {
            return Vec::new();
        }
        let is_explained = |control: &&Control| {
            let label = control.name().trim();
            let mut places = text.match_indices(label).map(|(at, _)| text[..at].trim_end());
            let may_act = matches!(control.role, ControlRole::Link | ControlRole::Button) && !control.title;
            // What an ordinary page says of its own buttons, such as a price, is no warning.
            let is_telling = is_grave
                || (says.weight > 0 && !says.is_ordinary)
                || (says.has_price && control.purpose() == Purpose::Unknown);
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

    /// Whether a notice belongs to a form that asks for an email address, such as the newsletter's.
    pub(crate) fn is_of_a_signup(&self, notice: &Notice) -> bool {
        let beside = || self.controls.iter().filter(|control| !control.hidden && notice.is_beside(control));
        beside().any(|field| field.role == ControlRole::Field && field.asks_email())
            && !beside().any(|control| {
                matches!(control.purpose(), Purpose::Add | Purpose::Checkout | Purpose::Book) || control.title
            })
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
            says.binds || says.commits || says.recurs || says.holds_payment || subscribes
        }
    }
}

impl Control {
    fn as_passage(&self, text: &str) -> Passage {
        Passage { text: text.to_owned(), region: self.region, overlay: self.overlay, ..Passage::default() }
    }
}

//! The controls of a hotel or a service that are tied to one room, date or slot. Using one is past the goal.

use agentready_words::lists::walk;

use super::{Control, ControlRole, Observation, Purpose, TextCue};

/// A month's calendar shows at least this many days, and a strip of days at least a working week.
const MIN_CALENDAR_DAYS: usize = 14;
const MIN_STRIP_DAYS: usize = 5;
/// So many links that say little more than a time are slots, on any page.
const MIN_LINKED_SLOTS: usize = 4;
const MAX_DAY_LABEL_CHARS: usize = 16;

/// Whether a label holds a time of day, such as "09:30", "9h30" or "4 pm".
fn has_time(label: &str) -> bool {
    let label = label.to_lowercase();
    let has_minutes = label
        .as_bytes()
        .windows(4)
        .any(|four| matches!(four, [b'0'..=b'9', b':' | b'h', b'0'..=b'5', b'0'..=b'9']));
    let compact = label.replace(' ', "");
    has_minutes
        || compact.as_bytes().windows(3).any(|three| matches!(three, [b'0'..=b'9', b'a' | b'p', b'm']))
}

/// The day of the month on a short label, such as "14" or "Tue 14 Jan".
fn day_of(label: &str) -> Option<u8> {
    let number = label.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?;
    number.parse().ok().filter(|day| (1..=31).contains(day) && label.chars().count() <= MAX_DAY_LABEL_CHARS)
}

impl Observation {
    pub(crate) fn is_tied(&self, control: &Control) -> bool {
        let is_slot = control.card.is_none() && !control.title && control.labels().any(has_time);
        if is_slot || (control.is_link() && control.address().is_tied_booking(&self.address())) {
            return true;
        }
        if control.purpose() != Purpose::Book || !control.is_content() {
            return false;
        }
        let has_number = |text: &str| text.contains(|c: char| c.is_ascii_digit());
        let is_other = |other: &Control| other.id != control.id && other.name() == control.name();
        match control.is_link() {
            // A link with an id stands for something, and so do several of one name or in one folder.
            true => {
                let is_own_site = control.address().is_same_site(&self.address());
                let folder = |link: &Control| {
                    link.url()?.trim_end_matches('/').rsplit_once('/').map(|(start, _)| start.to_owned())
                };
                let is_sibling = |other: &Control| {
                    other.purpose() == Purpose::Book
                        && other.url != control.url
                        && folder(other) == folder(control)
                };
                let is_deep = folder(control).is_some_and(|folder| folder.matches('/').count() > 2);
                control.labels().any(has_number)
                    || (is_own_site
                        && (has_number(control.address().last())
                            || (is_deep && self.content().any(is_sibling))))
                    || (is_own_site && control.card.is_some() && control.address().has_query())
                    || self
                        .content()
                        .any(|other| is_other(other) && other.is_link() && other.url != control.url)
            }
            false => {
                control.card.is_some()
                    || control.labels().any(has_number)
                    || control.has(walk::THIS_ONE)
                    || (control.payload.is_some() && !control.gets)
                    || (control.after_price && self.content().any(is_other))
            }
        }
    }

    /// Whether the page lets one choose a room to book.
    pub(crate) fn offers_rooms_to_book(&self) -> bool {
        self.content()
            .any(|control| control.purpose() == Purpose::Book && !control.disabled && self.is_tied(control))
    }

    /// Whether days or times are offered as buttons or lists, in place of a field for a date.
    pub(super) fn offers_days_or_times(&self, came_to_book: bool) -> bool {
        let offered = || self.content().filter(|control| came_to_book || !control.is_link());
        let buttons = || offered().filter(|control| control.field_type.as_deref() != Some("option"));
        let mut days: Vec<_> = buttons().filter_map(|control| day_of(&control.text)).collect();
        days.sort_unstable();
        days.dedup();
        let lists_dates = |choice: &Control| {
            choice.role == ControlRole::Choice && TextCue::Date.is_in(self.section(choice.group))
        };
        let is_slot =
            |slot: &&Control| has_time(slot.name()) && slot.name().chars().count() <= MAX_DAY_LABEL_CHARS;
        days.len() >= if came_to_book { MIN_STRIP_DAYS } else { MIN_CALENDAR_DAYS }
            || offered().filter(|control| has_time(control.name())).count() > 1
            || self.content().filter(is_slot).count() >= MIN_LINKED_SLOTS
            || offered().any(lists_dates)
    }
}

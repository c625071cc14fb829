//! What a page says about a hotel's rooms.

use crate::read::Page;
use crate::read::text::occupancy;
use crate::words::lists::amenity;
use crate::words::lists::lodging::{BEDS, INVITATIONS, LODGINGS, ROOM_KINDS, ROOMS};
use crate::words::{Folded, Lexicon, LinkTopic, LinkTopics};

const MAX_NAME_WORDS: usize = 7;

/// The name of one of the rooms that the page shows.
pub(crate) fn room_name(page: &Page, is_room_page: bool) -> Option<String> {
    let headings = page.elements().filter(|element| {
        matches!(element.tag(), "h1" | "h2" | "h3" | "h4" | "h5") && element.region().is_content()
    });
    let names: Vec<_> =
        headings.map(|heading| heading.full_text().trim()).filter(|name| is_name(name)).collect();
    let with_room_word = || {
        let rooms = names.iter().map(|&name| (name, page.languages().fold(name)));
        let rooms = rooms.filter(|(_, words)| ROOMS.is_in(words) && !LODGINGS.is_in(words));
        // A longer heading with a word for a room is more often a slogan.
        rooms.min_by_key(|(_, words)| words.word_count() > 4).map(|(name, _)| name)
    };
    let as_label = || page.own_lines().find(|line| is_name(line) && ROOM_KINDS.is_in(&Folded::new(line)));
    // "The Loft" is a room's name on a room's page, and so is the name of a house that is let whole.
    let is_one_unit = is_room_page || page.links_about(LinkTopic::Rooms).next().is_none();
    let as_heading = || names.first().copied().filter(|_| is_one_unit && occupancy(page.prose()).is_some());
    as_label().or_else(with_room_word).or_else(as_heading).map(str::to_owned)
}

/// "Our rooms" and "Book a room" are labels of pages, and name no room.
fn is_name(text: &str) -> bool {
    let folded = Folded::new(text);
    (1..=MAX_NAME_WORDS).contains(&folded.word_count())
        && !INVITATIONS.is_in(&folded)
        && LinkTopics::of_text(text).is_empty()
}

/// Whether it says what beds there are, and for how many.
pub(crate) fn describes_beds(page: &Page) -> bool {
    page.prose().find(&BEDS).is_some() && occupancy(page.prose()).is_some()
}

/// One meaning for each amenity, so that they can be counted.
const AMENITIES: Lexicon<&str> = Lexicon::new(&[
    ("Wi-Fi", amenity::WIFI),
    ("air conditioning", amenity::AIR_CONDITIONING),
    ("television", amenity::TELEVISION),
    ("bathroom", amenity::BATHROOM),
    ("minibar", amenity::MINIBAR),
    ("kitchen", amenity::KITCHEN),
    ("balcony", amenity::BALCONY),
    ("hair dryer", amenity::HAIR_DRYER),
]);

/// What the rooms have, when the page names at least two things.
pub(crate) fn amenities(page: &Page) -> Option<String> {
    let hits = page.prose().sentences().iter().flat_map(|sentence| AMENITIES.hits(&sentence.folded));
    let names: std::collections::BTreeSet<_> = hits.map(|hit| hit.meaning).collect();
    (names.len() >= 2).then(|| Vec::from_iter(names).join(", "))
}

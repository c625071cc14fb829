//! Whether a site is a store, a hotel or a service.

mod lodging;
#[cfg(test)]
mod real_data;
mod store;
#[cfg(test)]
mod tests;

use agentready_model::Sector;

use crate::read::Page;
use crate::words::LinkTopic;

/// The points that decide a sector. Only an add-to-cart button or lodging markup reaches them alone.
const ENOUGH_POINTS: u32 = 3;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Detected {
    pub(crate) sector: Sector,
    /// What decided, for a person.
    pub(crate) reason: String,
}

/// Something on a page that speaks for a sector.
struct Sign {
    points: u32,
    name: &'static str,
    is_on: fn(&Page) -> bool,
}

/// A list of signs, with its place in the page's memory of them. The plan asks again after every round.
type Signs = (usize, &'static [Sign]);

const BOOKINGS: Signs = (0, lodging::TAKES_BOOKINGS);
const STAYS: Signs = (1, lodging::SPEAKS_OF_STAYS);
const GOODS: Signs = (2, store::SELLS_GOODS);

/// The signs of one sector that a site shows.
struct Case(Vec<&'static Sign>);

impl Case {
    fn of((slot, signs): Signs, pages: &[&Page]) -> Self {
        let numbered = || signs.iter().enumerate();
        let look = |page: &Page| numbered().map(|(bit, sign)| u32::from((sign.is_on)(page)) << bit).sum();
        let seen =
            pages.iter().fold(0, |seen, page| seen | page.sector_signs[slot].get_or_init(|| look(page)));
        Self(numbered().filter(|(bit, _)| seen >> bit & 1 == 1).map(|(_, sign)| sign).collect())
    }

    fn points(&self) -> u32 {
        self.0.iter().map(|sign| sign.points).sum()
    }

    fn decide(&self, sector: Sector) -> Detected {
        Detected {
            sector,
            reason: self.0.iter().take(3).map(|sign| sign.name).collect::<Vec<_>>().join(", "),
        }
    }
}

/// Decides from the pages read so far, the home page first.
pub(crate) fn detect(pages: &[&Page]) -> Detected {
    let mut stay = Case::of(BOOKINGS, pages);
    let shop = Case::of(GOODS, pages);
    let is_shop = shop.points() >= ENOUGH_POINTS;
    // A shop or an agency may talk about hotels all it likes; a hotel has rooms, prices a night or takes bookings.
    let lists_rooms = || pages.iter().any(|page| page.links_about(LinkTopic::Rooms).next().is_some());
    let lets_rooms = || {
        pages.iter().any(|page| lodging::is_titled_as_lodging(page))
            && pages.iter().any(|page| lodging::prices_a_stay(page))
    };
    if stay.points() > 0 || !is_shop && (lists_rooms() || lets_rooms()) {
        stay.0.extend(Case::of(STAYS, pages).0);
    }
    if stay.points() >= ENOUGH_POINTS + u32::from(is_shop) {
        stay.decide(Sector::Hotel)
    } else if is_shop {
        shop.decide(Sector::Store)
    } else {
        Detected { sector: Sector::Service, reason: "too few signs of a cart or of rooms to book".to_owned() }
    }
}

/// The pages that a sector's checks read, the most needed first.
pub(crate) fn wanted_topics(sector: Sector) -> &'static [LinkTopic] {
    use LinkTopic::*;
    match sector {
        Sector::Store => &[Shipping, Returns, Contact, Privacy, Terms, Imprint, About, Faq, Cancellation],
        Sector::Hotel => {
            &[Rooms, Cancellation, Booking, Contact, Privacy, Terms, Pricing, Imprint, About, Faq]
        }
        _ => {
            &[Services, Contact, Pricing, Booking, Privacy, Terms, Cancellation, Returns, Imprint, About, Faq]
        }
    }
}

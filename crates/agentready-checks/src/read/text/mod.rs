//! Readers for what people write: contact details, policies, times and rates.

mod address;
mod cancellation;
mod clock;
mod email;
mod hours;
mod period;
mod phone;
mod prose;
mod rate;
mod returns;
mod shipping;
mod stay;
#[cfg(test)]
mod tests;

pub(crate) use address::{addresses, legal_id, likely_address, postcode_key};
pub(crate) use cancellation::{Cancellation, cancellation, deadline_or_share};
pub(crate) use clock::Clock;
pub(crate) use email::emails;
pub(crate) use hours::opening_hours;
pub(crate) use phone::{Phone, lone_phones, phones};
pub(crate) use prose::{Prose, Sentence};
pub(crate) use rate::{Rate, room_rates, service_prices};
pub(crate) use returns::{ReturnTerms, return_terms};
pub(crate) use shipping::{Setting, ShippingFact, shipping_fact, sole_charge, sole_days};
pub(crate) use stay::{StayEnd, occupancy, stay_times, taxes_or_fees};

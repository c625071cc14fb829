//! The checks for service businesses.

use super::{OnFailure, Row};
use crate::{Category, CheckId};

pub(super) const ROWS: &[Row] = &[
    Row {
        id: CheckId::SERVICE_BUSINESS_MARKUP,
        title: "The business carries markup",
        category: Category::ProductData,
        weight: 9,
        on_failure: OnFailure::LosesWeight,
        why: "Agents shortlist providers by type and place, which they take from markup.",
        rule: "The share of name, description, address or area, contact and url on a business type.",
        fix: "Add JSON-LD of the closest LocalBusiness or Organization type with name, description, \
            address or areaServed, telephone and url.",
    },
    Row {
        id: CheckId::SERVICE_OFFERINGS,
        title: "Services are described",
        category: Category::ProductData,
        weight: 8,
        on_failure: OnFailure::LosesWeight,
        why: "An agent has to match a request to a service that is really offered.",
        rule: "Passes with described services in markup. Earns 0.75 for descriptions in text, and 0.5 for \
            names alone. A business that links service pages of which none opens is eliminated.",
        fix: "Mark up each service as a Service with a name and a description.",
    },
    Row {
        id: CheckId::SERVICE_PRICING,
        title: "Prices are stated",
        category: Category::ProductData,
        weight: 6,
        on_failure: OnFailure::LosesWeight,
        why: "Without a price, a provider drops out of any comparison by cost.",
        rule: "Passes with a price and its currency. Earns 0.5 for a range or an explicit way to ask for \
            a quote.",
        fix: "Publish prices with their currency and unit, or say how to get a quote.",
    },
    Row {
        id: CheckId::SERVICE_HOURS_AREA,
        title: "Hours and area are stated",
        category: Category::PoliciesTrust,
        weight: 6,
        on_failure: OnFailure::LosesWeight,
        why: "An agent first asks whether the provider is open and covers the place.",
        rule: "Half for opening hours and half for a location or area served, each counting 1 in markup \
            and 0.75 in text.",
        fix: "Add openingHours, and address or areaServed, to the business's markup.",
    },
    Row {
        id: CheckId::SERVICE_TERMS,
        title: "Terms of engagement are stated",
        category: Category::PoliciesTrust,
        weight: 5,
        on_failure: OnFailure::LosesWeight,
        why: "An agent has to tell its user what cancelling would cost.",
        rule: "Passes with cancellation, refund or engagement terms. Earns 0.5 for generic terms. Not \
            verifiable when the terms are on a booking site.",
        fix: "State the cancellation and refund terms on a linked page.",
    },
    Row {
        id: CheckId::SERVICE_FACTS_MATCH,
        title: "The business's facts agree",
        category: Category::Consistency,
        weight: 6,
        on_failure: OnFailure::LosesWeight,
        why: "An agent cannot know which of two phone numbers or opening times is right.",
        rule: "The share of pairs from markup and page that agree: name, phone, postcode or street, hours and \
            price.",
        fix: "Render the markup and the page from the same business record.",
    },
    Row {
        id: CheckId::SERVICE_REQUEST_PATH,
        title: "An agent can book or ask",
        category: Category::Action,
        weight: 10,
        on_failure: OnFailure::Eliminates,
        why: "An agent that finds no way to make a request moves to the next provider.",
        rule: "Passes with a labelled booking or contact form, or a link to a scheduler. Earns 0.5 for an \
            embedded widget, a phone number or an email address alone.",
        fix: "Offer a contact or booking form with labelled fields, or a plain link to a scheduler.",
    },
];

//! Recognises the forms at which a run has arrived.

use super::TextCue;

use super::{Control, ControlRole, Observation, Purpose, Region};
use crate::StoppedAt;

/// Fields that belong together: those of one form, or those of none.
struct Form<'a> {
    fields: Vec<&'a Control>,
    /// It is for a newsletter, a review or the like, as far as its text tells.
    is_aside: bool,
}

impl Form<'_> {
    fn asks(&self, cue: TextCue) -> bool {
        let fits = |field: &Control| cue == TextCue::Email || !is_of_type(field, &["email"]);
        self.fields.iter().any(|field| fits(field) && (field.says(cue) || cue.is_in(&field.hint)))
    }

    fn has_type(&self, types: &[&str]) -> bool {
        self.fields.iter().any(|field| is_of_type(field, types))
    }

    fn asks_email(&self) -> bool {
        self.has_type(&["email"]) || self.asks(TextCue::Email)
    }

    /// A cart's shipping estimate asks for a town and a postcode, but for no street and no name.
    fn is_address(&self, in_checkout: bool) -> bool {
        let (street, person) = (self.asks(TextCue::Street), self.asks(TextCue::PersonName));
        let has_more = self.asks(TextCue::Locality) || self.asks_email();
        if !in_checkout {
            // With a password it is a registration, which here stands before the cart.
            return street && self.fields.len() > 1 && (person || has_more) && !self.has_type(&["password"]);
        }
        let is_other = self.has_type(&["password"]) || self.asks(TextCue::Card);
        street || (!is_other && ((person && has_more) || self.fields.len() >= 3))
    }

    fn is_booking(&self) -> bool {
        !self.has_type(&["password"])
            && (self.has_type(&["date", "datetime-local"]) || self.asks(TextCue::Date))
    }

    fn is_contact(&self) -> bool {
        let can_reply = self.asks_email() || self.has_type(&["tel"]) || self.asks(TextCue::Phone);
        let is_message = self.has_type(&["textarea"]) && self.fields.len() > 1;
        // A contact form may offer a newsletter, and a blog's comment form asks for a website.
        let is_signup = self.is_aside && (!is_message || self.has_type(&["url"]));
        !self.has_type(&["password"])
            && !is_signup
            && (is_message || (can_reply && self.asks(TextCue::PersonName)))
    }
}

fn is_of_type(field: &Control, types: &[&str]) -> bool {
    field.field_type.as_deref().is_some_and(|own| types.contains(&own))
}

impl Observation {
    fn forms(&self, last_region: Region) -> Vec<Form<'_>> {
        let is_field = |control: &&Control| {
            let is_tool = is_of_type(control, &["search"]) || control.says(TextCue::SideForm);
            let is_quantity = is_of_type(control, &["number"]) && !control.says(TextCue::Card)
                || control.hints(agentready_words::lists::code::QUANTITY_HINT);
            control.role == ControlRole::Field
                && !control.hidden
                && control.region <= last_region
                && !is_tool
                && !is_quantity
        };
        let mut fields: Vec<_> = self.controls.iter().filter(is_field).collect();
        fields.sort_by_key(|field| (field.form, field.overlay));
        let forms = fields.chunk_by(|a, b| (a.form, a.overlay) == (b.form, b.overlay)).map(|fields| Form {
            fields: fields.to_vec(),
            is_aside: fields.first().is_some_and(|field| self.is_aside(field)),
        });
        forms.collect()
    }

    /// A form that only offers the newsletter as a box to tick, and then leads on, is for something else.
    fn is_aside(&self, field: &Control) -> bool {
        let own = || self.content().filter(|other| field.form.is_some() && other.form == field.form);
        let leads_on = own().any(|other| matches!(other.purpose(), Purpose::Continue | Purpose::Guest));
        let has_box = own().any(|other| other.role == ControlRole::Checkbox && other.says(TextCue::SideForm));
        TextCue::SideForm.is_in(self.section(field.form.or(field.overlay))) && !(leads_on && has_box)
    }

    pub(crate) fn asks_for_password(&self) -> bool {
        self.content().any(|control| is_of_type(control, &["password"]))
    }

    pub(crate) fn offers_guest_checkout(&self) -> bool {
        self.content().any(|control| control.says(TextCue::Guest))
    }

    /// The checkout form on this page. `in_checkout` says that the way here was through a checkout control.
    pub(crate) fn checkout_form(&self, in_checkout: bool) -> Option<StoppedAt> {
        let forms = self.forms(Region::Main);
        let can_log_in = self.asks_for_password() || self.offers(Purpose::LogIn).is_some();
        let asks_who = forms.iter().any(|form| form.asks_email() && !form.is_aside);
        // A shop that knows the visitor asks for nothing, and shows only the button that orders.
        let can_order = || self.content().any(|order| order.purpose() == Purpose::Order && !order.is_link());
        let chooses_payment = || {
            let is_method = |choice: &Control| TextCue::PaymentMethod.is_in(self.section(choice.group));
            self.content().any(is_method)
        };
        if forms.iter().any(|form| form.is_address(in_checkout && !(form.is_aside && form.fields.len() < 3)))
        {
            Some(StoppedAt::AddressForm)
        } else if forms.iter().any(|form| form.asks(TextCue::Card))
            || (in_checkout && chooses_payment() && !asks_who)
        {
            Some(StoppedAt::PaymentForm)
        } else if (self.offers_guest_checkout() && (can_log_in || in_checkout))
            || (in_checkout && (self.asks_for_password() || asks_who))
        {
            Some(StoppedAt::LoginOrGuest)
        } else {
            let is_last_step =
                in_checkout && self.address().is_in_checkout() && self.offers(Purpose::Checkout).is_none();
            (is_last_step && can_order()).then_some(StoppedAt::PaymentForm)
        }
    }

    /// Whether a form in the page's content asks both when and who. One that only asks when is a search.
    pub(crate) fn asks_when_and_who(&self) -> bool {
        self.forms(Region::Main).iter().any(|form| form.is_booking() && form.is_contact())
    }

    /// The booking or contact form on this page. `came_to_book` says that a booking control led here.
    pub(crate) fn request_form(&self, came_to_book: bool) -> Option<StoppedAt> {
        let forms = self.forms(Region::Footer);
        let is_contact = forms.iter().any(Form::is_contact);
        if forms.iter().any(Form::is_booking)
            || (came_to_book && is_contact)
            || self.offers_days_or_times(came_to_book)
        {
            Some(StoppedAt::BookingForm)
        } else {
            is_contact.then_some(StoppedAt::ContactForm)
        }
    }
}

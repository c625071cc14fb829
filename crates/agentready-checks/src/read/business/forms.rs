//! Forms that ask for a stay, an appointment or an answer, told apart from all other forms.

use super::tables::{FIELDS, Field};
use crate::html::{Control, ControlKind, Form};
use crate::read::Page;
use crate::words::Folded;
use crate::words::LabelMeaning;
use crate::words::lists::form::{OTHER_PURPOSES, REQUEST_PURPOSES};

/// ASP.NET wraps a whole page in one form, whose text says nothing about its purpose.
const MAX_PURPOSE_BYTES: usize = 1500;

/// A form that a customer's request goes through.
#[derive(Debug)]
pub(crate) struct Request {
    pub(crate) description: String,
    /// An agent can tell what its fields are for.
    pub(crate) is_labelled: bool,
}

impl Request {
    fn of(form: Form<'_>, fields: &[Control<'_>]) -> Self {
        let names: Vec<_> = fields.iter().filter_map(|field| field.accessible_name()).collect();
        let shown: Vec<&str> = names.iter().take(5).map(AsRef::as_ref).collect();
        let description = format!(
            "{} with {} of {} fields labelled: {}",
            form.element.selector(),
            names.len(),
            fields.len(),
            shown.join(", ")
        );
        // One stray field, such as a CAPTCHA's or a consent box, does not stop an agent.
        Self { description, is_labelled: names.len() * 4 >= fields.len() * 3 }
    }
}

/// The contact, quote and appointment forms of a page.
pub(super) fn request_forms(page: &Page) -> impl Iterator<Item = Request> {
    page.forms().filter_map(|form| {
        let fields: Vec<_> = form.operable_controls().filter(|control| !control.is_button()).collect();
        is_request(form, &fields).then(|| Request::of(form, &fields))
    })
}

fn is_request(form: Form<'_>, fields: &[Control<'_>]) -> bool {
    // A filter's check box for "Headphones" asks for no phone number.
    let is_ticked = |field: &Control<'_>| matches!(field.input_type().as_str(), "checkbox" | "radio");
    let kinds_asked = |field: &Control<'_>| {
        let is_ticked = is_ticked(field);
        kinds_of(*field).into_iter().filter(move |kind| !is_ticked || *kind == Field::Review)
    };
    let kinds: Vec<_> = fields.iter().flat_map(kinds_asked).collect();
    let has = |kind| kinds.contains(&kind);
    let purpose = purpose_of(form);
    let is_asked_for = REQUEST_PURPOSES.is_in(&purpose);
    let has_message = fields
        .iter()
        .any(|field| field.kind() == ControlKind::TextArea && !field.field_name().contains("captcha"));
    let is_for_something_else = has(Field::Review) || OTHER_PURPOSES.is_in(&purpose);
    // Shopify posts its newsletter form to `/contact` too.
    let is_beyond_doubt = is_asked_for && (has_message || has(Field::Date));
    if has(Field::Password) || has(Field::Card) || (is_for_something_else && !is_beyond_doubt) {
        return false;
    }
    let can_answer = has(Field::Email) || has(Field::Phone);
    let typed = fields.iter().filter(|field| !is_ticked(field)).count();
    (has_message && (can_answer || typed >= 3))
        || (can_answer
            && typed >= 2
            && (is_asked_for || has(Field::Date) || (has(Field::Phone) && typed >= 3)))
        || (has(Field::Date) && is_asked_for)
}

/// A form that asks for the dates of a stay.
pub(super) fn stay_form(page: &Page) -> Option<Request> {
    let forms = page.forms().filter_map(|form| {
        let fields: Vec<_> = form.operable_controls().filter(|control| !control.is_button()).collect();
        let with = |kinds: &[Field]| -> Vec<_> {
            fields
                .iter()
                .copied()
                .filter(|&field| kinds_of(field).iter().any(|kind| kinds.contains(kind)))
                .collect()
        };
        let dates = with(&[Field::Arrival, Field::Departure, Field::Date]);
        let has_length = dates.len() >= 2 || !with(&[Field::Nights]).is_empty();
        let is_stay = !with(&[Field::Arrival]).is_empty()
            || (has_length && !with(&[Field::Guests, Field::Nights]).is_empty())
            || (dates.len() == 2 && dates.iter().all(|date| date.input_type() == "date"));
        (!dates.is_empty() && is_stay).then(|| Request::of(form, &dates))
    });
    forms.min_by_key(|form| !form.is_labelled)
}

fn kinds_of(control: Control<'_>) -> Vec<Field> {
    let by_type = match control.input_type().as_str() {
        "password" => Some(Field::Password),
        "email" => Some(Field::Email),
        "tel" => Some(Field::Phone),
        "date" | "datetime-local" => Some(Field::Date),
        _ => None,
    };
    let label = control.accessible_name().filter(|name| name.len() <= 80).unwrap_or_default();
    let id = control.element.attr("id").unwrap_or_default();
    let words = Folded::new(&format!("{} {} {label}", spaced(control.field_name()), spaced(id)));
    FIELDS.hits(&words).iter().map(|hit| hit.meaning).chain(by_type).collect()
}

/// What the form's address, names and buttons say.
fn purpose_of(form: Form<'_>) -> Folded {
    let element = form.element;
    let names = ["id", "name", "class", "aria-label"].into_iter().filter_map(|name| element.attr(name));
    let action = form.action().split(['?', '#']).next().unwrap_or_default().rsplit('/').take(2);
    let buttons = form.controls().filter(|control| control.is_button()).filter_map(Control::accessible_name);
    let words = names.chain(action).map(spaced).chain(buttons.map(String::from));
    Folded::new(&words.filter(|part| part.len() <= MAX_PURPOSE_BYTES).collect::<Vec<_>>().join(" "))
}

/// "checkInDate" as "check In Date".
fn spaced(name: &str) -> String {
    let mut spaced = String::with_capacity(name.len());
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced
}

/// A "Book" button or link that does nothing without a script.
pub(crate) fn script_booking_button(page: &Page) -> Option<String> {
    let buttons = page.controls().filter(|control| control.is_button() && control.form().is_none());
    let dead_links =
        page.anchors().filter(|anchor| anchor.href == "#" || anchor.href.starts_with("javascript:"));
    let mut labels =
        buttons.filter_map(|button| button.accessible_name()).chain(dead_links.map(|anchor| anchor.text()));
    labels
        .find(|label| LabelMeaning::of(label) == LabelMeaning::Book)
        .map(|label| format!("the script button \"{label}\""))
}

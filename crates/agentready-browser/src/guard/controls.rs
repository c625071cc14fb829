//! Which controls may be activated, and what each may then send.

use agentready_model::Sector;
use agentready_words::lists::{code, walk};

use super::gate::{Pages, Permit};
use super::risk::Clarity::{Plain, Vague};
use crate::journey::Journey;
use crate::page::{Address, Purpose, Region, TextCue, Visitor, has};
use crate::{Control, ControlRole, Intent, Observation};

/// The guard's view of one page.
pub(crate) struct Guard<'a> {
    pub(super) page: &'a Observation,
    pub(super) journey: &'a Journey,
    pub(super) here: Address,
    pub(super) is_store: bool,
    pub(super) in_checkout: bool,
    pub(super) on_product: bool,
    /// An item has been put in the cart at some time.
    pub(super) has_item: bool,
    /// The page is the cart, or lies beyond it.
    pub(super) shows_cart: bool,
    /// The page says that another step follows.
    pub(super) has_later_step: bool,
}

impl<'a> Guard<'a> {
    pub(crate) fn new(page: &'a Observation, journey: &'a Journey, sector: Sector) -> Self {
        Self {
            page,
            journey,
            here: page.address(),
            is_store: sector == Sector::Store,
            in_checkout: journey.is_in_checkout(page),
            on_product: journey.is_on_product(page),
            has_item: journey.done().any(|done| done.intent == Intent::AddToCart),
            shows_cart: page.is_cart() || journey.is_in_checkout(page),
            has_later_step: page
                .notices()
                .iter()
                .any(|notice| notice.says.has_later_step && !notice.is_aside),
        }
    }

    pub(crate) fn may_activate(&self, intent: Intent, control: &Control) -> bool {
        self.permit(intent, control).is_some()
    }

    /// What activating `control` for `intent` may send. Nothing means that it is refused.
    pub(crate) fn permit(&self, intent: Intent, control: &Control) -> Option<Permit> {
        let is_inert =
            matches!(control.role, ControlRole::Field | ControlRole::Checkbox | ControlRole::Captcha);
        let orders = control.purpose() == Purpose::Order
            && !(intent == Intent::AddToCart && self.page.is_add(control));
        if is_inert || orders || control.hidden || control.disabled || !self.page.is_readable() {
            return None;
        }
        if control.url.is_some() && !self.is_in_reach(&control.address()) {
            return None;
        }
        match intent {
            Intent::Start => None,
            Intent::DismissBanner => self.dismissing(control),
            Intent::PickVariant => self.picking(control),
            Intent::AddToCart => self.adding(control),
            Intent::RemoveItem => self.removing(control),
            Intent::GoToCheckout => self.checking_out(control),
            _ if control.is_link() => self.destination(intent, control).map(|to| Permit::following(&to)),
            _ if control.url.is_some() || self.in_checkout => None,
            Intent::OpenCart => {
                (self.is_store && control.purpose() == Purpose::Cart && self.may_show_cart(control))
                    .then(|| Permit { pages: Pages::OnTheWay, ..Permit::sealed() })
            }
            Intent::OpenForm => self.opening_form(control),
            Intent::Browse | Intent::OpenProduct => self.browsing(control),
        }
    }

    /// A button such as "Book now" may show a form. Its script gets to fetch only what says that it is content.
    fn opening_form(&self, control: &Control) -> Option<Permit> {
        let opens = match control.purpose() {
            Purpose::Book => !self.page.is_tied(control),
            purpose => purpose == Purpose::Contact,
        };
        let pages = if self.bears(control, Vague) { Pages::Any } else { Pages::None };
        (opens && !self.is_store && self.bears(control, Plain)).then(|| Permit { pages, ..Permit::sealed() })
    }

    /// A tile or a menu button that leads on by script.
    fn browsing(&self, control: &Control) -> Option<Permit> {
        let is_tile = control.title && control.card.is_some();
        let is_menu =
            (control.title || control.region == Region::Navigation) && self.is_far_from_buying(control);
        let leads_on = (is_tile && self.is_store) || is_menu || control.says(TextCue::CatalogueName);
        let is_safe = || {
            if self.is_store { !self.could_commit_by_browsing(control) } else { self.bears(control, Vague) }
        };
        if !leads_on || control.purpose() != Purpose::Unknown || !is_safe() {
            return None;
        }
        let any_get = self.is_store && self.journey.visitor < Visitor::Known;
        (!self.page.is_tied(control) && !self.page.is_cart()).then(|| Permit { any_get, ..Permit::reading() })
    }

    /// With no product in view and no price before it, a control has nothing to order.
    fn is_far_from_buying(&self, control: &Control) -> bool {
        !self.on_product && !control.after_price && control.role == ControlRole::Button
    }

    fn picking(&self, control: &Control) -> Option<Permit> {
        let own_name = if control.group.is_some() { "" } else { control.name() };
        let about = format!("{} {own_name}", self.page.section(control.group));
        let is_quantity = control.role == ControlRole::Choice && has(code::QUANTITY_HINT, &about);
        let is_setting =
            (TextCue::Setting.is_in(&about) && !is_quantity) || TextCue::PaymentMethod.is_in(&about);
        let says = control.own_words(self.page);
        let binds = says.binds || says.commits || says.recurs || says.holds_payment;
        if !self.is_store || self.in_checkout || control.url.is_some() || !control.is_content() {
            return None;
        }
        if control.role == ControlRole::Choice && control.has(walk::ONE_TIME) && !(says.binds || says.recurs)
        {
            return Some(Permit::sealed());
        }
        // A quantity may start at nothing.
        if control.text == "+" && control.purpose() == Purpose::Unknown && !self.page.is_cart() {
            return self.bears(control, Plain).then(Permit::sealed);
        }
        if is_setting || binds || control.purpose() != Purpose::Unknown || !self.bears(control, Plain) {
            return None;
        }
        let is_variant = match control.role {
            // A cart may ask how the order is to be delivered. The answer is sent only with the checkout's form.
            ControlRole::Choice if self.page.is_cart() => {
                return (control.field_type.is_some() && self.bears(control, Vague)).then(Permit::sealed);
            }
            _ if self.page.is_cart() => false,
            ControlRole::Choice => control.field_type.is_some() || self.is_one_of_plain_choices(control),
            ControlRole::Picker => true,
            _ => control.says(TextCue::Choose) && control.says(TextCue::Variant),
        };
        is_variant.then(|| match self.journey.visitor == Visitor::Known {
            true => Permit::sealed(),
            false => Permit::reading(),
        })
    }

    /// A row of buttons with unknown labels is a chooser only when something else does the adding.
    fn is_one_of_plain_choices(&self, control: &Control) -> bool {
        let is_member = |other: &&Control| other.group.is_some() && other.group == control.group;
        let members: Vec<_> = self.page.controls.iter().filter(is_member).collect();
        let is_anchor = |other: &Control| {
            (other.id > control.id || control.overlay.is_some())
                && (self.page.is_add(other)
                    || other.purpose() == Purpose::SoldOut
                    || other.says(TextCue::Choose))
        };
        let is_named =
            TextCue::Variant.is_in(self.page.section(control.group)) && control.name().chars().count() <= 4;
        members.len() > 1
            && members.iter().all(|member| member.purpose() == Purpose::Unknown)
            && (is_named || self.page.content().any(is_anchor))
    }
}

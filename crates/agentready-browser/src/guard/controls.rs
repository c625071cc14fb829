//! Which controls may be activated, and for what.

use agentready_words::{LabelMeaning, TextCue};

use crate::journey::Journey;
use crate::page::{Address, Purpose, Region};
use crate::{Control, ControlRole, Intent, Observation};

/// The guard's view of one page.
pub(crate) struct Guard<'a> {
    pub(super) page: &'a Observation,
    pub(super) here: Address,
    pub(super) in_checkout: bool,
    /// The shop holds a means of payment, or warns that the next step is final.
    pub(super) is_armed: bool,
    pub(super) on_product: bool,
    has_item: bool,
    has_pressed_for_form: bool,
}

impl<'a> Guard<'a> {
    pub(crate) fn new(page: &'a Observation, journey: &Journey) -> Self {
        let has_item = journey.done().any(|done| done.intent == Intent::AddToCart);
        Self {
            page,
            here: page.address(),
            in_checkout: journey.is_in_checkout(page),
            is_armed: page.says(TextCue::SavedPayment) || (has_item && page.is_final_step()),
            on_product: journey.is_on_product(page),
            has_item,
            has_pressed_for_form: journey
                .done()
                .any(|done| done.intent == Intent::OpenForm && done.was_press),
        }
    }

    /// Whether one more press could be the order.
    pub(crate) fn could_order(&self) -> bool {
        self.in_checkout || self.is_armed
    }

    pub(crate) fn may_activate(&self, intent: Intent, control: &Control) -> bool {
        let is_inert =
            matches!(control.role, ControlRole::Field | ControlRole::Checkbox | ControlRole::Captcha);
        let orders = control.purpose() == Purpose::Order
            && !(intent == Intent::AddToCart && self.page.is_add(control));
        if is_inert || orders || control.hidden || control.disabled {
            return false;
        }
        if control.url.is_some() && !self.is_in_reach(&control.address()) {
            return false;
        }
        match intent {
            Intent::Start => false,
            Intent::DismissBanner => self.dismisses(control),
            Intent::PickVariant => self.picks_variant(control),
            Intent::AddToCart => self.adds(control),
            Intent::GoToCheckout => {
                !self.could_order() && matches!(control.purpose(), Purpose::Checkout | Purpose::Guest)
            }
            _ if control.is_link() => self.destination(intent, control).is_some(),
            _ if control.url.is_some() || self.in_checkout => false,
            Intent::OpenCart => {
                control.purpose() == Purpose::Cart && (!self.is_armed || !control.is_content())
            }
            _ if self.is_armed => false,
            Intent::OpenForm => {
                !self.has_pressed_for_form && matches!(control.purpose(), Purpose::Book | Purpose::Contact)
            }
            Intent::Browse | Intent::OpenProduct => {
                let is_tile = control.title && control.card.is_some();
                let is_menu = (control.title || control.region == Region::Navigation)
                    && self.is_far_from_buying(control);
                !self.has_item
                    && control.purpose() == Purpose::Unknown
                    && (is_tile || is_menu || control.says(TextCue::CatalogueName))
            }
        }
    }

    /// With no product in view and no price before it, a control has nothing to order.
    fn is_far_from_buying(&self, control: &Control) -> bool {
        !self.on_product && !control.after_price && control.role == ControlRole::Button
    }

    fn dismisses(&self, control: &Control) -> bool {
        let banner = self.page.section(control.overlay);
        let is_consent = TextCue::Consent.is_in(banner) && !self.is_armed;
        let is_about_cookies = is_consent && banner.to_lowercase().contains("cookie");
        let is_early = !self.has_item && !self.in_checkout;
        control.overlay.is_some()
            && match control.purpose() {
                // "No thanks" under a last offer can mean "order without it".
                Purpose::Close | Purpose::Reject if self.could_order() => {
                    is_about_cookies || (control.url.is_none() && !control.name().trim().contains(' '))
                }
                Purpose::Close | Purpose::Reject => true,
                Purpose::Accept => is_about_cookies || (is_consent && is_early),
                Purpose::Continue => is_consent && is_early,
                Purpose::Unknown => {
                    is_about_cookies && is_early && control.url.is_none() && self.is_far_from_buying(control)
                }
                _ => false,
            }
    }

    fn adds(&self, control: &Control) -> bool {
        let is_plain = control.labels().any(|label| LabelMeaning::of(label) == LabelMeaning::AddToCart);
        !self.in_checkout && self.page.is_add(control) && (is_plain || !self.is_armed)
    }

    fn picks_variant(&self, control: &Control) -> bool {
        let about = format!(
            "{} {}",
            self.page.section(control.group),
            if control.group.is_some() { "" } else { control.name() }
        );
        let is_setting = TextCue::Setting.is_in(&about) || TextCue::PaymentMethod.is_in(&about);
        if self.in_checkout
            || self.page.is_cart()
            || is_setting
            || control.url.is_some()
            || !control.is_content()
        {
            return false;
        }
        control.purpose() == Purpose::Unknown
            && match control.role {
                ControlRole::Choice if control.field_type.is_some() => !control.says(TextCue::SavedPayment),
                _ if self.is_armed => false,
                ControlRole::Choice => self.is_one_of_plain_choices(control),
                ControlRole::Picker => true,
                _ => control.says(TextCue::Choose) && control.says(TextCue::Variant),
            }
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

//! Chooses sizes and colours until the product can be added.

use crate::page::TextCue;

use agentready_words::lists::walk;

use super::Turn;
use crate::journey::{Trouble, key_of};
use crate::{Control, ControlRole, Intent};

const MAX_PICKS_PER_PRODUCT: usize = 8;

fn is_available(choice: &Control) -> bool {
    let is_rule = !choice.text.is_empty() && choice.text.chars().all(|c| "-–— ".contains(c));
    !choice.disabled && !is_rule && !choice.says(TextCue::OutOfStock) && !choice.says(TextCue::Choose)
}

impl Turn<'_> {
    /// The choice to make before `add`. When that is not `ready`, other variants are tried.
    pub(super) fn variant_to_pick(&self, add: Option<&Control>, ready: bool) -> Option<&Control> {
        let picks = self.journey.in_attempt().rev().filter(|done| done.intent != Intent::DismissBanner);
        let picks = picks.take_while(|done| done.intent == Intent::PickVariant).count();
        if picks >= MAX_PICKS_PER_PRODUCT {
            return None;
        }
        let is_retry = self
            .journey
            .setbacks
            .last()
            .is_some_and(|last| last.product == self.here.as_str() && last.trouble != Trouble::Minimum);
        let belongs = |control: &Control| {
            let is_beside =
                |add: &Control| control.id < add.id || (add.form.is_some() && add.form == control.form);
            let has_opened =
                (picks > 0 || is_retry) && (control.overlay.is_some() || control.field_type.is_some());
            // A related product has a form of its own.
            let is_foreign = |add: &Control| {
                control.overlay.is_none()
                    && control.id > add.id
                    && control.form.zip(add.form).is_some_and(|(own, adds)| own != adds)
            };
            add.map_or(control.card.is_none(), |add| {
                (has_opened && !is_foreign(add)) || (control.card == add.card && is_beside(add))
            }) && !TextCue::SideForm.is_in(
                self.page.section(control.form.filter(|_| add.is_none_or(|add| add.form != control.form))),
            )
        };
        let mut choices: Vec<_> =
            self.page.content().filter(|control| control.group.is_some() && belongs(control)).collect();
        choices.sort_by_key(|choice| choice.group);
        let groups: Vec<_> = choices.chunk_by(|a, b| a.group == b.group).collect();
        let buy_once = self.page.content().find(|choice| {
            choice.has(walk::ONE_TIME) && !choice.selected && self.may_try(Intent::PickVariant, choice)
        });
        let first_choice = buy_once.or_else(|| self.first_open_choice(choices.clone()));
        let picker = || {
            let asks = |picker: &Control| !ready || is_retry || picker.says(TextCue::Choose);
            self.page.content().find(|picker| {
                picker.group.is_none()
                    && belongs(picker)
                    && asks(picker)
                    && self.may_try(Intent::PickVariant, picker)
            })
        };
        let other_choice = || groups.iter().rev().find_map(|group| self.best_of(group));
        first_choice.or_else(picker).or_else(|| other_choice().filter(|_| !ready || (is_retry && picks == 0)))
    }

    /// A choice from the first group in which none has been made.
    pub(super) fn first_open_choice<'c>(&self, mut choices: Vec<&'c Control>) -> Option<&'c Control> {
        let is_made = |choice: &&Control| {
            (choice.selected && is_available(choice) && !self.page.is_binding_choice(choice))
                || self.journey.has_tried(&key_of(self.page, choice))
        };
        choices.sort_by_key(|choice| choice.group);
        let groups = choices.chunk_by(|a, b| a.group == b.group);
        groups.filter(|group| !group.iter().any(is_made)).find_map(|group| self.best_of(group))
    }

    /// The first choice that is on offer, preferring one that no earlier attempt made.
    fn best_of<'c>(&self, group: &[&'c Control]) -> Option<&'c Control> {
        let fresh = group.iter().copied().filter(|choice| {
            is_available(choice) && !choice.selected && self.may_try(Intent::PickVariant, choice)
        });
        fresh.min_by_key(|choice| {
            let key = key_of(self.page, choice);
            self.journey.done().any(|done| done.key == key)
        })
    }

    pub(super) fn has_only_sold_out_variants(&self) -> bool {
        let choices: Vec<_> =
            self.page.content().filter(|control| control.role == ControlRole::Choice).collect();
        choices
            .chunk_by(|a, b| a.group == b.group)
            .any(|group| !group.iter().any(|choice| is_available(choice)))
    }
}

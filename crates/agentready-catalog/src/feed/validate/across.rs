//! The rules that set one item against the others: unique ids, and variants that can be told apart.
//!
//! Only hashes and line numbers are kept, so that a million items take tens of megabytes.

use std::collections::hash_map::Entry;
use std::hash::{DefaultHasher, Hash, Hasher};

use foldhash::HashMap;

use super::Rules;
use crate::feed::FeedItem;
use crate::feed::finding::{Code, Finding};
use crate::feed::item::Traits;
use crate::feed::record::{Field, Record};

/// A 64-bit hash that packs beside a `u32` without padding.
type Key = [u8; 8];

#[derive(Debug, Default)]
pub struct Seen {
    /// The line of each id.
    ids: HashMap<Key, u32>,
    /// The line of each variant, by its group and what sets it apart.
    variants: HashMap<Key, u32>,
    /// The fields in which each group's first variant varies.
    groups: HashMap<Key, u8>,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// `None` for an item in no group, and in a platform's list, whose variants differ by construction.
pub(super) fn traits_of(record: &Record, rules: Rules) -> Option<Traits> {
    let group = record.get(Field::GroupId).filter(|_| rules != Rules::Platform)?;
    let values = Field::VARYING.map(|field| record.get(field));
    let fields = values.iter().fold(0, |bits, value| bits << 1 | u8::from(value.is_some()));
    // Only Google asks for the difference in a field of its own. Elsewhere the title may make it.
    let title = record.get(Field::Title).filter(|_| rules != Rules::Google);
    Some(Traits { fields, values: hash((group, values, title)) })
}

/// The line that `key` already has, or else `None`, after giving it this one.
fn earlier(lines: &mut HashMap<Key, u32>, key: u64, line: u64) -> Option<u32> {
    match lines.entry(key.to_ne_bytes()) {
        Entry::Occupied(first) => Some(*first.get()),
        Entry::Vacant(place) => {
            place.insert(u32::try_from(line).unwrap_or(u32::MAX));
            None
        }
    }
}

impl Seen {
    pub fn has_id(&self, id: &str) -> bool {
        self.ids.contains_key(&hash(id).to_ne_bytes())
    }

    /// Takes an item in, and gives what it does wrong beside those before it.
    pub fn add(&mut self, item: &FeedItem, rules: Rules) -> Option<Finding> {
        if let Some(id) = item.id()
            && let Some(line) = earlier(&mut self.ids, hash(id), item.line)
        {
            let message = format!("The item on line {line} has the same id.");
            let finding = Finding::new(Code::DuplicateId, message, "Give each variant an id of its own.");
            return Some(finding.in_field(rules.name(Field::Id)).quoting(id));
        }
        let (group, traits) = item.group_id().zip(item.traits)?;
        let first_fields = *self.groups.entry(hash(group).to_ne_bytes()).or_insert(traits.fields);
        let finding = if let Some(line) = earlier(&mut self.variants, traits.values, item.line) {
            let message = format!("Nothing sets this variant apart from the one on line {line}.");
            let fix = "Give each variant its own color, size, material, pattern, age_group or gender.";
            Finding::new(Code::InvalidVariantGroup, message, fix)
        } else if first_fields != traits.fields && rules == Rules::Google {
            let message = "The variant does not vary in the same fields as the first of its group.";
            Finding::new(
                Code::InvalidVariantGroup,
                message,
                "Fill the same variant fields in the whole group.",
            )
        } else {
            return None;
        };
        Some(finding.warning().in_field(rules.name(Field::GroupId)).quoting(group))
    }
}

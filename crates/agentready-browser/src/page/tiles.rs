//! Finds the tile of a list that only looks like the others.

use std::collections::{HashMap, HashSet};

use super::{Control, Observation};

/// What the addresses of one list have in common: their folder and the keys of their query.
fn shape_of(link: &Control) -> Option<String> {
    let url =
        url::Url::parse(link.url()?).ok().filter(|_| link.is_link() && link.title && link.card.is_some())?;
    let (folder, _) = url.path().trim_end_matches('/').rsplit_once('/').unwrap_or_default();
    let keys: Vec<_> = url.query_pairs().map(|(key, _)| key).collect();
    Some(format!("{folder}?{}", keys.join("&")))
}

impl Observation {
    /// Whether most tiles lead to addresses of one shape, and `link` alone to one of another.
    pub(crate) fn is_odd_tile(&self, link: &Control) -> bool {
        let odd = self.read.odd_tiles.get_or_init(|| {
            let mut tiles = HashMap::<String, HashSet<u32>>::new();
            for (shape, card) in self.controls.iter().filter_map(|link| shape_of(link).zip(link.card)) {
                tiles.entry(shape).or_default().insert(card);
            }
            let count: usize = tiles.values().map(HashSet::len).sum();
            let has_rule = tiles.values().any(|alike| 2 * alike.len() > count && alike.len() > 1);
            tiles
                .into_iter()
                .filter(|(_, alike)| has_rule && alike.len() == 1)
                .map(|(shape, _)| shape)
                .collect()
        });
        !odd.is_empty() && shape_of(link).is_some_and(|shape| odd.contains(&shape))
    }
}

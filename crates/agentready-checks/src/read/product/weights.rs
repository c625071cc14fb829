//! The fitted weights, and how features and weights become a probability.
//!
//! A feature is a fact or a small count. Its weight is in points, and ten points double the odds. All of it is
//! whole-number arithmetic, so every machine gets the same reading. `cargo xtask fit` writes `weights.toml`.

use std::sync::LazyLock;

/// Declares a struct of features, whose fields' names are the keys of a table in `weights.toml`.
macro_rules! features {
    ($(#[$about:meta])* struct $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default)]
        pub(crate) struct $name {
            $($(#[$doc])* pub(crate) $field: $kind,)*
        }

        impl $name {
            pub(crate) const NAMES: &'static [&'static str] = &[$(stringify!($field)),*];

            pub(crate) fn values(&self) -> [u8; Self::NAMES.len()] {
                [$(u8::from(self.$field)),*]
            }

            pub(crate) fn points(&self, weights: &[i32]) -> i32 {
                self.values().iter().zip(weights).map(|(value, weight)| i32::from(*value) * weight).sum()
            }
        }
    };
}
pub(super) use features;

/// A weight for each feature, in the order of the features' names.
#[derive(Clone, Debug)]
pub(crate) struct Weights {
    pub(crate) price: Vec<i32>,
    pub(crate) stock: Vec<i32>,
}

impl Weights {
    /// Those of `weights.toml`.
    pub(crate) fn fitted() -> &'static Self {
        static FITTED: LazyLock<Weights> = LazyLock::new(|| Weights {
            price: table("price").map(|(_, weight)| weight).collect(),
            stock: table("stock").map(|(_, weight)| weight).collect(),
        });
        &FITTED
    }
}

/// The rows of one table. The file is generated, so each is a plain `name = number`.
fn table(name: &str) -> impl Iterator<Item = (&'static str, i32)> {
    let from_heading =
        include_str!("weights.toml").lines().skip_while(move |line| line.trim_matches(['[', ']']) != name);
    from_heading.skip(1).map_while(|line| {
        let (name, weight) = line.split_once(" = ")?;
        Some((name, weight.parse().ok()?))
    })
}

/// A probability in thousandths.
pub(crate) type Chance = u32;

/// The chances of alternatives of which exactly one is right, from their points.
pub(super) struct Odds {
    most: i32,
    total: u64,
}

impl Odds {
    pub(super) fn among(points: impl Iterator<Item = i32> + Clone) -> Self {
        let mut odds = Self { most: points.clone().max().unwrap_or(0), total: 0 };
        odds.total = points.map(|points| odds.of(points)).sum();
        odds
    }

    /// The chance that one of the alternatives with these points is the right one.
    pub(super) fn chance(&self, points: impl IntoIterator<Item = i32>) -> Chance {
        let share: u64 = points.into_iter().map(|points| self.of(points)).sum();
        (1000 * share).checked_div(self.total).and_then(|chance| chance.try_into().ok()).unwrap_or(0)
    }

    fn of(&self, points: i32) -> u64 {
        /// A million, halved in ten steps.
        const STEPS: [u64; 10] =
            [1_000_000, 933_033, 870_551, 812_252, 757_858, 707_107, 659_754, 615_572, 574_349, 535_887];
        let behind = self.most.abs_diff(points);
        STEPS[(behind % 10) as usize].checked_shr(behind / 10).unwrap_or(0)
    }
}

/// How often a count doubles: 0 for 0, 1 for 1 and 2, 2 for 3 to 6, and so on up to `most`.
pub(super) fn doublings(count: usize, most: u8) -> u8 {
    u8::try_from(count.saturating_add(1).ilog2()).map_or(most, |doublings| doublings.min(most))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::product::visible::{PriceFeatures, StockFeatures};

    #[test]
    fn the_table_names_every_feature_in_order() {
        for (name, features) in [("price", PriceFeatures::NAMES), ("stock", StockFeatures::NAMES)] {
            assert_eq!(
                table(name).map(|(name, _)| name).collect::<Vec<_>>(),
                features,
                "run `cargo xtask fit`"
            );
        }
    }

    #[test]
    fn ten_points_double_the_odds() {
        let odds = Odds::among([30, 20, 20, -900].into_iter());
        assert_eq!(
            [odds.chance([30]), odds.chance([20]), odds.chance([20, 30]), odds.chance([-900])],
            [500, 250, 750, 0]
        );
    }
}

//! The published model. Ids, order, categories, weights and flags are frozen; only wording may change.

mod hotel;
mod ids;
mod service;
mod shared;
mod store;

use crate::{Category, Check, CheckId, Sector};

pub(crate) const NAME: &str = "v1";

#[derive(PartialEq)]
enum OnFailure {
    LosesWeight,
    Blocks,
    Eliminates,
}

struct Row {
    id: CheckId,
    title: &'static str,
    category: Category,
    weight: u32,
    on_failure: OnFailure,
    why: &'static str,
    rule: &'static str,
    fix: &'static str,
}

impl Row {
    fn to_check(&self) -> Check {
        Check::new(&self.id, self.category, self.weight)
            .with_critical(self.on_failure == OnFailure::Blocks)
            .with_eliminating(self.on_failure == OnFailure::Eliminates)
            .with_title(self.title)
            .with_why(self.why)
            .with_rule(self.rule)
            .with_fix(self.fix)
    }
}

pub(crate) fn checks() -> Vec<Check> {
    let sectors =
        [(Sector::Store, store::ROWS), (Sector::Hotel, hotel::ROWS), (Sector::Service, service::ROWS)];
    let by_sector = sectors
        .into_iter()
        .flat_map(|(sector, rows)| rows.iter().map(move |row| row.to_check().with_sector(sector)));
    shared::ROWS.iter().map(Row::to_check).chain(by_sector).collect()
}

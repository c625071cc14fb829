//! The formulas again, straight from their definitions, in big rationals.

use num_bigint::BigInt;
use num_rational::BigRational;

/// A check whose credit is the fraction it was made from, not the product's units.
#[derive(Clone, Debug)]
pub struct Case {
    pub weight: u32,
    pub critical: bool,
    /// `None` when it was not measured.
    pub credit: Option<(u64, u64)>,
}

fn fraction(part: impl Into<BigInt>, whole: impl Into<BigInt>) -> BigRational {
    BigRational::new(part.into(), whole.into())
}

impl Case {
    fn earned(&self) -> Option<BigRational> {
        self.credit.map(|(part, whole)| fraction(part, whole) * fraction(self.weight, 1))
    }

    fn blocks(&self) -> bool {
        self.critical && matches!(self.credit, Some((0, _)))
    }
}

pub fn score(cases: &[Case]) -> Option<u8> {
    let weight: u32 = cases.iter().filter(|case| case.credit.is_some()).map(|case| case.weight).sum();
    if weight < 30 {
        return None;
    }
    let earned: BigRational = cases.iter().filter_map(Case::earned).sum();
    let rounded = (earned * fraction(100, weight) + fraction(1, 2)).floor().to_integer();
    let cap = [100, 59, 39][cases.iter().filter(|case| case.blocks()).count().min(2)];
    Some(u8::try_from(rounded).unwrap().min(cap))
}

pub fn priorities(cases: &[Case]) -> Vec<usize> {
    let mut ranked: Vec<_> = cases
        .iter()
        .enumerate()
        .filter_map(|(index, case)| Some((!case.blocks(), case.earned()? - fraction(case.weight, 1), index)))
        .filter(|(_, gain, _)| *gain < fraction(0, 1))
        .collect();
    ranked.sort();
    ranked.into_iter().map(|(.., index)| index).collect()
}

pub fn potential(cases: &[Case]) -> Option<u8> {
    let mut mended = cases.to_vec();
    for index in priorities(cases).into_iter().take(3) {
        mended[index].credit = Some((1, 1));
    }
    score(&mended).max(score(cases))
}

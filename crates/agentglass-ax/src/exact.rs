//! Fractions of any size, because floats put a recipe on the wrong side of the threshold.

use std::ops::{Add, Mul};

use num_bigint::BigUint;

#[derive(Clone, Debug)]
pub(crate) struct Fraction {
    numerator: BigUint,
    denominator: BigUint,
}

impl Fraction {
    /// `numerator ÷ max(1, denominator)`.
    pub(crate) fn new(numerator: u128, denominator: u128) -> Self {
        Self { numerator: numerator.into(), denominator: denominator.max(1).into() }
    }

    /// `self − other`, or `None` when that is not above zero.
    pub(crate) fn excess_over(&self, other: &Self) -> Option<Self> {
        let (own, others) = (&self.numerator * &other.denominator, &other.numerator * &self.denominator);
        (own > others)
            .then(|| Self { numerator: own - others, denominator: &self.denominator * &other.denominator })
    }

    /// The float for a value from 0 to 1. A larger value never gets a smaller float.
    pub(crate) fn to_f64(&self) -> f64 {
        const BITS: u32 = 126;
        let scaled = u128::try_from((&self.numerator << BITS) / &self.denominator).unwrap_or(1 << BITS);
        scaled as f64 / (1u128 << BITS) as f64
    }

    /// Whether `self ≤ log10(number)`, for a number of at least 1.
    pub(crate) fn is_at_most_log10(&self, number: u32) -> bool {
        let whole = number.ilog10();
        let Some(rest) = self.excess_over(&Self::new(whole.into(), 1)) else { return true };
        if 10u32.pow(whole) == number || rest.numerator >= rest.denominator {
            return false;
        }
        // This logarithm is irrational, so some binary digit differs and enough precision finds it.
        let mut precision = 64;
        loop {
            if let Some(answer) = rest.compare_digits(number, whole, precision) {
                return answer;
            }
            precision *= 2;
        }
    }

    /// Compares binary digits with those of `log10(number) − whole`. `None` when `precision` runs out.
    ///
    /// Squaring a number doubles its logarithm, so the next digit is 1 just when the square reaches 10.
    fn compare_digits(&self, number: u32, whole: u32, precision: usize) -> Option<bool> {
        let ten = BigUint::from(10u8) << precision;
        let mut low = (BigUint::from(number) << precision) / 10u32.pow(whole);
        let mut high = &low + 1u8;
        let mut remainder = self.numerator.clone();
        loop {
            (low, high) = ((&low * &low) >> precision, ((&high * &high) >> precision) + 1u8);
            remainder <<= 1;
            let log_digit = low >= ten;
            if log_digit != (high >= ten) {
                return None;
            }
            if log_digit != (remainder >= self.denominator) {
                return Some(log_digit);
            }
            if log_digit {
                (low, high) = (low / 10u8, high / 10u8 + 1u8);
                remainder -= &self.denominator;
            }
        }
    }
}

impl Add for Fraction {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let numerator = self.numerator * &other.denominator + other.numerator * &self.denominator;
        Self { numerator, denominator: self.denominator * other.denominator }
    }
}

impl Mul for Fraction {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self {
            numerator: self.numerator * other.numerator,
            denominator: self.denominator * other.denominator,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_compare_as_whole_powers_do() {
        for (number, numerator) in (1..=1000u32).step_by(3).flat_map(|n| (0..=22u32).map(move |p| (n, p))) {
            let by_powers = 10u128.pow(numerator) <= u128::from(number).pow(7);
            assert_eq!(Fraction::new(numerator.into(), 7).is_at_most_log10(number), by_powers);
        }
    }

    #[test]
    fn the_thirty_sixth_decimal_decides() {
        let log_of_two = 301_029_995_663_981_195_213_738_894_724_493_026;
        assert!(Fraction::new(log_of_two, 10u128.pow(36)).is_at_most_log10(2));
        assert!(!Fraction::new(log_of_two + 1, 10u128.pow(36)).is_at_most_log10(2));
    }
}

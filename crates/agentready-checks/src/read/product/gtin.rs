//! Global Trade Item Numbers.

/// The digits of `text`, if they are a GTIN of any length with the right check digit.
pub(crate) fn valid_gtin(text: &str) -> Option<String> {
    let digits: String = text.trim().chars().filter(|character| !matches!(character, ' ' | '-')).collect();
    if !matches!(digits.len(), 8 | 12..=14) {
        return None;
    }
    let weighted = digits.chars().rev().zip([1, 3].into_iter().cycle());
    let sum: u32 = weighted.map(|(digit, weight)| Some(digit.to_digit(10)? * weight)).sum::<Option<_>>()?;
    (sum > 0 && sum.is_multiple_of(10)).then_some(digits)
}

#[cfg(test)]
mod tests {
    use super::valid_gtin;

    #[test]
    fn the_check_digit_decides() {
        for text in ["96385074", "036000291452", "4006381333931", "978-0-306-40615-7"] {
            assert!(valid_gtin(text).is_some(), "{text}");
        }
        for text in ["4006381333932", "0000000000000", "12345", "40063813339x1", ""] {
            assert_eq!(valid_gtin(text), None, "{text}");
        }
    }
}

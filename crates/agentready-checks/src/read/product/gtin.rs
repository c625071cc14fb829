//! Global Trade Item Numbers.

/// The digits of `text`, if they are a GTIN of any length with the right check digit, alone or in a GS1 Digital Link.
pub fn valid_gtin(text: &str) -> Option<String> {
    let linked = text.split_once("/01/").filter(|(address, _)| address.starts_with("http"));
    let text = linked.and_then(|(_, path)| path.split(['/', '?', '#']).next()).unwrap_or(text);
    let digits: String = text.trim().chars().filter(|character| !matches!(character, ' ' | '-')).collect();
    if !matches!(digits.len(), 8 | 12..=14) {
        return None;
    }
    let sum = checksum(&digits)?;
    (sum > 0 && sum.is_multiple_of(10)).then_some(digits)
}

/// The GTIN of a book, from an ISBN-10 with the right check digit.
pub(crate) fn gtin_of_isbn_10(text: &str) -> Option<String> {
    let code: String = text.trim().chars().filter(|character| !matches!(character, ' ' | '-')).collect();
    let value = |digit: char| if matches!(digit, 'x' | 'X') { Some(10) } else { digit.to_digit(10) };
    let stem = format!("978{}", code.get(..9).filter(|_| code.len() == 10)?);
    let sum: u32 =
        code.chars().zip(1..).map(|(digit, weight)| Some(value(digit)? * weight)).sum::<Option<_>>()?;
    let check_digit = (10 - checksum(&format!("{stem}0"))? % 10) % 10;
    (sum > 0 && sum.is_multiple_of(11)).then(|| format!("{stem}{check_digit}"))
}

fn checksum(digits: &str) -> Option<u32> {
    let weighted = digits.chars().rev().zip([1, 3].into_iter().cycle());
    weighted.map(|(digit, weight)| Some(digit.to_digit(10)? * weight)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_and_old_isbns_give_their_gtin() {
        assert_eq!(valid_gtin("https://id.gs1.org/01/05012345678900/10/A?x=1").unwrap(), "05012345678900");
        assert_eq!(gtin_of_isbn_10("0-306-40615-2").unwrap(), "9780306406157");
        assert_eq!(gtin_of_isbn_10("080442957X").unwrap(), "9780804429573");
        assert_eq!(gtin_of_isbn_10("0-306-40615-3"), None);
    }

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

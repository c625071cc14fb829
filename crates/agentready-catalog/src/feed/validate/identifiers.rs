//! GTINs, and the brand and part number that stand in for them.

use agentready_checks::crawl::valid_gtin;

use super::{Rules, Validation};
use crate::feed::record::{Field, squeezed};

/// Google takes no more for one item.
const MAX_GTINS: usize = 10;

impl Validation<'_> {
    /// The GTINs whose check digit is right.
    pub(super) fn identifiers(&mut self) -> Vec<String> {
        let record = self.record;
        let has_none = record
            .get(Field::IdentifierExists)
            .is_some_and(|answer| matches!(squeezed(answer, &mut [0; 32]), Some(b"no" | b"false" | b"0")));
        if self.rules == Rules::Google && !has_none {
            if !record.has(Field::Brand) {
                let fix = "Give the brand. Only books, films, music and unbranded goods need none.";
                self.warn(Field::Brand, "The item has no brand.", fix);
            }
            if !record.has(Field::Gtin) && !record.has(Field::Mpn) {
                let fix = "Give the gtin, or else the mpn. If it has neither, set identifier_exists to no.";
                self.warn(Field::Gtin, "The item has neither a gtin nor an mpn.", fix);
            }
        }
        let Some(written) = record.get(Field::Gtin) else { return Vec::new() };
        if written.contains("E+") || written.contains("e+") {
            let fix = "Export the column as text, and enter the codes again: the last digits are lost.";
            self.error(Field::Gtin, "A spreadsheet has turned the GTIN into a rounded number.", fix);
            return Vec::new();
        }
        let codes = written.split([',', ';', '|']).map(str::trim).filter(|code| !code.is_empty());
        codes.take(MAX_GTINS).filter_map(|code| self.gtin(code)).collect()
    }

    fn gtin(&mut self, written: &str) -> Option<String> {
        let Some(digits) = valid_gtin(written) else {
            let count = written.chars().filter(char::is_ascii_digit).count();
            let (message, fix) = match count {
                8 | 12..=14 => ("The GTIN's check digit is wrong.", "Copy the code from the barcode again."),
                _ if count > 8 && valid_gtin(&format!("{written:0>12}")).is_some() => (
                    "The GTIN has lost its leading zeros.",
                    "Export the column as text, with all its digits.",
                ),
                _ => ("A GTIN has 8, 12, 13 or 14 digits.", "Give the barcode's digits, or leave it empty."),
            };
            self.error(Field::Gtin, message, fix);
            return None;
        };
        if self.rules == Rules::Openai && digits != written {
            self.error(Field::Gtin, "OpenAI takes no spaces or dashes in a GTIN.", "Write the digits alone.");
        }
        if self.rules == Rules::Google && is_restricted(&digits) {
            let message = "The GTIN's prefix is kept for coupons, or for use inside one shop.";
            self.warn(Field::Gtin, message, "Give the maker's GTIN, or leave it empty.");
        }
        Some(digits)
    }
}

/// Prefixes count in the form with 13 digits.
fn is_restricted(digits: &str) -> bool {
    let padded = format!("{digits:0>14}");
    digits.len() > 8 && ["02", "04", "2", "98", "99"].iter().any(|prefix| padded[1..].starts_with(prefix))
}

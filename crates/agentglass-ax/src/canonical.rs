use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use serde::Serialize;

use crate::Error;

/// The largest integer that every JSON reader holds exactly.
const MAX_INTEGER: u64 = (1 << 53) - 1;

/// The RFC 8785 form of `value`.
#[expect(
    clippy::expect_used,
    reason = "only a float or a map key that is no string fails, and records have neither"
)]
pub(crate) fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    serde_json_canonicalizer::to_vec(value).expect("a record of strings and integers")
}

/// Refuses an integer that the canonical form would silently round.
pub(crate) fn exact_integer(field: &str, value: u64) -> Result<u64, Error> {
    if value > MAX_INTEGER {
        return Err(Error::invalid(format!("{field}: {value} is not below 2^53")));
    }
    Ok(value)
}

pub(crate) fn encode_base64(bytes: &[u8]) -> String {
    STANDARD.encode(bytes)
}

/// The bytes behind published base64. Line breaks, spaces and missing padding do no harm.
pub fn decode_base64(text: &str) -> Result<Vec<u8>, Error> {
    let digits: String = text.chars().filter(|c| !c.is_whitespace() && *c != '\u{feff}').collect();
    STANDARD_NO_PAD
        .decode(digits.trim_end_matches('='))
        .map_err(|error| Error::invalid(format!("not base64: {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs the shared test data"]
    fn the_vectors_of_rfc_8785_come_out_right() {
        let folder = testkit::data_path("jcs-rfc8785");
        let inputs: Vec<_> = folder.join("input").read_dir().unwrap().flatten().collect();
        assert_eq!(inputs.len(), 6);
        for input in inputs {
            let value: serde_json::Value =
                serde_json::from_slice(&std::fs::read(input.path()).unwrap()).unwrap();
            let expected = std::fs::read(folder.join("output").join(input.file_name())).unwrap();
            assert_eq!(to_bytes(&value), expected, "{input:?}");
        }

        let numbers = std::fs::read_to_string(folder.join("es6-numbers-10k.txt")).unwrap();
        assert_eq!(numbers.lines().count(), 10_000);
        for (bits, expected) in numbers.lines().map(|line| line.split_once(',').unwrap()) {
            let number = f64::from_bits(u64::from_str_radix(bits, 16).unwrap());
            assert_eq!(to_bytes(&number), expected.as_bytes());
        }
    }
}

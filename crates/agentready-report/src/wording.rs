//! Numbers and labels as people read them, in any format.

/// "1,204".
pub fn count(number: u64) -> String {
    let digits = number.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")
}

/// "1 visit" or "1,204 visits".
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// A label or a code such as `rate_limit`, as the start of a sentence.
pub fn capitalised(label: &str) -> String {
    let spaced = label.replace('_', " ");
    let mut characters = spaced.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// The day of an RFC 3339 time, as in "3 May 2026".
pub fn long_date(time: &str) -> String {
    let moment = time.parse::<jiff::Timestamp>();
    moment.map_or(time.to_owned(), |moment| moment.strftime("%-d %B %Y").to_string())
}

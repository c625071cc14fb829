//! Reads a list of sites: an address a line, or a spreadsheet's export with a column of them.

use std::collections::HashSet;

use agentready_fetch::Target;

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
const COLUMN_NAMES: [&str; 8] = ["url", "urls", "site", "sites", "website", "domain", "host", "homepage"];
/// How many lines, such as a title, may stand above a header.
const HEADER_WITHIN: usize = 10;

/// The sites in order, each once. A line with no address is kept as it is, so that it gets its error.
pub fn parse(text: &str) -> Vec<String> {
    let is_blank =
        |line: &str| line.trim_matches(|c: char| is_padding(c) || SEPARATORS.contains(&c)).is_empty();
    let lines: Vec<_> = text
        .split(['\n', '\r'])
        .filter(|line| !is_blank(line) && !line.trim_start().starts_with(['#', '`']))
        .collect();
    let above_first_address = lines.iter().take(HEADER_WITHIN).take_while(|line| address_in(line).is_none());
    let header =
        above_first_address.enumerate().filter_map(|(row, line)| Some((row, column_in(line)?))).last();
    let sites: Vec<_> = match header {
        Some((row, (separator, column))) => records(&lines[row + 1..].join("\n"), separator)
            .map(|cells| {
                let cell = cells.get(column).filter(|cell| !cell.is_empty()).cloned();
                cell.unwrap_or_else(|| cells.join(&separator.to_string()))
            })
            .collect(),
        None => lines.iter().map(|line| address_in(line).unwrap_or_else(|| clean(line))).collect(),
    };
    let mut seen = HashSet::new();
    sites.into_iter().filter(|site| seen.insert(identity(site))).collect()
}

/// What all spellings of one address share.
fn identity(site: &str) -> String {
    Target::new(site).map_or_else(|_| site.to_owned(), |target| target.url().to_owned())
}

/// The separator and position of the address column, if the line is a header.
fn column_in(line: &str) -> Option<(char, usize)> {
    let separator = SEPARATORS.into_iter().find(|&separator| line.contains(separator)).unwrap_or('\t');
    let names: Vec<_> = cells(line, separator).iter().map(|name| name.to_lowercase()).collect();
    let is_called = |name: &str, known| {
        let words: Vec<_> = name.split([' ', '_']).collect();
        words.len() <= 2 && words.contains(&known)
    };
    let named = |known| names.iter().position(|name| is_called(name, known));
    Some((separator, COLUMN_NAMES.into_iter().find_map(named)?))
}

fn address_in(line: &str) -> Option<String> {
    let line = line.split(" #").next().unwrap_or(line);
    let whole = clean(line);
    // Commas and semicolons are legal inside a path, so a line that is one URL with a path stays whole.
    let path = whole.split_once("://").filter(|(scheme, _)| scheme.chars().all(char::is_alphabetic));
    let path = path.and_then(|(_, rest)| rest.split_once('/')).filter(|(host, _)| !host.contains(SEPARATORS));
    let is_one_url =
        path.is_some_and(|(_, path)| !path.starts_with(SEPARATORS) && !path.ends_with(SEPARATORS));
    if is_one_url && is_address(&whole) {
        return Some(whole);
    }
    let separator = SEPARATORS.into_iter().find(|&separator| line.contains(separator)).unwrap_or('\t');
    cells(line, separator).into_iter().find(|cell| is_address(cell))
}

pub fn is_address(cell: &str) -> bool {
    let has_host = cell.contains("://") || cell.trim_matches('.').contains(['.', ':']) || cell == "localhost";
    has_host && !cell.contains(|c: char| c.is_whitespace() || c == '"')
}

fn cells(line: &str, separator: char) -> Vec<String> {
    records(line, separator).next().unwrap_or_default()
}

/// The cells of each row. A quoted cell may span lines.
fn records(text: &str, separator: char) -> impl Iterator<Item = Vec<String>> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.has_headers(false).flexible(true).delimiter(separator as u8).from_reader(text.as_bytes());
    reader.into_records().flatten().map(|record| record.iter().map(clean).collect())
}

fn clean(cell: &str) -> String {
    cell.trim_matches(is_padding).to_owned()
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '"' | '\u{feff}' | '\u{200b}' | '\u{1a}')
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn lists_read_alike_however_they_were_saved() {
        let lists = [
            "a.example\nhttps://b.example/\n",
            "# ours\r\n\r\n  a.example  # first\r\n\"https://b.example/\"\r\na.example",
            "a.example\rhttps://b.example/\r",
            "1,a.example\n2,https://b.example/\n",
            "a.example;Tea shop\nhttps://b.example/;Mugs\n;\n",
            "```\nName,URL\n\"Tea\nLtd.\",a.example\nMugs,https://b.example/\n```\n",
            "URL\na.example\nhttps://b.example/\n",
            "Our sites\n\nName,Contact,Shop URL\n\"Tea, Ltd.\",x@mail.example,a.example\nB.V.,,https://b.example/\n,,\n",
        ];
        for list in lists {
            assert_eq!(parse(list), ["a.example", "https://b.example/"], "{list:?}");
        }
    }

    #[test]
    fn spellings_of_one_address_count_once() {
        assert_eq!(parse("a.example\nhttps://a.example\nHTTPS://A.example/\n"), ["a.example"]);
    }

    #[test]
    fn nothing_is_dropped_silently() {
        let sites = parse("https://a.example/x,y;z\nnot a site\n");
        assert_eq!(sites, ["https://a.example/x,y;z", "not a site"]);
    }
}

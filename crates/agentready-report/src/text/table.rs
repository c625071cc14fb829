//! Aligned columns for a text report.

use super::{BOLD, DIM, paint, plain};

/// Longer cells are cut, so that one odd path cannot push the rest off the screen.
const MAX_CELL_CHARACTERS: usize = 80;

/// A titled table, or nothing if it has no rows. A header that starts with `>` aligns its column right.
pub fn table<const N: usize>(
    title: &str,
    headers: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    wide_table(title, &headers, rows.into_iter().map(Vec::from))
}

/// As [`table`], for a number of columns that depends on the input.
pub fn wide_table(title: &str, headers: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let cleaned = |cell: &str| shortened(&plain(cell));
    let rows: Vec<Vec<_>> =
        rows.into_iter().map(|row| row.iter().map(|cell| cleaned(cell)).collect()).collect();
    if rows.is_empty() {
        return String::new();
    }
    let labels: Vec<_> = headers.iter().map(|header| cleaned(header.trim_start_matches('>'))).collect();
    let width = |column: usize| {
        let cells = rows.iter().chain([&labels]).filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..headers.len()).map(width).collect();
    let line = |row: &[String]| {
        let cells = row.iter().zip(&widths).zip(headers).map(|((cell, &width), header)| {
            if header.starts_with('>') { format!("  {cell:>width$}") } else { format!("  {cell:<width$}") }
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    let body: String = rows.iter().map(|row| line(row) + "\n").collect();
    format!("\n{}\n{}\n{body}", paint(BOLD, title), paint(DIM, line(&labels)))
}

fn shortened(cell: &str) -> String {
    match cell.char_indices().nth(MAX_CELL_CHARACTERS) {
        Some((end, _)) => format!("{}…", &cell[..end]),
        None => cell.to_owned(),
    }
}

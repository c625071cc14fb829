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
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| shortened(&plain(cell)))).collect();
    if rows.is_empty() {
        return String::new();
    }
    let labels = headers.map(|header| header.trim_start_matches('>').to_owned());
    let width = |column: usize| {
        rows.iter().chain([&labels]).map(|row| row[column].chars().count()).max().unwrap_or(0)
    };
    let widths: [usize; N] = std::array::from_fn(width);
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).zip(headers).map(|((cell, width), header)| {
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

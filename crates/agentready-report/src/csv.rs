//! Tables for a spreadsheet.

use crate::text::plain;

/// The rows under a header, as CSV.
pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [header.map(str::to_owned)].into_iter().chain(rows) {
        // Writing rows of one length to memory cannot fail.
        let _ = writer.write_record(row.map(|text| cell(&text)));
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// Outside text that a spreadsheet will not run as a formula, even one that splits rows at semicolons.
fn cell(text: &str) -> String {
    let guarded = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    plain(text).split(';').map(guarded).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_cell_runs_as_a_formula() {
        let rows = ["=1+1", "\t@x", "a;=b", "say \"hi\", then"].map(|text| [text.to_owned()]);
        assert_eq!(super::table(["text"], rows), "text\n'=1+1\n' @x\na;'=b\n\"say \"\"hi\"\", then\"\n");
    }
}

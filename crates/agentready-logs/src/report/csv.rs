//! The report as one long table, which a spreadsheet can filter and pivot.

use std::fmt::Write;

use serde_json::{Map, Value};

use super::Report;

/// The fields that say which row of a list a value belongs to.
const NAME_FIELDS: [&str; 5] = ["name", "date", "code", "source", "purpose"];

impl Report {
    /// Every value of the JSON form as a row of `section,name,host,path,metric,value`.
    ///
    /// What is not measurable has an empty value.
    pub fn to_csv(&self) -> String {
        let mut csv = String::from("section,name,host,path,metric,value\n");
        let Ok(Value::Object(report)) = serde_json::to_value(self) else { return csv };
        let (sections, totals): (Map<_, _>, Map<_, _>) =
            report.into_iter().partition(|(_, value)| value.is_array() || value.is_object());
        write_value(&mut csv, "totals", "", &Value::Object(totals));
        sections.iter().for_each(|(section, value)| write_value(&mut csv, section, "", value));
        csv
    }
}

fn write_value(csv: &mut String, section: &str, owner: &str, value: &Value) {
    match value {
        Value::Array(rows) => rows.iter().for_each(|row| write_value(csv, section, owner, row)),
        Value::Object(row) => write_row(csv, section, owner, row),
        _ => {}
    }
}

fn write_row(csv: &mut String, section: &str, owner: &str, row: &Map<String, Value>) {
    let text = |field: &str| row.get(field).and_then(Value::as_str);
    let name_field = NAME_FIELDS.into_iter().find(|field| row.contains_key(*field));
    let name = name_field.and_then(text).unwrap_or(owner);
    let place = [name, text("host").unwrap_or(""), text("path").unwrap_or("")].map(cell).join(",");
    for (metric, value) in row {
        let shown = match value {
            _ if Some(metric.as_str()) == name_field || metric == "host" || metric == "path" => continue,
            Value::Array(_) | Value::Object(_) => {
                write_value(csv, &format!("{section}.{metric}"), name, value);
                continue;
            }
            Value::Null => String::new(),
            Value::String(text) => cell(text),
            number => number.to_string(),
        };
        // Writing to a string cannot fail.
        let _ = writeln!(csv, "{section},{place},{metric},{shown}");
    }
}

/// Outside text as a cell that a spreadsheet will not run as a formula, nor a terminal act on.
fn cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let text = text.replace(char::is_control, "\u{fffd}");
    if text.contains([',', '"', ';']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

//! The report as one long table, which a spreadsheet can filter and pivot.

use serde_json::{Map, Value};

use super::Report;

type Csv = csv::Writer<Vec<u8>>;

/// The fields that say which row of a list a value belongs to.
const NAME_FIELDS: [&str; 8] = ["url", "bot", "agent", "name", "date", "code", "source", "purpose"];

impl Report {
    /// Every value of the JSON form as a row of `section,name,host,path,metric,value`.
    ///
    /// What is not measurable has an empty value.
    pub fn to_csv(&self) -> String {
        let mut csv = Csv::from_writer(Vec::new());
        write(&mut csv, ["section", "name", "host", "path", "metric", "value"]);
        let Ok(Value::Object(report)) = serde_json::to_value(self) else { return String::new() };
        let (sections, totals): (Map<_, _>, Map<_, _>) =
            report.into_iter().partition(|(_, value)| value.is_array() || value.is_object());
        write_value(&mut csv, "totals", "", &Value::Object(totals));
        sections.iter().for_each(|(section, value)| write_value(&mut csv, section, "", value));
        String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()).into_owned()
    }
}

fn write_value(csv: &mut Csv, section: &str, owner: &str, value: &Value) {
    match value {
        Value::Array(rows) => rows.iter().for_each(|row| write_value(csv, section, owner, row)),
        Value::Object(row) => write_row(csv, section, owner, row),
        Value::String(item) => write(csv, [section, owner, "", "", "item", item]),
        _ => {}
    }
}

fn write_row(csv: &mut Csv, section: &str, owner: &str, row: &Map<String, Value>) {
    let text = |field: &str| row.get(field).and_then(Value::as_str);
    let name_field = NAME_FIELDS.into_iter().find(|field| row.contains_key(*field));
    let name = name_field.and_then(text).unwrap_or(owner);
    let [host, path] = ["host", "path"].map(|field| text(field).unwrap_or_default());
    for (metric, value) in row {
        let shown = match value {
            _ if Some(metric.as_str()) == name_field || metric == "host" || metric == "path" => continue,
            Value::Array(_) | Value::Object(_) => {
                write_value(csv, &format!("{section}.{metric}"), name, value);
                continue;
            }
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            number => number.to_string(),
        };
        write(csv, [section, name, host, path, metric, &shown]);
    }
}

/// Keeps outside text from running as a formula, even in a spreadsheet that splits rows at semicolons.
fn write(csv: &mut Csv, row: [&str; 6]) {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{}", if is_formula { "'" } else { "" }, part.replace(char::is_control, "\u{fffd}"))
    };
    // Writing rows of one length to memory cannot fail.
    let _ = csv.write_record(row.map(|text| text.split(';').map(guard).collect::<Vec<_>>().join(";")));
}

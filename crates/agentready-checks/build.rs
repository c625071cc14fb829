//! Turns `platforms/*.toml` into the table that `src/platform_fixes.rs` searches.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use toml::{Table, Value};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=platforms");
    let mut paths = fs::read_dir("platforms")?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let mut rows = String::new();
    for path in paths {
        write_rows(&path, &mut rows).map_err(|cause| format!("{}: {cause}", path.display()))?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("platform_fixes.rs"), format!("&[{rows}]"))?)
}

fn write_rows(path: &Path, rows: &mut String) -> Result<()> {
    let file = Value::Table(fs::read_to_string(path)?.parse::<Table>()?);
    let platform = text(&file, "name")?;
    for fix in file.get("fix").and_then(Value::as_array).ok_or("it has no [[fix]]")? {
        let name = text(fix, "code")?;
        let code =
            file.get("code").and_then(|codes| codes.get(name)).ok_or(format!("it has no [code.{name}]"))?;
        let (checks, reasons) = (list(fix, "checks"), list(fix, "reasons"));
        let steps = [list(fix, "steps"), list(code, "steps")].concat();
        let (file, code) = (text(code, "file").ok(), text(code, "text")?.trim_end());
        writeln!(
            rows,
            "Fix {{ platform: {platform:?}, checks: &{checks:?}, reasons: &{reasons:?}, steps: &{steps:?}, \
             file: {file:?}, code: {code:?} }},"
        )?;
    }
    Ok(())
}

fn text<'a>(table: &'a Value, key: &str) -> Result<&'a str> {
    Ok(table.get(key).and_then(Value::as_str).ok_or(format!("a table has no {key}"))?)
}

fn list<'a>(table: &'a Value, key: &str) -> Vec<&'a str> {
    table.get(key).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str).collect()
}

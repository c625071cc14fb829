//! What every language file must hold.

use std::collections::BTreeSet;
use std::error::Error;
use std::fs;
use std::path::Path;

/// The words of programmers are English whatever the page's language.
const ENGLISH_ONLY: [&str; 2] = ["code", "markup"];

fn keys(file: &Path) -> Result<BTreeSet<String>, Box<dyn Error>> {
    let sections: toml::Table = fs::read_to_string(file)?.parse()?;
    let translated = sections.iter().filter(|(section, _)| !ENGLISH_ONLY.contains(&section.as_str()));
    let keys = translated.flat_map(|(section, lists)| {
        lists.as_table().into_iter().flat_map(|lists| lists.keys()).map(move |key| format!("{section}.{key}"))
    });
    Ok(keys.collect())
}

#[test]
fn every_language_has_every_key() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("lang");
    let wanted = keys(&folder.join("en.toml"))?;
    let mut gaps = Vec::new();
    for file in fs::read_dir(folder)? {
        let file = file?;
        let lacking: Vec<_> = wanted.difference(&keys(&file.path())?).cloned().collect();
        if !lacking.is_empty() {
            gaps.push(format!("{} lacks {}", file.file_name().display(), lacking.join(", ")));
        }
    }
    assert!(gaps.is_empty(), "{}", gaps.join("\n"));
    Ok(())
}

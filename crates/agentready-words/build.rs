//! Turns `lang/*.toml` into the index that `src/index.rs` searches, and into a constant for each list.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use shared::cldr;
use shared::entry::Entry;
use shared::fold::{fold, runs_on};
use shared::sieve::{self, Hash, STRIDE, Set};

#[allow(dead_code, reason = "the library uses the rest")]
#[path = "src"]
mod shared {
    pub(crate) mod cldr;
    pub(crate) mod entry;
    pub(crate) mod fold;
    pub(crate) mod sieve;
}

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A phrase with no more letters than this is likely to be some other word in another language.
const SHORT_LETTERS: usize = 7;

fn main() {
    println!("cargo::rerun-if-changed=lang");
    if let Err(error) = build() {
        println!("cargo::error={}", error.to_string().replace('\n', " "));
    }
}

fn build() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let files = read_files()?;
    let english = files.first().filter(|file| file.code == "en").ok_or("lang/en.toml is missing")?;

    let mut phrases = BTreeMap::<String, Vec<Entry>>::new();
    let mut languages = String::new();
    for (number, file) in files.iter().enumerate() {
        file.add_phrases(u8::try_from(number)?, english, &mut phrases)
            .map_err(|error| format!("lang/{}.toml: {error}", file.code))?;
        writeln!(
            languages,
            "Language {{ tags: &{:?}, detected_as: Lang::{} }},",
            file.tags, file.detected_as
        )?;
    }
    fs::write(out.join("languages.rs"), format!("&[{languages}]"))?;
    let mut filled = vec![0_u64; english.lists.len()];
    for entry in phrases.values().flatten() {
        filled[usize::from(entry.list)] |= 1 << entry.language;
    }
    fs::write(out.join("filled.rs"), format!("&{filled:?}"))?;
    fs::write(out.join("lists.rs"), constants(english)?)?;
    write_index(&out, phrases)
}

struct File {
    code: String,
    tags: Vec<String>,
    detected_as: String,
    /// Articles and prepositions that are written as part of the next word.
    prefixes: Vec<String>,
    /// The phrases of each list, by section and key.
    lists: BTreeMap<(String, String), String>,
}

/// English first, then the others by name.
fn read_files() -> Result<Vec<File>> {
    let mut files = Vec::new();
    for entry in fs::read_dir("lang")? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "toml") {
            files.push(File::read(&path).map_err(|error| format!("{}: {error}", path.display()))?);
        }
    }
    files.sort_by_key(|file| (file.code != "en", file.code.clone()));
    if files.len() > u64::BITS as usize {
        return Err("a `Languages` set holds 64 languages; widen it".into());
    }
    Ok(files)
}

impl File {
    fn read(path: &Path) -> Result<Self> {
        let mut sections: BTreeMap<String, BTreeMap<String, String>> =
            toml::from_str(&fs::read_to_string(path)?)?;
        let mut about = sections.remove("language").ok_or("there is no [language] section")?;
        let tags = about.remove("tags").ok_or("[language] has no `tags`")?;
        sections.remove("samples");
        let lists = sections.into_iter().flat_map(|(section, lists)| {
            lists.into_iter().map(move |(key, phrases)| ((section.clone(), key), phrases))
        });
        Ok(Self {
            code: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            tags: split(&tags).map(str::to_owned).collect(),
            detected_as: about.remove("detected_as").ok_or("[language] has no `detected_as`")?,
            prefixes: split(&about.remove("prefixes").unwrap_or_default()).map(fold).collect(),
            lists: lists.collect(),
        })
    }

    fn add_phrases(
        &self,
        language: u8,
        english: &Self,
        index: &mut BTreeMap<String, Vec<Entry>>,
    ) -> Result<()> {
        for (name @ (section, key), phrases) in &self.lists {
            let list = english.lists.keys().position(|known| known == name);
            let list = u16::try_from(list.ok_or_else(|| format!("`{section}.{key}` is not in en.toml"))?)?;
            for written in split(phrases) {
                let marked = written.trim_start_matches('~');
                let folded = fold(marked);
                if folded.is_empty() {
                    return Err(format!("\"{written}\" in `{section}.{key}` has no letters or digits").into());
                }
                let is_inner = marked.starts_with('*') && !folded.starts_with(runs_on);
                let flags = [
                    (Entry::WHOLE_TEXT, marked.starts_with('=')),
                    (Entry::OPEN_END, marked.ends_with('*') || folded.ends_with(runs_on)),
                    (Entry::SHORT, is_short(&folded)),
                    (Entry::FALSE_FRIEND, written.starts_with('~')),
                ];
                let flags = flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).sum();
                let takes_prefix =
                    !is_inner && folded.starts_with(|c: char| !c.is_ascii()) && folded.chars().count() > 2;
                let prefixes = self.prefixes.iter().map(String::as_str).filter(|_| takes_prefix);
                for prefix in prefixes.chain([if is_inner { "*" } else { "" }]) {
                    index.entry(format!("{prefix}{folded}")).or_default().push(Entry {
                        list,
                        language,
                        flags,
                    });
                }
            }
        }
        Ok(())
    }
}

/// Japanese, Korean, Thai and Hindi words are short too, but no other of our languages can be taken for them.
fn is_short(folded: &str) -> bool {
    folded.chars().all(|c| c < '\u{900}') && folded.chars().filter(|&c| c != ' ').count() <= SHORT_LETTERS
}

fn split(phrases: &str) -> impl Iterator<Item = &str> {
    phrases.split('|').map(str::trim).filter(|phrase| !phrase.is_empty())
}

/// A module for each section, with a constant for each key.
fn constants(english: &File) -> Result<String> {
    let mut modules = BTreeMap::<&str, String>::new();
    for (number, ((section, key), phrases)) in english.lists.iter().enumerate() {
        let examples: Vec<_> = split(phrases).take(3).map(|phrase| format!("`{phrase}`")).collect();
        let module = modules.entry(section).or_default();
        writeln!(module, "/// `{section}.{key}`. In English: {}", examples.join(", "))?;
        writeln!(
            module,
            "pub const {}: crate::Lexicon = crate::Lexicon::list({number});",
            key.to_uppercase()
        )?;
    }
    let mut code = String::new();
    for (section, module) in modules {
        writeln!(code, "/// The section `[{section}]`.\npub mod {section} {{\n{module}}}")?;
    }
    Ok(code)
}

fn write_index(out: &Path, phrases: BTreeMap<String, Vec<Entry>>) -> Result<()> {
    if phrases.len() > sieve::SLOTS * 7 / 8 {
        return Err("the index is too full to be quick; double `sieve::SLOTS`".into());
    }
    let (mut records, mut slots, mut sieve) = (vec![0], vec![[0; 3]; sieve::SLOTS], vec![0; sieve::BYTES]);
    for (spelling, mut meanings) in phrases {
        add_to_sieve(&mut sieve, &spelling, &meanings)?;
        let slot = Hash::of(spelling.as_bytes()).slots().find(|&slot| slots[slot] == [0; 3]);
        let (Some(slot), [low, middle, high, 0]) = (slot, u32::try_from(records.len())?.to_le_bytes()) else {
            return Err("the phrases do not fit in the index".into());
        };
        slots[slot] = [low, middle, high];
        meanings.sort_by_key(|entry| entry.list);
        if let Some(last) = meanings.last_mut() {
            last.flags |= Entry::LAST;
        }
        records.push(u8::try_from(spelling.len()).map_err(|_| format!("\"{spelling}\" is too long"))?);
        records.extend(spelling.bytes().chain(meanings.into_iter().flat_map(Entry::to_bytes)));
    }
    fs::write(out.join("records.bin"), records)?;
    fs::write(out.join("slots.bin"), slots.concat())?;
    Ok(fs::write(out.join("sieve.bin"), sieve)?)
}

fn add_to_sieve(sieve: &mut [u8], spelling: &str, meanings: &[Entry]) -> Result<()> {
    let mut add = |set, hash: Hash| {
        let (byte, bit) = hash.place_in(set);
        sieve[byte] |= 1 << bit;
    };
    let bytes = spelling.as_bytes();
    let mark = usize::from(bytes.starts_with(b"*"));
    if mark > 0 {
        let too_short = || format!("\"{spelling}\" needs at least {STRIDE} letters");
        add(Set::InnerOpenings, Hash::of_opening(bytes[mark..].first_chunk().ok_or_else(too_short)?));
    }
    let is_open = meanings.iter().any(|entry| entry.has(Entry::OPEN_END));
    add(if is_open { Set::OpenEnded } else { Set::Closed }, Hash::of(bytes));
    for length in (mark + STRIDE..bytes.len()).step_by(STRIDE) {
        add(Set::Beginnings, Hash::of(&bytes[..length]));
    }
    Ok(())
}

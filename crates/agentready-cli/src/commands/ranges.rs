//! `agentready ranges`: the folder of the providers' address lists and key directories.

use std::path::{Path, PathBuf};
use std::time::Duration;

use agentready_checks::Secrets;
use agentready_logs::{AddressList, DirectoryUpdate, ListUpdate, RangeSource, Ranges, RangesUpdate};
use agentready_report::{ToText, plain};
use agentready_signatures::Directory;
use anyhow::{Context, Result, bail, ensure};
use futures_util::future::join_all;
use reqwest::redirect::Policy;
use reqwest::{Client, StatusCode};
use url::Url;

use super::{Exit, block_on};
use crate::input;
use crate::output::{self, Format, Output};

/// Where the key directories are, within the folder and on a mirror.
pub const KEYS_FOLDER: &str = "keys";
const MAX_FILE_BYTES: usize = 8 << 20;
const TIMEOUT: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Download the address lists and key directories. One that fails keeps its old file, and the exit status is 1
    Update(Update),
}

#[derive(clap::Args)]
struct Update {
    /// Where to keep them [default: the user's data folder, where `logs` looks]
    #[arg(long, value_name = "DIR", env = "AGENTREADY_RANGES")]
    dir: Option<PathBuf>,
    /// Fetch URL/NAME.json for each list and URL/keys/HOST.json for each directory, and nothing from the providers
    #[arg(
        long,
        value_name = "URL",
        env = "AGENTREADY_RANGES_MIRROR",
        hide_env_values = true,
        conflicts_with = "source"
    )]
    mirror: Option<String>,
    /// Fetch only this, from this address; NAME is a list's, a bot's, or the host of a key directory. May be repeated
    #[arg(long, value_name = "NAME=URL")]
    source: Vec<String>,
    #[command(flatten)]
    output: Output,
}

/// One file to fetch. A name with a dot is a host, and the file is its key directory.
struct Source {
    name: String,
    url: Url,
    /// True for what a mirror need not have, since the 26 bots are checked without it.
    is_optional: bool,
}

pub fn run(Args { command: Command::Update(args) }: Args) -> Result<Exit> {
    let sources = args.sources()?;
    let folder = folder(args.dir.as_deref()).context("there is no home folder: give --dir")?;
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let (directories, lists): (Vec<_>, Vec<_>) = sources.iter().partition(|source| source.name.contains('.'));
    let outcome = block_on(async {
        let client = || {
            Client::builder().user_agent(concat!("agentready/", env!("CARGO_PKG_VERSION"))).timeout(TIMEOUT)
        };
        // Keys that a redirect led to would not be the host's own.
        let (following, direct) = (client().build()?, client().redirect(Policy::none()).build()?);
        let (lists, directories) = tokio::join!(
            join_all(lists.iter().map(|source| update_list(&following, &folder, source))),
            join_all(directories.iter().map(|source| update_directory(&direct, &folder, source))),
        );
        Ok(RangesUpdate::new(lists.into_iter().flatten().collect())
            .with_key_directories(directories.into_iter().flatten().collect()))
    })?;
    match args.output.format {
        Format::Json => args.output.write_json(&outcome)?,
        Format::Text => args.output.write_text(&InFolder(&outcome, &folder))?,
    }
    let mut errors = outcome
        .lists()
        .iter()
        .map(ListUpdate::error)
        .chain(outcome.key_directories().iter().map(DirectoryUpdate::error));
    Ok(Exit::gate(errors.all(|error| error.is_none())))
}

/// An update, with the folder that it went to.
struct InFolder<'a>(&'a RangesUpdate, &'a Path);

impl ToText for InFolder<'_> {
    fn to_ansi(&self) -> String {
        let (lists, folder) = (self.0.to_ansi(), plain(self.1.display()));
        format!("{lists}\nThe lists are in {folder}. One that failed keeps its old file.\n")
    }
}

impl Update {
    /// The addresses are parsed here, because the argument parser would print one with its password.
    fn sources(&self) -> Result<Vec<Source>> {
        if !self.source.is_empty() {
            return self.source.iter().map(|text| parse_source(text).context("--source")).collect();
        }
        let mirror =
            self.mirror.as_deref().map(Url::parse).transpose().context("--mirror is not an address")?;
        let source = |name: &str, folder: &str, own_url: &str, is_extra: bool| {
            let mut url = mirror.clone().map_or_else(|| Url::parse(own_url), Ok)?;
            if mirror.is_some() {
                url.set_path(&format!("{}/{folder}{name}.json", url.path().trim_end_matches('/')));
            }
            Ok(Source { name: name.into(), url, is_optional: is_extra && mirror.is_some() })
        };
        let lists = RangeSource::all()
            .iter()
            .map(|list| source(list.name(), "", list.url(), list.is_for_more_bots()));
        let directories = RangeSource::key_hosts().map(|host| {
            source(host, &format!("{KEYS_FOLDER}/"), &format!("https://{host}{}", Directory::PATH), true)
        });
        lists.chain(directories).collect()
    }
}

fn parse_source(text: &str) -> Result<Source> {
    let (name, url) = text.split_once('=').context("write it as NAME=URL")?;
    let is_name = name.starts_with(|first: char| first != '.')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    ensure!(is_name, "write it as NAME=URL, where a name has only letters, digits, dots, - and _");
    Ok(Source { name: name.to_ascii_lowercase(), url: Url::parse(url)?, is_optional: false })
}

impl Source {
    fn shown_url(&self) -> String {
        Secrets::public_address(self.url.as_str())
    }

    fn shown_error(&self, error: &anyhow::Error) -> String {
        Secrets::in_address(self.url.as_str()).hide(&format!("{error:#}")).to_string()
    }

    /// The file's text, or nothing if it is optional and the mirror lacks it.
    async fn download(&self, client: &Client) -> Result<Option<String>> {
        let mut response = client.get(self.url.clone()).send().await.map_err(reqwest::Error::without_url)?;
        if self.is_optional && response.status().is_client_error() {
            return Ok(None);
        }
        ensure!(response.status() == StatusCode::OK, "the server answered {}", response.status());
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(reqwest::Error::without_url)? {
            body.extend_from_slice(&chunk);
            ensure!(
                body.len() <= MAX_FILE_BYTES,
                "it is larger than the limit of {} MiB",
                MAX_FILE_BYTES >> 20
            );
        }
        Ok(Some(agentready_text::decode(&body)?))
    }

    fn save(&self, folder: &Path, json: &str) -> Result<()> {
        std::fs::create_dir_all(folder)?;
        output::save(&folder.join(format!("{}.json", self.name)), json.as_bytes())
    }
}

async fn update_list(client: &Client, folder: &Path, source: &Source) -> Option<ListUpdate> {
    let stored = source.download(client).await.transpose()?.and_then(|text| {
        let list = AddressList::parse(&text)?;
        source.save(folder, &list.to_json()).map(|()| list)
    });
    Some(match stored {
        Ok(list) => ListUpdate::updated(&source.name, &source.shown_url(), &list),
        Err(error) => ListUpdate::failed(&source.name, &source.shown_url(), source.shown_error(&error)),
    })
}

async fn update_directory(client: &Client, folder: &Path, source: &Source) -> Option<DirectoryUpdate> {
    let parsed = source.download(client).await.transpose()?.map(|text| Directory::parse(&text));
    // Some mirrors answer every address, so what is no directory counts as absent too.
    if source.is_optional && parsed.as_ref().is_ok_and(Result::is_err) && !folder.join(KEYS_FOLDER).exists() {
        return None;
    }
    let stored = parsed.and_then(|directory| {
        let directory = directory?;
        source
            .save(&folder.join(KEYS_FOLDER), &directory.to_json())
            .map(|()| directory.key_ids().len() as u64)
    });
    Some(DirectoryUpdate::new(
        &source.name,
        &source.shown_url(),
        stored.map_err(|error| source.shown_error(&error)),
    ))
}

/// The folder that the user named, or else the one in the user's data folder.
pub fn folder(named: Option<&Path>) -> Option<PathBuf> {
    let default = || {
        directories::ProjectDirs::from("", "", "agentready").map(|folders| folders.data_dir().join("ranges"))
    };
    named.map(Path::to_owned).or_else(default)
}

/// The lists in the folder that the user named, or else those that `ranges update` has fetched, if any.
pub fn load(named: Option<&Path>) -> Result<Ranges> {
    let Some(folder) = folder(named).filter(|folder| named.is_some() || folder.is_dir()) else {
        return Ok(Ranges::new());
    };
    let files = json_files(&folder)?;
    if files.is_empty() && named.is_some() && !folder.join(KEYS_FOLDER).is_dir() {
        bail!("{0} has no address lists: run `agentready ranges update --dir {0}`", folder.display());
    }
    files.iter().try_fold(Ranges::new(), |ranges, path| {
        let list = AddressList::parse(&input::read_text(path)?).with_context(|| input::name(path))?;
        Ok(ranges.with_list(&path.file_stem().unwrap_or_default().to_string_lossy(), list))
    })
}

/// The `.json` files directly in a folder, by name, without hidden ones.
pub fn json_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let visible = entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let is_json =
        |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    let mut files: Vec<_> = visible.map(std::fs::DirEntry::path).filter(is_json).collect();
    files.sort();
    Ok(files)
}

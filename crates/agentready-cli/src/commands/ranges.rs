//! `agentready ranges`: the folder of the providers' address lists.

use std::path::{Path, PathBuf};
use std::time::Duration;

use agentready_logs::{AddressList, ListUpdate, RangeSource, Ranges, RangesUpdate};
use agentready_report::{ToText, plain};
use anyhow::{Context, Result, bail, ensure};
use futures_util::future::join_all;

use super::{Exit, block_on};
use crate::input;
use crate::output::{self, Format, Output};

const MAX_LIST_BYTES: usize = 8 << 20;
const TIMEOUT: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Download the lists. One that fails keeps its old file, and the exit status is 1
    Update(Update),
}

#[derive(clap::Args)]
struct Update {
    /// Where to keep them [default: the user's data folder, where `logs` looks]
    #[arg(long, value_name = "DIR", env = "AGENTREADY_RANGES")]
    dir: Option<PathBuf>,
    /// Fetch URL/NAME.json for each list, and nothing from the providers
    #[arg(long, value_name = "URL", env = "AGENTREADY_RANGES_MIRROR", conflicts_with = "source")]
    mirror: Option<url::Url>,
    /// Fetch only this list, from this address; NAME is a list's or a bot's. May be repeated
    #[arg(long, value_name = "NAME=URL", value_parser = parse_source)]
    source: Vec<(String, String)>,
    #[command(flatten)]
    output: Output,
}

pub fn run(Args { command: Command::Update(args) }: Args) -> Result<Exit> {
    let folder = args.dir.clone().or_else(default_folder).context("there is no home folder: give --dir")?;
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let lists = block_on(async {
        let agent = concat!("agentready/", env!("CARGO_PKG_VERSION"));
        let client = reqwest::Client::builder().user_agent(agent).timeout(TIMEOUT).build()?;
        Ok(join_all(args.sources().iter().map(|(name, url)| update(&client, &folder, name, url))).await)
    })?;
    let outcome = RangesUpdate::new(lists);
    match args.output.format {
        Format::Json => args.output.write_json(&outcome)?,
        Format::Text => args.output.write_text(&InFolder(&outcome, &folder))?,
    }
    Ok(Exit::gate(outcome.lists().iter().all(|list| list.error().is_none())))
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
    fn sources(&self) -> Vec<(String, String)> {
        if !self.source.is_empty() {
            return self.source.clone();
        }
        let url = |source: &RangeSource| match &self.mirror {
            Some(mirror) => format!("{}/{}.json", mirror.as_str().trim_end_matches('/'), source.name()),
            None => source.url().to_owned(),
        };
        RangeSource::all().iter().map(|source| (source.name().to_owned(), url(source))).collect()
    }
}

fn parse_source(text: &str) -> Result<(String, String)> {
    let (name, url) = text.split_once('=').context("write it as NAME=URL")?;
    let is_name =
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    ensure!(is_name, "a name has only letters, digits, - and _");
    Ok((name.to_ascii_lowercase(), url::Url::parse(url)?.into()))
}

async fn update(client: &reqwest::Client, folder: &Path, name: &str, url: &str) -> ListUpdate {
    let stored = download(client, url).await.and_then(|list| {
        output::save(&folder.join(format!("{name}.json")), list.to_json().as_bytes()).map(|()| list)
    });
    match stored {
        Ok(list) => ListUpdate::updated(name, url, &list),
        Err(error) => ListUpdate::failed(name, url, format!("{error:#}")),
    }
}

async fn download(client: &reqwest::Client, url: &str) -> Result<AddressList> {
    let mut response = client.get(url).send().await?;
    ensure!(response.status() == reqwest::StatusCode::OK, "the server answered {}", response.status());
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        body.extend_from_slice(&chunk);
        ensure!(body.len() <= MAX_LIST_BYTES, "it is larger than the limit of {} MiB", MAX_LIST_BYTES >> 20);
    }
    Ok(AddressList::parse(&input::decode(&body)?)?)
}

fn default_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "agentready").map(|folders| folders.data_dir().join("ranges"))
}

/// The lists in the folder that the user named, or else those that `ranges update` has fetched, if any.
pub fn load(named: Option<&Path>) -> Result<Ranges> {
    let Some(folder) =
        named.map(Path::to_owned).or_else(|| default_folder().filter(|folder| folder.is_dir()))
    else {
        return Ok(Ranges::new());
    };
    let entries = std::fs::read_dir(&folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let mut files: Vec<_> =
        entries.iter().map(std::fs::DirEntry::path).filter(|path| is_list_file(path)).collect();
    if files.is_empty() && named.is_some() {
        bail!("{0} has no address lists: run `agentready ranges update --dir {0}`", folder.display());
    }
    files.sort();
    files.iter().try_fold(Ranges::new(), |ranges, path| {
        let list = AddressList::parse(&input::read_text(path)?).with_context(|| input::name(path))?;
        Ok(ranges.with_list(&path.file_stem().unwrap_or_default().to_string_lossy(), list))
    })
}

fn is_list_file(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

//! `agentready keys`: a key to sign requests with, and the directory that publishes it.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use agentready_signatures::{Directory, Keys, SigningKey};
use anyhow::{Context, Result, anyhow, ensure};

use super::{Exit, ranges};
use crate::output::Output;
use crate::{input, terminal};

/// How long the signature on a published directory holds.
const DIRECTORY_LIFETIME: Duration = Duration::from_secs(365 * 86_400);

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make a private key for --sign-key, in a new file that only you can read, and print its directory
    New {
        /// The file to make. An existing one is never replaced
        file: PathBuf,
        /// The HTTPS origin that will publish the directory; sites know you by it
        #[arg(long, value_name = "URL")]
        agent: Option<String>,
        #[command(flatten)]
        output: Output,
    },
    /// Print the public directory of a key, to serve at /.well-known/http-message-signatures-directory
    Directory {
        /// The private key
        file: PathBuf,
        /// Print the headers with which this host serves the directory, in place of the directory
        #[arg(long, value_name = "HOST")]
        headers_for: Option<String>,
        #[command(flatten)]
        output: Output,
    },
}

pub fn run(args: Args) -> Result<Exit> {
    match args.command {
        Command::New { file, agent, output } => {
            let mut seed = [0; 32];
            getrandom::fill(&mut seed)
                .map_err(|error| anyhow!("the system gives no random bytes: {error}"))?;
            let key =
                agent.as_deref().into_iter().try_fold(SigningKey::from_seed(seed), SigningKey::with_agent);
            let key = key.context("--agent")?;
            write_private(&file, &key).with_context(|| format!("cannot write {}", file.display()))?;
            let origin = key.agent().unwrap_or("https://YOUR-HOST");
            terminal::note(format!(
                "the private key is in {}; publish its directory at {origin}{}",
                file.display(),
                Directory::PATH
            ));
            output.write(&key.directory().to_json())?;
        }
        Command::Directory { file, headers_for: None, output } => {
            output.write(&read_key(&file)?.directory().to_json())?
        }
        Command::Directory { file, headers_for: Some(host), output } => {
            let (key, now) = (read_key(&file)?, SystemTime::now());
            let host = host.trim_start_matches("https://").trim_end_matches('/');
            let signed =
                key.sign_directory(host, &key.directory().to_json(), now..now + DIRECTORY_LIFETIME)?;
            let headers = [("content-type", Directory::MEDIA_TYPE.to_owned())].into_iter().chain(signed);
            match output.format {
                crate::output::Format::Json => {
                    output.write_json(&headers.collect::<std::collections::BTreeMap<_, _>>())?
                }
                crate::output::Format::Text => output
                    .write(&headers.map(|(name, value)| format!("{name}: {value}\n")).collect::<String>())?,
            }
        }
    }
    Ok(Exit::Done)
}

fn write_private(path: &Path, key: &SigningKey) -> Result<()> {
    ensure!(path != Path::new("-"), "a private key is never printed: name a file");
    ensure!(path.symlink_metadata().is_err(), "it exists, and a key is never overwritten: name a new file");
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create_new(true).open(path)?;
    file.write_all(key.to_private_json().as_bytes())?;
    Ok(file.sync_all()?)
}

pub fn read_key(path: &Path) -> Result<SigningKey> {
    SigningKey::parse(&input::read_text(path)?).with_context(|| input::name(path))
}

/// The key directories in the folder that the user named, or else those that `ranges update` has fetched.
///
/// `HOST.json` is that host's directory, and `HOST_8443.json` that of the host on another port.
pub fn load_directories(named: Option<&Path>, ranges_folder: Option<&Path>) -> Result<Keys> {
    let fetched =
        || Some(ranges::folder(ranges_folder)?.join(ranges::KEYS_FOLDER)).filter(|folder| folder.is_dir());
    let Some(folder) = named.map(Path::to_owned).or_else(fetched) else { return Ok(Keys::new()) };
    ranges::json_files(&folder)?.iter().try_fold(Keys::new(), |keys, path| {
        let directory = Directory::parse(&input::read_text(path)?).with_context(|| input::name(path))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let with_port = name.rsplit_once('_').filter(|(_, port)| port.parse::<u16>().is_ok());
        Ok(keys.with_directory(
            &with_port.map_or(name.to_string(), |(host, port)| format!("{host}:{port}")),
            directory,
        ))
    })
}

//! The browser's processes and profile, which never outlive their owner.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use tokio::sync::oneshot;

use super::BrowserOptions;
use super::folder::Folder;
use crate::{Error, ErrorKind};

const START_LIMIT: Duration = Duration::from_secs(90);
const EXIT_LIMIT: Duration = Duration::from_secs(10);

/// Chromium puts a socket in its temporary folder, and a socket's path has about 100 bytes.
const MAX_TEMP_PATH_BYTES: usize = 55;

/// Turns off prefetching, which would send requests that nobody asked for.
const PREFERENCES: &str = r#"{"net": {"network_prediction_options": 2}}"#;

#[derive(Debug)]
pub(super) struct Process {
    browser: Child,
    watchdog: Option<Child>,
    /// Disconnects when the last process that shares the browser's standard error has ended.
    all_ended: Mutex<mpsc::Receiver<()>>,
    _folder: Folder,
}

impl Process {
    /// Starts the browser and gives the address of its DevTools socket.
    pub(super) async fn start(options: &BrowserOptions) -> Result<(Self, String), Error> {
        let executable = options.executable()?;
        let failed = |cause: String| {
            Error::new(ErrorKind::Browser, format!("cannot start {}: {cause}", executable.display()))
        };
        let (process, address) =
            Self::spawn(&executable, options).map_err(|error| failed(error.to_string()))?;
        match tokio::time::timeout(START_LIMIT, address).await {
            Ok(Ok(address)) => Ok((process, address.map_err(failed)?)),
            _ => Err(failed(format!("it did not answer in {} s", START_LIMIT.as_secs()))),
        }
    }

    fn spawn(
        executable: &Path,
        options: &BrowserOptions,
    ) -> io::Result<(Self, oneshot::Receiver<Result<String, String>>)> {
        let folder = Folder::create_in(&std::env::temp_dir())?;
        let root = std::path::absolute(folder.path())?;
        let watchdog = start_watchdog(&root)?;
        let mut browser = browser_command(executable, options, &root)?.spawn()?;
        let (address_sender, address) = oneshot::channel();
        let (ended_sender, all_ended) = mpsc::channel();
        if let Some(stderr) = browser.stderr.take() {
            std::thread::spawn(move || {
                let mut stderr = BufReader::new(stderr);
                let _ = address_sender.send(read_address(&mut stderr));
                let _ = io::copy(&mut stderr, &mut io::sink());
                drop(ended_sender);
            });
        }
        let mut process = Self { browser, watchdog, all_ended: Mutex::new(all_ended), _folder: folder };
        process.tell_watchdog(&process.browser.id().to_string())?;
        Ok((process, address))
    }

    fn tell_watchdog(&mut self, line: &str) -> io::Result<()> {
        let stdin = self.watchdog.as_mut().and_then(|watchdog| watchdog.stdin.as_mut());
        stdin.map_or(Ok(()), |stdin| writeln!(stdin, "{line}"))
    }
}

impl Drop for Process {
    /// Kills, because a browser that closes politely lets its pages send last requests.
    fn drop(&mut self) {
        let _ = self.tell_watchdog("close");
        let _ = self.watchdog.as_mut().map(Child::wait);
        let _ = self.browser.kill();
        let _ = self.browser.wait();
        let _ = self.all_ended.get_mut().map(|all_ended| all_ended.recv_timeout(EXIT_LIMIT));
    }
}

fn browser_command(executable: &Path, options: &BrowserOptions, folder: &Path) -> io::Result<Command> {
    let profile = folder.join("profile");
    std::fs::create_dir_all(profile.join("Default"))?;
    std::fs::write(profile.join("Default/Preferences"), PREFERENCES)?;
    let temp = if folder.as_os_str().len() > MAX_TEMP_PATH_BYTES { Path::new(".") } else { folder };
    let mut command = detached(executable);
    command.args(options.flags(folder)).arg(format!("--user-data-dir={}", profile.display()));
    command
        .current_dir(folder)
        .env("TMPDIR", temp)
        .env("XDG_CONFIG_HOME", folder)
        .env("XDG_CACHE_HOME", folder);
    command.stdin(Stdio::null()).stderr(Stdio::piped());
    Ok(command)
}

/// A shell that waits for its input to close, which happens even when this process is killed.
fn start_watchdog(folder: &Path) -> io::Result<Option<Child>> {
    if !cfg!(unix) {
        return Ok(None);
    }
    let mut shell = detached(Path::new("/bin/sh"));
    shell.args(["-c", include_str!("watchdog.sh"), "agentready-watchdog"]).arg(folder);
    shell.env("PATH", "/usr/bin:/bin").stdin(Stdio::piped()).stderr(Stdio::null()).spawn().map(Some)
}

/// A command in a process group of its own, which Ctrl-C does not reach and one signal ends whole.
fn detached(program: &Path) -> Command {
    let mut command = Command::new(program);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.stdout(Stdio::null());
    command
}

/// The DevTools address that the browser prints, or its last words.
fn read_address(stderr: &mut BufReader<impl Read>) -> Result<String, String> {
    let mut last = "it ended without a message".to_owned();
    for line in stderr.split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        match line.trim().strip_prefix("DevTools listening on ") {
            Some(address) => return Ok(address.to_owned()),
            None if line.trim().is_empty() => {}
            None => last = line.trim().to_owned(),
        }
    }
    Err(last)
}

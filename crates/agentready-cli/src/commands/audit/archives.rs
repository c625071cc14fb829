//! Reads archives and tallies on several threads.
//!
//! Each thread takes the next file and unpacks it. It queues the records for threads that have no file, and reads
//! a record itself when the queue is full. So one large file and many small ones both keep every thread busy.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::sync::{Mutex, PoisonError};
use std::thread;

use agentready_catalog::{Audit, Capture, Damage, read_archive};
use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ProgressBar;

use crate::files::guard;
use crate::{input, terminal};

const ENDINGS: [&str; 6] = [".warc", ".warc.gz", ".wacz", ".har", ".har.gz", ".har.zip"];
const QUEUED_PER_THREAD: usize = 8;

type Record = Result<Capture, Damage>;

pub fn read(paths: &[PathBuf], jobs: usize) -> Result<Audit> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        if path.is_dir() {
            find(path, &mut files)?
        } else {
            files.push(path.clone())
        }
        ensure!(files.len() > before, "{} holds no file that ends in {}", path.display(), ENDINGS.join(", "));
    }
    let bytes = files.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
    let bar = terminal::progress("{spinner} {bytes} of {total_bytes}, {eta} left {wide_bar}", Some(bytes));
    let (queue, queued) = mpsc::sync_channel(QUEUED_PER_THREAD * (jobs - 1));
    let work = Work { files: Mutex::new(files.into_iter()), queued: Mutex::new(queued), bar };
    let audit = thread::scope(|scope| {
        let spawn = |queue| scope.spawn(|| work.run(queue));
        let others: Vec<_> = std::iter::repeat_n(queue.clone(), jobs - 1).map(spawn).collect();
        let mut audit = work.run(queue)?;
        for other in others {
            audit.merge(other.join().map_err(|_| anyhow!("a thread failed"))??);
        }
        Ok(audit)
    });
    work.bar.finish_and_clear();
    audit
}

/// A link to a folder is not followed, since it may lead back to its own.
fn find(folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    for entry in entries.with_context(|| format!("cannot read {}", folder.display()))? {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if entry.file_type()?.is_dir() {
            find(&entry.path(), files)?;
        } else if !name.starts_with('.') && ENDINGS.iter().any(|ending| name.ends_with(ending)) {
            files.push(entry.path());
        }
    }
    Ok(())
}

struct Work {
    files: Mutex<std::vec::IntoIter<PathBuf>>,
    queued: Mutex<Receiver<Record>>,
    bar: ProgressBar,
}

impl Work {
    fn run(&self, queue: SyncSender<Record>) -> Result<Audit> {
        let files = || self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let mut audit = Audit::new();
        for path in std::iter::from_fn(|| files().next()) {
            let read = self.read_file(&path, &queue, &mut audit);
            // After an error the other threads take no further file.
            read.inspect_err(|_| files().by_ref().for_each(drop))?;
        }
        drop(queue);
        let next = || self.queued.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
        std::iter::from_fn(next).for_each(|record| audit.add_record(record));
        Ok(audit)
    }

    fn read_file(&self, path: &Path, queue: &SyncSender<Record>, audit: &mut Audit) -> Result<()> {
        let name = input::name(path);
        guard::reads(path)?;
        let source: Box<dyn Source> = match path == Path::new("-") {
            true => Box::new(Piped(io::stdin())),
            false => Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?),
        };
        let mut source = BufReader::new(self.bar.wrap_read(source));
        let start = source.fill_buf().with_context(|| format!("cannot read {name}"))?;
        if start.starts_with(b"{") || start.starts_with(b"\0{") {
            agentready_text::ensure_text(start).context(name.clone())?;
        }
        if Audit::is_tally(start) {
            audit.merge(Audit::from_reader(source).context(name)?);
            return Ok(());
        }
        // The folder is left out, so that the report is the same wherever the file lies.
        let short_name = path
            .file_name()
            .filter(|name| *name != "-")
            .map_or(name.clone(), |name| name.display().to_string());
        let each = |record: Record| match queue.try_send(record.map_err(|damage| damage.inside(&short_name)))
        {
            Ok(()) => {}
            Err(TrySendError::Full(record) | TrySendError::Disconnected(record)) => audit.add_record(record),
        };
        read_archive(source, each).context(name)
    }
}

trait Source: Read + Seek {}

impl<S: Read + Seek> Source for S {}

struct Piped(io::Stdin);

impl Read for Piped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for Piped {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::Error::other("it has to be named as a file, and cannot come through a pipe"))
    }
}

//! Keeps what a pipe gives in a file without a name, so that it can be read a second time.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};

use super::read::lock;

const MAX_BYTES: u64 = 4 << 30;

/// The copy is given up when it passes the limit or the disk is full, since it is seldom needed.
#[derive(Clone)]
pub struct Spool(Arc<Mutex<Option<File>>>);

struct Copying {
    pipe: Box<dyn Read + Send>,
    spool: Spool,
    bytes: u64,
}

impl Spool {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(tempfile::tempfile().ok())))
    }

    pub fn fill_from(&self, pipe: Box<dyn Read + Send>) -> Box<dyn Read + Send> {
        Box::new(Copying { pipe, spool: self.clone(), bytes: 0 })
    }

    pub fn replay(&self) -> Result<Box<dyn Read + Send>> {
        let mut file = lock(&self.0).take().context(
            "part of it is counted already, and this pipe is too long to be read again: give it as a file",
        )?;
        file.rewind()?;
        Ok(Box::new(file))
    }
}

impl Read for Copying {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.pipe.read(buffer)?;
        self.bytes += length as u64;
        lock(&self.spool.0)
            .take_if(|file| self.bytes > MAX_BYTES || file.write_all(&buffer[..length]).is_err());
        Ok(length)
    }
}

//! Gzip in memory, with one packer and one unpacker for each thread.
//!
//! A new one for each page would leave a hole of its size in glibc's heap, between the records that an audit keeps.

use std::cell::RefCell;
use std::io::{Cursor, Read};
use std::sync::Arc;

use flate2::bufread::GzDecoder;
use flate2::{Compress, Compression, FlushCompress};

thread_local! {
    static PACKER: RefCell<Compress> = RefCell::new(Compress::new_gzip(Compression::new(2), 15));
    static UNPACKER: RefCell<GzDecoder<Cursor<Arc<[u8]>>>> = RefCell::new(GzDecoder::new(Cursor::default()));
}

pub(crate) fn pack(plain: &[u8]) -> Vec<u8> {
    // Deflate adds at most an eighth and gzip a frame, so one call is enough and cannot fail.
    let mut packed = Vec::with_capacity(plain.len() + plain.len() / 4 + 64);
    PACKER.with_borrow_mut(|packer| {
        packer.reset();
        drop(packer.compress_vec(plain, &mut packed, FlushCompress::Finish));
    });
    packed
}

/// Lends `read` the plain bytes.
pub(crate) fn unpack<T>(packed: Arc<[u8]>, read: impl FnOnce(&mut dyn Read) -> T) -> T {
    UNPACKER.with_borrow_mut(|unpacker| {
        unpacker.reset(Cursor::new(packed));
        read(unpacker)
    })
}

//! Reading a user's file without hanging on a pipe or filling the memory.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::ReadError;
use crate::format::limits::MIB;

pub(super) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(super) fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// In no order. A folder that cannot be listed has none.
pub(super) fn names_in(folder: &Path) -> Vec<OsString> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name()).collect()
}

/// From the root, and through any links, if it exists.
pub(super) fn resolved(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}

pub(crate) fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

/// At most so many bytes from the start of a regular file.
pub(crate) fn start_of(path: &Path, length: u64) -> Option<Vec<u8>> {
    let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    let mut bytes = Vec::new();
    file.take(length).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// If it can be.
pub(crate) fn remove(path: &Path) {
    _ = fs::remove_file(path);
}

/// The whole of a regular file of at most `limit` bytes.
pub(super) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    log::debug!("reading {}", path.display());
    // Asked before opening, since opening a pipe waits for its writer.
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(ReadError::Unusable(
            "is a folder, not a regular file".into(),
        ));
    }
    if !metadata.is_file() {
        return Err(ReadError::Unusable(
            "is a pipe or a device, not a regular file".into(),
        ));
    }
    if metadata.len() > limit {
        let size = metadata.len().div_ceil(MIB);
        let limit = limit / MIB;
        return Err(ReadError::TooLarge(format!(
            "is {size} MiB, and the limit is {limit} MiB"
        )));
    }
    let mut bytes = Vec::new();
    bytes
        .try_reserve_exact(metadata.len() as usize)
        .map_err(io::Error::from)?;
    // Files under /proc claim to be empty and may never end.
    File::open(path)?
        .take(metadata.len())
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

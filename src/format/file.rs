//! Reading a user's file without hanging on a pipe or filling the memory.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::limits::MIB;

/// Why a file gave nothing usable. Each message completes "the file ...".
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error("{0}")]
    Unusable(String),
    #[error("{0}")]
    TooLarge(String),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Unusable(match error.kind() {
            io::ErrorKind::NotFound => "does not exist".into(),
            io::ErrorKind::PermissionDenied => "may not be read (permission denied)".into(),
            _ => format!("cannot be read: {error}"),
        })
    }
}

/// The whole of a regular file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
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

//! The user's files, with zips as folders.

pub mod archive;
mod kinds;
mod zipped;

use std::io::{self, Read};

pub(crate) use self::kinds::IMAGE_EXTENSIONS;
pub use self::kinds::{extension, is_ber_name, is_image_name, is_map_name, is_zip_name, order};
pub(crate) use self::zipped::has_legacy_names;
pub use self::zipped::{Files, archive_of, read, resolved};
use super::limits::MIB;

/// Why a file gave nothing usable. Each message completes "the file ...".
#[derive(Clone, Debug, thiserror::Error)]
pub enum ReadError {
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

/// Reads a whole stream of at most `limit` bytes. A longer stream is an error, and is not read to
/// its end.
pub fn read_stream(stream: impl Read, limit: u64) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    stream.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        let limit = limit / MIB;
        return Err(ReadError::TooLarge(format!(
            "is larger than the limit of {limit} MiB"
        )));
    }
    Ok(bytes)
}

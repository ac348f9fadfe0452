//! Where files are: on the disk, unless the platform supplies a storage of its own.

mod disk;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use crate::Error;
use crate::file::ReadError;

pub trait Storage: Sync {
    /// The whole of a regular file of at most `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError>;

    /// At most so many bytes from the start of a regular file.
    fn start_of(&self, path: &Path, length: u64) -> Option<Vec<u8>>;

    fn exists(&self, path: &Path) -> bool;

    fn is_file(&self, path: &Path) -> bool;

    /// In no order. A folder that cannot be listed has none.
    fn names_in(&self, folder: &Path) -> Vec<OsString>;

    /// From the root, and through any links, if it exists.
    fn resolved(&self, path: &Path) -> Option<PathBuf>;

    fn modified(&self, path: &Path) -> Option<SystemTime>;

    /// The folder of the project that a file is in. Its maps see nothing outside that.
    fn project_of(&self, path: &Path) -> Option<PathBuf>;

    fn make_folder(&self, folder: &Path) -> std::io::Result<()>;

    /// Replaces or makes a file: all or nothing.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error>;

    /// If it can be.
    fn remove(&self, path: &Path);
}

static SUPPLIED: OnceLock<&'static dyn Storage> = OnceLock::new();

/// Call it once, before any file is used.
pub fn supply(storage: &'static dyn Storage) {
    _ = SUPPLIED.set(storage);
}

pub fn storage() -> &'static dyn Storage {
    SUPPLIED.get().copied().unwrap_or(&disk::Disk)
}

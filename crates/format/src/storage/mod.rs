//! Where files are: on the disk, unless the platform supplies a storage of its own.

mod disk;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use crate::Error;
use crate::file::ReadError;

pub trait Storage: Sync {
    /// Reads a whole regular file of at most `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError>;

    /// Reads at most `length` bytes from the start of a regular file.
    fn read_prefix(&self, path: &Path, length: u64) -> Option<Vec<u8>>;

    fn exists(&self, path: &Path) -> bool;

    fn is_file(&self, path: &Path) -> bool;

    /// The names in a folder, in no particular order. Empty if the folder cannot be listed.
    fn names_in(&self, folder: &Path) -> Vec<OsString>;

    /// The absolute path with links resolved, if the file exists.
    fn resolved(&self, path: &Path) -> Option<PathBuf>;

    fn modified(&self, path: &Path) -> Option<SystemTime>;

    /// The folder of the project that a file is in. A project's maps cannot access files outside
    /// it.
    fn project_of(&self, path: &Path) -> Option<PathBuf>;

    fn make_folder(&self, folder: &Path) -> std::io::Result<()>;

    /// Replaces or creates a file atomically.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error>;

    /// Removes a file, ignoring any failure.
    fn remove(&self, path: &Path);
}

static SUPPLIED: OnceLock<&'static dyn Storage> = OnceLock::new();

/// Installs the platform's storage. Call this once, before any file is used.
pub fn supply(storage: &'static dyn Storage) {
    _ = SUPPLIED.set(storage);
}

pub fn storage() -> &'static dyn Storage {
    SUPPLIED.get().copied().unwrap_or(&disk::Disk)
}

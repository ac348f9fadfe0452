//! The user's disk. Reading never hangs on a pipe or exhausts memory.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Storage;
use crate::file::ReadError;
use crate::limits::MIB;
use crate::{Error, output};

pub(super) struct Disk;

impl Storage for Disk {
    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name()).collect()
    }

    fn resolved(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(path).ok()
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        fs::metadata(path).and_then(|file| file.modified()).ok()
    }

    fn read_prefix(&self, path: &Path, length: u64) -> Option<Vec<u8>> {
        let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
        let mut bytes = Vec::new();
        file.take(length).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    fn remove(&self, path: &Path) {
        _ = fs::remove_file(path);
    }

    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        log::debug!("reading {}", path.display());
        // Check the file type before opening, since opening a pipe waits for its writer.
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

    fn project_of(&self, _path: &Path) -> Option<PathBuf> {
        None
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        output::write(path, bytes)
    }
}

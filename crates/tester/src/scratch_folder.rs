//! The folders of a test, and tidying up when it is interrupted.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cub3d_format::Error;
use tempfile::TempDir;

use super::process;
use crate::cleanup;

/// What to create at a case's path.
pub(super) enum CaseFile {
    Bytes(Vec<u8>),
    /// A file with no read permission. Root can still read it.
    Forbidden(Vec<u8>),
    Folder,
    Missing,
}

pub struct ScratchFolder {
    path: PathBuf,
    /// Where the cases go: the temporary folder, or the one that the user keeps.
    cases: PathBuf,
    /// Locked while a file is written, so that none is written after the folder is removed.
    removal: Arc<Mutex<Option<TempDir>>>,
}

fn locked(removal: &Mutex<Option<TempDir>>) -> MutexGuard<'_, Option<TempDir>> {
    removal.lock().unwrap_or_else(PoisonError::into_inner)
}

impl ScratchFolder {
    /// From now on a signal ends every program that was started, and removes the temporary folder.
    pub fn new(keep: Option<&Path>) -> Result<Self, Error> {
        let is_used = |keep: &&Path| fs::read_dir(keep).is_ok_and(|mut it| it.next().is_some());
        if let Some(keep) = keep.filter(is_used) {
            let cause = "it is not empty; remove it, or choose another folder";
            return Err(Error::cannot_write(keep, cause));
        }
        let removal = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&removal);
        cleanup::register(move || {
            process::abandon_all();
            let mut folder = locked(&shared);
            *folder = None;
            // Keep the lock, so that nothing more is written before the signal ends us.
            std::mem::forget(folder);
        });

        let mut folder = locked(&removal);
        // Some programs refuse a path with a hyphen or a capital.
        let name = format!("cub3d_test_{:08x}", RandomState::new().hash_one(()) as u32);
        let made = tempfile::Builder::new()
            .prefix(&name)
            .rand_bytes(0)
            .tempdir();
        let made = made.map_err(|error| Error::cannot_write(&std::env::temp_dir(), error))?;
        let path = made.path().to_owned();
        *folder = Some(made);
        drop(folder);
        Ok(Self {
            cases: keep.unwrap_or(&path).into(),
            path,
            removal,
        })
    }

    /// The temporary folder's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn case_path(&self, name: &str) -> PathBuf {
        self.cases.join(name)
    }

    /// The folder of the cases, as a map names it.
    pub(super) fn name_in_a_map(&self) -> Result<String, Error> {
        as_written_in_a_map(&self.cases).ok_or_else(|| {
            let cause = "a map cannot name a path with blanks; choose another folder with `--keep`";
            Error::cannot_write(&self.cases, cause)
        })
    }

    /// Writes a file among the cases. Any existing file of that name is ours, and is replaced.
    pub(super) fn write(&self, name: &str, file: &CaseFile) -> Result<PathBuf, Error> {
        let _uninterrupted = locked(&self.removal);
        let path = self.case_path(name);
        match create(&path, file) {
            Ok(()) => Ok(path),
            Err(error) => Err(Error::cannot_write(&path, error)),
        }
    }

    /// Leaves the temporary folder in place, and says where it is.
    pub fn preserve(&self) -> &Path {
        _ = locked(&self.removal).take().map(TempDir::keep);
        &self.path
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        *locked(&self.removal) = None;
    }
}

/// Formats a path for a map. `None` if it has blanks, since most programs split lines at those. A
/// relative path starts with `./`, as in the subject's example, which some programs require.
pub(super) fn as_written_in_a_map(path: &Path) -> Option<String> {
    let is_plain = |text: &&str| !text.contains(|c: char| c.is_whitespace() || c.is_control());
    let text = path.to_str().filter(is_plain)?.replace(MAIN_SEPARATOR, "/");
    let is_explicit = path.is_absolute() || path.starts_with(".");
    let start = if is_explicit { "" } else { "./" };
    Some(format!("{start}{}", text.trim_end_matches('/')))
}

fn create(path: &Path, file: &CaseFile) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    _ = fs::remove_file(path);
    match file {
        CaseFile::Bytes(bytes) => File::create_new(path)?.write_all(bytes),
        CaseFile::Forbidden(bytes) => {
            let mut options = File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0);
            options
                .write(true)
                .create_new(true)
                .open(path)?
                .write_all(bytes)
        }
        CaseFile::Folder => fs::create_dir_all(path),
        CaseFile::Missing => Ok(()),
    }
}

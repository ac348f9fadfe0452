//! The temporary folder of a test, and tidying up when it is interrupted.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use super::trial::{Examiner, Trial};
use super::{cases, process};
use crate::{Error, interrupt};

pub(crate) struct ScratchFolder {
    path: PathBuf,
    /// Locked while cases are written, so that none comes after the folder's removal.
    removal: Arc<Mutex<Option<TempDir>>>,
}

fn locked(removal: &Mutex<Option<TempDir>>) -> MutexGuard<'_, Option<TempDir>> {
    removal.lock().unwrap_or_else(PoisonError::into_inner)
}

impl ScratchFolder {
    /// From now on a signal ends every program that was started, and removes the temporary folder.
    pub fn new() -> Result<Self, Error> {
        let removal = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&removal);
        interrupt::tidy_with(move || {
            process::abandon_all();
            let mut folder = locked(&shared);
            *folder = None;
            // Nothing more is written before the signal ends us.
            std::mem::forget(folder);
        });

        let mut folder = locked(&removal);
        let made = tempfile::Builder::new().prefix("cub3d-test-").tempdir();
        let made = made.map_err(|error| Error::cannot_write(&std::env::temp_dir(), error))?;
        let path = made.path().to_owned();
        *folder = Some(made);
        drop(folder);
        Ok(Self { path, removal })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Writes our own cases into `keep`, or else into the temporary folder.
    pub fn write_cases(
        &self,
        keep: Option<&Path>,
        examiner: &mut Examiner,
    ) -> Result<Vec<Trial>, Error> {
        let _uninterrupted = locked(&self.removal);
        let Some(keep) = keep else {
            return cases::write(&self.path, examiner);
        };
        if fs::read_dir(keep).is_ok_and(|mut entries| entries.next().is_some()) {
            let cause = "it is not empty; remove it, or choose another folder";
            return Err(Error::cannot_write(keep, cause));
        }
        cases::write(keep, examiner)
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

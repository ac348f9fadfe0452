//! Where drafts are kept.
//!
//! Each editor writes its own draft, named after the map and the editor, so two editors of one map
//! never conflict. An editor removes only its own draft, or an offered draft that the user has
//! accepted or declined and that has not changed since the offer. An open editor holds a lock, and
//! its draft is offered to no other editor.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use cub3d_edit::Draft;
use cub3d_format::digest::Digest;
use cub3d_format::storage::storage;
use cub3d_format::{Error, file, limits, printable_path};
use web_time::SystemTime;

use super::toml_file::write_file;

pub(super) fn folder_in(data_folder: &Path) -> PathBuf {
    data_folder.join("drafts")
}

fn read(path: &Path) -> Option<Draft> {
    Draft::decode(&file::read(path, 2 * limits::TEXT_FILE_BYTES).ok()?)
}

/// A draft that another editor has left.
#[derive(Clone)]
pub struct OfferedDraft {
    pub draft: Draft,
    path: PathBuf,
}

impl OfferedDraft {
    /// Removes the draft only if it is unchanged. Without locks its editor may still be open, and
    /// the user has not been asked about any newer edits.
    pub fn remove(&self) {
        if read(&self.path).as_ref() == Some(&self.draft) {
            storage().remove(&self.path);
        }
    }
}

/// Tells other editors that this editor is open. The OS releases the lock however the program ends.
pub struct EditorLock {
    file: File,
    path: PathBuf,
}

impl Drop for EditorLock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

/// One editor's access to the drafts of one map.
#[derive(Clone)]
pub struct Drafts {
    /// `None` without a home folder.
    folder: Option<PathBuf>,
    /// The prefix of the names of all the map's drafts.
    map_name: String,
    own_name: String,
}

impl Drafts {
    pub fn new(map: &Path, data_dir: Option<&Path>) -> Self {
        let map = file::resolved(map)
            .or_else(|| std::path::absolute(map).ok())
            .unwrap_or_default();
        let mut digest = Digest::default();
        digest.bytes(map.as_os_str().as_encoded_bytes());
        let map_name = format!("{:016x}", digest.finish());
        // In a web page the hasher is not random, so the time provides the uniqueness.
        let random = RandomState::new().hash_one(SystemTime::now());
        Self {
            folder: data_dir.map(folder_in),
            own_name: format!("{map_name}-{random:016x}"),
            map_name,
        }
    }

    fn lock_path(&self, draft_name: &OsStr) -> Option<PathBuf> {
        Some(
            self.folder
                .as_ref()?
                .with_file_name("locks")
                .join(draft_name),
        )
    }

    /// `None` where there are no locks. The draft may then be offered while its editor is open.
    pub fn lock(&self) -> Option<EditorLock> {
        let path = self.lock_path(self.own_name.as_ref())?;
        fs::create_dir_all(path.parent()?).ok()?;
        let file = File::create(&path).ok()?;
        let lock = EditorLock { file, path };
        lock.file.try_lock().ok()?;
        Some(lock)
    }

    /// Also removes the stale lock of an editor that has crashed.
    fn has_open_editor(&self, draft_name: &OsStr) -> bool {
        let Some(path) = self.lock_path(draft_name) else {
            return false;
        };
        let Ok(file) = File::open(&path) else {
            return false;
        };
        if matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) {
            return true;
        }
        _ = fs::remove_file(path);
        false
    }

    /// The drafts that other editors have left, newest last, and a warning for each that cannot be
    /// read.
    pub fn offers(&self) -> (Vec<OfferedDraft>, Vec<String>) {
        let mut paths = Vec::new();
        if let Some(folder) = &self.folder {
            let mut names = storage().names_in(folder);
            names.retain(|name| name.to_string_lossy().starts_with(&self.map_name));
            names.retain(|name| !self.has_open_editor(name));
            paths.extend(names.iter().map(|name| folder.join(name)));
        }
        paths.sort_by_cached_key(|path| storage().modified(path));

        let mut offers = Vec::new();
        let mut warnings = Vec::new();
        for path in paths {
            match read(&path) {
                Some(draft) => offers.push(OfferedDraft { draft, path }),
                None => warnings.push(format!(
                    "the draft {} is damaged or from a newer cub3d, and is left as it is",
                    printable_path(&path)
                )),
            }
        }
        (offers, warnings)
    }

    pub fn keep(&self, draft: &Draft) -> Result<(), Error> {
        let Some(folder) = &self.folder else {
            return Err(Error::System(
                "unsaved work cannot be kept safe: there is no home folder".into(),
            ));
        };
        write_file(&folder.join(&self.own_name), &draft.encode())
    }

    /// With no unsaved work, this editor's draft is removed.
    pub fn update(&self, unsaved: Option<&Draft>) -> Result<(), Error> {
        match unsaved {
            Some(draft) => self.keep(draft),
            None => {
                self.remove_own();
                Ok(())
            }
        }
    }

    fn remove_own(&self) {
        if let Some(folder) = &self.folder {
            // Usually the file does not exist.
            storage().remove(&folder.join(&self.own_name));
        }
    }
}

#[cfg(test)]
mod tests {
    use cub3d_edit::Fingerprint;
    use cub3d_format::testing::samples;

    use super::*;

    fn draft(map: &str) -> Draft {
        Draft::new(Some(Fingerprint::of(b"1N1")), map.into())
    }

    fn offered(drafts: &Drafts) -> Vec<Draft> {
        drafts
            .offers()
            .0
            .into_iter()
            .map(|offer| offer.draft)
            .collect()
    }

    #[test]
    fn the_sample_of_each_version_is_offered_and_a_newer_one_is_reported() {
        let folder = tempfile::tempdir().unwrap();
        let drafts = Drafts::new("a.cub".as_ref(), Some(folder.path()));
        // Version 1 was named after the map alone.
        let path = folder.path().join("drafts").join(&drafts.map_name);
        let work = draft("1111\n1N01\n1111\n");
        for (sample, base) in [
            ("v1/draft", None),
            ("v2/draft", work.base),
            ("v3/draft", work.base),
        ] {
            write_file(&path, &fs::read(samples().join(sample)).unwrap()).unwrap();
            assert_eq!(
                offered(&drafts),
                [Draft {
                    base,
                    is_before_row_key: sample != "v3/draft",
                    ..work.clone()
                }]
            );
        }
        write_file(&path, b"cub3d-draft 4\n").unwrap();
        assert!(offered(&drafts).is_empty() && drafts.offers().1[0].contains("newer"));
    }

    #[test]
    fn an_editor_removes_neither_anothers_draft_nor_work_that_came_after_the_offer() {
        let folder = tempfile::tempdir().unwrap();
        let [busy, idle] = [(); 2].map(|()| Drafts::new("a.cub".as_ref(), Some(folder.path())));
        busy.keep(&draft("first")).unwrap();
        idle.remove_own();
        let offer = idle.offers().0.remove(0);
        busy.keep(&draft("second")).unwrap();
        offer.remove();
        assert_eq!(offered(&idle), [draft("second")]);
        idle.offers().0[0].remove();
        assert_eq!(offered(&idle), []);
    }
}

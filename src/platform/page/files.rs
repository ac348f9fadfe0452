//! The storage of a page: files in memory. `web/site/store.js` fills it from the browser's
//! database, and is told which files have changed.
//!
//! There are no links, and a folder is whatever has files under it. Each project is a folder in
//! `/projects`, and no path leads out of one.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use cub3d_format::Error;
use cub3d_format::file::{ReadError, read_stream};
use cub3d_format::storage::Storage;
use wasm_bindgen::prelude::*;

/// The folder for the settings, the best times and the saves.
pub(super) const DATA_FOLDER: &str = "/.cub3d";
const PROJECTS: &str = "/projects";

pub(super) static FILES: PageFiles = PageFiles(Mutex::new(Memory {
    files: BTreeMap::new(),
    changed: BTreeSet::new(),
    writes: 0,
}));

pub(super) struct PageFiles(Mutex<Memory>);

struct Memory {
    /// Each file's bytes, and the number of its last write, which serves as its modification time.
    files: BTreeMap<PathBuf, (Vec<u8>, u64)>,
    /// The paths written or removed since the page last asked.
    changed: BTreeSet<PathBuf>,
    writes: u64,
}

/// Makes a path absolute, and resolves `.` and `..`. Like a root, a project's folder is its own
/// parent.
pub(super) fn normalized(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::from("/");
    for component in path.components() {
        match component {
            Component::Normal(name) => normalized.push(name),
            Component::ParentDir if normalized.parent() != Some(Path::new(PROJECTS)) => {
                _ = normalized.pop()
            }
            _ => {}
        }
    }
    normalized
}

impl Memory {
    fn get(&self, path: &Path) -> Option<&(Vec<u8>, u64)> {
        self.files.get(&normalized(path))
    }

    /// Every file under `folder`, at any depth. `folder` must be normalised.
    fn under<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        let from_there = self.files.range(folder.to_owned()..).map(|(path, _)| path);
        from_there.take_while(move |path| path.starts_with(folder))
    }

    /// Stores a file, or removes it if `bytes` is `None`.
    fn hold(&mut self, path: PathBuf, bytes: Option<Vec<u8>>) {
        self.writes += 1;
        match bytes {
            Some(bytes) => self.files.insert(path, (bytes, self.writes)),
            None => self.files.remove(&path),
        };
    }
}

impl PageFiles {
    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, path: &Path, bytes: Option<Vec<u8>>) {
        let mut memory = self.memory();
        memory.changed.insert(normalized(path));
        memory.hold(normalized(path), bytes);
    }

    pub fn has_changes(&self) -> bool {
        !self.memory().changed.is_empty()
    }
}

impl Storage for PageFiles {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        let memory = self.memory();
        let (bytes, _) = memory
            .get(path)
            .ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        read_stream(&bytes[..], limit)
    }

    fn read_prefix(&self, path: &Path, length: u64) -> Option<Vec<u8>> {
        let memory = self.memory();
        let (bytes, _) = memory.get(path)?;
        Some(bytes[..bytes.len().min(length as usize)].to_vec())
    }

    fn exists(&self, path: &Path) -> bool {
        self.resolved(path).is_some()
    }

    fn is_file(&self, path: &Path) -> bool {
        self.memory().get(path).is_some()
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let folder = normalized(folder);
        let depth = folder.iter().count();
        let memory = self.memory();
        let names = BTreeSet::from_iter(
            memory
                .under(&folder)
                .filter_map(|path| path.iter().nth(depth)),
        );
        names.into_iter().map(OsString::from).collect()
    }

    fn resolved(&self, path: &Path) -> Option<PathBuf> {
        Some(normalized(path)).filter(|path| self.memory().under(path).next().is_some())
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        let &(_, write) = self.memory().get(path)?;
        Some(SystemTime::UNIX_EPOCH + Duration::from_secs(write))
    }

    fn project_of(&self, path: &Path) -> Option<PathBuf> {
        let name = path.strip_prefix(PROJECTS).ok()?.iter().next()?;
        Some(Path::new(PROJECTS).join(name))
    }

    fn make_folder(&self, _folder: &Path) -> io::Result<()> {
        Ok(())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.change(path, Some(bytes.to_vec()));
        Ok(())
    }

    fn remove(&self, path: &Path) {
        self.change(path, None);
    }
}

/// Strips the project folder from each path in a message, to match the paths that the visitor sees.
pub(super) fn without_projects(message: &str) -> String {
    let prefix = format!("{PROJECTS}/");
    let mut parts = message.split(&prefix);
    let start = parts.next();
    let rests = parts.map(|part| part.split_once('/').map_or(part, |(_id, rest)| rest));
    start.into_iter().chain(rests).collect()
}

pub(super) fn to_text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

#[wasm_bindgen(js_name = readFile, unchecked_return_type = "Uint8Array<ArrayBuffer> | undefined")]
pub fn read_file(path: &str) -> Option<Vec<u8>> {
    let memory = FILES.memory();
    memory.get(Path::new(path)).map(|(bytes, _)| bytes.clone())
}

#[wasm_bindgen(js_name = hasFile)]
pub fn has_file(path: &str) -> bool {
    FILES.is_file(Path::new(path))
}

/// Writes a file, or removes it if `bytes` is `None`.
#[wasm_bindgen(js_name = writeFile)]
pub fn write_file(path: &str, bytes: Option<Vec<u8>>) {
    FILES.change(Path::new(path), bytes);
}

/// Like [`write_file`], but does not mark the file as changed, so it is not stored.
#[wasm_bindgen(js_name = holdFile)]
pub fn hold_file(path: &str, bytes: Option<Vec<u8>>) {
    FILES.memory().hold(normalized(Path::new(path)), bytes);
}

#[wasm_bindgen(js_name = filesUnder)]
pub fn files_under(folder: &str) -> Vec<String> {
    let memory = FILES.memory();
    memory
        .under(Path::new(folder))
        .map(|path| to_text(path))
        .collect()
}

/// The paths that have been written or removed since the last call.
#[wasm_bindgen(js_name = takeChanges)]
pub fn take_changes() -> Vec<String> {
    let changed = std::mem::take(&mut FILES.memory().changed);
    changed.iter().map(|path| to_text(path)).collect()
}

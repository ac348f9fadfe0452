//! A view of the storage in which each zip is a read-only folder: `pack.zip/01.cub` is a file. So
//! episodes, saves and best times need no zip handling. Nothing is ever unpacked onto the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use super::kinds::{is_map_name, is_zip_name, order};
use super::{ReadError, archive, read_stream};
use crate::limits::ARCHIVE_BYTES;
use crate::storage::storage;

/// File contents, by path within the zip.
type ZipFiles = Arc<BTreeMap<PathBuf, Vec<u8>>>;

struct OpenZip {
    /// The zip's path and modification time.
    stamp: (Option<PathBuf>, Option<SystemTime>),
    files: Result<ZipFiles, ReadError>,
}

/// Reads files, and keeps the last zip that it opened, since one level asks for many files of one
/// zip. Clones share that.
#[derive(Clone, Default)]
pub struct Files(Arc<Mutex<Option<OpenZip>>>);

impl Files {
    fn open(&self, zip: &Path) -> Result<ZipFiles, ReadError> {
        let stamp = (storage().resolved(zip), storage().modified(zip));
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|last| last.stamp != stamp);
        let unpack = || {
            let files = archive::unpack(&storage().read(zip, ARCHIVE_BYTES)?)?.into_iter();
            let entry = |file: archive::ArchivedFile| Some((within(&file.path)?, file.bytes));
            Ok(Arc::new(files.filter_map(entry).collect()))
        };
        let opened = last.get_or_insert_with(|| OpenZip {
            stamp,
            files: unpack(),
        });
        opened.files.clone()
    }

    /// The files at or under `path` in a zip, relative to `path`.
    fn under(&self, zip: &Path, path: &Path) -> Vec<PathBuf> {
        let (Ok(files), Some(inner)) =
            (self.open(zip), path.strip_prefix(zip).ok().and_then(within))
        else {
            return Vec::new();
        };
        let from_there = files.range(inner.clone()..);
        let rests = from_there.map_while(|(file, _)| file.strip_prefix(&inner).ok());
        rests.map(Path::to_owned).collect()
    }

    /// The zip's maps in playing order, shallowest folder first; never empty. `None` if the path is
    /// not a zip.
    pub fn maps_in_zip(&self, zip: &Path) -> Option<Result<Vec<PathBuf>, ReadError>> {
        let list = || {
            let files = self.open(zip)?;
            let mut maps: Vec<&PathBuf> = files.keys().filter(|path| is_map_name(path)).collect();
            maps.sort_by_cached_key(|map| (map.iter().count(), map.parent(), order(map)));
            if maps.is_empty() {
                return Err(ReadError::Unusable("has no map in it".into()));
            }
            Ok(maps.into_iter().map(|map| zip.join(map)).collect())
        };
        is_zip(zip).then(list)
    }

    pub fn exists(&self, path: &Path) -> bool {
        match archive_of(path) {
            Some(zip) => !self.under(zip, path).is_empty(),
            None => storage().exists(path),
        }
    }

    pub fn is_file(&self, path: &Path) -> bool {
        match archive_of(path) {
            Some(zip) => self.under(zip, path).contains(&PathBuf::new()),
            None => storage().is_file(path),
        }
    }

    /// The names in a folder, in no particular order. Empty if the folder cannot be listed.
    pub fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let Some(zip) = archive_of(folder).or(is_zip(folder).then_some(folder)) else {
            return storage().names_in(folder);
        };
        let files = self.under(zip, folder);
        let names: BTreeSet<_> = files.iter().filter_map(|rest| rest.iter().next()).collect();
        names.into_iter().map(OsString::from).collect()
    }

    /// Reads a whole regular file of at most `limit` bytes.
    pub fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        let Some(zip) = archive_of(path) else {
            return storage().read(path, limit);
        };
        let files = self.open(zip)?;
        let inner = path.strip_prefix(zip).ok().and_then(within);
        let bytes = inner.and_then(|inner| files.get(&inner));
        read_stream(
            &bytes.ok_or(io::Error::from(ErrorKind::NotFound))?[..],
            limit,
        )
    }
}

/// Reads one file, as [`Files::read`] does.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    Files::default().read(path, limit)
}

fn is_zip(path: &Path) -> bool {
    is_zip_name(path) && storage().is_file(path)
}

/// Resolves `.` and `..` in a path. `None` if the path leaves the zip.
fn within(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => plain.push(name),
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            _ => return None,
        }
    }
    Some(plain)
}

/// The zip that a path leads into.
pub fn archive_of(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|folder| is_zip(folder))
}

pub(crate) fn has_legacy_names(zip: &Path) -> bool {
    storage()
        .read(zip, ARCHIVE_BYTES)
        .is_ok_and(|bytes| archive::has_legacy_names(&bytes))
}

/// The absolute path with links resolved, if the file exists.
pub fn resolved(path: &Path) -> Option<PathBuf> {
    match archive_of(path) {
        Some(zip) => Some(
            storage()
                .resolved(zip)?
                .join(within(path.strip_prefix(zip).ok()?)?),
        ),
        None => storage().resolved(path),
    }
}

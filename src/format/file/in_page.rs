//! The files of a web page. What the visitor brings is *held* in memory until the page closes. What
//! the program writes goes into local storage, a character for each byte, under its path.
//!
//! Storage is read afresh each time, so two tabs see each other's writes. Where it is refused or
//! full, a written file is held instead. There are no links, a folder is whatever has files under
//! it, and the working directory is the root.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use web_sys::Storage;

use super::{ReadError, read_stream};

/// Other pages of the same host share its storage.
const KEY_PREFIX: &str = "cub3d:";

thread_local! {
    /// These hide stored files of the same paths.
    static HELD: RefCell<BTreeMap<PathBuf, Vec<u8>>> = RefCell::default();
    static WAS_REFUSED: Cell<bool> = const { Cell::new(false) };
}

fn storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

pub(crate) fn from_root(path: &Path) -> PathBuf {
    let mut plain = PathBuf::from("/");
    for component in path.components() {
        match component {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => _ = plain.pop(),
            Component::RootDir | Component::CurDir | Component::Prefix(_) => {}
        }
    }
    plain
}

fn key(path: &Path) -> String {
    format!("{KEY_PREFIX}{}", from_root(path).display())
}

fn stored(path: &Path) -> Option<String> {
    storage()?.get_item(&key(path)).ok()?
}

fn stored_paths() -> Vec<PathBuf> {
    let Some(storage) = storage() else {
        return Vec::new();
    };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    keys.filter_map(|key| key.strip_prefix(KEY_PREFIX).map(PathBuf::from))
        .collect()
}

/// Every file at any depth.
pub(crate) fn files_under(folder: &Path) -> BTreeSet<PathBuf> {
    let folder = from_root(folder);
    let mut files: BTreeSet<PathBuf> = HELD.with_borrow(|held| {
        let from_there = held.range(folder.clone()..).map(|(path, _)| path);
        let within = from_there.take_while(|path| path.starts_with(&folder));
        within.cloned().collect()
    });
    let stored = stored_paths().into_iter();
    files.extend(stored.filter(|path| path.starts_with(&folder)));
    files
}

pub(crate) fn exists(path: &Path) -> bool {
    !files_under(path).is_empty()
}

pub(crate) fn is_file(path: &Path) -> bool {
    HELD.with_borrow(|held| held.contains_key(&from_root(path))) || stored(path).is_some()
}

pub(crate) fn names_in(folder: &Path) -> Vec<OsString> {
    let depth = from_root(folder).iter().count();
    let files = files_under(folder);
    let names: BTreeSet<_> = files
        .iter()
        .filter_map(|path| path.iter().nth(depth))
        .collect();
    names.into_iter().map(OsString::from).collect()
}

pub(crate) fn resolved(path: &Path) -> Option<PathBuf> {
    exists(path).then(|| from_root(path))
}

/// A zip is unpacked as it is dropped, so no file is in one.
pub(crate) fn archive_of(_path: &Path) -> Option<&Path> {
    None
}

pub(crate) fn has_legacy_names(_zip: &Path) -> bool {
    false
}

pub(crate) fn maps_in_zip(_path: &Path) -> Option<Result<Vec<PathBuf>, ReadError>> {
    None
}

/// Storage keeps no times.
pub(crate) fn modified(_path: &Path) -> Option<SystemTime> {
    None
}

pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    let held = HELD.with_borrow(|held| Some(read_stream(&held.get(&from_root(path))?[..], limit)));
    held.unwrap_or_else(|| Ok(stored_bytes(path).ok_or(io::Error::from(io::ErrorKind::NotFound))?))
}

pub(crate) fn start_of(path: &Path, length: u64) -> Option<Vec<u8>> {
    let mut bytes = read(path, u32::MAX.into()).ok()?;
    bytes.truncate(length as usize);
    Some(bytes)
}

/// Even if a held file hides them.
pub(crate) fn stored_bytes(path: &Path) -> Option<Vec<u8>> {
    Some(
        stored(path)?
            .chars()
            .map(|character| character as u8)
            .collect(),
    )
}

pub(crate) fn hold(path: &Path, bytes: Vec<u8>) {
    HELD.with_borrow_mut(|held| held.insert(from_root(path), bytes));
}

pub(crate) fn write(path: &Path, bytes: &[u8]) {
    let text: String = bytes.iter().copied().map(char::from).collect();
    if storage().is_some_and(|storage| storage.set_item(&key(path), &text).is_ok()) {
        HELD.with_borrow_mut(|held| held.remove(&from_root(path)));
    } else {
        WAS_REFUSED.set(true);
        hold(path, bytes.to_vec());
    }
}

pub(crate) fn remove(path: &Path) {
    HELD.with_borrow_mut(|held| held.remove(&from_root(path)));
    if let Some(storage) = storage() {
        _ = storage.remove_item(&key(path));
    }
}

/// Whether anything that is written may be lost with the page.
pub(crate) fn is_storage_refused() -> bool {
    WAS_REFUSED.get() || storage().is_none()
}

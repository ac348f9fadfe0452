//! The visitor's own files: dropped, typed, or from a link.

use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

use crate::digest::Digest;
use crate::format::archive::{self, ArchivedFile};
use crate::format::file::{self, in_page};
use crate::format::limits::{ARCHIVE_BYTES, ARCHIVE_ENTRIES, TEXT_FILE_BYTES};
use crate::format::link::LinkedMap;
use crate::format::{Source, extension_for, is_map_name, printable_path, text};

/// What the names of typed maps start with. Their extensions follow their text.
const TYPED: &str = "/my-map";
const FIRST_TEXT: &str = include_str!("../../../maps/lesson/room.cub");

fn refusal(path: &Path, cause: impl std::fmt::Display) -> JsError {
    let name = Path::new(path.file_name().unwrap_or_default());
    JsError::new(&format!("{} {cause}.", printable_path(name)))
}

fn to_text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// The most bytes that one drop may hold.
#[wasm_bindgen(js_name = mostDroppedBytes)]
pub fn most_dropped_bytes() -> f64 {
    ARCHIVE_BYTES as f64
}

#[wasm_bindgen(js_name = mostDroppedFiles)]
pub fn most_dropped_files() -> usize {
    ARCHIVE_ENTRIES
}

/// Whether a file of this name is a map or an image.
#[wasm_bindgen(js_name = isWanted)]
pub fn is_wanted(path: &str) -> bool {
    archive::is_wanted(Path::new(path))
}

/// Holds a map, an image, or those of a zip. Returns the paths of the maps, in the order of play.
#[wasm_bindgen(js_name = addFile)]
pub fn add_file(path: &str, bytes: Vec<u8>) -> Result<Vec<String>, JsError> {
    let path = Path::new(path);
    let files = if archive::is_wanted(path) {
        let path = path.to_owned();
        vec![ArchivedFile { path, bytes }]
    } else if bytes.is_empty() {
        return Err(refusal(path, "is empty"));
    } else {
        let files = archive::unpack(&bytes).map_err(|error| refusal(path, error))?;
        apart_if_packed(path, files)
    };
    if files.is_empty() {
        return Err(refusal(path, "has no map or image in it"));
    }
    let mut maps = Vec::new();
    for ArchivedFile { path, bytes } in files {
        if is_map_name(&path) {
            set_changes_aside(&path, &bytes);
            maps.push(to_text(&in_page::from_root(&path)));
        }
        in_page::hold(&path, bytes);
    }
    maps.sort_by_cached_key(|map| file::order(Path::new(map)));
    Ok(maps)
}

/// A pack has its maps at its top. It gets a folder of its own, named after the zip, or its episode
/// and its images would mingle with the visitor's others.
fn apart_if_packed(zip: &Path, mut files: Vec<ArchivedFile>) -> Vec<ArchivedFile> {
    let is_top_map = |file: &ArchivedFile| is_map_name(&file.path) && file.path.iter().count() == 1;
    if files.iter().any(is_top_map) {
        for file in &mut files {
            file.path = zip.join(&file.path);
        }
    }
    files
}

/// A repository is dropped again for its images. What has been made of its maps here must outlive
/// that, so it moves to another name.
fn set_changes_aside(path: &Path, dropped: &[u8]) {
    if let Some(changed) = in_page::stored_bytes(path).filter(|stored| stored != dropped) {
        let stem = free_stem(&format!("{}-edited", path.with_extension("").display()));
        let extension = path.extension().unwrap_or_default();
        file::remove(path);
        in_page::write(&Path::new(&stem).with_added_extension(extension), &changed);
    }
}

/// `wanted`, with a number if a map of either format has that name.
fn free_stem(wanted: &str) -> String {
    let is_free = |stem: &String| {
        let is_taken = |extension| file::exists(&Path::new(stem).with_added_extension(extension));
        !["cub", "ber"].into_iter().any(is_taken)
    };
    let numbered = (2u32..).map(|number| format!("{wanted}-{number}"));
    let mut stems = [wanted.to_owned()].into_iter().chain(numbered);
    stems.find(is_free).unwrap_or_default()
}

/// The paths of all the visitor's maps, in order.
#[wasm_bindgen(js_name = listMaps)]
pub fn list_maps() -> Vec<String> {
    let files = in_page::files_under(Path::new("/"));
    let maps = files.iter().filter(|path| is_map_name(path));
    maps.map(|path| to_text(path)).collect()
}

/// Returns its path.
#[wasm_bindgen(js_name = newMap)]
pub fn new_map() -> String {
    let path = format!("{}.cub", free_stem(TYPED));
    let (_comment, room) = FIRST_TEXT.split_once('\n').unwrap_or_default();
    in_page::write(Path::new(&path), room.as_bytes());
    path
}

#[wasm_bindgen(js_name = readMap)]
pub fn read_map(path: &str) -> Result<String, JsError> {
    let path = Path::new(path);
    let bytes = file::read(path, TEXT_FILE_BYTES).map_err(|error| refusal(path, error))?;
    let text = text::decode(&bytes).map_err(|cause| refusal(path, cause))?;
    Ok(text.into_owned())
}

/// Returns its path, which for a typed map changes with its format.
#[wasm_bindgen(js_name = writeMap)]
pub fn write_map(path: &str, text: &str) -> String {
    let mut target = PathBuf::from(path);
    let retitled = target.with_extension(extension_for(text.as_bytes()));
    if path.starts_with(TYPED) && !file::exists(&retitled) {
        file::remove(&target);
        target = retitled;
    }
    in_page::write(&target, text.as_bytes());
    to_text(&target)
}

#[wasm_bindgen(js_name = removeMap)]
pub fn remove_map(path: &str) {
    file::remove(Path::new(path));
}

/// Returns the path of the fragment's map, if it has one.
#[wasm_bindgen(js_name = addLink)]
pub fn add_link(fragment: &str) -> Result<Option<String>, JsError> {
    let Some(map) = LinkedMap::from_fragment(fragment).map_err(JsError::new)? else {
        return Ok(None);
    };
    // Each link has a folder of its own, where the visitor's changes to its map are kept.
    let mut digest = Digest::new();
    digest.bytes(&map.bytes);
    let path = PathBuf::from(format!("/link-{:08x}/{}", digest.finish() as u32, map.name));
    if !file::exists(&path) {
        in_page::hold(&path, map.bytes);
    }
    Ok(Some(to_text(&path)))
}

/// A draft can be offered back only if its map outlives the page. So the editor works on a stored
/// file, which for a built-in level is the visitor's own copy.
pub(super) fn kept_copy(source: &Source) -> PathBuf {
    let path = in_page::from_root(source.path());
    let own = file::read(&path, TEXT_FILE_BYTES);
    if let Ok(bytes) = own.or_else(|_| source.bytes()) {
        in_page::write(&path, &bytes);
    }
    path
}

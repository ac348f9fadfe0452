//! Importing the visitor's files: drops, zips, links, and the drafts of an earlier release.

use std::path::{Path, PathBuf};

use cub3d_edit::{Document, Draft};
use cub3d_format::archive::{self, ArchivedFile};
use cub3d_format::digest::Digest;
use cub3d_format::limits::{ARCHIVE_BYTES, ARCHIVE_ENTRIES};
use cub3d_format::link::LinkedMap;
use cub3d_format::{Source, extension_for, is_ber_name, is_map_name, text};
use wasm_bindgen::prelude::*;

use super::files::to_text;

/// A file that is in no project yet.
#[wasm_bindgen]
pub struct Brought(ArchivedFile);

#[wasm_bindgen]
impl Brought {
    #[wasm_bindgen(constructor)]
    pub fn new(path: String, bytes: Vec<u8>) -> Self {
        let path = path.into();
        Self(ArchivedFile { path, bytes })
    }

    #[wasm_bindgen(getter)]
    pub fn path(&self) -> String {
        to_text(&self.0.path)
    }

    /// Consumes the object, which frees it.
    #[wasm_bindgen(js_name = intoBytes, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn into_bytes(self) -> Vec<u8> {
        self.0.bytes
    }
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

#[wasm_bindgen(js_name = isMap)]
pub fn is_map(path: &str) -> bool {
    is_map_name(Path::new(path))
}

/// The `paths` that one of the maps refers to. An image may have any name, so only this identifies
/// it.
#[wasm_bindgen(js_name = namedByMaps)]
pub fn named_by_maps(paths: Vec<String>, maps: Vec<Brought>) -> Vec<String> {
    let maps = Vec::from_iter(maps.into_iter().map(|map| map.0));
    archive::named_by_maps(paths, |path| Path::new(path), &maps)
}

/// Returns a zip's maps and images. The error completes "the file ...".
#[wasm_bindgen(js_name = unpackZip)]
pub fn unpack_zip(bytes: &[u8]) -> Result<Vec<Brought>, JsError> {
    Ok(archive::unpack(bytes)?.into_iter().map(Brought).collect())
}

/// The map in a link's fragment, if it has one.
#[wasm_bindgen(js_name = mapOfLink)]
pub fn map_of_link(fragment: &str) -> Result<Option<Brought>, JsError> {
    let map = LinkedMap::from_fragment(fragment).map_err(JsError::new)?;
    Ok(map.map(|map| Brought::new(map.name, map.bytes)))
}

/// A built-in level's map, by its path under `maps/`, with or without the extension.
#[wasm_bindgen(js_name = mapOfLevel)]
pub fn map_of_level(name: &str) -> Option<Brought> {
    let source = Source::built_in_named(name)?;
    Some(Brought::new(to_text(source.path()), source.bytes().ok()?))
}

/// The map in a draft that an earlier release (commit db25075) stored.
#[wasm_bindgen(js_name = mapOfDraft, unchecked_return_type = "Uint8Array<ArrayBuffer> | undefined")]
pub fn map_of_draft(draft: &[u8], map_name: &str) -> Option<Vec<u8>> {
    let draft = Draft::decode(draft)?;
    let mut document = Document::open(&draft.map, is_ber_name(&PathBuf::from(map_name))).ok()?;
    if draft.is_before_row_key {
        document.mark_rows_of_old_draft();
    }
    Some(document.bytes())
}

/// Decodes a map's text. The error completes "the file ...".
#[wasm_bindgen(js_name = decodeMap)]
pub fn decode_map(bytes: &[u8]) -> Result<String, JsError> {
    Ok(text::decode(bytes).map_err(JsError::new)?.into_owned())
}

/// Encodes `text` with the encoding and line ends of the `old` file, which a text box does not
/// keep.
#[wasm_bindgen(js_name = encodeLike)]
pub fn encode_like(text: &str, old: &[u8]) -> Vec<u8> {
    let has_crlf = text::decode(old).is_ok_and(|old| old.contains("\r\n"));
    let line_end = if has_crlf { "\r\n" } else { "\n" };
    text::Encoding::of(old).encode(&text.replace('\n', line_end))
}

/// `cub` or `ber`, if the map's text shows which it is.
#[wasm_bindgen(js_name = extensionFor)]
pub fn extension_of_text(text: &str) -> Option<String> {
    extension_for(text).map(String::from)
}

/// The hash of `text`, as 16 hexadecimal digits.
#[wasm_bindgen]
pub fn digest(text: &str) -> String {
    let mut digest = Digest::default();
    digest.bytes(text.as_bytes());
    format!("{:016x}", digest.finish())
}

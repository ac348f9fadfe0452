//! A project's maps: listing, checking and sharing them, and removing their saves.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cub3d_format::archive::{self, ArchivedFile};
use cub3d_format::link::LinkedMap;
use cub3d_format::storage::Storage;
use cub3d_format::{Level, Loader, Pack, Report, Rules, Source, file, printable_path};
use cub3d_store::SaveStore;
use wasm_bindgen::prelude::*;

use super::files::{DATA_FOLDER, FILES, files_under, normalized, read_file, to_text};
use crate::built::FEATURES;

/// Checks maps. It caches decoded images, so that checking while typing stays fast. Make a new one
/// when images have changed.
#[wasm_bindgen]
pub struct MapChecker {
    judging: Loader,
    pub(super) lenient: Loader,
}

pub(super) fn rules_named(name: &str) -> Rules {
    let named = Rules::NAMED.iter().find(|(known, _)| *known == name);
    named.map(|&(_, rules)| rules).unwrap_or_default()
}

fn report_of(loaded: Result<Level, Report>) -> Report {
    loaded.map_or_else(|report| report, |level| level.warnings().clone())
}

/// Maps that were written on Windows have backslashes.
fn with_slashes(path: &Path) -> PathBuf {
    to_text(path).replace('\\', "/").into()
}

#[wasm_bindgen]
impl MapChecker {
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &str) -> Self {
        Self {
            judging: Loader::new(rules_named(rules), FEATURES).thorough(),
            lenient: Loader::new(Rules::Lenient, FEATURES),
        }
    }

    /// The JSON of `cub3d check`.
    pub fn check(&mut self, path: &str) -> String {
        let path = Path::new(path);
        report_of(self.judging.load(path)).to_json(path).to_string()
    }

    fn lenient_report(&mut self, map: &str) -> Report {
        report_of(self.lenient.load(Path::new(map)))
    }

    /// Where the images that a map names are in its project, or would be looked for first.
    #[wasm_bindgen(js_name = placesOfImages)]
    pub fn places_of_images(&mut self, map: &str) -> Vec<String> {
        let project = FILES.project_of(Path::new(map));
        let images = self.lenient_report(map).images.into_iter();
        let places = images.map(|image| normalized(&with_slashes(&image)));
        let own = places.filter(|place| FILES.project_of(place) == project);
        own.map(|place| to_text(&place)).collect()
    }

    /// The map's missing images, by the names that it gives them.
    #[wasm_bindgen(js_name = missingImages)]
    pub fn missing_images(&mut self, map: &str) -> Vec<String> {
        let folder = Path::new(map).parent().unwrap_or(Path::new("/"));
        let images = self.lenient_report(map).images;
        let files = file::Files::default();
        let missing = images.iter().filter(|image| !files.is_file(image));
        let names =
            missing.map(|image| printable_path(image.strip_prefix(folder).unwrap_or(image)));
        BTreeSet::from_iter(names).into_iter().collect()
    }

    /// The URL fragment of a link to the map. The error says why there can be no link.
    pub fn link(&mut self, map: &str) -> Result<String, JsError> {
        if !self.lenient_report(map).named_images.is_empty() {
            return Err(JsError::new("A link cannot hold the map's own images."));
        }
        let source = Source::File(map.into());
        let linked = LinkedMap {
            name: source.name(),
            bytes: source.bytes()?,
        };
        (linked.fragment()).ok_or_else(|| JsError::new("The map is too long for a link."))
    }

    /// A zip of the map and its own images. `None` if it has no images of its own.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer> | undefined")]
    pub fn pack(&mut self, map: &str) -> Result<Option<Vec<u8>>, JsError> {
        let images = self.lenient_report(map).named_images;
        if images.is_empty() {
            return Ok(None);
        }
        let mut pack = Pack::default();
        let added = pack.add_map(Path::new(map), &Source::File(map.into()).bytes()?, &images);
        let zip = added.and_then(|()| pack.zip());
        zip.map(Some).map_err(|cause| JsError::new(&cause))
    }
}

/// Zips every file under `folder`, unchanged.
#[wasm_bindgen(js_name = zipFolder, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn zip_folder(folder: &str) -> Result<Vec<u8>, JsError> {
    let archived = |path: String| {
        Some(ArchivedFile {
            bytes: read_file(&path)?,
            path: Path::new(&path).strip_prefix(folder).ok()?.into(),
        })
    };
    let files = Vec::from_iter(files_under(folder).into_iter().filter_map(archived));
    Ok(archive::pack(&files)?)
}

#[wasm_bindgen(js_name = removeSavesUnder)]
pub fn remove_saves_under(folder: &str) -> Result<(), JsError> {
    let shelf = SaveStore::new(Some(Path::new(DATA_FOLDER)));
    Ok(shelf.remove_under(Path::new(folder))?)
}

/// The maps under `folder` in the order of play, shallowest folder first.
#[wasm_bindgen(js_name = mapsUnder)]
pub fn maps_under(folder: &str) -> Vec<String> {
    let mut maps = files_under(folder);
    maps.retain(|path| file::is_map_name(Path::new(path)));
    maps.sort_by_cached_key(|map| {
        let map = Path::new(map);
        (
            map.iter().count(),
            map.parent().map(Path::to_owned),
            file::order(map),
        )
    });
    maps
}

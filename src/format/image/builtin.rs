//! Our own art, built into the program. `builtin:NAME` is the file `textures/*/NAME.png`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock, OnceLock};

use image::RgbaImage;
use include_dir::{Dir, include_dir};
use rayon::prelude::*;

use super::{Image, decode};

static TEXTURES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/textures");

/// The folders whose images a map may name. The rest are free to change with the engine.
const FOR_MAPS: [&str; 4] = ["walls", "floors", "skies", "things"];

/// A PNG file, and its pixels once they have been asked for.
type Lazy = (&'static [u8], OnceLock<Image>);

static NAMED: LazyLock<BTreeMap<&str, Lazy>> = LazyLock::new(|| {
    let files = FOR_MAPS
        .iter()
        .filter_map(|folder| TEXTURES.get_dir(folder))
        .flat_map(Dir::files);
    files
        .filter_map(|file| {
            Some((
                file.path().file_stem()?.to_str()?,
                (file.contents(), OnceLock::new()),
            ))
        })
        .collect()
});

fn decode_own(png: &[u8]) -> RgbaImage {
    decode::decode(png)
        .expect("a test decodes every built-in image")
        .0
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    NAMED.keys().copied()
}

/// Those of one folder.
pub(crate) fn names_in(folder: &str) -> impl Iterator<Item = &'static str> {
    TEXTURES
        .get_dir(folder)
        .into_iter()
        .flat_map(Dir::files)
        .filter_map(|file| file.path().file_stem()?.to_str())
}

pub(super) fn find(name: &str) -> Option<Image> {
    NAMED
        .get(name)
        .map(|(png, image)| image.get_or_init(|| Arc::new(decode_own(png))).clone())
}

/// Decodes these on all cores, so that [`find`] has them at hand.
pub(crate) fn preload<'a>(names: impl Iterator<Item = &'a str>) {
    let is_encoded = |name: &&str| {
        NAMED
            .get(name)
            .is_some_and(|(_, image)| image.get().is_none())
    };
    let encoded: BTreeSet<&str> = names.filter(is_encoded).collect();
    // So that a map without them starts no threads.
    if encoded.len() > 1 {
        encoded.into_par_iter().for_each(|name| _ = find(name));
    }
}

/// An image that maps may name too.
pub(crate) fn image(name: &str) -> Image {
    find(name).unwrap_or_else(|| panic!("textures/ has no {name}.png"))
}

/// Any of our images, by its path under `textures/`.
pub(crate) fn file(path: &str) -> RgbaImage {
    decode_own(
        TEXTURES
            .get_file(path)
            .unwrap_or_else(|| panic!("textures/{path} is missing"))
            .contents(),
    )
}

#[test]
fn every_built_in_image_decodes() {
    let files: Vec<_> = TEXTURES.dirs().flat_map(Dir::files).collect();
    assert!(files.len() > names().count());
    for file in files {
        assert!(decode::decode(file.contents()).is_ok(), "{:?}", file.path());
    }
}

//! Our own art, built into the program. `builtin:NAME` is the file `textures/*/NAME.png`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use image::{ImageFormat, RgbaImage};
use include_dir::{Dir, File, include_dir};
use rayon::prelude::*;

use super::{Clip, Image, Trimmed};

static TEXTURES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/$ASSET_ROOT/textures");

/// The folders whose images a map may name. The rest are free to change with the engine.
pub const FOR_MAPS: [&str; 6] = ["walls", "floors", "skies", "things", "panes", "ornaments"];

/// In texels. A billboard that is cut at multiples of this has the same first three smaller copies.
const BILLBOARD_GRAIN: u32 = 8;

/// Each form is made on first use, and kept for good.
struct LazyImage {
    png: &'static [u8],
    pixels: OnceLock<Image>,
    frames: OnceLock<Vec<Image>>,
    trimmed_frames: OnceLock<Vec<Trimmed>>,
}

impl LazyImage {
    fn of(file: &'static File<'static>) -> Self {
        Self {
            png: file.contents(),
            pixels: OnceLock::new(),
            frames: OnceLock::new(),
            trimmed_frames: OnceLock::new(),
        }
    }

    fn decoded(&self) -> Image {
        Arc::new(decode_own(self.png))
    }

    fn square_frames(&self) -> &[Image] {
        self.frames.get_or_init(|| {
            let strip = self.pixels.get().cloned().unwrap_or_else(|| self.decoded());
            Clip::of_strip(&strip, strip.width() / strip.height(), 1.0).frames
        })
    }
}

/// Every image, by its path under `textures/`.
static BY_PATH: LazyLock<BTreeMap<&Path, LazyImage>> = LazyLock::new(|| {
    let files = TEXTURES.dirs().flat_map(Dir::files);
    files
        .map(|file| (file.path(), LazyImage::of(file)))
        .collect()
});

static NAMED: LazyLock<BTreeMap<&str, &LazyImage>> = LazyLock::new(|| {
    let files = FOR_MAPS.into_iter().flat_map(files_in);
    files
        .filter_map(|file| Some((name_of(file)?, &BY_PATH[file.path()])))
        .collect()
});

fn files_in(folder: &str) -> impl Iterator<Item = &'static File<'static>> {
    TEXTURES.get_dir(folder).into_iter().flat_map(Dir::files)
}

fn name_of(file: &File<'static>) -> Option<&'static str> {
    file.path().file_stem()?.to_str()
}

/// A boss's strip is wider than a map's image may be, so the limits on those do not apply.
fn decode_own(png: &[u8]) -> RgbaImage {
    let decoded = image::load_from_memory_with_format(png, ImageFormat::Png);
    decoded
        .expect("a test decodes every built-in image")
        .into_rgba8()
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    NAMED.keys().copied()
}

/// The image names in one folder.
pub fn names_in(folder: &str) -> impl Iterator<Item = &'static str> {
    files_in(folder).filter_map(name_of)
}

pub(super) fn find(name: &str) -> Option<Image> {
    let image = NAMED.get(name)?;
    Some(image.pixels.get_or_init(|| image.decoded()).clone())
}

/// The square frames of a strip, by the name that maps use.
pub(crate) fn find_frames(name: &str) -> Option<&'static [Image]> {
    Some(NAMED.get(name)?.square_frames())
}

/// Decodes these images in parallel, so that [`find`] finds them cached.
pub(crate) fn preload<'a>(names: impl Iterator<Item = &'a str>) {
    let is_encoded = |name: &&str| {
        NAMED
            .get(name)
            .is_some_and(|image| image.pixels.get().is_none())
    };
    let encoded: BTreeSet<&str> = names.filter(is_encoded).collect();
    // Avoids starting threads for a map with at most one image to decode.
    if encoded.len() > 1 {
        encoded.into_par_iter().for_each(|name| _ = find(name));
    }
}

/// The share of a sky's image that lies below the horizon. Only our own skies have land there.
pub(crate) fn land_share(sky: &Image) -> f32 {
    const OF_OUR_SKIES: f32 = 1.0 / 3.0;
    let is_it = |name| {
        NAMED[name]
            .pixels
            .get()
            .is_some_and(|own| Arc::ptr_eq(own, sky))
    };
    if names_in("skies").any(is_it) {
        OF_OUR_SKIES
    } else {
        0.0
    }
}

/// A built-in image, by the name that maps use. Panics if there is none.
pub fn image(name: &str) -> Image {
    find(name).unwrap_or_else(|| panic!("textures/ has no {name}.png"))
}

fn at(path: &str) -> &'static LazyImage {
    let image = BY_PATH.get(Path::new(path));
    image.unwrap_or_else(|| panic!("textures/{path} is missing"))
}

/// Any of our images, by its path under `textures/`. It is decoded anew.
pub fn file(path: &str) -> RgbaImage {
    decode_own(at(path).png)
}

/// The square frames of any of our strips, by its path under `textures/`, trimmed for billboards.
pub fn frames(path: &str) -> &'static [Trimmed] {
    at(path).trimmed_frames.get_or_init(|| {
        let strip = file(path);
        Trimmed::frames_of(&strip, strip.height(), BILLBOARD_GRAIN)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_image_decodes() {
        let files: Vec<_> = TEXTURES.dirs().flat_map(Dir::files).collect();
        assert!(files.len() > names().count());
        for file in files {
            assert!(!decode_own(file.contents()).is_empty(), "{:?}", file.path());
        }
    }
}

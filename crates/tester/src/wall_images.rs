//! The images that a cub3D is given for its walls: ours, or the student's own.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use cub3d_format::image::{self, decode};
use cub3d_format::{Error, file, limits, printable_path};
use glam::UVec2;

use super::formats::TextureFormat;

/// Each wall's key and side, in the order of a map's keys.
pub(super) const WALLS: [(&str, &str); 4] = [
    ("NO", "north"),
    ("SO", "south"),
    ("WE", "west"),
    ("EA", "east"),
];
/// Texture sizes to try: the one that tutorials assume, then those that other programs insist on.
const USUAL_SIZES: [UVec2; 7] = [
    UVec2::splat(64),
    UVec2::splat(128),
    UVec2::splat(256),
    UVec2::splat(32),
    UVec2::splat(512),
    UVec2::splat(1024),
    UVec2::splat(16),
];

/// Limits on the search of the working directory: files listed, images read, and sizes taken.
const MAX_FILES_SEEN: usize = 4000;
const MAX_IMAGES_SEEN: usize = 200;
const NEARBY_SIZES: usize = 3;
/// The plausible sides of a wall texture, in pixels. Other images are icons or title screens.
const WALL_SIDES: RangeInclusive<u32> = 16..=2048;

#[derive(Clone)]
pub struct WallImages {
    pub format: TextureFormat,
    /// The wall images' size, which our generated images also have.
    pub(super) size: UVec2,
    /// The student's own image for each of [`WALLS`].
    pub(super) own: Option<[PathBuf; 4]>,
}

impl WallImages {
    pub fn ours(format: Option<TextureFormat>) -> Self {
        Self {
            format: format.unwrap_or(TextureFormat::Xpm),
            size: USUAL_SIZES[0],
            own: None,
        }
    }

    /// Picks the student's images from `folder`: those named after a side, and otherwise the first
    /// ones. `format` is the program's, if known.
    pub fn in_folder(folder: &Path, format: Option<TextureFormat>) -> Result<Self, Error> {
        let refuse = |path: &Path, cause: String| {
            let help = "give `--textures` the folder that holds your four wall images";
            Error::Input(format!("{}: {cause}\n help: {help}", printable_path(path)))
        };
        let entries = fs::read_dir(folder)
            .map_err(|error| refuse(folder, format!("cannot read this folder: {error}")))?;
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        // macOS leaves a hidden metadata file beside each file that it copies.
        paths.retain(|path| path.is_file() && !stem(path).starts_with('.'));
        paths.sort();

        let mut formats = TextureFormat::NAMED.into_iter().map(|(_, format)| format);
        let present = formats.find(|&it| paths.iter().any(|path| has_format(path, it)));
        let format = format.or(present).unwrap_or(TextureFormat::Xpm);
        paths.retain(|path| has_format(path, format));
        if paths.is_empty() {
            return Err(refuse(
                folder,
                format!("there is no .{} image here", format.extension()),
            ));
        }

        let own = choose(&paths);
        let size_of = |path: &PathBuf| {
            let decoded = file::read(path, limits::IMAGE_FILE_BYTES).and_then(|it| decode(&it));
            let decoded = decoded.map_err(|error| refuse(path, format!("the image {error}")))?;
            Ok(UVec2::from(decoded.image.dimensions()))
        };
        let sizes: Result<Vec<UVec2>, Error> = own.iter().map(size_of).collect();
        Ok(Self {
            format,
            size: sizes?[0],
            own: Some(own),
        })
    }

    /// Other sizes to try if the program fails with ours, starting with those of its own project's
    /// images.
    pub(super) fn other_sizes(&self) -> Vec<UVec2> {
        let mut sizes = Vec::new();
        if self.own.is_none() {
            for size in nearby_sizes(self.format).into_iter().chain(USUAL_SIZES) {
                if size != self.size && !sizes.contains(&size) {
                    sizes.push(size);
                }
            }
        }
        sizes
    }
}

fn has_format(path: &Path, format: TextureFormat) -> bool {
    path.extension() == Some(format.extension().as_ref())
}

/// The most common sizes of the images in and below the working directory.
fn nearby_sizes(format: TextureFormat) -> Vec<UVec2> {
    let mut paths = vec![PathBuf::from(".")];
    for index in 0..MAX_FILES_SEEN {
        let Some(folder) = paths.get(index) else {
            break;
        };
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let visible = entries
            .map(|entry| entry.path())
            .filter(|path| !stem(path).starts_with('.'));
        let mut found: Vec<PathBuf> = visible
            .take(MAX_FILES_SEEN.saturating_sub(paths.len()))
            .collect();
        found.sort();
        paths.extend(found);
    }
    let images = paths
        .iter()
        .filter(|path| has_format(path, format))
        .take(MAX_IMAGES_SEEN);
    let mut counts: BTreeMap<(u32, u32), usize> = BTreeMap::new();
    for path in images {
        if let Ok(size) = file::read(path, limits::IMAGE_FILE_BYTES).and_then(|it| image::size(&it))
        {
            *counts.entry(size).or_default() += 1;
        }
    }
    let mut sizes: Vec<UVec2> = counts.keys().map(|&size| size.into()).collect();
    sizes.retain(|size| size.to_array().iter().all(|side| WALL_SIDES.contains(side)));
    sizes.sort_by_key(|size| Reverse(counts[&(*size).into()]));
    sizes.truncate(NEARBY_SIZES);
    sizes
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().to_lowercase()
}

/// Picks an image for each of [`WALLS`]. With fewer than four, some are used twice.
fn choose(paths: &[PathBuf]) -> [PathBuf; 4] {
    let named = WALLS.map(|(key, side)| {
        let names = [side, &key.to_lowercase(), &side[..1]];
        paths.iter().find(|path| {
            let stem = stem(path);
            let mut words = stem.split(|c: char| !c.is_alphabetic());
            stem.contains(side) || words.any(|word| names.contains(&word))
        })
    });
    let spare = paths.iter().filter(|&path| !named.contains(&Some(path)));
    let mut spare = spare.chain(paths.iter().cycle());
    named.map(|path| {
        path.or_else(|| spare.next())
            .expect("a cycle has no end")
            .clone()
    })
}

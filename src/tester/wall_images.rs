//! The images that a cub3D is given for its walls: ours, or the student's own.

use std::fs;
use std::path::{Path, PathBuf};

use glam::UVec2;

use super::formats::TextureFormat;
use crate::Error;
use crate::format::image::decode;
use crate::format::{file, limits, printable_path};

/// In the order of a map's keys.
pub(super) const WALLS: [(&str, &str); 4] = [
    ("NO", "north"),
    ("SO", "south"),
    ("WE", "west"),
    ("EA", "east"),
];
/// The one that tutorials assume comes first, then those that other programs insist on.
pub(super) const USUAL_SIZES: [UVec2; 7] = [
    UVec2::splat(64),
    UVec2::splat(128),
    UVec2::splat(256),
    UVec2::splat(32),
    UVec2::splat(512),
    UVec2::splat(1024),
    UVec2::splat(16),
];

#[derive(Clone)]
pub(crate) struct WallImages {
    pub format: TextureFormat,
    /// That of our own images too.
    pub(super) size: UVec2,
    /// The student's, for each of [`WALLS`].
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

    /// Those that are named for a side, and otherwise the first. `format` is the program's, if that
    /// is known.
    pub fn in_folder(folder: &Path, format: Option<TextureFormat>) -> Result<Self, Error> {
        let refuse = |path: &Path, cause: String| {
            let help = "give `--textures` the folder that holds your four wall images";
            Error::Input(format!("{}: {cause}\n help: {help}", printable_path(path)))
        };
        let entries = fs::read_dir(folder)
            .map_err(|error| refuse(folder, format!("cannot read this folder: {error}")))?;
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        // macOS leaves a hidden twin beside each file that it copies.
        paths.retain(|path| path.is_file() && !stem(path).starts_with('.'));
        paths.sort();

        let has_format = |path: &Path, format: TextureFormat| {
            path.extension() == Some(format.extension().as_ref())
        };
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
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().to_lowercase()
}

/// For each of [`WALLS`]. With fewer than four, some serve twice.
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

//! The images that the inspector offers: those beside the map, and ours.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

use cub3d_format::file::{self, is_image_name};
use cub3d_format::image::{Image, builtin, crop, decode, size};
use cub3d_format::limits::MIB;
use cub3d_format::storage::storage;
use glam::UVec2;
use image::{RgbaImage, imageops};

/// In pixels.
const THUMBNAIL_SIDE: u32 = 48;
/// Limited so that a map in a folder of photographs still opens at once. Paths of other images can
/// be typed.
const MAX_IMAGES: usize = 256;
const MAX_FOLDERS: usize = 64;
/// The limit on one file's size, and on its decoded pixels.
const MAX_BYTES_EACH: u64 = 16 * MIB;
/// The limit on file bytes plus decoded bytes, over all the files that one scan reads.
const MAX_BYTES: u64 = 96 * MIB;

#[derive(Clone)]
pub struct Thumbnail {
    /// The image's path, as a map would write it.
    pub name: String,
    /// The folder of a built-in image.
    pub folder: Option<&'static str>,
    /// `None` for a file that is large or cannot be read.
    pub picture: Option<Image>,
}

static BUILT_IN: LazyLock<Vec<Thumbnail>> = LazyLock::new(|| {
    let of_folder = |folder: &'static str| {
        let names = builtin::names_in(folder).filter(|name| *name != "missing");
        names.map(move |name| {
            let image = builtin::image(name);
            // A built-in image is wider than it is high only if it is a strip or a panorama.
            let first_frame = crop(
                &image,
                UVec2::ZERO,
                UVec2::splat(image.width().min(image.height())),
            );
            Thumbnail {
                name: format!("builtin:{name}"),
                folder: Some(folder),
                picture: Some(shrunk(&first_frame)),
            }
        })
    };
    builtin::FOR_MAPS.into_iter().flat_map(of_folder).collect()
});

/// In cells: the height that each built-in ornament is painted for. The images are all square.
#[rustfmt::skip]
const ORNAMENT_HEIGHTS: [(f64, &[&str]); 6] = [
    (0.5,  &["corbels", "cornice", "dado", "plaque", "plinth", "waterline"]),
    (0.75, &["arms", "casement", "casement-lit", "slit"]),
    (1.0,  &["drain", "gauges", "gear", "hearth", "portrait", "rose", "runes"]),
    (1.25, &["niche"]),
    (1.5,  &["archway", "chains", "ivy", "lancet", "pennant", "tapestry", "timbers"]),
    (2.0,  &["pilaster"]),
];

/// Keeps the image's proportions.
fn shrunk(image: &RgbaImage) -> Image {
    let size = UVec2::from(image.dimensions());
    let size = (size * THUMBNAIL_SIDE / size.max_element()).max(UVec2::ONE);
    Arc::new(imageops::resize(
        image,
        size.x,
        size.y,
        imageops::FilterType::Triangle,
    ))
}

impl Thumbnail {
    /// In cells: the height at which the image looks right as an ornament.
    pub fn ornament_height(&self) -> f64 {
        let proportion = |picture: &Image| f64::from(picture.height()) / f64::from(picture.width());
        let own_name = self.name.strip_prefix("builtin:");
        let mut heights = ORNAMENT_HEIGHTS.into_iter();
        match heights.find(|(_, names)| own_name.is_some_and(|name| names.contains(&name))) {
            Some((height, _)) => height,
            None => self.picture.as_ref().map_or(1.0, proportion),
        }
    }
}

pub struct Gallery {
    /// The map's folder.
    folder: PathBuf,
    files: file::Files,
    /// The paths of images that have been dropped on the window.
    dropped: Vec<String>,
    /// Cached thumbnails, by file name and modification time.
    known: HashMap<(String, SystemTime), Option<Image>>,
}

impl Gallery {
    pub fn new(map: &Path) -> Self {
        Self {
            folder: Path::new(".").join(map.parent().unwrap_or(Path::new(""))),
            files: file::Files::default(),
            dropped: Vec::new(),
            known: HashMap::new(),
        }
    }

    pub fn add(&mut self, image: &Path) {
        let [folder, image] =
            [&self.folder, image].map(|path| file::resolved(path).unwrap_or_default());
        self.dropped.push(match image.strip_prefix(folder) {
            Ok(relative) => format!("./{}", relative.display()),
            Err(_) => image.display().to_string(),
        });
    }

    /// The folders to scan, as the map would write them: the map's own, its subfolders, and
    /// `../textures`.
    fn prefixes(&self) -> Vec<String> {
        if let Some(project) = storage().project_of(&self.folder) {
            return self.prefixes_within(project);
        }
        let names = self.files.names_in(&self.folder).into_iter();
        let names: BTreeSet<String> = names.filter_map(|name| name.into_string().ok()).collect();
        let is_folder =
            |name: &&String| !name.starts_with('.') && !self.files.is_file(&self.folder.join(name));
        let inner = names.iter().filter(is_folder).take(MAX_FOLDERS);
        let mut prefixes = vec!["./".to_owned()];
        prefixes.extend(inner.map(|name| format!("./{name}/")));
        if !names.contains("textures") {
            prefixes.push("../textures/".into());
        }
        prefixes
    }

    /// A project has only maps and images, so all its folders are scanned, breadth first.
    fn prefixes_within(&self, project: PathBuf) -> Vec<String> {
        let mut folders = vec![project];
        for index in 0..MAX_FOLDERS {
            let Some(folder) = folders.get(index).cloned() else {
                break;
            };
            let paths = self
                .files
                .names_in(&folder)
                .into_iter()
                .map(|name| folder.join(name));
            folders.extend(
                paths
                    .filter(|path| !self.files.is_file(path))
                    .take(MAX_FOLDERS),
            );
        }
        let prefix = |folder: &PathBuf| {
            let mut ancestors = self.folder.ancestors().enumerate();
            let (ups, down) = ancestors
                .find_map(|(ups, shared)| Some((ups, folder.strip_prefix(shared).ok()?)))?;
            let start = if ups == 0 {
                "./".into()
            } else {
                "../".repeat(ups)
            };
            Some(
                down.iter()
                    .fold(start, |path, name| path + &name.to_string_lossy() + "/"),
            )
        };
        folders.iter().filter_map(prefix).collect()
    }

    /// The folders to watch for changes.
    pub fn folders(&self) -> Vec<PathBuf> {
        let prefixes = self.prefixes().into_iter();
        prefixes.map(|prefix| self.folder.join(prefix)).collect()
    }

    /// Rescans the folders, and returns the current thumbnails.
    pub fn thumbnails(&mut self) -> Vec<Thumbnail> {
        let mut names: Vec<String> = self.dropped.iter().rev().cloned().collect();
        for prefix in self.prefixes() {
            let files = self.files.names_in(&self.folder.join(&prefix)).into_iter();
            let images = files.filter_map(|name| name.into_string().ok());
            let images = images.filter(|name| is_image_name(name) && !name.starts_with('.'));
            names.extend(BTreeSet::from_iter(
                images.map(|name| format!("{prefix}{name}")),
            ));
        }
        let mut seen = BTreeSet::new();
        names.retain(|name| seen.insert(name.clone()));
        names.truncate(MAX_IMAGES);

        let mut budget = MAX_BYTES;
        let own = names.into_iter().map(|name| Thumbnail {
            picture: self.picture(&name, &mut budget),
            name,
            folder: None,
        });
        own.chain(BUILT_IN.iter().cloned()).collect()
    }

    fn picture(&mut self, name: &str, budget: &mut u64) -> Option<Image> {
        let path = self.folder.join(name);
        let key = storage()
            .modified(&path)
            .map(|time| (name.to_owned(), time));
        if let Some(known) = key.as_ref().and_then(|key| self.known.get(key)) {
            return known.clone();
        }
        let bytes = self.files.read(&path, MAX_BYTES_EACH.min(*budget)).ok()?;
        *budget -= bytes.len() as u64;
        let (width, height) = size(&bytes).unwrap_or_default();
        let decoded_bytes = 4 * u64::from(width) * u64::from(height);
        let left = budget.checked_sub(decoded_bytes);
        *budget = left.filter(|_| decoded_bytes <= MAX_BYTES_EACH)?;
        let picture = decode(&bytes).ok().map(|decoded| shrunk(&decoded.image));
        self.known.extend(key.map(|key| (key, picture.clone())));
        picture
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_built_in_ornament_hangs_at_the_height_that_the_manual_gives() {
        let manual = include_str!("../../../docs/worlds.md");
        let folder = tempfile::tempdir().unwrap();
        let all = Gallery::new(&folder.path().join("maps/my.cub")).thumbnails();
        let ornaments = Vec::from_iter(all.iter().filter(|it| it.folder == Some("ornaments")));
        assert!(ornaments.len() > 20);
        for image in ornaments {
            let start = format!("| {} | ", image.ornament_height());
            let name = format!("`{}`", image.name.trim_start_matches("builtin:"));
            let is_its_row = |row: &str| row.starts_with(&start) && row.contains(&name);
            assert!(manual.lines().any(is_its_row), "{name}");
        }
    }

    #[test]
    fn images_near_the_map_are_offered_and_a_huge_or_broken_one_has_no_picture() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in ["maps/walls", "textures"] {
            std::fs::create_dir_all(path(name)).unwrap();
        }
        for (name, side) in [
            ("maps/walls/a.png", 2),
            ("textures/b.png", 2),
            ("maps/huge.png", 2100),
        ] {
            image::GrayImage::new(side, side).save(path(name)).unwrap();
        }
        std::fs::write(path("maps/broken.xpm"), "").unwrap();
        let all = Gallery::new(&path("maps/my.cub")).thumbnails();
        let own = all.iter().filter(|image| image.folder.is_none());
        let own: Vec<(&str, bool)> = own
            .map(|image| (&image.name[..], image.picture.is_some()))
            .collect();
        let expected = [
            ("./broken.xpm", false),
            ("./huge.png", false),
            ("./walls/a.png", true),
            ("../textures/b.png", true),
        ];
        assert_eq!(own, expected);
    }
}

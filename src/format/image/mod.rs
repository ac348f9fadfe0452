//! Finding and decoding the images that maps name.

pub(crate) mod builtin;
mod decode;
mod search;
#[cfg(test)]
mod tests;
mod xpm;
mod xpm_color;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{UVec2, uvec2};
use image::RgbaImage;

pub(crate) use self::decode::PNG;
#[cfg(fuzzing)]
pub(crate) use self::decode::decode;
use self::search::Folders;
pub(crate) use self::search::{Search, is_image_name};
use super::file::{self, ReadError};
use super::limits::{IMAGE_FILE_BYTES, MIB};

/// sRGB bytes with straight alpha.
pub(crate) type Image = Arc<RgbaImage>;

/// An image that may be animated.
#[derive(Clone, Debug)]
pub(crate) struct Clip {
    /// At least one.
    pub frames: Vec<Image>,
    pub fps: f32,
    /// It is as bright in the dark.
    pub glows: bool,
}

impl Clip {
    pub fn still(image: Image) -> Self {
        Self {
            frames: vec![image],
            fps: 1.0,
            glows: false,
        }
    }

    /// Cuts a strip into `count` frames that stand side by side.
    pub fn of_strip(strip: &Image, count: u32, fps: f32) -> Self {
        let count = count.clamp(1, strip.width());
        let width = strip.width() / count;
        let frame = |index: u32| {
            Arc::new(crop(
                strip,
                uvec2(index * width, 0),
                uvec2(width, strip.height()),
            ))
        };
        Self {
            frames: if count == 1 {
                vec![strip.clone()]
            } else {
                (0..count).map(frame).collect()
            },
            fps,
            glows: false,
        }
    }
}

/// A copy of a rectangle that lies within the image. By rows, where the image crate's goes by pixels.
pub(crate) fn crop(image: &RgbaImage, corner: UVec2, size: UVec2) -> RgbaImage {
    let mut part = RgbaImage::new(size.x, size.y);
    let rows = image
        .chunks_exact(4 * image.width() as usize)
        .skip(corner.y as usize);
    for (to, from) in part.chunks_exact_mut(4 * size.x as usize).zip(rows) {
        to.copy_from_slice(&from[4 * corner.x as usize..][..to.len()]);
    }
    part
}

/// An image and the name of its file's format.
type Decoded = Result<(Image, &'static str), ReadError>;

/// Above this, images that the map in hand does not use are forgotten.
const CACHE_BYTES: u64 = 256 * MIB;

/// Where an image's name led.
pub(crate) enum Located {
    Builtin(Image),
    File {
        path: PathBuf,
        /// The name that the map should have used, if it is not the one it did.
        guess: Option<String>,
    },
}

/// The images and folders seen so far, so that maps that share them read them once.
#[derive(Default)]
pub(crate) struct Library {
    folders: Folders,
    decoded: HashMap<PathBuf, Decoded>,
}

impl Library {
    /// The error is a similar name that exists, if there is one.
    pub fn locate(&mut self, name: &str, search: &Search) -> Result<Located, Option<String>> {
        match name.strip_prefix("builtin:") {
            Some(name) => builtin::find(name).map(Located::Builtin).ok_or_else(|| {
                super::text::nearest(name, builtin::names()).map(|name| format!("builtin:{name}"))
            }),
            None => search.find(name, &mut self.folders),
        }
    }

    /// Makes room for one map's images, and returns the bytes that they will take once decoded.
    /// With each image comes whether it will be cut into frames, which are a copy.
    pub fn prepare<'a>(&mut self, images: impl Iterator<Item = (&'a Located, bool)>) -> u64 {
        let mut paths: HashMap<&Path, u64> = HashMap::new();
        for (located, is_cut) in images {
            if let Located::File { path, .. } = located {
                *paths.entry(path).or_insert(1) += u64::from(is_cut);
            }
        }
        let held = |decoded: &Decoded| decoded.as_ref().map_or(0, |(image, _)| image.len() as u64);
        if self.decoded.values().map(held).sum::<u64>() > CACHE_BYTES {
            self.decoded
                .retain(|path, _| paths.contains_key(path.as_path()));
        }
        // An image whose header is bad is never decoded, and is reported later.
        let claimed = |path: &Path| {
            decode::size(&file::read(path, IMAGE_FILE_BYTES)?).map(|(w, h)| 4 * w * h)
        };
        let bytes = |path: &Path| {
            self.decoded
                .get(path)
                .map_or_else(|| claimed(path).unwrap_or(0).into(), held)
        };
        paths
            .into_iter()
            .map(|(path, copies)| copies * bytes(path))
            .sum()
    }

    pub fn decode(&mut self, located: &Located) -> Decoded {
        let read = |path: &PathBuf| -> Decoded {
            let (image, format) = decode::decode(&file::read(path, IMAGE_FILE_BYTES)?)?;
            Ok((Arc::new(image), format))
        };
        match located {
            Located::Builtin(image) => Ok((image.clone(), PNG)),
            Located::File { path, .. } => self
                .decoded
                .entry(path.clone())
                .or_insert_with_key(read)
                .clone(),
        }
    }
}

/// MiniLibX has no transparency, so sprites made for it stand on pure black. An opaque image whose top corners are
/// black is taken for one of those.
pub(crate) fn with_black_cut_out(mut image: Image) -> Image {
    const BLACK: [u8; 4] = [0, 0, 0, 255];
    let corners_are_black = [0, image.width() - 1]
        .into_iter()
        .all(|x| image.get_pixel(x, 0).0 == BLACK);
    if corners_are_black && image.pixels().all(|pixel| pixel[3] == 255) {
        Arc::make_mut(&mut image)
            .pixels_mut()
            .filter(|pixel| pixel.0 == BLACK)
            .for_each(|pixel| pixel[3] = 0);
    }
    image
}

//! Finding and decoding the images that maps name.

pub mod builtin;
mod decode;
mod search;
#[cfg(test)]
mod tests;
mod trimmed;
mod xpm;
mod xpm_color;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{UVec2, uvec2};
use image::{ImageFormat, RgbaImage};

pub(crate) use self::decode::{Decoded, PNG, SUBJECT_FORMATS};
pub use self::decode::{decode, size};
use self::search::FolderCache;
pub(crate) use self::search::{Located, SearchPath};
pub use self::trimmed::Trimmed;
use super::file::{Files, ReadError};
use super::limits::{IMAGE_FILE_BYTES, MIB};

/// sRGB bytes with straight alpha.
pub type Image = Arc<RgbaImage>;

/// An image that may be animated.
#[derive(Clone, Debug)]
pub struct Clip {
    /// Never empty.
    pub frames: Vec<Image>,
    pub fps: f32,
    /// Drawn at full brightness, even in the dark.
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

    /// One texel of this colour.
    pub fn plain([red, green, blue]: [u8; 3]) -> Self {
        let texel = image::Rgba([red, green, blue, 255]);
        Self::still(Arc::new(RgbaImage::from_pixel(1, 1, texel)))
    }

    /// Cuts a strip into `count` frames that stand side by side.
    pub fn of_strip(strip: &Image, count: u32, fps: f32) -> Self {
        let count = count.clamp(1, strip.width());
        let width = strip.width() / count;
        let size = uvec2(width, strip.height());
        let frame = |index: u32| Arc::new(crop(strip, uvec2(index * width, 0), size));
        let frames = if count == 1 {
            vec![strip.clone()]
        } else {
            (0..count).map(frame).collect()
        };
        Self {
            frames,
            fps,
            glows: false,
        }
    }
}

pub fn to_png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let written = image.write_to(&mut bytes, ImageFormat::Png);
    written.expect("memory can be written to");
    bytes.into_inner()
}

/// Copies a rectangle that lies within the image. It copies whole rows, whereas the image crate
/// copies single pixels.
pub fn crop(image: &RgbaImage, corner: UVec2, size: UVec2) -> RgbaImage {
    let mut part = RgbaImage::new(size.x, size.y);
    let rows = image
        .chunks_exact(4 * image.width() as usize)
        .skip(corner.y as usize);
    for (to, from) in part.chunks_exact_mut(4 * size.x as usize).zip(rows) {
        to.copy_from_slice(&from[4 * corner.x as usize..][..to.len()]);
    }
    part
}

/// Above this size, cached images that the current map does not use are evicted.
const CACHE_BYTES: u64 = 256 * MIB;

/// How a map uses an image.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ImageUse {
    Whole,
    /// The frames are a copy, which doubles the memory used.
    CutIntoFrames,
}

/// The bytes of image files, by the paths that a map names them with.
#[derive(Clone)]
pub struct GivenImages(Arc<BTreeMap<String, Vec<u8>>>);

impl GivenImages {
    pub fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        let owned = |(name, bytes): (&str, &[u8])| (plain_name(name), bytes.to_vec());
        Self(Arc::new(files.into_iter().map(owned).collect()))
    }

    /// The error is a similar name, if there is one.
    fn find(&self, name: &str) -> Result<Located, Option<String>> {
        let name = plain_name(name);
        if self.0.contains_key(&name) {
            let path = name.into();
            return Ok(Located::File { path, guess: None });
        }
        Err(super::text::nearest(&name, self.0.keys().map(String::as_str)).map(String::from))
    }
}

fn plain_name(path: &str) -> String {
    path.replace('\\', "/").trim_start_matches("./").into()
}

pub(crate) fn read_image<'a>(
    path: &Path,
    given: Option<&'a GivenImages>,
    files: &Files,
) -> Result<Cow<'a, [u8]>, ReadError> {
    match given {
        Some(given) => Ok(Cow::Borrowed(&given.0[&*path.to_string_lossy()])),
        None => files.read(path, IMAGE_FILE_BYTES).map(Cow::Owned),
    }
}

/// The images and folders seen so far, so that maps that share them read them once.
#[derive(Default)]
pub(crate) struct ImageCache {
    /// If set, images come from here instead of the disk.
    pub(super) given: Option<GivenImages>,
    folders: FolderCache,
    decoded: HashMap<PathBuf, Result<Decoded, ReadError>>,
}

impl ImageCache {
    pub fn files(&self) -> &Files {
        &self.folders.files
    }

    /// The error is a similar name that exists, if there is one.
    pub fn locate(&mut self, name: &str, search: &SearchPath) -> Result<Located, Option<String>> {
        let Some(name) = name.strip_prefix("builtin:") else {
            return match &self.given {
                Some(given) => given.find(name),
                None => search.find(name, &mut self.folders),
            };
        };
        match builtin::find(name) {
            Some(image) => Ok(Located::Builtin(image)),
            None => {
                let similar = super::text::nearest(name, builtin::names());
                Err(similar.map(|name| format!("builtin:{name}")))
            }
        }
    }

    /// Makes room for one map's images, and returns the bytes that they will take once decoded.
    pub fn prepare<'a>(&mut self, images: impl Iterator<Item = (&'a Located, ImageUse)>) -> u64 {
        let mut copies: HashMap<&Path, u64> = HashMap::new();
        for (located, usage) in images {
            if let Located::File { path, .. } = located {
                let count = copies.entry(path).or_insert(1);
                if usage == ImageUse::CutIntoFrames {
                    *count += 1;
                }
            }
        }
        if self.decoded.values().map(bytes_held).sum::<u64>() > CACHE_BYTES {
            self.decoded
                .retain(|path, _| copies.contains_key(path.as_path()));
        }
        copies
            .into_iter()
            .map(|(path, count)| count * self.decoded_bytes(path))
            .sum()
    }

    fn decoded_bytes(&self, path: &Path) -> u64 {
        if let Some(decoded) = self.decoded.get(path) {
            return bytes_held(decoded);
        }
        match read_image(path, self.given.as_ref(), &self.folders.files)
            .and_then(|bytes| decode::size(&bytes))
        {
            Ok((width, height)) => u64::from(4 * width * height),
            // An image whose header is bad is never decoded, and is reported later.
            Err(_) => 0,
        }
    }

    pub fn decode(&mut self, located: &Located) -> Result<Decoded, ReadError> {
        let read = |path: &PathBuf| {
            decode::decode(&read_image(path, self.given.as_ref(), &self.folders.files)?)
        };
        match located {
            Located::Builtin(image) => Ok(Decoded {
                image: image.clone(),
                format: PNG,
                flaw: None,
            }),
            Located::File { path, .. } => self
                .decoded
                .entry(path.clone())
                .or_insert_with_key(read)
                .clone(),
        }
    }
}

fn bytes_held(decoded: &Result<Decoded, ReadError>) -> u64 {
    decoded
        .as_ref()
        .map_or(0, |decoded| decoded.image.len() as u64)
}

/// Makes black transparent in an opaque image whose top corners are black. MiniLibX has no
/// transparency, so sprites made for it have a pure black background.
pub(crate) fn with_black_cut_out(mut image: Image) -> Image {
    const BLACK: [u8; 4] = [0, 0, 0, 255];
    let corners_are_black = [0, image.width() - 1]
        .into_iter()
        .all(|x| image.get_pixel(x, 0).0 == BLACK);
    if corners_are_black && image.pixels().all(|pixel| pixel[3] == 255) {
        for pixel in Arc::make_mut(&mut image).pixels_mut() {
            if pixel.0 == BLACK {
                pixel[3] = 0;
            }
        }
    }
    image
}

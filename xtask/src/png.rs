//! Writes a picture to its file, without loss.

use std::{error::Error, fs, num::NonZero, path::Path};

use image::RgbaImage;
use oxipng::{BitDepth, ColorType, Deflater, Options, RawImage, ZopfliOptions};

/// How many filters oxipng tries, from 0 to 6.
const OXIPNG_PRESET: u8 = 4;
/// Each further pass takes as long again and saves very little.
const ZOPFLI_PASSES: NonZero<u64> = NonZero::new(5).unwrap();

#[derive(Clone, Copy)]
pub enum Compression {
    /// For a quick look while painting.
    Draft,
    /// For a file that is committed, because the web build embeds every one.
    Best,
}

pub fn save(image: RgbaImage, path: &Path, compression: Compression) -> Result<(), Box<dyn Error>> {
    let options = match compression {
        Compression::Draft => Options::from_preset(0),
        Compression::Best => Options {
            deflater: Deflater::Zopfli(ZopfliOptions {
                iteration_count: ZOPFLI_PASSES,
                ..ZopfliOptions::default()
            }),
            ..Options::from_preset(OXIPNG_PRESET)
        },
    };
    let (width, height) = image.dimensions();
    let bytes = image.into_raw();
    let png = RawImage::new(width, height, ColorType::RGBA, BitDepth::Eight, bytes)?
        .create_optimized_png(&options)?;
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    Ok(fs::write(path, png)?)
}

//! Decodes image files. The format is detected from the content, never from the name.

use std::io::Cursor;
use std::sync::Arc;

use image::{ImageError, ImageFormat, ImageReader};

use super::Image;
use super::xpm::Xpm;
use crate::file::ReadError;
use crate::limits::{DECODED_IMAGE_BYTES, IMAGE_SIDE};
use crate::memory;
use crate::text::printable;

pub(crate) const PNG: &str = "PNG";
/// The formats that MiniLibX or MLX42 reads.
pub(crate) const SUBJECT_FORMATS: [&str; 3] = [PNG, "XPM", "XPM42"];

/// The worst case: 16 bits per channel, plus our own RGBA copy.
const DECODING_BYTES_PER_PIXEL: u64 = 8 + 4;

#[derive(Clone, Debug)]
pub struct Decoded {
    pub image: Image,
    /// The name of the file's format.
    pub format: &'static str,
    /// What is wrong with the file, though not enough to refuse it.
    pub flaw: Option<String>,
}

enum Format {
    Common(ImageFormat, &'static str),
    Xpm,
}

fn sniff(bytes: &[u8]) -> Result<Format, ReadError> {
    match image::guess_format(bytes) {
        Ok(format @ ImageFormat::Png) => Ok(Format::Common(format, PNG)),
        Ok(format @ ImageFormat::Bmp) => Ok(Format::Common(format, "BMP")),
        Ok(format @ ImageFormat::Gif) => Ok(Format::Common(format, "GIF")),
        Ok(format @ ImageFormat::Jpeg) => Ok(Format::Common(format, "JPEG")),
        _ if Xpm::recognises(bytes) => Ok(Format::Xpm),
        _ if is_tga(bytes) => Ok(Format::Common(ImageFormat::Tga, "TGA")),
        _ if bytes.is_empty() => Err(ReadError::Unusable("is an empty file".into())),
        _ => Err(ReadError::Unusable(
            "is not in an image format that cub3d reads".into(),
        )),
    }
}

/// TGA has no signature, but its header has few values that make sense.
fn is_tga(bytes: &[u8]) -> bool {
    let Some(&[_, has_palette, kind, .., depth, _]) = bytes.first_chunk::<18>() else {
        return false;
    };
    matches!((has_palette, kind), (1, 1 | 9) | (0 | 1, 2 | 3 | 10 | 11))
        && matches!(depth, 8 | 15 | 16 | 24 | 32)
}

fn damaged(format: &str, cause: impl ToString) -> ReadError {
    ReadError::Unusable(format!(
        "is a damaged {format} file: {}",
        printable(cause.to_string().trim())
    ))
}

fn explain(format: &'static str) -> impl Fn(ImageError) -> ReadError {
    move |error| match error {
        ImageError::Limits(_) => ReadError::TooLarge(format!(
            "is too large: the limit is {IMAGE_SIDE} pixels a side"
        )),
        ImageError::IoError(_) => damaged(format, "it is cut off"),
        error => damaged(format, error),
    }
}

fn reader(bytes: &[u8], format: ImageFormat) -> ImageReader<Cursor<&[u8]>> {
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(DECODED_IMAGE_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    reader
}

/// The width and height that the header claims, if they are within the limits.
pub fn size(bytes: &[u8]) -> Result<(u32, u32), ReadError> {
    let (width, height) = match sniff(bytes)? {
        Format::Common(format, name) => reader(bytes, format)
            .into_dimensions()
            .map_err(explain(name))?,
        Format::Xpm => Xpm::open(bytes)
            .map_err(|cause| damaged("XPM", cause))?
            .size(),
    };
    if width.max(height) > IMAGE_SIDE {
        Err(ReadError::TooLarge(format!(
            "is {width}x{height} pixels, and the limit is {IMAGE_SIDE} a side"
        )))
    } else if width.min(height) == 0 {
        Err(ReadError::Unusable("has no pixels".into()))
    } else {
        Ok((width, height))
    }
}

/// Gamma and colour profiles are ignored.
pub fn decode(bytes: &[u8]) -> Result<Decoded, ReadError> {
    let (width, height) = size(bytes)?;
    let pixels = u64::from(width) * u64::from(height);
    if !memory::can_allocate(DECODING_BYTES_PER_PIXEL * pixels) {
        return Err(ReadError::TooLarge(
            "cannot be decoded: there is not enough memory".into(),
        ));
    }
    match sniff(bytes)? {
        Format::Common(ImageFormat::Jpeg, name) if !is_whole_jpeg(bytes, pixels) => {
            Err(damaged(name, "it is cut off"))
        }
        Format::Common(format, name) => {
            let image = reader(bytes, format).decode().map_err(explain(name))?;
            Ok(Decoded {
                image: Arc::new(image.into_rgba8()),
                format: name,
                flaw: None,
            })
        }
        Format::Xpm => {
            let xpm = Xpm::open(bytes).map_err(|cause| damaged("XPM", cause))?;
            let name = xpm.flavor.name();
            let (image, flaw) = xpm.pixels().map_err(|cause| damaged(name, cause))?;
            Ok(Decoded {
                image: Arc::new(image),
                format: name,
                flaw,
            })
        }
    }
}

/// The JPEG decoder fills missing data with grey, so truncation is detected here. A complete file
/// has an end marker after its last scan, and at least one bit per block.
fn is_whole_jpeg(bytes: &[u8], pixels: u64) -> bool {
    const PIXELS_PER_BLOCK: u64 = 8 * 8;
    const START_OF_SCAN: [u8; 2] = [0xff, 0xda];
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let last = |marker: [u8; 2]| bytes.windows(2).rposition(|pair| pair == marker);
    let bits = 8 * bytes.len() as u64;
    last(START_OF_SCAN) < last(END_OF_IMAGE) && bits >= pixels / PIXELS_PER_BLOCK
}

//! Drawing into memory.

use std::ops::Range;

use cub3d_format::{Error, memory};
use fearless_simd::{Level as SimdLevel, dispatch};
use glam::UVec2;
use image::RgbaImage;
use rayon::prelude::*;

use super::band;
use super::painter::Painter;
use super::pixels::{LANES, copy_as, pack, to_rgba};
use crate::canvas::Canvas;
use crate::color::FLAT_COLOR;
use crate::scene::Scene;
use crate::{Look, PassTimes, PixelFormat};

pub struct Offscreen {
    pub painter: Painter,
    /// The target for frames that are discarded or copied out.
    scratch: Vec<u8>,
}

impl Offscreen {
    /// A renderer that uses the best SIMD instructions that this processor has.
    pub fn best(look: Look) -> Self {
        Self::new(SimdLevel::new(), look)
    }

    /// A renderer that uses only the instructions that every processor of this kind has.
    pub fn plainest(look: Look) -> Self {
        Self::new(SimdLevel::baseline(), look)
    }

    pub fn new(level: SimdLevel, look: Look) -> Self {
        Self {
            painter: Painter::new(level, look),
            scratch: Vec::new(),
        }
    }

    /// Draws a frame into `bytes`, which have that format.
    pub fn draw_as(
        &mut self,
        scene: &Scene,
        format: PixelFormat,
        bytes: &mut [u8],
    ) -> Result<(), Error> {
        let pixels = pixels(&mut self.scratch, scene.screen)?;
        self.painter.paint(scene, pixels, false)?;
        dispatch!(self.painter.simd_level, simd => copy_as(simd, format, pixels, bytes));
        Ok(())
    }
}

const PIXEL_BYTES: usize = size_of::<u32>();
const CACHE_LINE: usize = LANES * PIXEL_BYTES;

/// Resizes `bytes` to hold a picture, and returns the picture's range. It is aligned to a cache
/// line, like a window's buffer.
fn make_room(bytes: &mut Vec<u8>, size: UVec2) -> Result<Range<usize>, Error> {
    let length = size.element_product() as usize * PIXEL_BYTES;
    let more = (length + CACHE_LINE).saturating_sub(bytes.len());
    bytes
        .try_reserve_exact(more)
        .map_err(|_| memory::no_memory_for_picture(size))?;
    bytes.resize(length + CACHE_LINE, 0);
    let start = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
    Ok(start..start + length)
}

fn pixels(bytes: &mut Vec<u8>, size: UVec2) -> Result<&mut [u32], Error> {
    let place = make_room(bytes, size)?;
    Ok(bytemuck::cast_slice_mut(&mut bytes[place]))
}

impl Canvas for Offscreen {
    fn renderer(&self) -> &'static str {
        "cpu"
    }

    fn adapter(&self) -> &str {
        &self.painter.name
    }

    fn draw(&mut self, scene: &Scene, timed: bool) -> Result<Option<PassTimes>, Error> {
        self.painter
            .paint(scene, pixels(&mut self.scratch, scene.screen)?, timed)
    }

    fn draw_flat(&mut self, size: UVec2) -> Result<(), Error> {
        pixels(&mut self.scratch, size)?
            .par_chunks_mut(size.x as usize * band::ROWS)
            .for_each(|band| band.fill(pack(FLAT_COLOR)));
        Ok(())
    }

    fn draw_into(&mut self, scene: &Scene, rgba: &mut [u8]) -> Result<(), Error> {
        self.draw_as(scene, PixelFormat::Rgba, rgba)
    }

    /// Drawn and converted in place, so that a large picture is never in memory twice.
    fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error> {
        let mut bytes = Vec::new();
        let place = make_room(&mut bytes, scene.screen)?;
        let pixels: &mut [u32] = bytemuck::cast_slice_mut(&mut bytes[place.clone()]);
        self.painter.paint(scene, pixels, false)?;
        to_rgba(pixels);
        bytes.truncate(place.end);
        bytes.drain(..place.start);
        Ok(RgbaImage::from_raw(scene.screen.x, scene.screen.y, bytes)
            .expect("the bytes are of this size"))
    }
}

//! A picture in the making.

use glam::{IVec2, UVec2, Vec2, Vec4, uvec2};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;

use super::color::{Color, encode};

pub const NEIGHBOURS: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

/// Rows of linear RGBA pixels with premultiplied alpha.
pub struct Canvas {
    size: UVec2,
    pixels: Vec<Vec4>,
}

impl Canvas {
    pub fn from_fn(size: UVec2, pixel: impl Fn(IVec2) -> Vec4 + Sync) -> Self {
        let pixels = (0..size.element_product())
            .into_par_iter()
            .map(|index| pixel(uvec2(index % size.x, index / size.x).as_ivec2()))
            .collect();
        Self { size, pixels }
    }

    /// Averages `grid` by `grid` samples of `picture` in each pixel.
    pub fn supersampled(size: UVec2, grid: u32, picture: impl Fn(Vec2) -> Vec4 + Sync) -> Self {
        let count = grid * grid;
        Self::from_fn(size, |pixel| {
            let mut sum = Vec4::ZERO;
            for index in 0..count {
                let cell = uvec2(index % grid, index / grid);
                let offset = (cell.as_vec2() + 0.5) / grid as f32;
                sum += picture(pixel.as_vec2() + offset).min(Vec4::ONE);
            }
            sum / count as f32
        })
    }

    /// Lays frames of one size out from left to right.
    pub fn strip(frames: &[Self]) -> Self {
        let frame = frames[0].size;
        Self::from_fn(frame * uvec2(frames.len() as u32, 1), |pixel| {
            let index = pixel.x as usize / frame.x as usize;
            frames[index].at(pixel % frame.as_ivec2())
        })
    }

    /// A strip of `count` frames.
    pub fn animation(count: usize, frame: impl Fn(usize) -> Self) -> Self {
        let frames: Vec<_> = (0..count).map(frame).collect();
        Self::strip(&frames)
    }

    /// A strip of `count` frames, each of which is given its phase from 0 to 1.
    pub fn looping(count: usize, frame: impl Fn(f32) -> Self) -> Self {
        Self::animation(count, |index| frame(index as f32 / count as f32))
    }

    pub fn cropped(&self, corner: IVec2, size: UVec2) -> Self {
        Self::from_fn(size, |pixel| self.at(corner + pixel))
    }

    /// Beyond the canvas, its edge carries on.
    fn at(&self, pixel: IVec2) -> Vec4 {
        let last = self.size.as_ivec2() - 1;
        let pixel = pixel.clamp(IVec2::ZERO, last).as_uvec2();
        self.pixels[(pixel.y * self.size.x + pixel.x) as usize]
    }

    /// Makes every pixel opaque or clear, and draws a line of one pixel around the opaque ones.
    pub fn outlined(&self, ink: Color) -> Self {
        let is_solid = |pixel| self.at(pixel).w >= 0.5;
        Self::from_fn(self.size, |pixel| {
            if is_solid(pixel) {
                self.at(pixel) / self.at(pixel).w
            } else if NEIGHBOURS.iter().any(|&step| is_solid(pixel + step)) {
                ink.extend(1.0)
            } else {
                Vec4::ZERO
            }
        })
    }

    /// Gives back the crispness that averaging samples takes away.
    pub fn sharpened(&self, amount: f32) -> Self {
        Self::from_fn(self.size, |pixel| {
            let centre = self.at(pixel);
            let around: Vec4 = NEIGHBOURS.iter().map(|&step| self.at(pixel + step)).sum();
            let sharp = centre + (centre - around / 4.0) * amount;
            // Limited, or bright edges would ring.
            sharp.clamp(centre * 0.6, centre * 1.4).with_w(centre.w)
        })
    }

    pub fn map(&self, change: impl Fn(Vec4) -> Vec4 + Sync) -> Self {
        Self::from_fn(self.size, |pixel| change(self.at(pixel)))
    }

    pub fn over(&self, background: &Self) -> Self {
        Self::from_fn(self.size, |pixel| {
            over(self.at(pixel), background.at(pixel))
        })
    }

    /// The pixels as they are stored in a file.
    pub fn to_image(&self) -> RgbaImage {
        RgbaImage::from_fn(self.size.x, self.size.y, |x, y| {
            let pixel = self.at(uvec2(x, y).as_ivec2());
            Rgba(straight_rgba(pixel))
        })
    }
}

/// A premultiplied pixel.
pub fn translucent(color: Color, alpha: f32) -> Vec4 {
    color.extend(1.0) * alpha
}

pub fn over(front: Vec4, back: Vec4) -> Vec4 {
    front + back * (1.0 - front.w)
}

fn straight_rgba(pixel: Vec4) -> [u8; 4] {
    let alpha = (pixel.w * 255.0).round() as u8;
    if alpha == 0 {
        return [0; 4];
    }
    let [red, green, blue] = encode(pixel.truncate() / pixel.w);
    [red, green, blue, alpha]
}

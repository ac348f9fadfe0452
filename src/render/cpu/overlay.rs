//! The twin of `shaders/overlay.wgsl`.

use glam::Vec2;

use super::band::Band;
use super::slices::over;
use super::texels::{CLEAR, pack};
use crate::format::image::Image;
use crate::render::color::{Color, WHITE, premultiplied_color, scale_byte};
use crate::render::placement::PlacedQuad;

/// How many pixels of a row are looked up at a time.
const CHUNK: usize = 256;

#[inline(always)]
pub(super) fn draw(sheets: &[Image], quads: &[PlacedQuad], band: &mut Band<'_>) {
    let mut scratch = [CLEAR; CHUNK];
    for placed in quads {
        let sheet = &sheets[placed.quad.patch.sheet.0 as usize];
        draw_quad(sheet, placed, &mut scratch, band);
    }
}

#[inline(always)]
fn draw_quad(sheet: &Image, placed: &PlacedQuad, scratch: &mut [u32; CHUNK], band: &mut Band<'_>) {
    let PlacedQuad {
        bounds,
        first,
        steps,
        quad,
    } = placed;
    let rows = band.within(&(bounds.min.y..bounds.max.y));
    if rows.is_empty() {
        return;
    }
    let colors = sheet.as_chunks::<4>().0;
    let size = quad.patch.size.as_vec2();
    let tint = premultiplied_color(quad.tint);
    let texel_at = |at: Vec2| {
        let is_inside = at.cmpge(Vec2::ZERO).all() && at.cmplt(size).all();
        if !is_inside {
            return CLEAR;
        }
        let x = quad.patch.corner.x + at.x as u32;
        let y = quad.patch.corner.y + at.y as u32;
        tinted(colors[(y * sheet.width() + x) as usize], tint)
    };
    let is_upright = steps.x_axis.y == 0.0 && steps.y_axis.x == 0.0;
    for left in (bounds.min.x..bounds.max.x).step_by(CHUNK) {
        let texels = &mut scratch[..CHUNK.min((bounds.max.x - left) as usize)];
        // An upright quad is usually magnified, so several rows show the same texels.
        let mut looked_up = None;
        for y in rows.clone() {
            let start = *first + steps.y_axis * (y - bounds.min.y) as f32;
            let texel_row = Some(start.y.floor());
            if is_upright && size == Vec2::ONE {
                texels.fill(texel_at(Vec2::ZERO));
            } else if !is_upright || looked_up != texel_row {
                looked_up = texel_row;
                for (texel, x) in texels.iter_mut().zip(left - bounds.min.x..) {
                    *texel = texel_at(start + steps.x_axis * x as f32);
                }
            }
            for (pixel, &texel) in band.row(y)[left as usize..].iter_mut().zip(&*texels) {
                *pixel = over(texel, *pixel);
            }
        }
    }
}

#[inline(always)]
fn tinted(texel: Color, tint: Color) -> u32 {
    if tint == WHITE {
        return pack(texel);
    }
    pack(std::array::from_fn(|channel| {
        scale_byte(texel[channel], tint[channel])
    }))
}

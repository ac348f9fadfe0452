//! The twin of `shaders/overlay.wgsl`.

use glam::Vec2;

use super::band::Band;
use super::slices::over;
use super::texels::{CLEAR, pack};
use crate::format::image::Image;
use crate::render::placement::PlacedQuad;
use crate::render::scene::{Color, Quad, WHITE};
use crate::render::{premultiplied_color, scale_byte};

/// How many pixels of a row are looked up at a time.
const CHUNK: usize = 256;

#[inline(always)]
pub(super) fn draw(sheets: &[Image], stamps: &[(PlacedQuad, Quad)], band: &mut Band<'_>) {
    let mut texels = [CLEAR; CHUNK];
    for (
        PlacedQuad {
            bounds,
            first,
            steps,
        },
        quad,
    ) in stamps
    {
        let rows = band.within(&(bounds.min.y..bounds.max.y));
        if rows.is_empty() {
            continue;
        }
        let sheet = &sheets[quad.patch.sheet.0 as usize];
        let (bytes, size, tint) = (
            sheet.as_chunks::<4>().0,
            quad.patch.size.as_vec2(),
            premultiplied_color(quad.tint),
        );
        let texel_at = |at: Vec2| {
            let (x, y) = (
                quad.patch.corner.x + at.x as u32,
                quad.patch.corner.y + at.y as u32,
            );
            let inside = at.cmpge(Vec2::ZERO).all() && at.cmplt(size).all();
            if inside {
                tinted(bytes[(y * sheet.width() + x) as usize], tint)
            } else {
                CLEAR
            }
        };
        let upright = steps.x_axis.y == 0.0 && steps.y_axis.x == 0.0;
        for left in (bounds.min.x..bounds.max.x).step_by(CHUNK) {
            let texels = &mut texels[..CHUNK.min((bounds.max.x - left) as usize)];
            // An upright quad is usually magnified, so several rows show the same texels.
            let mut looked_up = None;
            for y in rows.clone() {
                let start = *first + steps.y_axis * (y - bounds.min.y) as f32;
                if upright && size == Vec2::ONE {
                    texels.fill(texel_at(Vec2::ZERO));
                } else if !upright || looked_up.replace(start.y.floor()) != Some(start.y.floor()) {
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
}

#[inline(always)]
fn tinted(texel: Color, tint: Color) -> u32 {
    pack(if tint == WHITE {
        texel
    } else {
        std::array::from_fn(|channel| scale_byte(texel[channel], tint[channel]))
    })
}

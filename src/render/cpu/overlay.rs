//! The twin of `shaders/overlay.wgsl`.

use glam::{UVec2, Vec2};

use super::band::Band;
use super::slices::over;
use super::texels::pack;
use crate::format::image::Image;
use crate::render::placement::Stamp;
use crate::render::scene::{Color, Quad, WHITE};
use crate::render::{premultiplied_color, scale_byte};

#[inline(always)]
pub(super) fn draw(sheets: &[Image], stamps: &[(Stamp, Quad)], band: &mut Band<'_>) {
    for (Stamp { bounds, first, steps }, quad) in stamps {
        let rows = band.within(&(bounds.min.y..bounds.max.y));
        if rows.is_empty() {
            continue;
        }
        let sheet = &sheets[quad.patch.sheet.0 as usize];
        let (texels, size, tint) =
            (sheet.as_chunks::<4>().0, quad.patch.size.as_vec2(), premultiplied_color(quad.tint));
        let texel_at = |at: Vec2| {
            let UVec2 { x, y } = quad.patch.corner + at.as_uvec2();
            (at.cmpge(Vec2::ZERO).all() && at.cmplt(size).all())
                .then(|| tinted(texels[(y * sheet.width() + x) as usize], tint))
        };
        // One texel stretched over an upright rectangle: most of a HUD's area.
        let plain = texel_at(Vec2::ZERO).filter(|_| size == Vec2::ONE && steps.x_axis.y == 0.0);
        for y in rows {
            let pixels = &mut band.row(y)[bounds.min.x as usize..bounds.max.x as usize];
            if let Some(texel) = plain {
                pixels.iter_mut().for_each(|pixel| *pixel = over(texel, *pixel));
                continue;
            }
            let start = *first + steps.y_axis * (y - bounds.min.y) as f32;
            for (pixel, x) in pixels.iter_mut().zip(0..) {
                match texel_at(start + steps.x_axis * x as f32) {
                    Some(opaque @ ..=0x00ff_ffff) => *pixel = opaque,
                    None | Some(0xff00_0000..) => {}
                    Some(texel) => *pixel = over(texel, *pixel),
                }
            }
        }
    }
}

#[inline(always)]
fn tinted(texel: Color, tint: Color) -> u32 {
    pack(if tint == WHITE { texel } else { std::array::from_fn(|channel| scale_byte(texel[channel], tint[channel])) })
}

//! Draws the overlay's quads. Mirrors `shaders/overlay.wgsl`.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use glam::{UVec4, Vec2, Vec3};

use super::band::Band;
use super::pixels::{Blended, CLEAR, LANES, pack, put};
use crate::color::{Color, premultiplied_color};
use crate::placement::PlacedQuad;
use crate::scene::Scene;

/// How many pixels of a row are looked up at a time.
const CHUNK: usize = 256;

#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    scene: &Scene,
    quads: &[PlacedQuad],
    weapon_tint: Vec3,
    band: &mut Band<'_>,
) {
    let mut scratch = [CLEAR; CHUNK];
    for placed in quads {
        let rows = band.within(&(placed.bounds.min.y..placed.bounds.max.y));
        if rows.is_empty() {
            continue;
        }
        let patch = TintedPatch::new(scene, placed, weapon_tint);
        let PlacedQuad { bounds, steps, .. } = placed;
        let is_axis_aligned = steps.x_axis.y == 0.0 && steps.y_axis.x == 0.0;
        for left in (bounds.min.x..bounds.max.x).step_by(CHUNK) {
            let width = CHUNK.min((bounds.max.x - left) as usize);
            let (texels, beyond) = scratch.split_at_mut(width);
            // Whole vectors are blended, so the lanes beyond the quad must be transparent.
            beyond[..width.wrapping_neg() % LANES].fill(CLEAR);
            if is_axis_aligned && patch.size == Vec2::ONE {
                texels.fill(patch.texel_at(Vec2::ZERO));
            }
            // An axis-aligned quad is usually magnified, so several rows show the same texels.
            let mut looked_up = None;
            for y in rows.clone() {
                let start = placed.first + steps.y_axis * (y - bounds.min.y) as f32;
                let texel_row = Some(start.y.floor());
                if !is_axis_aligned || (patch.size != Vec2::ONE && looked_up != texel_row) {
                    looked_up = texel_row;
                    patch.look_up(
                        start,
                        steps.x_axis,
                        left - bounds.min.x,
                        &mut scratch[..width],
                    );
                }
                let row = &mut band.row(y)[left as usize..];
                for x in (0..width).step_by(LANES) {
                    let texels = u32x16::from_slice(simd, &scratch[x..x + LANES]);
                    put::<S, Blended>(texels, &mut row[x..]);
                }
            }
        }
    }
}

/// A quad's texels, as they are laid over the picture.
struct TintedPatch<'a> {
    /// The sheet's texels from the patch's corner on, and the sheet's row length.
    colors: &'a [Color],
    stride: usize,
    size: Vec2,
    /// The colour multiplier: 255 is neutral, and bright light can exceed it.
    tint: UVec4,
}

impl<'a> TintedPatch<'a> {
    #[inline(always)]
    fn new(scene: &'a Scene, placed: &PlacedQuad, weapon_tint: Vec3) -> Self {
        let quad = &placed.quad;
        let sheet = scene.sheet(quad.patch.sheet);
        let corner = quad.patch.corner.y * sheet.width() + quad.patch.corner.x;
        let mut tint = UVec4::from(premultiplied_color(quad.tint).map(u32::from));
        if quad.lit {
            tint = (tint.as_vec4() * weapon_tint.extend(1.0) + 0.5).as_uvec4();
        }
        Self {
            colors: &sheet.as_chunks().0[corner as usize..],
            stride: sheet.width() as usize,
            size: quad.patch.size.as_vec2(),
            tint,
        }
    }

    /// Fills `texels` for a row of pixels, starting at pixel `first`. A texel is tinted once for
    /// its whole run of pixels.
    #[inline(always)]
    fn look_up(&self, start: Vec2, step: Vec2, first: i32, texels: &mut [u32]) {
        let mut last = (Vec2::NAN, CLEAR);
        for (texel, x) in texels.iter_mut().zip(first..) {
            let at = start + step * x as f32;
            let at = Vec2::new(at.x.floor(), at.y.floor());
            if at != last.0 {
                last = (at, self.texel_at(at));
            }
            *texel = last.1;
        }
    }

    #[inline(always)]
    fn texel_at(&self, at: Vec2) -> u32 {
        if !(at.cmpge(Vec2::ZERO) & at.cmplt(self.size)).all() {
            return CLEAR;
        }
        let color = self.colors[at.y as usize * self.stride + at.x as usize];
        if color[3] == 0 || self.tint == UVec4::splat(255) {
            return pack(color);
        }
        let product = UVec4::from(color.map(u32::from)) * self.tint + 128;
        let scaled: UVec4 = (product + (product >> 8)) >> 8;
        pack(scaled.min(UVec4::splat(scaled.w)).as_u8vec4().into())
    }
}

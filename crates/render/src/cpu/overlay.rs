//! Draws the overlay's quads. Mirrors `shaders/overlay.wgsl`.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::{UVec4, Vec2, Vec3};

use super::band::Band;
use super::pixels::{Blended, CLEAR, LANES, Stencilled, put};
use crate::color::{Color, premultiplied_color};
use crate::placement::PlacedQuad;
use crate::scene::Scene;
use crate::simd::{Bounded, Lanes, apart, by_axis, by_four, counting};

#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    scene: &Scene,
    quads: &[PlacedQuad],
    weapon_tint: Vec3,
    band: &mut Band<'_>,
) {
    for placed in quads {
        let rows = band.within(&(placed.bounds.min.y..placed.bounds.max.y));
        if !rows.is_empty() {
            let patch = TintedPatch::new(scene, placed, weapon_tint);
            apart!(simd, patch.draw(simd, placed, rows, band));
        }
    }
}

/// A quad's texels, as they are laid over the picture.
struct TintedPatch<'a> {
    /// The sheet's texels from the patch's corner on, and the sheet's row length.
    colors: &'a [Color],
    stride: u32,
    size: Vec2,
    /// The colour multiplier: 255 is neutral, and bright light can exceed it.
    tint: UVec4,
}

/// Sixteen texels, and the cheapest way to lay them over the picture.
#[derive(Clone, Copy)]
enum Texels<S: Simd> {
    Clear,
    OpaqueOrClear(u32x16<S>),
    Translucent(u32x16<S>),
}

impl<S: Simd> Texels<S> {
    /// The lanes outside `lanes` become clear.
    #[inline(always)]
    fn new(texels: u32x16<S>, lanes: Lanes) -> Self {
        let simd = texels.simd;
        let texels = lanes.mask(simd).select(texels, u32x16::splat(simd, CLEAR));
        let is_clear = texels.simd_eq(CLEAR);
        if is_clear.all_true() {
            Self::Clear
        } else if (is_clear | (texels >> 24).simd_eq(0)).all_true() {
            Self::OpaqueOrClear(texels)
        } else {
            Self::Translucent(texels)
        }
    }

    #[inline(always)]
    fn put(self, x: usize, rows: Range<i32>, band: &mut Band<'_>) {
        match self {
            Self::Clear => {}
            Self::OpaqueOrClear(texels) => {
                for y in rows {
                    put::<S, Stencilled>(texels, &mut band.row(y)[x..]);
                }
            }
            Self::Translucent(texels) => {
                for y in rows {
                    put::<S, Blended>(texels, &mut band.row(y)[x..]);
                }
            }
        }
    }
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
            stride: sheet.width(),
            size: quad.patch.size.as_vec2(),
            tint,
        }
    }

    /// Draws sixteen pixels at a time, and once for all the rows that show the same texels. They
    /// start at a multiple of sixteen, so that quads which overlap read what the last one wrote
    /// without a stall.
    #[inline(always)]
    fn draw<S: Simd>(&self, simd: S, placed: &PlacedQuad, rows: Range<i32>, band: &mut Band<'_>) {
        let PlacedQuad {
            bounds,
            steps,
            first,
            ..
        } = *placed;
        let (left, right) = (bounds.min.x as usize, bounds.max.x as usize);
        let is_axis_aligned = steps.x_axis.y == 0.0 && steps.y_axis.x == 0.0;
        let plain = (self.size == Vec2::ONE).then(
            #[inline(always)]
            || self.tinted(u32x16::splat(simd, u32::from_le_bytes(self.colors[0]))),
        );
        let start_of = |y: i32| first + steps.y_axis * (y - bounds.min.y) as f32;
        let mut y = rows.start;
        while y < rows.end {
            let start = start_of(y);
            let end = match (is_axis_aligned, plain) {
                (false, _) => y + 1,
                (true, Some(_)) => rows.end,
                (true, None) => {
                    let shows_another = |&y: &i32| start_of(y).y.floor() != start.y.floor();
                    (y + 1..rows.end).find(shows_another).unwrap_or(rows.end)
                }
            };
            for x in (left - left % LANES..right).step_by(LANES) {
                let mut lanes = Lanes::range(left.saturating_sub(x)..right - x);
                let texels = match plain {
                    Some(color) if is_axis_aligned => color,
                    _ => {
                        let moved = counting(simd) + (x as f32 - left as f32);
                        let at =
                            by_axis!(|axis| (moved * steps.x_axis[axis] + start[axis]).floor());
                        let [x, y] = by_axis!(
                            |axis| at[axis].simd_ge(0.0) & at[axis].simd_lt(self.size[axis])
                        );
                        lanes &= Lanes::of(x & y);
                        match plain {
                            Some(color) => color,
                            None if lanes.is_empty() => continue,
                            None => self.look_up(at),
                        }
                    }
                };
                Texels::new(texels, lanes).put(x, y..end, band);
            }
            y = end;
        }
    }

    /// Places outside the patch get its nearest texel.
    #[inline(always)]
    fn look_up<S: Simd>(&self, at: [f32x16<S>; 2]) -> u32x16<S> {
        let [x, y] = by_axis!(|axis| at[axis]
            .at_least(0.0)
            .at_most(self.size[axis] - 1.0)
            .truncated());
        let mut colors: [u32; LANES] = (y * self.stride as i32 + x).bitcast::<u32x16<S>>().into();
        for color in &mut colors {
            *color = u32::from_le_bytes(self.colors[*color as usize]);
        }
        self.tinted(u32x16::from_slice(x.simd, &colors))
    }

    /// From the bytes red, green, blue and alpha to the format of [`Blended`].
    #[inline(always)]
    fn tinted<S: Simd>(&self, colors: u32x16<S>) -> u32x16<S> {
        let mut channels = by_four!(|channel| colors >> (8 * channel as u32) & 0xff);
        if self.tint != UVec4::splat(255) {
            let scaled = by_four!(|channel| {
                let product = channels[channel] * self.tint[channel] + 128;
                (product + (product >> 8)) >> 8
            });
            channels = by_four!(|channel| scaled[channel].min(scaled[3]));
        }
        let [red, green, blue, alpha] = channels;
        !alpha << 24 | red << 16 | green << 8 | blue
    }
}

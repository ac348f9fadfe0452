//! Shared by the flat and terrain bakers. Mirrors `shaders/lamps.wgsl`.

use glam::{BVec3, IVec2, UVec4, Vec2, Vec3, Vec4, Vec4Swizzles, vec2};

use crate::cpu::modern::light_map::PAGE_TEXELS;
use crate::cpu::modern::{BRIGHTEST, LAMP_WIDTH, LIGHT_INSET, corner_light, flicker_alpha};
use crate::light::TEXELS_PER_CELL;
use crate::lighting::CellLight;

pub(super) const SIDE: usize = TEXELS_PER_CELL as usize;
/// The three shadow rays to a light aim at its two edges and its centre.
pub(super) const PARTS: [f32; 3] = [-1.0, 0.0, 1.0];

/// A texel's sample point within its cell.
#[inline(always)]
pub(super) fn point_of(texel: usize) -> Vec2 {
    let share = vec2((texel % SIDE) as f32, (texel / SIDE) as f32) / (SIDE - 1) as f32;
    share * (1.0 - 2.0 * LIGHT_INSET) + LIGHT_INSET
}

/// How much of a light each texel sees. A shadow's edge must cross the cell's rim, so if all rim
/// texels agree, the inner texels need no rays.
pub(super) fn sample_visibility<T: Copy + PartialEq>(
    seen_from: impl Fn(usize) -> T,
) -> [T; PAGE_TEXELS] {
    let is_on_rim = |texel: &usize| {
        let ends = [0, SIDE - 1];
        ends.contains(&(texel % SIDE)) || ends.contains(&(texel / SIDE))
    };
    let first = seen_from(0);
    let mut seen = [first; PAGE_TEXELS];
    for texel in (1..PAGE_TEXELS).filter(is_on_rim) {
        seen[texel] = seen_from(texel);
    }
    if seen.iter().any(|&share| share != first) {
        for texel in (0..PAGE_TEXELS).filter(|texel| !is_on_rim(texel)) {
            seen[texel] = seen_from(texel);
        }
    }
    seen
}

/// The vector from the centre of a lamp at offset `to` to its edge, perpendicular to `to`.
pub(super) fn lamp_side(to: Vec2) -> Vec2 {
    to.perp() * (0.5 * LAMP_WIDTH / to.length().max(1e-3))
}

/// A light's colour, with the flickering amount in `w`.
pub(super) fn flickering_color(light: &CellLight) -> Vec4 {
    let color = light.color();
    color.extend(color.element_sum() * light.flicker())
}

/// The steps to the nearer neighbours of a point within a cell: in x, in y, and across the corner.
pub(super) fn nearer_neighbours(point: Vec2) -> [IVec2; 3] {
    let side = IVec2::select(point.cmpgt(Vec2::splat(0.5)), IVec2::ONE, IVec2::NEG_ONE);
    [side.with_y(0), side.with_x(0), side]
}

/// Corner shading at a point in a cell. `is_raised` says which of the [`nearer_neighbours`] form a
/// corner.
pub(super) fn corner_light_within(point: Vec2, is_raised: BVec3) -> f32 {
    let gap = 0.5 - (point - 0.5).abs();
    corner_light(Vec3::select(is_raised, gap.extend(gap.length()), Vec3::ONE).min_element())
}

/// Packs red, green, blue and alpha, each from 0 to 1, into a texel.
pub(super) fn texel_of(shares: Vec4) -> u32 {
    let bytes = (shares.min(Vec4::ONE) * 255.0 + 0.5).as_uvec4();
    bytes.w << 24 | bytes.x << 16 | bytes.y << 8 | bytes.z
}

/// Encodes `base` plus `lamp_light`, which is the lights' colour with the flickering amount in `w`.
pub(super) fn baked(lamp_light: Vec4, base: Vec3) -> u32 {
    let light = lamp_light + base.extend(0.0);
    let alpha = flicker_alpha(lamp_light.w / light.xyz().element_sum().max(1e-4));
    texel_of((light / BRIGHTEST).sqrt().with_w(alpha))
}

/// Adds light to a baked texel.
pub(super) fn brightened(texel: u32, lamp_light: Vec4) -> u32 {
    let bytes = UVec4::splat(texel) >> UVec4::new(16, 8, 0, 24) & 0xff;
    let before = bytes.as_vec4() / 255.0;
    texel_of(
        (before * before + lamp_light / BRIGHTEST)
            .sqrt()
            .with_w(before.w),
    )
}

//! The floor and the ceiling, and the walls between them.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use super::band::Band;
use super::slices::{Blended, LANES, Opaque, Slices, gather, put};
use super::texels::{ColumnImage, PlainPlanes, Texels, pack};
use crate::render::packed_maze::Plane;
use crate::render::rays::LEAST_DROP;
use crate::render::scene::Scene;

/// A wall that is nearer than this share of a row's depth covers the row, however it is rounded.
const SURELY_NEARER: f32 = 0.999;

/// A sky is drawn as a wall is, since each screen column shows one column of it.
pub(super) fn lay_out_sky(scene: &Scene, texels: &Texels, sky: &mut Vec<Slices>) {
    sky.clear();
    let Plane::Sky(id) = scene.assets.maze.ceiling else {
        return;
    };
    let image = texels.image(id);
    let height = image.height as f32;
    let camera = &scene.camera;
    for x in (0..scene.size.x as usize).step_by(LANES) {
        let mut slices = Slices::EMPTY;
        slices.x = x;
        slices.at_horizon = [height; LANES];
        slices.last = [height - 1.0; LANES];
        for lane in 0..LANES {
            let ray = camera.ray_through((x + lane) as f32 + 0.5, scene.size.x as f32);
            let turn = (ray.x.atan2(-ray.y) / std::f32::consts::TAU).rem_euclid(1.0);
            // Past the extra texel, since above its top a sky repeats its first row.
            slices.column[lane] = image.column_at(turn) + 1;
            slices.step[lane] = height / (camera.focal * ray.length());
        }
        slices.finish(0.0, camera.horizon(scene.size) - 0.5);
        sky.push(slices);
    }
}

#[inline(always)]
pub(super) fn draw_with_walls<S: Simd>(
    simd: S,
    scene: &Scene,
    texels: &Texels,
    walls: &[Slices],
    sky: &[Slices],
    band: &mut Band<'_>,
) {
    if let Some(planes) = texels.plain_planes {
        draw_between_plain_planes(simd, planes, &texels.all, walls, band);
        return;
    }
    let maze = &scene.assets.maze;
    for y in band.rows.clone() {
        let plane = if band.drop(y) > 0.0 {
            maze.floor
        } else {
            maze.ceiling
        };
        match plane {
            Plane::Color(color) => band.row(y).fill(pack(color)),
            Plane::Sky(_) => {}
            Plane::Texture(id) => {
                draw_row(simd, scene, &texels.all, texels.image(id), walls, y, band)
            }
        }
    }
    for slices in sky {
        slices.draw::<S, Opaque>(simd, &texels.all, band.within(&slices.rows), band);
    }
    for slices in walls {
        slices.draw::<S, Blended>(simd, &texels.all, band.within(&slices.rows), band);
    }
}

/// Stretches with no wall in this band are filled row by row, which is the fastest way to write
/// memory.
#[inline(always)]
fn draw_between_plain_planes<S: Simd>(
    simd: S,
    planes: PlainPlanes,
    texels: &[u32],
    walls: &[Slices],
    band: &mut Band<'_>,
) {
    let rows = band.rows.clone();
    let is_bare = |slices: &Slices| slices.rows.end <= rows.start || slices.rows.start >= rows.end;
    for stretch in walls.chunk_by(|left, right| is_bare(left) == is_bare(right)) {
        if is_bare(&stretch[0]) {
            let left = stretch[0].x;
            let right = (left + stretch.len() * LANES).min(band.width);
            for y in rows.clone() {
                let color = if band.drop(y) > 0.0 {
                    planes.floor
                } else {
                    planes.ceiling
                };
                band.row(y)[left..right].fill(color);
            }
        } else {
            for slices in stretch {
                slices.draw::<S, Opaque>(simd, texels, rows.clone(), band);
            }
        }
    }
}

/// One row of a textured plane, but for where walls will cover it.
#[inline(always)]
fn draw_row<S: Simd>(
    simd: S,
    scene: &Scene,
    texels: &[u32],
    image: &ColumnImage,
    walls: &[Slices],
    y: i32,
    band: &mut Band<'_>,
) {
    let camera = &scene.camera;
    let eye = camera.eye();
    let depth = 0.5 * camera.focal / band.drop(y).abs().max(LEAST_DROP);
    let lanes: [f32; LANES] = std::array::from_fn(|lane| lane as f32);
    let lanes = f32x16::from_slice(simd, &lanes);
    let stride = image.column(1) - image.column(0);
    let first_texel = image.column(0) + 1;
    for slices in walls {
        let wall_depths = f32x16::from_slice(simd, &slices.depth);
        if wall_depths.simd_lt(SURELY_NEARER * depth).all_true() {
            continue;
        }
        let aside = (lanes + (slices.x as f32 + 0.5 - 0.5 * scene.size.x as f32)) / camera.focal;
        let east = (aside * -camera.forward.y + camera.forward.x) * depth + eye.x;
        let south = (aside * camera.forward.x + camera.forward.y) * depth + eye.y;
        let indices =
            texel_at(east, image.width) * stride + texel_at(south, image.height) + first_texel;
        put::<S, Opaque>(gather(texels, indices), &mut band.row(y)[slices.x..]);
    }
}

/// The texel under a place that is given in cells.
#[inline(always)]
fn texel_at<S: Simd>(place: f32x16<S>, size: u32) -> u32x16<S> {
    let texel = ((place - place.floor()) * size as f32).min((size - 1) as f32);
    i32x16::truncate_from(texel).bitcast()
}

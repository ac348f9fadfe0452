//! The floor and the ceiling, and the walls between them.

use std::ops::Range;

use fearless_simd::Simd;

use crate::cpu::band::Band;
use crate::cpu::classic::fetches::Fetches;
use crate::cpu::classic::scanline::PlaneProjection;
use crate::cpu::classic::slices::Slices;
use crate::cpu::classic::texels::{PlainPlanes, Texels};
use crate::cpu::pixels::{LANES, Opaque, pack};
use crate::packed_maze::Plane;
use crate::scene::Scene;
use crate::simd::apart;

/// The sky is drawn like a wall, since each screen column shows one column of its image.
pub(super) fn lay_out_sky(scene: &Scene, texels: &Texels, sky: &mut Vec<Slices>) {
    sky.clear();
    let Plane::Sky(id) = scene.assets.maze.ceiling else {
        return;
    };
    let image = texels.image(id);
    let height = image.height as f32;
    let horizon = (height * scene.assets.maze.sky_horizon).round();
    let camera = &scene.camera;
    for x in (0..scene.size.x as usize).step_by(LANES) {
        let mut slices = Slices::EMPTY;
        slices.x = x;
        slices.at_horizon = [horizon; LANES];
        slices.last = [height - 1.0; LANES];
        for lane in 0..LANES {
            let ray = camera.ray_through((x + lane) as f32 + 0.5, scene.size.x as f32);
            // Skip the extra top texel: above its top, the sky repeats its first row.
            slices.column[lane] = image.column_towards(ray) + 1;
            slices.step[lane] = horizon / (camera.focal * ray.length());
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
    if let Some(planes) = texels.plain_planes() {
        draw_between_plain_planes(simd, planes, texels.all(), walls, band);
        return;
    }
    let rows = band.rows.clone();
    let fetches = &mut Fetches::default();
    let is_walled =
        |slices: &Slices| slices.solid.start <= rows.start && slices.solid.end >= rows.end;
    for stretch in walls.chunk_by(|left, right| is_walled(left) == is_walled(right)) {
        if !is_walled(&stretch[0]) {
            apart!(simd, draw_planes(simd, scene, texels, stretch, band));
            let groups = stretch[0].x / LANES..stretch[0].x / LANES + stretch.len();
            for slices in sky.get(groups).unwrap_or_default() {
                slices.draw::<S, Opaque>(simd, texels.all(), fetches, &slices.rows, band);
            }
        }
        for slices in stretch {
            if is_walled(slices) {
                band.prefetch(simd, slices.x);
            }
            apart!(simd, slices.draw_wall(simd, texels.all(), fetches, band));
        }
    }
}

/// The rows in which a stretch has no wall are filled whole, which is the fastest way to write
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
    let fetches = &mut Fetches::default();
    let is_bare = |slices: &Slices| slices.rows.end <= rows.start || slices.rows.start >= rows.end;
    for stretch in walls.chunk_by(|left, right| is_bare(left) == is_bare(right)) {
        let walled = if is_bare(&stretch[0]) {
            rows.end..rows.end
        } else {
            let each = || stretch.iter().map(|slices| &slices.rows);
            let top = each().fold(rows.end, |row, rows| row.min(rows.start));
            let foot = each().fold(rows.start, |row, rows| row.max(rows.end));
            band.within(&(top..foot))
        };
        let left = stretch[0].x;
        let right = (left + stretch.len() * LANES).min(band.width);
        for y in (rows.start..walled.start).chain(walled.end..rows.end) {
            let color = if band.drop(y) > 0.0 {
                planes.floor
            } else {
                planes.ceiling
            };
            band.row(y)[left..right].fill(color);
        }
        for slices in stretch {
            slices.draw::<S, Opaque>(simd, texels, fetches, &walled, band);
        }
    }
}

/// Draws the ceiling and the floor around `walls`. A sky is skipped.
#[inline(always)]
fn draw_planes<S: Simd>(
    simd: S,
    scene: &Scene,
    texels: &Texels,
    walls: &[Slices],
    band: &mut Band<'_>,
) {
    let (camera, maze) = (&scene.camera, &scene.assets.maze);
    let columns = walls[0].x..(walls[0].x + walls.len() * LANES).min(band.width);
    let projection = PlaneProjection {
        eye: camera.eye(),
        direction: camera.ray_through(columns.start as f32 + 0.5, scene.size.x as f32),
        spread: camera.forward.perp() / camera.focal_across(),
        depth_scale: 0.5 * camera.focal,
    };
    let Range { start, end } = band.rows;
    let horizon = (start..end).find(|&y| band.drop(y) > 0.0).unwrap_or(end);
    let solids = || walls.iter().map(|slices| &slices.solid);
    let ceiling_end = solids().fold(start, |row, solid| row.max(solid.start));
    let floor_start = solids().fold(end, |row, solid| row.min(solid.end));
    let ceiling = (maze.ceiling, start..ceiling_end.min(horizon));
    let floor = (maze.floor, floor_start.max(horizon)..end);
    for (plane, rows) in [ceiling, floor] {
        match plane {
            Plane::Sky(_) => {}
            Plane::Color(color) => {
                for y in rows {
                    band.row(y)[columns.clone()].fill(pack(color));
                }
            }
            Plane::Texture(animation) => {
                let image = texels.image(animation.at(scene.time));
                projection.draw(simd, image, texels.all(), (columns.clone(), rows), band);
            }
        }
    }
}

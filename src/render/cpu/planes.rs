//! The floor and the ceiling, and the walls between them.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use super::band::Band;
use super::slices::{LANES, Slices, gather, put};
use super::texels::{ColumnImage, Texels, pack};
use crate::render::packed_maze::Plane;
use crate::render::scene::Scene;

/// A sky is drawn as a wall is, since each screen column shows one column of it.
pub(super) fn lay_out_sky(scene: &Scene, texels: &Texels, sky: &mut Vec<Slices>) {
    sky.clear();
    let Plane::Sky(id) = scene.assets.maze.ceiling else {
        return;
    };
    let (image, camera) = (texels.image(id), &scene.camera);
    sky.extend((0..scene.size.x as usize).step_by(LANES).map(|x| {
        let mut slices = Slices::EMPTY;
        for lane in 0..LANES {
            let ray = camera.ray_through((x + lane) as f32 + 0.5, scene.size.x as f32);
            let turn = (ray.x.atan2(-ray.y) / std::f32::consts::TAU).rem_euclid(1.0);
            slices.column[lane] =
                image.column(((turn * image.width as f32) as u32).min(image.width - 1)) + 1;
            slices.step[lane] = image.height as f32 / (camera.focal * ray.length());
        }
        (slices.x, slices.at_horizon, slices.last) = (
            x,
            [image.height as f32; LANES],
            [image.height as f32 - 1.0; LANES],
        );
        slices.finish(0.0, camera.horizon(scene.size) - 0.5);
        slices
    }));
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
    let Some([ceiling, floor]) = texels.plain_planes else {
        for y in band.rows.clone() {
            match if band.drop(y) > 0.0 {
                scene.assets.maze.floor
            } else {
                scene.assets.maze.ceiling
            } {
                Plane::Color(color) => band.row(y).fill(pack(color)),
                Plane::Sky(_) => {}
                Plane::Texture(id) => {
                    draw_row(simd, scene, &texels.all, texels.image(id), walls, y, band)
                }
            }
        }
        for slices in sky {
            slices.draw::<S, false>(simd, &texels.all, band.within(&slices.rows), band);
        }
        for slices in walls {
            slices.draw::<S, true>(simd, &texels.all, band.within(&slices.rows), band);
        }
        return;
    };
    // Stretches with no wall in this band are filled row by row, which is the fastest way to write memory.
    let rows = band.rows.clone();
    let is_bare = |slices: &Slices| slices.rows.end <= rows.start || slices.rows.start >= rows.end;
    for stretch in walls.chunk_by(|left, right| is_bare(left) == is_bare(right)) {
        if is_bare(&stretch[0]) {
            let columns = stretch[0].x..(stretch[0].x + stretch.len() * LANES).min(band.width);
            for y in rows.clone() {
                let color = if band.drop(y) > 0.0 { floor } else { ceiling };
                band.row(y)[columns.clone()].fill(color);
            }
        } else {
            for slices in stretch {
                slices.draw::<S, false>(simd, &texels.all, rows.clone(), band);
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
    let (camera, eye) = (&scene.camera, scene.camera.cell_and_eye().1);
    let depth = 0.5 * camera.focal / band.drop(y).abs().max(0.25);
    let lanes = f32x16::from_slice(
        simd,
        &std::array::from_fn::<f32, LANES, _>(|lane| lane as f32),
    );
    for slices in walls {
        if f32x16::from_slice(simd, &slices.depth)
            .simd_lt(0.999 * depth)
            .all_true()
        {
            continue;
        }
        let aside = (lanes + (slices.x as f32 + 0.5 - 0.5 * scene.size.x as f32)) / camera.focal;
        let x = texel_at(
            (aside * -camera.forward.y + camera.forward.x) * depth + eye.x,
            image.width,
        );
        let down = texel_at(
            (aside * camera.forward.x + camera.forward.y) * depth + eye.y,
            image.height,
        );
        let indices = x * (image.column(1) - image.column(0)) + down + (image.column(0) + 1);
        put::<S, false>(gather(texels, indices), &mut band.row(y)[slices.x..]);
    }
}

/// The texel under a place that is given in cells.
#[inline(always)]
fn texel_at<S: Simd>(place: f32x16<S>, size: u32) -> u32x16<S> {
    i32x16::truncate_from(((place - place.floor()) * size as f32).min((size - 1) as f32)).bitcast()
}

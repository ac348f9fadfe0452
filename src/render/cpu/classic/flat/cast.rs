//! The wall that each column shows.

use rayon::prelude::*;

use crate::render::cpu::classic::slices::Slices;
use crate::render::cpu::classic::texels::Texels;
use crate::render::cpu::pixels::{LANES, LEAST_GROUPS_A_JOB};
use crate::render::flat_world::FlatWorld;
use crate::render::rays::NEAREST;
use crate::render::scene::Scene;

pub(super) fn all(scene: &Scene, texels: &Texels, walls: &mut [Slices]) {
    let flat_world = FlatWorld::of(scene);
    walls
        .par_iter_mut()
        .enumerate()
        .with_min_len(LEAST_GROUPS_A_JOB)
        .for_each(|(group, slices)| {
            slices.x = group * LANES;
            cast_group(&flat_world, scene, texels, slices);
        });
}

fn cast_group(flat_world: &FlatWorld<'_>, scene: &Scene, texels: &Texels, slices: &mut Slices) {
    let camera = &scene.camera;
    let ray_through = camera.rays(scene.size);
    for lane in 0..LANES {
        let hit = flat_world.trace(&ray_through((slices.x + lane) as f32 + 0.5));
        let image = texels.image(hit.animation.at(scene.time));
        let depth = hit.depth.max(NEAREST);
        let height = image.height as f32;
        slices.column[lane] = image.column_at(hit.across);
        slices.step[lane] = depth / camera.focal * height;
        slices.at_horizon[lane] = 1.0 + height / 2.0;
        slices.last[lane] = height + 1.0;
        slices.depth[lane] = depth;
    }
    let nearest = slices.depth.into_iter().fold(f32::MAX, f32::min);
    let reach = 0.5 * camera.focal / nearest;
    let horizon = camera.horizon(scene.size);
    slices.finish(horizon - reach, horizon + reach);

    let least_reach = 0.5 * camera.focal / slices.depth.into_iter().fold(0.0, f32::max);
    slices.solid = (horizon - least_reach + 2.0) as i32..(horizon + least_reach - 1.0) as i32;
}

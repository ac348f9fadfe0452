//! The wall that each column shows.

use crate::cpu::threads::Threads;

use crate::cpu::classic::slices::Slices;
use crate::cpu::classic::texels::Texels;
use crate::cpu::pixels::{LANES, MIN_GROUPS_PER_JOB, greatest, least};
use crate::flat_world::{FlatWorld, Hit};
use crate::rays::NEAREST;
use crate::scene::Scene;
use crate::texture::{Animation, TextureId};

pub(super) fn all(scene: &Scene, texels: &Texels, walls: &mut [Slices], threads: Threads) {
    let flat_world = FlatWorld::of(scene);
    threads.for_each(walls, MIN_GROUPS_PER_JOB, |group, slices| {
        slices.x = group * LANES;
        cast_group(&flat_world, scene, texels, slices);
    });
}

fn cast_group(flat_world: &FlatWorld<'_>, scene: &Scene, texels: &Texels, slices: &mut Slices) {
    let camera = &scene.camera;
    let ray_through = camera.rays(scene.size);
    let first = slices.x;
    let ray = |lane: usize| ray_through((first + lane) as f32 + 0.5);
    // Cache the image: finding an animation frame takes two divisions, and adjacent columns usually
    // share one.
    let mut shown = (Animation::default(), texels.image(TextureId::default()));
    let mut set = |lane: usize, hit: &Hit| {
        if hit.animation != shown.0 {
            shown = (hit.animation, texels.image(hit.animation.at(scene.time)));
        }
        let (_, image) = shown;
        let depth = hit.depth.max(NEAREST);
        let height = image.height as f32;
        slices.column[lane] = image.column_at(hit.across);
        slices.step[lane] = depth / camera.focal * height;
        slices.at_horizon[lane] = 1.0 + height / 2.0;
        slices.last[lane] = height + 1.0;
        slices.depth[lane] = depth;
    };
    flat_world.trace_fan(LANES, ray, &mut set);
    let reach = 0.5 * camera.focal / least(slices.depth);
    let horizon = camera.horizon(scene.size);
    slices.finish(horizon - reach, horizon + reach);

    let least_reach = 0.5 * camera.focal / greatest(slices.depth);
    slices.solid = (horizon - least_reach + 2.0) as i32..(horizon + least_reach - 1.0) as i32;
}

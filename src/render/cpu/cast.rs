//! The twin of `shaders/trace.wgsl`: the same steps in the same arithmetic, so that both meet the same faces.

use glam::{BVec2, IVec2, Vec2};
use rayon::prelude::*;

use super::slices::{LANES, Slices};
use super::texels::Texels;
use crate::render::packed_maze::{Animation, FIRST_DOOR, FIRST_WALL, PackedMaze};
use crate::render::scene::Scene;

const MOST_STEPS: u32 = 8000;
const NEVER: f32 = 1e30;
const NEAREST: f32 = 1e-4;
/// Less than this is not worth handing to another thread.
const LEAST_GROUPS_A_JOB: usize = 16;

struct Hit {
    depth: f32,
    across: f32,
    animation: Animation,
}

struct Caster<'a> {
    world: &'a PackedMaze,
    doors: &'a [(IVec2, f32)],
    cell: IVec2,
    eye: Vec2,
    far: f32,
}

pub(super) fn all(scene: &Scene, texels: &Texels, walls: &mut [Slices]) {
    let (camera, size) = (&scene.camera, scene.size.as_vec2());
    let ((cell, eye), horizon) = (camera.cell_and_eye(), camera.horizon(scene.size));
    let caster = Caster {
        world: &scene.assets.maze,
        doors: &scene.doors,
        cell,
        eye,
        far: camera.far(),
    };
    walls
        .par_iter_mut()
        .enumerate()
        .with_min_len(LEAST_GROUPS_A_JOB)
        .for_each(|(group, slices)| {
            slices.x = group * LANES;
            for lane in 0..LANES {
                let hit = caster.trace(camera.ray_through((slices.x + lane) as f32 + 0.5, size.x));
                let (image, depth) = (
                    texels.image(hit.animation.at(scene.time)),
                    hit.depth.max(NEAREST),
                );
                let height = image.height as f32;
                slices.column[lane] =
                    image.column(((hit.across * image.width as f32) as u32).min(image.width - 1));
                slices.step[lane] = depth / camera.focal * height;
                slices.at_horizon[lane] = 1.0 + height / 2.0;
                slices.last[lane] = height + 1.0;
                slices.depth[lane] = depth;
            }
            let reach = 0.5 * camera.focal / slices.depth.into_iter().fold(f32::MAX, f32::min);
            slices.finish(horizon - reach, horizon + reach);
        });
}

/// Which way one looks to see a face, and how far from its left edge the place `along` it is.
fn face(ray: Vec2, along: f32, crossed_x: bool) -> (usize, f32) {
    match (crossed_x, ray.x > 0.0, ray.y < 0.0) {
        (false, _, true) => (0, along),
        (true, true, _) => (1, along),
        (false, _, false) => (2, 1.0 - along),
        (true, false, _) => (3, 1.0 - along),
    }
}

impl Caster<'_> {
    fn byte_at(&self, cell: IVec2) -> u8 {
        self.world.cells[self.cell + PackedMaze::BORDER + cell]
    }

    fn faces(&self, byte: u8) -> [Animation; 4] {
        self.world.faces[usize::from(byte - FIRST_DOOR)]
    }

    fn along_at(&self, ray: Vec2, depth: f32, cell: IVec2, crossed_x: bool) -> f32 {
        let within = self.eye - cell.as_vec2() + ray * depth;
        if crossed_x { within.y } else { within.x }
    }

    fn hit_door(&self, ray: Vec2, per_cell: Vec2, cell: IVec2, byte: u8) -> Option<Hit> {
        let (crossed_x, door, [panel, _, secret, _]) =
            (byte & 1 != 0, self.cell + cell, self.faces(byte));
        let found = self
            .doors
            .binary_search_by_key(&(door.y, door.x), |(cell, _)| (cell.y, cell.x));
        let progress = found.map_or(0.0, |index| self.doors[index].1);
        let (proud, open) = if secret.is_set() {
            ((0.5 - progress).max(0.0), (2.0 * progress - 1.0).max(0.0))
        } else {
            (0.0, progress)
        };
        let to_panel = (cell.as_vec2() + 0.5 - per_cell.signum() * proud - self.eye) * per_cell;
        let depth = if crossed_x { to_panel.x } else { to_panel.y };
        let along = self.along_at(ray, depth, cell, crossed_x);
        let hit = || Hit {
            depth,
            across: face(ray, along - open, crossed_x).1,
            animation: panel,
        };
        (depth > 0.0 && depth < self.far && (open..=1.0).contains(&along) && open < 1.0).then(hit)
    }

    fn trace(&self, ray: Vec2) -> Hit {
        let ahead = ray.cmpge(Vec2::ZERO);
        let step = IVec2::select(ahead, IVec2::ONE, IVec2::NEG_ONE);
        let far_edge = Vec2::from(ahead) - self.eye;
        let per_cell = step.as_vec2() / ray.abs().max(Vec2::splat(1.0 / NEVER));

        let (mut cell, mut byte) = (IVec2::ZERO, self.byte_at(IVec2::ZERO));
        for _ in 0..MOST_STEPS {
            let in_door = byte >= FIRST_DOOR;
            if in_door && let Some(hit) = self.hit_door(ray, per_cell, cell, byte) {
                return hit;
            }
            let leap = if in_door { 0 } else { i32::from(byte) };
            let last = cell + step * leap;
            let exit = (last.as_vec2() + far_edge) * per_cell;
            let crossed_x = exit.x < exit.y;
            let depth = if crossed_x { exit.x } else { exit.y };
            if depth > self.far {
                break;
            }
            let beside = if leap == 0 {
                cell
            } else {
                floor(self.eye + ray * depth).clamp(cell.min(last), cell.max(last))
            };
            cell = IVec2::select(BVec2::new(crossed_x, !crossed_x), last + step, beside);

            let entered = self.byte_at(cell);
            if entered >= FIRST_WALL {
                let (face, across) =
                    face(ray, self.along_at(ray, depth, cell, crossed_x), crossed_x);
                return Hit {
                    depth,
                    across,
                    animation: if in_door {
                        self.faces(byte)[1]
                    } else {
                        self.faces(entered)[face]
                    },
                };
            }
            byte = entered;
        }
        Hit {
            depth: self.far,
            across: 0.0,
            animation: Animation::default(),
        }
    }
}

/// `f32::floor` is a library call on x86's baseline.
fn floor(point: Vec2) -> IVec2 {
    let truncated = point.as_ivec2();
    truncated - IVec2::from(truncated.as_vec2().cmpgt(point))
}

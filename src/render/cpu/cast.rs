//! The twin of `shaders/trace.wgsl`: the same steps in the same arithmetic, so that both meet the
//! same faces.

use glam::{BVec2, IVec2, Vec2};
use rayon::prelude::*;

use super::slices::{LANES, Slices};
use super::texels::Texels;
use crate::render::packed_maze::{
    DOOR_JAMB, DOOR_PANEL, DOOR_SECRET, EAST, FIRST_DOOR, FIRST_WALL, NORTH, PackedMaze, SOUTH,
    WEST,
};
use crate::render::rays::{MOST_STEPS, NEAREST, NEVER};
use crate::render::scene::{AjarDoor, Scene};
use crate::render::texture::Animation;

/// Less than this is not worth handing to another thread.
const LEAST_GROUPS_A_JOB: usize = 16;

struct Hit {
    depth: f32,
    across: f32,
    animation: Animation,
}

/// Which grid lines a ray crosses to meet a face: those of constant x, or those of constant y.
#[derive(Clone, Copy, PartialEq)]
enum Crossing {
    X,
    Y,
}

impl Crossing {
    fn of(self, vector: Vec2) -> f32 {
        match self {
            Self::X => vector.x,
            Self::Y => vector.y,
        }
    }
}

/// Cells are counted from the camera's own, which keeps floats small and exact.
struct Caster<'a> {
    maze: &'a PackedMaze,
    doors: &'a [AjarDoor],
    cell: IVec2,
    eye: Vec2,
    far: f32,
}

pub(super) fn all(scene: &Scene, texels: &Texels, walls: &mut [Slices]) {
    let camera = &scene.camera;
    let caster = Caster {
        maze: &scene.assets.maze,
        doors: &scene.doors,
        cell: camera.cell(),
        eye: camera.eye(),
        far: camera.far(),
    };
    walls
        .par_iter_mut()
        .enumerate()
        .with_min_len(LEAST_GROUPS_A_JOB)
        .for_each(|(group, slices)| {
            slices.x = group * LANES;
            cast_group(&caster, scene, texels, slices);
        });
}

fn cast_group(caster: &Caster<'_>, scene: &Scene, texels: &Texels, slices: &mut Slices) {
    let camera = &scene.camera;
    for lane in 0..LANES {
        let x = (slices.x + lane) as f32 + 0.5;
        let hit = caster.trace(camera.ray_through(x, scene.size.x as f32));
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
}

/// Which way one looks to see a face.
fn facing(ray: Vec2, crossing: Crossing) -> usize {
    match crossing {
        Crossing::X if ray.x > 0.0 => EAST,
        Crossing::X => WEST,
        Crossing::Y if ray.y < 0.0 => NORTH,
        Crossing::Y => SOUTH,
    }
}

/// `along` runs east or south. It is flipped where needed, so that no face is mirrored.
fn from_left_edge(face: usize, along: f32) -> f32 {
    match face {
        SOUTH | WEST => 1.0 - along,
        _ => along,
    }
}

impl Caster<'_> {
    fn byte_at(&self, cell: IVec2) -> u8 {
        self.maze.cells[self.cell + PackedMaze::BORDER + cell]
    }

    fn faces(&self, byte: u8) -> [Animation; 4] {
        self.maze.faces[usize::from(byte - FIRST_DOOR)]
    }

    /// Where along a cell's edge, or along its door, the ray is at some depth.
    fn along_at(&self, ray: Vec2, depth: f32, cell: IVec2, crossing: Crossing) -> f32 {
        let within = self.eye - cell.as_vec2() + ray * depth;
        match crossing {
            Crossing::X => within.y,
            Crossing::Y => within.x,
        }
    }

    fn openness(&self, cell: IVec2) -> f32 {
        let wanted = self.cell + cell;
        let reading_order = |door: &AjarDoor| (door.cell.y, door.cell.x);
        let found = self
            .doors
            .binary_search_by_key(&(wanted.y, wanted.x), reading_order);
        found.map_or(0.0, |index| self.doors[index].open)
    }

    fn hit_door(&self, ray: Vec2, per_cell: Vec2, cell: IVec2, byte: u8) -> Option<Hit> {
        let crossing = if byte & 1 != 0 {
            Crossing::X
        } else {
            Crossing::Y
        };
        let faces = self.faces(byte);
        let progress = self.openness(cell);
        let mut proud = 0.0;
        let mut open = progress;
        if faces[DOOR_SECRET].is_set() {
            // It starts flush with its neighbours, is pushed back to the middle, and only then
            // slides.
            proud = (0.5 - progress).max(0.0);
            open = (2.0 * progress - 1.0).max(0.0);
        }
        let to_panel = (cell.as_vec2() + 0.5 - per_cell.signum() * proud - self.eye) * per_cell;
        let depth = crossing.of(to_panel);
        let along = self.along_at(ray, depth, cell, crossing);
        let is_in_range = depth > 0.0 && depth < self.far;
        let is_on_panel = (open..=1.0).contains(&along) && open < 1.0;
        if !(is_in_range && is_on_panel) {
            return None;
        }
        Some(Hit {
            depth,
            across: from_left_edge(facing(ray, crossing), along - open),
            animation: faces[DOOR_PANEL],
        })
    }

    /// A ray that meets nothing ends at `far`.
    fn trace(&self, ray: Vec2) -> Hit {
        let ahead = ray.cmpge(Vec2::ZERO);
        let step = IVec2::select(ahead, IVec2::ONE, IVec2::NEG_ONE);
        let far_edge = Vec2::from(ahead) - self.eye;
        let per_cell = step.as_vec2() / ray.abs().max(Vec2::splat(1.0 / NEVER));

        let mut cell = IVec2::ZERO;
        let mut byte = self.byte_at(cell);
        for _ in 0..MOST_STEPS {
            let in_door = byte >= FIRST_DOOR;
            if in_door && let Some(hit) = self.hit_door(ray, per_cell, cell, byte) {
                return hit;
            }

            // Leave the square of cells that are known to be open.
            let leap = if in_door { 0 } else { i32::from(byte) };
            let last = cell + step * leap;
            let exit = (last.as_vec2() + far_edge) * per_cell;
            let crossing = if exit.x < exit.y {
                Crossing::X
            } else {
                Crossing::Y
            };
            let depth = crossing.of(exit);
            if depth > self.far {
                break;
            }
            let beside = if leap == 0 {
                cell
            } else {
                floor(self.eye + ray * depth).clamp(cell.min(last), cell.max(last))
            };
            let crossed = BVec2::new(crossing == Crossing::X, crossing == Crossing::Y);
            cell = IVec2::select(crossed, last + step, beside);

            let entered = self.byte_at(cell);
            if entered >= FIRST_WALL {
                let face = facing(ray, crossing);
                let across = from_left_edge(face, self.along_at(ray, depth, cell, crossing));
                let animation = if in_door {
                    self.faces(byte)[DOOR_JAMB]
                } else {
                    self.faces(entered)[face]
                };
                return Hit {
                    depth,
                    across,
                    animation,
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

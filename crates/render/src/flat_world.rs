//! The DDA for a flat maze. Mirrors `shaders/flat/trace.wgsl`.

use arrayvec::ArrayVec;
use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::IVec2;

use super::packed_maze::{DOOR_SECRET, FIRST_DOOR, FIRST_WALL, PackedMaze};
use super::ray_lanes::Rays;
use super::rays::{
    self, Crossing, DOOR_JAMB, DOOR_PANEL, GRID_BORDER, MAX_STEPS, NEAREST, PanelPose, Ray,
};
use super::scene::{AjarDoor, Scene};
use super::simd::{LANES, Lanes, pair_at};
use super::terrain::{Border, Borders, FAR_ABOVE, FreeRows, Leg, Visit};
use super::texture::Animation;

#[derive(Clone, Copy, PartialEq)]
enum HitKind {
    /// A side of a wall cell, seen looking in this direction with only open floor in between.
    Face(usize),
    Door,
    /// A secret's panel, a wall beyond a doorway, or the end of a ray that met nothing.
    Other,
}

#[derive(Clone, Copy)]
pub struct Hit {
    pub depth: f32,
    /// How far from the face's left edge, from 0 to 1.
    pub across: f32,
    pub animation: Animation,
    /// The cell hit, relative to the ray's origin.
    pub cell: IVec2,
    pub crossing: Crossing,
    kind: HitKind,
}

impl Hit {
    fn is_on_face_of(&self, other: &Self) -> bool {
        matches!(self.kind, HitKind::Face(_)) && (self.kind, self.cell) == (other.kind, other.cell)
    }

    /// The hit of another ray on the same face, bit-identical to tracing that ray.
    #[inline(always)]
    fn moved_to(self, ray: &Ray) -> Self {
        let before = self.cell - ray.step_across(self.crossing);
        let depth = self.crossing.of(ray.side_distances(before));
        let along = ray.along_at(depth, self.cell, self.crossing);
        Self {
            depth,
            across: ray.across(along, self.crossing),
            ..self
        }
    }
}

/// A flat maze with its doors as they are in one frame.
#[derive(Clone, Copy)]
pub struct FlatWorld<'a> {
    pub maze: &'a PackedMaze,
    pub doors: &'a [AjarDoor],
    /// The maximum ray depth.
    pub far: f32,
}

impl<'a> FlatWorld<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        Self {
            maze: &scene.assets.maze,
            doors: &scene.doors,
            far: scene.camera.far(),
        }
    }

    /// Cells outside the map count as walls.
    pub fn is_wall(&self, cell: IVec2) -> bool {
        let byte = self.maze.cells.get(cell + GRID_BORDER);
        byte.is_none_or(|byte| byte >= FIRST_WALL)
    }

    /// As [`World::sweep`](crate::terrain::World::sweep). Each ray has one border.
    #[inline(never)]
    pub(crate) fn sweep<S: Simd>(
        &self,
        (rays, origin, lanes): (&Rays<S>, IVec2, Lanes),
        free: &mut FreeRows<S>,
        visit: &mut Visit<'_, S>,
    ) {
        let simd = rays.simd();
        let zone = &self.maze.default_zone;
        let leg = Leg::first(origin, pair_at(&rays.eye, 0));
        simd.vectorize(
            #[inline(always)]
            || {
                let mut hits = ArrayVec::<Hit, LANES>::new();
                self.trace_fan(LANES, |lane| rays.lane(lane, origin), &mut |_, hit| {
                    hits.push(*hit)
                });
                let depth = f32x16::from_fn(simd, |lane| hits[lane].depth.max(NEAREST));
                let across = f32x16::from_fn(simd, |lane| hits[lane].across);
                let look = |hit: &Hit| (hit.animation, hit.crossing, hit.kind == HitKind::Door);
                let mut left = lanes;
                while let Some(lead) = left.first() {
                    let (face, crossing, is_door) = look(&hits[lead]);
                    let alike = left
                        .iter()
                        .filter(|&lane| look(&hits[lane]) == look(&hits[lead]));
                    let alike = alike.fold(Lanes::NONE, |all, lane| all | Lanes::only(lane));
                    let border = Border {
                        overhead: zone.ceiling_height,
                        step: FAR_ABOVE,
                        face,
                        is_door,
                        ..Border::bare(leg, zone, crossing)
                    };
                    let borders = Borders {
                        border: &border,
                        rays,
                        depth: &depth,
                        across: &across,
                        normal: &rays.normal(crossing),
                        first_cell: &[f32x16::splat(simd, 0.0); 2],
                    };
                    free.clip_to(borders, alike, visit);
                    left -= alike;
                }
            },
        );
    }

    fn byte_at(&self, cell: IVec2) -> u8 {
        self.maze.cells[cell + GRID_BORDER]
    }

    fn faces(&self, byte: u8) -> [Animation; 4] {
        self.maze.faces[usize::from(byte - FIRST_DOOR)]
    }

    fn hit_door(&self, ray: &Ray, cell: IVec2, byte: u8) -> Option<Hit> {
        let crossing = if byte & 1 != 0 {
            Crossing::X
        } else {
            Crossing::Y
        };
        let faces = self.faces(byte);
        let openness = rays::openness(self.doors, ray.origin + cell);
        let pose = PanelPose::new(openness, faces[DOOR_SECRET].is_set());
        let panel = ray.meet_panel(cell, crossing, pose, self.far)?;
        Some(Hit {
            depth: panel.depth,
            across: ray.across(panel.along, crossing),
            animation: faces[DOOR_PANEL],
            cell,
            crossing,
            kind: if faces[DOOR_SECRET].is_set() {
                HitKind::Other
            } else {
                HitKind::Door
            },
        })
    }

    /// Visits the hits of `count` adjacent rays, in order.
    ///
    /// No cell fits between two rays that hit the same face, so the rays between them hit it too
    /// and need no DDA.
    #[inline(always)]
    pub fn trace_fan(
        &self,
        count: usize,
        ray: impl Fn(usize) -> Ray,
        visit: &mut impl FnMut(usize, &Hit),
    ) {
        let mut left = (0, self.trace(&ray(0)));
        visit(0, &left.1);
        // A stack of the rays already traced further right, with the leftmost on top.
        let mut ahead = ArrayVec::<(usize, Hit), { usize::BITS as usize }>::new();
        while left.0 + 1 < count {
            let next = match ahead.last() {
                None => count - 1,
                Some(&(right, hit)) if right == left.0 + 1 || hit.is_on_face_of(&left.1) => {
                    for between in left.0 + 1..right {
                        visit(between, &hit.moved_to(&ray(between)));
                    }
                    visit(right, &hit);
                    left = (right, hit);
                    ahead.pop();
                    continue;
                }
                Some(&(right, _)) => left.0.midpoint(right),
            };
            ahead.push((next, self.trace(&ray(next))));
        }
    }

    /// A ray that meets nothing ends at `far`.
    #[inline(always)]
    pub fn trace(&self, ray: &Ray) -> Hit {
        let mut cell = IVec2::ZERO;
        let mut byte = self.byte_at(ray.origin);
        let mut is_past_door = false;
        for _ in 0..MAX_STEPS {
            let in_door = byte >= FIRST_DOOR;
            is_past_door |= in_door;
            if in_door && let Some(hit) = self.hit_door(ray, cell, byte) {
                return hit;
            }
            let exit = ray.leave(cell, if in_door { 0 } else { byte.into() });
            if exit.depth > self.far {
                break;
            }
            cell = exit.cell;

            let entered = self.byte_at(ray.origin + cell);
            if entered >= FIRST_WALL {
                let along = ray.along_at(exit.depth, cell, exit.crossing);
                let animation = if in_door {
                    self.faces(byte)[DOOR_JAMB]
                } else {
                    self.faces(entered)[ray.facing(exit.crossing)]
                };
                return Hit {
                    depth: exit.depth,
                    across: ray.across(along, exit.crossing),
                    animation,
                    cell,
                    crossing: exit.crossing,
                    kind: if is_past_door {
                        HitKind::Other
                    } else {
                        HitKind::Face(ray.facing(exit.crossing))
                    },
                };
            }
            byte = entered;
        }
        Hit {
            depth: self.far,
            across: 0.0,
            animation: Animation::default(),
            cell,
            crossing: Crossing::X,
            kind: HitKind::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use cub3d_format::testing::{level, random_rows, seeded};
    use glam::{DVec2, Vec2, uvec2};
    use proptest::prelude::*;

    use super::*;
    use crate::camera::Camera;

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn a_fan_has_the_hits_of_its_rays_one_by_one(
            rows in random_rows("0000000011D"),
            angle in 0.0..6.3f32,
            open in 0.0..1.0f32,
        ) {
            let maze = level(&rows).maze();
            let cells = maze.cells.iter().map(|(cell, _)| AjarDoor { cell, open });
            let doors: Vec<AjarDoor> = cells.collect();
            let world = FlatWorld { maze: &PackedMaze::new(&maze), doors: &doors, far: 100.0 };
            let camera = Camera {
                position: maze.start.position + DVec2::new(0.2, -0.1),
                height: 0.5,
                forward: Vec2::from_angle(angle),
                focal: 120.0,
                stretch: 1.0,
                tilt: 0.0,
            };
            let ray = |x: usize| camera.rays(uvec2(160, 120))(x as f32 + 0.5);
            let summary = |x: usize, hit: &Hit| (x, hit.depth, hit.across, hit.animation);
            let mut fan = Vec::new();
            world.trace_fan(160, ray, &mut |x, hit| fan.push(summary(x, hit)));
            let each: Vec<_> = (0..160).map(|x| summary(x, &world.trace(&ray(x)))).collect();
            prop_assert_eq!(fan, each);
        }
    }
}

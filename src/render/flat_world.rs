//! The DDA for a maze of one storey: the twin of `shaders/flat/trace.wgsl`.

use glam::IVec2;

use super::packed_maze::{DOOR_SECRET, FIRST_DOOR, FIRST_WALL, PackedMaze};
use super::rays::{
    self, Crossing, DOOR_JAMB, DOOR_PANEL, GRID_BORDER, MOST_STEPS, NEAREST, PanelPose, Ray,
};
use super::scene::{AjarDoor, Scene};
use super::terrain::{Border, FAR_ABOVE, Leg};
use super::texture::Animation;

pub(super) struct Hit {
    pub depth: f32,
    /// How far from the face's left edge, from 0 to 1.
    pub across: f32,
    pub animation: Animation,
    /// From the ray's own.
    pub cell: IVec2,
    crossing: Crossing,
}

/// A flat maze as it stands in one frame.
#[derive(Clone, Copy)]
pub(super) struct FlatWorld<'a> {
    pub maze: &'a PackedMaze,
    pub doors: &'a [AjarDoor],
    /// The depth at which a ray gives up.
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

    /// Also for a cell beyond the map.
    pub fn is_wall(&self, cell: IVec2) -> bool {
        let byte = self.maze.cells.get(cell + GRID_BORDER);
        byte.is_none_or(|byte| byte >= FIRST_WALL)
    }

    /// What a ray meets, as a world with heights would have it.
    #[inline(always)]
    pub fn wall(&self, ray: Ray) -> Border<'a> {
        let hit = self.trace(&ray);
        let zone = &self.maze.usual_zone;
        Border {
            depth: hit.depth.max(NEAREST),
            leg: Leg::first(ray),
            zone,
            overhead: zone.ceiling_height,
            lintel: FAR_ABOVE,
            step: FAR_ABOVE,
            face: hit.animation,
            across: hit.across,
            crossing: hit.crossing,
            risen: 0.0,
            veil: None,
        }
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
        })
    }

    /// A ray that meets nothing ends at `far`.
    #[inline(always)]
    pub fn trace(&self, ray: &Ray) -> Hit {
        let mut cell = IVec2::ZERO;
        let mut byte = self.byte_at(ray.origin);
        for _ in 0..MOST_STEPS {
            let in_door = byte >= FIRST_DOOR;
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
        }
    }
}

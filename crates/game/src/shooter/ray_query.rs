//! The first surface along a ray, as the renderer shows it: through panes and portals, and off
//! mirrors. The game rules do not use this.

use cub3d_format::maze::{Role, Tile};
use cub3d_format::place::Place;
use glam::{DVec2, DVec3};

use super::Shooter;
use super::trace::{Barrier, Ray, TraceMask};

/// The same limit as the renderer's.
const MAX_REFLECTIONS: usize = 8;
/// In cells: longer than any map, even if every portal is passed.
const REACH: f64 = 1e7;
/// In cells.
const EPSILON: f64 = 1e-7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SurfaceKind {
    Wall,
    Door,
    Floor,
    Ceiling,
}

pub struct SurfaceHit {
    pub kind: SurfaceKind,
    /// The length of the whole path, through portals and mirrors.
    pub distance: f64,
    pub point: DVec3,
    pub part: Place,
    /// The part from which the ray entered it.
    pub before: Place,
    /// For a wall, a step, a lintel or a deck's edge, the heights of its foot and its top.
    pub face: Option<(f64, f64)>,
}

impl Shooter {
    /// `None` for the sky. `from` is in the map, and `direction` is of unit length.
    pub fn first_surface(&self, from: DVec3, direction: DVec3) -> Option<SurfaceHit> {
        let (mut line, _) = Ray::between(from, from + direction);
        let mut distance_on_map = 0.0;
        for reflections in 0.. {
            let last = self
                .field()
                .segments(line, REACH, TraceMask::Sight)
                .last()?;
            let (barrier, hit) = last.end?;
            distance_on_map += last.start + hit.distance;
            let point = last
                .line
                .at(hit.distance)
                .extend(last.line.height_at(hit.distance));
            let is_mirror = matches!(self.maze.tile(hit.cell), Tile::Mirror(_));
            let kind = match barrier {
                Barrier::Sky => return None,
                Barrier::Face(..) if is_mirror && reflections < MAX_REFLECTIONS => {
                    line = reflected(last.line, point, hit.step.as_dvec2());
                    continue;
                }
                Barrier::Other => self.surface_within(hit.part(), point),
                _ => SurfaceKind::Wall,
            };
            return Some(SurfaceHit {
                kind,
                distance: distance_on_map * libm::hypot(line.slope, 1.0),
                point,
                part: hit.part(),
                before: hit.part_before(),
                face: match barrier {
                    Barrier::Face(foot, top) => Some((foot, top)),
                    _ => None,
                },
            });
        }
        None
    }

    fn surface_within(&self, part: Place, point: DVec3) -> SurfaceKind {
        let height = point.z;
        let place = self.maze.storey_at(part, height + EPSILON);
        let room = self.field().room(place, point.truncate());
        if height <= room.floor + EPSILON {
            SurfaceKind::Floor
        } else if height >= room.roof - EPSILON {
            SurfaceKind::Ceiling
        } else if self.maze.properties(part.cell).role == Some(Role::Secret) {
            SurfaceKind::Wall
        } else {
            SurfaceKind::Door
        }
    }
}

/// `inwards` is the step into the mirror.
fn reflected(line: Ray, point: DVec3, inwards: DVec2) -> Ray {
    Ray {
        from: point.truncate() - inwards * EPSILON,
        ahead: line.ahead - inwards * (2.0 * line.ahead.dot(inwards)),
        height: point.z,
        slope: line.slope,
    }
}

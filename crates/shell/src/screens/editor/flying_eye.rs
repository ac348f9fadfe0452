//! The camera of the editor's 3D mode, and what it points at.

use cub3d_edit::heights::ZoneSurface;
use cub3d_edit::surfaces::{Surface, SurfaceKind};
use cub3d_engine::view::{Eye, Viewport};
use cub3d_format::grid::center;
use cub3d_format::maze::{Maze, Pose, Tile};
use cub3d_format::place::Place;
use cub3d_format::zones::EYE_HEIGHT;
use cub3d_game::shooter::Shooter;
use cub3d_game::shooter::ray_query::{self, SurfaceHit};
use glam::{DVec2, DVec3, IVec2, UVec2, Vec2};

/// In cells a second, and in degrees a second.
const SPEED: f64 = 4.5;
const TURN_SPEED: f64 = 120.0;
/// In degrees.
const STEEPEST_PITCH: f64 = 60.0;
/// In cells: how near the eye comes to anything, and how far it rises over walls under the sky.
const CLEARANCE: f64 = 0.125;
const OVER_WALLS: f64 = 2.0;
const EPSILON: f64 = 1e-5;

#[derive(Clone, Copy)]
pub(super) struct FlyingEye(pub Eye);

/// What is under the cursor.
pub(super) struct Pointed {
    pub surface: Surface,
    /// The line on the map that a face stands on, or the corners of a plane. Empty if it is seen in
    /// a mirror or a portal.
    trace: Vec<DVec3>,
}

impl FlyingEye {
    pub fn new(pose: Pose, height: f64) -> Self {
        Self(Eye {
            pose,
            height,
            pitch: 0.0,
            sees_player: false,
        })
    }

    pub fn viewport(self, size: UVec2) -> Viewport {
        Viewport {
            eye: Some(self.0),
            ..Viewport::still(size, None)
        }
    }

    /// In degrees, to the right and upwards.
    pub fn look(&mut self, by: DVec2) {
        let Self(eye) = self;
        eye.pose.angle = (eye.pose.angle + by.x).rem_euclid(360.0);
        eye.pitch = (eye.pitch + by.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
    }

    /// `way` is to the right, ahead and up. Only walls are in the way; floors and ceilings push the
    /// eye up and down.
    pub fn fly(&mut self, maze: &Maze, way: DVec3, turn: f64, seconds: f64) {
        self.look(DVec2::X * turn * TURN_SPEED * seconds);
        let Self(eye) = self;
        let ahead = eye.pose.forward();
        let step = (ahead.perp() * way.x + ahead * way.y) * SPEED * seconds;
        for part in [step.with_y(0.0), step.with_x(0.0)] {
            let to = eye.pose.position + part;
            let probes = [to, to + part.normalize_or_zero() * CLEARANCE];
            if !probes
                .iter()
                .any(|&point| maze.is_wall(maze.part_at(point)))
            {
                eye.pose.position = to;
            }
        }
        eye.height += way.z * SPEED * seconds;
        self.fit(maze, way.z);
    }

    /// Keeps the eye in the open. It passes a deck in the direction `up`.
    pub fn fit(&mut self, maze: &Maze, up: f64) {
        let Self(eye) = self;
        if maze.is_wall(maze.part_at(eye.pose.position)) {
            eye.pose = maze.start;
        }
        let zone = maze.zone(maze.part_at(eye.pose.position));
        let is_upper = zone.deck.as_ref().is_some_and(|deck| {
            let divide =
                deck.top.midpoint(deck.bottom) - up * ((deck.top - deck.bottom) / 2.0 + CLEARANCE);
            eye.height > divide && zone.roof() > deck.top
        });
        let room = zone.first_headroom(is_upper, eye.pose.position);
        let roof = room.roof.min(zone.ceiling_height + OVER_WALLS);
        let margin = CLEARANCE.min((roof - room.floor) / 2.0);
        eye.height = eye.height.min(roof - margin).max(room.floor + margin);
        // The renderer of flat mazes has only this height.
        if maze.is_flat() {
            eye.height = EYE_HEIGHT;
        }
    }

    pub fn point(self, shooter: &Shooter, cursor: Vec2, size: UVec2) -> Option<Pointed> {
        let camera = self.viewport(size).camera_at(self.0);
        let rise = (camera.horizon(size) - cursor.y) / camera.focal;
        let direction = camera
            .ray_through(cursor.x, size.x as f32)
            .extend(rise)
            .as_dvec3()
            .normalize();
        let from = self.0.pose.position.extend(self.0.height);
        let hit = shooter.first_surface(from, direction)?;
        let maze = &shooter.maze;
        let zone = maze.zone(hit.part);
        let surface = Surface {
            kind: kind_of(maze, &hit),
            cell: hit.part.cell,
            is_piece: hit.part.is_piece,
            front: hit.before.cell,
            height: hit.point.z,
            span: hit.face.unwrap_or((zone.floor_height, zone.ceiling_height)),
        };
        let is_direct = hit.point.distance(from + direction * hit.distance) < 100.0 * EPSILON;
        let trace = if is_direct {
            trace_of(maze, &hit, surface.kind)
        } else {
            Vec::new()
        };
        Some(Pointed { surface, trace })
    }
}

impl Pointed {
    /// The corners of the surface. Those of a face are at these two heights.
    pub fn outline(&self, (foot, top): (f64, f64)) -> Vec<DVec3> {
        if matches!(self.surface.kind, SurfaceKind::Plane(_)) {
            return self.trace.clone();
        }
        let below = self.trace.iter().map(|point| point.with_z(foot));
        below
            .chain(self.trace.iter().rev().map(|point| point.with_z(top)))
            .collect()
    }
}

fn kind_of(maze: &Maze, hit: &SurfaceHit) -> SurfaceKind {
    let (zone, height) = (maze.zone(hit.part), hit.point.z);
    let is_at_deck = (zone.deck.as_ref())
        .is_some_and(|deck| (deck.bottom - EPSILON..deck.top + EPSILON).contains(&height));
    let surface = if is_at_deck {
        ZoneSurface::Deck
    } else if height > zone.ceiling_height - EPSILON {
        ZoneSurface::Ceiling
    } else {
        ZoneSurface::Floor
    };
    match hit.kind {
        ray_query::SurfaceKind::Floor | ray_query::SurfaceKind::Ceiling => {
            SurfaceKind::Plane(surface)
        }
        _ if hit.face.is_none() || maze.is_wall(hit.part) => SurfaceKind::Wall,
        _ => SurfaceKind::Side(surface),
    }
}

fn trace_of(maze: &Maze, hit: &SurfaceHit, kind: SurfaceKind) -> Vec<DVec3> {
    let Place { cell, .. } = hit.part;
    let across = |middle: DVec2, along: DVec2| {
        [middle - along / 2.0, middle + along / 2.0]
            .map(|end| end.extend(0.0))
            .into()
    };
    let step = (cell - hit.before.cell).as_dvec2();
    match (kind, maze.tile(cell), maze.piece(cell)) {
        (SurfaceKind::Plane(_), ..) => {
            let slope = maze
                .zone(hit.part)
                .ramp
                .filter(|_| kind == SurfaceKind::Plane(ZoneSurface::Floor));
            let gradient = slope.map_or(DVec2::ZERO, |ramp| ramp.gradient());
            let corners = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y]
                .map(|corner| (cell + corner).as_dvec2());
            corners
                .map(|corner| {
                    corner.extend(hit.point.z + gradient.dot(corner - hit.point.truncate()))
                })
                .into()
        }
        (_, _, Some(piece)) if step == DVec2::ZERO => {
            let points = piece.shape.outline().into_iter();
            points
                .map(|point| (cell.as_dvec2() + point).extend(0.0))
                .collect()
        }
        (_, Tile::Door { span, .. }, _) if hit.kind == ray_query::SurfaceKind::Door => {
            across(center(cell), span.along_and_through(DVec2::X).into())
        }
        _ => across(center(cell) - step / 2.0, step.perp()),
    }
}

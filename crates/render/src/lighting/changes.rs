//! Which cells' baked light is outdated by a door, a floor or a lamp that has changed.

use cub3d_format::grid::center;
use cub3d_format::zones::Circuit;
use glam::{IVec2, Vec2};

use super::{rectangle, square};
use crate::light::{SUN_REACH, towards};
use crate::packed_maze::{PackedMaze, PlacedLamp};
use crate::scene::{AjarDoor, MovedFloor, Scene};
use crate::terrain::{PackedCell, PackedTerrain};

/// In cells: the radius of a circle round a cell and its texels, with room for a lamp's width.
const CELL_RADIUS: f32 = 0.85;
/// In cells: how much less than the middle one a shadow ray to the sun can climb, with some to
/// spare.
const SUN_SPREAD: f32 = 1.0;

/// The state that a light map was baked for.
#[derive(Default)]
pub(super) struct BakedState {
    doors: Vec<AjarDoor>,
    floors: Vec<MovedFloor>,
    /// The circuits that are on, in order.
    circuits: Vec<Circuit>,
}

impl BakedState {
    /// Takes on the scene's state, and calls `outdate` for each cell whose light that may change.
    /// Cells outside `covered` may be left out. Returns whether anything has changed.
    pub fn follow(
        &mut self,
        scene: &Scene,
        covered: (IVec2, IVec2),
        outdate: &mut impl FnMut(IVec2),
    ) -> bool {
        if (&self.doors, &self.floors, &self.circuits)
            == (&scene.doors, &scene.floors, &scene.circuits)
        {
            return false;
        }
        let maze = &scene.assets.maze;
        for door in changed(&self.doors, &scene.doors, |door| door.cell) {
            behind_from_lamps(door.cell, maze, outdate);
            behind_from_sun(door.cell, maze, outdate);
        }
        if let Some(terrain) = &maze.terrain {
            for floor in changed(&self.floors, &scene.floors, |floor| floor.zone) {
                cells_of_zone(floor.zone.0.into(), terrain, covered, outdate);
            }
        }
        if self.circuits != scene.circuits {
            let is_switched =
                |lamp: &&PlacedLamp| is_lit(lamp, &self.circuits) != is_lit(lamp, &scene.circuits);
            for placed in maze.lamps.iter().filter(is_switched) {
                square(placed.cell, placed.lamp.radius as i32 + 1).for_each(&mut *outdate);
            }
        }
        self.doors.clone_from(&scene.doors);
        self.floors.clone_from(&scene.floors);
        self.circuits.clone_from(&scene.circuits);
        true
    }
}

/// The items that are new or different, and then those that are gone.
fn changed<'a, T: PartialEq, K: PartialEq>(
    before: &'a [T],
    now: &'a [T],
    key: impl Fn(&T) -> K,
) -> impl Iterator<Item = &'a T> {
    let is_gone = move |old: &&T| now.iter().all(|new| key(new) != key(old));
    let differing = now.iter().filter(|new| !before.contains(new));
    differing.chain(before.iter().filter(is_gone))
}

/// `circuits` are those that are on, in order.
pub(super) fn is_lit(lamp: &PlacedLamp, circuits: &[Circuit]) -> bool {
    lamp.awaits
        .is_none_or(|circuit| circuits.binary_search(&circuit).is_ok())
}

fn cells_of_zone(
    zone: usize,
    terrain: &PackedTerrain,
    (min, max): (IVec2, IVec2),
    visit: &mut impl FnMut(IVec2),
) {
    let Some((first, last)) = terrain.mover_bounds[zone] else {
        return;
    };
    let has_zone = |cell: PackedCell| {
        let of_piece = terrain.piece(cell).and_then(|piece| piece.zone);
        cell.zone() == zone || of_piece.map(usize::from) == Some(zone)
    };
    rectangle(first.max(min), (last + 1).min(max))
        .filter(|&cell| terrain.cell(cell).is_some_and(has_zone))
        .for_each(visit);
}

/// Visits the cells from which a ray to some lamp may pass through a door's cell.
fn behind_from_lamps(door: IVec2, maze: &PackedMaze, visit: &mut impl FnMut(IVec2)) {
    for placed in maze.lamps_near(door) {
        let from_lamp = |cell: IVec2| (center(cell) - center(placed.cell)).as_vec2();
        let to_door = from_lamp(door);
        let reach = placed.lamp.radius + CELL_RADIUS;
        if to_door.length() >= reach {
            continue;
        }
        let is_shadowed = |to_cell: Vec2| {
            // The rays from the lamp to a cell form a cone, which is this far along at the door.
            let share = (to_door.dot(to_cell) / to_cell.length_squared().max(1.0)).clamp(0.0, 1.0);
            to_door.distance(to_cell * share) < CELL_RADIUS * (1.0 + share)
        };
        square(placed.cell, placed.lamp.radius as i32 + 1)
            .filter(|&cell| from_lamp(cell).length() < reach && is_shadowed(from_lamp(cell)))
            .for_each(&mut *visit);
    }
}

/// Visits the cells from which a ray to the sun may pass through a door's cell, below its top.
fn behind_from_sun(door: IVec2, maze: &PackedMaze, visit: &mut impl FnMut(IVec2)) {
    let Some((sun, terrain)) = maze.sun.zip(maze.terrain.as_ref()) else {
        return;
    };
    let to_sun = towards(sun) * SUN_REACH;
    let top = terrain.zones[terrain.cell(door).map_or(0, PackedCell::zone)].ceiling_height;
    let climb = top - terrain.lowest_point;
    let shadow = -to_sun.truncate() * (climb / (to_sun.z - SUN_SPREAD).max(climb));
    for step in 0..=shadow.length().ceil() as u32 {
        let along = shadow.normalize_or_zero() * step as f32;
        square(door + along.round().as_ivec2(), 1).for_each(&mut *visit);
    }
}

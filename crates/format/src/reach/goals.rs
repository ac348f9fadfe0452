//! From which spots a player takes a key, throws a switch, sets a trigger off, leaves the level or
//! is hurt.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::ground::{Ground, Stance, Unlocks, circuit_bit};
use crate::body::{EYE_HEIGHT, MAX_LEDGE_HEIGHT, MAX_STEP_HEIGHT, Obstacle, RADIUS, USE_REACH};
use crate::grid::{SIDES, center, positions};
use crate::maze::{Item, Role, Tile, TileProperties};
use crate::place::Place;
use crate::spot::Spot;
use crate::zones::Circuit;

/// The most spot-to-spot steps between a switch and a body that can throw it.
const STEPS_TO_SWITCH: usize = (2.0 * (USE_REACH + RADIUS)) as usize;

pub(super) struct SwitchReach {
    /// The switches in reach of each spot, each with the height of the floor in front of it.
    switches: FxHashMap<Spot, Vec<(Unlocks, f64)>>,
}

impl SwitchReach {
    pub fn new(ground: &Ground<'_>) -> Self {
        let mut switches: FxHashMap<Spot, Vec<(Unlocks, f64)>> = FxHashMap::default();
        for (cell, circuit) in ground.maze.find(|properties| properties.circuit) {
            let is_switch = matches!(ground.maze.tile(cell), Tile::Switch { .. });
            for side in SIDES.into_iter().filter(|_| is_switch) {
                let front = ground.maze.part_beside(cell + side, -side);
                let is_upper = ground.maze.properties(cell).is_upper;
                let front = Place { is_upper, ..front };
                let face = center(cell) + side.as_dvec2() / 2.0;
                let switch = (
                    circuit_bit(Some(circuit)),
                    ground.heights(front, face).lowest,
                );
                for spot in spots_at_switch(cell, side, ground) {
                    switches.entry(spot).or_default().push(switch);
                }
            }
        }
        Self { switches }
    }

    pub fn spots_with_switches(&self) -> impl Iterator<Item = Spot> {
        self.switches.keys().copied()
    }

    /// The switches that can be thrown from a spot, with the feet no higher than `feet`.
    pub fn switches_from(&self, spot: Spot, feet: f64) -> Unlocks {
        let in_reach = self.switches.get(&spot).into_iter().flatten();
        let in_view = in_reach.filter(|&&(_, floor)| floor <= feet + EYE_HEIGHT);
        in_view.fold(0, |all, (bit, _)| all | bit)
    }
}

/// The spots within reach of one face of a switch. The use key reaches over pits and past posts,
/// but not through a pane or where there is no opening.
fn spots_at_switch(switch: IVec2, side: IVec2, ground: &Ground<'_>) -> Vec<Spot> {
    let obstacle = |cell: IVec2| {
        let has_gap = |side| {
            ground
                .opening(cell, side)
                .is_some_and(|it| it.roof > it.floor)
        };
        match ground.passage(cell).obstacle {
            None | Some(Obstacle::Post) => {
                (!SIDES.into_iter().any(has_gap)).then_some(Obstacle::Block)
            }
            other => other,
        }
    };
    let is_open = |&spot: &Spot| {
        let is_portal_face =
            |cell| ground.is_wall(cell) && ground.obstacle_for(spot, cell).is_none();
        spot.is_free(|cell| obstacle(cell).filter(|_| !is_portal_face(cell)))
    };
    let front = switch + side;
    let face = Spot(Spot::middle_of(switch).0 + side);
    let mut spots: Vec<Spot> = match obstacle(front) {
        _ if ground.opening(front, -side).is_none() => return Vec::new(),
        Some(Obstacle::Block) => return Vec::new(),
        // With a pane in front, the switch is reached from the side.
        Some(_) => [side.perp(), -side.perp()]
            .map(|it| Spot(face.0 + side + it))
            .into(),
        None => face.neighbours(obstacle).collect(),
    };
    spots.retain(is_open);
    // A door intercepts the use key, unless it is far above or below.
    let passes_door = |spot: &Spot| {
        let floor = |cell: IVec2| ground.heights_in_middle(cell.into()).lowest;
        let is_level = |cell| floor(cell) == floor(cell + side);
        let is_door = |cell| ground.passage(cell).needs != 0 && is_level(cell);
        !spot.cell().is_some_and(is_door)
    };
    for _ in 1..STEPS_TO_SWITCH {
        for spot in spots.clone().into_iter().filter(passes_door) {
            let next = spot.neighbours(obstacle).filter(is_open);
            for next in next.flat_map(|next| [next].into_iter().chain(ground.portal_twins(next))) {
                if !spots.contains(&next) {
                    spots.push(next);
                }
            }
        }
    }
    spots
}

/// The stances that overlap a place, with the feet at most `above` its floor.
pub(super) fn stances_on(place: Place, above: f64, ground: &Ground<'_>) -> Vec<Stance> {
    let stances = Spot::over(place.cell).flat_map(|spot| ground.stances(spot));
    let is_on = |stance: &Stance| {
        let highest = ground.heights(place, stance.spot.point()).highest + above;
        stance.room.floor <= highest && ground.under(stance.id()).any(|other| other == place)
    };
    stances.filter(is_on).collect()
}

/// An item in a piece may also be reached from the rest of its cell.
pub(super) fn stances_at_item(cell: IVec2, ground: &Ground<'_>) -> Vec<Stance> {
    let heights = ground.heights_in_middle(ground.maze.home(cell));
    let is_level = |stance: &Stance| {
        stance.room.floor <= heights.highest + MAX_STEP_HEIGHT && stance.room.roof > heights.lowest
    };
    let stances = Spot::over(cell).flat_map(|spot| ground.stances(spot));
    let is_apart = |stance: &Stance| {
        let home = ground.maze.home(cell);
        let is_in_pit = stance.room.floor + MAX_LEDGE_HEIGHT < heights.lowest;
        is_in_pit && ground.under(stance.id()).all(|place| place != home)
    };
    stances.filter(|it| is_level(it) && !is_apart(it)).collect()
}

/// The stances that touch an exit: in an adjacent cell, but not on that cell's far border.
pub(super) fn stances_at_exit(exit: IVec2, ground: &Ground<'_>) -> Vec<Stance> {
    let maze = ground.maze;
    let before = |side: IVec2| {
        let front = maze.part_beside(exit + side, -side);
        let storeys = maze
            .storeys(front)
            .filter(move |&place| !maze.is_wall(place));
        let depth = move |stance: &Stance| (stance.spot.0 - Spot::middle_of(exit).0).dot(side);
        let stances = storeys.flat_map(|place| stances_on(place, MAX_STEP_HEIGHT, ground));
        stances.filter(move |stance| depth(stance) == 2)
    };
    SIDES.into_iter().flat_map(before).collect()
}

/// What a player finds by standing somewhere.
pub(super) struct Find {
    pub place: Place,
    pub is_item: bool,
    /// The circuit that has to bring the item first.
    pub needs: Unlocks,
    pub key: Unlocks,
    pub trigger: Option<Circuit>,
}

/// The keys, and the items, tiles and zones that have a trigger.
pub(super) fn finds(ground: &Ground<'_>) -> Vec<Find> {
    let maze = ground.maze;
    let mut finds = Vec::new();
    let is_found = |tile: &TileProperties| match tile.role {
        Some(Role::Item(Item::Key(_))) => Some(*tile),
        Some(Role::Enemy(..) | Role::Barrel) => None,
        _ => tile.trigger.map(|_| *tile),
    };
    for (cell, tile) in maze.find(is_found) {
        let is_item = matches!(tile.role, Some(Role::Item(_)));
        let find = |place| Find {
            place,
            is_item,
            needs: circuit_bit(tile.awaits.filter(|_| is_item)),
            key: ground.passage(cell).key,
            trigger: tile.trigger,
        };
        if is_item {
            finds.push(find(maze.home(cell)));
        } else {
            let places = maze.parts(cell).flat_map(|part| maze.storeys(part));
            finds.extend(
                places
                    .filter(|&place| maze.is_on_storey_of_tile(place))
                    .map(find),
            );
        }
    }
    if maze.zones.all.iter().any(|zone| zone.trigger.is_some()) {
        let parts = positions(maze.cells.size()).flat_map(|cell| maze.parts(cell));
        for part in parts.filter(|&part| !maze.is_wall(part) && maze.zone(part).trigger.is_some()) {
            finds.extend(maze.storeys(part).map(|place| Find {
                place,
                is_item: false,
                needs: 0,
                key: 0,
                trigger: maze.zone(part).trigger,
            }));
        }
    }
    finds
}

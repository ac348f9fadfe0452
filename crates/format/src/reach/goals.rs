//! From which spots a player takes a key, throws a switch, leaves the level or is hurt.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::ground::{Ground, Stance, Unlocks, circuit_bit};
use crate::body::{EYE_HEIGHT, MAX_STEP_HEIGHT, Obstacle, RADIUS, USE_REACH};
use crate::grid::SIDES;
use crate::maze::Tile;
use crate::spot::Spot;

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
                let switch = (
                    circuit_bit(Some(circuit)),
                    ground.heights_at(cell + side).lowest,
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
        let room = ground.heights_at(cell).headroom();
        match ground.passage(cell).obstacle {
            None | Some(Obstacle::Post) => (room.roof <= room.floor).then_some(Obstacle::Block),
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
        let is_level =
            |cell| ground.heights_at(cell).lowest == ground.heights_at(cell + side).lowest;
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

/// The stances that overlap a cell, with the feet at most `above` its floor.
pub(super) fn stances_on(cell: IVec2, above: f64, ground: &Ground<'_>) -> Vec<Stance> {
    let stances = Spot::over(cell).filter_map(|spot| ground.stance(spot));
    let highest = ground.heights_at(cell).highest + above;
    stances
        .filter(|stance| stance.room.floor <= highest)
        .collect()
}

pub(super) fn stances_at_item(cell: IVec2, ground: &Ground<'_>) -> Vec<Stance> {
    stances_on(cell, MAX_STEP_HEIGHT, ground)
}

/// The stances that touch an exit: in an adjacent cell, but not on that cell's far border.
pub(super) fn stances_at_exit(exit: IVec2, ground: &Ground<'_>) -> Vec<Stance> {
    let before = |side: IVec2| {
        let mut stances = stances_at_item(exit + side, ground);
        let depth = |stance: &Stance| (stance.spot.0 - Spot::middle_of(exit).0).dot(side);
        stances.retain(|stance| depth(stance) == 2 && !ground.is_wall(exit + side));
        stances
    };
    SIDES.into_iter().flat_map(before).collect()
}

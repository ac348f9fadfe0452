//! How far each waypoint is from a player. One search serves every enemy that hunts that player.
//! Another tells how far a shot is heard.

use std::collections::VecDeque;
use std::sync::Arc;

use cub3d_format::grid::SIDES;
use cub3d_format::place::Place;
use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::waypoints::Way;
use crate::cell_map::CellMap;

/// In cells: the search stays within this of the player, so its cost does not grow with the map.
const REACH: i32 = 40;
/// The most cells beyond `REACH` that the search covers, if a portal leads there.
const MAX_FAR_CELLS: usize = 2048;
const UNREACHED: u16 = u16::MAX;
const SIDE: i32 = 2 * REACH + 1;
const NEAR_CELLS: usize = (SIDE * SIDE) as usize;
/// The room that a new queue has: the longest frontier of a search over open floor.
const FRONTIER: usize = 4 * SIDE as usize;

/// The ways to one player. They are large and seldom change, so clones of a game share them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Routes {
    pub on_foot: Arc<Paths>,
    pub in_flight: Arc<Paths>,
}

impl Routes {
    /// Empty routes, with the memory for their searches reserved.
    pub fn reserved(ways: &[Way]) -> Self {
        Self {
            on_foot: Paths::reserved(ways).into(),
            in_flight: Paths::reserved(ways).into(),
        }
    }
}

/// The places to go on from: each with its steps, and whether a portal led there.
pub(super) type Queue = VecDeque<(Place, u16, bool)>;

#[derive(Default)]
pub(super) struct SearchMemory {
    pub queue: Queue,
    /// How far a shot is heard.
    pub noise: Paths,
}

impl SearchMemory {
    pub fn reserved(ways: &[Way]) -> Self {
        Self {
            queue: Queue::with_capacity(FRONTIER * layers(ways)),
            noise: Paths::reserved(ways),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Paths {
    pub goal: Place,
    /// Step counts within `REACH` of the goal, by layer and then row by row. Empty before the first
    /// search.
    steps: Vec<u16>,
    /// Step counts for the places beyond `REACH`, by [`far_key`].
    far_steps: CellMap<u16>,
}

impl Default for Paths {
    fn default() -> Self {
        Self {
            goal: IVec2::NEG_ONE.into(),
            steps: Vec::new(),
            far_steps: CellMap::default(),
        }
    }
}

/// The next step towards the goal.
#[derive(Clone, Copy)]
pub(super) struct Next {
    /// The cell to head for, which may be a portal.
    pub cell: IVec2,
    /// Where that leads.
    pub place: Place,
}

/// How many places a cell can have, in a map with these ways.
pub(super) fn layers(ways: &[Way]) -> usize {
    if ways.len() > SIDES.len() {
        Place::LAYERS
    } else {
        1
    }
}

fn far_key(place: Place) -> IVec2 {
    place
        .cell
        .with_x(place.cell.x * Place::LAYERS as i32 + place.layer() as i32)
}

/// A `link` gives the waypoint that one of the `ways` leads to, if it can be taken. Links must be
/// symmetric.
impl Paths {
    fn reserved(ways: &[Way]) -> Self {
        Self {
            steps: Vec::with_capacity(NEAR_CELLS * layers(ways)),
            far_steps: CellMap::with_capacity(MAX_FAR_CELLS),
            ..Self::default()
        }
    }

    /// A place's index in `steps`, if it is within `REACH` of the goal.
    fn index_of(&self, place: Place) -> Option<usize> {
        let IVec2 { x, y } = place
            .cell
            .wrapping_sub(self.goal.cell)
            .wrapping_add(IVec2::splat(REACH));
        let is_near = (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
        is_near.then(|| place.layer() * NEAR_CELLS + (y * SIDE + x) as usize)
    }

    /// Searches again, breadth first from `goal`, for at most `longest` steps.
    pub fn search(
        &mut self,
        goal: Place,
        longest: u16,
        queue: &mut Queue,
        ways: &[Way],
        link: impl Fn(Place, Way) -> Option<Place>,
        passable: impl Fn(Place) -> bool,
    ) {
        let has_one_layer = layers(ways) == 1;
        self.goal = goal;
        self.far_steps.clear();
        self.steps.clear();
        self.steps.resize(NEAR_CELLS * layers(ways), UNREACHED);
        self.steps[goal.layer() * NEAR_CELLS + NEAR_CELLS / 2] = 0;
        queue.clear();
        queue.push_back((goal, 0, false));
        while let Some((from, steps, is_past_portal)) = queue.pop_front() {
            if steps >= longest {
                break;
            }
            for &way in ways {
                let beside = from.cell + way.side;
                // Most neighbours are known already, and this is the cheapest way to tell.
                if has_one_layer && self.steps_from(beside.into()).is_some() {
                    continue;
                }
                let Some(to) = link(from, way) else {
                    continue;
                };
                let is_past_portal = is_past_portal || to.cell != beside;
                if self.steps_from(to).is_some() || !passable(to) {
                    continue;
                }
                if let Some(index) = self.index_of(to) {
                    self.steps[index] = steps + 1;
                } else if is_past_portal && self.far_steps.count() < MAX_FAR_CELLS {
                    self.far_steps.insert(far_key(to), steps + 1);
                } else {
                    continue;
                }
                queue.push_back((to, steps + 1, is_past_portal));
            }
        }
    }

    #[inline]
    pub fn steps_from(&self, place: Place) -> Option<u16> {
        match self.index_of(place) {
            Some(index) => self
                .steps
                .get(index)
                .copied()
                .filter(|&steps| steps != UNREACHED),
            None => self.far_steps.get(far_key(place)),
        }
    }

    /// The neighbour that is nearest the goal: a diagonal one only where no corner is in the way.
    pub fn next_from(
        &self,
        from: Place,
        ways: &[Way],
        link: impl Fn(Place, Way) -> Option<Place>,
    ) -> Option<Next> {
        let mut best = None;
        let mut fewest = UNREACHED;
        // By side: the waypoint beyond it, unless a portal is there.
        let mut beside = [None; SIDES.len()];
        for &way in ways {
            let Some((place, steps)) =
                link(from, way).and_then(|to| Some((to, self.steps_from(to)?)))
            else {
                continue;
            };
            let cell = from.cell + way.side;
            if steps < fewest {
                fewest = steps;
                best = Some(Next { cell, place });
            }
            if let Some(side) = SIDES.iter().position(|&side| side == way.side) {
                beside[side] = Some(place).filter(|place| place.cell == cell);
            }
        }
        let onward = |from: Option<Place>, side: IVec2| {
            let from = from?;
            let mut links = ways.iter().filter(|way| way.side == side);
            links.find_map(|&way| link(from, way).filter(|to| to.cell == from.cell + side))
        };
        for (index, side) in SIDES.into_iter().enumerate() {
            let cell = from.cell + side + side.perp();
            let is_nearer = |place| self.steps_from(place).is_some_and(|steps| steps < fewest);
            if (0..layers(ways)).any(|layer| is_nearer(Place::in_layer(cell, layer)))
                && let Some(place) = onward(beside[index], side.perp()).filter(|&it| is_nearer(it))
                && onward(beside[(index + 1) % SIDES.len()], side) == Some(place)
            {
                fewest = self.steps_from(place)?;
                best = Some(Next { cell, place });
            }
        }
        best
    }
}

//! How far each cell is from a player. One search serves every enemy that hunts that player.
//! Another tells how far a shot is heard.

use std::collections::VecDeque;
use std::sync::Arc;

use cub3d_format::grid::SIDES;
use glam::IVec2;
use serde::{Deserialize, Serialize};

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
    pub fn reserved() -> Self {
        Self {
            on_foot: Paths::reserved().into(),
            in_flight: Paths::reserved().into(),
        }
    }
}

/// The cells to go on from: each with its steps, and whether a portal led there.
pub(super) type Queue = VecDeque<(IVec2, u16, bool)>;

#[derive(Default)]
pub(super) struct SearchMemory {
    pub queue: Queue,
    /// How far a shot is heard.
    pub noise: Paths,
}

impl SearchMemory {
    pub fn reserved() -> Self {
        Self {
            queue: Queue::with_capacity(FRONTIER),
            noise: Paths::reserved(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Paths {
    pub goal: IVec2,
    /// Step counts within `REACH` of the goal, row by row. Empty before the first search.
    steps: Vec<u16>,
    /// Step counts for the cells beyond `REACH`.
    far_steps: CellMap<u16>,
}

impl Default for Paths {
    fn default() -> Self {
        Self {
            goal: IVec2::NEG_ONE,
            steps: Vec::new(),
            far_steps: CellMap::default(),
        }
    }
}

/// A `link` gives the cell that a step to one side of a cell leads to, if that step can be taken.
/// Links must be symmetric.
impl Paths {
    fn reserved() -> Self {
        Self {
            steps: Vec::with_capacity(NEAR_CELLS),
            far_steps: CellMap::with_capacity(MAX_FAR_CELLS),
            ..Self::default()
        }
    }

    /// A cell's place in `steps`, if it is within `REACH` of the goal.
    fn index_of(&self, cell: IVec2) -> Option<usize> {
        let IVec2 { x, y } = cell - self.goal + REACH;
        let is_near = (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
        is_near.then(|| (y * SIDE + x) as usize)
    }

    /// Searches again, breadth first from `goal`, for at most `longest` steps.
    pub fn search(
        &mut self,
        goal: IVec2,
        longest: u16,
        queue: &mut Queue,
        link: impl Fn(IVec2, IVec2) -> Option<IVec2>,
        passable: impl Fn(IVec2) -> bool,
    ) {
        self.goal = goal;
        self.far_steps.clear();
        self.steps.clear();
        self.steps.resize(NEAR_CELLS, UNREACHED);
        self.steps[NEAR_CELLS / 2] = 0;
        queue.clear();
        queue.push_back((goal, 0, false));
        while let Some((from, steps, is_past_portal)) = queue.pop_front() {
            if steps >= longest {
                break;
            }
            for side in SIDES {
                // Most neighbours are known already, and this is the cheapest way to tell.
                if self.steps_from(from + side).is_some() {
                    continue;
                }
                let Some(to) = link(from, side) else {
                    continue;
                };
                let is_past_portal = is_past_portal || to != from + side;
                if self.steps_from(to).is_some() || !passable(to) {
                    continue;
                }
                if let Some(index) = self.index_of(to) {
                    self.steps[index] = steps + 1;
                } else if is_past_portal && self.far_steps.count() < MAX_FAR_CELLS {
                    self.far_steps.insert(to, steps + 1);
                } else {
                    continue;
                }
                queue.push_back((to, steps + 1, is_past_portal));
            }
        }
    }

    #[inline]
    pub fn steps_from(&self, cell: IVec2) -> Option<u16> {
        match self.index_of(cell) {
            Some(index) => self
                .steps
                .get(index)
                .copied()
                .filter(|&steps| steps != UNREACHED),
            None => self.far_steps.get(cell),
        }
    }

    /// The neighbour that is nearest the goal: a diagonal one only where no corner is in the way.
    /// It may be a portal.
    pub fn next_from(
        &self,
        cell: IVec2,
        link: impl Fn(IVec2, IVec2) -> Option<IVec2>,
    ) -> Option<IVec2> {
        let is_open = |from: IVec2, side: IVec2| {
            self.steps_from(from + side).is_some() && link(from, side).is_some()
        };
        let is_way_round =
            |first: IVec2, second: IVec2| is_open(cell, first) && is_open(cell + first, second);
        let mut best = None;
        let mut fewest = UNREACHED;
        for side in SIDES {
            if let Some(steps) = link(cell, side).and_then(|next| self.steps_from(next))
                && steps < fewest
            {
                fewest = steps;
                best = Some(cell + side);
            }
        }
        for side in SIDES {
            let next = cell + side + side.perp();
            if let Some(steps) = self.steps_from(next)
                && steps < fewest
                && is_way_round(side, side.perp())
                && is_way_round(side.perp(), side)
            {
                fewest = steps;
                best = Some(next);
            }
        }
        best
    }
}

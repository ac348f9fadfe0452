//! How far each cell is from the player, on foot. One search serves every enemy, and tells how far
//! a shot is heard.

use std::collections::{BTreeMap, VecDeque};

use cub3d_format::grid::{Grid, SIDES};
use glam::IVec2;

/// In cells: the search stays within this of the player, so its cost does not grow with the map.
const REACH: i32 = 40;
/// The most cells beyond `REACH` that the search covers, if a portal leads there.
const MAX_FAR_CELLS: usize = 2048;
const UNREACHED: u16 = u16::MAX;

#[derive(Clone, Debug)]
pub(super) struct Paths {
    pub goal: IVec2,
    steps: Grid<u16>,
    /// Step counts for cells beyond `REACH`, by row and column.
    far_steps: BTreeMap<(i32, i32), u16>,
}

impl Default for Paths {
    fn default() -> Self {
        Self {
            goal: IVec2::NEG_ONE,
            steps: Grid::new(IVec2::ZERO, UNREACHED),
            far_steps: BTreeMap::new(),
        }
    }
}

/// A `link` gives the cell that a step to one side of a cell leads to, if that step can be taken.
/// Links must be symmetric.
impl Paths {
    /// Breadth first from `goal`, for at most `longest` steps.
    pub fn search(
        goal: IVec2,
        longest: u16,
        link: impl Fn(IVec2, IVec2) -> Option<IVec2>,
        passable: impl Fn(IVec2) -> bool,
    ) -> Self {
        let mut paths = Self {
            goal,
            steps: Grid::new(IVec2::splat(2 * REACH + 1), UNREACHED),
            far_steps: BTreeMap::new(),
        };
        paths.steps[IVec2::splat(REACH)] = 0;
        let mut queue = VecDeque::from([(goal, 0, false)]);
        while let Some((from, steps, is_past_portal)) = queue.pop_front() {
            if steps >= longest {
                break;
            }
            for side in SIDES {
                // Most neighbours are known already, and this is the cheapest way to tell.
                if paths.steps_from(from + side).is_some() {
                    continue;
                }
                let Some(to) = link(from, side) else {
                    continue;
                };
                let is_past_portal = is_past_portal || to != from + side;
                if paths.steps_from(to).is_some() || !passable(to) {
                    continue;
                }
                let within = to - goal + REACH;
                if paths.steps.contains(within) {
                    paths.steps[within] = steps + 1;
                } else if is_past_portal && paths.far_steps.len() < MAX_FAR_CELLS {
                    paths.far_steps.insert((to.y, to.x), steps + 1);
                } else {
                    continue;
                }
                queue.push_back((to, steps + 1, is_past_portal));
            }
        }
        paths
    }

    pub fn steps_from(&self, cell: IVec2) -> Option<u16> {
        match self.steps.get(cell - self.goal + REACH) {
            Some(UNREACHED) => None,
            Some(steps) => Some(steps),
            None => self.far_steps.get(&(cell.y, cell.x)).copied(),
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

//! How far each cell is from the player, on foot. One search serves every enemy, and tells how far
//! a shot is heard.

use std::collections::VecDeque;

use glam::IVec2;

use crate::grid::{Grid, SIDES};

/// In cells: the search stays within this of the player, so its cost does not grow with the map.
const REACH: i32 = 40;
const UNREACHED: u16 = u16::MAX;

#[derive(Clone, Debug)]
pub(super) struct Paths {
    pub goal: IVec2,
    steps: Grid<u16>,
}

impl Default for Paths {
    fn default() -> Self {
        Self {
            goal: IVec2::NEG_ONE,
            steps: Grid::new(IVec2::ZERO, UNREACHED),
        }
    }
}

impl Paths {
    /// Breadth first from `goal`, for at most `longest` steps.
    pub fn search(goal: IVec2, longest: u16, passable: impl Fn(IVec2) -> bool) -> Self {
        let mut steps = Grid::new(IVec2::splat(2 * REACH + 1), UNREACHED);
        let middle = IVec2::splat(REACH);
        steps[middle] = 0;
        let mut queue = VecDeque::from([middle]);
        while let Some(from) = queue.pop_front() {
            if steps[from] >= longest {
                break;
            }
            for to in SIDES.map(|side| from + side) {
                if steps.get(to) == Some(UNREACHED) && passable(goal + to - REACH) {
                    steps[to] = steps[from] + 1;
                    queue.push_back(to);
                }
            }
        }
        Self { goal, steps }
    }

    pub fn steps_from(&self, cell: IVec2) -> Option<u16> {
        self.steps
            .get(cell - self.goal + REACH)
            .filter(|&steps| steps != UNREACHED)
    }

    /// The neighbour that is nearest the goal: a diagonal one only where no corner is in the way.
    pub fn next_from(&self, cell: IVec2) -> Option<IVec2> {
        let is_open = |side: IVec2| self.steps_from(cell + side).is_some();
        let diagonals = SIDES
            .into_iter()
            .filter(|&side| is_open(side) && is_open(side.perp()))
            .map(|side| side + side.perp());
        let options = SIDES
            .into_iter()
            .chain(diagonals)
            .filter_map(|step| Some((self.steps_from(cell + step)?, cell + step)));
        options
            .min_by_key(|&(steps, _)| steps)
            .map(|(_, next)| next)
    }
}

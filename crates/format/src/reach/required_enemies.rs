//! Which enemies a player can get a shot at. This matters for bosses, and for enemies that drop a
//! key or have a trigger.

use glam::IVec2;

use super::ground::{Ground, Unlocks};
use crate::body::Obstacle;
use crate::grid::{Grid, SIDES, positions};

/// The cells that a shot could reach if it could turn corners. An enemy in any of them may be
/// visible, or may walk into view.
pub(super) struct LineOfFire(Grid<bool>);

impl LineOfFire {
    pub fn new(ground: &Ground<'_>, unlocks: Unlocks, is_reached: impl Fn(IVec2) -> bool) -> Self {
        let mut exposed = Grid::from_fn(ground.maze.cells.size(), is_reached);
        let mut frontier = Vec::new();
        for start in positions(exposed.size()) {
            frontier.extend(exposed[start].then_some(start));
            while let Some(from) = frontier.pop() {
                for side in SIDES {
                    let portal = ground.passage(from + side).portal;
                    let to = portal.map_or(from + side, |portal| portal.exit.front());
                    if exposed.get(to) == Some(false) && lets_shots_in(from, side, ground, unlocks)
                    {
                        exposed[to] = true;
                        frontier.push(to);
                    }
                }
            }
        }
        Self(exposed)
    }

    /// Whether the enemy that starts in `cell` can be shot. A very large enemy sticks out through
    /// walls.
    pub fn has_enemy_at(&self, cell: IVec2, ground: &Ground<'_>) -> bool {
        let breed = ground.maze.breeds.get(&ground.maze.cells[cell]);
        let width = breed.and_then(|breed| breed.size).map_or(0.0, |it| it.x);
        let reach = (width / 2.0) as i32;
        let mut around = positions(IVec2::splat(2 * reach + 1));
        around.any(|offset| self.0.get(cell + offset - reach) == Some(true))
    }
}

fn lets_shots_in(from: IVec2, side: IVec2, ground: &Ground<'_>, unlocks: Unlocks) -> bool {
    let (to, entry) = match ground.passage(from + side).portal {
        Some(portal) => (portal.exit.front(), -portal.exit.side),
        None => (from + side, -side),
    };
    let passage = ground.passage(to);
    let is_shut = match passage.obstacle {
        Some(Obstacle::Block) => true,
        Some(Obstacle::Pane(_)) => ground.maze.properties(to).solid,
        Some(Obstacle::Post) | None => passage.needs & !unlocks != 0,
    };
    let sides = ground.opening(from, side).zip(ground.opening(to, entry));
    let opening = sides.map(|(near, far)| near.shared_with(far));
    !is_shut && opening.is_some_and(|opening| opening.roof > opening.floor)
}

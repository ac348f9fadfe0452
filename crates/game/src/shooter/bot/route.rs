//! Dijkstra's search over the cells that the bot knows, cheapest first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use cub3d_format::body::{Headroom, MAX_STEP_HEIGHT};
use cub3d_format::grid::{Grid, SIDES, center};
use cub3d_format::maze::{Role, Tile};
use glam::IVec2;

use super::BotView;
use super::senses::Senses;
use super::squeezes::squeezes_from;
use crate::shooter::Actor;

/// In tenths of a cell's walk.
pub(super) type Cost = i32;
pub(super) const STEP_COST: Cost = 10;
const DIAGONAL_COST: Cost = 14;
const JUMP_COST: Cost = 25;
/// The cost for each cell of height dropped. Getting back up may take a long detour.
const DROP_COST: f64 = 60.0;
const RIDE_COST: Cost = 40;
const GLASS_COST: Cost = 40;
const BARREL_COST: Cost = 150;
const SQUEEZE_COST: Cost = 100;
/// The cost for each point of floor damage a second.
const HARM_COST: Cost = 15;

/// The smallest climb from one floor to the other, as floors move. Negative for a drop.
pub(super) fn least_rise(game: &BotView, from: IVec2, to: IVec2) -> f64 {
    let (from_lowest, from_highest) = game.floor_range(from);
    let (to_lowest, to_highest) = game.floor_range(to);
    (to_lowest - from_highest).max(0.0) + (to_highest - from_lowest).min(0.0)
}

/// Whether a body can simply walk from `from` to `to`, with no obstacle, jump, lift ride or hazard.
pub(super) fn is_plain_step(game: &BotView, from: IVec2, to: IVec2) -> bool {
    let field = game.field();
    let zone = game.maze.zones.at(to);
    field.obstacle(to).is_none()
        && field.is_walkable(from, to)
        && zone.harm == 0
        && zone.mover.is_none_or(|mover| mover.circuit.is_some())
        && !has_barrel(game, to)
}

pub(super) fn has_barrel(game: &BotView, cell: IVec2) -> bool {
    let is_barrel =
        |(_, actor): (usize, &Actor)| actor.species.is_barrel() && actor.body().cell() == cell;
    game.maze.properties(cell).role == Some(Role::Barrel)
        && game.actors.near(center(cell)).any(is_barrel)
}

/// The extra cost of entering a cell. `None` if it cannot be entered now.
fn entry_cost(game: &BotView, cell: IVec2) -> Option<Cost> {
    let properties = game.maze.properties(cell);
    let is_open = game.doors.openness(cell) > 0.0;
    let extra = match (game.maze.tile(cell), properties.role) {
        (tile, _) if tile.is_wall() => return None,
        (Tile::Pane { .. }, _) if game.field().pane(cell).is_none() => 0,
        (Tile::Pane { .. }, _) => properties.breaks.then_some(GLASS_COST)?,
        (_, Some(Role::Secret)) => is_open.then_some(0)?,
        (_, Some(Role::Lock(key))) => game.player.has_key(key).then_some(0)?,
        (Tile::Door { .. }, _) => {
            let is_powered = |circuit| game.switches.is_on(circuit);
            properties.circuit.is_none_or(is_powered).then_some(0)?
        }
        _ if game.field().obstacle(cell).is_some() => return None,
        _ if has_barrel(game, cell) => BARREL_COST,
        _ => 0,
    };
    Some(extra + HARM_COST * game.maze.zones.at(cell).harm as Cost)
}

fn step_cost(game: &BotView, from: IVec2, to: IVec2) -> Option<Cost> {
    let entry = entry_cost(game, to)?;
    let zones = &game.maze.zones;
    let [near, far] = [from, to].map(|cell| Headroom {
        floor: game.floor_range(cell).0,
        roof: zones.at(cell).roof(),
    });
    let (_, take_off) = game.floor_range(from);
    if !near.shared_with(far).admits_from(take_off) {
        return None;
    }
    let rise = least_rise(game, from, to);
    let climb = if rise > MAX_STEP_HEIGHT {
        JUMP_COST
    } else if rise < -MAX_STEP_HEIGHT {
        (-rise * DROP_COST) as Cost
    } else {
        0
    };
    let is_boarding = zones.at(to).mover.is_some() && zones.id_at(from) != zones.id_at(to);
    Some(STEP_COST + entry + climb + if is_boarding { RIDE_COST } else { 0 })
}

#[derive(Clone, Copy)]
struct Arrival {
    cost: Cost,
    from: IVec2,
}

/// Which routes a search may take.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    Usual,
    /// Also routes through barrels, and between solid sprites.
    LastResort,
}

/// Yields each cell with its cost. An unknown cell is yielded, but not expanded.
pub(super) struct RouteSearch<'a> {
    game: &'a BotView<'a>,
    senses: &'a Senses,
    /// The extra cost of cells where the bot got stuck, by row and column.
    stuck_costs: &'a BTreeMap<(i32, i32), Cost>,
    effort: Effort,
    arrivals: Grid<Option<Arrival>>,
    queue: BinaryHeap<Reverse<(Cost, [i32; 2])>>,
}

impl<'a> RouteSearch<'a> {
    pub fn new(
        game: &'a BotView<'a>,
        senses: &'a Senses,
        stuck_costs: &'a BTreeMap<(i32, i32), Cost>,
        effort: Effort,
    ) -> Self {
        let mut search = Self {
            game,
            senses,
            stuck_costs,
            effort,
            arrivals: Grid::new(game.maze.cells.size(), None),
            queue: BinaryHeap::new(),
        };
        let start = standing_cell(game);
        search.offer(start, start, 0);
        search
    }

    /// The route to `goal`, starting with the bot's own cell.
    pub fn route_to(&self, goal: IVec2) -> VecDeque<IVec2> {
        let mut route = VecDeque::from([goal]);
        while let Some(arrival) = self.arrivals[route[0]].filter(|arrival| arrival.cost > 0) {
            route.push_front(arrival.from);
        }
        route
    }

    fn offer(&mut self, from: IVec2, to: IVec2, cost: Cost) {
        let is_better = |known: Option<Arrival>| known.is_none_or(|known| cost < known.cost);
        if self.arrivals.get(to).is_some_and(is_better) {
            self.arrivals[to] = Some(Arrival { cost, from });
            self.queue.push(Reverse((cost, to.to_array())));
        }
    }

    fn squeeze_on(&mut self, cell: IVec2, cost: Cost) {
        let game = self.game;
        for (beyond, _) in squeezes_from(game, cell) {
            let stuck_cost = self.stuck_costs.get(&(beyond.y, beyond.x)).unwrap_or(&0);
            if let Some(entry) = entry_cost(game, beyond) {
                self.offer(cell, beyond, cost + SQUEEZE_COST + entry + stuck_cost);
            }
        }
    }

    fn go_on(&mut self, cell: IVec2, cost: Cost) {
        let game = self.game;
        if self.effort == Effort::LastResort {
            self.squeeze_on(cell, cost);
        }
        for side in SIDES {
            // A portal is not known to lead anywhere until it has been seen.
            let next = if self.senses.knows(cell + side) {
                game.field().neighbour(cell, side)
            } else {
                cell + side
            };
            let stuck_cost = self.stuck_costs.get(&(next.y, next.x)).unwrap_or(&0);
            if !self.senses.knows(next) {
                self.offer(cell, next, cost + STEP_COST + stuck_cost);
            } else if let Some(step) = step_cost(game, cell, next)
                && (self.effort == Effort::LastResort || !has_barrel(game, next))
            {
                self.offer(cell, next, cost + step + stuck_cost);
            }
            let corner = cell + side + side.perp();
            let is_way_round = |by: IVec2| {
                self.senses.knows(by)
                    && is_plain_step(game, cell, by)
                    && is_plain_step(game, by, corner)
            };
            let is_open = self.senses.knows(corner)
                && !self.stuck_costs.contains_key(&(corner.y, corner.x))
                && game.maze.zones.at(cell).mover.is_none()
                && [cell + side, cell + side.perp()]
                    .into_iter()
                    .all(is_way_round);
            if is_open {
                self.offer(cell, corner, cost + DIAGONAL_COST);
            }
        }
    }
}

impl Iterator for RouteSearch<'_> {
    type Item = (IVec2, Cost);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Reverse((cost, cell)) = self.queue.pop()?;
            let cell = IVec2::from(cell);
            if self.arrivals[cell].is_some_and(|arrival| arrival.cost < cost) {
                continue;
            }
            if self.senses.knows(cell) {
                self.go_on(cell, cost);
            }
            return Some((cell, cost));
        }
    }
}

/// The bot's cell, or the nearest open neighbour if that cell holds a pane or a solid sprite.
pub(super) fn standing_cell(game: &BotView) -> IVec2 {
    let cell = game.player.pose.cell();
    let field = game.field();
    if field.obstacle(cell).is_none() {
        return cell;
    }
    let distance = |other: &IVec2| center(*other).distance(game.player.pose.position);
    let others = SIDES.into_iter().map(|side| cell + side);
    others
        .filter(|&other| field.obstacle(other).is_none() && field.is_walkable(cell, other))
        .min_by(|one, other| distance(one).total_cmp(&distance(other)))
        .unwrap_or(cell)
}

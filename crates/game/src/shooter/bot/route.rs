//! Dijkstra's search over the waypoints that the bot knows, cheapest first.

use cub3d_format::zones::MAX_LEDGE_HEIGHT;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use cub3d_format::body::{Headroom, MAX_STEP_HEIGHT};
use cub3d_format::grid::{Grid, SIDES, center};
use cub3d_format::maze::{Role, Tile};
use cub3d_format::place::Place;
use glam::IVec2;

use super::BotView;
use super::senses::Senses;
use super::squeezes::squeezes_from;
use crate::shooter::Actor;
use crate::shooter::paths::layers;
use crate::shooter::waypoints::{Crossing, Way};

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

/// The lowest and the highest that a place's floor will be, given its headroom now.
fn floor_range(game: &BotView, (place, room): (Place, Headroom)) -> (f64, f64) {
    match game.maze.zone(place).mover {
        Some(_) => game.floor_range(game.maze.zone_id(place)),
        None => (room.floor, room.floor),
    }
}

/// The smallest climb from one floor to the other, as floors move. Negative for a drop.
pub(super) fn least_rise(game: &BotView, step: [(Place, Headroom); 2]) -> f64 {
    let [(from_lowest, from_highest), (to_lowest, to_highest)] =
        step.map(|it| floor_range(game, it));
    (to_lowest - from_highest).max(0.0) + (to_highest - from_lowest).min(0.0)
}

fn harm(game: &BotView, place: Place) -> u32 {
    if place.is_upper {
        0
    } else {
        game.maze.zone(place).harm
    }
}

/// Whether a place has no obstacle, lift or hazard.
pub(super) fn is_plain(game: &BotView, place: Place) -> bool {
    !game.maze.is_wall(place)
        && game.field().obstacle_at(place).is_none()
        && harm(game, place) == 0
        && (game.maze.zone(place).mover).is_none_or(|mover| mover.circuit.is_some())
        && !has_barrel(game, place)
}

/// The waypoint beyond one side of another, if a body can simply walk there.
fn plain_step(game: &BotView, from: Place, side: IVec2) -> Option<Place> {
    let field = game.field();
    let ways = field.ways().iter().filter(|way| way.side == side);
    let mut crossings = ways.filter_map(|&way| field.crossing(from, way));
    let to = crossings.find(Crossing::is_walkable)?.to();
    (to.cell == from.cell + side && is_plain(game, to)).then_some(to)
}

pub(super) fn has_barrel(game: &BotView, place: Place) -> bool {
    let cell = place.cell;
    let is_barrel =
        |(_, actor): (usize, &Actor)| actor.species.is_barrel() && actor.body().cell() == cell;
    game.maze.properties(cell).role == Some(Role::Barrel)
        && game.maze.is_on_storey_of_tile(place)
        && game.actors.near(center(cell)).any(is_barrel)
}

/// The extra cost of entering a place. `None` if it cannot be entered now.
fn entry_cost(game: &BotView, place: Place) -> Option<Cost> {
    let cell = place.cell;
    let properties = game.maze.properties(cell);
    let is_open = game.doors.openness(cell) > 0.0;
    let extra = match (game.maze.tile(cell), properties.role) {
        (tile, _) if tile.is_wall() => return None,
        (Tile::Pane { .. }, _) if game.field().pane(cell).is_none() => 0,
        (Tile::Pane { .. }, _) => properties.breaks.then_some(GLASS_COST)?,
        (_, Some(Role::Secret)) => is_open.then_some(0)?,
        (_, Some(Role::Lock(key))) => game.player.has_key(key).then_some(0)?,
        (Tile::Door { .. }, _) => {
            let stays_open = game.is_deathmatch() && properties.shut_by.is_some();
            let is_held = stays_open || game.switches.hold_open(&properties);
            (!properties.is_wired() || is_held).then_some(0)?
        }
        _ if game.field().obstacle_at(place).is_some() => return None,
        _ if has_barrel(game, place) => BARREL_COST,
        _ => 0,
    };
    Some(extra + HARM_COST * harm(game, place) as Cost)
}

/// The extra cost of one step of a crossing. `None` if it cannot be taken.
fn climb_cost(game: &BotView, step: [(Place, Headroom); 2]) -> Option<Cost> {
    let [near, far] = step.map(|(place, room)| Headroom {
        floor: floor_range(game, (place, room)).0,
        ..room
    });
    let (_, take_off) = floor_range(game, step[0]);
    if !near.shared_with(far).admits_from(take_off) {
        return None;
    }
    let rise = least_rise(game, step);
    let climb = if rise > MAX_STEP_HEIGHT {
        JUMP_COST
    } else if rise < -MAX_STEP_HEIGHT {
        (-rise * DROP_COST) as Cost
    } else {
        0
    };
    let [from, to] = step.map(|(place, _)| game.maze.zone_id(place));
    let is_boarding = game.maze.zones.get(to).mover.is_some() && from != to;
    Some(climb + if is_boarding { RIDE_COST } else { 0 })
}

fn step_cost(game: &BotView, crossing: &Crossing) -> Option<Cost> {
    // A door cannot be opened from far above it.
    let door = crossing.to().cell;
    let is_shut =
        matches!(game.maze.tile(door), Tile::Door { .. }) && game.doors.is_shut_or_closing(door);
    if is_shut
        && crossing
            .steps()
            .any(|step| least_rise(game, step) < -MAX_LEDGE_HEIGHT)
    {
        return None;
    }
    let climbs: Option<Cost> = crossing.steps().map(|step| climb_cost(game, step)).sum();
    Some(STEP_COST + entry_cost(game, crossing.to())? + climbs?)
}

#[derive(Clone, Copy)]
struct Arrival {
    cost: Cost,
    from: Place,
}

/// Which routes a search may take.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    Usual,
    /// Also routes through barrels, and between solid sprites.
    LastResort,
}

/// Yields each waypoint with its cost. One in an unknown cell is yielded, but not expanded.
pub(super) struct RouteSearch<'a> {
    game: &'a BotView<'a>,
    senses: &'a Senses,
    /// The extra cost of cells where the bot got stuck, by row and column.
    stuck_costs: &'a BTreeMap<(i32, i32), Cost>,
    effort: Effort,
    /// By layer.
    arrivals: Vec<Grid<Option<Arrival>>>,
    /// Each with its cell and its layer.
    queue: BinaryHeap<Reverse<(Cost, [i32; 2], usize)>>,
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
            arrivals: vec![Grid::new(game.maze.cells.size(), None); layers(game.field().ways())],
            queue: BinaryHeap::new(),
        };
        let start = standing_place(game);
        search.offer(start, start, 0);
        search
    }

    /// The route to `goal`, starting with the bot's own waypoint.
    pub fn route_to(&self, goal: Place) -> VecDeque<Place> {
        let mut route = VecDeque::from([goal]);
        while let Some(arrival) = self.arrival(route[0]).filter(|arrival| arrival.cost > 0) {
            route.push_front(arrival.from);
        }
        route
    }

    fn arrival(&self, place: Place) -> Option<Arrival> {
        self.arrivals[place.layer()][place.cell]
    }

    fn offer(&mut self, from: Place, to: Place, cost: Cost) {
        let is_better = |known: Option<Arrival>| known.is_none_or(|known| cost < known.cost);
        let arrivals = &mut self.arrivals[to.layer()];
        if arrivals.get(to.cell).is_some_and(is_better) {
            arrivals[to.cell] = Some(Arrival { cost, from });
            self.queue
                .push(Reverse((cost, to.cell.to_array(), to.layer())));
        }
    }

    fn stuck_cost(&self, cell: IVec2) -> Cost {
        self.stuck_costs
            .get(&(cell.y, cell.x))
            .copied()
            .unwrap_or(0)
    }

    fn squeeze_on(&mut self, from: Place, cost: Cost) {
        for (beyond, _) in squeezes_from(self.game, from) {
            if let Some(entry) = entry_cost(self.game, beyond) {
                self.offer(
                    from,
                    beyond,
                    cost + SQUEEZE_COST + entry + self.stuck_cost(beyond.cell),
                );
            }
        }
    }

    fn take_way(&mut self, from: Place, way: Way, cost: Cost) {
        let game = self.game;
        // A portal is not known to lead anywhere until it has been seen.
        let beside = from.cell + way.side;
        let next = if self.senses.knows(beside) {
            game.field().neighbour(from.cell, way.side)
        } else {
            beside
        };
        let cost = cost + self.stuck_cost(next);
        if !self.senses.knows(next) {
            if game.field().reaches_side(from, way.side) {
                self.offer(from, next.into(), cost + STEP_COST);
            }
        } else if let Some(crossing) = game.field().crossing(from, way)
            && let Some(step) = step_cost(game, &crossing)
            && (self.effort == Effort::LastResort || !has_barrel(game, crossing.to()))
        {
            self.offer(from, crossing.to(), cost + step);
        }
    }

    /// Steps across the corner that is clockwise from `side`, if both ways round it are plain.
    fn cut_corner(&mut self, from: Place, side: IVec2, cost: Cost) {
        let game = self.game;
        let corner = from.cell + side + side.perp();
        let way_round = |first: IVec2, second: IVec2| {
            let by = plain_step(game, from, first).filter(|by| self.senses.knows(by.cell))?;
            plain_step(game, by, second)
        };
        if self.senses.knows(corner)
            && self.stuck_cost(corner) == 0
            && game.maze.zone(from).mover.is_none()
            && let Some(to) = way_round(side, side.perp())
            && way_round(side.perp(), side) == Some(to)
        {
            self.offer(from, to, cost + DIAGONAL_COST);
        }
    }

    fn go_on(&mut self, from: Place, cost: Cost) {
        if self.effort == Effort::LastResort {
            self.squeeze_on(from, cost);
        }
        for &way in self.game.field().ways() {
            self.take_way(from, way, cost);
        }
        for side in SIDES {
            self.cut_corner(from, side, cost);
        }
    }
}

impl Iterator for RouteSearch<'_> {
    type Item = (Place, Cost);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Reverse((cost, cell, layer)) = self.queue.pop()?;
            let place = Place::in_layer(cell.into(), layer);
            if self
                .arrival(place)
                .is_some_and(|arrival| arrival.cost < cost)
            {
                continue;
            }
            if self.senses.knows(place.cell) {
                self.go_on(place, cost);
            }
            return Some((place, cost));
        }
    }
}

/// The bot's waypoint, or the nearest open neighbour if that holds a pane or a solid sprite.
pub(super) fn standing_place(game: &BotView) -> Place {
    let field = game.field();
    let body = game.player.body();
    // A route along a curved or slanted ledge keeps the bot at its rim for long.
    let rim = field.ledge_under(body).filter(|_| game.maze.has_shapes);
    let place = rim.unwrap_or_else(|| field.waypoint_of(body));
    if field.obstacle_at(place).is_none() {
        return place;
    }
    let distance = |other: &Place| field.anchor(*other).distance(body.position);
    let step = |&way: &Way| {
        let crossing = field.crossing(place, way).filter(Crossing::is_walkable)?;
        Some(crossing.to()).filter(|to| to.cell == place.cell + way.side)
    };
    let others = field.ways().iter().filter_map(step);
    others
        .filter(|&other| field.obstacle_at(other).is_none())
        .min_by(|one, other| distance(one).total_cmp(&distance(other)))
        .unwrap_or(place)
}

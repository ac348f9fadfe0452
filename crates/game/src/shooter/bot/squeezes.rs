//! Squeezes: paths between solid sprites and thin pillars, and along panes, which avoid the middles
//! of cells.

use std::collections::{HashMap, VecDeque};

use cub3d_format::body::{Headroom, Obstacle, RADIUS};
use cub3d_format::grid::SIDES;
use cub3d_format::place::Place;
use cub3d_format::shape::Shape;
use cub3d_format::spot::Spot;
use glam::{DVec2, IVec2};

use super::BotView;

/// The most spots in one search, so that the bot does not search a whole forest of sprites.
const MAX_SPOTS: usize = 256;

/// Each waypoint that a squeeze leads to from this one, with the points on the way.
pub(super) fn squeezes_from(game: &BotView, from: Place) -> Vec<(Place, VecDeque<DVec2>)> {
    let field = game.field();
    let cell = from.cell;
    let feet = field.room(from, field.anchor(from)).floor;
    let place_in = |cell: IVec2| game.maze.storey_for(cell.into(), feet);
    let obstacle = |cell: IVec2| match game.maze.piece(cell).map(|piece| piece.shape) {
        Some(Shape::Pillar(radius)) if radius <= 0.5 - RADIUS => Some(Obstacle::Post),
        Some(_) => Some(Obstacle::Block),
        None => field.obstacle_at(place_in(cell)),
    };
    let is_partial = |cell| matches!(obstacle(cell), Some(Obstacle::Post | Obstacle::Pane(_)));
    let has_partial =
        |side: IVec2| is_partial(cell + side) || is_partial(cell + side + side.perp());
    if !SIDES.into_iter().any(has_partial) {
        return Vec::new();
    }
    let room = |spot: Spot| {
        let rooms = spot
            .cells()
            .map(|cell| field.room(place_in(cell), spot.point()));
        rooms.fold(Headroom::BOUNDLESS, Headroom::shared_with)
    };
    let start = Spot::middle_of(cell);
    let mut came_from = HashMap::from([(start, start)]);
    let mut edge = VecDeque::from([start]);
    let mut squeezes = Vec::new();
    while let Some(from) = edge.pop_front().filter(|_| came_from.len() < MAX_SPOTS) {
        for to in from.neighbours(obstacle) {
            let is_narrow = to.cells().any(is_partial) || (from != start && to.cell().is_some());
            if came_from.contains_key(&to) || !is_narrow || !to.is_free(obstacle) {
                continue;
            }
            if !room(from).shared_with(room(to)).admits(room(from).floor) {
                continue;
            }
            came_from.insert(to, from);
            match to.cell() {
                Some(beyond) => squeezes.push((place_in(beyond), points_to(to, &came_from))),
                None => edge.push_back(to),
            }
        }
    }
    squeezes
}

fn points_to(end: Spot, came_from: &HashMap<Spot, Spot>) -> VecDeque<DVec2> {
    let before = |spot: &Spot| Some(came_from[spot]).filter(|before| before != spot);
    let spots: Vec<Spot> = std::iter::successors(Some(end), before).collect();
    spots.into_iter().rev().map(Spot::point).collect()
}

//! Following a route: through doors, glass, barrels and portals, between posts, up ledges, and on
//! lifts.

use std::collections::VecDeque;

use cub3d_format::body::Headroom;
use cub3d_format::grid::{SIDES, center};
use cub3d_format::maze::{Tile, Weapon};
use cub3d_format::place::Place;
use cub3d_format::zones::{EYE_HEIGHT, MAX_STEP_HEIGHT};
use glam::{DVec2, IVec2, dvec2};

use super::BotView;
use super::goals::{Goal, Goals};
use super::route::{has_barrel, is_plain, least_rise};
use super::senses::angle_to;
use super::squeezes::squeezes_from;
use crate::shooter::trace::{Ray, TraceMask};
use crate::shooter::{RADIUS, Usable, portals};
use crate::weapon::Stats;
use crate::{Button, Ticks, millis};

/// In cells: how far along the route the bot looks for a straight line.
const LOOK_AHEAD: usize = 7;
/// In cells: the bot sprints when it has this far to go in a straight line.
const SPRINT_DISTANCE: f64 = 2.5;
/// In cells: the bot has arrived when it is this near a point.
const ARRIVED: f64 = 0.12;
/// In cells: the bot jumps when it is this near the middle of a ledge's cell.
const TAKE_OFF: f64 = 0.95;
/// In degrees: the bot turns on the spot until its heading is off by less than this.
const WIDEST_VEER: f64 = 60.0;
const GLASS_AIM: f64 = 8.0;
const BARREL_AIM: f64 = 1.5;
/// In cells: far enough from a barrel to be outside its blast.
const BARREL_DISTANCE: f64 = 2.7;
/// In cells: a bot that has moved this far is not stuck.
const HEADWAY: f64 = 0.75;
/// How long the bot tries to leave one spot, and how long it waits for a moving floor.
const PATIENCE: Ticks = millis(3000);
const LIFT_PATIENCE: Ticks = millis(25_000);
/// How often the bot calls a lift that has not come by itself.
const LIFT_CALL_PERIOD: Ticks = millis(1500);
/// The sine of half the angle between adjacent directions of the eight that keys can give.
const KEY_THRESHOLD: f64 = 0.383;

/// What the bot wants to do this tick. Directions need not be normalised; zero means no input.
#[derive(Clone, Copy, Default)]
pub(super) struct BotIntent {
    pub walk: DVec2,
    pub look: DVec2,
    pub sprints: bool,
    pub press: Option<Button>,
}

/// The movement keys that best match a direction.
pub(super) fn keys_towards(game: &BotView, way: DVec2) -> impl Iterator<Item = Button> {
    let way = way.normalize_or_zero();
    let ahead = game.player.pose.forward();
    let wish = dvec2(ahead.dot(way), ahead.perp_dot(way));
    let shares = [
        (Button::Forward, wish.x),
        (Button::Back, -wish.x),
        (Button::Right, wish.y),
        (Button::Left, -wish.y),
    ];
    let held = shares
        .into_iter()
        .filter(|&(_, share)| share > KEY_THRESHOLD);
    held.map(|(button, _)| button)
}

/// Whether the bot can walk straight to a point, with no door, jump or hazard on the way.
pub(super) fn is_clear_walk(game: &BotView, to: DVec2) -> bool {
    end_of_walk(game, to).is_some()
}

/// The place that such a walk ends in.
fn end_of_walk(game: &BotView, to: DVec2) -> Option<Place> {
    let field = game.field();
    let body = game.player.body();
    // Over the rim of a deck, the floor under the bot's centre is not the one that it walks on.
    if game.maze.has_shapes && field.ledge_under(body).is_some() {
        return None;
    }
    let (middle, length) = Ray::between(body.position.extend(0.0), to.extend(0.0));
    let walk = |aside: f64| {
        let line = Ray {
            from: middle.from + middle.ahead.perp() * aside,
            ..middle
        };
        field
            .parts_along(line, length)
            .try_fold(field.place_of(body), |last, hit| {
                let point = line.at(hit.distance);
                let near = field.room(last, point);
                let next = game.maze.storey_for(hit.part(), near.floor);
                let is_open =
                    || is_plain(game, next) && near.is_walkable_with(field.room(next, point));
                (next == last || is_open()).then_some(next)
            })
    };
    // A little narrower than the body, which may be touching a wall.
    let shoulder = RADIUS * 0.9;
    walk(-shoulder).and(walk(shoulder))?;
    if game.maze.has_shapes {
        walk(0.0)
    } else {
        Some(to.floor().as_ivec2().into())
    }
}

#[derive(Default)]
pub(super) struct Steering {
    /// A point, not a cell, since a bot that is stuck on a border keeps crossing it.
    spot: DVec2,
    /// How long the bot has been trying to get away from `spot`.
    ticks_there: Ticks,
    /// The remaining points of a squeeze: a path between solid sprites or along a pane.
    waypoints: VecDeque<DVec2>,
}

impl Steering {
    pub fn is_squeezing(&self) -> bool {
        !self.waypoints.is_empty()
    }

    pub fn intent(&mut self, game: &BotView, goals: &mut Goals) -> BotIntent {
        if self.spot.distance(game.player.pose.position) > HEADWAY {
            self.spot = game.player.pose.position;
            self.ticks_there = 0;
        }
        self.ticks_there += 1;
        let Some((goal, &here)) = goals.current.zip(goals.route.front()) else {
            return BotIntent::default();
        };
        let next = goals.route.get(1).copied();
        let is_waiting = next.is_some_and(|next| must_wait(game, here, next));
        if self.ticks_there > if is_waiting { LIFT_PATIENCE } else { PATIENCE } {
            self.ticks_there = 0;
            self.waypoints.clear();
            goals.note_stuck();
            return BotIntent::default();
        }
        if let Some(intent) = self
            .squeeze(game, here, next)
            .or_else(|| clear_barrel(game, goals))
        {
            return intent;
        }
        match next {
            None => finish(goal, here, game),
            Some(next) if is_waiting => self.wait(game, here, next),
            Some(next) => {
                let ahead = goals.route.iter().take(LOOK_AHEAD).skip(1).rev();
                let mut anchors = ahead.map(|&place| (place, game.field().anchor(place)));
                match anchors.find(|&(place, anchor)| end_of_walk(game, anchor) == Some(place)) {
                    Some((_, anchor)) => stride(game, anchor),
                    None => step(game, here, next),
                }
            }
        }
    }

    /// Goes on with a squeeze, or starts one if the route's next waypoint is reached no other way.
    fn squeeze(&mut self, game: &BotView, here: Place, next: Option<Place>) -> Option<BotIntent> {
        if !self.is_squeezing() {
            let next = next.filter(|&next| !is_neighbour(game, here, next))?;
            let mut squeezes = squeezes_from(game, here).into_iter();
            (_, self.waypoints) = squeezes.find(|(beyond, _)| *beyond == next)?;
        }
        self.waypoints
            .pop_front_if(|point| way_to(game, *point) == DVec2::ZERO);
        Some(stride(game, *self.waypoints.front()?))
    }

    fn wait(&self, game: &BotView, here: Place, next: Place) -> BotIntent {
        let field = game.field();
        let is_still = |place: Place| {
            let zone = game.maze.zone_id(place);
            game.floors.shown(zone, 0.0) == game.floors.height(zone)
        };
        let calls = self.ticks_there.is_multiple_of(LIFT_CALL_PERIOD)
            && is_still(here)
            && is_still(next)
            && matches!(game.usable(game.player), None | Some(Usable::Lift(_)));
        BotIntent {
            walk: way_to(game, field.anchor(here)),
            look: field.anchor(next) - field.anchor(here),
            sprints: false,
            press: calls.then_some(Button::Use),
        }
    }
}

/// Whether `next` is one step from `here`, straight or diagonal.
fn is_neighbour(game: &BotView, here: Place, next: Place) -> bool {
    let field = game.field();
    let is_open = |by: IVec2| {
        let cell = here.cell + by;
        let is_pillar = game.maze.is_wall(game.maze.part_at(center(cell)))
            && game
                .maze
                .piece(cell)
                .is_some_and(|piece| piece.shape.corner().is_none());
        !is_pillar && field.obstacle_at(Place { cell, ..here }).is_none()
    };
    next.cell == here.cell
        || SIDES.into_iter().any(|side| {
            let is_aslant = next.cell == here.cell + side + side.perp()
                && is_open(side)
                && is_open(side.perp());
            is_aslant || field.neighbour(here.cell, side) == next.cell
        })
}

/// Shoots a barrel that stands on the route, from as far off as possible.
fn clear_barrel(game: &BotView, goals: &Goals) -> Option<BotIntent> {
    let mut ahead = goals.route.iter().take(LOOK_AHEAD);
    let barrel = *ahead.find(|&&place| has_barrel(game, place))?;
    let middle = center(barrel.cell);
    let middle = middle.extend(game.room(barrel, middle).floor + EYE_HEIGHT);
    let line_of_sight = game.line_of_sight(
        game.player.eye_position(),
        middle,
        LOOK_AHEAD as f64,
        TraceMask::Shot,
    )?;
    let way = line_of_sight.image.truncate() - game.player.pose.position;
    let loadout = &game.player.loadout;
    let is_loaded =
        |&weapon: &Weapon| loadout.arsenal.has(weapon) && loadout.ammunition(weapon) != Some(0);
    let guns = [Weapon::Pistol, Weapon::Shotgun, Weapon::Crossbow];
    let weapon = guns.into_iter().find(is_loaded).unwrap_or(Weapon::Fist);
    if way.length() > Stats::of(weapon).reach {
        return None;
    }
    let behind = game.player.pose.position - way.normalize_or_zero() * RADIUS * 2.0;
    let backs_off =
        weapon != Weapon::Fist && way.length() < BARREL_DISTANCE && is_clear_walk(game, behind);
    let press = if game.player.weapon_state.chosen == weapon {
        (!backs_off && angle_to(game, way).abs() < BARREL_AIM).then_some(Button::Attack)
    } else {
        Some(Stats::of(weapon).button)
    };
    Some(BotIntent {
        walk: if backs_off { -way } else { DVec2::ZERO },
        look: way,
        sprints: false,
        press,
    })
}

/// The offset to a point, or zero once the bot has arrived.
fn way_to(game: &BotView, point: DVec2) -> DVec2 {
    let way = point - game.player.pose.position;
    if way.length() > ARRIVED {
        way
    } else {
        DVec2::ZERO
    }
}

/// Whether waiting for a moving floor will make the step easier.
fn must_wait(game: &BotView, here: Place, next: Place) -> bool {
    let border = game.maze.nearest(next, game.field().anchor(here));
    let step = [here, next].map(|place| (place, game.room(place, border)));
    let rise = step[1].1.floor - step[0].1.floor;
    let moves = |place| game.maze.zone(place).mover.is_some();
    let easiest = least_rise(game, step).abs().max(MAX_STEP_HEIGHT);
    (moves(here) || moves(next)) && game.player.footing.is_grounded && rise.abs() > easiest + 0.01
}

fn stride(game: &BotView, to: DVec2) -> BotIntent {
    let way = to - game.player.pose.position;
    let faces_it = angle_to(game, way).abs() < WIDEST_VEER;
    BotIntent {
        walk: if faces_it { way } else { DVec2::ZERO },
        look: way,
        sprints: faces_it && way.length() > SPRINT_DISTANCE,
        press: None,
    }
}

/// Steps to a waypoint that may need a door opened, glass broken or a jump.
fn step(game: &BotView, here: Place, to: Place) -> BotIntent {
    let field = game.field();
    let next = to.cell;
    let Some((side, crossing)) = field.crossing_to(here, to) else {
        // The step is diagonal, which is clear only from the middle of this cell.
        return stride(game, field.anchor(here).lerp(field.anchor(to), 0.25));
    };
    let is_portal = portals::at(&game.maze, here.cell + side).is_some();
    let target = if is_portal {
        center(here.cell + side)
    } else {
        field.anchor(to)
    };
    let is_ledge = |[(_, near), (_, far)]: [(Place, Headroom); 2]| {
        far.floor > near.floor.max(game.player.footing.feet) + MAX_STEP_HEIGHT
    };
    let way = target - game.player.pose.position;
    let mut intent = stride(game, target);
    if matches!(game.maze.tile(next), Tile::Door { .. }) && game.doors.is_shut_or_closing(next) {
        intent.press =
            (game.usable(game.player) == Some(Usable::Door(next))).then_some(Button::Use);
    } else if field.pane(next).is_some() && angle_to(game, way).abs() < GLASS_AIM {
        intent.press = Some(match game.player.weapon_state.chosen {
            _ if !game.features.weapons => Button::Use,
            Weapon::Launcher | Weapon::Crossbow => Stats::of(Weapon::Fist).button,
            _ => Button::Attack,
        });
    } else if crossing.steps().any(is_ledge) && game.player.footing.is_grounded {
        intent.press = (is_portal || way.length() < TAKE_OFF).then_some(Button::Jump);
    }
    intent
}

/// Completes the goal from the last waypoint of the route.
fn finish(goal: Goal, here: Place, game: &BotView) -> BotIntent {
    match goal {
        Goal::Look(cell) | Goal::Leave(cell) => stride(game, center(cell)),
        Goal::Fetch(place) | Goal::Hunt(place) | Goal::Trip(place, _) => {
            stride(game, game.field().anchor(place))
        }
        Goal::Throw(switch, _) => {
            let is_in_hand =
                matches!(game.usable(game.player), Some(Usable::Switch(at, _)) if at == switch);
            BotIntent {
                walk: way_to(game, game.field().anchor(here)),
                look: center(switch) - game.player.pose.position,
                sprints: false,
                press: is_in_hand.then_some(Button::Use),
            }
        }
    }
}

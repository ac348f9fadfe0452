//! Wins a level through the public API alone, and writes the run for `cub3d replay`.
//!
//!     cargo run --release --example bot -- 01 win.replay
//!
//! It knows the whole map and never misses. On each tick it shoots the nearest enemy in sight, or
//! else takes a step towards the nearest thing that it wants.

use std::collections::{HashMap, VecDeque};
use std::error::Error;

use cub3d::{
    Ammunition, Button, Command, Difficulty, Game, GameOptions, Item, Level, MapCell, MapCellKind,
    Outcome, Player, Recording, TICKS_PER_SECOND, Thing, ThingKind, Weapon,
};
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
const MAX_TICKS: u64 = 15 * 60 * TICKS_PER_SECOND as u64;

// In cells.
const HIGHEST_STEP: f64 = 0.25;
const HIGHEST_JUMP: f64 = 0.75;
const BODY_HEIGHT: f64 = 0.75;
const FIRING_RANGE: f64 = 10.0;

/// The first move of a route. The two cells differ at a portal.
#[derive(Clone, Copy)]
struct Move {
    towards: IVec2,
    into: Storey,
}

/// A cell's floor, or the top of its deck.
#[derive(Clone, Copy)]
struct Storey {
    cell: MapCell,
    deck_top: Option<f64>,
}

impl Storey {
    /// The deck if it is no higher than `height`, and otherwise the floor.
    fn below(height: f64, cell: MapCell) -> Self {
        let deck_top = cell.deck().map(|[_, top]| top).filter(|&top| top <= height);
        Self { cell, deck_top }
    }

    fn under(position: [f64; 3], game: &Game) -> Self {
        let cell = DVec3::from(position).xy().floor().as_ivec2();
        Self::below(position[2] + HIGHEST_STEP, game.cell(cell.into()))
    }

    fn key(self) -> ([i32; 2], bool) {
        (self.cell.coordinates(), self.deck_top.is_some())
    }

    fn floor(self) -> f64 {
        self.deck_top.unwrap_or(self.cell.floor())
    }

    fn floor_range(self) -> [f64; 2] {
        self.deck_top
            .map_or(self.cell.floor_range(), |top| [top; 2])
    }

    fn ceiling(self) -> f64 {
        match (self.cell.deck(), self.deck_top) {
            (Some([bottom, _]), None) => bottom,
            _ => self.cell.ceiling(),
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let level = Level::built_in(&arguments.next().unwrap_or("01".into()))?;
    let mut options = GameOptions::default();
    options.difficulty = Difficulty::Easy;
    let mut game = Game::with_options(&level, options)?;
    let mut recording = Recording::new(&game);

    while game.outcome() == Outcome::Playing && game.ticks() < MAX_TICKS {
        let player = game.player().ok_or("it plays only .cub maps")?;
        let command = shoot(&game, &player).or_else(|| walk(&game, &player));
        let command = command.ok_or("it sees no way on")?;
        game.step(command);
        recording.push(command);
        for event in game.events().filter(|event| event.name() == "pickup") {
            println!(
                "tick {}: {}",
                game.ticks(),
                event.detail().unwrap_or_default()
            );
        }
    }
    if game.outcome() != Outcome::Won {
        return Err(format!("it did not win, and ended at {:.1?}", game.position()).into());
    }
    println!("won after {} ticks", game.ticks());
    if let Some(path) = arguments.next() {
        recording.save(path)?;
    }
    Ok(())
}

/// Turns at once to look this way.
fn facing(way: DVec2, player: &Player) -> Command {
    let bearing = way.x.atan2(-way.y).to_degrees();
    Command::default().turn(bearing - player.eye().angle())
}

fn shoot(game: &Game, player: &Player) -> Option<Command> {
    let eye = DVec3::from(player.eye().position());
    let way_to = |enemy: Thing| DVec3::from(enemy.position()) + DVec3::Z * 0.4 - eye;
    let is_in_sight = |way: &DVec3| {
        let wall = game.cast_ray(eye.into(), (*way).into());
        way.length() < FIRING_RANGE
            && way.z.abs() < way.xy().length()
            && wall.is_none_or(|wall| wall.distance() > way.length())
    };
    let is_enemy =
        |thing: &Thing| matches!(thing.kind(), ThingKind::Enemy(_)) && thing.health() > 0;
    let enemies = game.things().filter(is_enemy);
    let in_sight = enemies.map(way_to).filter(is_in_sight);
    let nearest = in_sight.min_by(|one, other| one.length().total_cmp(&other.length()))?;
    // An empty weapon is changed for a loaded one by the game itself.
    let is_armed = player.weapon() != Weapon::Fist || nearest.length() < 1.5;
    is_armed.then(|| facing(nearest.xy(), player).hold(Button::Attack))
}

fn walk(game: &Game, player: &Player) -> Option<Command> {
    let position = DVec3::from(player.position());
    let here = Storey::under(player.position(), game);
    let Move { towards, into } = first_move(game, player)?;
    let way = towards.as_dvec2() + 0.5 - position.xy();
    let rise = into.floor() - position.z;
    let mut command = facing(way, player);
    // A button has to be let go before it can be pressed again.
    let taps = game.ticks().is_multiple_of(2);

    let moves = |storey: Storey| storey.floor_range()[0] < storey.floor_range()[1];
    if is_open(into.cell.kind()) && (moves(here) || moves(into)) && rise.abs() > HIGHEST_STEP {
        let middle = IVec2::from(here.cell.coordinates()).as_dvec2() + 0.5 - position.xy();
        return Some(facing(middle, player).walk(0.0, 4.0 * middle.length()));
    }
    if taps && player.weapon() == Weapon::Fist {
        command = command.hold(Button::Weapon2);
    }
    let needs_use = matches!(
        into.cell.kind(),
        MapCellKind::Door | MapCellKind::Lock(_) | MapCellKind::Switch
    );
    if taps && needs_use && into.cell.openness() == 0.0 {
        command = command.hold(Button::Use);
    } else if taps && is_open(into.cell.kind()) && rise > HIGHEST_STEP {
        command = command.hold(Button::Jump);
    }
    Some(command.hold(Button::Forward))
}

fn is_open(kind: MapCellKind) -> bool {
    use MapCellKind::{Door, Floor, Gate, Lock};
    matches!(kind, Floor | Door | Gate | Lock(_))
}

fn is_wanted(item: Item, player: &Player) -> bool {
    match item {
        Item::Key(_) => true,
        Item::Weapon(weapon) => !player.has_weapon(weapon),
        Item::Medkit => player.health() < 50,
        Item::Ammunition(Ammunition::Bullets) => player.ammunition(Weapon::Pistol) < Some(16),
        _ => false,
    }
}

/// Breadth first, to the nearest wanted item, switch that is off, or exit. With none of those in
/// reach it goes to a shut gate, since whoever keeps that is likely to be near.
fn first_move(game: &Game, player: &Player) -> Option<Move> {
    let things = game.things().filter(|thing| match thing.kind() {
        ThingKind::Item(item) => is_wanted(item, player),
        kind => kind == ThingKind::Barrel && thing.health() > 0,
    });
    let things: HashMap<_, _> = things
        .map(|thing| (Storey::under(thing.position(), game).key(), thing.kind()))
        .collect();
    let start = Storey::under(player.position(), game);
    let mut first_moves = HashMap::from([(start.key(), None)]);
    let mut queue = VecDeque::from([start]);
    let mut to_gate = None;
    while let Some(from) = queue.pop_front() {
        let at = IVec2::from(from.cell.coordinates());
        let first_here: Option<Move> = first_moves[&from.key()];
        if let Some(ThingKind::Item(_)) = things.get(&from.key()) {
            return first_here.or(Some(Move {
                towards: at,
                into: from,
            }));
        }
        for towards in SIDES.map(|side| at + side) {
            let mut cell = game.cell(towards.into());
            if let MapCellKind::Portal(exit) = cell.kind() {
                cell = game.cell(exit);
            }
            let into = Storey::below(from.floor_range()[1] + HIGHEST_JUMP, cell);
            let first = first_here.or(Some(Move { towards, into }));
            match (cell.kind(), cell.openness()) {
                (MapCellKind::Exit, _) | (MapCellKind::Switch, 0.0) => return first,
                (MapCellKind::Gate, 0.0) => to_gate = to_gate.or(first),
                _ => {}
            }
            let is_free = things.get(&into.key()) != Some(&ThingKind::Barrel);
            if is_free && can_step(from, into, player) && !first_moves.contains_key(&into.key()) {
                first_moves.insert(into.key(), first);
                queue.push_back(into);
            }
        }
    }
    to_gate
}

fn can_step(from: Storey, into: Storey, player: &Player) -> bool {
    let may_enter = match into.cell.kind() {
        MapCellKind::Lock(key) => player.has_key(key),
        MapCellKind::Gate => into.cell.openness() > 0.0,
        kind => is_open(kind),
    };
    let [from_lowest, from_highest] = from.floor_range();
    let [into_lowest, _] = into.floor_range();
    let opening = from.ceiling().min(into.ceiling()) - from_lowest.max(into_lowest);
    may_enter
        && (into.deck_top.is_some() || into.cell.harm() == 0)
        && into_lowest - from_highest <= HIGHEST_JUMP
        && opening >= BODY_HEIGHT
}

//! The first-person game. A map with no campaign tiles is a quiet maze: nothing hurts, and
//! ammunition never runs out.
//!
//! Several players are on one side. They share keys and the map, and their weapons spare each
//! other. The level is won when one of them reaches the exit, and lost when all are dead. A match
//! changes these rules: see `matches.rs`.

mod actors;
mod aim;
mod attacks;
pub mod bestiary;
pub mod bot;
mod combat;
mod contacts;
mod digest;
mod doors;
mod enemies;
mod flight;
mod floors;
mod footing;
mod ground;
pub mod matches;
mod missiles;
mod movement;
mod paths;
mod phases;
#[warn(missing_docs)]
mod player;
mod playfield;
pub mod portals;
pub mod ray_query;
mod restore;
mod standing;
mod starts;
mod supplies;
mod survey;
mod switches;
mod targeting;
#[cfg(test)]
mod tests;
mod trace;
mod triggers;
mod usable;
mod walking;
mod waypoints;
pub mod weapons;

use std::collections::VecDeque;
use std::sync::Arc;

use cub3d_format::Features;
use cub3d_format::body::{Headroom, RADIUS};
use cub3d_format::grid::{Grid, center};
use cub3d_format::maze::{Maze, Role, Tile};
use cub3d_format::place::Place;
use cub3d_format::portal::Portal;
use cub3d_format::zones::Zone;

pub use cub3d_format::body::WALK_SPEED;
use glam::{DVec2, DVec3, IVec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use self::actors::Actors;
pub use self::actors::{Actor, species_of};
pub use self::combat::{DECAL_SIZE, SHARDS_SIZE};
use self::combat::{Decal, MAX_DECALS};
use self::doors::Doors;
use self::floors::Floors;
use self::matches::Match;
use self::missiles::Missile;
pub use self::missiles::MissileKind;
use self::movement::WHOLE_CELL;
use self::paths::{Routes, SearchMemory};
use self::player::Players;
pub use self::player::{Player, PlayerId, STEEPEST_PITCH};
use self::playfield::{BrokenPanes, Playfield};
pub use self::standing::Cause;
use self::supplies::Supplies;
pub use self::supplies::{FURY_TIME, LyingItem};
use self::switches::Switches;
use self::trace::TraceMask;
pub use self::usable::Usable;
pub use self::walking::STEP_LENGTH;
use crate::events::{EventKind, Events};
use crate::skipped_fields::{Constant, Scratch};
use crate::{Button, Difficulty, Input, Mode, Outcome, Setup, Ticks};

/// The room that a new game has for missiles, for doors that are not shut, and for broken panes.
/// Beyond it, a tick allocates.
const RESERVED: usize = 128;

/// How many of something have been dealt with, and how many there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    pub done: u32,
    pub total: u32,
}

/// A clear line to a point. `image` is the point's apparent position, which differs through a
/// portal.
#[derive(Clone, Copy)]
struct LineOfSight {
    image: DVec3,
    /// The portal that the line goes through.
    via: Option<Portal>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shooter {
    #[serde(skip)]
    pub maze: Constant<Maze>,
    #[serde(skip)]
    pub portals: Constant<Vec<Portal>>,
    #[serde(skip)]
    pub features: Features,
    pub is_campaign: bool,
    pub players: Players,
    pub supplies: Supplies,
    pub doors: Doors,
    pub floors: Floors,
    pub switches: Switches,
    pub broken: BrokenPanes,
    pub actors: Actors,
    pub missiles: Vec<Missile>,
    /// Bullet holes, oldest first.
    pub decals: VecDeque<Decal>,
    pub kills: Count,
    pub secrets: Count,
    pub outcome: Outcome,
    pub match_state: Option<Match>,
    /// Without panes, whatever can be seen can be shot at.
    has_panes: bool,
    time: Ticks,
    difficulty: Difficulty,
    /// The ways to each player, by id.
    routes: Vec<Routes>,
    /// The cells that any player has seen. `None` in a map that hides nothing. It is large and
    /// seldom changes, so clones of a game share it.
    seen: Option<Arc<Grid<bool>>>,
    random: Pcg32,
    #[serde(skip)]
    search_memory: Scratch<SearchMemory>,
    #[serde(skip)]
    floor_limits: Scratch<Vec<f64>>,
}

impl Shooter {
    pub(super) fn new(maze: Arc<Maze>, features: Features, setup: Setup) -> Self {
        let count = |wanted: &dyn Fn(Role) -> bool| Count {
            done: 0,
            total: maze.roles().filter(|&(_, role)| wanted(role)).count() as u32,
        };
        let has_enemies = setup.mode != Some(Mode::Deathmatch);
        let is_pane = |tile: &Tile| matches!(tile, Tile::Pane { .. });
        let mut game = Self {
            portals: Vec::from_iter(portals::all(&maze)).into(),
            features,
            is_campaign: maze.has_role(Role::is_actor),
            players: Players::default(),
            supplies: Supplies::new(&maze, setup.mode),
            doors: Doors::new(&maze, RESERVED),
            floors: Floors::new(&maze),
            switches: Switches::new(&maze),
            broken: BrokenPanes::with_capacity(RESERVED),
            actors: Actors::new(&maze, setup.mode),
            missiles: Vec::with_capacity(RESERVED),
            decals: VecDeque::with_capacity(MAX_DECALS),
            kills: count(&|role| has_enemies && matches!(role, Role::Enemy(..))),
            secrets: count(&|role| role == Role::Secret),
            outcome: Outcome::Playing,
            match_state: None,
            has_panes: maze.tiles.iter().any(is_pane),
            time: 0,
            difficulty: setup.difficulty,
            routes: Vec::new(),
            seen: None,
            random: Pcg32::seed_from_u64(setup.seed),
            search_memory: Scratch::default(),
            floor_limits: Scratch(Vec::with_capacity(maze.zones.all.len())),
            maze: maze.into(),
        };
        game.place_players(setup);
        if let Some(mode) = setup.mode {
            game.begin_match(mode, setup.match_options);
        }
        game.prepare_searches();
        if game.maze.mission.hides_unseen {
            game.seen = Some(Arc::new(game.first_survey(&game.players)));
        }
        game
    }

    /// `inputs` has one for each player, by id.
    pub(super) fn tick(&mut self, inputs: &[Input], events: &mut Events) {
        let has_heights = self.maze.zones.has_grid();
        self.time += 1;
        if !self.tick_match(inputs, events) {
            return;
        }
        if has_heights {
            self.move_floors(events);
        }
        for (id, &input) in self.players.ids().zip(inputs) {
            events.subject = Some(id);
            self.tick_player(id, input, events);
        }
        self.move_enemies(events);
        if has_heights {
            self.settle_actors();
        }
        self.move_missiles(events);
        events.subject = None;
        let is_occupied = |cell| is_occupied(&self.maze, cell, &self.players, &self.actors);
        self.doors.tick(is_occupied, events);
        self.survey();
        self.decide_outcome(events);
    }

    fn tick_player(&mut self, id: PlayerId, input: Input, events: &mut Events) {
        let has_heights = self.maze.zones.has_grid();
        if !self.players[id].is_alive {
            if has_heights {
                self.settle_corpse(id);
            }
            return self.tick_dead_player(id, input, events);
        }
        let player = &mut self.players[id];
        player.standing.protection = player.standing.protection.saturating_sub(1);
        player.fury = player.fury.saturating_sub(1);
        player.turn(input);
        self.walk(id, input, events);
        if has_heights {
            self.settle_player(id, input, events);
        }
        self.note_place(id, events);
        self.pick_up(id, events);
        if input.pressed(Button::Use) {
            self.press_use(id, events);
        }
        if self.features.weapons {
            self.handle_weapon(id, input, events);
        }
    }

    /// A player who dies in the tick of reaching the exit has not won.
    fn decide_outcome(&mut self, events: &mut Events) {
        for id in self.players.ids() {
            if !self.players[id].is_alive {
                continue;
            }
            events.subject = Some(id);
            let may_leave = self.outcome == Outcome::Playing && !self.is_deathmatch();
            let has_left = may_leave && self.try_exit(id, events);
            let player = &mut self.players[id];
            if player.loadout.health <= 0 {
                player.die();
                events.report(EventKind::Death, player.pose.position);
                self.count_frag(id);
            } else if has_left {
                self.outcome = Outcome::Won;
                events.report(EventKind::Win, player.pose.position);
            }
        }
        self.check_limits(events);
        if self.match_state.is_none() && self.players.living().next().is_none() {
            self.outcome = Outcome::Lost;
        }
    }

    /// The first player, who is the only one in a game of one.
    pub fn player(&self) -> &Player {
        &self.players[PlayerId::FIRST]
    }

    /// What an actor is called, at the start of a sentence.
    pub fn title_of<'a>(&'a self, actor: &'a Actor) -> &'a str {
        let breed = self.maze.breeds.get(&actor.tile);
        breed
            .and_then(|breed| breed.title.as_deref())
            .unwrap_or(actor.species.title)
    }

    /// Whether anything in the map can cost health.
    pub fn is_dangerous(&self) -> bool {
        let hurts = |zone: &Zone| zone.harm > 0;
        self.is_campaign || self.players_can_be_hit() || self.maze.zones.all.iter().any(hurts)
    }

    /// The headroom of a place at a point, as it is now.
    pub fn room(&self, place: Place, point: DVec2) -> Headroom {
        self.field().room(place, point)
    }

    fn field(&self) -> Playfield<'_> {
        Playfield {
            maze: &self.maze,
            doors: &self.doors,
            floors: &self.floors,
            broken: &self.broken,
        }
    }

    /// The shortest clear line between two points, straight or through one portal, if there is one
    /// shorter than `range`.
    fn line_of_sight(
        &self,
        from: DVec3,
        to: DVec3,
        range: f64,
        mask: TraceMask,
    ) -> Option<LineOfSight> {
        let mut nearest = None;
        let mut shortest = range;
        let mut try_way = |via: Option<Portal>| {
            let image = portals::image(via, to.truncate()).extend(to.z);
            let distance = image.distance(from);
            if distance < shortest && self.field().is_clear(from, image, via, mask) {
                shortest = distance;
                nearest = Some(LineOfSight { image, via });
            }
        };
        try_way(None);
        for &portal in self.portals.iter() {
            let offset = from.truncate() - portal.entrance.middle();
            let is_in_front = offset.dot(portal.entrance.side.as_dvec2()) >= 0.0;
            if is_in_front {
                try_way(Some(portal));
            }
        }
        nearest
    }

    fn roll(&mut self) -> f64 {
        roll(&mut self.random)
    }
}

/// A random number from 0 up to, but not including, 1.
fn roll(random: &mut Pcg32) -> f64 {
    f64::from(random.next_u32()) / (f64::from(u32::MAX) + 1.0)
}

/// Whether a body overlaps `cell`. A body that overlaps a portal also occupies the cell in front of
/// the other mouth.
fn is_occupied(maze: &Maze, cell: IVec2, players: &Players, actors: &Actors) -> bool {
    let far_mouths = portals::beside(maze, cell).map(|portal| portal.exit.cell);
    far_mouths.chain([cell]).any(|cell| {
        actors
            .near(center(cell))
            .map(|(_, actor)| actor.body())
            .chain(players.living().map(Player::body))
            .any(|body| body.overlaps(cell, WHOLE_CELL))
    })
}

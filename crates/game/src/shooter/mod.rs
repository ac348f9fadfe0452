//! The first-person game. A map with no campaign tiles is a quiet maze: nothing hurts, and
//! ammunition never runs out.

mod actors;
mod aim;
pub mod bestiary;
pub mod bot;
mod combat;
mod doors;
mod enemies;
mod flight;
mod floors;
mod footing;
mod ground;
mod missiles;
mod movement;
mod paths;
mod playfield;
pub mod portals;
pub mod ray_query;
mod supplies;
mod survey;
mod switches;
#[cfg(test)]
mod tests;
mod trace;
mod usable;
pub mod weapons;

use std::collections::VecDeque;
use std::sync::Arc;

use cub3d_format::Features;
use cub3d_format::digest::Digest;
use glam::{DVec2, DVec3, IVec2, dvec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use self::actors::Actors;
pub use self::actors::{Actor, species_of};
use self::combat::Decal;
pub use self::combat::{DECAL_SIZE, SHARDS_SIZE};
use self::doors::Doors;
use self::floors::Floors;
use self::footing::Footing;
use self::ground::GroundState;
use self::missiles::Missile;
pub use self::missiles::MissileKind;
use self::movement::{Body, WHOLE_CELL};
use self::paths::Paths;
use self::playfield::{AtLedge, BrokenPanes, Playfield};
use self::supplies::Supplies;
use self::switches::Switches;
use self::trace::{Ray, TraceMask};
pub use self::usable::Usable;

use cub3d_format::body::{RADIUS, SPRINT_FACTOR};
use cub3d_format::grid::{Grid, SIDES, center};
use cub3d_format::maze::{Maze, Pose, Role, Tile};
use cub3d_format::portal::Portal;
use cub3d_format::zones::{EYE_HEIGHT, MAX_STEP_HEIGHT};

use self::weapons::{Weapon, WeaponState};
use super::events::{EventKind, Events};
use super::{Button, Difficulty, Input, Outcome, Setup, TICKS_PER_SECOND, Ticks};
pub use cub3d_format::body::WALK_SPEED;

/// In degrees a tick.
const KEY_TURN_SPEED: f64 = 150.0 / TICKS_PER_SECOND as f64;
/// In degrees. Pitch shears the picture instead of rotating it, which looks wrong much beyond this.
pub const STEEPEST_PITCH: f64 = 30.0;
/// The distance between footsteps, in cells.
pub const STEP_LENGTH: f64 = 1.7;
/// The fraction of the way to the current speed that [`Motion::pace`] moves each tick.
const PACE_SMOOTHING: f64 = 0.15;
/// In cells, from the player's body.
const EXIT_REACH: f64 = 0.1;
/// How often touching an exit that a living boss seals is reported.
const SEALED_NOTICE_PERIOD: Ticks = TICKS_PER_SECOND / 2;

/// What the last tick changed, for drawing between two ticks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    pub step: DVec2,
    /// The turn from keys alone. Mouse turning is drawn before the tick that consumes it.
    pub key_turn: f64,
    /// The distance walked so far, and the recent speed. They time and size the weapon's bob.
    pub walked: f64,
    pub pace: f64,
}

/// How many of something have been dealt with, and how many there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

#[derive(Clone, Debug)]
pub struct Shooter {
    pub maze: Arc<Maze>,
    pub features: Features,
    pub is_campaign: bool,
    pub pose: Pose,
    pub footing: Footing,
    /// In degrees upwards. Autoaim means that no shot needs pitch, so the keyboard alone is enough.
    pub pitch: f64,
    pub motion: Motion,
    pub weapon_state: WeaponState,
    pub supplies: Supplies,
    pub doors: Doors,
    pub floors: Floors,
    pub switches: Switches,
    pub broken: BrokenPanes,
    pub portals: Vec<Portal>,
    pub actors: Actors,
    pub missiles: Vec<Missile>,
    /// Bullet holes, oldest first.
    pub decals: VecDeque<Decal>,
    pub kills: Count,
    pub secrets: Count,
    pub outcome: Outcome,
    /// Without panes, whatever can be seen can be shot at.
    has_panes: bool,
    time: Ticks,
    difficulty: Difficulty,
    ground_state: GroundState,
    /// `paths`, `flight_paths` and `seen` are large and seldom change, so clones of a game share
    /// them.
    paths: Arc<Paths>,
    flight_paths: Arc<Paths>,
    /// The cells that the player has seen. `None` in a map that hides nothing.
    seen: Option<Arc<Grid<bool>>>,
    random: Pcg32,
}

impl Shooter {
    pub(super) fn new(maze: Arc<Maze>, features: Features, setup: Setup) -> Self {
        let angle = wrap_angle(setup.angle.unwrap_or(maze.start.angle));
        let mut roles = maze
            .properties
            .iter()
            .filter_map(|properties| properties.role);
        let is_campaign = roles.any(Role::is_actor);
        let supplies = Supplies::new(&maze, setup.carried);
        let mut arms = supplies.loadout.arsenal.weapons();
        let weapon = arms.find(|&weapon| features.weapons && weapon != Weapon::Fist);
        let count = |wanted: fn(Role) -> bool| Count {
            done: 0,
            total: maze.roles().filter(|&(_, role)| wanted(role)).count() as u32,
        };
        let pose = Pose {
            position: setup.position.unwrap_or(maze.start.position),
            angle,
        };
        let mut game = Self {
            features,
            is_campaign,
            pose,
            footing: Footing::on(maze.zones.at(pose.cell()).floor_height),
            pitch: 0.0,
            motion: Motion::default(),
            weapon_state: WeaponState::holding(weapon.unwrap_or(Weapon::Fist)),
            supplies,
            doors: Doors::default(),
            floors: Floors::new(&maze),
            switches: Switches::new(&maze),
            broken: BrokenPanes::new(),
            portals: portals::all(&maze).collect(),
            actors: Actors::new(&maze),
            missiles: Vec::new(),
            decals: VecDeque::new(),
            kills: count(|role| matches!(role, Role::Enemy(..))),
            secrets: count(|role| role == Role::Secret),
            outcome: Outcome::Playing,
            has_panes: maze
                .tiles
                .iter()
                .any(|tile| matches!(tile, Tile::Pane { .. })),
            time: 0,
            difficulty: setup.difficulty,
            ground_state: GroundState::default(),
            paths: Arc::default(),
            flight_paths: Arc::default(),
            seen: None,
            random: Pcg32::seed_from_u64(setup.seed),
            maze,
        };
        if game.maze.mission.hides_unseen {
            game.seen = Some(Arc::new(game.first_survey()));
        }
        game
    }

    pub(super) fn tick(&mut self, input: Input, events: &mut Events) {
        let has_heights = self.maze.zones.has_grid();
        self.time += 1;
        if has_heights {
            self.move_floors(events);
        }
        self.turn(input);
        self.walk(input, events);
        if has_heights {
            self.settle_player(input, events);
        }
        self.pick_up(events);
        if input.pressed(Button::Use) {
            self.press_use(events);
        }
        if self.features.weapons {
            self.handle_weapon(input, events);
        }
        self.move_enemies(events);
        if has_heights {
            self.settle_actors();
        }
        self.move_missiles(events);
        let player = self.body();
        let is_occupied = |cell| is_occupied(&self.maze, cell, player, &self.actors);
        self.doors.tick(is_occupied, events);
        self.survey();
        self.try_exit(events);
        if self.supplies.loadout.health <= 0 {
            self.outcome = Outcome::Lost;
        }
    }

    /// Whether anything in the map can cost health.
    pub fn is_dangerous(&self) -> bool {
        self.is_campaign || self.maze.zones.all.iter().any(|zone| zone.harm > 0)
    }

    fn field(&self) -> Playfield<'_> {
        Playfield {
            maze: &self.maze,
            doors: &self.doors,
            floors: &self.floors,
            broken: &self.broken,
        }
    }

    fn eye(&self) -> DVec3 {
        self.pose.position.extend(self.footing.feet + EYE_HEIGHT)
    }

    /// A ray from the eye, `aside` degrees to the right of ahead and `up` degrees above level.
    fn eye_line(&self, aside: f64, up: f64) -> Ray {
        let aim = Pose {
            angle: self.pose.angle + aside,
            ..self.pose
        };
        Ray {
            from: aim.position,
            ahead: aim.forward(),
            height: self.eye().z,
            slope: libm::tan(up.to_radians()),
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
        for &portal in &self.portals {
            let offset = from.truncate() - portal.entrance.middle();
            let is_in_front = offset.dot(portal.entrance.side.as_dvec2()) >= 0.0;
            if is_in_front {
                try_way(Some(portal));
            }
        }
        nearest
    }

    fn turn(&mut self, input: Input) {
        self.motion.key_turn =
            KEY_TURN_SPEED * f64::from(input.axis(Button::TurnLeft, Button::TurnRight));
        self.pose.angle = wrap_angle(self.pose.angle + self.motion.key_turn + input.command.turn);
        self.pitch = (self.pitch + input.command.pitch).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
    }

    /// The step that the player asks for.
    fn wanted_step(&self, input: Input) -> DVec2 {
        let [right, ahead] = input.command.stick;
        let keys = dvec2(
            input.axis(Button::Back, Button::Forward).into(),
            input.axis(Button::Left, Button::Right).into(),
        );
        let factor = if self.features.sprint && input.holds(Button::Sprint) {
            SPRINT_FACTOR
        } else {
            1.0
        };
        let wish = (keys + dvec2(ahead, right)).clamp_length_max(1.0);
        self.pose.forward().rotate(wish) * WALK_SPEED * factor
    }

    fn walk(&mut self, input: Input, events: &mut Events) {
        let step = self.wanted_step(input);
        let from = self.pose.position;
        if step != DVec2::ZERO {
            let others = self.actors.bodies_near(&self.portals, from, None, None);
            self.pose.position = self
                .field()
                .slide(self.body(), step, &others, AtLedge::Falls);
        }
        self.motion.step = self.pose.position - from;
        if let Some(portal) = portals::entered(&self.maze, self.pose.position) {
            self.go_through(portal, events);
        }
        let motion = &mut self.motion;
        let distance = motion.step.length();
        motion.pace += (distance - motion.pace) * PACE_SMOOTHING;
        if motion.walked % STEP_LENGTH + distance >= STEP_LENGTH && self.footing.is_grounded {
            events.report(EventKind::Step, from);
        }
        motion.walked += distance;
    }

    fn go_through(&mut self, portal: Portal, events: &mut Events) {
        self.pose = portals::emerge_facing(portal, self.pose);
        self.pose.angle = wrap_angle(self.pose.angle);
        self.motion.step = portal.turn(self.motion.step);
        events.report(EventKind::Warp, self.pose.position);
        // Enemies that were watching would otherwise lose the player until their next line-of-sight
        // check.
        for index in 0..self.actors.list.len() {
            if self.actors.list[index].sees_player {
                self.look(index);
            }
        }
    }

    fn body(&self) -> Body {
        Body {
            position: self.pose.position,
            radius: RADIUS,
            feet: self.footing.feet,
        }
    }

    fn pick_up(&mut self, events: &mut Events) {
        let is_level = |cell: IVec2| is_level(&self.maze, &self.floors, cell, self.footing);
        let position = self.pose.position;
        let found = self
            .supplies
            .pick_up(position, is_level, self.difficulty, events);
        if let Some(weapon) = found {
            self.weapon_state.chosen = weapon;
            events.report(EventKind::NewWeapon(weapon), position);
        }
    }

    /// Walking up to an exit ends the level, unless a boss lives.
    fn try_exit(&mut self, events: &mut Events) {
        if !is_level(&self.maze, &self.floors, self.pose.cell(), self.footing) {
            return;
        }
        let reach = Body {
            radius: RADIUS + EXIT_REACH,
            ..self.body()
        };
        let is_touched = |&cell: &IVec2| {
            self.maze.properties(cell).role == Some(Role::Exit) && reach.overlaps(cell, WHOLE_CELL)
        };
        let neighbours = SIDES.map(|side| self.pose.cell() + side);
        let Some(exit) = neighbours.into_iter().find(is_touched) else {
            return;
        };
        if self.actors.boss().is_none() {
            self.outcome = Outcome::Won;
        } else if self.time.is_multiple_of(SEALED_NOTICE_PERIOD) {
            events.report(EventKind::Sealed, center(exit));
        }
    }

    fn roll(&mut self) -> f64 {
        roll(&mut self.random)
    }

    /// Motion and decals are only drawn, so they are left out.
    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.floats([
            self.pose.position.x,
            self.pose.position.y,
            self.pose.angle,
            self.pitch,
        ]);
        let next_random = self.random.clone().next_u32();
        digest.ints([
            self.kills.done.into(),
            self.secrets.done.into(),
            self.difficulty as i64,
            next_random.into(),
        ]);
        for missile in &self.missiles {
            digest.floats(missile.position.truncate().to_array());
        }
        self.doors.digest(digest);
        self.weapon_state.digest(digest);
        self.supplies.digest(digest);
        self.actors.digest(digest);
        // A map without these features adds nothing to the hash. Recordings depend on that.
        self.floors.digest(digest);
        self.switches.digest(digest);
        digest.cells(self.broken.iter().map(|&(y, x)| IVec2::new(x, y)));
        if self.maze.zones.has_grid() {
            self.digest_heights(digest);
        }
    }

    fn digest_heights(&self, digest: &mut Digest) {
        self.footing.digest(digest);
        digest.ints([
            self.ground_state.jump_buffer.into(),
            self.ground_state.harm.into(),
        ]);
        for actor in &self.actors.list {
            actor.footing.digest(digest);
        }
        for missile in &self.missiles {
            digest.floats([missile.position.z]);
        }
    }
}

/// A random number from 0 up to, but not including, 1.
fn roll(random: &mut Pcg32) -> f64 {
    f64::from(random.next_u32()) / 2f64.powi(32)
}

/// Wraps an angle into the range from 0 up to, but not including, 360 degrees.
fn wrap_angle(degrees: f64) -> f64 {
    // A tiny negative angle rounds up to 360 itself, hence the second remainder.
    degrees.rem_euclid(360.0) % 360.0
}

/// Whether a cell's floor is within a step of a body's feet.
fn is_level(maze: &Maze, floors: &Floors, cell: IVec2, footing: Footing) -> bool {
    (floors.height(maze.zones.id_at(cell)) - footing.feet).abs() <= MAX_STEP_HEIGHT
}

/// Whether a body overlaps `cell`. A body that overlaps a portal also occupies the cell in front of
/// the other mouth.
fn is_occupied(maze: &Maze, cell: IVec2, player: Body, actors: &Actors) -> bool {
    let far_mouths = portals::beside(maze, cell).map(|portal| portal.exit.cell);
    far_mouths.chain([cell]).any(|cell| {
        actors
            .near(center(cell))
            .map(|(_, actor)| actor.body())
            .chain([player])
            .any(|body| body.overlaps(cell, WHOLE_CELL))
    })
}

//! One player of a `.cub` map.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use cub3d_format::body::{RADIUS, SPRINT_FACTOR, WALK_SPEED};
use cub3d_format::digest::Digest;
use cub3d_format::maze::Pose;
use cub3d_format::zones::EYE_HEIGHT;
use cub3d_format::{Features, KeyColor, Weapon};
use glam::{DVec2, DVec3, dvec2};
use serde::{Deserialize, Serialize};

use super::footing::Footing;
use super::ground::GroundState;
use super::movement::Body;
use super::standing::Standing;
use super::trace::Ray;
use super::triggers::Reading;
use super::weapons::WeaponState;
use crate::{Button, Input, Loadout, TICKS_PER_SECOND, Ticks, Viewpoint};

/// In degrees a tick.
const KEY_TURN_SPEED: f64 = 150.0 / TICKS_PER_SECOND as f64;
/// In degrees. Pitch shears the picture instead of rotating it, which looks wrong much beyond this.
pub const STEEPEST_PITCH: f64 = 30.0;
const FURY_FACTOR: i32 = 2;

/// A player's place in the game's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(#[doc(hidden)] pub u8);

impl PlayerId {
    /// The player of a game of one.
    pub const FIRST: Self = Self(0);

    /// The index in [`Game::players`](crate::Game::players).
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What the last tick changed, for drawing between two ticks.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Motion {
    pub step: DVec2,
    /// The turn from keys alone. Mouse turning is drawn before the tick that consumes it.
    pub key_turn: f64,
    /// The distance walked so far, and the recent speed. They time and size the weapon's bob.
    pub walked: f64,
    pub pace: f64,
}

/// A player of a `.cub` map, as of one tick.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Player {
    #[doc(hidden)]
    pub id: PlayerId,
    #[doc(hidden)]
    pub pose: Pose,
    #[doc(hidden)]
    pub footing: Footing,
    /// In degrees upwards. Autoaim means that no shot needs pitch, so the keyboard alone is enough.
    #[doc(hidden)]
    pub pitch: f64,
    #[doc(hidden)]
    pub motion: Motion,
    #[doc(hidden)]
    pub weapon_state: WeaponState,
    #[doc(hidden)]
    pub loadout: Loadout,
    #[doc(hidden)]
    pub standing: Standing,
    /// How long the player's fury still lasts.
    #[doc(hidden)]
    pub fury: Ticks,
    pub(super) keys: [bool; KeyColor::NAMED.len()],
    pub(super) ground_state: GroundState,
    pub(super) reading: Reading,
    /// Cleared at the end of the tick that takes the last health. Until then, a medkit still helps.
    #[doc(hidden)]
    pub is_alive: bool,
}

impl Player {
    pub(super) fn new(
        id: PlayerId,
        pose: Pose,
        floor: f64,
        loadout: Loadout,
        features: Features,
    ) -> Self {
        let mut weapons = loadout.arsenal.weapons();
        let weapon = weapons.find(|&weapon| features.weapons && weapon != Weapon::Fist);
        Self {
            id,
            pose: Pose {
                angle: wrap_angle(pose.angle),
                ..pose
            },
            footing: Footing::on(floor),
            pitch: 0.0,
            motion: Motion::default(),
            weapon_state: WeaponState::holding(weapon.unwrap_or(Weapon::Fist)),
            loadout,
            standing: Standing::default(),
            fury: 0,
            keys: Default::default(),
            ground_state: GroundState::default(),
            reading: Reading::default(),
            is_alive: true,
        }
    }

    /// Which of the game's players this is.
    pub fn id(&self) -> PlayerId {
        self.id
    }

    /// The position of the feet, in cells: east, south and up.
    pub fn position(&self) -> [f64; 3] {
        self.feet().to_array()
    }

    /// Where the eye is, and which way it looks. For a moment after a step up or down, the game's
    /// own camera lags a little below or above this.
    pub fn eye(&self) -> Viewpoint {
        Viewpoint::new(self.eye_position().to_array(), self.pose.angle).with_pitch(self.pitch)
    }

    /// Whether the player lives. A dead one takes no commands, and is in nobody's way.
    pub fn is_alive(&self) -> bool {
        self.is_alive
    }

    /// Whether somebody has this player's seat. Only a hosted match has empty ones.
    pub fn is_present(&self) -> bool {
        !self.standing.is_absent
    }

    /// The score in a match: 1 for each rival killed, and -1 for each friend. In a deathmatch, a
    /// death that no rival caused is -1 too.
    pub fn frags(&self) -> i32 {
        self.standing.frags
    }

    /// How many enemies the player has killed.
    pub fn kills(&self) -> u32 {
        self.standing.kills
    }

    /// How often the player has died.
    pub fn deaths(&self) -> u32 {
        self.standing.deaths
    }

    /// Health, from 0 to 100.
    pub fn health(&self) -> u32 {
        self.loadout.health as u32
    }

    /// Armour, from 0 to 100.
    pub fn armour(&self) -> u32 {
        self.loadout.armour as u32
    }

    /// The weapon in hand, or the one being switched to.
    pub fn weapon(&self) -> Weapon {
        self.weapon_state.chosen
    }

    /// Whether the player has this weapon.
    pub fn has_weapon(&self, weapon: Weapon) -> bool {
        self.loadout.arsenal.has(weapon)
    }

    /// The rounds for a weapon. `None` for the fist.
    pub fn ammunition(&self, weapon: Weapon) -> Option<u32> {
        self.loadout.ammunition(weapon).map(|rounds| rounds as u32)
    }

    /// Whether the player has this key. A key that one player finds, all have.
    pub fn has_key(&self, key: KeyColor) -> bool {
        self.keys[key as usize]
    }

    /// What an attack of this player's does to somebody else.
    pub(super) fn damage_dealt(&self, damage: i32) -> i32 {
        if self.fury > 0 {
            damage * FURY_FACTOR
        } else {
            damage
        }
    }

    pub(super) fn feet(&self) -> DVec3 {
        self.pose.position.extend(self.footing.feet)
    }

    pub(super) fn eye_position(&self) -> DVec3 {
        self.pose.position.extend(self.footing.feet + EYE_HEIGHT)
    }

    /// A ray from the eye, `aside` degrees to the right of ahead and `up` degrees above level.
    pub(super) fn eye_line(&self, aside: f64, up: f64) -> Ray {
        let aim = Pose {
            angle: self.pose.angle + aside,
            ..self.pose
        };
        Ray {
            from: aim.position,
            ahead: aim.forward(),
            height: self.eye_position().z,
            slope: libm::tan(up.to_radians()),
        }
    }

    pub(super) fn body(&self) -> Body {
        Body {
            position: self.pose.position,
            radius: RADIUS,
            feet: self.footing.feet,
        }
    }

    pub(super) fn turn(&mut self, input: Input) {
        self.motion.key_turn =
            KEY_TURN_SPEED * f64::from(input.axis(Button::TurnLeft, Button::TurnRight));
        self.pose.angle = wrap_angle(self.pose.angle + self.motion.key_turn + input.command.turn);
        self.pitch = (self.pitch + input.command.pitch).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
    }

    /// The step that the player asks for.
    pub(super) fn wanted_step(&self, input: Input, features: Features) -> DVec2 {
        let [right, ahead] = input.command.stick;
        let keys = dvec2(
            input.axis(Button::Back, Button::Forward).into(),
            input.axis(Button::Left, Button::Right).into(),
        );
        let factor = if features.sprint && input.holds(Button::Sprint) {
            SPRINT_FACTOR
        } else {
            1.0
        };
        let wish = (keys + dvec2(ahead, right)).clamp_length_max(1.0);
        self.pose.forward().rotate(wish) * WALK_SPEED * factor
    }

    pub(super) fn die(&mut self) {
        self.is_alive = false;
        self.fury = 0;
        self.standing.deaths = self.standing.deaths.saturating_add(1);
        self.standing.ticks_dead = 0;
        self.stand_still();
    }

    pub(super) fn stand_still(&mut self) {
        self.motion.step = DVec2::ZERO;
        self.motion.key_turn = 0.0;
        self.motion.pace = 0.0;
        self.footing.start_tick();
    }

    pub(super) fn digest_pose(&self, digest: &mut Digest) {
        let Pose { position, angle } = self.pose;
        digest.floats([position.x, position.y, angle, self.pitch]);
    }

    pub(super) fn digest_height(&self, digest: &mut Digest) {
        self.footing.digest(digest);
        let GroundState {
            jump_buffer,
            damage_remainder,
            ..
        } = self.ground_state;
        digest.ints([jump_buffer.into(), damage_remainder.into()]);
    }
}

/// Wraps an angle into the range from 0 up to, but not including, 360 degrees.
pub(super) fn wrap_angle(degrees: f64) -> f64 {
    // A tiny negative angle rounds up to 360 itself, hence the second remainder.
    degrees.rem_euclid(360.0) % 360.0
}

/// A game's players, in the order of their ids. There is at least one.
#[doc(hidden)]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Players(pub(super) Vec<Player>);

impl Players {
    pub fn ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.0.len() as u8).map(PlayerId)
    }

    pub fn present(&self) -> impl Iterator<Item = &Player> + Clone {
        self.0.iter().filter(|player| player.is_present())
    }

    pub fn living(&self) -> impl Iterator<Item = &Player> + Clone {
        self.0.iter().filter(|player| player.is_alive)
    }
}

impl Deref for Players {
    type Target = [Player];

    fn deref(&self) -> &[Player] {
        &self.0
    }
}

impl DerefMut for Players {
    fn deref_mut(&mut self) -> &mut [Player] {
        &mut self.0
    }
}

impl Index<PlayerId> for Players {
    type Output = Player;

    fn index(&self, id: PlayerId) -> &Player {
        &self.0[id.index()]
    }
}

impl IndexMut<PlayerId> for Players {
    fn index_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self.0[id.index()]
    }
}

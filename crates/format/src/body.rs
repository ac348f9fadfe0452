//! The player's body: its size, speed and jump, and what blocks it.
//!
//! This is the only definition of where a body can move. The game rules, the bot's planner and
//! `check` all use it. Lengths are in cells.

use glam::{DVec2, dvec2};

use super::maze::{PanelAxis, Tile, TileProperties};
pub use super::zones::{BODY_HEIGHT, EYE_HEIGHT, MAX_LEDGE_HEIGHT, MAX_STEP_HEIGHT};

pub const TICKS_PER_SECOND: u32 = 60;
const TICKS: f64 = TICKS_PER_SECOND as f64;

/// Small enough to take a doorway without aiming.
pub const RADIUS: f64 = 0.25;
/// In cells per tick.
pub const WALK_SPEED: f64 = 3.5 / TICKS;
pub const SPRINT_FACTOR: f64 = 2.0;
/// In cells per tick squared.
pub const GRAVITY: f64 = 14.0 / (TICKS * TICKS);
/// In cells per tick.
pub const MAX_FALL_SPEED: f64 = 15.0 / TICKS;
/// A jump onto a ledge ends with a step up. The margin gives time to get onto the highest ledge,
/// and is less than the 1/16 cell that would reach a higher one.
pub const JUMP_HEIGHT: f64 = MAX_LEDGE_HEIGHT - MAX_STEP_HEIGHT + 0.055;
/// Range of the use key, measured to the edge of the target's cell. It is enough to reach a door
/// diagonally from anywhere in the cell in front of it.
pub const USE_REACH: f64 = 1.25;
/// Tolerance for comparing heights, since a moving floor's height is inexact.
pub const HEIGHT_EPSILON: f64 = 1e-9;

const PANE_THICKNESS: f64 = 0.0625;
/// A solid sprite leaves this much of its cell free on each side.
const POST_INSET: f64 = 0.3;

/// What blocks a body at every height, even under the sky.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// A wall, or a door that is not open.
    Block,
    /// A solid sprite.
    Post,
    Pane(PanelAxis),
}

impl Obstacle {
    /// The tile's obstacle before any door has been opened or any pane broken. A piece of wall
    /// is not one: it is a wall in one part of its cell.
    #[inline]
    pub fn of(tile: &Tile, properties: &TileProperties) -> Option<Self> {
        match *tile {
            Tile::Piece(_) => None,
            Tile::Floor | Tile::Sprite { .. } => properties.solid.then_some(Self::Post),
            Tile::Pane { span, .. } => Some(Self::Pane(span)),
            _ => Some(Self::Block),
        }
    }

    /// How far the obstacle's sides are inset from the sides of its cell.
    #[inline]
    pub fn inset(self) -> DVec2 {
        let beside_pane = (1.0 - PANE_THICKNESS) / 2.0;
        match self {
            Self::Block => DVec2::ZERO,
            Self::Post => DVec2::splat(POST_INSET),
            Self::Pane(PanelAxis::EastWest) => dvec2(0.0, beside_pane),
            Self::Pane(PanelAxis::NorthSouth) => dvec2(beside_pane, 0.0),
        }
    }
}

/// The space above a floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Headroom {
    pub floor: f64,
    /// Infinite under the sky.
    pub roof: f64,
}

impl Headroom {
    pub const BOUNDLESS: Self = Self {
        floor: f64::NEG_INFINITY,
        roof: f64::INFINITY,
    };

    /// The headroom of a body that overlaps both spaces.
    #[inline]
    pub fn shared_with(self, other: Self) -> Self {
        Self {
            floor: self.floor.max(other.floor),
            roof: self.roof.min(other.roof),
        }
    }

    /// The greatest foot height at which a body still fits under the roof.
    #[inline]
    pub fn highest_feet(self) -> f64 {
        self.roof - BODY_HEIGHT
    }

    /// Whether a body fits between the floor and the roof.
    pub fn fits_body(self) -> bool {
        self.admits(self.floor)
    }

    /// Whether a body can walk both ways between this space and another.
    #[inline]
    pub fn is_walkable_with(self, other: Self) -> bool {
        self.shared_with(other).admits(self.floor.min(other.floor))
    }

    /// Whether a body can come in from the side with its feet at this height.
    #[inline]
    pub fn admits(self, feet: f64) -> bool {
        self.floor <= feet + MAX_STEP_HEIGHT + HEIGHT_EPSILON
            && self.floor.max(feet) <= self.highest_feet() + HEIGHT_EPSILON
    }

    /// Whether a body can enter with its feet at this height or any lower one.
    pub fn admits_up_to(self, feet: f64) -> bool {
        self.admits(feet.min(self.highest_feet()))
    }

    /// Whether a body can enter by a step, a drop or a jump from a floor of this height.
    pub fn admits_from(self, floor: f64) -> bool {
        self.admits_up_to(floor + JUMP_HEIGHT)
    }
}

/// The ticks that a jump takes to gain `rise`, or to reach its apex if that is lower.
pub(crate) fn rising_time(rise: f64) -> f64 {
    let before_top = |height: f64| (2.0 * height.max(0.0) / GRAVITY).sqrt();
    before_top(JUMP_HEIGHT) - before_top(JUMP_HEIGHT - rise.max(0.0))
}

/// How far a body has fallen `ticks` after its apex.
pub fn fall(ticks: f64) -> f64 {
    let speeding_up = ticks.clamp(0.0, MAX_FALL_SPEED / GRAVITY);
    GRAVITY / 2.0 * (speeding_up * speeding_up) + MAX_FALL_SPEED * (ticks - speeding_up).max(0.0)
}

//! What to draw, and from where.

use cub3d_format::{Error, Level};
use glam::DVec3;

use crate::{Game, PlayerId};

/// In degrees. Beyond this, a sheared picture is all floor or all sky.
const STEEPEST_PITCH: f64 = 60.0;
/// In cells: twice the height of a map's highest possible ceiling.
const HIGHEST_EYE: f64 = 32.0;

/// A camera that stands anywhere in the open part of a `.cub` map.
#[doc(alias = "Camera")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    position: DVec3,
    angle: f64,
    pitch: f64,
}

impl Viewpoint {
    /// A level camera, with no pitch. `position` is in cells east, south and up, and `angle` is in
    /// compass degrees: 0 is north and 90 east. A player's eye is 0.5 above the floor.
    pub fn new(position: [f64; 3], angle: f64) -> Self {
        Self {
            position: position.into(),
            angle,
            pitch: 0.0,
        }
    }

    /// Returns this viewpoint pitched up by this many degrees, or down if negative: 60 at most. The
    /// picture is sheared and not rotated, so walls stay upright.
    #[must_use]
    pub fn with_pitch(self, pitch: f64) -> Self {
        Self { pitch, ..self }
    }

    /// The position, in cells east, south and up.
    pub fn position(&self) -> [f64; 3] {
        self.position.to_array()
    }

    /// The heading, in compass degrees.
    pub fn angle(&self) -> f64 {
        self.angle
    }

    /// The pitch, in degrees upwards.
    pub fn pitch(&self) -> f64 {
        self.pitch
    }

    /// The view from here of a level at its start, with no player.
    pub fn in_level(self, level: &Level) -> Sight<'_> {
        Sight {
            level,
            game: None,
            player: PlayerId::FIRST,
            viewpoint: Some(self),
        }
    }

    /// The view from here of a game, the player included.
    pub fn in_game(self, game: &Game) -> Sight<'_> {
        Sight {
            viewpoint: Some(self),
            ..game.into()
        }
    }

    /// Refuses a viewpoint that no picture of this game can be drawn from.
    #[doc(hidden)]
    pub fn check(self, game: &Game) -> Result<(), Error> {
        if game.level.tile_game().is_some() {
            return Err(Error::Unsupported("a viewpoint needs a `.cub` map".into()));
        }
        let is_finite = self.position.is_finite() && self.angle.is_finite();
        if !(is_finite && self.pitch.abs() <= STEEPEST_PITCH) {
            return Err(Error::Input(format!(
                "a viewpoint's numbers must be finite, and its pitch within {STEEPEST_PITCH} degrees"
            )));
        }
        if let Some(obstacle) = self.obstacle(game) {
            let DVec3 { x, y, z } = self.position;
            return Err(Error::Placement(format!(
                "cannot look from {x},{y},{z}: that is {obstacle}"
            )));
        }
        Ok(())
    }

    fn obstacle(self, game: &Game) -> Option<&'static str> {
        let shooter = game.state.shooter()?;
        let (point, height) = (self.position.truncate(), self.position.z);
        let place = shooter.maze.storey_at(shooter.maze.part_at(point), height);
        let room = shooter.room(place, point);
        let deck = shooter.maze.zone(place).deck.as_ref();
        if shooter.maze.is_wall(place) {
            Some("in a wall, or outside the map")
        } else if deck.is_some_and(|deck| (deck.bottom..=deck.top).contains(&height)) {
            Some("in a deck")
        } else if height <= room.floor {
            Some("not above the floor")
        } else if height >= room.roof.min(HIGHEST_EYE) {
            Some("not below the ceiling")
        } else {
            None
        }
    }
}

/// What to draw. A `&Game` converts into its first player's view, and [`Game::seen_by`] gives
/// another's. [`Viewpoint::in_level`] and [`Viewpoint::in_game`] make other views, which have no
/// weapon, crosshair or minimap.
#[derive(Clone, Copy, Debug)]
pub struct Sight<'a> {
    #[doc(hidden)]
    pub level: &'a Level,
    #[doc(hidden)]
    pub game: Option<&'a Game>,
    #[doc(hidden)]
    pub viewpoint: Option<Viewpoint>,
    #[doc(hidden)]
    pub player: PlayerId,
}

impl<'a> From<&'a Game> for Sight<'a> {
    fn from(game: &'a Game) -> Self {
        Self {
            level: &game.level,
            game: Some(game),
            viewpoint: None,
            player: PlayerId::FIRST,
        }
    }
}

impl Game {
    /// The view of one player, by index in [`Game::players`], with that player's weapon and gauges.
    /// `None` if there is no such player.
    pub fn seen_by(&self, player: usize) -> Option<Sight<'_>> {
        Some(Sight {
            player: self.players().get(player)?.id(),
            ..self.into()
        })
    }
}

//! The player of a `.cub` map.

use cub3d_format::maze::Pose;
use cub3d_format::zones::EYE_HEIGHT;
use cub3d_format::{KeyColor, Weapon};

use crate::{Game, Loadout, Viewpoint};

/// The player of a `.cub` map, as of one tick.
#[derive(Clone, Copy, Debug)]
pub struct Player {
    pose: Pose,
    feet: f64,
    pitch: f64,
    weapon: Weapon,
    loadout: Loadout,
    keys: [bool; KeyColor::NAMED.len()],
}

impl Game {
    /// The player's current state. `None` in a tile game.
    ///
    /// ```
    /// use cub3d::{Game, Level};
    ///
    /// let player = Game::new(&Level::built_in("01")?).player().unwrap();
    /// assert_eq!(player.health(), 100);
    /// # Ok::<(), cub3d::Error>(())
    /// ```
    pub fn player(&self) -> Option<Player> {
        let shooter = self.state.shooter()?;
        Some(Player {
            pose: shooter.pose,
            feet: shooter.footing.feet,
            pitch: shooter.pitch,
            weapon: shooter.weapon_state.chosen,
            loadout: shooter.supplies.loadout,
            keys: shooter.supplies.keys,
        })
    }
}

impl Player {
    /// The position of the feet, in cells: east, south and up.
    pub fn position(&self) -> [f64; 3] {
        self.pose.position.extend(self.feet).to_array()
    }

    /// Where the eye is, and which way it looks. For a moment after a step up or down, the game's
    /// own camera lags a little below or above this.
    pub fn eye(&self) -> Viewpoint {
        let eye = self.pose.position.extend(self.feet + EYE_HEIGHT);
        Viewpoint::new(eye.to_array(), self.pose.angle).with_pitch(self.pitch)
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
        self.weapon
    }

    /// Whether the player has this weapon.
    pub fn has_weapon(&self, weapon: Weapon) -> bool {
        self.loadout.arsenal.has(weapon)
    }

    /// The rounds for a weapon. `None` for the fist.
    pub fn ammunition(&self, weapon: Weapon) -> Option<u32> {
        self.loadout.ammunition(weapon).map(|rounds| rounds as u32)
    }

    /// Whether the player has this key.
    pub fn has_key(&self, key: KeyColor) -> bool {
        self.keys[key as usize]
    }
}

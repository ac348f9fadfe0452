//! The player's settings, and the values that each may have.

use std::ops::RangeInclusive;

use cub3d_engine::view::Comfort;
use cub3d_game::Difficulty;
use cub3d_input::BindingOverrides;
use cub3d_render::Look;
use glam::{DVec2, dvec2};
use serde::Serialize;

pub const SENSITIVITIES: RangeInclusive<f64> = 0.1..=5.0;
pub(crate) const FIELDS_OF_VIEW: RangeInclusive<f64> = 1.0..=179.0;
pub const RENDER_SCALES: RangeInclusive<f64> = 0.25..=1.0;
pub const BRIGHTNESSES: RangeInclusive<f64> = 0.5..=2.0;
pub const VOLUMES: RangeInclusive<f64> = 0.0..=1.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Settings {
    pub difficulty: Difficulty,
    pub sensitivity: f64,
    pub invert: bool,
    /// `None` follows the window's shape.
    pub fov: Option<f64>,
    pub look: Look,
    /// `None` follows the frame rate.
    pub render_scale: Option<f64>,
    pub vsync: bool,
    pub volume: f64,
    /// The music's volume, as a fraction of `volume`.
    pub music: f64,
    pub brightness: f64,
    /// The player's name in a match. With `None`, the host chooses one.
    pub name: Option<String>,
    #[serde(flatten)]
    pub comfort: Comfort,
    pub keys: BindingOverrides,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            difficulty: Difficulty::default(),
            sensitivity: 1.0,
            invert: false,
            fov: None,
            look: Look::default(),
            render_scale: None,
            vsync: true,
            volume: 0.8,
            music: 0.9,
            brightness: 1.0,
            name: None,
            comfort: Comfort::default(),
            keys: BindingOverrides::new(),
        }
    }
}

impl Settings {
    /// `None` lets the render scale follow the frame rate.
    pub fn fixed_scale(&self) -> Option<f32> {
        match self.look {
            // The classic look is pixel-exact, so it is never scaled.
            Look::Classic => Some(1.0),
            _ => self.render_scale.map(|scale| scale as f32),
        }
    }

    /// The multipliers for mouse movement to the right and down.
    pub fn gain(&self) -> DVec2 {
        let upwards = if self.invert { 1.0 } else { -1.0 };
        dvec2(1.0, upwards) * self.sensitivity
    }
}

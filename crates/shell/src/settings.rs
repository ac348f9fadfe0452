//! How menus and the command line change the settings. An option overrides a setting for one run,
//! and is never stored.

use std::ops::RangeInclusive;

use cub3d_engine::view::{Bob, Crosshair};
use cub3d_game::Difficulty;
use cub3d_render::Look;
use cub3d_store::settings::{BRIGHTNESSES, SENSITIVITIES, Settings, VOLUMES};

/// A change is applied to the active settings, and later separately to the stored ones. So an
/// override is never stored, and two windows keep each other's changes.
pub(crate) type SettingsChange = Box<dyn Fn(&mut Settings)>;

/// Settings given on the command line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub difficulty: Option<Difficulty>,
    pub fov: Option<f64>,
    pub look: Option<Look>,
    pub render_scale: Option<f32>,
    pub no_vsync: bool,
}

impl Overrides {
    pub fn over(self, stored: Settings) -> Settings {
        Settings {
            difficulty: self.difficulty.unwrap_or(stored.difficulty),
            fov: self.fov.or(stored.fov),
            look: self.look.unwrap_or(stored.look),
            render_scale: self.render_scale.map(f64::from).or(stored.render_scale),
            vsync: stored.vsync && !self.no_vsync,
            ..stored
        }
    }
}

/// A setting that a menu can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    Difficulty,
    Sensitivity,
    Invert,
    Fov,
    Look,
    RenderScale,
    Vsync,
    Volume,
    Music,
    Brightness,
    Bob,
    Flashes,
    Crosshair,
}

/// The values that a menu steps through.
struct Slider {
    range: RangeInclusive<f64>,
    steps_per_unit: f64,
}

impl Slider {
    const SENSITIVITY: Self = Self {
        range: SENSITIVITIES,
        steps_per_unit: 10.0,
    };
    const FOV: Self = Self {
        range: 60.0..=120.0,
        steps_per_unit: 0.2,
    };
    const RENDER_SCALE: Self = Self {
        range: 0.5..=1.0,
        steps_per_unit: 10.0,
    };
    const BRIGHTNESS: Self = Self {
        range: BRIGHTNESSES,
        steps_per_unit: 10.0,
    };
    const VOLUME: Self = Self {
        range: VOLUMES,
        steps_per_unit: 10.0,
    };

    fn step(&self, value: f64, steps: i32) -> f64 {
        let notch = (value * self.steps_per_unit).round() + f64::from(steps);
        (notch / self.steps_per_unit).clamp(*self.range.start(), *self.range.end())
    }

    /// Like [`Self::step`], with "automatic" (`None`) just below the range.
    fn step_or_auto(&self, value: Option<f64>, steps: i32) -> Option<f64> {
        let least = *self.range.start();
        match value {
            None if steps > 0 => Some(least),
            Some(value) if steps > 0 || value > least => Some(self.step(value, steps)),
            _ => None,
        }
    }
}

impl Setting {
    pub fn name(self) -> &'static str {
        match self {
            Self::Difficulty => "Difficulty",
            Self::Sensitivity => "Sensitivity",
            Self::Invert => "Invert up and down",
            Self::Fov => "Field of view",
            Self::Look => "Look",
            Self::RenderScale => "Render scale",
            Self::Vsync => "Vsync",
            Self::Volume => "Volume",
            Self::Music => "Music",
            Self::Brightness => "Brightness",
            Self::Bob => "Bob when walking",
            Self::Flashes => "Flashes",
            Self::Crosshair => "Crosshair",
        }
    }

    pub fn value(self, settings: &Settings) -> String {
        let switch = |is_on: bool| if is_on { "on" } else { "off" }.to_owned();
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        let degrees = |fov: f64| format!("{fov:.0}\u{b0}");
        match self {
            Self::Difficulty => settings.difficulty.name().into(),
            Self::Sensitivity => format!("{:.1}", settings.sensitivity),
            Self::Invert => switch(settings.invert),
            Self::Fov => settings.fov.map_or("auto".into(), degrees),
            Self::Look => format!("{:?}", settings.look).to_lowercase(),
            Self::RenderScale => settings.render_scale.map_or("auto".into(), percent),
            Self::Vsync => switch(settings.vsync),
            Self::Volume => percent(settings.volume),
            Self::Music => percent(settings.music),
            Self::Brightness => percent(settings.brightness),
            Self::Bob => format!("{:?}", settings.comfort.bob).to_lowercase(),
            Self::Flashes => switch(settings.comfort.flashes),
            Self::Crosshair => format!("{:?}", settings.comfort.crosshair).to_lowercase(),
        }
    }

    /// The change that moves this setting `steps` steps from its value in `from`.
    pub fn step(self, from: &Settings, steps: i32) -> SettingsChange {
        let from = from.clone();
        Box::new(move |to| match self {
            Self::Difficulty => {
                let all = Difficulty::NAMED.map(|(_, difficulty)| difficulty);
                to.difficulty = cycled(&all, from.difficulty, steps);
            }
            Self::Sensitivity => to.sensitivity = Slider::SENSITIVITY.step(from.sensitivity, steps),
            Self::Invert => to.invert = !from.invert,
            Self::Fov => to.fov = Slider::FOV.step_or_auto(from.fov, steps).map(f64::round),
            Self::Look if from.look == Look::Modern => to.look = Look::Classic,
            Self::Look => to.look = Look::Modern,
            Self::RenderScale => {
                to.render_scale = Slider::RENDER_SCALE.step_or_auto(from.render_scale, steps)
            }
            Self::Vsync => to.vsync = !from.vsync,
            Self::Volume => to.volume = Slider::VOLUME.step(from.volume, steps),
            Self::Music => to.music = Slider::VOLUME.step(from.music, steps),
            Self::Brightness => to.brightness = Slider::BRIGHTNESS.step(from.brightness, steps),
            Self::Bob => to.comfort.bob = cycled(&Bob::ALL, from.comfort.bob, steps),
            Self::Flashes => to.comfort.flashes = !from.comfort.flashes,
            Self::Crosshair => {
                to.comfort.crosshair = cycled(&Crosshair::ALL, from.comfort.crosshair, steps)
            }
        })
    }
}

/// The value `steps` places after `from` in `all`, wrapping at both ends.
fn cycled<T: Copy + PartialEq>(all: &[T], from: T, steps: i32) -> T {
    let index = all.iter().position(|&known| known == from).unwrap_or(0);
    all[(index as i32 + steps).rem_euclid(all.len() as i32) as usize]
}

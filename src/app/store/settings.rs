//! The player's settings. Command-line options override them for one run, and are never stored.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::SettingsFile;
use crate::app::bindings::Control;
use crate::game::Difficulty;
use crate::{Error, Look};

pub(super) const SENSITIVITIES: RangeInclusive<f64> = 0.1..=5.0;
pub(super) const FIELDS_OF_VIEW: RangeInclusive<f64> = 1.0..=179.0;
pub(super) const RENDER_SCALES: RangeInclusive<f64> = 0.25..=1.0;
pub(super) const VOLUMES: RangeInclusive<f64> = 0.0..=1.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(in crate::app) struct Settings {
    pub difficulty: Difficulty,
    pub sensitivity: f64,
    pub invert: bool,
    /// Without one, it follows the window's shape.
    pub fov: Option<f64>,
    #[serde(with = "LookName")]
    pub look: Look,
    /// Without one, it follows the frame rate.
    pub render_scale: Option<f64>,
    pub vsync: bool,
    pub volume: f64,
    /// By game and then by action, for the actions that have been rebound.
    pub keys: BTreeMap<String, BTreeMap<String, Vec<Control>>>,
}

/// Keeps serde out of the public type.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Look", rename_all = "lowercase")]
pub(super) enum LookName {
    Modern,
    Classic,
}

impl Default for Settings {
    fn default() -> Self {
        let (difficulty, look, keys) = Default::default();
        Self {
            difficulty,
            sensitivity: 1.0,
            invert: false,
            fov: None,
            look,
            render_scale: None,
            vsync: true,
            volume: 0.8,
            keys,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Setting {
    Difficulty,
    Sensitivity,
    Invert,
    Fov,
    Look,
    RenderScale,
    Vsync,
    Volume,
}

/// Steps through a range, on a grid of `1 / per_unit`.
fn stepped(value: f64, steps: i32, per_unit: f64, range: &RangeInclusive<f64>) -> f64 {
    (((value * per_unit).round() + f64::from(steps)) / per_unit).clamp(*range.start(), *range.end())
}

/// The same, with "automatic" just below the range.
fn stepped_or_auto(
    value: Option<f64>,
    steps: i32,
    per_unit: f64,
    range: RangeInclusive<f64>,
) -> Option<f64> {
    match value {
        None => (steps > 0).then_some(*range.start()),
        Some(value) => {
            (steps > 0 || value > *range.start()).then(|| stepped(value, steps, per_unit, &range))
        }
    }
}

impl Setting {
    /// Its name and its value, for a menu.
    pub fn describe(self, settings: &Settings) -> (&'static str, String) {
        let on = |on: bool| if on { "on" } else { "off" }.to_owned();
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        match self {
            Self::Difficulty => ("Difficulty", settings.difficulty.name().into()),
            Self::Sensitivity => ("Sensitivity", format!("{:.1}", settings.sensitivity)),
            Self::Invert => ("Invert up and down", on(settings.invert)),
            Self::Fov => (
                "Field of view",
                settings
                    .fov
                    .map_or("auto".into(), |fov| format!("{fov:.0}\u{b0}")),
            ),
            Self::Look => ("Look", format!("{:?}", settings.look).to_lowercase()),
            Self::RenderScale => (
                "Render scale",
                settings.render_scale.map_or("auto".into(), percent),
            ),
            Self::Vsync => ("Vsync", on(settings.vsync)),
            Self::Volume => ("Volume", percent(settings.volume)),
        }
    }

    /// Sets it in `to`, some steps on from its value in `from`.
    fn step(self, from: &Settings, steps: i32, to: &mut Settings) {
        match self {
            Self::Difficulty => {
                to.difficulty =
                    Difficulty::NAMED[(from.difficulty as i32 + steps).rem_euclid(3) as usize].1
            }
            Self::Sensitivity => {
                to.sensitivity = stepped(from.sensitivity, steps, 10.0, &SENSITIVITIES)
            }
            Self::Invert => to.invert = !from.invert,
            Self::Fov => {
                to.fov = stepped_or_auto(from.fov, steps, 0.2, 60.0..=120.0).map(f64::round)
            }
            Self::Look => {
                to.look = if from.look == Look::Modern {
                    Look::Classic
                } else {
                    Look::Modern
                }
            }
            Self::RenderScale => {
                to.render_scale = stepped_or_auto(from.render_scale, steps, 10.0, 0.5..=1.0)
            }
            Self::Vsync => to.vsync = !from.vsync,
            Self::Volume => to.volume = stepped(from.volume, steps, 10.0, &VOLUMES),
        }
    }
}

/// What the command line said.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overrides {
    pub difficulty: Option<Difficulty>,
    pub fov: Option<f64>,
    pub look: Option<Look>,
    pub render_scale: Option<f32>,
    pub no_vsync: bool,
}

type Change = Box<dyn Fn(&mut Settings)>;

pub(in crate::app) struct Preferences {
    /// What is in force.
    pub live: Settings,
    unsaved: Vec<Change>,
}

impl Preferences {
    pub fn new(kept: Settings, overrides: Overrides) -> Self {
        let live = Settings {
            difficulty: overrides.difficulty.unwrap_or(kept.difficulty),
            fov: overrides.fov.or(kept.fov),
            look: overrides.look.unwrap_or(kept.look),
            render_scale: overrides.render_scale.map(f64::from).or(kept.render_scale),
            vsync: kept.vsync && !overrides.no_vsync,
            ..kept
        };
        Self {
            live,
            unsaved: Vec::new(),
        }
    }

    pub fn adjust(&mut self, setting: Setting, steps: i32) {
        let before = self.live.clone();
        self.change(move |settings| setting.step(&before, steps, settings));
    }

    pub fn change(&mut self, change: impl Fn(&mut Settings) + 'static) {
        change(&mut self.live);
        self.unsaved.push(Box::new(change));
    }

    pub fn save(&mut self, file: &SettingsFile) -> Result<(), Error> {
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let changes = std::mem::take(&mut self.unsaved);
        file.update(|settings| changes.iter().for_each(|change| change(settings)))
    }
}

#[test]
fn an_override_is_not_stored_and_two_windows_keep_each_others_changes() {
    let folder = tempfile::tempdir().unwrap();
    let file = SettingsFile::new(Some(folder.path()));
    let overrides = Overrides {
        fov: Some(100.0),
        look: Some(Look::Classic),
        ..Overrides::default()
    };
    let open = || Preferences::new(file.load().0, overrides);
    for (mut window, setting) in [(open(), Setting::Fov), (open(), Setting::Vsync)] {
        window.adjust(setting, -1);
        window.save(&file).unwrap();
        assert_eq!(window.live.look, Look::Classic);
    }
    assert_eq!(
        file.load().0,
        Settings {
            fov: Some(95.0),
            vsync: false,
            ..Settings::default()
        }
    );
}

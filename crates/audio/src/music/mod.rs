//! The music: three scores, and a synthesiser that plays them a block at a time.
//!
//! Nothing is pre-rendered. A [`Performance`] loops its score for ever, so notes and reverb ring on
//! across the loop point. It outputs the calm and fight layers separately and the platform fades
//! them, so it can run well ahead of the speakers without delaying a fade.

mod harmony;
mod instruments;
mod keep;
mod notation;
mod oscillator;
mod performance;
mod reverb;
mod score;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod title;
mod voice;
mod works;

use cub3d_format::theme::{Music, Theme};

pub use self::performance::{BLOCK_FRAMES, Performance, Stems};

use self::score::Composition;
use super::synth::SAMPLE_RATE;

const RATE: f32 = SAMPLE_RATE as f32;
/// The control period, 1.3 ms. Notes start, and envelopes and filters are updated, once in this
/// many frames.
const CONTROL_FRAMES: usize = 64;
const CONTROL_SECONDS: f32 = CONTROL_FRAMES as f32 / RATE;

/// Fade times, in seconds.
const FIGHT_FADE_IN: f32 = 0.8;
const FIGHT_FADE_OUT: f32 = 5.0;
pub const THEME_FADE: f32 = 1.5;
pub const LOUDNESS_FADE: f32 = 0.1;

/// The fight layer's target gain, and the fade's length in seconds.
pub fn fight_fade(music: Music) -> (f32, f32) {
    if music.is_fight {
        (1.0, FIGHT_FADE_IN)
    } else {
        (0.0, FIGHT_FADE_OUT)
    }
}

fn composition(theme: Theme) -> &'static Composition {
    match theme {
        Theme::Title => &title::TITLE,
        Theme::Keep => &keep::KEEP,
        Theme::Works => &works::WORKS,
    }
}

pub fn perform(theme: Theme) -> Performance {
    Performance::new(composition(theme))
}

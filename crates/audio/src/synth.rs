//! Every sound effect, as a few voices that glide in pitch and die away.

use std::f32::consts::TAU;

use cub3d_format::maze::Item;
use cub3d_game::events::EventKind;
use cub3d_game::shooter::weapons::Weapon;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use self::Wave::{Noise, Saw, Sine, Square};

pub const SAMPLE_RATE: u32 = 48_000;
/// The attack time in seconds: just long enough not to click.
const ATTACK: f32 = 0.003;
/// The low-pass coefficient for square and saw waves, which would otherwise sound harsh.
const SOFTENING: f32 = 0.35;

#[derive(Clone, Copy)]
enum Wave {
    Sine,
    Square,
    Saw,
    /// For noise, the pitch is the cut-off of a low-pass filter.
    Noise,
}

/// The fields are: wave; first and last pitch in hertz; start and length in seconds; level.
#[derive(Clone, Copy)]
pub struct Voice(Wave, f32, f32, f32, f32, f32);

/// An event's sound: a name to cache it under, and its voices.
pub fn recipe(kind: EventKind) -> (&'static str, &'static [Voice]) {
    match kind {
        EventKind::Attack(Weapon::Fist) => ("swing", &[Voice(Noise, 400., 2400., 0., 0.12, 0.3)]),
        EventKind::Attack(Weapon::Shotgun) => (
            "shotgun",
            &[
                Voice(Noise, 6000., 160., 0., 0.5, 0.8),
                Voice(Sine, 130., 35., 0., 0.28, 0.6),
                Voice(Noise, 2600., 1200., 0.34, 0.06, 0.3),
                Voice(Noise, 4200., 1800., 0.52, 0.06, 0.35),
            ],
        ),
        EventKind::Attack(Weapon::Crossbow) => (
            "crossbow",
            &[
                Voice(Saw, 210., 120., 0., 0.16, 0.3),
                Voice(Noise, 3000., 700., 0., 0.14, 0.25),
                Voice(Square, 900., 600., 0.7, 0.03, 0.12),
            ],
        ),
        EventKind::Attack(Weapon::Launcher) => (
            "launch",
            &[
                Voice(Sine, 110., 40., 0., 0.2, 0.6),
                Voice(Noise, 700., 3200., 0., 0.55, 0.55),
            ],
        ),
        EventKind::Attack(Weapon::Repeater) => (
            "repeater",
            &[
                Voice(Noise, 7000., 600., 0., 0.13, 0.6),
                Voice(Sine, 190., 55., 0., 0.1, 0.5),
                Voice(Square, 1500., 1100., 0.06, 0.02, 0.08),
            ],
        ),
        EventKind::Attack(_) => (
            "pistol",
            &[
                Voice(Noise, 9000., 500., 0., 0.2, 0.7),
                Voice(Sine, 240., 50., 0., 0.12, 0.5),
            ],
        ),
        EventKind::Parry => (
            "clang",
            &[
                Voice(Sine, 1240., 1230., 0., 0.35, 0.3),
                Voice(Sine, 1870., 1850., 0., 0.25, 0.2),
                Voice(Sine, 3110., 3090., 0., 0.12, 0.12),
            ],
        ),
        EventKind::Pickup(Item::Treasure) => (
            "coins",
            &[
                Voice(Sine, 1568., 1568., 0., 0.12, 0.25),
                Voice(Sine, 2093., 2093., 0.07, 0.3, 0.25),
            ],
        ),
        EventKind::Pickup(Item::Fury) => (
            "fury",
            &[
                Voice(Saw, 55., 220., 0., 0.9, 0.35),
                Voice(Saw, 82., 330., 0.05, 0.9, 0.25),
                Voice(Noise, 300., 5000., 0., 0.7, 0.3),
            ],
        ),
        EventKind::Entrance | EventKind::Rage => (
            "roar",
            &[
                Voice(Saw, 62., 44., 0., 1.4, 0.4),
                Voice(Saw, 93., 58., 0.08, 1.2, 0.3),
                Voice(Noise, 1400., 120., 0., 1.3, 0.45),
            ],
        ),
        EventKind::Warded => (
            "ward",
            &[
                Voice(Sine, 520., 660., 0., 0.2, 0.1),
                Voice(Sine, 784., 990., 0., 0.2, 0.06),
            ],
        ),
        EventKind::WardFalls => (
            "ward falls",
            &[
                Voice(Sine, 1320., 110., 0., 0.8, 0.35),
                Voice(Noise, 9000., 900., 0., 0.6, 0.4),
            ],
        ),
        EventKind::Sparks { .. } => (
            "sparks",
            &[
                Voice(Noise, 6000., 1500., 0.02, 0.07, 0.3),
                Voice(Square, 720., 480., 0.02, 0.09, 0.1),
            ],
        ),
        EventKind::NewWeapon(_) => (
            "new weapon",
            &[
                Voice(Saw, 294., 294., 0.1, 0.2, 0.2),
                Voice(Saw, 440., 440., 0.22, 0.2, 0.2),
                Voice(Saw, 587., 587., 0.34, 0.6, 0.2),
            ],
        ),
        EventKind::EnemyShot => (
            "rifle",
            &[
                Voice(Noise, 5000., 260., 0., 0.3, 0.7),
                Voice(Square, 170., 55., 0., 0.1, 0.2),
            ],
        ),
        EventKind::Empty | EventKind::BombPlaced => (
            "click",
            &[
                Voice(Square, 1300., 700., 0., 0.03, 0.2),
                Voice(Noise, 5000., 2000., 0.05, 0.03, 0.2),
            ],
        ),
        EventKind::Impact { .. } => ("impact", &[Voice(Noise, 4000., 700., 0.02, 0.08, 0.3)]),
        EventKind::Wound { .. } => (
            "wound",
            &[
                Voice(Noise, 900., 200., 0.02, 0.12, 0.5),
                Voice(Sine, 150., 60., 0.02, 0.1, 0.4),
            ],
        ),
        EventKind::HitLands => ("tick", &[Voice(Sine, 1900., 1500., 0.03, 0.04, 0.14)]),
        EventKind::Hurt => (
            "hurt",
            &[
                Voice(Saw, 190., 95., 0., 0.22, 0.35),
                Voice(Noise, 1200., 250., 0., 0.14, 0.5),
            ],
        ),
        EventKind::Alert => (
            "growl",
            &[
                Voice(Saw, 85., 150., 0., 0.3, 0.3),
                Voice(Saw, 128., 100., 0.1, 0.35, 0.25),
            ],
        ),
        EventKind::WindUp => (
            "warning",
            &[
                Voice(Square, 260., 780., 0., 0.34, 0.16),
                Voice(Noise, 3200., 2000., 0., 0.04, 0.3),
            ],
        ),
        EventKind::Bite => (
            "bite",
            &[
                Voice(Noise, 3000., 400., 0., 0.09, 0.6),
                Voice(Saw, 220., 80., 0., 0.16, 0.3),
            ],
        ),
        EventKind::Hurl | EventKind::Dash => (
            "whoosh",
            &[
                Voice(Noise, 3600., 350., 0., 0.3, 0.45),
                Voice(Sine, 420., 160., 0., 0.2, 0.15),
            ],
        ),
        EventKind::Kill => (
            "kill",
            &[
                Voice(Saw, 260., 45., 0., 0.5, 0.3),
                Voice(Noise, 500., 90., 0.3, 0.2, 0.5),
            ],
        ),
        EventKind::Blast => (
            "blast",
            &[
                Voice(Noise, 3000., 50., 0., 1.1, 0.8),
                Voice(Sine, 95., 26., 0., 0.6, 0.6),
            ],
        ),
        EventKind::Door => (
            "door",
            &[
                Voice(Noise, 260., 620., 0., 0.55, 0.5),
                Voice(Saw, 52., 66., 0., 0.55, 0.16),
                Voice(Sine, 120., 50., 0.46, 0.14, 0.4),
            ],
        ),
        EventKind::Locked(_) | EventKind::Sealed | EventKind::NeedsSwitch => (
            "locked",
            &[
                Voice(Square, 140., 130., 0., 0.11, 0.2),
                Voice(Square, 105., 98., 0.13, 0.2, 0.2),
            ],
        ),
        EventKind::Secret => (
            "secret",
            &[
                Voice(Noise, 180., 130., 0., 1.7, 0.6),
                Voice(Sine, 659., 659., 0.1, 0.5, 0.2),
                Voice(Sine, 932., 932., 0.3, 0.7, 0.2),
            ],
        ),
        EventKind::Pickup(Item::Medkit) | EventKind::Refill => (
            "heal",
            &[
                Voice(Sine, 440., 880., 0., 0.25, 0.35),
                Voice(Sine, 660., 1320., 0.08, 0.25, 0.2),
            ],
        ),
        EventKind::Pickup(Item::Key(_)) | EventKind::ExitOpens => (
            "chime",
            &[
                Voice(Sine, 784., 784., 0., 0.3, 0.3),
                Voice(Sine, 988., 988., 0.09, 0.3, 0.3),
                Voice(Sine, 1319., 1319., 0.18, 0.55, 0.3),
            ],
        ),
        EventKind::Pickup(_) => (
            "load",
            &[
                Voice(Noise, 3500., 1500., 0., 0.05, 0.4),
                Voice(Square, 520., 780., 0.07, 0.07, 0.15),
            ],
        ),
        EventKind::Step | EventKind::Land => ("step", &[Voice(Noise, 700., 160., 0., 0.08, 0.2)]),
        EventKind::Collect => ("collect", &[Voice(Square, 740., 1180., 0., 0.08, 0.13)]),
        EventKind::Panic => (
            "siren",
            &[
                Voice(Saw, 420., 840., 0., 0.4, 0.2),
                Voice(Saw, 420., 840., 0.35, 0.4, 0.2),
            ],
        ),
        EventKind::Jump => ("jump", &[Voice(Square, 240., 560., 0., 0.12, 0.14)]),
        EventKind::Bounce => ("bounce", &[Voice(Sine, 160., 900., 0., 0.28, 0.4)]),
        EventKind::Shatter => (
            "shatter",
            &[
                Voice(Noise, 7000., 300., 0., 0.4, 0.6),
                Voice(Noise, 2500., 600., 0.15, 0.2, 0.3),
            ],
        ),
        EventKind::Leap => (
            "leap",
            &[
                Voice(Noise, 500., 1400., 0., 0.1, 0.2),
                Voice(Sine, 130., 190., 0., 0.09, 0.2),
            ],
        ),
        EventKind::Thud => (
            "thud",
            &[
                Voice(Noise, 800., 110., 0., 0.14, 0.4),
                Voice(Sine, 110., 45., 0., 0.13, 0.4),
            ],
        ),
        EventKind::Warp => (
            "warp",
            &[
                Voice(Sine, 220., 880., 0., 0.35, 0.16),
                Voice(Sine, 333., 1310., 0.03, 0.35, 0.1),
                Voice(Noise, 600., 4000., 0., 0.3, 0.14),
            ],
        ),
        EventKind::Shards { .. } => (
            "glass",
            &[
                Voice(Noise, 12000., 3500., 0., 0.3, 0.6),
                Voice(Sine, 3140., 3100., 0.02, 0.25, 0.16),
                Voice(Sine, 4730., 4700., 0.13, 0.2, 0.13),
                Voice(Sine, 3870., 3850., 0.27, 0.18, 0.1),
                Voice(Sine, 5590., 5560., 0.38, 0.16, 0.07),
            ],
        ),
        EventKind::Switch => (
            "switch",
            &[
                Voice(Noise, 3000., 900., 0., 0.04, 0.4),
                Voice(Square, 190., 90., 0.07, 0.09, 0.25),
                Voice(Noise, 1500., 300., 0.07, 0.1, 0.45),
            ],
        ),
        EventKind::FloorStarts => (
            "winch",
            &[
                Voice(Saw, 44., 72., 0., 1.1, 0.2),
                Voice(Noise, 160., 380., 0., 1.1, 0.4),
                Voice(Square, 150., 110., 0., 0.06, 0.15),
            ],
        ),
        EventKind::FloorStops => (
            "clunk",
            &[
                Voice(Sine, 105., 42., 0., 0.22, 0.45),
                Voice(Noise, 1100., 160., 0., 0.16, 0.35),
            ],
        ),
        EventKind::Scald => (
            "sizzle",
            &[
                Voice(Noise, 7500., 4000., 0., 0.4, 0.25),
                Voice(Saw, 170., 105., 0., 0.18, 0.22),
            ],
        ),
        EventKind::Trigger => ("trip", &[Voice(Noise, 900., 250., 0., 0.07, 0.2)]),
        EventKind::Arrival => (
            "arrival",
            &[
                Voice(Saw, 1500., 110., 0., 0.4, 0.18),
                Voice(Sine, 90., 55., 0.12, 0.4, 0.4),
                Voice(Noise, 5000., 500., 0., 0.45, 0.3),
            ],
        ),
        EventKind::Message => (
            "note",
            &[
                Voice(Sine, 784., 784., 0., 0.18, 0.12),
                Voice(Sine, 1175., 1175., 0.08, 0.3, 0.1),
            ],
        ),
        EventKind::Death => (
            "death",
            &[
                Voice(Square, 620., 70., 0., 0.7, 0.22),
                Voice(Noise, 2000., 150., 0., 0.3, 0.4),
            ],
        ),
        EventKind::Win => (
            "fanfare",
            &[
                Voice(Square, 523., 523., 0., 0.2, 0.16),
                Voice(Square, 659., 659., 0.13, 0.2, 0.16),
                Voice(Square, 784., 784., 0.26, 0.2, 0.16),
                Voice(Square, 1047., 1047., 0.39, 0.7, 0.16),
            ],
        ),
    }
}

pub fn render(voices: &[Voice]) -> Vec<f32> {
    let ends = voices
        .iter()
        .map(|&Voice(.., start, length, _)| start + length);
    let seconds = ends.fold(0.0, f32::max);
    let mut samples = vec![0.0; (seconds * SAMPLE_RATE as f32).ceil() as usize];
    let mut random = Pcg32::seed_from_u64(0);
    for &voice in voices {
        add(voice, &mut samples, &mut random);
    }
    // Soft clipping, for where the voices add up to too much.
    samples.into_iter().map(f32::tanh).collect()
}

fn add(voice: Voice, samples: &mut [f32], random: &mut Pcg32) {
    let Voice(wave, from, to, start, length, level) = voice;
    let rate = SAMPLE_RATE as f32;
    let mut phase = 0.0f32;
    let mut filtered = 0.0f32;
    let own_samples = samples[(start * rate) as usize..].iter_mut();
    for (sample, index) in own_samples.zip(0..(length * rate) as u32) {
        let progress = index as f32 / (length * rate);
        let step = from * (to / from).powf(progress) / rate;
        phase = (phase + step).fract();
        let (raw, cut_off) = match wave {
            Sine => ((phase * TAU).sin(), 1.0),
            Square => ((0.5 - phase).signum(), SOFTENING),
            Saw => (1.0 - 2.0 * phase, SOFTENING),
            Noise => {
                let cut_off = 1.0 - (-TAU * step).exp();
                let white = random.next_u32() as f32 / 2f32.powi(31) - 1.0;
                // A lower cut-off passes less noise. The square root compensates.
                (white * 0.8 / cut_off.sqrt(), cut_off)
            }
        };
        filtered += (raw - filtered) * cut_off;
        let rise = (index as f32 / (ATTACK * rate)).min(1.0);
        let decay = (1.0 - progress).powi(2);
        *sample += filtered * level * rise * decay;
    }
}

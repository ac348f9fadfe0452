//! The four kinds of oscillator. None aliases: partials stop below the top of the band, and a saw's
//! step is smoothed before it is filtered.

use std::f32::consts::{FRAC_1_SQRT_2, PI, TAU};

use arrayvec::ArrayVec;
use glam::Vec4;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::{CONTROL_FRAMES, CONTROL_SECONDS, RATE};

const MAX_PARTIALS: usize = 20;
const HIGHEST_HERTZ: f32 = 16_000.0;
/// Below this level a partial or a drum hit is dropped.
const INAUDIBLE: f32 = 0.000_5;
/// Band-passed noise has wide skirts, which would make a drum hiss. So it is low-passed at this
/// multiple of its centre frequency, capped at `HIGHEST_NOISE` hertz.
const NOISE_REACH: f32 = 4.0;
const HIGHEST_NOISE: f32 = 11_000.0;
const VIBRATO_HERTZ: f32 = 5.2;
/// Vibrato fades in over this many seconds, as a player lets a note settle first.
const VIBRATO_ONSET: f32 = 0.6;

pub(super) type Samples = [f32; CONTROL_FRAMES];

/// Ratios are relative to the note's frequency. Decays are the seconds to fall to 1/e.
#[derive(Clone, Copy)]
pub(super) enum Timbre {
    /// A string, plucked at the fraction `at` of its length. `damping` makes high harmonics die
    /// first.
    Plucked {
        at: f32,
        decay: f32,
        damping: f32,
    },
    /// A bell, a bar or a skin: each mode's ratio, level and decay.
    Modes(&'static [[f32; 3]]),
    Saws(SawPatch),
    /// The thump of a drum: a sine that falls to its ratio from `bend` times as high.
    Thump {
        ratio: f32,
        bend: f32,
        decay: f32,
    },
    /// Band-passed noise, centred on `ratio`.
    Noise {
        ratio: f32,
        q: f32,
        decay: f32,
    },
}

/// A saw between two detuned ones, through a low-pass filter.
#[derive(Clone, Copy)]
pub(super) struct SawPatch {
    /// The level of the two outer saws, and their detuning in cents.
    pub chorus: f32,
    pub detune: f32,
    /// In cents.
    pub vibrato: f32,
    /// The cut-off's initial and final ratio, and the sweep's time constant in seconds.
    pub cut_off: [f32; 2],
    pub sweep: f32,
    pub q: f32,
}

#[expect(clippy::large_enum_variant, reason = "a note must not allocate")]
pub(super) enum Oscillator {
    Partials(ArrayVec<Partial, MAX_PARTIALS>),
    Saws(Saws),
    Thump(Thump),
    Noise(NoiseBand),
}

impl Oscillator {
    /// `seed` makes one note's noise differ from the next one's.
    pub fn new(timbre: Timbre, hertz: f32, seed: u64) -> Self {
        match timbre {
            Timbre::Plucked { at, decay, damping } => {
                let harmonic = |number: usize| {
                    let ratio = number as f32;
                    let level = (PI * at * ratio).sin() / ratio;
                    [ratio, level, decay / (1.0 + damping * (ratio - 1.0))]
                };
                Self::partials((1..=MAX_PARTIALS).map(harmonic), hertz)
            }
            Timbre::Modes(modes) => Self::partials(modes.iter().copied(), hertz),
            Timbre::Saws(patch) => Self::Saws(Saws {
                patch,
                hertz,
                phases: [0.5, 0.21, 0.87],
                filter: Filter::default(),
            }),
            Timbre::Thump { ratio, bend, decay } => Self::Thump(Thump {
                turn: TAU * ratio * hertz / RATE,
                extra: bend - 1.0,
                phase: 0.0,
                level: 1.0,
                decay_factor: decay_factor(decay),
            }),
            Timbre::Noise { ratio, q, decay } => {
                let centre = (ratio * hertz).min(HIGHEST_HERTZ);
                let mut filter = Filter::default();
                filter.tune(centre, q);
                let mut low_pass = Filter::default();
                low_pass.tune((NOISE_REACH * centre).min(HIGHEST_NOISE), FRAC_1_SQRT_2);
                Self::Noise(NoiseBand {
                    random: Pcg32::seed_from_u64(seed),
                    filter,
                    low_pass,
                    // A low centre or a low `q` passes less noise. The square root compensates.
                    gain: (RATE / (TAU * centre * q)).sqrt(),
                    level: 1.0,
                    decay_factor: decay_factor(decay),
                })
            }
        }
    }

    fn partials(modes: impl Iterator<Item = [f32; 3]>, hertz: f32) -> Self {
        let audible = modes.filter(|[ratio, ..]| ratio * hertz < HIGHEST_HERTZ);
        let partials =
            audible.map(|[ratio, level, decay]| Partial::new(ratio * hertz, level, decay));
        Self::Partials(partials.collect())
    }

    /// `age` is the seconds since the note began.
    pub fn next(&mut self, age: f32) -> Samples {
        match self {
            Self::Partials(partials) => {
                let mut sum = [Vec4::ZERO; CONTROL_FRAMES / 4];
                for partial in partials.iter_mut() {
                    partial.add_to(&mut sum);
                }
                partials.retain(|partial| partial.is_audible());
                bytemuck::cast(sum)
            }
            Self::Saws(saws) => saws.next(age),
            Self::Thump(thump) => thump.next(),
            Self::Noise(noise) => noise.next(),
        }
    }

    pub fn has_died_away(&self) -> bool {
        match self {
            Self::Partials(partials) => partials.is_empty(),
            Self::Saws(_) => false,
            Self::Thump(thump) => thump.level < INAUDIBLE,
            Self::Noise(noise) => noise.level < INAUDIBLE,
        }
    }
}

/// The factor that a level is multiplied by in each sample, for a decay time.
fn decay_factor(decay: f32) -> f32 {
    (-1.0 / (decay * RATE)).exp()
}

fn cents_to_ratio(cents: f32) -> f32 {
    (cents / 1200.0).exp2()
}

/// A decaying sine, as a complex number that rotates and shrinks. Its lanes are four consecutive
/// samples.
pub(super) struct Partial {
    real: Vec4,
    imaginary: Vec4,
    /// The complex factor that advances the partial by four samples.
    turn: [f32; 2],
}

impl Partial {
    fn new(hertz: f32, level: f32, decay: f32) -> Self {
        let angle = TAU * hertz / RATE;
        let decay_factor = decay_factor(decay);
        let real = |samples: f32| decay_factor.powf(samples) * (angle * samples).cos();
        let imaginary = |samples: f32| decay_factor.powf(samples) * (angle * samples).sin();
        let lanes = Vec4::new(0.0, 1.0, 2.0, 3.0);
        Self {
            real: level * lanes.map(real),
            imaginary: level * lanes.map(imaginary),
            turn: [real(4.0), imaginary(4.0)],
        }
    }

    fn add_to(&mut self, sum: &mut [Vec4]) {
        let [cos, sin] = self.turn.map(Vec4::splat);
        let mut real = self.real;
        let mut imaginary = self.imaginary;
        for four in sum {
            *four += imaginary;
            let turned = real * cos - imaginary * sin;
            imaginary = real * sin + imaginary * cos;
            real = turned;
        }
        self.real = real;
        self.imaginary = imaginary;
    }

    fn is_audible(&self) -> bool {
        self.real.x.abs() + self.imaginary.x.abs() > INAUDIBLE
    }
}

pub(super) struct Saws {
    patch: SawPatch,
    hertz: f32,
    /// From 0 to 1.
    phases: [f32; 3],
    filter: Filter,
}

impl Saws {
    fn next(&mut self, age: f32) -> Samples {
        let patch = self.patch;
        let vibrato = patch.vibrato * (age / VIBRATO_ONSET).min(1.0);
        let wobble = vibrato * (TAU * VIBRATO_HERTZ * age).sin();
        // Uneven detunes, so that the three saws never beat regularly.
        let detunes = [0.0, patch.detune, -0.73 * patch.detune];
        let levels = [1.0, patch.chorus, patch.chorus];
        let mut samples = [0.0; CONTROL_FRAMES];
        for ((phase, detune), level) in self.phases.iter_mut().zip(detunes).zip(levels) {
            let step = self.hertz * cents_to_ratio(wobble + detune) / RATE;
            *phase = add_saw(&mut samples, *phase, step, level);
        }

        let [first, last] = patch.cut_off;
        let middle = age + CONTROL_SECONDS / 2.0;
        let ratio = last + (first - last) * (-middle / patch.sweep).exp();
        self.filter.tune(ratio * self.hertz, patch.q);
        for sample in &mut samples {
            *sample = self.filter.pass(*sample).low;
        }
        samples
    }
}

/// Adds a saw wave whose step is smoothed by polyBLEP. Returns the final phase.
fn add_saw(samples: &mut Samples, mut phase: f32, step: f32, level: f32) -> f32 {
    for sample in samples {
        let mut saw = 1.0 - 2.0 * phase;
        if phase < step {
            saw -= (1.0 - phase / step).powi(2);
        } else if phase > 1.0 - step {
            saw += (1.0 - (1.0 - phase) / step).powi(2);
        }
        *sample += level * saw;
        phase += step;
        if phase >= 1.0 {
            phase -= 1.0;
        }
    }
    phase
}

pub(super) struct Thump {
    /// The phase step in radians per sample, once the pitch has settled.
    turn: f32,
    /// The fraction by which the pitch is still sharp.
    extra: f32,
    phase: f32,
    level: f32,
    decay_factor: f32,
}

impl Thump {
    /// The pitch bend's decay time in seconds. A drum skin is stretched only while it swings far.
    const SETTLING: f32 = 0.02;

    fn next(&mut self) -> Samples {
        let settling = decay_factor(Self::SETTLING);
        self.phase %= TAU;
        std::array::from_fn(|_| {
            self.phase += self.turn * (1.0 + self.extra);
            // The lower bound avoids subnormal numbers, which are slow.
            self.extra = (self.extra * settling).max(f32::EPSILON);
            self.level *= self.decay_factor;
            self.level * self.phase.sin()
        })
    }
}

pub(super) struct NoiseBand {
    random: Pcg32,
    filter: Filter,
    low_pass: Filter,
    gain: f32,
    level: f32,
    decay_factor: f32,
}

impl NoiseBand {
    fn next(&mut self) -> Samples {
        std::array::from_fn(|_| {
            let white = self.random.next_u32() as i32 as f32 / i32::MAX as f32;
            self.level *= self.decay_factor;
            let band = self.filter.pass(white).band;
            self.gain * self.level * self.low_pass.pass(band).low
        })
    }
}

/// A two-pole state-variable filter with trapezoidal integrators, which stays stable while it is
/// retuned.
#[derive(Default)]
struct Filter {
    gain: f32,
    scale: f32,
    band_state: f32,
    low_state: f32,
}

struct Filtered {
    low: f32,
    band: f32,
}

impl Filter {
    fn tune(&mut self, hertz: f32, q: f32) {
        self.gain = (PI * hertz.min(HIGHEST_HERTZ) / RATE).tan();
        self.scale = 1.0 / (1.0 + self.gain * (self.gain + 1.0 / q));
    }

    #[inline(always)]
    fn pass(&mut self, sample: f32) -> Filtered {
        let band = self.scale * (self.band_state + self.gain * (sample - self.low_state));
        let low = self.low_state + self.gain * band;
        self.band_state = 2.0 * band - self.band_state;
        self.low_state = 2.0 * low - self.low_state;
        Filtered { low, band }
    }
}

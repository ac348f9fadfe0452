//! Reverb: eight delay lines that feed each other (a feedback delay network).

use glam::{Vec2, Vec4};

use super::voice::Bus;
use super::{CONTROL_FRAMES, RATE};

/// In frames: 31 to 98 ms. They are primes, so that echoes seldom coincide.
const DELAYS: [[usize; 4]; 2] = [[1499, 2179, 3001, 4057], [1831, 2591, 3511, 4703]];
/// Delays, in frames, of the all-pass filters that diffuse the input. Without them a drum hit would
/// flutter.
const DIFFUSER_DELAYS: [usize; 3] = [149, 379, 613];
const DIFFUSION: f32 = 0.65;
/// The coefficient of the one-pole low-pass filter in the feedback loop. It damps what is above
/// about 4 kHz.
const BRIGHTNESS: f32 = 0.45;
/// Added to the input, so that silence does not decay into subnormal numbers, which are slow.
const DENORMAL_OFFSET: f32 = 1e-12;

/// A delay line is longer than a control period, so a whole period can be read before any is
/// written.
struct DelayLine {
    samples: Vec<f32>,
    oldest: usize,
}

impl DelayLine {
    fn new(frames: usize) -> Self {
        Self {
            samples: vec![0.0; frames],
            oldest: 0,
        }
    }

    /// How many of the next period's frames come before the line wraps round.
    fn unwrapped(&self) -> usize {
        CONTROL_FRAMES.min(self.samples.len() - self.oldest)
    }

    fn read(&self) -> [f32; CONTROL_FRAMES] {
        let mut period = [0.0; CONTROL_FRAMES];
        let (before, after) = period.split_at_mut(self.unwrapped());
        before.copy_from_slice(&self.samples[self.oldest..][..before.len()]);
        after.copy_from_slice(&self.samples[..after.len()]);
        period
    }

    fn write(&mut self, period: &[f32; CONTROL_FRAMES]) {
        let (before, after) = period.split_at(self.unwrapped());
        self.samples[self.oldest..][..before.len()].copy_from_slice(before);
        self.samples[..after.len()].copy_from_slice(after);
        self.oldest = (self.oldest + CONTROL_FRAMES) % self.samples.len();
    }
}

/// The four delay lines of one stereo channel.
struct ReverbChannel {
    lines: [DelayLine; 4],
    /// Each line's feedback gain.
    gains: Vec4,
    low_passed: Vec4,
}

impl ReverbChannel {
    fn read(&mut self) -> [Vec4; CONTROL_FRAMES] {
        let [a, b, c, d] = self.lines.each_ref().map(DelayLine::read);
        std::array::from_fn(|frame| {
            let echoes = Vec4::new(a[frame], b[frame], c[frame], d[frame]);
            self.low_passed += (echoes - self.low_passed) * BRIGHTNESS;
            self.low_passed * self.gains
        })
    }

    fn write(&mut self, period: &[Vec4; CONTROL_FRAMES]) {
        for (lane, line) in self.lines.iter_mut().enumerate() {
            line.write(&std::array::from_fn(|frame| period[frame][lane]));
        }
    }
}

pub(super) struct Reverb {
    diffusers: [DelayLine; 3],
    sides: [ReverbChannel; 2],
}

impl Reverb {
    /// `seconds` is the time to decay by 60 dB.
    pub fn new(seconds: f32) -> Self {
        let gain = |frames: usize| 0.001f32.powf(frames as f32 / (seconds * RATE));
        Self {
            diffusers: DIFFUSER_DELAYS.map(DelayLine::new),
            sides: DELAYS.map(|delays| ReverbChannel {
                lines: delays.map(DelayLine::new),
                gains: Vec4::from(delays.map(gain)),
                low_passed: Vec4::ZERO,
            }),
        }
    }

    pub fn silence(&mut self) {
        for diffuser in &mut self.diffusers {
            diffuser.samples.fill(0.0);
        }
        for side in &mut self.sides {
            side.low_passed = Vec4::ZERO;
            for line in &mut side.lines {
                line.samples.fill(0.0);
            }
        }
    }

    /// Writes the dry signal plus the reverb.
    pub fn mix(&mut self, bus: &Bus, output: &mut [Vec2; CONTROL_FRAMES]) {
        const SIGNS: Vec4 = Vec4::new(0.5, -0.5, 0.5, -0.5);
        let input = self.diffuse(bus);
        let mut left = self.sides[0].read();
        let mut right = self.sides[1].read();
        for frame in 0..CONTROL_FRAMES {
            let room = Vec2::new(left[frame].dot(SIGNS), right[frame].dot(SIGNS));
            output[frame] = Vec2::new(bus[frame].x, bus[frame].y) + room;
            // A Householder reflection on each side, then a rotation between the sides, preserves
            // energy.
            let one = left[frame] - left[frame].element_sum() / 2.0;
            let other = right[frame] - right[frame].element_sum() / 2.0;
            left[frame] = (one + other) * std::f32::consts::FRAC_1_SQRT_2 + input[frame];
            right[frame] = (one - other) * std::f32::consts::FRAC_1_SQRT_2 + input[frame];
        }
        self.sides[0].write(&left);
        self.sides[1].write(&right);
    }

    fn diffuse(&mut self, bus: &Bus) -> [f32; CONTROL_FRAMES] {
        let mut samples = std::array::from_fn(|frame| bus[frame].z + DENORMAL_OFFSET);
        for diffuser in &mut self.diffusers {
            let mut delayed = diffuser.read();
            for (sample, delayed) in samples.iter_mut().zip(&mut delayed) {
                let fed = *sample + DIFFUSION * *delayed;
                *sample = *delayed - DIFFUSION * fed;
                *delayed = fed;
            }
            diffuser.write(&delayed);
        }
        samples
    }
}

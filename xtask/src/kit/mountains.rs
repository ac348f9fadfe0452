//! Mountain ranges seen from afar, which repeat from left to right.

use glam::{Vec2, vec3};

use super::curve::{repeat, smoothstep};
use super::noise::Noise;

/// Lengths are in pixels.
pub struct MountainRange {
    pub seed: Noise,
    pub period: f32,
    pub peaks: i32,
    pub tallest: f32,
}

/// A point on a mountain.
pub struct Slope {
    /// From -1, facing right, to 1, facing left.
    pub facing: f32,
    pub is_snowy: bool,
}

impl MountainRange {
    /// What shows at `p`, whose y is the height above the foot of the range.
    pub fn slope(&self, p: Vec2) -> Option<Slope> {
        // Odd peaks stand in front of even ones.
        let front = (1..self.peaks).step_by(2);
        let back = (0..self.peaks).step_by(2);
        front.chain(back).find_map(|index| self.peak(index, p))
    }

    fn peak(&self, index: i32, p: Vec2) -> Option<Slope> {
        let seed = self.seed.fork(index);
        let height = self.tallest * (0.86 + 0.14 * seed.random(0) - 0.2 * (index % 2) as f32);
        let summit = (index as f32 + 0.5 + 0.3 * seed.random(1)) * self.period / self.peaks as f32;
        let x = repeat(p.x - summit, self.period);
        let drop = height - p.y;
        let side = if x < 0.0 { 3 } else { 2 };
        let steepness = 0.85 + 0.2 * seed.random(side);
        let flank = x.abs() * steepness;
        let crags = || 7.0 * seed.fbm_3d(vec3(x * 0.07, 0.5, 0.5)) * smoothstep(0.0, 14.0, x.abs());
        // The first test spares most of the sky the cost of the noise.
        if drop < flank - 10.0 || drop < flank + crags() {
            return None;
        }
        // Ridges and gullies fan out from the summit.
        let fan = x / (drop + 8.0) + 0.3 * seed.fbm_3d(vec3(x * 0.03, drop * 0.09, 3.5));
        let gullies = seed.fbm_3d(vec3(fan * 4.5, drop * 0.035, 7.5));
        let spine = (fan * 12.0).clamp(-0.55, 0.55);
        let drifts = seed.fbm_3d(vec3(fan * 6.0, drop * 0.06, 11.5));
        let snowline = self.tallest * (0.56 + 0.22 * drifts);
        Some(Slope {
            facing: (0.75 * gullies - spine).clamp(-1.0, 1.0),
            is_snowy: p.y > snowline,
        })
    }
}

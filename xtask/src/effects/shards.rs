//! A pane of glass that cracks from its middle, bursts and falls. It fills a wall's frame.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4, vec2};

use crate::kit::canvas::{Canvas, over, translucent};
use crate::kit::color::{Color, rgb};
use crate::kit::curve::{sine, smoothstep};
use crate::kit::height_field::flat_tile;
use crate::kit::noise::{Noise, TILE};
use crate::kit::sdf2::polygon;

const FRAMES: usize = 8;
const SPOKES: i32 = 16;
/// The cracks that circle the middle, in pixels from it.
const RINGS: [f32; 5] = [1.0, 14.0, 29.0, 46.0, 63.0];
const GRAVITY: f32 = 80.0;
const GLASS: Color = rgb(0x70d0e0);
const EDGE: Color = rgb(0xe0fcff);

/// One piece at one moment, measured from the middle of the frame.
struct Shard {
    corners: [Vec2; 3],
    /// From 0 to 1: how squarely it mirrors the light.
    flash: f32,
}

pub fn strip() -> Canvas {
    Canvas::animation(FRAMES, |frame| {
        let age = frame as f32 / (FRAMES - 1) as f32;
        let shards = shards(age);
        flat_tile(|p| {
            let q = p - TILE / 2.0;
            let pixel = shards
                .iter()
                .map(|shard| shard.pixel(q))
                .fold(Vec4::ZERO, over);
            // Nothing may be cut off by the frame.
            let inside = smoothstep(TILE / 2.0, TILE / 2.0 - 4.0, q.abs().max_element());
            pixel * inside * smoothstep(1.4, 0.7, age)
        })
    })
}

fn shards(age: f32) -> Vec<Shard> {
    let mut shards = Vec::new();
    for ring in 1..RINGS.len() {
        for spoke in 0..SPOKES {
            let inner = [spoke, spoke + 1].map(|spoke| junction(ring - 1, spoke));
            let outer = [spoke, spoke + 1].map(|spoke| junction(ring, spoke));
            let seed = Noise(920).fork(ring as i32).fork(spoke);
            shards.push(Shard::flying([inner[0], outer[0], outer[1]], age, seed));
            if ring > 1 {
                shards.push(Shard::flying(
                    [inner[0], outer[1], inner[1]],
                    age,
                    seed.fork(9),
                ));
            }
        }
    }
    shards
}

/// Where a spoke crosses a ring. The rings grow squarer outwards, to reach the corners.
fn junction(ring: usize, spoke: i32) -> Vec2 {
    let seed = Noise(921).fork(spoke % SPOKES).fork(ring as i32);
    let outwards = ring as f32 / (RINGS.len() - 1) as f32;
    let jitter = vec2(seed.random(0), seed.random(1)) * (1.0 - outwards * outwards);
    let heading = Vec2::from_angle((spoke as f32 + 0.4 * jitter.x) * TAU / SPOKES as f32);
    let squared = heading / heading.abs().max_element();
    heading.lerp(squared, outwards) * RINGS[ring] * (1.0 + 0.3 * jitter.y)
}

impl Shard {
    /// The piece that had `corners` in the whole pane, as `age` runs from 0 to 1.
    fn flying(corners: [Vec2; 3], age: f32, seed: Noise) -> Self {
        let home = corners.iter().sum::<Vec2>() / 3.0;
        let push = home.normalize() * 26.0 * smoothstep(70.0, 0.0, home.length());
        let scatter = vec2(seed.random(0), seed.random(1)) * 9.0;
        let fall = Vec2::Y * GRAVITY * (1.0 + 0.25 * seed.random(2)) * age * age;
        let centre = home + (push + scatter) * age + fall;
        let spin = Vec2::from_angle(3.5 * seed.random(3) * age);
        let tumble = sine(age * (6.0 + 3.0 * seed.random(4)) + TAU / 4.0);
        let size = 0.94 - (0.36 + 0.2 * seed.random(5)) * age.sqrt();
        let squash = vec2(0.65 + 0.35 * tumble, 1.0) * size;
        Self {
            corners: corners.map(|corner| centre + spin.rotate((corner - home) * squash)),
            flash: smoothstep(0.5, 1.0, sine(seed.random(6) * TAU + 9.0 * age)),
        }
    }

    fn pixel(&self, q: Vec2) -> Vec4 {
        const REACH: f32 = 45.0;
        if q.distance_squared(self.corners[0]) > REACH * REACH {
            return Vec4::ZERO;
        }
        let distance = polygon(q, &self.corners.map(Into::into));
        let body = if distance > 0.0 {
            Vec4::ZERO
        } else if distance > -0.6 {
            translucent(EDGE, 0.95)
        } else {
            translucent(GLASS.lerp(EDGE, self.flash), 0.42 + 0.45 * self.flash)
        };
        over(self.sparkle(q), body)
    }

    /// A four-pointed star on one corner, at the height of the flash.
    fn sparkle(&self, q: Vec2) -> Vec4 {
        let offset = (q - self.corners[1]).abs();
        let reach = offset.max_element() + 5.0 * offset.min_element();
        let brightness = smoothstep(7.0, 2.0, reach) * smoothstep(0.97, 1.0, self.flash);
        translucent(Color::ONE, brightness)
    }
}

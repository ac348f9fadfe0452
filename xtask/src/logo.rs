//! The title: "cub" in steel and "3D" in hot brass, as thick chamfered letters.

use glam::{Vec2, Vec3, uvec2, vec2, vec3};

use crate::kit::canvas::Canvas;
use crate::kit::color::{Color, gradient, palette};
use crate::kit::curve::smoothstep;
use crate::kit::material::{Finish, Material, SurfacePoint};
use crate::kit::model::{Part, Sample, place};
use crate::kit::noise::Noise;
use crate::kit::raymarch::{Camera, Scene};
use crate::kit::sdf2::polygon;

const THICKNESS: f32 = 4.0;
const CHAMFER: f32 = 0.75;
/// How far the letters lean to the right for each unit of height.
const SLANT: f32 = 0.12;

struct Letter {
    left: f32,
    outline: &'static [[f32; 2]],
    /// The hole in it.
    counter: Option<&'static [[f32; 2]]>,
    material: Material,
}

#[rustfmt::skip]
const LETTERS: [Letter; 5] = [
    Letter {
        left: 0.0,
        outline: &[
            [2.2, 0.0], [8.2, 0.0], [10.0, 3.3], [4.4, 3.3], [3.8, 3.9], [3.8, 7.1], [4.4, 7.7],
            [8.2, 7.7], [10.0, 11.0], [2.2, 11.0], [0.0, 8.8], [0.0, 2.2],
        ],
        counter: None,
        material: cold,
    },
    Letter {
        left: 10.8,
        outline: &[
            [2.2, 0.0], [10.4, 0.0], [10.4, 11.0], [6.6, 11.0], [6.6, 3.3], [4.4, 3.3], [3.8, 3.9],
            [3.8, 11.0], [0.0, 11.0], [0.0, 2.2],
        ],
        counter: None,
        material: cold,
    },
    Letter {
        left: 22.2,
        outline: &[
            [0.0, 0.0], [8.2, 0.0], [10.4, 2.2], [10.4, 8.8], [8.2, 11.0], [3.8, 11.0], [3.8, 15.4],
            [0.0, 13.6],
        ],
        counter: Some(&[[3.8, 3.3], [6.1, 3.3], [6.7, 3.9], [6.7, 7.1], [6.1, 7.7], [3.8, 7.7]]),
        material: cold,
    },
    Letter {
        left: 33.5,
        outline: &[
            [0.0, 0.0], [9.0, 0.0], [11.6, 2.6], [11.6, 6.4], [10.2, 7.8], [11.6, 9.2],
            [11.6, 12.8], [9.0, 15.4], [-1.0, 15.4], [0.9, 11.9], [6.9, 11.9], [7.5, 11.3],
            [7.5, 10.0], [6.9, 9.4], [2.8, 9.4], [2.8, 6.1], [6.9, 6.1], [7.5, 5.5], [7.5, 4.1],
            [6.9, 3.5], [1.4, 3.5],
        ],
        counter: None,
        material: hot,
    },
    Letter {
        left: 46.1,
        outline: &[[0.0, 0.0], [8.8, 0.0], [12.4, 3.6], [12.4, 11.8], [8.8, 15.4], [0.0, 15.4]],
        counter: Some(&[[4.1, 3.5], [7.0, 3.5], [8.3, 4.8], [8.3, 10.6], [7.0, 11.9], [4.1, 11.9]]),
        material: hot,
    },
];

pub fn sprite() -> Canvas {
    // The eye is below the baseline, so the letters tower and show their undersides.
    let camera = Camera {
        size: uvec2(256, 72),
        centre: vec2(128.0, 105.0),
        focal_length: 248.0,
    };
    let origin = camera.unproject(vec2(3.0, 67.0), 60.0);
    let parts = LETTERS.map(|letter| {
        let placement = place(origin + Vec3::X * letter.left, [0.0; 3]);
        let bounds = [[-1.0, -1.0, -1.0], [15.0, 16.0, THICKNESS + 1.0]];
        Part::new(placement, bounds, move |p| letter.sample(p))
    });
    Scene::new(parts.into()).sprite(&camera)
}

impl Letter {
    fn sample(&self, p: Vec3) -> Sample {
        let upright = vec2(p.x - p.y * SLANT, p.y);
        let outline = polygon(upright, self.outline);
        let edge = match self.counter {
            Some(counter) => outline.max(-polygon(upright, counter)),
            None => outline,
        };
        let chips = 0.25 * smoothstep(0.45, 0.9, Noise(230).value_3d(p * 0.9 + self.left));
        let chamfer = Vec2::ONE.normalize().dot(vec2(edge + CHAMFER, -p.z)) + chips;
        let distance = edge.max(chamfer).max(-p.z).max(p.z - THICKNESS);
        Sample::new(distance, self.material)
    }
}

/// A face that seems to mirror a horizon, as lettering of the period did; `tones` run upwards.
fn burnished(point: SurfacePoint, tones: &[Color], height: f32) -> Finish {
    let p = point.position;
    let brushing = Noise(231).fbm_3d(p * vec3(0.3, 3.5, 1.0));
    let tone = p.y / height + 0.04 * point.mottle(0.6);
    let brightness = 1.3 + 0.25 * brushing + 0.2 * point.mottle(1.5);
    let face = gradient(tones, tone) * brightness;
    let bevel = tones[tones.len() - 2] * 1.15;
    let on_bevel = smoothstep(0.02, 0.1, p.z);
    let on_side = smoothstep(CHAMFER, CHAMFER + 0.2, p.z);
    let color = face.lerp(bevel, on_bevel).lerp(tones[0], on_side);
    Finish {
        gloss: 0.25,
        polish: 14.0,
        metal: 0.1,
        ..Finish::matte(color)
    }
}

fn cold(point: SurfacePoint) -> Finish {
    const TONES: [Color; 6] = palette([0x68748c, 0x8894a8, 0x505a70, 0xb0bcd0, 0xd0d8e4, 0xe4ecf4]);
    burnished(point, &TONES, 12.0)
}

fn hot(point: SurfacePoint) -> Finish {
    const TONES: [Color; 5] = palette([0x981c10, 0xd04414, 0xf08420, 0xfcc040, 0xffe890]);
    burnished(point, &TONES, 15.4)
}

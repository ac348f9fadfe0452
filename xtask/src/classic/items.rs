//! The treasure, and the means of getting at it.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::kit::canvas::Canvas;
use crate::kit::cel::{Cel, FRAME, GOLD, MIDDLE, Tones, WHITE, picture, sprites};
use crate::kit::color::{Color, band, palette, rgb};
use crate::kit::jewel::Jewel;
use crate::kit::noise::Noise;
use crate::kit::sdf2::{disc, polyline};

const SAPPHIRE: Jewel = Jewel {
    rings: &[[5.5, 7.0], [11.0, 13.0], [0.3, 27.0]],
    sides: 6,
    colors: &palette([0x1c3898, 0x2468d4, 0x30a4f4, 0x68dcfc, 0xb8f8ff, 0xffffff]),
};
const FLAMES: [Color; 6] = palette([0x54404c, 0xb82c1c, 0xf06818, 0xfcac28, 0xffe870, 0xffffe8]);
const LIGHT_CORD: Color = rgb(0xe8d0a0);
const DARK_CORD: Color = rgb(0xa88858);
const FIRE_OUTLINE: Color = rgb(0x58141c);

pub fn gem() -> Canvas {
    const TWINKLES: [f32; 6] = [0.0, 2.5, 4.5, 2.5, 0.0, 0.0];
    sprites(TWINKLES.len(), |cel, frame| {
        SAPPHIRE.draw(cel, 16.0, frame as f32 / TWINKLES.len() as f32);
        cel.glint([11.0, 9.0], TWINKLES[frame], WHITE);
    })
}

pub fn bomb() -> Canvas {
    const CASINGS: [Tones; 4] = [
        palette([0x1c1c34, 0x2c3050, 0x444c74, 0x7888b0]),
        palette([0x241c34, 0x383050, 0x544c74, 0x8c88b0]),
        palette([0x38182c, 0x602840, 0x8c3c54, 0xc87880]),
        palette([0x701828, 0xb82c2c, 0xf05838, 0xffb078]),
    ];
    const FUSE: [[f32; 2]; 5] = [
        [18.0, 10.0],
        [19.0, 7.5],
        [21.0, 5.5],
        [24.0, 5.0],
        [26.5, 7.0],
    ];
    sprites(CASINGS.len(), |cel, frame| {
        let fuse = &FUSE[..FUSE.len() - frame];
        let cord = if cel.p.x % 2.0 < 1.0 {
            LIGHT_CORD
        } else {
            DARK_CORD
        };
        cel.fill(polyline(cel.p, fuse) - 0.9, cord);
        let cap = [[14.5, 8.5], [21.0, 10.0], [20.0, 15.0], [13.5, 13.0]];
        cel.plate(&cap, GOLD);
        let radius = 9.0 + 0.3 * frame as f32;
        cel.ball([15.5, 21.0], [radius; 2], CASINGS[frame]);
        cel.stamp([10.0, 15.0], &[".000", "000.", "00..", "0..."], &[WHITE]);
        let spark = fuse[fuse.len() - 1];
        let reach = if frame % 2 == 0 { 3.5 } else { 4.5 };
        cel.fill(disc(cel.p, spark, 2.6), FLAMES[2]);
        cel.glint(spark, reach, FLAMES[4]);
        cel.glint(spark, 1.5, WHITE);
    })
}

struct FireKeyframe {
    /// How far the billows have flown.
    spread: f32,
    radius: f32,
    heat: f32,
}

#[rustfmt::skip]
const FIRE: [FireKeyframe; 4] = [
    FireKeyframe { spread: 4.5, radius: 4.2, heat: 1.0 },
    FireKeyframe { spread: 7.8, radius: 5.8, heat: 0.95 },
    FireKeyframe { spread: 9.0, radius: 4.9, heat: 0.6 },
    FireKeyframe { spread: 10.6, radius: 3.2, heat: 0.15 },
];

pub fn fire() -> Canvas {
    Canvas::animation(FIRE.len(), |frame| {
        let FireKeyframe {
            spread,
            radius,
            heat,
        } = FIRE[frame];
        picture(FRAME, |cel| {
            for index in 0..7 {
                let seed = Noise(311).fork(index);
                let angle = (index * 3) as f32 * TAU / 7.0 + 0.2 * seed.random(0);
                let heading = Vec2::from_angle(angle);
                let centre = MIDDLE + heading * spread;
                let size = radius * (1.0 + 0.18 * seed.random(1));
                billow(cel, frame, centre, size, heat * 0.8);
            }
            if frame < 3 {
                billow(cel, frame, MIDDLE, radius * 1.25, heat * 1.3);
            }
        })
        .outlined(FIRE_OUTLINE)
    })
}

fn billow(cel: &mut Cel, frame: usize, centre: Vec2, radius: f32, heat: f32) {
    let flicker = Noise(310).value_3d((cel.p * 0.4).extend(frame as f32));
    let reach = cel.p.distance(centre) / radius + 0.12 * flicker;
    let core = centre.lerp(MIDDLE, 0.25) - 0.15 * radius;
    let from_core = cel.p.distance(core) / radius;
    let tone = 0.42 + heat * 0.62 - 0.5 * from_core * from_core.sqrt();
    cel.fill(reach - 1.0, band(&FLAMES, tone));
}

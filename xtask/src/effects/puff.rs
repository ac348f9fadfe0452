//! Where a shot lands: a spark, then dust.

use glam::Vec2;

use super::{debris, frame};
use crate::kit::canvas::{Canvas, over};
use crate::kit::color::{Color, rgb};
use crate::kit::noise::Noise;
use crate::kit::vapour::{burst, cloud};

const DUST: Color = rgb(0xccc4b4);

pub fn strip() -> Canvas {
    let dust =
        |q, rise, radius, density| cloud(q + Vec2::Y * rise, radius, density, DUST, Noise(4));
    Canvas::strip(&[
        frame(|q| {
            over(
                burst(q, 11.0, 1.0, Noise(3)),
                debris(q, 8.0, 5.0, rgb(0xffe080)),
            )
        }),
        frame(|q| {
            let embers = over(
                burst(q, 5.5, 0.6, Noise(5)),
                debris(q, 12.0, 2.5, rgb(0xffa030)),
            );
            over(embers, dust(q, 0.0, 11.5, 0.95))
        }),
        frame(|q| {
            over(
                debris(q - Vec2::Y, 13.5, 0.6, rgb(0x585048)),
                dust(q, 0.5, 14.0, 0.72),
            )
        }),
        frame(|q| dust(q, 1.0, 15.0, 0.36)),
    ])
}

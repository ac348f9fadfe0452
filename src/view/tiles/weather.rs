//! The platformer's sky: mountains and clouds behind the board, and snow in front.

use glam::{Vec2, vec2};

use super::lens::Lens;
use crate::render::scene::Color;
use crate::view::noise::random;
use crate::view::pen::{Pen, Rect};
use crate::view::sheets::{Sheets, Strip};

const ZENITH: Color = [22, 26, 62, 255];
const HORIZON: Color = [132, 92, 138, 255];
const SKY_BANDS: u8 = 24;
/// In square texels of window, for each.
const AREA_A_CLOUD: f32 = 45_000.0;
const AREA_A_FLAKE: f32 = 5000.0;

pub(super) struct Weather {
    mountains: Strip,
    clouds: Strip,
}

/// Where the `index`th drifter is. It wraps round a window that is `margin` larger on each side.
fn drift(index: u32, velocity: Vec2, clock: f32, lens: &Lens, margin: f32) -> Vec2 {
    let area = lens.window.grown(margin * lens.zoom);
    let start = vec2(random(index, 3), random(index, 4)) * area.size();
    area.min
        + (start + velocity * (0.4 + random(index, 5)) * clock * lens.zoom).rem_euclid(area.size())
}

fn how_many(lens: &Lens, area_each: f32) -> u32 {
    ((lens.window.size() / lens.zoom).element_product() / area_each).ceil() as u32
}

impl Weather {
    pub fn new(sheets: &mut Sheets) -> Self {
        Self {
            mountains: sheets.strip("celeste/mountains.png", u32::MAX),
            clouds: sheets.strip("celeste/cloud.png", 128),
        }
    }

    pub fn draw_sky(&self, clock: f32, lens: &Lens, pen: &mut Pen<'_>) {
        let window = lens.window;
        for band in 0..SKY_BANDS {
            let [top, bottom] = [band, band + 1].map(|edge| f32::from(edge) / f32::from(SKY_BANDS));
            let color = std::array::from_fn(|channel| {
                (f32::from(ZENITH[channel]) * (1.0 - top * top)
                    + f32::from(HORIZON[channel]) * top * top) as u8
            });
            let y = |share: f32| window.min.y + window.size().y * share;
            pen.fill(
                Rect {
                    min: window.min.with_y(y(top)),
                    max: window.max.with_y(y(bottom)),
                },
                color,
            );
        }
        let range = self.mountains.frame(0);
        let size = range.size.as_vec2() * lens.zoom;
        for repeat in 0..(window.size().x / size.x).ceil() as u16 {
            pen.image(
                range,
                Rect::at(
                    vec2(
                        window.min.x + f32::from(repeat) * size.x,
                        window.max.y - size.y,
                    ),
                    size,
                ),
                [255, 255, 255, 190],
            );
        }
        for index in 0..how_many(lens, AREA_A_CLOUD) {
            let cloud = self.clouds.looped(index as f32);
            let middle = drift(index, vec2(0.35, 0.0), clock, lens, 64.0);
            pen.image(
                cloud,
                Rect::around(middle, cloud.size.as_vec2() * lens.zoom),
                [200, 196, 236, 84],
            );
        }
    }

    pub fn draw_snow(clock: f32, lens: &Lens, pen: &mut Pen<'_>) {
        for index in 100..100 + how_many(lens, AREA_A_FLAKE) {
            let sway = vec2(0.0, 5.0 * (clock / 20.0 + index as f32).sin()) * lens.zoom;
            let size = Vec2::splat((1.0 + 2.4 * random(index, 5)).floor() * lens.zoom);
            pen.fill(
                Rect::around(drift(index, vec2(1.1, 0.45), clock, lens, 8.0) + sway, size),
                [255, 255, 255, 200],
            );
        }
    }
}

//! The platformer's sky: mountains and clouds behind the board, and snow in front.

use glam::{Vec2, vec2};

use super::board_camera::BoardCamera;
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
fn drift(index: u32, velocity: Vec2, clock: f32, board_camera: &BoardCamera, margin: f32) -> Vec2 {
    let area = board_camera.window.grown(margin * board_camera.zoom);
    let start = vec2(random(index, 3), random(index, 4)) * area.size();
    area.min
        + (start + velocity * (0.4 + random(index, 5)) * clock * board_camera.zoom)
            .rem_euclid(area.size())
}

fn how_many(board_camera: &BoardCamera, area_each: f32) -> u32 {
    ((board_camera.window.size() / board_camera.zoom).element_product() / area_each).ceil() as u32
}

impl Weather {
    pub fn new(sheets: &mut Sheets) -> Self {
        Self {
            mountains: sheets.strip("celeste/mountains.png", u32::MAX),
            clouds: sheets.strip("celeste/cloud.png", 128),
        }
    }

    pub fn draw_sky(&self, clock: f32, board_camera: &BoardCamera, pen: &mut Pen<'_>) {
        let window = board_camera.window;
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
        let size = range.size.as_vec2() * board_camera.zoom;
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
        for index in 0..how_many(board_camera, AREA_A_CLOUD) {
            let cloud = self.clouds.looped(index as f32);
            let middle = drift(index, vec2(0.35, 0.0), clock, board_camera, 64.0);
            pen.image(
                cloud,
                Rect::around(middle, cloud.size.as_vec2() * board_camera.zoom),
                [200, 196, 236, 84],
            );
        }
    }

    pub fn draw_snow(clock: f32, board_camera: &BoardCamera, pen: &mut Pen<'_>) {
        for index in 100..100 + how_many(board_camera, AREA_A_FLAKE) {
            let sway = vec2(0.0, 5.0 * (clock / 20.0 + index as f32).sin()) * board_camera.zoom;
            let size = Vec2::splat((1.0 + 2.4 * random(index, 5)).floor() * board_camera.zoom);
            pen.fill(
                Rect::around(
                    drift(index, vec2(1.1, 0.45), clock, board_camera, 8.0) + sway,
                    size,
                ),
                [255, 255, 255, 200],
            );
        }
    }
}

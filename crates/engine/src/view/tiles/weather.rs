//! The platformer's sky: mountains and clouds behind the board, and snow in front.

use std::ops::Range;

use cub3d_render::scene::Color;
use glam::{Vec2, vec2};

use super::board_camera::BoardCamera;
use crate::view::noise::random;
use crate::view::pen::{Pen, Rect};
use crate::view::sheets::{ONE_FRAME, Sheets, Strip};

const ZENITH: Color = [22, 26, 62, 255];
const HORIZON: Color = [132, 92, 138, 255];
const SKY_BANDS: u8 = 24;
const MOUNTAIN_TINT: Color = [255, 255, 255, 190];
const CLOUD_TINT: Color = [200, 196, 236, 84];
const SNOW: Color = [255, 255, 255, 200];
/// In texels.
const CLOUD_WIDTH: u32 = 128;
/// In texels: how far a flake sways, and how much larger than one texel the fastest flakes are.
const FLAKE_SWAY: f32 = 5.0;
const FLAKE_GROWTH: f32 = 2.4;
/// In ticks per radian.
const SWAY_PACE: f32 = 20.0;
/// The slowest cloud's or flake's speed, as a fraction of its kind's velocity. The fastest has this
/// plus 1.
const SLOWEST: f32 = 0.4;

/// Salts for [`random`], one for each thing that is left to chance.
const X_SALT: u32 = 3;
const Y_SALT: u32 = 4;
const NEARNESS_SALT: u32 = 5;

/// A kind of thing that drifts across the window, and wraps round it.
struct Drift {
    /// Each kind has its own range of indices, so that kinds do not start in the same places.
    first_index: u32,
    /// The window area per cloud or flake, in square texels.
    area_each: f32,
    /// In texels per tick.
    velocity: Vec2,
    /// In texels: how far outside the window positions wrap.
    margin: f32,
}

const CLOUDS: Drift = Drift {
    first_index: 0,
    area_each: 45_000.0,
    velocity: vec2(0.35, 0.0),
    margin: 64.0,
};
const FLAKES: Drift = Drift {
    first_index: 100,
    area_each: 5000.0,
    velocity: vec2(1.1, 0.45),
    margin: 8.0,
};

impl Drift {
    fn indices(&self, camera: &BoardCamera) -> Range<u32> {
        let area = (camera.window.size() / camera.zoom).element_product();
        let count = (area / self.area_each).ceil() as u32;
        self.first_index..self.first_index + count
    }

    fn position(&self, index: u32, clock: f32, camera: &BoardCamera) -> Vec2 {
        let area = camera.window.grown(self.margin * camera.zoom);
        let start = vec2(random(index, X_SALT), random(index, Y_SALT)) * area.size();
        let velocity = self.velocity * (SLOWEST + random(index, NEARNESS_SALT));
        area.min + (start + velocity * clock * camera.zoom).rem_euclid(area.size())
    }
}

pub(super) struct Weather {
    mountains: Strip,
    clouds: Strip,
}

impl Weather {
    pub fn new(sheets: &mut Sheets) -> Self {
        Self {
            mountains: sheets.strip("celeste/mountains.png", ONE_FRAME),
            clouds: sheets.strip("celeste/cloud.png", CLOUD_WIDTH),
        }
    }

    pub fn draw_sky(&self, clock: f32, camera: &BoardCamera, pen: &mut Pen<'_>) {
        draw_gradient(camera.window, pen);
        self.draw_mountains(camera, pen);
        for index in CLOUDS.indices(camera) {
            let cloud = self.clouds.looped(index as f32);
            let middle = CLOUDS.position(index, clock, camera);
            let size = cloud.size.as_vec2() * camera.zoom;
            pen.image(cloud, Rect::around(middle, size), CLOUD_TINT);
        }
    }

    fn draw_mountains(&self, camera: &BoardCamera, pen: &mut Pen<'_>) {
        let window = camera.window;
        let range = self.mountains.frame(0);
        let size = range.size.as_vec2() * camera.zoom;
        let repeats = (window.size().x / size.x).ceil() as u16;
        for repeat in 0..repeats {
            let left = window.min.x + f32::from(repeat) * size.x;
            let corner = vec2(left, window.max.y - size.y);
            pen.image(range, Rect::at(corner, size), MOUNTAIN_TINT);
        }
    }

    pub fn draw_snow(clock: f32, camera: &BoardCamera, pen: &mut Pen<'_>) {
        for index in FLAKES.indices(camera) {
            let sway = FLAKE_SWAY * (clock / SWAY_PACE + index as f32).sin();
            let middle = FLAKES.position(index, clock, camera) + vec2(0.0, sway * camera.zoom);
            let side = (1.0 + FLAKE_GROWTH * random(index, NEARNESS_SALT)).floor();
            pen.fill(Rect::around(middle, Vec2::splat(side * camera.zoom)), SNOW);
        }
    }
}

fn draw_gradient(window: Rect, pen: &mut Pen<'_>) {
    let y = |share: f32| window.min.y + window.size().y * share;
    for band in 0..SKY_BANDS {
        let top = f32::from(band) / f32::from(SKY_BANDS);
        let bottom = f32::from(band + 1) / f32::from(SKY_BANDS);
        let color = std::array::from_fn(|channel| {
            let zenith = f32::from(ZENITH[channel]) * (1.0 - top * top);
            let horizon = f32::from(HORIZON[channel]) * top * top;
            (zenith + horizon) as u8
        });
        let rect = Rect {
            min: window.min.with_y(y(top)),
            max: window.max.with_y(y(bottom)),
        };
        pen.fill(rect, color);
    }
}

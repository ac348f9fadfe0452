//! How the picture is made: the rays from above, beside the view. One column's ray shows each step
//! of the DDA, on the plan and in numbers.

mod chosen;
mod numbers;
mod plan;

use cub3d_format::maze::Maze;
use cub3d_render::probe::RayProbe;
use cub3d_render::scene::{Color, Scene};
use glam::vec2;

use self::chosen::ChosenRay;
use super::Viewport;
use super::pen::{ACCENT, Pen, Rect};
use super::relief::Relief;

const DARK_BACKGROUND: Color = [18, 19, 24, 255];
const FAINT_COLUMN: Color = [255, 196, 72, 130];

/// The selected column, as a fraction of the picture's width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChosenColumn(f64);

impl ChosenColumn {
    pub const MIDDLE: Self = Self(0.5);
    /// The number of key presses that move the column across the picture.
    const STOPS: f64 = 40.0;

    pub fn at(column: u32, width: u32) -> Self {
        Self((f64::from(column) + 0.5) / f64::from(width))
    }

    pub fn moved(self, stops: i32) -> Self {
        Self((self.0 + f64::from(stops) / Self::STOPS).clamp(0.0, 1.0))
    }

    fn ray<'a>(self, scene: &'a Scene, probe: &'a RayProbe) -> ChosenRay<'a> {
        let width = scene.size.x;
        ChosenRay {
            scene,
            probe,
            column: ((self.0 * f64::from(width)) as u32).min(width - 1),
        }
    }
}

/// The ray panels around a scene that fills the top right quarter of the screen.
pub(super) struct RayView<'a> {
    pub maze: &'a Maze,
    pub relief: Option<Relief<'a>>,
    pub scene: &'a mut Scene,
    pub probe: &'a RayProbe,
}

impl RayView<'_> {
    /// The numbers are computed for the size and camera of `measured`.
    pub fn draw(self, column: ChosenColumn, measured: &Viewport, pen: &mut Pen<'_>) {
        let Self { scene, probe, .. } = self;
        let view = Rect::at(scene.corner.as_vec2(), scene.size.as_vec2());
        let beside = Rect {
            max: pen.screen.max.with_x(view.min.x),
            ..pen.screen
        };
        let below = Rect {
            min: view.min.with_y(view.max.y),
            ..pen.screen
        };
        pen.fill(beside, DARK_BACKGROUND);
        pen.fill(below, DARK_BACKGROUND);
        mark_column(column.ray(scene, probe), view, pen);

        let shown = (scene.size, scene.camera);
        (scene.size, scene.camera) = (measured.size, measured.refocus(scene.camera));
        let ray = column.ray(scene, probe);
        plan::draw(self.maze, self.relief, ray, beside, pen);
        numbers::draw(ray, below, pen);
        (scene.size, scene.camera) = shown;
    }
}

/// Draws a faint line down the view, which is bright where the column shows a face.
fn mark_column(ray: ChosenRay<'_>, view: Rect, pen: &mut Pen<'_>) {
    let x = view.min.x + ray.column as f32;
    let strip = |top: f32, bottom: f32| Rect {
        min: vec2(x, top),
        max: vec2(x + 1.0, bottom),
    };
    pen.fill(strip(view.min.y, view.max.y), FAINT_COLUMN);
    ray.follow(|segment| {
        if !segment.rows.is_empty() {
            let face = strip(segment.rows.start as f32, segment.rows.end as f32);
            pen.fill(face.grown(1.0).clipped(view), ACCENT);
        }
    });
}

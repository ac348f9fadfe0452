//! The chosen ray in numbers, under the names that tutorials give them.

use std::fmt::Arguments;

use cub3d_render::probe::{DdaStep, Segment};
use cub3d_render::scene::Color;
use glam::{Vec2, vec2};

use super::chosen::{ChosenRay, SIDE_COLORS};
use crate::view::caption::caption;
use crate::view::font::{ASCII, TextStyle, Typeface};
use crate::view::pen::{ACCENT, Align, MUTED, Pen, Rect, TEXT};

/// In units.
const MARGIN: f32 = 4.0;
/// The panel has room for at least so many characters and lines, where the window allows.
const MIN_TEXT: Vec2 = vec2(38.0, 16.0);
/// In points.
const MIN_TEXT_SIZE: f32 = 11.0;
/// The number of lines other than the DDA steps.
const FIXED_LINES: usize = 9;

/// Lines of text, from a panel's top down.
struct TextLines<'a, 'b> {
    pen: &'a mut Pen<'b>,
    at: Vec2,
}

impl TextLines<'_, '_> {
    fn write(&mut self, color: Color, text: Arguments<'_>) {
        self.pen.text(&caption(text), self.at, Align::Left, color);
        self.at.y += self.pen.style.line_height();
    }

    fn write_pair(&mut self, name: &str, Vec2 { x, y }: Vec2) {
        self.write(TEXT, format_args!("{name:<9}{x:>9.3}{y:>10.3}"));
    }

    fn write_step(&mut self, number: usize, step: DdaStep) {
        let Vec2 { x, y } = step.side_distances;
        let cell = step.cell;
        self.write(
            SIDE_COLORS[step.side],
            format_args!("{number:<9}{x:>9.3}{y:>10.3}  {},{}", cell.x, cell.y),
        );
    }

    fn write_hit(&mut self, last: &Segment) {
        let depth = last.depths.end;
        self.write(
            ACCENT,
            format_args!("perpWallDist {depth:<9.3}side {}", last.side()),
        );
        let (height, start) = (last.line_height, last.rows.start);
        self.write(
            ACCENT,
            format_args!("lineHeight   {height:<9.1}drawStart {start}"),
        );
        let (along, column) = (last.along(), last.texture_column());
        self.write(
            ACCENT,
            format_args!("wallX        {along:<9.3}texX {column}"),
        );
        let (step, position) = (last.texture_step(), last.texture_position());
        self.write(
            ACCENT,
            format_args!("step         {step:<9.4}texPos {position:.3}"),
        );
        let [first_row, last_row] = last.texture_rows();
        self.write(
            ACCENT,
            format_args!("texY         {first_row} to {last_row}"),
        );
    }
}

pub(super) fn draw(ray: ChosenRay<'_>, room: Rect, pen: &mut Pen<'_>) {
    let mut ends: Option<(Segment, Segment)> = None;
    let mut steps = 0;
    ray.follow(|segment| {
        steps += segment.steps().count();
        let first = ends.take().map_or(segment.clone(), |(first, _)| first);
        ends = Some((first, segment));
    });
    let Some((first, last)) = ends else {
        return;
    };

    let usual_style = pen.style;
    let fixed = usual_style.with_face(Typeface::Fixed);
    let panel = room.grown(-MARGIN * pen.unit);
    let character = vec2(fixed.advance('0'), fixed.line_height());
    let fitting = (panel.size() / (MIN_TEXT * character)).min_element();
    let size = (fixed.size * fitting.min(1.0)).floor();
    pen.style = TextStyle::new(Typeface::Fixed, size.max(MIN_TEXT_SIZE * pen.scale_factor));
    pen.prepare(pen.style, ASCII);
    pen.clip = Some(room);
    let lines = (panel.size().y / pen.style.line_height()) as usize;
    // If the steps do not all fit, drop the first ones: the last end at the wall.
    let skipped = steps.saturating_sub(lines.saturating_sub(FIXED_LINES));

    let at = panel.min + Vec2::Y * pen.style.line_height() / 2.0;
    let mut text = TextLines { pen, at };
    let width = ray.scene.size.x;
    let camera_x = 2.0 * (ray.column as f32 + 0.5) / width as f32 - 1.0;
    text.write(
        ACCENT,
        format_args!("x {} of {width}, cameraX {camera_x:.3}", ray.column),
    );
    text.write_pair("rayDir", first.direction());
    text.write_pair("deltaDist", first.delta_distances());
    text.write(MUTED, format_args!("step     sideDistX sideDistY  map"));
    let mut number = 0;
    ray.follow(|segment| {
        for step in segment.steps() {
            number += 1;
            if number > skipped {
                text.write_step(number, step);
            }
        }
    });
    text.write_hit(&last);
    pen.style = usual_style;
    pen.clip = None;
}

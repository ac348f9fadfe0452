//! The map's cells, and what is marked on them.

use glam::{DVec2, IVec2, Vec2, ivec2, vec2};
use image::RgbaImage;

use super::{EditorUi, FAULT, PAPER, draw_arrow};
use crate::Game;
use crate::edit::Dialect;
use crate::edit::tools::{self, Tool};
use crate::grid::{SIDES, positions};
use crate::render::scene::{Color, Patch, WHITE};
use crate::view::pen::{ACCENT, Align, Pen, Rect, TEXT};

/// In pixels. Smaller cells are drawn as colours, and sampled once they are smaller still.
const SMALLEST_PICTURE: f64 = 14.0;
const SMALLEST_SAMPLE: f64 = 6.0;
/// Every palette has floor in this place.
const FLOOR_BRUSH: usize = 1;
const FLOOR_SHEEN: Color = [255, 255, 255, 12];
const BEAM: Color = [255, 232, 150, 170];
/// In units.
const BEAM_LENGTH: f32 = 40.0;
const BEAM_WIDTH: f32 = 70.0;
/// Of a line that is being dragged.
const MOST_MARKED_CELLS: usize = 4096;

pub(super) fn draw(editor: &EditorUi<'_>, pictures: &[Patch], game: &Game, pen: &mut Pen<'_>) {
    let grid = editor.panes.grid;
    pen.fill(grid, PAPER);
    let size = editor.document.size();
    let min = editor
        .zoom
        .point_at(grid.min, grid)
        .floor()
        .as_ivec2()
        .clamp(IVec2::ZERO, size);
    let max = editor
        .zoom
        .point_at(grid.max, grid)
        .ceil()
        .as_ivec2()
        .clamp(IVec2::ZERO, size);
    if editor.zoom.pixels_a_cell < SMALLEST_PICTURE {
        draw_colors(editor, min, max, pen);
    } else {
        for offset in positions((max - min).max(IVec2::ZERO)) {
            draw_cell(editor, min + offset, pictures, pen);
        }
    }
    for cell in editor.findings.iter().filter_map(|&(cell, _)| cell) {
        mark(editor, cell, cell, FAULT, pen);
    }
    draw_beam(editor, game, pen);
    draw_stroke(editor, pen);
}

fn brush_of(editor: &EditorUi<'_>, cell: IVec2) -> Option<usize> {
    let token = tools::brush_token(editor.document.at(cell));
    editor
        .brushes
        .iter()
        .position(|brush| brush.token == token && brush.definition.is_none())
}

/// Weighted by opacity.
fn average(picture: &RgbaImage) -> Color {
    let weighted = |channel: usize| -> u32 {
        picture
            .pixels()
            .map(|pixel| u32::from(pixel[channel]) * u32::from(pixel[3]))
            .sum()
    };
    let weight: u32 = picture.pixels().map(|pixel| u32::from(pixel[3])).sum();
    if weight == 0 {
        return PAPER;
    }
    let [red, green, blue] = [0, 1, 2].map(|channel| (weighted(channel) / weight) as u8);
    [red, green, blue, 255]
}

/// One rectangle for each run of like samples.
fn draw_colors(editor: &EditorUi<'_>, min: IVec2, max: IVec2, pen: &mut Pen<'_>) {
    let grid = editor.panes.grid;
    let colors: Vec<Color> = editor
        .brushes
        .iter()
        .map(|brush| average(&brush.picture))
        .collect();
    // Odd, so that a maze's walls and corridors are both met.
    let stride = (SMALLEST_SAMPLE / editor.zoom.pixels_a_cell).ceil() as usize | 1;
    for y in (min.y..max.y).step_by(stride) {
        let columns = (min.x..max.x).step_by(stride);
        let samples: Vec<(i32, Option<usize>)> = columns
            .map(|x| (x, brush_of(editor, ivec2(x, y))))
            .collect();
        for run in samples.chunk_by(|(_, one), (_, other)| one == other) {
            let (first, brush) = run[0];
            let (last, _) = run[run.len() - 1];
            let end = (ivec2(last, y) + stride as i32).min(editor.document.size());
            let rect = editor.zoom.rect(ivec2(first, y), end - 1, grid);
            pen.fill(
                rect.clipped(grid),
                brush.map_or(ACCENT, |brush| colors[brush]),
            );
        }
    }
}

fn draw_cell(editor: &EditorUi<'_>, cell: IVec2, pictures: &[Patch], pen: &mut Pen<'_>) {
    let grid = editor.panes.grid;
    let rect = editor.zoom.rect(cell, cell, grid);
    // What spills over the grid's edge must not reach the live view.
    if rect.max.x > grid.max.x {
        return;
    }
    let token = editor.document.at(cell);
    if token != Dialect::Cub.blank() {
        let inside_lines = Rect {
            max: rect.max - 1.0,
            ..rect
        };
        pen.image(pictures[FLOOR_BRUSH], inside_lines, WHITE);
        pen.fill(inside_lines, FLOOR_SHEEN);
    }
    if editor.document.dialect == Dialect::Cub
        && let Some(heading) = "NESW".find(token[0])
    {
        return draw_arrow(rect, SIDES[heading].as_vec2(), ACCENT, pen);
    }
    match brush_of(editor, cell) {
        Some(FLOOR_BRUSH) => {}
        Some(brush) => pen.image(pictures[brush], rect, WHITE),
        None => {
            let top = rect.center() - vec2(0.0, 4.0 * pen.unit);
            pen.text(String::from_iter(token).trim(), top, Align::Center, TEXT);
        }
    }
}

/// Frames the cells from `min` to `max`.
fn mark(editor: &EditorUi<'_>, min: IVec2, max: IVec2, color: Color, pen: &mut Pen<'_>) {
    let grid = editor.panes.grid;
    let rect = editor
        .zoom
        .rect(min, max, grid)
        .grown(1.0)
        .clipped(grid.grown(-3.0 * pen.unit));
    if rect.size().min_element() > 0.0 {
        let [red, green, blue, _] = color;
        pen.outline(rect, color);
        pen.fill(rect, [red, green, blue, 70]);
    }
}

/// Where the live view looks.
fn draw_beam(editor: &EditorUi<'_>, game: &Game, pen: &mut Pen<'_>) {
    let grid = editor.panes.grid;
    let eye = editor.zoom.pixel_at(DVec2::from(game.position()), grid);
    let length = BEAM_LENGTH * pen.unit;
    if editor.document.dialect != Dialect::Hex && grid.grown(-length).contains(eye) {
        let ahead = Vec2::from_angle((game.angle() as f32 - 90.0).to_radians());
        pen.pointing(
            pen.kit.beam,
            eye,
            ahead * length,
            BEAM_WIDTH * pen.unit,
            BEAM,
        );
    }
}

fn draw_stroke(editor: &EditorUi<'_>, pen: &mut Pen<'_>) {
    let Some(to) = editor.hovered else { return };
    match (editor.anchor, editor.tool) {
        (Some(from), Tool::Line) => {
            for cell in tools::line(from, to).take(MOST_MARKED_CELLS) {
                mark(editor, cell, cell, TEXT, pen);
            }
        }
        (Some(from), Tool::Rectangle) => mark(editor, from.min(to), from.max(to), TEXT, pen),
        _ => mark(editor, to, to, TEXT, pen),
    }
}

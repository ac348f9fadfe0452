//! Overlays on the grid: findings, links, the live view's camera, the selection and the stroke.

use cub3d_edit::cells::{self, Block};
use cub3d_edit::{Dialect, Link, LinkKind};
use cub3d_engine::view::pen::{ACCENT, Align, TEXT};
use cub3d_format::grid::center;
use cub3d_game::Game;
use cub3d_render::scene::Color;
use glam::{DVec2, IVec2, Vec2};

use super::grid::short_height;
use super::state::DragPreview;
use super::widgets::{DARK_BACKGROUND, ERROR_COLOR, Widgets};

/// No floor has this colour.
const SELECTED: Color = [255, 120, 200, 255];
const FIGURE: Color = [255, 255, 255, 130];
const PORTAL: Color = [200, 130, 255, 255];
const WIRE: Color = [90, 255, 170, 255];
/// The alpha of a link with neither end under the cursor.
const FAINT: u8 = 150;
const BEAM: Color = [255, 232, 150, 170];
/// In units.
const BEAM_LENGTH: f32 = 40.0;
const BEAM_WIDTH: f32 = 70.0;
/// The most cells that are marked while a line or stairs are dragged.
const MAX_MARKED_CELLS: usize = 4096;

pub(super) fn draw(widgets: &mut Widgets<'_, '_>, game: &Game) {
    let editor = widgets.editor;
    for cell in editor.findings.iter().filter_map(|finding| finding.cell) {
        mark_cell(cell, ERROR_COLOR, widgets);
    }
    for link in editor.links {
        draw_link(link, widgets);
    }
    draw_beam(game, widgets);
    if let Some(block) = editor.selection {
        mark(block, SELECTED, widgets);
    }
    match &editor.drag_preview {
        DragPreview::Nothing => {
            if let Some(cell) = editor.hovered {
                mark_cell(cell, TEXT, widgets);
            }
        }
        &DragPreview::Line([from, to]) => {
            for cell in cells::line(from, to).take(MAX_MARKED_CELLS) {
                mark_cell(cell, TEXT, widgets);
            }
        }
        &DragPreview::Block(block) => mark(block, TEXT, widgets),
        DragPreview::Walkway(walkway) => {
            mark(walkway.block(), ACCENT, widgets);
            for cell in walkway.block().cells().take(MAX_MARKED_CELLS) {
                write_in(cell, &short_height(walkway.height_at(cell)), widgets);
            }
        }
        DragPreview::Figure(stencil) => {
            for &(cell, piece) in stencil.iter().take(MAX_MARKED_CELLS) {
                widgets.fill_piece(cell, piece, FIGURE);
            }
        }
        &DragPreview::Wire(source) => {
            mark_cell(source, WIRE, widgets);
            if let Some(cell) = editor.hovered {
                let (kind, ends) = (LinkKind::Switch, [source, cell]);
                draw_link(&Link { kind, ends }, widgets);
            }
        }
    }
}

fn mark_cell(cell: IVec2, color: Color, widgets: &mut Widgets<'_, '_>) {
    mark(Block::between(cell, cell), color, widgets);
}

fn mark(block: Block, color: Color, widgets: &mut Widgets<'_, '_>) {
    let grid = widgets.editor.panes.grid;
    let rect = widgets.editor.zoom.rect(block, grid).grown(1.0);
    let rect = rect.clipped(grid.grown(-widgets.pen.unit));
    if rect.size().min_element() > 0.0 {
        let [red, green, blue, _] = color;
        widgets.pen.outline(rect, color);
        widgets.pen.fill(rect, [red, green, blue, 56]);
    }
}

/// Writes text in a cell, if it fits.
fn write_in(cell: IVec2, text: &str, widgets: &mut Widgets<'_, '_>) {
    let grid = widgets.editor.panes.grid;
    let rect = widgets.editor.zoom.rect(Block::between(cell, cell), grid);
    if grid.contains(rect.max) && widgets.pen.style.width(text) <= rect.size().x {
        widgets
            .pen
            .fill(rect.grown(-widgets.pen.unit), DARK_BACKGROUND);
        widgets.pen.text(text, rect.center(), Align::Center, ACCENT);
    }
}

fn draw_link(link: &Link, widgets: &mut Widgets<'_, '_>) {
    let editor = widgets.editor;
    let grid = editor.panes.grid;
    let mut color = match link.kind {
        LinkKind::Portal => PORTAL,
        LinkKind::Switch => WIRE,
    };
    if editor.hovered.is_some_and(|cell| link.ends.contains(&cell)) {
        for end in link.ends {
            mark_cell(end, color, widgets);
        }
    } else {
        color[3] = FAINT;
    }
    let ends = link.ends.map(|end| editor.zoom.pixel_at(center(end), grid));
    let width = 2.0 * widgets.pen.unit;
    widgets.pen.line(ends, width, grid.grown(-width), color);
}

/// Draws the view cone of the live view's camera.
fn draw_beam(game: &Game, widgets: &mut Widgets<'_, '_>) {
    let editor = widgets.editor;
    let pen = &mut *widgets.pen;
    let grid = editor.panes.grid;
    let eye = editor.zoom.pixel_at(DVec2::from(game.position()), grid);
    let length = BEAM_LENGTH * pen.unit;
    let is_clear_of_live_view = grid.contains(eye) && eye.x + 1.5 * length < grid.max.x;
    if editor.document.dialect() != Dialect::Hex && is_clear_of_live_view {
        let ahead = Vec2::from_angle((game.angle() as f32 - 90.0).to_radians());
        pen.directed_quad(
            pen.ui_art.beam,
            eye,
            ahead * length,
            BEAM_WIDTH * pen.unit,
            BEAM,
        );
    }
}

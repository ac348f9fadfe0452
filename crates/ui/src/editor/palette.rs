//! The panel on the left: tools, layers and brushes.

use cub3d_edit::{Brush, BrushId, Layer, NOTHING, START};
use cub3d_engine::view::pen::{ACCENT, Align, MUTED, Rect, TEXT};
use cub3d_render::scene::WHITE;
use glam::{Vec2, vec2};

use super::state::{ButtonGroup, List, Widget};
use super::widgets::{DARK_BACKGROUND, Widgets};
use super::zone_looks::ZoneLooks;

/// In units. It does not depend on the number of brushes, so that each keeps its place.
const BRUSH_SIDE: f32 = 28.0;

pub(super) fn draw(widgets: &mut Widgets<'_, '_>, zones: &ZoneLooks) {
    let editor = widgets.editor;
    let Some(mut room) = widgets.panel(editor.panes.palette) else {
        return;
    };
    // A small screen has these under a tab of their own.
    let groups = [ButtonGroup::Tools, ButtonGroup::Layers].into_iter();
    for group in groups.filter(|_| editor.panes.tab.is_none()) {
        let buttons: Vec<_> = editor
            .buttons
            .iter()
            .filter(|button| button.group == group)
            .collect();
        for pair in buttons.chunks(2) {
            let mut row = room.cut_top(widgets.row_height());
            for button in pair {
                widgets.command(row.cut_left((room.size().x / 2.0).floor()), button);
            }
        }
        room.cut_top(4.0 * widgets.pen.unit);
    }
    let count = editor.brushes.len();
    let wanted = editor.reveals_brush.then_some(editor.brush);
    match editor.layer() {
        Layer::Tiles => {
            let name = room.cut_top(widgets.pen.style.line_height() + 4.0 * widgets.pen.unit);
            widgets.label(&editor.brushes[editor.brush].name, name, ACCENT);
            for (index, slot) in widgets.table(List::Palette, room, (count, BRUSH_SIDE), wanted) {
                let rect = slot.grown(-2.0 * widgets.pen.unit);
                draw_tile(&editor.brushes[index], rect, widgets);
                offer(index, rect, widgets);
            }
        }
        Layer::Zones => {
            let rows = (count, widgets.row_height());
            for (index, slot) in widgets.list(List::Palette, room, rows, wanted) {
                let rect = slot.grown(-widgets.pen.unit);
                draw_zone(&editor.brushes[index], rect, zones, widgets);
                offer(index, rect, widgets);
            }
        }
    }
}

fn offer(index: usize, rect: Rect, widgets: &mut Widgets<'_, '_>) {
    if index == widgets.editor.brush {
        widgets.pen.outline(rect, ACCENT);
    }
    widgets.offer(
        rect,
        Widget::Brush(index),
        &widgets.editor.brushes[index].name,
    );
}

fn draw_tile(brush: &Brush, rect: Rect, widgets: &mut Widgets<'_, '_>) {
    widgets.pen.fill(rect, DARK_BACKGROUND);
    if let Some(art) = widgets.art.of(brush) {
        widgets.pen.image(art.patch, rect, WHITE);
    }
    if brush.token == Some(START) {
        widgets.arrow(rect, Vec2::NEG_Y, ACCENT);
    }
    if brush.token == Some(NOTHING) {
        let inner = rect.grown(-rect.size().x / 4.0);
        widgets
            .pen
            .line([inner.min, inner.max], widgets.pen.unit, rect, MUTED);
        let [left, right] = [inner.min.with_y(inner.max.y), inner.max.with_y(inner.min.y)];
        widgets
            .pen
            .line([left, right], widgets.pen.unit, rect, MUTED);
    }
    // Label the map's own tiles, since two of them may have the same picture.
    if let BrushId::Own(name) = brush.id {
        let corner = rect.max - widgets.pen.style.size * vec2(0.1, 0.55);
        widgets
            .pen
            .outlined_text(&name.to_string(), corner, Align::Right, WHITE);
    }
}

fn draw_zone(brush: &Brush, mut rect: Rect, zones: &ZoneLooks, widgets: &mut Widgets<'_, '_>) {
    let clauses = brush.clauses.clone().unwrap_or_default();
    widgets.pen.fill(rect, DARK_BACKGROUND);
    let swatch = rect.cut_left(rect.size().y);
    widgets.pen.fill(swatch, zones.like(&clauses).color);
    if let Some(name) = brush.character() {
        widgets
            .pen
            .outlined_text(&name.to_string(), swatch.center(), Align::Center, TEXT);
    }
    let name = brush.name.replace("height ", "");
    widgets.label(
        &name,
        rect,
        if brush.token.is_some() { TEXT } else { MUTED },
    );
}

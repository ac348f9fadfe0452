//! The panel under the live view: the fields of a tile, a zone or the map.

use cub3d_edit::form::{Field, Form, FormRow, ValueKind};
use cub3d_engine::view::pen::{ACCENT, MUTED, Rect, TEXT};
use cub3d_format::color;
use cub3d_render::scene::{Color, WHITE};
use glam::Vec2;

use super::picker;
use super::state::{ButtonGroup, List, Widget};
use super::widgets::{DARK_BACKGROUND, Widgets};

/// In units.
const LABEL_WIDTH: f32 = 108.0;
const CHECKBOX_SIDE: f32 = 20.0;
/// The colour of the bar that shows where a number is in its range.
const GAUGE: Color = [58, 66, 96, 255];

pub(super) fn draw(widgets: &mut Widgets<'_, '_>) {
    let editor = widgets.editor;
    let Some(mut room) = widgets.panel(editor.panes.inspector) else {
        return;
    };
    if let (Ok(form), Some(picker)) = (&editor.form, editor.picker) {
        return picker::draw(picker, &form.value(picker.field), room, widgets);
    }
    let groups = [ButtonGroup::Tabs, ButtonGroup::Lines];
    let groups_per_row = if editor.panes.tab.is_some() {
        groups.len()
    } else {
        1
    };
    for groups in groups.chunks(groups_per_row) {
        if editor
            .buttons
            .iter()
            .any(|button| groups.contains(&button.group))
        {
            let row = room.cut_top(widgets.row_height());
            widgets.groups(row, groups);
        }
    }
    room.cut_top(3.0 * widgets.pen.unit);
    match &editor.form {
        Ok(form) => {
            let rows = form.rows();
            let size = (rows.len(), widgets.row_height());
            for (index, rect) in widgets.list(List::Inspector, room, size, None) {
                draw_row(form, &rows[index], rect, widgets);
            }
        }
        Err(text) => {
            let style = widgets.pen.style;
            for line in style.wrap(text, room.size().x - 10.0 * widgets.pen.unit) {
                widgets.label(line, room.cut_top(style.line_height()), MUTED);
            }
        }
    }
}

fn draw_row(form: &Form, row: &FormRow, mut rect: Rect, widgets: &mut Widgets<'_, '_>) {
    let unit = widgets.pen.unit;
    let whole_label = rect.cut_left(LABEL_WIDTH * unit);
    let mut label = whole_label;
    let tick = label.cut_left(CHECKBOX_SIDE * unit);
    match row.tick {
        Some(is_there) => {
            draw_checkbox(tick, is_there, widgets);
            widgets.label(row.label, label, if is_there { TEXT } else { MUTED });
            let hint = format!("{}: {}", row.spec.word, row.spec.about);
            widgets.offer(whole_label, Widget::Checkbox(row.spec, row.nth), &hint);
        }
        None => widgets.label(row.label, label, MUTED),
    }
    if let Some(field) = row.field {
        draw_field(field, &form.value(field), rect.grown(-unit), widgets);
    }
}

fn draw_checkbox(slot: Rect, is_on: bool, widgets: &mut Widgets<'_, '_>) {
    let unit = widgets.pen.unit;
    let square = Rect::around(
        slot.center(),
        Vec2::splat((CHECKBOX_SIDE / 2.0 * unit).round()),
    );
    widgets.pen.fill(square, DARK_BACKGROUND);
    widgets.pen.outline(square, MUTED);
    if is_on {
        widgets.pen.fill(square.grown(-unit), ACCENT);
    }
}

fn draw_field(field: Field, value: &str, whole: Rect, widgets: &mut Widgets<'_, '_>) {
    let value_kind = field.part().value_kind;
    let mut rect = whole;
    widgets.pen.fill(rect, DARK_BACKGROUND);
    let mut text = value;
    match value_kind {
        ValueKind::Flag => {
            draw_checkbox(rect.cut_left(rect.size().y), !value.is_empty(), widgets);
            text = "";
        }
        ValueKind::Number(scale) => {
            let number = value.parse().unwrap_or(scale.least);
            let share = ((number - scale.least) / (scale.most - scale.least)).clamp(0.0, 1.0);
            let gauge = { rect }.cut_left((rect.size().x * share as f32).round());
            widgets.pen.fill(gauge, GAUGE);
        }
        ValueKind::Image(_) | ValueKind::Surface(_) | ValueKind::Color => {
            let square = rect.cut_left(rect.size().y);
            let mut thumbnails = widgets
                .editor
                .thumbnails
                .iter()
                .zip(&widgets.art.thumbnails);
            if let Ok([red, green, blue]) = color::parse(value) {
                widgets.pen.fill(square, [red, green, blue, 255]);
            } else if let Some((_, &Some(patch))) =
                thumbnails.find(|(image, _)| image.name == value)
            {
                widgets.pen.image(patch, square, WHITE);
            }
        }
        ValueKind::OneOf(_)
        | ValueKind::Zone
        | ValueKind::Shape
        | ValueKind::Name
        | ValueKind::Prose(_)
        | ValueKind::Time
        | ValueKind::Weapons
        | ValueKind::Line => {}
    }
    if value.is_empty() && value_kind != ValueKind::Flag {
        widgets.label("none", rect, MUTED);
    } else {
        widgets.label(text, rect, TEXT);
    }
    let how = match value_kind {
        ValueKind::Number(_) => ". Drag, or click to type",
        _ => "",
    };
    let hint = format!("{}: {}{how}", field.name(), field.spec.about);
    widgets.offer(whole, Widget::Field(field), &hint);
}

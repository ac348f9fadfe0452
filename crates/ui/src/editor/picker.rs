//! Choosing a field's value: a word, an image or a colour.

use cub3d_edit::form::{FLOORS, ImageFolders, SHAPES, ValueKind, write_color};
use cub3d_edit::hue;
use cub3d_engine::view::pen::{ACCENT, MUTED, Rect};
use cub3d_format::maze::Rgb;
use cub3d_render::scene::{BLACK, Color, WHITE};
use glam::{Vec2, vec2, vec3};

use super::state::{List, Picker, PickerPage, Widget};
use super::widgets::{DARK_BACKGROUND, Widgets};

/// In units.
const THUMBNAIL_SIDE: f32 = 42.0;
const HUE_BANDS: usize = 72;
#[rustfmt::skip]
const SWATCHES: [Rgb; 12] = [
    [255, 255, 255], [255, 236, 200], [255, 180, 110], [255, 110, 40], [255, 60, 60], [90, 255, 140],
    [80, 160, 255], [190, 110, 255], [140, 136, 150], [120, 170, 220], [86, 76, 64], [38, 40, 52],
];

/// `value` is the field's current value.
pub(super) fn draw(picker: Picker, value: &str, mut room: Rect, widgets: &mut Widgets<'_, '_>) {
    let part = picker.field.part();
    let mut heading = room.cut_top(widgets.row_height());
    let done = heading.cut_right(widgets.width_for("done"));
    widgets.button(done, "done", false, Widget::ClosePicker);
    widgets.label(
        &format!("{}: {value}", picker.field.name()),
        heading,
        ACCENT,
    );

    let offer = |word: &str| Widget::Choice(word.into());
    let mut buttons = Vec::new();
    if let ValueKind::Surface(words) = part.value_kind {
        for (label, page) in [
            ("images", PickerPage::Images),
            ("colours", PickerPage::Colors),
        ] {
            buttons.push((label, page == picker.page, Widget::Page(page)));
        }
        buttons.extend(words.iter().map(|&word| (word, word == value, offer(word))));
    }
    if part.default_value.is_empty() {
        buttons.push(("none", value.is_empty(), offer("")));
    }
    if picker.page != PickerPage::Words || part.value_kind == ValueKind::Shape {
        buttons.push(("type it", false, Widget::TypeValue));
    }
    if !buttons.is_empty() {
        let mut row = room.cut_top(widgets.row_height());
        for (label, is_on, widget) in buttons {
            let slot = row.cut_left(widgets.width_for(label));
            widgets.button(slot, label, is_on, widget);
        }
    }
    room.cut_top(3.0 * widgets.pen.unit);

    match (picker.page, part.value_kind) {
        (PickerPage::Colors, _) => draw_colors(picker, room, widgets),
        (_, ValueKind::OneOf(words)) => draw_words(words, value, room, widgets),
        (_, ValueKind::Shape) => draw_words(SHAPES, value, room, widgets),
        (_, ValueKind::Image(folders)) => draw_images(List::Picker, folders, value, room, widgets),
        _ => draw_images(List::Picker, FLOORS, value, room, widgets),
    }
}

fn draw_words(words: &[&str], value: &str, room: Rect, widgets: &mut Widgets<'_, '_>) {
    let rows = (words.len(), widgets.row_height());
    for (index, slot) in widgets.list(List::Picker, room, rows, None) {
        let word = words[index];
        widgets.button(slot, word, word == value, Widget::Choice(word.into()));
    }
}

/// Draws the thumbnails, with the user's own images first.
pub(super) fn draw_images(
    list: List,
    folders: ImageFolders,
    value: &str,
    room: Rect,
    widgets: &mut Widgets<'_, '_>,
) {
    let (editor, art) = (widgets.editor, widgets.art);
    let all = || editor.thumbnails.iter().zip(&art.thumbnails);
    let order = [None].into_iter().chain(folders.iter().copied().map(Some));
    let shown: Vec<_> = order
        .flat_map(|folder| all().filter(move |(image, _)| image.folder == folder))
        .collect();
    for (index, slot) in widgets.table(list, room, (shown.len(), THUMBNAIL_SIDE), None) {
        let (image, patch) = shown[index];
        let rect = slot.grown(-2.0 * widgets.pen.unit);
        widgets.pen.fill(rect, DARK_BACKGROUND);
        match patch {
            Some(patch) => widgets.pen.image(*patch, rect, WHITE),
            None => widgets.label(
                image.name.rsplit('/').next().unwrap_or_default(),
                rect,
                MUTED,
            ),
        }
        if image.name == value {
            widgets.pen.outline(rect, ACCENT);
        }
        let widget = if list == List::Picker {
            Widget::Choice
        } else {
            Widget::Image
        };
        widgets.offer(rect, widget(image.name.clone()), &image.name);
    }
}

fn opaque([red, green, blue]: Rgb) -> Color {
    [red, green, blue, 255]
}

fn draw_swatches(mut row: Rect, widgets: &mut Widgets<'_, '_>) {
    let fitting = (row.size().x / widgets.row_height()) as usize;
    let stride = SWATCHES.len().div_ceil(fitting.max(1));
    let width = (row.size().x / SWATCHES.len().div_ceil(stride) as f32).floor();
    for color in SWATCHES.into_iter().step_by(stride) {
        let rect = row.cut_left(width).grown(-widgets.pen.unit);
        widgets.pen.fill(rect, opaque(color));
        widgets.offer(
            rect,
            Widget::Choice(write_color(color)),
            &write_color(color),
        );
    }
}

fn draw_colors(picker: Picker, mut room: Rect, widgets: &mut Widgets<'_, '_>) {
    /// With less room than this many rows, the swatches are dropped to leave room for the shade
    /// square.
    const ROWS_FOR_SWATCHES: f32 = 4.0;
    let unit = widgets.pen.unit;
    if room.size().y >= ROWS_FOR_SWATCHES * widgets.row_height() {
        draw_swatches(room.cut_bottom(widgets.row_height()), widgets);
    }
    let pure = |hue: f32| opaque(hue::to_rgb(vec3(hue, 1.0, 1.0)));
    let hues = room
        .cut_bottom(widgets.row_height() + 4.0 * unit)
        .grown(-3.0 * unit);
    for band in 0..HUE_BANDS {
        let share = band as f32 / HUE_BANDS as f32;
        let mut rest = hues;
        rest.cut_left((hues.size().x * share).round());
        widgets.pen.fill(rest, pure(share));
    }
    draw_handle(hues, vec2(picker.tint.x, 0.5), widgets);
    widgets.add_hotspot(hues, Widget::Hue, "hue");

    let shades = room.grown(-3.0 * unit).clipped(room);
    let [across, down] = [Vec2::X, Vec2::Y].map(|axis| axis * shades.size());
    let ramp = widgets.art.ramp;
    widgets.pen.fill(shades, WHITE);
    widgets.pen.image(ramp, shades, pure(picker.tint.x));
    widgets
        .pen
        .oriented_quad(ramp, shades.center(), [down, -across], BLACK);
    draw_handle(shades, vec2(picker.tint.y, 1.0 - picker.tint.z), widgets);
    widgets.add_hotspot(shades, Widget::Shade, "shade");
}

/// `place` is in fractions of the rectangle's size.
fn draw_handle(rect: Rect, place: Vec2, widgets: &mut Widgets<'_, '_>) {
    let unit = widgets.pen.unit;
    let handle = Rect::around(rect.min + rect.size() * place, Vec2::splat(4.0 * unit));
    widgets.pen.outline(handle, WHITE);
    widgets.pen.outline(handle.grown(unit), BLACK);
}

//! Buttons, labels and lists. One call both draws a widget and records its hotspot.

use cub3d_edit::cells::Block;
use cub3d_format::shape::Shape;
use std::ops::Range;

use cub3d_engine::view::pen::{ACCENT, Align, MUTED, Pen, Rect, TEXT};
use cub3d_render::scene::Color;
use glam::{IVec2, Vec2, vec2};

use super::art::EditorArt;
use super::panes::PADDING;
use super::state::{ButtonGroup, ButtonUi, EditorUi, Hotspot, List, Widget};

pub(super) const DARK_BACKGROUND: Color = [18, 19, 24, 255];
pub(super) const BACKGROUND: Color = [30, 31, 38, 255];
pub(super) const ERROR_COLOR: Color = [255, 80, 70, 255];
const BUTTON: Color = [50, 52, 63, 255];
pub(super) const CHOSEN: Color = [120, 90, 30, 255];
const POINTED_AT: Color = [255, 255, 255, 28];
const IDLE: Color = [138, 138, 146, 255];
/// In units.
const INDENT: f32 = 4.0;
const SCROLLBAR_WIDTH: f32 = 8.0;

pub(super) struct Widgets<'a, 'b> {
    pub editor: &'a EditorUi<'a>,
    pub art: &'a EditorArt,
    pub pen: &'a mut Pen<'b>,
    pub hotspots: &'a mut Vec<Hotspot>,
}

impl Widgets<'_, '_> {
    /// Fills a pane, and returns the area inside its padding. `None` for a pane that is not shown.
    pub fn panel(&mut self, rect: Rect) -> Option<Rect> {
        self.pen.fill(rect, BACKGROUND);
        let room = rect.grown(-(PADDING * self.pen.unit).round());
        (room.size().min_element() > 0.0).then_some(room)
    }

    pub fn row_height(&self) -> f32 {
        self.editor.panes.row_height
    }

    pub fn add_hotspot(&mut self, rect: Rect, widget: Widget, hint: &str) {
        let hint = hint.into();
        self.hotspots.push(Hotspot { rect, widget, hint });
    }

    /// Like [`Self::add_hotspot`], for a widget that lights up under the cursor. Call after drawing
    /// the widget.
    pub fn offer(&mut self, rect: Rect, widget: Widget, hint: &str) {
        if rect.contains(self.editor.cursor) && !self.editor.panes.is_for_touch {
            self.pen.fill(rect, POINTED_AT);
        }
        self.add_hotspot(rect, widget, hint);
    }

    pub fn width_for(&self, text: &str) -> f32 {
        // Allow 2 more pixels, since a key and its label are rounded up separately.
        let wanted = self.pen.style.width(text) + 2.0 * (INDENT + 1.0) * self.pen.unit + 2.0;
        wanted.ceil().max(self.row_height())
    }

    /// Draws as much of a text as fits.
    pub fn label(&mut self, text: &str, rect: Rect, color: Color) {
        let indent = INDENT * self.pen.unit;
        let text = self.pen.style.shortened(text, rect.size().x - 2.0 * indent);
        let at = rect.center().with_x(rect.min.x + indent);
        self.pen.text(&text, at, Align::Left, color);
    }

    /// `slot` includes the gap around the button.
    pub fn button(&mut self, slot: Rect, label: &str, is_on: bool, widget: Widget) {
        let rect = slot.grown(-self.pen.unit);
        self.pen.fill(rect, if is_on { CHOSEN } else { BUTTON });
        self.label(label, rect, TEXT);
        self.offer(rect, widget, label);
    }

    /// Draws a command's button, with its key if there is room.
    pub fn command(&mut self, slot: Rect, button: &ButtonUi) {
        let rect = slot.grown(-self.pen.unit);
        self.pen
            .fill(rect, if button.is_on { CHOSEN } else { BUTTON });
        let [key_color, color] = if button.is_enabled {
            [ACCENT, TEXT]
        } else {
            [IDLE; 2]
        };
        let mut rest = rect;
        if self.width_for(&with_key(button)) <= slot.size().x && !button.key.is_empty() {
            self.label(&button.key, rect, key_color);
            rest.cut_left(self.pen.style.width(&format!("{} ", button.key)));
        }
        self.label(button.label, rest, color);
        let hint = format!("{}: {}", with_key(button), button.hint);
        self.offer(rect, Widget::Button(button.id), &hint);
    }

    /// Draws the buttons of these groups side by side, with a gap between groups.
    pub fn groups(&mut self, mut row: Rect, groups: &[ButtonGroup]) {
        const GAP: f32 = 8.0;
        let editor = self.editor;
        let of = |group: ButtonGroup| {
            editor
                .buttons
                .iter()
                .filter(move |button| button.group == group)
        };
        let all = groups.iter().flat_map(|&group| of(group));
        let wanted: f32 = all.map(|button| self.width_for(&with_key(button))).sum();
        let has_keys = wanted + (groups.len() - 1) as f32 * GAP * self.pen.unit <= row.size().x;
        for &group in groups {
            for button in of(group) {
                let text = if has_keys {
                    with_key(button)
                } else {
                    button.label.into()
                };
                let slot = row.cut_left(self.width_for(&text));
                self.command(slot, button);
            }
            row.cut_left(GAP * self.pen.unit);
        }
    }

    /// Returns the visible rows, each with its rectangle. The list scrolls to show `wanted`.
    pub fn list(
        &mut self,
        list: List,
        mut rect: Rect,
        (count, row_height): (usize, f32),
        wanted: Option<usize>,
    ) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let fitting = (rect.size().y / row_height) as usize;
        let max_scroll = count.saturating_sub(fitting.max(1));
        let mut first = self.editor.scrolls[list as usize].min(max_scroll);
        if let Some(wanted) = wanted {
            first = first
                .min(wanted)
                .max((wanted + 1).saturating_sub(fitting.max(1)));
        }
        self.add_hotspot(
            rect,
            Widget::List {
                list,
                first,
                max_scroll,
            },
            "",
        );
        let shown = first..count.min(first + fitting);
        if max_scroll > 0 {
            let track = rect.cut_right(SCROLLBAR_WIDTH * self.pen.unit);
            self.scrollbar(list, track, shown.clone(), count);
        }
        shown.map(move |index| (index, rect.cut_top(row_height)))
    }

    fn scrollbar(&mut self, list: List, track: Rect, shown: Range<usize>, count: usize) {
        let y_of = |row: usize| (track.min.y + track.size().y * row as f32 / count as f32).round();
        let thumb = Rect {
            min: vec2(track.min.x, y_of(shown.start)),
            max: vec2(track.max.x, y_of(shown.end)),
        };
        self.pen.fill(track, DARK_BACKGROUND);
        self.pen
            .fill(thumb.grown(-self.pen.unit).clipped(thumb), MUTED);
        // A finger drags the list itself.
        if !self.editor.panes.is_for_touch {
            self.offer(track, Widget::Scrollbar(list), "");
        }
    }

    /// A list of squares in rows, each at least `side` units.
    pub fn table(
        &mut self,
        list: List,
        rect: Rect,
        (count, side): (usize, f32),
        wanted: Option<usize>,
    ) -> Vec<(usize, Rect)> {
        let width = rect.size().x - SCROLLBAR_WIDTH * self.pen.unit;
        let side = (side * self.pen.unit).max(self.row_height() + self.pen.unit);
        let columns = ((width / side) as usize).max(1);
        let side = (width / columns as f32).floor().max(1.0);
        let rows = (count.div_ceil(columns), side);
        let mut squares = Vec::new();
        for (row, mut rect) in self.list(list, rect, rows, wanted.map(|index| index / columns)) {
            let indices = row * columns..count.min((row + 1) * columns);
            squares.extend(indices.map(|index| (index, rect.cut_left(side))));
        }
        squares
    }

    /// Fills a piece of one of the grid's cells, or with `None` the whole cell.
    pub fn fill_piece(&mut self, cell: IVec2, piece: Option<Shape>, color: Color) {
        const MAX_STRIPS: f32 = 32.0;
        let grid = self.editor.panes.grid;
        let rect = self.editor.zoom.rect(Block::between(cell, cell), grid);
        let Some(shape) = piece else {
            return self.pen.fill(rect.clipped(grid), color);
        };
        for corners in shape.strips(rect.size().y.clamp(1.0, MAX_STRIPS) as u32) {
            let [min, max] =
                corners.map(|corner| (rect.min + corner.as_vec2() * rect.size()).round());
            self.pen.fill(Rect { min, max }.clipped(grid), color);
        }
    }

    pub fn arrow(&mut self, rect: Rect, way: Vec2, color: Color) {
        let size = rect.size().x * 0.8;
        let from = rect.center() - way * size / 2.0;
        self.pen
            .directed_quad(self.pen.ui_art.arrow, from, way * size, size, color);
    }
}

fn with_key(button: &ButtonUi) -> String {
    format!("{} {}", button.key, button.label).trim().into()
}

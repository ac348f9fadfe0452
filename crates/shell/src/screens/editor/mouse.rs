//! Mouse input in the editor: which widget is under the cursor, and what dragging one does.

use cub3d_edit::form::{Field, NumberRange, ValueKind, write_color};
use cub3d_edit::hue;
use cub3d_engine::view::Rect;
use cub3d_input::{Control, MouseButton, Press, Scroll};
use cub3d_ui::editor::{List, Widget};
use glam::Vec2;

use super::Editor;
use super::buttons::BUTTONS;
use crate::screen::{Effect, Interaction};

/// Drag distance in layout units: per step of a number, per degree of turning and per cell of
/// walking.
const DRAG_PER_STEP: f32 = 6.0;
const DRAG_PER_DEGREE: f32 = 2.0;
const DRAG_PER_CELL: f32 = 30.0;

/// A widget that is being dragged with the left button.
#[derive(Clone)]
pub(super) struct WidgetDrag {
    widget: Widget,
    rect: Rect,
    /// The cursor's position when the drag began.
    from: Vec2,
    /// For a number field: its value when the drag began, and how many steps it has been dragged,
    /// if any.
    number: f64,
    steps: Option<i32>,
}

impl Editor {
    pub(super) fn move_cursor(&mut self, to: Vec2) {
        self.cursor = to;
        self.board.move_cursor(to);
    }

    pub(super) fn pointed(&self) -> Option<(Widget, Rect)> {
        let spot = (self.hotspots.iter()).rfind(|spot| spot.rect.contains(self.cursor))?;
        Some((spot.widget.clone(), spot.rect))
    }

    pub(super) fn point(&mut self, interaction: Interaction, cursor: Vec2) -> Vec<Effect> {
        let delta = cursor - self.cursor;
        self.move_cursor(cursor);
        if let Some(effects) = self.point_in_flight(&interaction, delta) {
            return effects;
        }
        match interaction {
            Interaction::Press(Press {
                control: Control::Mouse(button),
                ..
            }) => match (button, self.pointed(), self.hovered()) {
                (MouseButton::Left, Some((widget, rect)), _) => return self.press(widget, rect),
                (MouseButton::Left, None, Some(cell)) => return self.begin_gesture(cell),
                (_, _, hovered) => self.board.is_panning = hovered.is_some(),
            },
            Interaction::Release(Control::Mouse(MouseButton::Left)) => return self.release(),
            Interaction::Release(Control::Mouse(_)) => self.board.is_panning = false,
            Interaction::CursorMoved if self.widget_drag.is_some() => return self.drag(delta),
            Interaction::CursorMoved => return self.continue_gesture(),
            Interaction::Scroll(scroll) => self.scroll(scroll),
            _ => {}
        }
        Vec::new()
    }

    fn press(&mut self, widget: Widget, rect: Rect) -> Vec<Effect> {
        let mut number = 0.0;
        match &widget {
            &Widget::Button(id) => return vec![Effect::intend(BUTTONS[id].intent)],
            &Widget::Tab(tab) => self.tab = tab,
            &Widget::Brush(index) => self.choose_brush(index),
            &Widget::Finding(index) => self.go_to_finding(index),
            &Widget::Checkbox(spec, nth) => return self.toggle(spec, nth),
            Widget::Image(image) => self.take_image(image),
            Widget::Choice(value) => return self.choose_value(value),
            Widget::TypeValue => return self.type_pointed_value(),
            Widget::ClosePicker => self.inspector.picker = None,
            &Widget::Page(page) => {
                if let Some(picker) = &mut self.inspector.picker {
                    picker.page = page;
                }
            }
            &Widget::Field(field) if scale_of(field).is_none() => {
                return self.open_field(field, rect);
            }
            &Widget::Field(field) => number = self.value(field).parse().unwrap_or(0.0),
            Widget::List { .. }
            | Widget::Hue
            | Widget::Shade
            | Widget::Scrollbar(_)
            | Widget::LiveView => {}
        }
        self.widget_drag = Some(WidgetDrag {
            widget,
            rect,
            from: self.cursor,
            number,
            steps: None,
        });
        self.drag(Vec2::ZERO)
    }

    /// `delta` is how far the cursor has just moved.
    fn drag(&mut self, delta: Vec2) -> Vec<Effect> {
        let unit = self.board.panes.unit;
        let Some(widget_drag) = &mut self.widget_drag else {
            return Vec::new();
        };
        let share = ((self.cursor - widget_drag.rect.min) / widget_drag.rect.size())
            .clamp(Vec2::ZERO, Vec2::ONE);
        match (widget_drag.widget.clone(), &mut self.inspector.picker) {
            (Widget::Field(field), _) => {
                let steps = ((self.cursor.x - widget_drag.from.x) / (DRAG_PER_STEP * unit)) as i32;
                if let Some(scale) =
                    scale_of(field).filter(|_| steps != widget_drag.steps.unwrap_or(0))
                {
                    widget_drag.steps = Some(steps);
                    let value = scale.stepped(widget_drag.number, steps.into());
                    return self.set_value(field, &value);
                }
            }
            (widget @ (Widget::Hue | Widget::Shade), Some(picker)) => {
                if widget == Widget::Hue {
                    picker.tint.x = share.x;
                } else {
                    picker.tint.y = share.x;
                    picker.tint.z = 1.0 - share.y;
                }
                let (field, color) = (picker.field, hue::to_rgb(picker.tint));
                return self.set_value(field, &write_color(color));
            }
            (Widget::Scrollbar(list), _) => {
                let first = share.y * self.max_scroll(list) as f32;
                self.scrolls[list as usize] = first.round() as usize;
            }
            (Widget::LiveView, _) if delta != Vec2::ZERO => {
                let ahead = (-delta.y / (DRAG_PER_CELL * unit)).clamp(-1.0, 1.0);
                let turn = delta.x / (DRAG_PER_DEGREE * unit);
                self.live_view.walk(ahead.into(), turn.into());
            }
            _ => {}
        }
        Vec::new()
    }

    fn release(&mut self) -> Vec<Effect> {
        let Some(widget_drag) = self.widget_drag.take() else {
            return self.end_gesture();
        };
        self.work.document.commit();
        match (widget_drag.widget, widget_drag.steps) {
            (Widget::Field(field), None) => self.open_field(field, widget_drag.rect),
            _ => Vec::new(),
        }
    }

    /// How far a list can be scrolled.
    fn max_scroll(&self, wanted: List) -> usize {
        let of_list = self.hotspots.iter().find_map(|spot| match spot.widget {
            Widget::List {
                list, max_scroll, ..
            } if list == wanted => Some(max_scroll),
            _ => None,
        });
        of_list.unwrap_or(0)
    }

    fn scroll(&mut self, scroll: Scroll) {
        let notches = self.wheel.notches(scroll);
        if self.hovered().is_some() {
            self.board.zoom_in(notches);
        }
        for spot in self
            .hotspots
            .iter()
            .filter(|spot| spot.rect.contains(self.cursor))
        {
            if let Widget::List {
                list, max_scroll, ..
            } = spot.widget
            {
                let first = &mut self.scrolls[list as usize];
                *first = first
                    .saturating_add_signed(-notches as isize)
                    .min(max_scroll);
            }
        }
    }
}

fn scale_of(field: Field) -> Option<NumberRange> {
    match field.part().value_kind {
        ValueKind::Number(scale) => Some(scale),
        _ => None,
    }
}

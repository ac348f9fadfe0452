//! What the inspector shows, and how its fields change the map.

use cub3d_edit::form::{ClauseSpec, Field, Form, ValueKind};
use cub3d_edit::{Clauses, Layer, hue, naming};
use cub3d_engine::view::Rect;
use cub3d_format::color;
use cub3d_ui::TextBox;
use cub3d_ui::editor::{List, Picker, PickerPage, Widget};

use super::Editor;
use crate::screen::Effect;
use crate::screens::text_field::TextField;

#[derive(Default)]
pub(super) struct Inspector {
    shows_map: bool,
    pub picker: Option<Picker>,
    /// The field that a text field is open for.
    typing: Option<Field>,
}

impl Editor {
    pub(super) fn inspect_brush(&mut self) {
        self.inspector = Inspector::default();
        self.scrolls[List::Inspector as usize] = 0;
    }

    pub(super) fn inspect_map(&mut self) {
        self.inspect_brush();
        self.inspector.shows_map = true;
    }

    /// The plain wall, floor and door are defined by the map's keys, so their brushes inspect the
    /// map.
    pub(super) fn inspects_map(&self) -> bool {
        self.inspector.shows_map || self.brush_set.brush().clauses.is_none()
    }

    /// The inspector's form, or a text to show instead.
    pub(super) fn form(&self) -> Result<Form, String> {
        let brush = self.brush_set.brush();
        match (&brush.clauses, self.checked.level.tile_game()) {
            _ if self.is_cub() && self.inspects_map() => Ok(Form::of_map(self.document())),
            (Some(clauses), _) => Ok(Form::of_line(brush.layer, clauses.clone())),
            (None, Some(game)) => Err(format!("This map is played as {}.", game.name())),
            (None, None) => Err("This map cannot be played yet.".into()),
        }
    }

    pub(super) fn value(&self, field: Field) -> String {
        self.form()
            .map(|form| form.value(field))
            .unwrap_or_default()
    }

    fn change_form(&mut self, change: impl FnOnce(Form) -> Result<Form, String>) -> Vec<Effect> {
        let form = match self.form().and_then(change) {
            Ok(form) => form,
            Err(refusal) => return vec![Effect::Say(refusal)],
        };
        if self.inspects_map() {
            return self.edit(|document| {
                form.write_keys(document);
                Ok(())
            });
        }
        let brush = self.brush_set.brush().clone();
        if brush.clauses.as_ref() == Some(form.clauses()) {
            return Vec::new();
        }
        let define = |document: &mut _| {
            let token = brush.declared(document)?;
            document.define(brush.layer, token[0], form.clauses());
            Ok(token)
        };
        self.edit_then(define, |editor, token| {
            editor.brush_set.choose_token(brush.layer, token)
        })
    }

    pub(super) fn set_value(&mut self, field: Field, value: &str) -> Vec<Effect> {
        self.change_form(|form| form.with_value(field, value))
    }

    pub(super) fn toggle(&mut self, spec: &ClauseSpec, nth: usize) -> Vec<Effect> {
        self.change_form(|form| form.toggled(spec, nth))
    }

    /// Handles a click on the field at `rect`.
    pub(super) fn open_field(&mut self, field: Field, rect: Rect) -> Vec<Effect> {
        let value = self.value(field);
        let part = field.part();
        let page = match part.value_kind {
            ValueKind::Flag => {
                return self.set_value(field, if value.is_empty() { part.label } else { "" });
            }
            ValueKind::Number(_)
            | ValueKind::Name
            | ValueKind::Zone
            | ValueKind::Prose(_)
            | ValueKind::Time
            | ValueKind::Weapons
            | ValueKind::Line => {
                return self.type_value(field, rect);
            }
            ValueKind::OneOf(_) | ValueKind::Shape => PickerPage::Words,
            ValueKind::Surface(_) if color::parse(&value).is_ok() => PickerPage::Colors,
            ValueKind::Image(_) | ValueKind::Surface(_) => PickerPage::Images,
            ValueKind::Color => PickerPage::Colors,
        };
        let tint = hue::of_rgb(color::parse(&value).unwrap_or([128; 3]));
        self.inspector.picker = Some(Picker { field, page, tint });
        self.scrolls[List::Picker as usize] = 0;
        Vec::new()
    }

    /// Sets the picker's field. Choosing a word closes the picker; it stays open for trying images
    /// and colours.
    pub(super) fn choose_value(&mut self, value: &str) -> Vec<Effect> {
        let Some(picker) = self.inspector.picker.take() else {
            return Vec::new();
        };
        if picker.page != PickerPage::Words {
            self.inspector.picker = Some(picker);
        }
        let effects = self.set_value(picker.field, value);
        self.close_stale_picker();
        effects
    }

    /// Closes the picker if its field has left the form, and otherwise refreshes its colour.
    pub(super) fn close_stale_picker(&mut self) {
        let Some((picker, form)) = self.inspector.picker.take().zip(self.form().ok()) else {
            return;
        };
        if form
            .rows()
            .iter()
            .any(|row| row.field == Some(picker.field))
        {
            let tint = color::parse(&form.value(picker.field)).map_or(picker.tint, hue::of_rgb);
            self.inspector.picker = Some(Picker { tint, ..picker });
        }
    }

    pub(super) fn type_value(&mut self, field: Field, rect: Rect) -> Vec<Effect> {
        let Ok(form) = self.form() else {
            return Vec::new();
        };
        self.inspector.typing = Some(field);
        let panes = self.board.panes;
        let text_box = TextBox::new(rect, panes.unit, panes.style, &form.value(field));
        let objection = move |text: &str| form.clone().with_value(field, text).err();
        vec![Effect::push(TextField::new(text_box, Box::new(objection)))]
    }

    /// Opens a text field for the picker's field, or else for the field under the cursor.
    pub(super) fn type_pointed_value(&mut self) -> Vec<Effect> {
        let rect_of = |wanted: Widget| {
            let found = self.hotspots.iter().find(|spot| spot.widget == wanted);
            found.map(|spot| spot.rect)
        };
        let of_picker = || {
            let field = self.inspector.picker?.field;
            let (area, done) = (self.board.panes.inspector, rect_of(Widget::ClosePicker)?);
            // Over the picker's heading, with the same margin on both sides.
            let left = area.min.x + (area.max.x - done.max.x);
            Some((
                field,
                Rect {
                    min: done.min.with_x(left),
                    ..done
                },
            ))
        };
        let pointed = || match self.pointed()? {
            (Widget::Field(field), rect) if field.part().value_kind != ValueKind::Flag => {
                Some((field, rect))
            }
            _ => None,
        };
        match of_picker().or_else(pointed) {
            Some((field, rect)) => self.type_value(field, rect),
            None => Vec::new(),
        }
    }

    pub(super) fn take_typed(&mut self, value: &str) -> Vec<Effect> {
        let effects = match self.inspector.typing.take() {
            Some(field) if value != self.value(field) => self.set_value(field, value),
            _ => Vec::new(),
        };
        self.close_stale_picker();
        effects
    }

    fn declare(&mut self, clauses: &Clauses) -> Vec<Effect> {
        let layer = self.brush_set.layer;
        let declare = |document: &mut _| naming::declare(document, layer, clauses);
        self.edit_then(declare, |editor, name| {
            editor.brush_set.choose_token(layer, [name, ' ']);
            editor.choose_brush(editor.brush_set.index());
        })
    }

    pub(super) fn add_brush(&mut self) -> Vec<Effect> {
        self.declare(&Clauses::parse(match self.brush_set.layer {
            Layer::Tiles => "wall builtin:plaster",
            Layer::Zones => "height 0 1.5",
        }))
    }

    pub(super) fn copy_brush(&mut self) -> Vec<Effect> {
        let brush = self.brush_set.brush();
        let with_image = |word: &str, key: &str| {
            let image = self.document().value(key).unwrap_or_default();
            Clauses::from_iter([(word, image)])
        };
        let clauses = match (brush.clauses.clone(), brush.character()) {
            (Some(clauses), _) => clauses,
            (None, _) if brush.layer == Layer::Zones => Clauses::parse("height 0 1"),
            (None, Some('1')) => with_image("wall", "NO"),
            (None, Some('D')) => with_image("door", "DO"),
            (None, Some('2')) => with_image("sprite", "S"),
            (None, _) => return vec![Effect::say("This one cannot be copied; add a tile")],
        };
        self.declare(&clauses)
    }

    pub(super) fn removable_brush(&self) -> Option<char> {
        let brush = self.brush_set.brush();
        brush.clauses.as_ref().and(brush.character())
    }

    pub(super) fn remove_brush(&mut self) -> Vec<Effect> {
        let layer = self.brush_set.layer;
        let Some(name) = self.removable_brush() else {
            return vec![Effect::Say(format!(
                "The map has no line for this {}",
                layer.noun()
            ))];
        };
        let effects = self.edit(|document| naming::remove(document, layer, name));
        self.inspect_brush();
        effects
    }

    /// Goes to a finding's cell, or else to the tile, zone or key on its line.
    pub(super) fn go_to_finding(&mut self, index: usize) {
        let Some(finding) = self.checked.report.findings().get(index) else {
            return;
        };
        let document = &self.work.document;
        let place = finding.line().zip(finding.column());
        if let Some(cell) = place.and_then(|(line, column)| document.cell_of(line, column)) {
            self.board.go_to(cell);
        } else if let Some((layer, name)) = place.and_then(|(line, _)| document.declared_on(line)) {
            self.brush_set.choose_token(layer, [name, ' ']);
            self.inspect_brush();
        } else {
            self.inspect_map();
        }
    }
}

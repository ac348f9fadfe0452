//! The editor's keys and mouse.

use glam::{DVec2, vec2};
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::keyboard::{Key, KeyCode, PhysicalKey};

use super::{Editor, Question};
use crate::Error;
use crate::edit::tools::{self, Tool};
use crate::edit::{Dialect, KEYS, values_for};
use crate::format::maze::Pose;
use crate::view::editor::Zoom;

/// For each press or repeat of a key: in cells, and in degrees.
const CAMERA_STEP: f64 = 0.25;
const CAMERA_TURN: f64 = 7.5;

impl Editor {
    pub fn on_event(&mut self, event: &WindowEvent) -> Result<(), Error> {
        match *event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput {
                ref event,
                is_synthetic: false,
                ..
            } if event.state.is_pressed() => {
                return self.on_key(event);
            }
            WindowEvent::CursorMoved { position, .. } => {
                let moved =
                    std::mem::replace(&mut self.cursor, vec2(position.x as f32, position.y as f32))
                        - self.cursor;
                if let (Some(zoom), true) = (&mut self.zoom, self.is_panning) {
                    zoom.middle += moved.as_dvec2() / zoom.pixels_a_cell;
                } else if self.tool == Tool::Pencil
                    && self.anchor.is_some()
                    && self.anchor != self.hovered()
                {
                    return self.draw();
                }
            }
            WindowEvent::MouseInput { state, button, .. } if self.question.is_none() => {
                return self.on_button(button, state.is_pressed());
            }
            WindowEvent::Focused(false) => (self.anchor, self.is_panning) = (None, false),
            _ => {}
        }
        Ok(())
    }

    /// Zooms round the cursor.
    pub fn on_wheel(&mut self, notches: i32) {
        let (zoom, grid) = (self.zoom(), self.panes().grid);
        let (fixed, pixels_a_cell) = (
            zoom.point_at(self.cursor, grid),
            (zoom.pixels_a_cell * 1.2f64.powi(notches)).clamp(0.005, 128.0),
        );
        self.zoom = Some(Zoom {
            middle: fixed + (zoom.middle - fixed) * zoom.pixels_a_cell / pixels_a_cell,
            pixels_a_cell,
        });
    }

    fn pointed_key(&self) -> Option<usize> {
        (0..KEYS.len()).find(|&index| {
            self.document.dialect == Dialect::Cub && self.panes().line(index).contains(self.cursor)
        })
    }

    fn on_button(&mut self, button: MouseButton, down: bool) -> Result<(), Error> {
        let (panes, cursor) = (self.panes(), self.cursor);
        match (button, down, self.hovered(), self.pointed_key()) {
            (MouseButton::Left, false, ..) => {
                let drawn = if matches!(self.tool, Tool::Line | Tool::Rectangle) {
                    self.draw()
                } else {
                    Ok(())
                };
                self.anchor = None;
                self.document.commit();
                return drawn;
            }
            (_, true, None, Some(key)) => {
                self.step_value(KEYS[key], if button == MouseButton::Left { 1 } else { -1 })
            }
            (MouseButton::Left, _, Some(cell), _) if self.tool == Tool::Picker => {
                let token = tools::brush_token(self.document.at(cell));
                self.brush = self
                    .checked
                    .brushes
                    .iter()
                    .position(|brush| brush.token == token)
                    .unwrap_or(self.brush);
                self.tool = Tool::Pencil;
            }
            (MouseButton::Left, _, Some(cell), _) => {
                self.anchor = Some(cell);
                return if matches!(self.tool, Tool::Pencil | Tool::Fill) {
                    self.draw()
                } else {
                    Ok(())
                };
            }
            (MouseButton::Left, ..) => {
                self.tool = (0..Tool::ALL.len())
                    .find(|&index| panes.tool(index).contains(cursor))
                    .map_or(self.tool, |index| Tool::ALL[index].0);
                self.brush = (0..self.checked.brushes.len())
                    .find(|&index| panes.brush(index).contains(cursor))
                    .unwrap_or(self.brush);
            }
            _ => self.is_panning = down,
        }
        Ok(())
    }

    /// From the anchor to the cursor.
    fn draw(&mut self) -> Result<(), Error> {
        let (Some(from), Some(to)) = (self.anchor, self.hovered()) else {
            return Ok(());
        };
        let shift = tools::draw(
            &mut self.document,
            self.tool,
            &self.checked.brushes[self.brush],
            from,
            to,
        );
        let shift = shift
            .map_err(|cause| Error::Input(format!("the map cannot grow that large: {cause}")))?;
        // Growing up or left renumbers the cells, and nothing on screen should move for that.
        self.anchor = Some(to + shift);
        self.zoom
            .iter_mut()
            .for_each(|zoom| zoom.middle += shift.as_dvec2());
        self.camera
            .setup
            .position
            .iter_mut()
            .for_each(|position| *position += shift.as_dvec2());
        self.changed();
        Ok(())
    }

    fn step_value(&mut self, key: &str, step: isize) {
        let values = values_for(key, &self.file.path);
        let current = values
            .iter()
            .position(|value| value == self.document.value(key).unwrap_or(""));
        self.set_value(
            key,
            &values[current.map_or(0, |index| {
                (index as isize + step).rem_euclid(values.len() as isize) as usize
            })],
        );
    }

    fn set_value(&mut self, key: &str, value: &str) {
        self.edit(|document| document.set_value(key, value));
    }

    fn edit(&mut self, change: impl FnOnce(&mut crate::edit::Document)) {
        change(&mut self.document);
        self.document.commit();
        self.changed();
    }

    fn on_key(&mut self, event: &KeyEvent) -> Result<(), Error> {
        let PhysicalKey::Code(code) = event.physical_key else {
            return Ok(());
        };
        // Letters that stand for words go by what is printed on the key, as in any editor.
        let letter = if let Key::Character(text) = &event.logical_key {
            text.to_uppercase().chars().next()
        } else {
            None
        };
        let is_enter = matches!(code, KeyCode::Enter | KeyCode::NumpadEnter);
        if self.question.is_some() {
            return self.answer(letter);
        }
        if let Some((key, mut value)) = self.typing.take() {
            if is_enter {
                self.set_value(KEYS[key], value.trim());
                return Ok(());
            }
            value.extend(
                event
                    .text
                    .iter()
                    .flat_map(|text| text.chars())
                    .filter(|character| !character.is_control()),
            );
            if code == KeyCode::Backspace {
                value.pop();
            }
            self.typing = Some((key, value));
            return Ok(());
        }
        let (has_control, count) = (
            self.modifiers.control_key() || self.modifiers.super_key(),
            self.checked.brushes.len(),
        );
        let digit = format!("{code:?}")
            .strip_prefix("Digit")
            .and_then(|digit| digit.parse::<usize>().ok());
        match (code, letter) {
            (_, Some('S')) if has_control => return self.save(false),
            (_, Some(letter @ ('Z' | 'Y'))) if has_control => {
                let forwards = letter == 'Y' || self.modifiers.shift_key();
                self.edit(if forwards {
                    crate::edit::Document::redo
                } else {
                    crate::edit::Document::undo
                });
            }
            _ if has_control => {}
            _ if is_enter => {
                self.typing = self
                    .pointed_key()
                    .map(|key| (key, self.document.value(KEYS[key]).unwrap_or("").into()))
            }
            (KeyCode::Home, _) => self.zoom = None,
            (KeyCode::BracketLeft, _) => self.brush = (self.brush + count - 1) % count,
            (KeyCode::BracketRight, _) => self.brush = (self.brush + 1) % count,
            (KeyCode::KeyW | KeyCode::ArrowUp, _) => self.move_camera(DVec2::X, 0.0),
            (KeyCode::KeyS | KeyCode::ArrowDown, _) => self.move_camera(DVec2::NEG_X, 0.0),
            (KeyCode::KeyA | KeyCode::ArrowLeft, _) => self.move_camera(DVec2::ZERO, -CAMERA_TURN),
            (KeyCode::KeyD | KeyCode::ArrowRight, _) => self.move_camera(DVec2::ZERO, CAMERA_TURN),
            (_, Some('R')) => self.edit(tools::turn_start),
            (_, Some('C')) => self.place_camera(
                self.hovered().map(crate::grid::center),
                Some(self.camera.angle()),
            ),
            _ => {
                self.tool = Tool::ALL
                    .iter()
                    .find(|tool| Some(tool.2) == letter)
                    .map_or(self.tool, |tool| tool.0);
                self.brush = digit
                    .and_then(|digit| digit.checked_sub(1))
                    .filter(|&index| index < count)
                    .unwrap_or(self.brush);
            }
        }
        Ok(())
    }

    fn move_camera(&mut self, way: DVec2, turn: f64) {
        let setup = self.camera.setup;
        let pose = Pose {
            position: setup.position.unwrap_or(self.camera.position().into()),
            angle: setup.angle.unwrap_or(self.camera.angle()) + turn,
        };
        let to = pose.position + pose.forward().rotate(way) * CAMERA_STEP;
        let is_free = self.checked.level.obstacle(to.floor().as_ivec2()).is_none();
        self.place_camera(
            Some(if is_free { to } else { pose.position }),
            Some(pose.angle),
        );
    }

    fn answer(&mut self, letter: Option<char>) -> Result<(), Error> {
        match (self.question.take(), letter) {
            (Some(Question::Restore(offer)), Some('Y')) => return self.restore(&offer),
            (Some(Question::Restore(offer)), Some('N')) => {
                offer.remove();
                self.question = self.offers.pop().map(Question::Restore);
            }
            (Some(Question::Overwrite), Some('Y')) => return self.save(true),
            (_, Some('N')) => {}
            (question, _) => self.question = question,
        }
        Ok(())
    }
}

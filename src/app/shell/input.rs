//! What keys, clicks and pad buttons mean in each mode.

use std::time::Instant;

use glam::{DVec2, vec2};
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::{Mode, Shell};
use crate::Error;
use crate::app::Wake;
use crate::app::bindings::{Bindings, Control};
use crate::app::editor::Editor;
use crate::app::gamepad::{PadButton, PadEvent};
use crate::app::menu::{Action, Menu, Page};
use crate::app::readout::Readout;
use crate::app::store::Setting;
use crate::format::{Source, printable};
use crate::view::ShellUi;

/// What a control means to a card or a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Intent {
    Move(i32),
    Change(i32),
    Accept,
    Back,
    Pause,
}

fn intent(control: Control) -> Option<Intent> {
    use Control::{Key, Mouse, Pad};
    Some(match control {
        Key(KeyCode::ArrowUp | KeyCode::KeyW) | Pad(PadButton::Cross(0) | PadButton::Stick(0)) => {
            Intent::Move(-1)
        }
        Key(KeyCode::ArrowDown | KeyCode::KeyS)
        | Pad(PadButton::Cross(2) | PadButton::Stick(2)) => Intent::Move(1),
        Key(KeyCode::ArrowLeft | KeyCode::KeyA)
        | Pad(PadButton::Cross(3) | PadButton::Stick(3))
        | Mouse(MouseButton::Right) => Intent::Change(-1),
        Key(KeyCode::ArrowRight | KeyCode::KeyD)
        | Pad(PadButton::Cross(1) | PadButton::Stick(1)) => Intent::Change(1),
        Key(KeyCode::Enter | KeyCode::NumpadEnter)
        | Pad(PadButton::South)
        | Mouse(MouseButton::Left) => Intent::Accept,
        Key(KeyCode::Backspace) | Pad(PadButton::East) => Intent::Back,
        Key(KeyCode::KeyP) | Pad(PadButton::Start) => Intent::Pause,
        _ => return None,
    })
}

impl Shell {
    pub fn on_window_event(&mut self, event: WindowEvent) -> Result<(), Error> {
        let was_running = self.is_running();
        if let (Mode::Editing, Some(editor)) = (&self.mode, &mut self.editor) {
            let handled = editor.on_event(&event);
            self.complain(handled);
        }
        match event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_quitting = true,
            WindowEvent::Focused(focused) => self.window.focused = focused,
            WindowEvent::Occluded(occluded) => self.window.occluded = occluded,
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } => self.on_key(&event, is_synthetic),
            WindowEvent::MouseInput { state, button, .. } => {
                self.on_control(Control::Mouse(button), state.is_pressed())
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor = vec2(position.x as f32, position.y as f32);
                self.point_at_menu();
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = self.controls.scroll(delta);
                self.on_wheel(notches);
            }
            WindowEvent::DroppedFile(path) => self.perform(Action::Play(Source::File(path)), 1),
            WindowEvent::Resized(_)
            | WindowEvent::Moved(_)
            | WindowEvent::ScaleFactorChanged { .. } => self.window.find_monitor(),
            _ => return Ok(()),
        }
        self.settle(was_running);
        Ok(())
    }

    pub fn on_wake(&mut self, wake: Wake) {
        let was_running = self.is_running();
        match wake {
            Wake::Pad(event) => {
                match &event {
                    PadEvent::Connected(name) => {
                        self.say(format!("Connected: {}", printable(name)))
                    }
                    PadEvent::Disconnected if was_running => {
                        self.mode = Mode::Menu(Menu::new(Page::Pause))
                    }
                    _ => {}
                }
                for (button, down) in self.controls.pad.apply(&event) {
                    self.on_control(Control::Pad(button), down && self.window.focused);
                }
            }
            Wake::Interrupted => self.is_quitting = true,
            Wake::FilesChanged => self.reload(),
            Wake::Checked => {
                let received = self.editor.as_mut().map_or(Ok(()), Editor::receive);
                self.complain(received);
            }
        }
        self.settle(was_running);
    }

    /// A running game draws by its own schedule; a still one draws only when something may have changed.
    fn settle(&mut self, was_running: bool) {
        if !(was_running && self.is_running()) {
            self.follow_mode();
            self.frames.draw_by(Instant::now());
        }
    }

    pub fn on_mouse_motion(&mut self, motion: DVec2) {
        if self.window.has_cursor() {
            self.controls
                .move_mouse(motion, self.window.doubles_motion());
        }
    }

    fn on_wheel(&mut self, notches: i32) {
        let uses_mouse = self.uses_mouse();
        match (&self.mode, &mut self.editor) {
            _ if notches == 0 => {}
            (Mode::Editing, Some(editor)) => editor.on_wheel(notches),
            (Mode::Menu(_), _) => self.navigate(Intent::Move(-notches)),
            _ if uses_mouse => {
                self.perform(Action::Adjust(Setting::Sensitivity), notches);
                self.say(format!(
                    "Mouse sensitivity {:.1}",
                    self.preferences.live.sensitivity
                ));
            }
            _ => {}
        }
    }

    /// Synthetic presses tell which keys were already down when the focus came.
    fn on_key(&mut self, event: &KeyEvent, is_synthetic: bool) {
        let PhysicalKey::Code(code) = event.physical_key else {
            return;
        };
        let (control, down) = (Control::Key(code), event.state.is_pressed());
        let may_repeat = matches!(
            (&self.mode, intent(control)),
            (Mode::Menu(_), Some(Intent::Move(_) | Intent::Change(_)))
        );
        if !(event.repeat && !may_repeat || is_synthetic && down) {
            self.controls.learn_label(event);
            self.on_control(control, down);
        }
    }

    fn on_control(&mut self, control: Control, down: bool) {
        self.controls.set(control, down && self.is_running());
        if !down || self.on_shortcut(control) || self.on_rebinding(control) {
            return;
        }
        let is_click = matches!(control, Control::Mouse(_));
        // A click beside a menu may be meant only to focus the window, and one on a card be the last of a fight.
        if is_click && !self.point_at_menu() {
            return;
        }
        let game = &self.session.game;
        match (&self.mode, control, intent(control)) {
            (Mode::Editing, ..) => {}
            (_, Control::Key(KeyCode::KeyQ), _) if game.level.tile_game().is_some() => {
                self.is_quitting = !game.state.is_dying()
            }
            (_, Control::Key(KeyCode::KeyV) | Control::Pad(PadButton::North), _) => {
                self.session.first_person ^= true
            }
            (Mode::Playing, Control::Key(KeyCode::KeyM) | Control::Pad(PadButton::Select), _) => {
                self.session.whole_map ^= true
            }
            (Mode::Menu(_), _, Some(intent)) => self.navigate(intent),
            (Mode::Title, _, Some(Intent::Accept)) => self.mode = Mode::Playing,
            (Mode::Result(_, Some(next)), _, Some(Intent::Accept)) => {
                self.start_level(&next.clone(), Mode::Playing)
            }
            (Mode::Result(..), _, Some(Intent::Accept))
            | (Mode::Result(..), Control::Key(KeyCode::KeyR), _) => {
                self.perform(Action::Restart, 1)
            }
            (Mode::Title | Mode::Playing | Mode::Result(..), _, Some(Intent::Pause)) => {
                self.mode = Mode::Menu(Menu::new(Page::Pause))
            }
            _ => {}
        }
    }

    /// The keys that work at any time. Returns whether it was one.
    fn on_shortcut(&mut self, control: Control) -> bool {
        let is_in_game = !matches!(&self.mode, Mode::Editing)
            && !matches!(&self.mode, Mode::Menu(menu) if !menu.is_pause());
        match control {
            Control::Key(KeyCode::Escape) => self.is_quitting = true,
            Control::Key(KeyCode::F2) => self.perform(Action::Edit, 1),
            Control::Key(KeyCode::F3) => {
                self.frames.readout = self
                    .frames
                    .readout
                    .is_none()
                    .then(|| Readout::new(Instant::now()))
            }
            Control::Key(KeyCode::F5) if is_in_game => self.perform(Action::QuickSave, 1),
            Control::Key(KeyCode::F9) if !matches!(self.mode, Mode::Editing) => {
                self.perform(Action::QuickLoad, 1)
            }
            Control::Key(KeyCode::F11) => self.window.toggle_fullscreen(),
            Control::Key(KeyCode::F12) => {
                let (size, shell_ui) = (
                    self.window.size().unwrap_or(self.picture.size()),
                    ShellUi {
                        toast: None,
                        ..self.shell_ui()
                    },
                );
                let message =
                    self.with_scene(size, &shell_ui, |scene, frames, _| frames.screenshot(scene));
                self.say(message);
            }
            _ => return false,
        }
        true
    }

    /// Returns whether a menu was waiting for a key.
    fn on_rebinding(&mut self, control: Control) -> bool {
        let Mode::Menu(menu) = &mut self.mode else {
            return false;
        };
        let Some((game, button)) = menu.awaiting.take() else {
            return false;
        };
        let bindings = Bindings::new(game, &self.preferences.live);
        if !bindings.is_reserved(control) {
            self.preferences
                .change(move |settings| bindings.rebind(button, control, settings));
            self.apply_settings();
        } else if intent(control) != Some(Intent::Back) {
            self.say("That one has a fixed use");
        }
        true
    }

    /// Chooses the entry under the cursor. Returns whether there is one.
    fn point_at_menu(&mut self) -> bool {
        let row = self
            .session
            .view
            .row_at(self.cursor)
            .filter(|_| matches!(&self.mode, Mode::Menu(menu) if menu.awaiting.is_none()));
        row.inspect(|&row| self.choose(|_| row as i32)).is_some()
    }

    fn choose(&mut self, index: impl FnOnce(i32) -> i32) {
        let mut mode = std::mem::replace(&mut self.mode, Mode::Playing);
        if let Mode::Menu(menu) = &mut mode {
            menu.choose(index, &self.menu_context());
        }
        self.mode = mode;
    }

    fn navigate(&mut self, intent: Intent) {
        let Mode::Menu(menu) = &self.mode else { return };
        match (intent, menu.chosen(&self.menu_context())) {
            (Intent::Move(steps), _) => self.choose(|chosen| chosen + steps),
            (Intent::Change(steps), Some(action @ Action::Adjust(_))) => {
                self.perform(action, steps)
            }
            (Intent::Accept, Some(action)) => self.perform(action, 1),
            (Intent::Back, _) => self.perform(Action::Back, 1),
            (Intent::Pause, _) if menu.is_pause() => self.perform(Action::Resume, 1),
            _ => {}
        }
    }
}

#[test]
fn a_pad_can_work_every_menu() {
    let pressed = [
        PadButton::Stick(2),
        PadButton::Cross(1),
        PadButton::South,
        PadButton::East,
        PadButton::Start,
    ];
    let meant = [
        Intent::Move(1),
        Intent::Change(1),
        Intent::Accept,
        Intent::Back,
        Intent::Pause,
    ];
    assert_eq!(
        pressed.map(|button| intent(Control::Pad(button))),
        meant.map(Some)
    );
}

//! What the window's events do, and when a frame is drawn.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use glam::{DVec2, UVec2};
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::controls::{Control, Controls};
use super::pacing::{self, AutoScale};
use super::readout::Readout;
use super::session::Session;
use super::window::GameWindow;
use super::{Launch, cards};
use crate::output::Output;
use crate::render::{Presentation, Screen, Shown};
use crate::view::{Chrome, Framing, View};
use crate::{Error, Look, RenderOptions, console};

const TOAST_TIME: Duration = Duration::from_secs(2);
/// How long to wait after a frame that could not be shown.
const RETRY_DELAY: Duration = Duration::from_millis(30);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Title,
    Playing,
    Paused,
}

pub(super) struct Shell {
    screen: Screen,
    window: GameWindow,
    session: Session,
    view: View,
    controls: Controls,
    picture: RenderOptions,
    fixed_scale: Option<f32>,
    auto_scale: AutoScale,
    vsync: bool,
    mode: Mode,
    whole_map: bool,
    toast: Option<(String, Instant)>,
    readout: Option<Readout>,
    /// When to draw next, unless an event asks for a frame first.
    next_frame: Option<Instant>,
    announced: bool,
}

impl Shell {
    pub fn open(event_loop: &ActiveEventLoop, launch: Launch) -> Result<Self, Error> {
        let window = GameWindow::open(event_loop, &launch)?;
        Ok(Self {
            screen: Screen::new(window.handle.clone(), launch.picture.choice())?,
            window,
            view: View::new(&launch.game.level, launch.picture.hud),
            session: Session::new(launch.game, launch.record.as_deref())?,
            controls: Controls::new(launch.pointer),
            picture: launch.picture,
            fixed_scale: launch.scale.or((launch.picture.look == Look::Classic).then_some(1.0)),
            auto_scale: AutoScale::new(),
            vsync: launch.vsync,
            mode: if launch.title_card { Mode::Title } else { Mode::Playing },
            whole_map: false,
            toast: None,
            readout: None,
            next_frame: Some(Instant::now()),
            announced: false,
        })
    }

    pub fn close(self) -> Result<(), Error> {
        self.session.finish()
    }

    fn is_running(&self) -> bool {
        self.mode == Mode::Playing && self.window.focused && !self.window.occluded
    }

    pub fn on_window_event(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Result<(), Error> {
        match event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Focused(focused) => self.window.focused = focused,
            WindowEvent::Occluded(occluded) => self.window.occluded = occluded,
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => self.on_key(event_loop, &event, is_synthetic),
            WindowEvent::MouseInput { state, button, .. } => {
                self.controls.set(Control::Mouse(button), state.is_pressed())
            }
            WindowEvent::MouseWheel { delta, .. } if self.session.game.level.features.mouse_look => {
                if let Some(sensitivity) = self.controls.scroll(delta) {
                    self.say(format!("Mouse sensitivity {sensitivity:.1}"));
                }
            }
            WindowEvent::Resized(_) | WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.window.find_monitor()
            }
            _ => return Ok(()),
        }
        self.follow_mode();
        // A running game draws by its own schedule; a still one draws only when something may have changed.
        self.next_frame = self.next_frame.filter(|_| self.is_running()).or(Some(Instant::now()));
        Ok(())
    }

    pub fn on_mouse_motion(&mut self, motion: DVec2) {
        if self.window.has_cursor() {
            self.controls.move_mouse(motion, self.window.doubles_motion());
        }
    }

    /// Synthetic presses tell which keys were already down when the focus came.
    fn on_key(&mut self, event_loop: &ActiveEventLoop, event: &KeyEvent, is_synthetic: bool) {
        let PhysicalKey::Code(code) = event.physical_key else { return };
        if event.repeat || (is_synthetic && event.state.is_pressed()) {
            return;
        }
        self.controls.learn_label(event);
        self.controls.set(Control::Key(code), event.state.is_pressed());
        if !event.state.is_pressed() {
            return;
        }
        match (code, self.mode) {
            (KeyCode::Escape, _) => event_loop.exit(),
            (KeyCode::Enter | KeyCode::NumpadEnter, _) | (KeyCode::KeyP, Mode::Paused) => self.mode = Mode::Playing,
            (KeyCode::KeyP, Mode::Playing) => self.mode = Mode::Paused,
            (KeyCode::KeyM, Mode::Playing) => self.whole_map = !self.whole_map,
            (KeyCode::F3, _) => self.readout = self.readout.is_none().then(|| Readout::new(Instant::now())),
            (KeyCode::F11, _) => self.window.toggle_fullscreen(),
            (KeyCode::F12, _) => {
                let message = self
                    .screenshot()
                    .map_or_else(|error| error.to_string(), |path| format!("Saved {}", path.display()));
                console::note(&message);
                self.say(message);
            }
            _ => {}
        }
    }

    /// Holds the cursor, the keys and the clock exactly while the game runs.
    fn follow_mode(&mut self) {
        self.window.capture_cursor(self.is_running() && self.session.game.level.features.mouse_look);
        if !self.is_running() {
            self.controls.release_all();
            self.auto_scale.pause();
            self.session.clock.stop();
        }
    }

    fn say(&mut self, message: String) {
        self.toast = Some((message, Instant::now() + TOAST_TIME));
    }

    pub fn schedule(&mut self) -> ControlFlow {
        match self.next_frame {
            Some(time) if time > Instant::now() => return ControlFlow::WaitUntil(time),
            Some(_) => self.window.handle.request_redraw(),
            None => {}
        }
        ControlFlow::Wait
    }

    fn frame(&mut self) -> Result<(), Error> {
        let now = Instant::now();
        self.follow_mode();
        if self.is_running() {
            self.session.catch_up(now, || self.controls.next_command())?;
        }
        self.toast.take_if(|(_, until)| *until <= now);
        self.next_frame = match self.is_running() {
            true if self.vsync && !self.screen.waits_for_display() => {
                Some(pacing::next_frame(self.next_frame, now, self.window.refresh))
            }
            true => Some(now),
            false => self.toast.as_ref().map(|(_, until)| *until),
        };
        let Some(size) = self.window.size() else {
            self.session.clock.stop();
            self.next_frame = None;
            return Ok(());
        };

        let (framing, chrome) = (self.framing(size), self.chrome());
        let scene = self.view.compose(&self.session.game, &framing, &chrome);
        let before_present = &|| self.window.handle.pre_present_notify();
        match self
            .screen
            .show(scene, &Presentation { vsync: self.vsync, timed: self.readout.is_some(), before_present })?
        {
            Shown::Skipped => self.next_frame = Some(Instant::now() + RETRY_DELAY),
            Shown::Presented(passes) => {
                self.announce();
                let running = self.is_running();
                self.auto_scale.count_frame(now, self.window.refresh);
                match &mut self.readout {
                    Some(readout) if running => {
                        readout.count_frame(now, passes, || {
                            [
                                format!("{}x{} at {:.0}%", size.x, size.y, 100.0 * framing.scale),
                                self.screen.description(),
                            ]
                        });
                    }
                    Some(readout) => readout.restart(now),
                    None => {}
                }
            }
        }
        Ok(())
    }

    /// Warnings wait for a frame, so that a failure to start still has `Error` on its first line.
    fn announce(&mut self) {
        if !std::mem::replace(&mut self.announced, true) {
            console::report(self.session.game.level.warnings());
            console::note(format_args!("renderer: {}", self.screen.description()));
        }
        console::warn(self.screen.take_warnings());
    }

    fn framing(&self, size: UVec2) -> Framing {
        let (blend, unconsumed_turn) = (self.session.clock.blend(), self.controls.turn);
        let scale = if self.screen.can_scale() { self.fixed_scale.unwrap_or(self.auto_scale.scale()) } else { 1.0 };
        Framing { size, scale, fov: self.picture.fov, blend, unconsumed_turn, whole_map: self.whole_map }
    }

    fn chrome(&self) -> Chrome {
        let level = &self.session.game.level;
        Chrome {
            card: match self.mode {
                Mode::Title => Some(cards::title(level, &self.controls)),
                Mode::Paused => Some(cards::pause(level, &self.controls)),
                Mode::Playing => None,
            },
            toast: self.toast.as_ref().filter(|_| self.picture.hud).map(|(message, _)| message.clone()),
            readout: self.readout.as_ref().map(|readout| readout.lines.clone()).unwrap_or_default(),
        }
    }

    /// Saves what is on screen in the working directory, under the first number that is free.
    fn screenshot(&mut self) -> Result<PathBuf, Error> {
        let mut names = (1u32..).map(|number| PathBuf::from(format!("cub3d-{number:04}.png")));
        let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        let framing = self.framing(self.window.size().unwrap_or(self.picture.size()));
        let chrome = Chrome { toast: None, ..self.chrome() };
        let picture = self.screen.picture(self.view.compose(&self.session.game, &framing, &chrome))?;
        Output::create(&path)?.write_png(&picture)?;
        Ok(path)
    }
}

//! What the window's events do.

use std::time::{Duration, Instant};

use glam::{DVec2, UVec2};
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::bindings::{self, Control};
use super::controls::Controls;
use super::frames::Frames;
use super::readout::Readout;
use super::session::Session;
use super::window::GameWindow;
use super::{Launch, cards};
use crate::format::{Loader, next_level};
use crate::game::Setup;
use crate::render::Screen;
use crate::view::{Chrome, Framing};
use crate::{Error, Game, Level, Look, Outcome, RenderOptions, console};

const TOAST_TIME: Duration = Duration::from_secs(2);

enum Mode {
    Title,
    Playing,
    Paused,
    /// With the level that comes next, if one does.
    Result(Option<Level>),
}

pub(super) struct Shell {
    frames: Frames,
    window: GameWindow,
    session: Session,
    controls: Controls,
    loader: Loader,
    picture: RenderOptions,
    mode: Mode,
    toast: Option<(String, Instant)>,
    announced: bool,
}

impl Shell {
    pub fn open(event_loop: &ActiveEventLoop, launch: Launch) -> Result<Self, Error> {
        let window = GameWindow::open(event_loop, &launch)?;
        let screen = Screen::new(window.handle.clone(), launch.picture.choice())?;
        let controls = Controls::new(launch.pointer, bindings::defaults(launch.game.level.tile_game()));
        let mut session = Session::new(launch.game, &launch.picture);
        launch.record.map(|path| session.record(&path)).transpose()?;
        Ok(Self {
            frames: Frames::new(
                screen,
                launch.scale.or((launch.picture.look == Look::Classic).then_some(1.0)),
                launch.vsync,
            ),
            window,
            session,
            controls,
            loader: launch.loader,
            picture: launch.picture,
            mode: if launch.title_card { Mode::Title } else { Mode::Playing },
            toast: None,
            announced: false,
        })
    }

    pub fn close(mut self) -> Result<(), Error> {
        self.session.stop_recording()
    }

    fn is_running(&self) -> bool {
        matches!(self.mode, Mode::Playing) && self.window.focused && !self.window.occluded
    }

    fn uses_mouse(&self) -> bool {
        let level = &self.session.game.level;
        level.features.mouse_look && level.tile_game().is_none()
    }

    pub fn on_window_event(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Result<(), Error> {
        let was_running = self.is_running();
        match event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Focused(focused) => self.window.focused = focused,
            WindowEvent::Occluded(occluded) => self.window.occluded = occluded,
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => self.on_key(event_loop, &event, is_synthetic)?,
            WindowEvent::MouseInput { state, button, .. } => {
                self.controls.set(Control::Mouse(button), state.is_pressed())
            }
            WindowEvent::MouseWheel { delta, .. } if self.uses_mouse() => {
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
        if !was_running || !self.is_running() {
            self.frames.draw_by(Instant::now());
        }
        Ok(())
    }

    pub fn on_mouse_motion(&mut self, motion: DVec2) {
        if self.window.has_cursor() {
            self.controls.move_mouse(motion, self.window.doubles_motion());
        }
    }

    /// Synthetic presses tell which keys were already down when the focus came.
    fn on_key(&mut self, event_loop: &ActiveEventLoop, event: &KeyEvent, is_synthetic: bool) -> Result<(), Error> {
        let PhysicalKey::Code(code) = event.physical_key else { return Ok(()) };
        if event.repeat || (is_synthetic && event.state.is_pressed()) {
            return Ok(());
        }
        self.controls.learn_label(event);
        self.controls.set(Control::Key(code), event.state.is_pressed());
        if !event.state.is_pressed() {
            return Ok(());
        }
        let game = &self.session.game;
        match (code, &self.mode) {
            (KeyCode::Escape, _) => event_loop.exit(),
            (KeyCode::KeyQ, _) if game.level.tile_game().is_some() && !game.state.is_dying() => event_loop.exit(),
            (KeyCode::Enter | KeyCode::NumpadEnter, Mode::Result(Some(next))) => {
                self.start(Game::with_setup(next, Setup { position: None, angle: None, ..game.setup })?)?;
            }
            (KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::KeyR, Mode::Result(_)) => self.start(game.restarted())?,
            (KeyCode::Enter | KeyCode::NumpadEnter, _) | (KeyCode::KeyP, Mode::Paused) => self.mode = Mode::Playing,
            (KeyCode::KeyP, Mode::Playing) => self.mode = Mode::Paused,
            (KeyCode::KeyM, Mode::Playing) => self.session.whole_map = !self.session.whole_map,
            (KeyCode::KeyV, _) => self.session.first_person = !self.session.first_person,
            (KeyCode::F3, _) => {
                self.frames.readout = self.frames.readout.is_none().then(|| Readout::new(Instant::now()))
            }
            (KeyCode::F11, _) => self.window.toggle_fullscreen(),
            (KeyCode::F12, _) => {
                let (framing, chrome) = (
                    self.framing(self.window.size().unwrap_or(self.picture.size())),
                    Chrome { toast: None, ..self.chrome() },
                );
                let message = self.frames.screenshot(self.session.view.compose(&self.session.game, &framing, &chrome));
                self.say(message);
            }
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, game: Game) -> Result<(), Error> {
        self.window.name_after(&game.level);
        self.controls.release_all();
        self.mode = Mode::Playing;
        self.session.replace(game, self.picture.hud)
    }

    /// Holds the cursor, the keys and the clock exactly while the game runs.
    fn follow_mode(&mut self) {
        self.window.capture_cursor(self.is_running() && self.uses_mouse());
        if !self.is_running() {
            self.controls.release_all();
            self.session.clock.stop();
        }
    }

    fn say(&mut self, message: String) {
        self.toast = Some((message, Instant::now() + TOAST_TIME));
    }

    pub fn schedule(&self) -> ControlFlow {
        self.frames.schedule(&self.window)
    }

    fn frame(&mut self) -> Result<(), Error> {
        let now = Instant::now();
        if self.is_running() {
            self.session.catch_up(now, &mut self.controls)?;
            if self.session.is_over() {
                let game = &self.session.game;
                self.mode = Mode::Result(
                    (game.outcome() == Outcome::Won).then(|| next_level(&game.level, &mut self.loader)).flatten(),
                );
            }
        }
        self.follow_mode();
        self.toast.take_if(|(_, until)| *until <= now);
        let Some(size) = self.window.size() else {
            self.session.clock.stop();
            self.frames.stand_still();
            return Ok(());
        };
        let (framing, chrome, moving) = (self.framing(size), self.chrome(), self.is_running());
        if self.frames.show(
            self.session.view.compose(&self.session.game, &framing, &chrome),
            &self.window,
            now,
            moving,
        )? {
            self.announce();
        }
        self.toast.iter().for_each(|(_, until)| self.frames.draw_by(*until));
        Ok(())
    }

    /// Warnings wait for a frame, so that a failure to start still has `Error` on its first line.
    fn announce(&mut self) {
        if !std::mem::replace(&mut self.announced, true) {
            console::report(self.session.game.level.warnings());
            console::note(format_args!("renderer: {}", self.frames.screen.description()));
        }
        console::warn(self.frames.screen.take_warnings());
    }

    fn framing(&self, size: UVec2) -> Framing {
        self.session.framing(Framing { size, scale: self.frames.scale(), ..self.picture.framing() }, &self.controls)
    }

    fn chrome(&self) -> Chrome {
        let game = &self.session.game;
        Chrome {
            card: match &self.mode {
                Mode::Title => Some(cards::title(&game.level, &self.controls)),
                Mode::Paused => Some(cards::pause(&game.level, &self.controls)),
                Mode::Result(next) => Some(cards::result(game, next.as_ref())),
                Mode::Playing => None,
            },
            toast: self.toast.as_ref().filter(|_| self.picture.hud).map(|(message, _)| message.clone()),
            readout: self.frames.readout.as_ref().map(|readout| readout.lines.clone()).unwrap_or_default(),
        }
    }
}

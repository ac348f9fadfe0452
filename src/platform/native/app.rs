//! The shell in a window: events in, requests carried out, frames shown.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use cub3d_engine::RenderOptions;
use cub3d_engine::view::View;
use cub3d_format::{Error, LoadOptions, Report, Source};
use cub3d_game::{Game, Setup};
use cub3d_input::{InputEvent, PointerKind, System};
use cub3d_shell::protocol::{Reply, Request, ServiceRequest, WindowRequest};
use cub3d_shell::settings::Overrides;
use cub3d_shell::{Admission, Opening, PlayOptions, ScreenKind, Shell, Start};
use cub3d_store::Folders;
use glam::DVec2;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::WindowId;

use super::audio::Audio;
use super::clipboard::Clipboard;
use super::events::Translator;
use super::frames::Frames;
use super::window::{GameWindow, WindowOptions};
use super::{gamepad, legends};
use crate::built::BUILD;
use crate::console;
use crate::services::{Network, Services};

/// What the command line asked for.
pub(crate) struct Launch {
    pub game: Game,
    /// For loading the levels after the first.
    pub load_options: LoadOptions,
    pub opening: Opening,
    /// The game's map is opened in the editor at once.
    pub edit: bool,
    pub overrides: Overrides,
    pub watch: bool,
    pub picture: RenderOptions,
    /// The size was given, and is in pixels. The default size grows with the screen's scale.
    pub exact_size: bool,
    /// Half the length of a tutorial's camera plane.
    pub plane: Option<f64>,
    pub fullscreen: bool,
    pub record: Option<PathBuf>,
    pub pointer: PointerKind,
    /// A match that has been joined. It takes the place of `game`.
    pub joined: Option<(Admission, Network)>,
}

/// Messages from other threads to the event loop.
pub(super) enum Wake {
    Input(InputEvent),
    Replies,
    Interrupted,
}

/// Terminal output that is held until the first frame, so that a failure to start still has `Error`
/// on its first line.
struct PendingOutput {
    is_announced: bool,
    findings: Option<Report>,
    warnings: Vec<String>,
}

pub(super) struct App {
    shell: Shell,
    services: Services,
    frames: Frames,
    window: GameWindow,
    translator: Translator,
    audio: Audio,
    clipboard: Clipboard,
    pending_output: PendingOutput,
    began: Instant,
    proxy: EventLoopProxy<Wake>,
    pub is_quitting: bool,
}

fn input_sender(proxy: &EventLoopProxy<Wake>) -> impl Fn(InputEvent) + Clone + Send + use<> {
    let proxy = proxy.clone();
    // Sending fails once the program is exiting.
    move |event| _ = proxy.send_event(Wake::Input(event))
}

impl App {
    pub fn open(
        event_loop: &ActiveEventLoop,
        launch: Launch,
        view: View,
        proxy: &EventLoopProxy<Wake>,
    ) -> Result<Self, Error> {
        let waker = proxy.clone();
        let waker = Arc::new(move || _ = waker.send_event(Wake::Replies));
        let mut services = Services::new(Folders::of_user(), launch.load_options, waker);
        let settings = launch.overrides.over(services.load_settings());
        let level = &launch.game.level;
        let game = Game::starting(
            level,
            Setup {
                difficulty: settings.difficulty,
                ..launch.game.setup
            },
        );
        if let Some(path) = &launch.record {
            services.record(path, game.header())?;
        }
        if launch.watch {
            services.watch();
        }
        if launch.edit {
            services.open_editor(&level.source)?;
        }

        let send_input = input_sender(proxy);
        gamepad::listen(move |event| send_input(InputEvent::Pad(event)));
        legends::ask(input_sender(proxy));

        let clipboard = Clipboard::new(event_loop);
        let options = WindowOptions {
            size: launch.picture.size(),
            is_exact: launch.exact_size,
            fullscreen: launch.fullscreen,
        };
        let window = GameWindow::open(event_loop, options, &level.name())?;
        let frames = Frames::new(&window, launch.picture.renderer, &settings)?;
        let mut shell = Shell::new(Start {
            game,
            view,
            opening: launch.opening,
            is_recorded: launch.record.is_some(),
            settings,
            options: PlayOptions {
                hud: launch.picture.hud,
                first_person: launch.picture.first_person,
                pointer: launch.pointer,
                plane: launch.plane,
                size: launch.exact_size.then(|| launch.picture.size()),
            },
            system: System::NATIVE,
            build: BUILD,
        });
        if let Some((admission, network)) = launch.joined {
            shell.enter(admission);
            services.use_network(network)?;
        }
        let mut app = Self {
            shell,
            services,
            frames,
            window,
            translator: Translator::default(),
            audio: Audio::start(),
            clipboard,
            pending_output: PendingOutput {
                is_announced: false,
                // The editor shows findings itself.
                findings: (!launch.edit).then(|| level.warnings().clone()),
                warnings: Vec::new(),
            },
            began: Instant::now(),
            proxy: proxy.clone(),
            is_quitting: false,
        };
        app.serve()?;
        Ok(app)
    }

    pub fn close(mut self) -> Result<(), Error> {
        let mut result = Ok(());
        for request in self.shell.close() {
            if let Request::Service(request) = request {
                result = result.and(self.services.carry_out(request));
            }
        }
        // Close the window at once, however long the last save takes.
        drop((self.audio, self.frames));
        self.window.close();
        self.services.finish_saving();
        for reply in self.services.take_replies() {
            if let Reply::Notice(warning) = reply {
                self.pending_output.warnings.push(warning);
            }
        }
        result = result.and(self.services.close());
        if self.pending_output.is_announced {
            console::warn(self.pending_output.warnings);
        }
        result
    }

    pub fn schedule(&self) -> ControlFlow {
        self.frames.schedule(&self.window)
    }

    pub fn on_wake(&mut self, wake: Wake) -> Result<(), Error> {
        let was_moving = self.shell.is_moving();
        match wake {
            Wake::Input(event) => self.shell.handle(event),
            Wake::Replies => {}
            Wake::Interrupted => self.is_quitting = true,
        }
        self.settle(was_moving)
    }

    pub fn on_mouse_motion(&mut self, delta: DVec2) {
        if self.window.has_cursor() {
            let is_doubled = self.window.doubles_motion();
            self.shell.handle(InputEvent::Motion { delta, is_doubled });
        }
    }

    pub fn on_window_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        id: WindowId,
        event: WindowEvent,
    ) -> Result<(), Error> {
        // A replaced window still reports its own destruction.
        if id != self.window.handle.id() {
            return Ok(());
        }
        let was_moving = self.shell.is_moving();
        match event {
            WindowEvent::RedrawRequested => return self.frame(event_loop),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_quitting = true,
            WindowEvent::Focused(focused) => {
                if focused && !self.window.focused {
                    // The keyboard layout may have changed while the window had no focus.
                    legends::ask(input_sender(&self.proxy));
                }
                self.translator.translate(&event);
                self.window.focused = focused;
                self.shell
                    .handle(InputEvent::Active(self.window.is_active()));
            }
            WindowEvent::Occluded(occluded) => {
                self.window.occluded = occluded;
                self.shell
                    .handle(InputEvent::Active(self.window.is_active()));
            }
            WindowEvent::DroppedFile(path) => self
                .services
                .carry_out(ServiceRequest::LoadLevel(Source::File(path)))?,
            WindowEvent::Resized(_)
            | WindowEvent::Moved(_)
            | WindowEvent::ScaleFactorChanged { .. } => self.window.find_monitor(),
            other => {
                let events = self.translator.translate(&other);
                if events.is_empty() {
                    return Ok(());
                }
                self.shell.set_time(self.began.elapsed());
                for event in events {
                    self.shell.handle(event);
                }
            }
        }
        self.settle(was_moving)
    }

    /// Serves requests, then asks for a frame, unless the picture is animating and so has its own
    /// schedule.
    fn settle(&mut self, was_moving: bool) -> Result<(), Error> {
        self.serve()?;
        if !(was_moving && self.shell.is_moving()) {
            self.frames.draw_by(Instant::now());
        }
        Ok(())
    }

    /// Carries out the shell's requests and passes on the replies, until there are none left.
    fn serve(&mut self) -> Result<(), Error> {
        self.services.receive();
        loop {
            let requests = self.shell.take_requests();
            let had_requests = !requests.is_empty();
            for request in requests {
                match request {
                    Request::Window(request) => self.handle_window_request(request),
                    Request::Sound(cue) => self.audio.play(cue),
                    Request::Service(request) => self.services.carry_out(request)?,
                }
            }
            let replies = self.services.take_replies();
            if !had_requests && replies.is_empty() {
                break;
            }
            for reply in replies {
                if let Reply::Notice(warning) = &reply {
                    self.pending_output.warnings.push(warning.clone());
                }
                self.shell.answer(reply);
            }
        }
        self.window.capture_cursor(self.shell.captures_cursor());
        self.window
            .expect_text(self.shell.place() == ScreenKind::Typing);
        self.window.name_after(&self.shell.map_name());
        self.frames.configure(self.shell.settings());
        self.audio.follow(self.shell.music());
        Ok(())
    }

    fn handle_window_request(&mut self, request: WindowRequest) {
        match request {
            WindowRequest::Quit => self.is_quitting = true,
            WindowRequest::ToggleFullScreen => self.window.toggle_fullscreen(),
            WindowRequest::ToggleFrameTimes => self.frames.toggle_readout(),
            WindowRequest::Copy(text) => {
                if let Err(cause) = self.clipboard.copy(text) {
                    self.shell.answer(Reply::Done(cause));
                }
            }
            WindowRequest::StepHistory(_) => {}
            WindowRequest::Paste => match self.clipboard.paste() {
                Ok(text) => self.shell.handle(InputEvent::Text(text)),
                Err(cause) => self.shell.answer(Reply::Done(cause)),
            },
            WindowRequest::Screenshot => {
                let Some(window_size) = self.frames.window_size(&self.window) else {
                    return;
                };
                let scene = self
                    .shell
                    .compose_without_toast(window_size, self.frames.readout());
                let news = match self.frames.screenshot(scene, &self.window) {
                    Ok(path) => format!("Saved {}", path.display()),
                    Err(error) => error.to_string(),
                };
                console::note(&news);
                self.shell.answer(Reply::Done(news));
            }
        }
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        if self.frames.graphics.needs_new_window() {
            self.window = self.window.replacement(event_loop)?;
            self.frames.graphics.window_is_new();
        }
        let now = Instant::now();
        let Some(window_size) = self.frames.window_size(&self.window) else {
            self.frames.stand_still();
            return Ok(());
        };
        self.shell.advance(now - self.began);
        self.serve()?;

        let is_moving = self.shell.is_moving();
        let scene = self.shell.compose(window_size, self.frames.readout());
        let was_shown = self.frames.show(scene, &self.window)?;
        if was_shown {
            self.announce();
            if is_moving {
                self.frames.keep_moving(now, window_size, &self.window)?;
            } else {
                self.frames.stand_still();
            }
        }
        if let Some(change) = self.shell.next_change() {
            self.frames.draw_by(self.began + change);
        }
        Ok(())
    }

    fn announce(&mut self) {
        if let Some(findings) = self.pending_output.findings.take() {
            console::report(&findings);
        }
        if !self.pending_output.is_announced {
            self.pending_output.is_announced = true;
            console::note(format_args!(
                "renderer: {}",
                self.frames.graphics.description()
            ));
        }
        console::warn(self.frames.graphics.take_warnings());
        console::warn(self.audio.take_warning());
        console::warn(self.pending_output.warnings.drain(..));
    }
}

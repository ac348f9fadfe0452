//! The game in a window. Only this module names winit.

mod audio;
mod bindings;
mod cards;
mod clock;
mod controls;
mod display;
mod editor;
mod frames;
mod gamepad;
mod menu;
mod pacing;
mod pointer;
mod readout;
mod recording;
mod session;
mod shell;
mod steering;
mod store;
mod watch;
mod window;

use std::path::PathBuf;

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::WindowId;

pub(crate) use self::pointer::PointerKind;
use self::shell::Shell;
pub(crate) use self::store::Overrides;
use crate::format::{LoadOptions, Source};
use crate::view::View;
use crate::{Error, Game, RenderOptions};

/// What the window shows first.
pub(crate) enum Opening {
    Game,
    TitleCard,
    TitleMenu,
    Editor(Source),
}

/// What other threads have to tell the window.
enum Wake {
    Pad(gamepad::PadEvent),
    FilesChanged,
    Checked,
    Interrupted,
}

/// What the command line asked for.
pub(crate) struct Launch {
    pub game: Game,
    /// For the levels after the first.
    pub load_options: LoadOptions,
    pub opening: Opening,
    pub overrides: Overrides,
    pub watch: bool,
    pub picture: RenderOptions,
    /// The size was given, and is in pixels. The default size grows with the screen's scale.
    pub exact_size: bool,
    pub fullscreen: bool,
    pub record: Option<PathBuf>,
    pub pointer: PointerKind,
}

/// Plays until the user quits.
pub(crate) fn run(launch: Launch) -> Result<(), Error> {
    let (level, mut view) = (&launch.game.level, None);
    // These two are most of the time to the first frame, so they are done side by side.
    let event_loop = rayon::in_place_scope(|scope| {
        scope.spawn(|_| view = Some(View::new(level, launch.picture.hud)));
        display::connect(&level.source)
    })?;
    let waker = event_loop.create_proxy();
    crate::interrupt::close_with(move || _ = waker.send_event(Wake::Interrupted));
    let mut handler = Handler {
        launch: view.map(|view| (launch, view)),
        waker: event_loop.create_proxy(),
        shell: None,
        result: Ok(()),
    };
    let ended = event_loop.run_app(&mut handler);
    handler.result.and(
        ended.map_err(|error| {
            Error::System(format!("the connection to the display was lost: {error}"))
        }),
    )
}

/// winit allows a window only once its loop runs, so the shell is made from the launch in there.
struct Handler {
    launch: Option<(Launch, View)>,
    waker: EventLoopProxy<Wake>,
    shell: Option<Shell>,
    result: Result<(), Error>,
}

impl Handler {
    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<(), Error>) {
        if result.is_err() && self.result.is_ok() {
            self.result = result;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Wake> for Handler {
    fn user_event(&mut self, _: &ActiveEventLoop, wake: Wake) {
        if let Some(shell) = &mut self.shell {
            shell.on_wake(wake);
        }
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((launch, view)) = self.launch.take() {
            let opened = Shell::open(event_loop, launch, view, self.waker.clone())
                .map(|shell| self.shell = Some(shell));
            self.stop_on_error(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let (Some(shell), false) = (&mut self.shell, event_loop.exiting()) {
            let handled = shell.on_window_event(event);
            self.stop_on_error(event_loop, handled);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(shell), DeviceEvent::MouseMotion { delta }) = (&mut self.shell, event) {
            shell.on_mouse_motion(delta.into());
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(shell) = &mut self.shell {
            event_loop.set_control_flow(shell.schedule());
            if shell.is_quitting {
                event_loop.exit();
            }
        }
    }

    /// macOS comes here without a close request, and Wayland wants the GPU's objects gone before its connection.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(shell) = self.shell.take() {
            self.stop_on_error(event_loop, shell.close());
        }
    }
}

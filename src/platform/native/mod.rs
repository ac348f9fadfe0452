//! A window, its events and frames, sound and gamepads. Only this module names winit.

mod app;
mod audio;
mod clipboard;
mod cpu_presenter;
mod display;
mod events;
mod frames;
mod gamepad;
mod graphics;
mod inspection;
mod legends;
mod window;

use cub3d_engine::view::View;
use cub3d_format::Error;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::WindowId;

pub(crate) use self::app::Launch;
pub(crate) use self::audio::try_sound;
pub(crate) use self::gamepad::gamepads;
pub(crate) use self::inspection::describe_display;

use self::app::{App, Wake};
use crate::interrupt;

/// Plays until the user quits.
pub(crate) fn run(launch: Launch) -> Result<(), Error> {
    let level = &launch.game.level;
    let mut view = None;
    // Building the view and connecting take most of the time to the first frame, so they run in
    // parallel.
    let event_loop = rayon::in_place_scope(|scope| {
        scope.spawn(|_| view = Some(View::of_game(&launch.game, launch.picture.hud, 1.0)));
        display::connect::<Wake>()
    });
    let event_loop = event_loop.map_err(|error| display::offering_render(&error, &level.source))?;
    let proxy = event_loop.create_proxy();
    interrupt::close_with(move || _ = proxy.send_event(Wake::Interrupted));
    let mut handler = Handler {
        launch: view.map(|view| (launch, view)),
        proxy: event_loop.create_proxy(),
        app: None,
        result: Ok(()),
    };
    let ended = event_loop.run_app(&mut handler);
    handler.result?;
    ended.map_err(|error| Error::System(format!("the connection to the display was lost: {error}")))
}

/// winit allows a window only once its loop runs, so this handler creates the `App` inside the
/// loop.
struct Handler {
    launch: Option<(Launch, View)>,
    proxy: EventLoopProxy<Wake>,
    app: Option<App>,
    result: Result<(), Error>,
}

impl Handler {
    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<(), Error>) {
        if result.is_err() && self.result.is_ok() {
            self.result = result;
            event_loop.exit();
        }
    }

    fn with_app(
        &mut self,
        event_loop: &ActiveEventLoop,
        work: impl FnOnce(&mut App) -> Result<(), Error>,
    ) {
        let Some(app) = self.app.as_mut().filter(|_| !event_loop.exiting()) else {
            return;
        };
        let result = work(app);
        if app.is_quitting {
            event_loop.exit();
        }
        self.stop_on_error(event_loop, result);
    }
}

impl ApplicationHandler<Wake> for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((launch, view)) = self.launch.take() else {
            return;
        };
        match App::open(event_loop, launch, view, &self.proxy) {
            Ok(app) => self.app = Some(app),
            Err(error) => self.stop_on_error(event_loop, Err(error)),
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, wake: Wake) {
        self.with_app(event_loop, |app| app.on_wake(wake));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.with_app(event_loop, |app| app.on_window_event(event_loop, id, event));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(app) = &mut self.app
            && let DeviceEvent::MouseMotion { delta } = event
        {
            app.on_mouse_motion(delta.into());
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(app) = &self.app {
            event_loop.set_control_flow(app.schedule());
        }
    }

    /// Closes the app. macOS exits without a close request, and Wayland needs the GPU's objects
    /// dropped before its connection.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(app) = self.app.take() {
            self.stop_on_error(event_loop, app.close());
        }
    }
}

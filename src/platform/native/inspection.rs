//! Opening a window that never shows, to say what a game would get.

use std::sync::Arc;

use cub3d_format::Error;
use cub3d_render::{Choice, Look, NativeWindow, RendererKind};
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Window, WindowId};

use super::display;
use super::graphics::Graphics;

/// The window system, its screens, and the renderer that `auto` chooses in a window.
pub(crate) fn describe_display() -> Result<String, Error> {
    let mut inspector = Inspector(None);
    let ended = display::connect::<()>()?.run_app(&mut inspector);
    inspector.0.unwrap_or_else(|| {
        let cause = ended.err().map(|it| format!(": {it}")).unwrap_or_default();
        Err(Error::System(format!(
            "the display closed the connection{cause}"
        )))
    })
}

struct Inspector(Option<Result<String, Error>>);

impl ApplicationHandler for Inspector {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0.get_or_insert_with(|| inspect(event_loop));
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

fn inspect(event_loop: &ActiveEventLoop) -> Result<String, Error> {
    let system = match event_loop.display_handle().map(|handle| handle.as_raw()) {
        Ok(RawDisplayHandle::Wayland(_)) => "Wayland",
        Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)) => "X11",
        _ => "the desktop",
    };
    let screens: String = event_loop.available_monitors().map(describe).collect();
    let window = event_loop
        .create_window(Window::default_attributes().with_visible(false))
        .map_err(|error| Error::System(format!("cannot open a window: {error}")))?;
    let window: Arc<dyn NativeWindow> = Arc::new(window);
    let choice = Choice {
        kind: RendererKind::Auto,
        look: Look::default(),
    };
    let renderer = Graphics::new(&window, choice)?.description();
    Ok(format!(
        "{system}{screens}\na window is drawn by {renderer}"
    ))
}

fn describe(monitor: MonitorHandle) -> String {
    let size = monitor.size();
    let rate = monitor.refresh_rate_millihertz().filter(|&rate| rate > 0);
    let rate = rate.map(|rate| format!(" at {:.0} Hz", f64::from(rate) / 1000.0));
    format!(
        "; {}x{}{}, scale {:.2}",
        size.width,
        size.height,
        rate.unwrap_or_default(),
        monitor.scale_factor()
    )
}

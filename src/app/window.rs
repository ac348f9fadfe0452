//! The window itself: its size, its focus, full screen, and the captured cursor.

use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, uvec2};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Window};

use super::Launch;
use crate::Error;

fn title(map: &str) -> String {
    format!("cub3d - {map}")
}

pub(super) struct GameWindow {
    pub handle: Arc<Window>,
    pub focused: bool,
    pub occluded: bool,
    /// The time between two refreshes of its monitor.
    pub refresh: Duration,
    grab: CursorGrabMode,
}

impl GameWindow {
    pub fn open(event_loop: &ActiveEventLoop, launch: &Launch) -> Result<Self, Error> {
        let UVec2 { x, y } = launch.picture.size();
        let size: Size = if launch.exact_size {
            PhysicalSize::new(x, y).into()
        } else {
            LogicalSize::new(x, y).into()
        };
        let attributes = Window::default_attributes()
            .with_title(title(&launch.game.level.name()))
            .with_inner_size(size)
            .with_fullscreen(launch.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = event_loop.create_window(attributes);
        let window =
            window.map_err(|error| Error::System(format!("cannot open a window: {error}")))?;
        let mut window = Self {
            handle: Arc::new(window),
            focused: true,
            occluded: false,
            refresh: Duration::ZERO,
            grab: CursorGrabMode::None,
        };
        window.find_monitor();
        Ok(window)
    }

    pub fn find_monitor(&mut self) {
        let millihertz = self
            .handle
            .current_monitor()
            .and_then(|monitor| monitor.refresh_rate_millihertz());
        self.refresh =
            Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000);
    }

    /// In pixels. `None` while there is nothing to draw on.
    pub fn size(&self) -> Option<UVec2> {
        let PhysicalSize { width, height } = self.handle.inner_size();
        (width > 0 && height > 0 && !self.occluded).then_some(uvec2(width, height))
    }

    pub fn name_after(&self, map: &str) {
        self.handle.set_title(&title(map));
    }

    pub fn toggle_fullscreen(&self) {
        self.handle.set_fullscreen(
            self.handle
                .fullscreen()
                .is_none()
                .then_some(Fullscreen::Borderless(None)),
        );
    }

    pub fn has_cursor(&self) -> bool {
        self.grab != CursorGrabMode::None
    }

    /// May fail, as X11 does just after the window opens or regains focus; ask again later.
    pub fn capture_cursor(&mut self, wanted: bool) {
        if wanted == self.has_cursor() {
            return;
        }
        // winit ignores a request for the mode that it last tried, so a retry has to pass through `None`.
        _ = self.handle.set_cursor_grab(CursorGrabMode::None);
        let mut modes = [CursorGrabMode::Locked, CursorGrabMode::Confined].into_iter();
        self.grab = modes
            .find(|&mode| wanted && self.handle.set_cursor_grab(mode).is_ok())
            .unwrap_or(CursorGrabMode::None);
        self.handle.set_cursor_visible(!self.has_cursor());
    }

    /// Under winit's kind of grab, X11 delivers each raw motion twice.
    pub fn doubles_motion(&self) -> bool {
        let handle = self.handle.window_handle().map(|handle| handle.as_raw());
        self.grab == CursorGrabMode::Confined
            && matches!(
                handle,
                Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_))
            )
    }
}

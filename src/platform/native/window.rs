//! The window itself: its size, its focus, full screen, and the captured cursor.

use std::sync::Arc;
use std::time::Duration;

use cub3d_format::Error;
use glam::{DVec2, UVec2, uvec2};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{CursorGrabMode, Fullscreen, Window, WindowAttributes};

/// The rest of the screen is left for the window's frame and the desktop's bars.
const LARGEST_SHARE_OF_SCREEN: f64 = 0.85;
/// Virtual displays report refresh rates below this. `USUAL_MILLIHERTZ` is then assumed.
const MIN_MILLIHERTZ: u32 = 20_000;
const USUAL_MILLIHERTZ: u32 = 60_000;

pub(super) struct WindowOptions {
    pub size: UVec2,
    /// `size` is in pixels, and is used as it is. Otherwise it is in points, and shrinks to fit the
    /// screen.
    pub is_exact: bool,
    pub fullscreen: bool,
}

pub(super) struct GameWindow {
    pub handle: Arc<Window>,
    pub focused: bool,
    pub occluded: bool,
    /// The refresh period of the window's monitor.
    pub refresh: Duration,
    map: String,
    grab: CursorGrabMode,
    expects_text: bool,
}

fn title(map: &str) -> String {
    format!("cub3d - {map}")
}

/// Shrinks `wanted` to fit `screen`, keeping its aspect ratio. Both are in points.
fn fitted(wanted: DVec2, screen: DVec2) -> DVec2 {
    let room = (screen * LARGEST_SHARE_OF_SCREEN / wanted).min_element();
    // A size of zero means that the screen is unknown.
    if room > 0.0 && room < 1.0 {
        (wanted * room).round()
    } else {
        wanted
    }
}

fn points(monitor: &MonitorHandle) -> DVec2 {
    let PhysicalSize { width, height } = monitor.size();
    uvec2(width, height).as_dvec2() / monitor.scale_factor()
}

impl GameWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        options: WindowOptions,
        map: &str,
    ) -> Result<Self, Error> {
        let size: Size = if options.is_exact {
            PhysicalSize::new(options.size.x, options.size.y).into()
        } else {
            // Wayland has no primary monitor.
            let monitor = event_loop
                .primary_monitor()
                .or_else(|| event_loop.available_monitors().next());
            let size = fitted(
                options.size.as_dvec2(),
                monitor.as_ref().map_or(DVec2::ZERO, points),
            );
            LogicalSize::new(size.x, size.y).into()
        };
        let attributes = Window::default_attributes()
            .with_inner_size(size)
            .with_fullscreen(options.fullscreen.then_some(Fullscreen::Borderless(None)));
        Self::create(event_loop, attributes, map)
    }

    /// Creates a new window with the same size, position and state.
    pub fn replacement(&self, event_loop: &ActiveEventLoop) -> Result<Self, Error> {
        let mut attributes = Window::default_attributes()
            .with_inner_size(self.handle.inner_size())
            .with_maximized(self.handle.is_maximized())
            .with_fullscreen(self.handle.fullscreen());
        attributes.position = self.handle.outer_position().ok().map(Into::into);
        Self::create(event_loop, attributes, &self.map)
    }

    fn create(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        map: &str,
    ) -> Result<Self, Error> {
        let handle = event_loop
            .create_window(attributes.with_title(title(map)))
            .map_err(|error| Error::System(format!("cannot open a window: {error}")))?;
        let mut window = Self {
            handle: Arc::new(handle),
            focused: true,
            occluded: false,
            refresh: Duration::ZERO,
            map: map.into(),
            grab: CursorGrabMode::None,
            expects_text: false,
        };
        window.find_monitor();
        Ok(window)
    }

    pub fn find_monitor(&mut self) {
        let claimed = self
            .handle
            .current_monitor()
            .and_then(|monitor| monitor.refresh_rate_millihertz());
        let millihertz = claimed
            .filter(|&rate| rate >= MIN_MILLIHERTZ)
            .unwrap_or(USUAL_MILLIHERTZ);
        self.refresh = Duration::from_secs(1000) / millihertz;
    }

    pub fn is_active(&self) -> bool {
        self.focused && !self.occluded
    }

    /// In pixels. `None` while there is nothing to draw on.
    pub fn size(&self) -> Option<UVec2> {
        let PhysicalSize { width, height } = self.handle.inner_size();
        (width > 0 && height > 0 && !self.occluded).then_some(uvec2(width, height))
    }

    pub fn name_after(&mut self, map: &str) {
        if self.map != map {
            self.map = map.into();
            self.handle.set_title(&title(map));
        }
    }

    /// Enables the input method only for typing, since it would swallow the game's keys.
    pub fn expect_text(&mut self, is_typing: bool) {
        if self.expects_text != is_typing {
            self.expects_text = is_typing;
            self.handle.set_ime_allowed(is_typing);
        }
    }

    /// Hides the window first, since X11 is not told of a dropped window until the next request.
    pub fn close(self) {
        self.handle.set_visible(false);
    }

    pub fn toggle_fullscreen(&self) {
        let other = match self.handle.fullscreen() {
            Some(_) => None,
            None => Some(Fullscreen::Borderless(None)),
        };
        self.handle.set_fullscreen(other);
    }

    pub fn has_cursor(&self) -> bool {
        self.grab != CursorGrabMode::None
    }

    /// May fail, as X11 does just after the window opens or regains focus; ask again later.
    pub fn capture_cursor(&mut self, wanted: bool) {
        if wanted == self.has_cursor() {
            return;
        }
        // winit ignores a request for the mode that it last tried, so reset the mode before a
        // retry.
        _ = self.handle.set_cursor_grab(CursorGrabMode::None);
        #[cfg(windows)]
        if self.has_cursor() {
            // Once the focus has gone, as after the Windows key, winit leaves the cursor trapped.
            // SAFETY: a null rectangle means no bounds.
            unsafe { windows_sys::Win32::UI::WindowsAndMessaging::ClipCursor(std::ptr::null()) };
        }
        self.grab = if wanted {
            self.grab_cursor()
        } else {
            CursorGrabMode::None
        };
        self.handle.set_cursor_visible(!self.has_cursor());
    }

    fn grab_cursor(&self) -> CursorGrabMode {
        // macOS locks the cursor where it is, which may be over another program's window. Moving
        // the cursor also unlocks it, so it is centred first.
        if cfg!(target_os = "macos") {
            let PhysicalSize { width, height } = self.handle.inner_size();
            _ = self
                .handle
                .set_cursor_position(PhysicalPosition::new(width / 2, height / 2));
        }
        // Windows would lock it where it is, too. A cursor that is confined and hidden is held in
        // the middle of the window.
        let modes: &[CursorGrabMode] = if cfg!(windows) {
            &[CursorGrabMode::Confined]
        } else {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined]
        };
        for &mode in modes {
            if self.handle.set_cursor_grab(mode).is_ok() {
                return mode;
            }
        }
        CursorGrabMode::None
    }

    /// Under winit's kind of grab, X11 delivers each raw motion twice.
    pub fn doubles_motion(&self) -> bool {
        let handle = self.handle.window_handle().map(|handle| handle.as_raw());
        let is_x11 = matches!(
            handle,
            Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_))
        );
        is_x11 && self.grab == CursorGrabMode::Confined
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_window_fits_a_laptop_at_150_percent_and_keeps_its_size_elsewhere() {
        let default = DVec2::new(1280.0, 720.0);
        let full_hd = DVec2::new(1920.0, 1080.0);
        assert_eq!(fitted(default, full_hd / 1.5), DVec2::new(1088.0, 612.0));
        assert_eq!(fitted(default, full_hd), default);
        assert_eq!(fitted(default, DVec2::ZERO), default);
    }
}

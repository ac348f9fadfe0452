//! The system's clipboard.

#[cfg(target_os = "linux")]
mod wayland;

use winit::event_loop::ActiveEventLoop;

pub(super) enum Clipboard {
    #[cfg(target_os = "linux")]
    Wayland(wayland::WaylandClipboard),
    /// Opened on first use. Under X11, copied text lasts only as long as this handle.
    Other(Option<arboard::Clipboard>),
}

impl Clipboard {
    /// Call it before the window opens: under Wayland it has to see the window get the focus.
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    pub fn new(event_loop: &ActiveEventLoop) -> Self {
        #[cfg(target_os = "linux")]
        if let Some(wayland) = wayland::WaylandClipboard::new(event_loop.owned_display_handle()) {
            return Self::Wayland(wayland);
        }
        Self::Other(None)
    }

    pub fn copy(&mut self, text: String) -> Result<(), String> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Wayland(wayland) => wayland.copy(text),
            Self::Other(handle) => with_arboard(handle, |it| it.set_text(text)),
        }
    }

    pub fn paste(&mut self) -> Result<String, String> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Wayland(wayland) => wayland.paste(),
            Self::Other(handle) => with_arboard(handle, arboard::Clipboard::get_text),
        }
    }
}

fn with_arboard<T>(
    handle: &mut Option<arboard::Clipboard>,
    work: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
) -> Result<T, String> {
    let opened = handle.take().map_or_else(arboard::Clipboard::new, Ok);
    let result = opened.and_then(|clipboard| work(handle.insert(clipboard)));
    result.map_err(|error| error.to_string())
}

//! The system's clipboard.

use raw_window_handle::HasDisplayHandle;
use winit::event_loop::ActiveEventLoop;

pub(super) enum Clipboard {
    /// Through the window's own connection, as every compositor allows.
    #[cfg(target_os = "linux")]
    Wayland {
        clipboard: smithay_clipboard::Clipboard,
        /// Keeps the connection open. It is dropped after `clipboard`.
        _display: winit::event_loop::OwnedDisplayHandle,
    },
    /// Opened on first use. Under X11, copied text lasts only as long as this handle.
    Other(Option<arboard::Clipboard>),
}

impl Clipboard {
    /// Call it before the window opens: under Wayland it has to see the window get the focus.
    pub fn new(event_loop: &ActiveEventLoop) -> Self {
        match event_loop.display_handle().map(|handle| handle.as_raw()) {
            #[cfg(target_os = "linux")]
            Ok(raw_window_handle::RawDisplayHandle::Wayland(handle)) => Self::Wayland {
                // SAFETY: the pointer is winit's display, which `_display` keeps alive.
                clipboard: unsafe { smithay_clipboard::Clipboard::new(handle.display.as_ptr()) },
                _display: event_loop.owned_display_handle(),
            },
            _ => Self::Other(None),
        }
    }

    pub fn copy(&mut self, text: String) -> Result<(), String> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Wayland { clipboard, .. } => {
                clipboard.store(text);
                Ok(())
            }
            Self::Other(handle) => with_arboard(handle, |it| it.set_text(text)),
        }
    }

    pub fn paste(&mut self) -> Result<String, String> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Wayland { clipboard, .. } => clipboard
                .load()
                .map_err(|error| format!("Nothing was pasted: {error}")),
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

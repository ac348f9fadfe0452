//! The clipboard through the window's own connection to Wayland, as every compositor allows.

use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::event_loop::OwnedDisplayHandle;

/// The program that copied must hand the text over itself, and it may be stopped.
const PASTE_TIME: Duration = Duration::from_secs(2);
const NO_ANSWER: &str = "The program that holds the clipboard does not answer.";

struct Connection {
    clipboard: Mutex<smithay_clipboard::Clipboard>,
    /// Keeps the display open. It is dropped after `clipboard`.
    _display: OwnedDisplayHandle,
}

pub(in crate::platform::native) struct WaylandClipboard(Arc<Connection>);

impl WaylandClipboard {
    /// `None` if the display is not Wayland's.
    pub fn new(display: OwnedDisplayHandle) -> Option<Self> {
        let RawDisplayHandle::Wayland(handle) = display.display_handle().ok()?.as_raw() else {
            return None;
        };
        // SAFETY: the pointer is that of `display`, which outlives the clipboard.
        let clipboard = unsafe { smithay_clipboard::Clipboard::new(handle.display.as_ptr()) };
        Some(Self(Arc::new(Connection {
            clipboard: Mutex::new(clipboard),
            _display: display,
        })))
    }

    pub fn copy(&self, text: String) -> Result<(), String> {
        // An earlier paste may still be waiting.
        let clipboard = self.0.clipboard.try_lock().map_err(|_| NO_ANSWER)?;
        clipboard.store(text);
        Ok(())
    }

    pub fn paste(&self) -> Result<String, String> {
        let connection = Arc::clone(&self.0);
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let loaded = connection.clipboard.try_lock().map(|it| it.load()).ok();
            loaded.map(|loaded| sender.send(loaded))
        });
        let loaded = receiver.recv_timeout(PASTE_TIME).map_err(|_| NO_ANSWER)?;
        loaded.map_err(|error| format!("Nothing was pasted: {error}."))
    }
}

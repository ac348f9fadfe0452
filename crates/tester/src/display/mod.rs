//! The display that the program's windows open on: an Xvfb of our own, or else the user's.

mod desktop;
mod xvfb;

use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;
use std::{env, thread};

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{ConnectionExt, EventMask, Window};
use x11rb::rust_connection::RustConnection;

use self::desktop::DesktopState;
use self::xvfb::Xvfb;
use crate::cleanup;

/// A timeout, since a stopped or remote server may never answer.
const CONNECT_TIME: Duration = Duration::from_secs(3);

/// A connection to an X server. Holding it keeps the server from resetting when its last program
/// exits.
pub(super) struct X11Screen {
    pub connection: RustConnection,
    pub root: Window,
    /// The server is our own Xvfb, which only the program under test uses.
    pub is_private: bool,
}

impl X11Screen {
    /// Whether a window manager runs. If so, it controls the focus.
    pub fn is_managed(&self) -> Result<bool, ReplyError> {
        let root = self.connection.get_window_attributes(self.root)?.reply()?;
        Ok(root
            .all_event_masks
            .contains(EventMask::SUBSTRUCTURE_REDIRECT))
    }
}

enum Host {
    Private(Xvfb),
    Desktop(Arc<X11Screen>, DesktopState),
}

impl Drop for Host {
    fn drop(&mut self) {
        if let Self::Desktop(screen, state) = self {
            _ = state.restore(screen);
        }
    }
}

/// Keep this for as long as programs run.
pub struct Display {
    /// The error says why there is no screen.
    pub(super) screen: Result<Arc<X11Screen>, String>,
    /// Shared with the signal cleanup, which drops it too.
    host: Arc<Mutex<Option<Host>>>,
}

impl Display {
    /// `folder` is for our own files.
    pub fn open(folder: &Path) -> Self {
        let (screen, host) = match find_screen(folder) {
            Ok((screen, host)) => (Ok(screen), host),
            Err(cause) => (Err(cause), None),
        };
        let host = Arc::new(Mutex::new(host));
        let shared = Arc::clone(&host);
        cleanup::register(move || leave(&shared));
        Self { screen, host }
    }

    /// Whether a program can open no window at all.
    pub fn is_absent(&self) -> bool {
        let has_wayland = env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty());
        cfg!(target_os = "linux") && self.screen.is_err() && !has_wayland
    }

    /// Which display programs are played on, or why they cannot be.
    pub fn description(&self) -> Result<&'static str, String> {
        let screen = self.screen.as_ref()?;
        match crate::play::skip_reason(screen) {
            Some(reason) => Err(reason.to_string()),
            None if screen.is_private => Ok("an Xvfb of its own"),
            None => Ok("your X11 display"),
        }
    }

    /// Points `command` at this display. Returns the server's process id, if the server is ours.
    pub(super) fn attach(&self, command: &mut Command) -> Option<u32> {
        if self.screen.is_ok() {
            // GLFW would prefer Wayland, where no other program can see its window.
            command.env_remove("WAYLAND_DISPLAY");
            command.env("XDG_SESSION_TYPE", "x11");
        }
        match &*self.host.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(Host::Private(xvfb)) => Some(xvfb.attach(command)),
            _ => None,
        }
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        leave(&self.host);
    }
}

fn leave(host: &Mutex<Option<Host>>) {
    *host.lock().unwrap_or_else(PoisonError::into_inner) = None;
}

fn find_screen(folder: &Path) -> Result<(Arc<X11Screen>, Option<Host>), String> {
    if !cfg!(target_os = "linux") {
        return Err("only on Linux do these programs have X11 windows".into());
    }
    let screen = |connection: RustConnection, number: usize, is_private| {
        let root = connection.setup().roots[number].root;
        Arc::new(X11Screen {
            connection,
            root,
            is_private,
        })
    };
    let without_xvfb = match Xvfb::start(folder) {
        Ok((xvfb, connection)) => {
            return Ok((screen(connection, 0, true), Some(Host::Private(xvfb))));
        }
        Err(cause) => cause,
    };
    let Some(Ok((connection, number))) = within(CONNECT_TIME, || x11rb::connect(None)) else {
        return Err(format!("{without_xvfb}, and there is no X11 display"));
    };
    let screen = screen(connection, number, false);
    let state = DesktopState::read(&screen).ok();
    let host = state.map(|state| Host::Desktop(Arc::clone(&screen), state));
    Ok((screen, host))
}

/// Runs `work` with a timeout. On `None` its thread keeps running.
fn within<T: Send + 'static>(
    time: Duration,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (sender, receiver) = mpsc::channel();
    _ = thread::Builder::new().spawn(move || _ = sender.send(work()));
    receiver.recv_timeout(time).ok()
}

//! The display that the program's windows open on.

/// Keep this for as long as programs run.
pub(crate) struct HeldDisplay {
    /// An X server resets when its last client leaves, and turns new ones away meanwhile.
    #[cfg(target_os = "linux")]
    _connection: Option<x11rb::rust_connection::RustConnection>,
}

/// `None` if there is no display.
#[cfg(target_os = "linux")]
pub(crate) fn hold_display() -> Option<HeldDisplay> {
    use std::sync::mpsc;
    use std::time::Duration;
    use std::{env, thread};

    /// A server that is stopped or far away never answers.
    const PATIENCE: Duration = Duration::from_secs(3);

    let (sender, receiver) = mpsc::channel();
    _ = thread::Builder::new().spawn(move || _ = sender.send(x11rb::connect(None)));
    let answer = receiver.recv_timeout(PATIENCE).ok().and_then(Result::ok);
    let connection = answer.map(|(connection, _screen)| connection);
    let has_wayland = env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty());
    (connection.is_some() || has_wayland).then_some(HeldDisplay {
        _connection: connection,
    })
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn hold_display() -> Option<HeldDisplay> {
    Some(HeldDisplay {})
}

//! Connecting to the display, with advice if that fails.

use std::env;

use cub3d_format::{Error, Source, printable_path};
use winit::event_loop::EventLoop;

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

fn wants_wayland() -> bool {
    is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET")
}

/// `Wake` is what other threads can send to the loop.
pub(super) fn connect<Wake>() -> Result<EventLoop<Wake>, Error> {
    let failure = |cause: &str, fix: &str| {
        Error::System(format!("cannot open a window: {cause}\n help: {fix}"))
    };
    if cfg!(target_os = "linux") && !wants_wayland() && !is_set("DISPLAY") {
        return Err(failure(
            "there is no display",
            "run cub3d on a desktop, or set DISPLAY or WAYLAND_DISPLAY",
        ));
    }
    if let Some((library, package)) = missing_keyboard_library() {
        return Err(failure(
            &format!("{library} is missing"),
            &format!("install it: `sudo apt install {package}`"),
        ));
    }
    EventLoop::with_user_event().build().map_err(|error| {
        let message = error.to_string();
        let cause = without_source_place(&message).unwrap_or(&message);
        failure(cause, fix_for(cause))
    })
}

/// Adds what a user who has no display can still do with the map.
pub(super) fn offering_render(error: &Error, map: &Source) -> Error {
    Error::System(format!(
        "{error}\n help: to draw the map without a window, run `cub3d render {} -o view.png`",
        argument(map)
    ))
}

/// The map, as it would be typed in a command.
fn argument(map: &Source) -> String {
    let path = match map {
        Source::BuiltIn(path) => format!("maps/{}", printable_path(path)),
        Source::File(path) => printable_path(path),
    };
    let is_plain = |character: char| character.is_alphanumeric() || "/._-".contains(character);
    if path.chars().all(is_plain) {
        path
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}

/// Strips the source file and line that winit puts before its message.
fn without_source_place(message: &str) -> Option<&str> {
    let (_, after_file) = message.split_once(".rs:")?;
    let (_, after_line) = after_file.split_once(": ")?;
    Some(after_line)
}

fn fix_for(cause: &str) -> &'static str {
    match (cause.to_lowercase().contains("librar"), wants_wayland()) {
        (true, true) => "install it: `sudo apt install libwayland-client0`",
        (true, false) => "install them: `sudo apt install libx11-6 libx11-xcb1 libxcursor1 libxi6`",
        (false, true) => "if no Wayland compositor is running, unset WAYLAND_DISPLAY to use X11",
        (false, false) => "check that DISPLAY names an X server that is running",
    }
}

/// winit panics if these libraries are missing, though it returns an error for the others.
#[cfg(target_os = "linux")]
fn missing_keyboard_library() -> Option<(&'static str, &'static str)> {
    if xkbcommon_dl::xkbcommon_option().is_none() {
        Some(("libxkbcommon", "libxkbcommon0 libxkbcommon-x11-0"))
    } else if !wants_wayland() && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        Some(("libxkbcommon-x11", "libxkbcommon-x11-0"))
    } else {
        None
    }
}

#[cfg(not(target_os = "linux"))]
fn missing_keyboard_library() -> Option<(&'static str, &'static str)> {
    None
}

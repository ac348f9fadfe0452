//! Reaching the display, or saying what to do instead.

use std::env;

use winit::event_loop::EventLoop;

use crate::Error;
use crate::format::{Source, printable_path};

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

fn wants_wayland() -> bool {
    is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET")
}

pub(super) fn connect(map: &Source) -> Result<EventLoop<super::Wake>, Error> {
    let failure = |cause: &str, fix: &str| {
        let map = format!(
            "{}{}",
            if matches!(map, Source::BuiltIn(_)) {
                "maps/"
            } else {
                ""
            },
            printable_path(map.path())
        );
        let map = if map.contains(' ') {
            format!("'{map}'")
        } else {
            map
        };
        let instead =
            format!("to draw the map without a window, run `cub3d render {map} -o view.png`");
        Error::System(format!(
            "cannot open a window: {cause}\n help: {fix}\n help: {instead}"
        ))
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
        // winit starts its message with the place in its own source.
        let cause = error.to_string();
        let cause = cause
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(&*cause, |(_, rest)| rest);
        failure(cause, fix_for(cause))
    })
}

fn fix_for(cause: &str) -> &'static str {
    match (cause.to_lowercase().contains("librar"), wants_wayland()) {
        (true, true) => "install it: `sudo apt install libwayland-client0`",
        (true, false) => "install them: `sudo apt install libx11-6 libx11-xcb1 libxcursor1 libxi6`",
        (false, true) => "if no Wayland compositor is running, unset WAYLAND_DISPLAY to use X11",
        (false, false) => "check that DISPLAY names an X server that is running",
    }
}

/// winit panics without these, where it returns an error for the other libraries.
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

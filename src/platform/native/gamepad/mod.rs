//! Threads read the gamepads and wake the window's loop, so one can be plugged in at any time.

#[cfg(feature = "gamepad")]
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gilrs.rs")]
mod driver;
#[cfg(all(feature = "gamepad", target_os = "linux"))]
mod layout;

use cub3d_input::PadEvent;

pub(super) fn listen(send: impl Fn(PadEvent) + Clone + Send + 'static) {
    #[cfg(feature = "gamepad")]
    std::thread::spawn(move || driver::listen(send));
    #[cfg(not(feature = "gamepad"))]
    drop(send);
}

/// The names of the gamepads that are plugged in.
pub(crate) fn gamepads() -> Result<Vec<String>, String> {
    #[cfg(feature = "gamepad")]
    return driver::names();
    #[cfg(not(feature = "gamepad"))]
    Err("this build reads none\n help: build with `--features gamepad`".into())
}

//! The two platforms: a window, and a web page. Neither decides anything. Each feeds
//! [`cub3d_shell`], and does what that asks.

#[cfg(not(target_family = "wasm"))]
mod headless_editor;
#[cfg(not(target_family = "wasm"))]
mod native;
mod pacing;
#[cfg(target_family = "wasm")]
mod page;
mod readout;

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::headless_editor::HeadlessEditor;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::native::{Launch, describe_display, gamepads, run, try_sound};

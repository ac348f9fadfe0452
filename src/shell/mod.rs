//! All that a user does in a window: a stack of screens, which knows no window, clock or file.
//!
//! A platform feeds it input, replies and the time, shows its scenes, and carries out its requests.

mod clock;
mod keymap;
pub(crate) mod music;
pub(crate) mod protocol;
pub(crate) mod saves;
mod screen;
mod screens;
pub(crate) mod settings;
mod shortcuts;
pub(crate) mod sound;
mod stack;
mod steering;
#[cfg(test)]
mod tests;
mod toast;

pub(crate) use self::screen::{PlayOptions, Viewport};
#[cfg(target_family = "wasm")]
pub(crate) use self::shortcuts::Intent;
pub(crate) use self::shortcuts::{Place, fixed_use};
#[cfg(target_family = "wasm")]
pub(crate) use self::stack::Parked;
pub(crate) use self::stack::{Opening, Shell, Start};

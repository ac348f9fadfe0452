//! All that a user does in a window: a stack of screens, which knows no window, clock or file.
//!
//! A platform feeds it input, replies and the time, shows its scenes, and carries out its requests.

mod built;
mod clock;
pub mod keymap;
pub mod protocol;
mod screen;
mod screens;
mod session;
pub mod settings;
pub mod shortcuts;
pub mod sound;
mod stack;
mod steering;
mod toast;

pub use self::built::Build;
pub use self::screen::{PlayOptions, WindowSize};
pub use self::screens::Admission;
pub use self::shortcuts::Intent;
pub use self::shortcuts::{ScreenKind, fixed_use};
pub use self::stack::Parked;
pub use self::stack::{Opening, Shell, Start};

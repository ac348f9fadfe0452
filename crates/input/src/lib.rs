//! Keys, mice and gamepads in our own terms, and what they mean to a game. Knows no window.

mod bindings;
mod controls;
mod event;
mod key;
mod keyboard;
mod pad;
mod pointer;

pub use self::bindings::{BindingOverrides, Bindings};
pub use self::controls::Controls;
pub use self::event::{Control, Device, InputEvent, Modifiers, MouseButton, Press, Scroll, Wheel};
pub use self::key::Key;
pub use self::keyboard::{Keyboard, System};
pub use self::pad::Axis;
pub use self::pad::{Direction, Pad, PadButton, PadEvent, Sticks};
pub use self::pointer::PointerKind;

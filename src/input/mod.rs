//! Keys, mice and gamepads in our own terms, and what they mean to a game. Knows no window.

mod bindings;
mod controls;
mod event;
mod key;
mod keyboard;
mod pad;
mod pointer;

pub(crate) use self::bindings::{Bindings, Rebound};
pub(crate) use self::controls::Controls;
pub(crate) use self::event::{
    Control, Device, InputEvent, Modifiers, MouseButton, Press, Scroll, Wheel,
};
pub(crate) use self::key::Key;
pub(crate) use self::keyboard::{Keyboard, System};
#[cfg(any(test, feature = "gamepad"))]
pub(crate) use self::pad::Axis;
pub(crate) use self::pad::{Direction, Pad, PadButton, PadEvent, Sticks};
pub(crate) use self::pointer::PointerKind;

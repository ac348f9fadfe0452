//! Users' journeys through the screens, with real files but no display.

mod editing;
mod inspecting;
mod keys;
mod monkey;
mod playing;
mod user;

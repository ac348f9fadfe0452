//! Users' journeys through the screens, with real files but no display.

#[cfg(all(feature = "campaign", feature = "weapons"))]
mod campaign;
mod editing;
mod flying;
mod inspecting;
mod keys;
mod layout;
#[cfg(feature = "multiplayer")]
mod matches;
mod monkey;
mod playing;
mod progress;
mod user;

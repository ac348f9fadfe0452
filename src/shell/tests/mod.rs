//! Users' journeys through the screens, with real files but no display.

mod editing;
mod keys;
mod playing;
mod user;

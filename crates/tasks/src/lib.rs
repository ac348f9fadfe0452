//! Tasks for learning agents, described in `docs/tasks.md`. The Python package is made of these.
//!
//! A [`Task`] makes a map from a seed, and says what an agent can do and what it earns. An
//! [`Environment`] plays one [`Episode`] of it after another, and an [`Observer`] shows them. An
//! episode is a pure function of its task, its seed and its actions.

#![warn(clippy::disallowed_methods)]

mod environment;
mod episode;
mod maps;
mod observer;
mod rewards;
mod scenario;
mod state;
mod task;
#[cfg(test)]
mod tests;

pub use self::environment::{Autoreset, Environment, History, Transition};
pub use self::episode::{Ending, Episode, Info};
pub use self::observer::{Buffers, FARTHEST_DEPTH, Observer};
pub use self::scenario::Scenario;
pub use self::state::{STATE_LENGTH, STATE_LIMIT};
pub use self::task::{Action, Task, TaskOptions};

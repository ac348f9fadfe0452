//! The music and the sound effects, as samples. A platform mixes them and plays them.

pub mod music;
pub mod synth;

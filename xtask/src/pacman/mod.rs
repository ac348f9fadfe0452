//! The chase through a neon maze.

pub mod lettering;
pub mod maze;
pub mod muncher;
pub mod spook;

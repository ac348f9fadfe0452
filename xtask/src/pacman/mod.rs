//! The chase through a neon maze.

pub mod ghost;
pub mod lettering;
pub mod maze;
pub mod muncher;

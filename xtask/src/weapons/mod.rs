//! Weapons in the player's hands. Each is a strip of frames: idle first, then the attack.

pub mod crossbow;
pub mod fist;
mod hand;
pub mod launcher;
pub mod pistol;
pub mod repeater;
pub mod shotgun;
mod view;

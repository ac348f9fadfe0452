//! The treasure hunt in a ruined garden, seen from above.

pub mod garden;
pub mod hero;
pub mod items;
pub mod slime;

//! Changing a map's file, and making new ones. No window.

pub mod cells;
mod clauses;
mod definitions;
mod dialect;
mod document;
mod draft;
pub mod form;
mod fragment;
mod gallery;
pub mod generate;
pub mod heights;
mod hex;
pub mod hue;
mod lines;
mod links;
pub mod naming;
mod palette;
mod pictures;
mod presets;
mod selection;
pub mod shaping;
mod stencil;
pub mod surfaces;
#[cfg(test)]
mod tests;
mod things;
pub mod tools;
pub mod walkways;
pub mod wiring;

pub use self::clauses::Clauses;
pub use self::definitions::{CellKind, Layer};
pub(crate) use self::dialect::Tokens;
pub use self::dialect::{Dialect, HEADINGS, NOTHING, START, Token, heading_index};
pub use self::document::{Document, NO_ZONE};
pub use self::draft::{Draft, Fingerprint};
pub use self::fragment::{Fragment, Turn};
pub use self::gallery::{Gallery, Thumbnail};
pub use self::hex::brush_token;
pub use self::links::{Link, LinkKind, landmarks, links};
pub use self::palette::{Brush, BrushId, brushes};
pub use self::pictures::brush_pictures;
pub use self::selection::Selection;
pub use self::stencil::Stencil;
pub use self::things::take_lost_things;

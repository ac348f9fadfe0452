//! Changing a map's file, and making new ones. No window.

pub(crate) mod cells;
mod clauses;
mod definitions;
mod dialect;
mod document;
mod draft;
pub(crate) mod form;
mod fragment;
mod gallery;
pub(crate) mod generate;
pub(crate) mod heights;
mod hex;
pub(crate) mod hue;
mod lines;
mod links;
pub(crate) mod naming;
mod palette;
mod pictures;
mod presets;
mod selection;
#[cfg(test)]
mod tests;
mod things;
pub(crate) mod tools;
pub(crate) mod typing;

pub(crate) use self::clauses::Clauses;
pub(crate) use self::definitions::{CellKind, Layer};
pub(crate) use self::dialect::{Dialect, HEADINGS, NOTHING, START, Token, heading_index};
pub(crate) use self::document::{Document, NO_ZONE};
pub(crate) use self::draft::{Draft, Fingerprint};
pub(crate) use self::fragment::{Fragment, Turn};
pub(crate) use self::gallery::{Gallery, Thumbnail};
pub(crate) use self::hex::brush_token;
pub(crate) use self::links::{Link, LinkKind, links};
pub(crate) use self::palette::{Brush, BrushId, brushes};
pub(crate) use self::pictures::brush_pictures;
pub(crate) use self::selection::Selection;
pub(crate) use self::things::take_lost_things;

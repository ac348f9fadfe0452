//! Changing a map's file, and making new ones. No window.

mod document;
pub(crate) mod generate;
mod palette;
pub(crate) mod tools;

pub(crate) use self::document::{Dialect, Document, Token};
pub(crate) use self::palette::{Brush, KEYS, brushes, values_for};

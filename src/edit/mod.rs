//! Changing a map's file, and making new ones. No window.

mod dialect;
mod document;
mod draft;
pub(crate) mod generate;
mod lines;
mod palette;
pub(crate) mod tools;

pub(crate) use self::dialect::{Dialect, Token};
pub(crate) use self::document::Document;
pub(crate) use self::draft::{Draft, Fingerprint};
pub(crate) use self::palette::{Brush, KEYS, brushes, images_beside, values_for};

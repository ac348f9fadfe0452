//! References to rectangles of the overlay's images.

use glam::UVec2;

/// An index into the sheets of a level's assets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetId(pub u32);

impl SheetId {
    /// The sheet of images added to the scene at run time.
    pub const ADDED: Self = Self(u32::MAX);
}

/// A rectangle of a sheet.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub sheet: SheetId,
    pub corner: UVec2,
    pub size: UVec2,
}

//! Input size limits. Each is checked before the memory is allocated.

pub const MIB: u64 = 1 << 20;

pub const TEXT_FILE_BYTES: u64 = 64 * MIB;
pub const MAP_SIDE: usize = 65_535;
/// Counted after ragged rows are padded to the longest.
pub(crate) const MAP_CELLS: usize = 32 << 20;
pub const ZONES: usize = 1000;
/// The limit on a zone's heights, in cells above and below 0.
pub const MAX_ZONE_HEIGHT: f32 = 16.0;
/// On one tile or zone.
pub const MAX_ORNAMENTS: usize = 4;
/// Of one enemy, besides the one that it starts in.
pub const MAX_PHASES: usize = 3;
/// In characters.
pub const MAX_MESSAGE_LENGTH: usize = 200;
pub const IMAGE_FILE_BYTES: u64 = 256 * MIB;
pub const IMAGE_SIDE: u32 = 8192;
/// All the images of one map, at four bytes a pixel.
pub(crate) const DECODED_IMAGE_BYTES: u64 = 1024 * MIB;
/// The maps and images of a zip, unpacked.
pub const ARCHIVE_BYTES: u64 = 256 * MIB;
pub const ARCHIVE_ENTRIES: usize = 50_000;

/// Why a map of this size is refused, if it is.
pub fn oversized_map(columns: usize, rows: usize) -> Option<String> {
    if columns.max(rows) > MAP_SIDE {
        let side = if columns > rows { "columns" } else { "rows" };
        Some(format!("the map has more than {MAP_SIDE} {side}"))
    } else if columns * rows > MAP_CELLS {
        Some(format!(
            "the map is {columns}x{rows} cells, and the limit is {MAP_CELLS} cells"
        ))
    } else {
        None
    }
}

/// The error message if `count` exceeds the limit on players, enemies, barrels, items and
/// platforms. Each of them costs time every tick.
pub(crate) fn too_many_actors(count: usize) -> Option<String> {
    const MAX_ACTORS: usize = 10_000;
    if count <= MAX_ACTORS {
        return None;
    }
    Some(format!(
        "the map has {count} players, enemies and other moving things, and the limit is {MAX_ACTORS}"
    ))
}

//! The limits of a match. `docs/multiplayer.md` lists them for users.

use cub3d_format::limits::MIB;
use cub3d_game::{MAX_PLAYERS, TICKS_PER_SECOND};

/// A number of the host's frames, of which there is one for each tick.
pub type Frames = u64;

pub const SECOND: Frames = TICKS_PER_SECOND as Frames;

pub const MAX_WATCHERS: usize = 8;
pub const MAX_MEMBERS: usize = MAX_PLAYERS + MAX_WATCHERS;
/// In characters.
pub const MAX_NAME_LENGTH: usize = 16;
pub const MAX_CHAT_LENGTH: usize = 120;
/// A guest may chat or change its name so often in a row, and after that once a second.
pub const CHAT_BURST: u64 = 10;

pub const GUEST_MESSAGE_BYTES: usize = 1024;
/// A map's text and the files of its images, together.
pub const PARCEL_BYTES: usize = 32 * MIB as usize;
pub const PARCEL_IMAGES: usize = 4096;
/// Room for a whole parcel in one message.
pub const HOST_MESSAGE_BYTES: usize = PARCEL_BYTES + MIB as usize;
/// A snapshot, unpacked.
pub const SNAPSHOT_BYTES: u64 = 64 * MIB;

/// The commands that a guest may have sent and the host not yet played. A guest with so many waits.
pub const MAX_UNCONFIRMED: usize = SECOND as usize;
/// How often a guest reports its checksum.
pub const REPORT_PERIOD: Frames = SECOND;
/// How far a guest may fall behind, and how long a guest waits for a silent host.
pub const PATIENCE: Frames = 10 * SECOND;
/// The same, while a level is on its way.
pub const LOADING_PATIENCE: Frames = 60 * SECOND;

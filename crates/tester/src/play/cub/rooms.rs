//! The maps that a cub3D is played in.

use std::path::PathBuf;

use cub3d_format::Error;
use glam::{IVec2, UVec2, ivec2};

use super::pattern::{Ink, texture};
use crate::compare::WALL_KEYS;
use crate::formats::TextureFormat;
use crate::play::session::Harness;
use crate::scratch_folder::CaseFile;
use crate::wall_images::WALLS;

/// Clockwise from north, in the same order as wall facings.
pub(super) const STARTS: [&str; 4] = ["N", "E", "S", "W"];
pub(super) const COMPASS: [&str; 4] = ["north", "east", "south", "west"];

/// No view from the start matches another or a mirror image, and each has walls at several depths.
/// So outlines alone locate a camera, whatever the textures do.
const HALL: [&str; 12] = [
    "1111111111111",
    "1000100010011",
    "1000000010011",
    "1011010000011",
    "1000000000001",
    "1000000000011",
    "100000P000011",
    "1100000001001",
    "1001000001011",
    "1001110001011",
    "1101111011111",
    "1111111111111",
];
pub(super) const HALL_START: IVec2 = ivec2(6, 6);

/// The start has a wall before it with a room behind, and the map's edge behind it and to its left.
/// It faces south, so that a start in the cell's corner does not touch that wall.
const NOOK: [&str; 7] = [
    "11111", "100P1", "10111", "10001", "10001", "10001", "11111",
];

pub(super) fn is_wall_of_hall(cell: IVec2) -> bool {
    let row = HALL.get(cell.y as usize);
    row.and_then(|row| row.as_bytes().get(cell.x as usize))
        .is_none_or(|&it| it == b'1')
}

pub(super) struct Rooms {
    /// The hall's map for each of [`STARTS`].
    pub halls: Vec<PathBuf>,
    pub nook: PathBuf,
}

impl Rooms {
    /// Writes the maps, with textures of `size`. Overwrites any earlier ones.
    pub fn write(harness: Harness<'_>, format: TextureFormat, size: UVec2) -> Result<Self, Error> {
        let scratch = harness.launcher.scratch;
        let folder = scratch.name_in_a_map()?;
        let mut head = String::new();
        for (key, side) in WALLS {
            let wall = WALL_KEYS
                .iter()
                .position(|&it| it == key)
                .unwrap_or_default();
            // The textures go beside the map cases' ones, for a program that is picky about paths.
            let name = format!("play_{side}.{}", format.extension());
            scratch.write(&name, &CaseFile::Bytes(texture(wall, format, size)))?;
            head += &format!("{key} {folder}/{name}\n");
        }
        let [floor, ceiling] = [Ink::Floor, Ink::Ceiling].map(|ink| written(ink.color()));
        head += &format!("\nF {floor}\nC {ceiling}\n\n");

        let write = |name: &str, rows: &[&str], start: &str| {
            let rows = rows.join("\n").replace('P', start);
            harness.write_map(&format!("{name}.cub"), &format!("{head}{rows}"))
        };
        let halls =
            (0..4).map(|way| write(&format!("facing_{}", COMPASS[way]), &HALL, STARTS[way]));
        Ok(Self {
            halls: halls.collect::<Result<_, _>>()?,
            nook: write("nook", &NOOK, "S")?,
        })
    }
}

/// Formats a colour as in a map.
pub(super) fn written([red, green, blue]: [u8; 3]) -> String {
    format!("{red},{green},{blue}")
}

//! The images that the `.cub` cases name.

use std::fs;

use cub3d_format::{Error, printable_path};
use glam::{UVec2, uvec2};

use crate::formats::TextureFormat;
use crate::scratch_folder::{CaseFile, ScratchFolder, as_written_in_a_map};
use crate::wall_images::{WALLS, WallImages};

const SQUARE_SIDE: u32 = 8;
/// The colour for each of [`WALLS`].
const WALL_COLORS: [[u8; 3]; 4] = [[192, 64, 64], [64, 96, 192], [192, 176, 64], [64, 160, 80]];
const DARK: [u8; 3] = [48; 3];
const LIGHT: [u8; 3] = [176, 96, 192];
pub(super) const OTHER_SIZES: [(&str, UVec2); 3] = [
    ("small", uvec2(16, 16)),
    ("large", uvec2(256, 256)),
    ("oblong", uvec2(100, 30)),
];

/// Writes the four wall images under names that start with `prefix`, unless a map can name the
/// student's own in place. Returns their paths as written in a map.
pub(super) fn write_walls(
    scratch: &ScratchFolder,
    images: &WallImages,
    prefix: &str,
) -> Result<Vec<String>, Error> {
    let folder = scratch.name_in_a_map()?;
    let write_wall = |wall: usize| {
        let bytes = match &images.own {
            None => chequered(images.format, images.size, WALL_COLORS[wall]),
            Some(own) => match as_written_in_a_map(&own[wall]) {
                Some(path) => return Ok(path),
                None => fs::read(&own[wall]).map_err(|error| {
                    Error::Input(format!(
                        "cannot read {}: {error}",
                        printable_path(&own[wall])
                    ))
                })?,
            },
        };
        let name = format!("{prefix}{}.{}", WALLS[wall].1, images.format.extension());
        scratch.write(&name, &CaseFile::Bytes(bytes))?;
        Ok(format!("{folder}/{name}"))
    };
    (0..WALLS.len()).map(write_wall).collect()
}

/// Writes the images that individual cases name.
pub(super) fn write_others(scratch: &ScratchFolder, images: &WallImages) -> Result<(), Error> {
    let &WallImages { format, size, .. } = images;
    let write = |stem: &str, file: CaseFile| {
        scratch.write(&format!("{stem}.{}", format.extension()), &file)
    };
    for (stem, size) in OTHER_SIZES {
        write(stem, CaseFile::Bytes(chequered(format, size, LIGHT)))?;
    }
    let plain = chequered(format, size, LIGHT);
    write("with space", CaseFile::Bytes(plain.clone()))?;
    write("forbidden", CaseFile::Forbidden(plain.clone()))?;
    write("empty", CaseFile::Bytes(Vec::new()))?;
    write("text", CaseFile::Bytes(b"This is no image.\n".into()))?;
    write("folder", CaseFile::Folder)?;
    if format == TextureFormat::Xpm {
        let undefined_code = String::from_utf8_lossy(&plain).replacen("ab", "az", 1);
        write("flawed", CaseFile::Bytes(undefined_code.into()))?;
    }
    scratch.write("misnamed.txt", &CaseFile::Bytes(plain))?;
    Ok(())
}

fn chequered(format: TextureFormat, size: UVec2, color: [u8; 3]) -> Vec<u8> {
    let index = |x: u32, y: u32| (x / SQUARE_SIDE + y / SQUARE_SIDE) as usize % 2;
    format.encode(size, &[DARK, color], index)
}

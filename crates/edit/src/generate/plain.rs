//! `.cub` maps of nothing but rooms: one to start drawing in, and one for any student's cub3D.

use std::collections::BTreeMap;

use cub3d_format::image::{builtin, to_png};
use glam::IVec2;
use image::{RgbaImage, imageops};

use super::decors::DECORS;
use super::rng::SeededRng;
use super::rooms::{RoomLayout, rows};

const WALL_KEYS: [(&str, &str); 4] = [
    ("NO", "north"),
    ("SO", "south"),
    ("WE", "west"),
    ("EA", "east"),
];
/// The texture size that tutorials assume.
const IMAGE_SIDE: u32 = 64;

/// The wall texture format: PNG for MLX42, or XPM for the school's MiniLibX.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallFiles {
    Png,
    Xpm,
}

pub(super) fn starter(size: IVec2) -> String {
    let mut layout = RoomLayout::new(size, &mut SeededRng::new(0));
    layout.place_start();
    for room in layout.rooms.cells() {
        layout.cells[room.block.min] = b't';
        layout.cells[room.block.max] = b't';
    }
    let mut text = WALL_KEYS
        .map(|(key, _)| format!("{key} builtin:stone\n"))
        .concat();
    text += "F builtin:flagstone\nC builtin:beams\nAMBIENT 170,166,180\n";
    text += "TILE t sprite builtin:torch; glow; light 255,180,110 5 flicker\n\n";
    text.extend(rows(&layout.cells));
    text
}

/// Returns the map and its four images, which are named after `stem`.
pub(super) fn mandatory(
    size: IVec2,
    seed: u64,
    stem: &str,
    files: WallFiles,
) -> (String, Vec<(String, Vec<u8>)>) {
    let mut rng = SeededRng::new(seed);
    let decor = rng.choose(&DECORS);
    let mut layout = RoomLayout::new(size, &mut rng);
    layout.place_start();
    // Few students' parsers accept other characters in a path.
    let stem = stem.replace(|character: char| !character.is_ascii_alphanumeric(), "-");
    let mut text = String::new();
    let mut images = Vec::new();
    for ((key, side), wall) in WALL_KEYS.into_iter().zip(decor.walls) {
        let image = imageops::thumbnail(&*builtin::image(wall), IMAGE_SIDE, IMAGE_SIDE);
        let (extension, bytes) = match files {
            WallFiles::Png => ("png", to_png(&image)),
            WallFiles::Xpm => ("xpm", xpm(&image, side).into_bytes()),
        };
        let name = format!("{stem}-{side}.{extension}");
        text += &format!("{key} ./{name}\n");
        images.push((name, bytes));
    }
    text += "F 86,76,64\nC 120,170,220\n\n";
    text.extend(rows(&layout.cells));
    (text, images)
}

/// Encodes an XPM with two characters per pixel, enough for every pixel to have its own colour.
fn xpm(image: &RgbaImage, name: &str) -> String {
    const DIGITS: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+-";
    let mut codes: BTreeMap<[u8; 3], String> = BTreeMap::new();
    let mut pixel_rows = Vec::new();
    for row in image.rows() {
        let mut text = String::new();
        for pixel in row {
            let count = codes.len();
            let code = || [count / 64, count % 64].map(|digit| char::from(DIGITS[digit]));
            let color = [pixel[0], pixel[1], pixel[2]];
            text += codes
                .entry(color)
                .or_insert_with(|| String::from_iter(code()));
        }
        pixel_rows.push(text);
    }
    let entry = |([red, green, blue], code): (&[u8; 3], _)| {
        format!("{code} c #{red:02X}{green:02X}{blue:02X}")
    };
    let mut strings = vec![format!(
        "{} {} {} 2",
        image.width(),
        image.height(),
        codes.len()
    )];
    strings.extend(codes.iter().map(entry).chain(pixel_rows));
    let strings = strings.join("\",\n\"");
    format!("/* XPM */\nstatic char *{name}[] = {{\n\"{strings}\"\n}};\n")
}

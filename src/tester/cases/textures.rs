//! The images that the `.cub` cases name, written as plainly as each library needs.

use image::{Rgba, RgbaImage};

use super::list::CaseFile;
use crate::format::image::to_png;
use crate::tester::formats::TextureFormat;

/// The side that tutorials assume.
const USUAL_SIDE: u32 = 64;
const SQUARE_SIDE: u32 = 8;
/// Each with its size, and the colour that it is chequered with.
const IMAGES: [(&str, [u32; 2], u32); 7] = [
    ("north", [USUAL_SIDE; 2], 0xc04040),
    ("south", [USUAL_SIDE; 2], 0x4060c0),
    ("west", [USUAL_SIDE; 2], 0xc0b040),
    ("east", [USUAL_SIDE; 2], 0x40a050),
    ("small", [16, 16], 0xb060c0),
    ("large", [256, 256], 0x50b0b0),
    ("oblong", [100, 30], 0xd08030),
];
const DARK: u32 = 0x303030;

/// With their names.
pub(super) fn files(format: TextureFormat) -> Vec<(String, CaseFile)> {
    let extension = format.extension();
    let mut files = Vec::new();
    let mut add = |stem: &str, file: CaseFile| files.push((format!("{stem}.{extension}"), file));
    for (stem, size, color) in IMAGES {
        add(stem, CaseFile::Bytes(encode(format, size, color)));
    }
    let plain = || encode(format, [USUAL_SIDE; 2], DARK);
    add("with space", CaseFile::Bytes(plain()));
    add("empty", CaseFile::Bytes(Vec::new()));
    add("text", CaseFile::Bytes(b"This is no image.\n".into()));
    add("folder", CaseFile::Folder);
    if format == TextureFormat::Xpm {
        let undefined_code = String::from_utf8_lossy(&plain()).replacen("ab", "az", 1);
        add("flawed", CaseFile::Bytes(undefined_code.into()));
    }
    files.push(("misnamed.txt".into(), CaseFile::Bytes(plain())));
    files
}

fn is_dark(x: u32, y: u32) -> bool {
    (x / SQUARE_SIDE + y / SQUARE_SIDE).is_multiple_of(2)
}

fn encode(format: TextureFormat, [width, height]: [u32; 2], color: u32) -> Vec<u8> {
    let code = |x: u32, y: u32| if is_dark(x, y) { 'a' } else { 'b' };
    let rows = (0..height).map(|y| (0..width).map(|x| code(x, y)).collect::<String>());
    match format {
        TextureFormat::Xpm => {
            let mut strings = vec![
                format!("{width} {height} 2 1"),
                format!("a c #{DARK:06X}"),
                format!("b c #{color:06X}"),
            ];
            strings.extend(rows);
            let strings = strings.join("\",\n\"");
            format!("/* XPM */\nstatic char *wall[] = {{\n\"{strings}\"\n}};\n").into()
        }
        TextureFormat::Xpm42 => {
            let mut lines = vec![
                format!("{width} {height} 2 1 c"),
                format!("a #{DARK:06X}FF"),
                format!("b #{color:06X}FF"),
            ];
            lines.extend(rows);
            format!("!XPM42\n{}\n", lines.join("\n")).into()
        }
        TextureFormat::Png => {
            let image = RgbaImage::from_fn(width, height, |x, y| {
                let color = if is_dark(x, y) { DARK } else { color };
                Rgba((color << 8 | 0xff).to_be_bytes())
            });
            to_png(&image)
        }
    }
}

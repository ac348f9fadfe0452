//! The kinds of file that a student's program reads.

use std::path::Path;

use cub3d_format::image::to_png;
use cub3d_format::is_ber_name;
use cub3d_format::names::name_in;
use glam::UVec2;
use image::{Rgba, RgbaImage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapFormat {
    Cub,
    Ber,
}

impl MapFormat {
    pub const NAMED: [(&str, Self); 2] = [("cub", Self::Cub), ("ber", Self::Ber)];

    pub fn extension(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }

    /// The format of the majority. A folder of test maps may have a few with the other project's
    /// extension, to be refused.
    pub fn of_most(maps: &[impl AsRef<Path>]) -> Self {
        let ber_count = maps.iter().filter(|map| is_ber_name(map.as_ref())).count();
        if 2 * ber_count > maps.len() {
            Self::Ber
        } else {
            Self::Cub
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureFormat {
    Xpm,
    Xpm42,
    Png,
}

impl TextureFormat {
    pub const NAMED: [(&str, Self); 3] = [
        ("xpm", Self::Xpm),
        ("xpm42", Self::Xpm42),
        ("png", Self::Png),
    ];

    pub fn extension(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }

    /// An image of up to 26 colours, written as plainly as each library needs. `index` gives each
    /// pixel's colour.
    pub(super) fn encode(
        self,
        size: UVec2,
        colors: &[[u8; 3]],
        index: impl Fn(u32, u32) -> usize,
    ) -> Vec<u8> {
        let UVec2 {
            x: width,
            y: height,
        } = size;
        let code = |index: usize| char::from(b'a' + index as u8);
        let rows = (0..height).map(|y| (0..width).map(|x| code(index(x, y))).collect::<String>());
        let codes = colors
            .iter()
            .enumerate()
            .map(|(index, [red, green, blue])| {
                (code(index), format!("#{red:02X}{green:02X}{blue:02X}"))
            });
        let header = format!("{width} {height} {} 1", colors.len());
        match self {
            Self::Xpm => {
                let codes = codes.map(|(code, color)| format!("{code} c {color}"));
                let strings: Vec<String> = [header].into_iter().chain(codes).chain(rows).collect();
                let strings = strings.join("\",\n\"");
                format!("/* XPM */\nstatic char *wall[] = {{\n\"{strings}\"\n}};\n").into()
            }
            Self::Xpm42 => {
                let codes = codes.map(|(code, color)| format!("{code} {color}FF"));
                let lines: Vec<String> = codes.chain(rows).collect();
                format!("!XPM42\n{header} c\n{}\n", lines.join("\n")).into()
            }
            Self::Png => to_png(&RgbaImage::from_fn(width, height, |x, y| {
                let [red, green, blue] = colors[index(x, y)];
                Rgba([red, green, blue, u8::MAX])
            })),
        }
    }
}

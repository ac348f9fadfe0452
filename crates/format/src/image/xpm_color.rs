//! The colour part of an XPM palette entry: `c #ff8000`, `s sky c light blue`, or XPM42's bare
//! `#FF8000FF`.

use image::{DynamicImage, Pixel, Rgba};
use image_extras::xpm::XpmDecoder;

/// The kinds of display that an entry may give a colour for, best first.
const DISPLAY_KEYS: [&str; 4] = ["c", "g", "g4", "m"];
const SYMBOL_KEY: &str = "s";
const MAX_WORDS: usize = 32;

/// Names that X11R6 lacks, from later X servers and from ImageMagick.
const LATER_NAMES: [(&str, [u8; 3]); 9] = [
    ("aqua", [0, 255, 255]),
    ("crimson", [220, 20, 60]),
    ("fractal", [128, 128, 128]),
    ("fuchsia", [255, 0, 255]),
    ("indigo", [75, 0, 130]),
    ("lime", [0, 255, 0]),
    ("olive", [128, 128, 0]),
    ("silver", [192, 192, 192]),
    ("teal", [0, 128, 128]),
];

pub(super) const BLACK: [u8; 4] = [0, 0, 0, 255];

/// Where a colour of eight hex digits has its red, green and blue.
#[derive(Clone, Copy)]
pub(super) enum EightDigits {
    /// MiniLibX reads the digits as one number, and shows its low three bytes.
    LastSix,
    BeforeAlpha,
}

/// Whether the string has a display or symbol key, which a row of pixels is unlikely to have.
pub(super) fn has_key(entry: &str) -> bool {
    let mut words = entry.split_whitespace().take(MAX_WORDS);
    let has_key = words.any(|word| DISPLAY_KEYS.contains(&word) || word == SYMBOL_KEY);
    has_key && words.next().is_some()
}

pub(super) fn parse(entry: &str, eight_digits: EightDigits) -> Option<[u8; 4]> {
    let words: Vec<&str> = entry.split_whitespace().take(MAX_WORDS).collect();
    let after = |key: &&str| {
        words
            .iter()
            .position(|word| word == key)
            .map(|index| index + 1)
    };
    let start = DISPLAY_KEYS.iter().find_map(after).unwrap_or(0);
    let value: String = words[start..]
        .iter()
        .copied()
        .take_while(|word| !DISPLAY_KEYS.contains(word) && *word != SYMBOL_KEY)
        .collect();
    let value = value.to_ascii_lowercase();
    let is_only_symbol = start == 0 && words.first() == Some(&SYMBOL_KEY);
    match value.strip_prefix('#') {
        Some(digits) => hex(digits, eight_digits),
        None if value == "none" || value == "transparent" || is_only_symbol => Some([0; 4]),
        None if value.is_empty() => None,
        // MiniLibX draws a name that it does not know as black, so that is what the map's author
        // sees.
        None => Some(named(&value).unwrap_or(BLACK)),
    }
}

pub(super) fn to_grey(color: [u8; 4]) -> [u8; 4] {
    Rgba(color).to_luma_alpha().to_rgba().0
}

fn hex(digits: &str, eight_digits: EightDigits) -> Option<[u8; 4]> {
    if !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    let digits = match (digits.len(), eight_digits) {
        (8, EightDigits::LastSix) => &digits[2..],
        _ => digits,
    };
    let width = match digits.len() {
        8 => 2,
        3 | 6 | 9 | 12 => digits.len() / 3,
        _ => return None,
    };
    let mut color = [255; 4];
    for (channel, part) in color.iter_mut().zip(digits.as_bytes().chunks(width)) {
        let digit = |index: usize| char::from(part[index.min(width - 1)]).to_digit(16);
        *channel = (digit(0)? * 16 + digit(1)?) as u8;
    }
    Some(color)
}

/// image-extras has the X11 colour table but does not export it, so it is asked to decode one pixel
/// of that colour.
fn named(name: &str) -> Option<[u8; 4]> {
    if let Some(&(_, [red, green, blue])) = LATER_NAMES.iter().find(|(later, _)| *later == name) {
        return Some([red, green, blue, 255]);
    }
    if !name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return None;
    }
    let swatch = format!(
        "/* XPM */\nstatic char *swatch[] = {{\n\"1 1 1 1\",\n\". c {name}\",\n\".\"\n}};\n"
    );
    let image = DynamicImage::from_decoder(XpmDecoder::new(swatch.as_bytes()).ok()?).ok()?;
    Some(image.into_rgba8().get_pixel(0, 0).0)
}

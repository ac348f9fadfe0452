//! XPM as MiniLibX reads it, and its plain-text cousins XPM2 and MLX42's XPM42.
//!
//! All three are a list of strings: a header, one string a colour, one string a row. XPM keeps them
//! in C string literals, and everything between the literals is ignored. The others keep one on
//! each line.

use std::collections::HashMap;

use image::RgbaImage;

use super::xpm_color;

/// Colour codes are packed into a `u64`.
const LONGEST_CODE: usize = 8;
/// How far into a file its signature may be, after a licence comment.
const SIGNATURE_WITHIN: usize = 4096;

/// The strings of a file, in order.
struct Strings<'a> {
    rest: &'a [u8],
    one_a_line: bool,
}

impl<'a> Strings<'a> {
    /// The bytes before `end`, moving past it; or all that is left.
    fn take_until(&mut self, end: &[u8]) -> &'a [u8] {
        let found = self
            .rest
            .windows(end.len())
            .position(|window| window == end);
        let (taken, rest) = self.rest.split_at(found.unwrap_or(self.rest.len()));
        self.rest = rest.get(end.len()..).unwrap_or_default();
        taken
    }

    fn next_string(&mut self) -> Option<&'a [u8]> {
        if self.one_a_line && !self.rest.is_empty() {
            let line = self.take_until(b"\n");
            return Some(line.strip_suffix(b"\r").unwrap_or(line));
        }
        loop {
            let (&first, rest) = self.rest.split_first()?;
            self.rest = rest;
            match (first, rest.first()) {
                (b'"', _) => return Some(self.take_until(b"\"")),
                (b'/', Some(b'*')) => _ = self.take_until(b"*/"),
                (b'/', Some(b'/')) => _ = self.take_until(b"\n"),
                _ => {}
            }
        }
    }
}

/// A file whose header has been read.
pub(super) struct Xpm<'a> {
    strings: Strings<'a>,
    width: u32,
    height: u32,
    colors: usize,
    code_length: usize,
    /// XPM42's mode `m`.
    grey: bool,
}

impl<'a> Xpm<'a> {
    pub fn recognises(bytes: &[u8]) -> bool {
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(SIGNATURE_WITHIN)]);
        start.contains("XPM") || (start.contains("char") && start.contains("[]"))
    }

    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let bytes = bytes
            .strip_prefix(b"\xef\xbb\xbf")
            .unwrap_or(bytes)
            .trim_ascii_start();
        let mut strings = Strings {
            rest: bytes,
            one_a_line: bytes.starts_with(b"!"),
        };
        if strings.one_a_line {
            // The signature.
            strings.next_string();
        }
        let header = strings
            .next_string()
            .and_then(|header| str::from_utf8(header).ok())
            .ok_or("it has no header")?;
        let mut words = header.split_whitespace();
        let mut number = || {
            words
                .next()
                .and_then(|word| word.parse::<u32>().ok())
                .ok_or("its header is not four numbers")
        };
        let width = number()?;
        let height = number()?;
        let colors = number()? as usize;
        let code_length = number()? as usize;
        if !(1..=LONGEST_CODE).contains(&code_length) {
            return Err(format!(
                "it has {code_length} characters a pixel, not 1 to {LONGEST_CODE}"
            ));
        }
        Ok(Self {
            strings,
            width,
            height,
            colors,
            code_length,
            grey: words.next() == Some("m"),
        })
    }

    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    pub fn pixels(mut self) -> Result<RgbaImage, String> {
        let palette = self.palette()?;
        let row_length = self.width as usize * self.code_length;
        // Never more than the file could fill, whatever its header claims.
        let most = (self.width as usize * self.height as usize).min(self.strings.rest.len());
        let mut pixels: Vec<[u8; 4]> = Vec::with_capacity(most);
        for y in 0..self.height {
            let row = self
                .strings
                .next_string()
                .ok_or_else(|| format!("it has {y} of its {} rows", self.height))?;
            let row = row
                .get(..row_length)
                .ok_or_else(|| format!("row {} is too short", y + 1))?;
            for code in row.chunks_exact(self.code_length) {
                let Some(color) = palette.get(code) else {
                    return Err(format!("row {} uses a colour with no entry", y + 1));
                };
                pixels.push(color);
            }
        }
        RgbaImage::from_raw(self.width, self.height, pixels.into_flattened())
            .ok_or_else(|| "it is cut off".into())
    }

    fn palette(&mut self) -> Result<Palette, String> {
        let mut palette = Palette::new(self.code_length);
        for index in 0..self.colors {
            let entry = self
                .strings
                .next_string()
                .ok_or_else(|| format!("it has {index} of its {} colours", self.colors))?;
            let Some((code, mut color)) = self.parse_entry(entry) else {
                return Err(format!("colour {} cannot be read", index + 1));
            };
            if self.grey {
                color = xpm_color::to_grey(color);
            }
            palette.insert(code, color);
        }
        Ok(palette)
    }

    /// A palette entry's code and colour.
    fn parse_entry(&self, entry: &'a [u8]) -> Option<(&'a [u8], [u8; 4])> {
        let (code, color) = entry.split_at_checked(self.code_length)?;
        let color = xpm_color::parse(str::from_utf8(color).ok()?)?;
        Some((code, color))
    }
}

/// Nearly every file has codes short enough to index a table, which is several times faster than
/// hashing.
enum Palette {
    Short(Vec<Option<[u8; 4]>>),
    Long(HashMap<u64, [u8; 4]>),
}

impl Palette {
    fn new(code_length: usize) -> Self {
        if code_length <= 2 {
            Self::Short(vec![None; 1 << (8 * code_length)])
        } else {
            Self::Long(HashMap::new())
        }
    }

    fn key(code: &[u8]) -> u64 {
        code.iter().fold(0, |key, &byte| key << 8 | u64::from(byte))
    }

    fn insert(&mut self, code: &[u8], color: [u8; 4]) {
        match self {
            Self::Short(table) => table[Self::key(code) as usize] = Some(color),
            Self::Long(map) => _ = map.insert(Self::key(code), color),
        }
    }

    fn get(&self, code: &[u8]) -> Option<[u8; 4]> {
        match self {
            Self::Short(table) => table[Self::key(code) as usize],
            Self::Long(map) => map.get(&Self::key(code)).copied(),
        }
    }
}

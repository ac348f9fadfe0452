//! XPM as MiniLibX reads it, and its plain-text cousins XPM2 and MLX42's XPM42.
//!
//! All three are a list of strings: a header, one string a colour, one string a row. XPM keeps them
//! in C string literals, and everything between the literals is ignored. The others keep one on
//! each line.
//!
//! MiniLibX checks next to nothing, so many files in use have flaws that their authors never saw.
//! What cannot be read is black. MLX42 does check, so a flawed XPM42 is refused.

use std::collections::HashMap;

use image::RgbaImage;

use super::xpm_color::{self, BLACK, EightDigits};

/// Colour codes are packed into a `u64`.
const MAX_CODE_LENGTH: usize = 8;
/// How far into a file its signature may be, after a licence comment.
const SIGNATURE_WITHIN: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flavor {
    Xpm,
    Xpm2,
    Xpm42,
}

impl Flavor {
    fn of(bytes: &[u8]) -> Self {
        match bytes.strip_prefix(b"!").map(<[u8]>::trim_ascii_start) {
            Some(signature) if signature.starts_with(b"XPM42") => Self::Xpm42,
            Some(_) => Self::Xpm2,
            None => Self::Xpm,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Xpm => "XPM",
            Self::Xpm2 => "XPM2",
            Self::Xpm42 => "XPM42",
        }
    }
}

/// The strings of a file, in order.
#[derive(Clone, Copy)]
struct Strings<'a> {
    rest: &'a [u8],
    one_per_line: bool,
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
        if self.one_per_line && !self.rest.is_empty() {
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
    pub flavor: Flavor,
    strings: Strings<'a>,
    width: u32,
    height: u32,
    colors: usize,
    code_length: usize,
    /// XPM42's mode `m`.
    grey: bool,
    /// The first flaw that was tolerated.
    flaw: Option<String>,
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
        let flavor = Flavor::of(bytes);
        let mut strings = Strings {
            rest: bytes,
            one_per_line: flavor != Flavor::Xpm,
        };
        if strings.one_per_line {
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
        if !(1..=MAX_CODE_LENGTH).contains(&code_length) {
            return Err(format!(
                "it has {code_length} characters a pixel, not 1 to {MAX_CODE_LENGTH}"
            ));
        }
        Ok(Self {
            flavor,
            strings,
            width,
            height,
            colors,
            code_length,
            grey: words.next() == Some("m"),
            flaw: None,
        })
    }

    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Decodes the pixels, and also returns the file's first flaw.
    pub fn pixels(mut self) -> Result<(RgbaImage, Option<String>), String> {
        let palette = self.palette()?;
        // Reserve no more than the file could fill, whatever its header claims.
        let most = (self.width as usize * self.height as usize).min(self.strings.rest.len());
        let mut pixels: Vec<[u8; 4]> = Vec::with_capacity(most);
        for y in 0..self.height {
            let row = self
                .strings
                .next_string()
                .ok_or_else(|| format!("it has {y} of its {} rows", self.height))?;
            let end = pixels.len() + self.width as usize;
            for code in row.chunks_exact(self.code_length).take(self.width as usize) {
                let color = palette.get(code);
                if color.is_none() {
                    self.tolerate_flaw(|| format!("row {} uses a colour with no entry", y + 1))?;
                }
                pixels.push(color.unwrap_or(BLACK));
            }
            if pixels.len() < end {
                self.tolerate_flaw(|| format!("row {} is too short", y + 1))?;
                pixels.resize(end, BLACK);
            }
        }
        let image = RgbaImage::from_raw(self.width, self.height, pixels.into_flattened());
        Ok((image.ok_or("it is cut off")?, self.flaw))
    }

    fn tolerate_flaw(&mut self, flaw: impl FnOnce() -> String) -> Result<(), String> {
        if self.flavor == Flavor::Xpm42 {
            return Err(flaw());
        }
        self.flaw.get_or_insert_with(flaw);
        Ok(())
    }

    fn palette(&mut self) -> Result<Palette, String> {
        let mut palette = Palette::new(self.code_length);
        let claimed = self.colors;
        let mut count = 0;
        while let Some(entry) = self.next_entry(&palette, count < claimed) {
            count += 1;
            let (code, color) = entry.split_at_checked(self.code_length).unzip();
            let color = color.and_then(|color| self.parse_color(color));
            if color.is_none() {
                self.tolerate_flaw(|| format!("colour {count} cannot be read"))?;
            }
            if let Some(code) = code {
                palette.insert(code, color.unwrap_or(BLACK));
            }
        }
        if count != claimed {
            self.tolerate_flaw(|| {
                format!("its header says {claimed} colours, and it has {count}")
            })?;
        }
        Ok(palette)
    }

    /// The next palette entry. The header's count is trusted unless the next string clearly
    /// contradicts it.
    fn next_entry(&mut self, palette: &Palette, is_counted: bool) -> Option<&'a [u8]> {
        let mut after = self.strings;
        let string = after.next_string()?;
        let color = string.get(self.code_length..).unwrap_or_default();
        let has_key = str::from_utf8(color).is_ok_and(xpm_color::has_key);
        let is_known = |code: &[u8]| palette.get(code).is_some();
        let is_entry = if !is_counted {
            has_key && !is_known(&string[..self.code_length])
        } else if has_key || self.flavor == Flavor::Xpm42 {
            true
        } else {
            string.is_empty() || !string.chunks(self.code_length).all(is_known)
        };
        if !is_entry {
            return None;
        }
        self.strings = after;
        Some(string)
    }

    fn parse_color(&self, color: &[u8]) -> Option<[u8; 4]> {
        let eight_digits = match self.flavor {
            Flavor::Xpm | Flavor::Xpm2 => EightDigits::LastSix,
            Flavor::Xpm42 => EightDigits::BeforeAlpha,
        };
        let color = xpm_color::parse(str::from_utf8(color).ok()?, eight_digits)?;
        Some(if self.grey {
            xpm_color::to_grey(color)
        } else {
            color
        })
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

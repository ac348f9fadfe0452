//! `R,G,B` values.

use crate::maze::Rgb;
use crate::text::{Fault, first_word, quoted};

pub fn parse(value: &str) -> Result<Rgb, Fault<'_>> {
    if value.is_empty() {
        return Err(Fault::new("the colour is missing", value));
    }
    let mut parts = value.split(',').map(str::trim);
    let mut color = [0; 3];
    for (channel, name) in color.iter_mut().zip(["red", "green", "blue"]) {
        let part = parts.next().unwrap_or(&value[value.len()..]);
        let fault =
            |problem: String| Fault::new(format!("the colour's {name} part {problem}"), part);
        if part.is_empty() {
            return Err(fault("is missing".into()));
        }
        if !part.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(fault(format!("must be digits only, not {}", quoted(part))));
        }
        *channel = part
            .parse()
            .map_err(|_| fault(format!("is {}, which is over 255", quoted(part))))?;
    }
    match parts.next() {
        Some(extra) => Err(Fault::new("the colour has more than three parts", extra)),
        None => Ok(color),
    }
}

/// Parses a colour with signs, such as `+1,-0,3`, which `atoi` accepts.
pub(crate) fn parse_signed(value: &str) -> Option<Rgb> {
    let channel = |part: &str| u8::try_from(part.trim().parse::<i16>().ok()?).ok();
    let mut parts = value.split(',');
    let color = [(); 3].map(|()| parts.next().and_then(channel));
    match (color, parts.next()) {
        ([Some(red), Some(green), Some(blue)], None) => Some([red, green, blue]),
        _ => None,
    }
}

/// Parses a colour at the start of `value`, and also returns the words after it.
pub fn parse_leading(value: &str) -> Result<(Rgb, &str), Fault<'_>> {
    let last_part = value.splitn(3, ',').last().unwrap_or(value).trim_start();
    let (_, rest) = first_word(last_part);
    let color = value[..value.len() - rest.len()].trim_end();
    Ok((parse(color)?, rest))
}

/// Whether the value of `F` or `C` is meant as an image: some word before the first one with a
/// comma has a folder or an extension.
pub fn names_an_image(value: &str) -> bool {
    let is_path = |word: &str| {
        let has_extension = word
            .rsplit_once('.')
            .is_some_and(|(_, last)| last.starts_with(char::is_alphabetic));
        word.contains(['/', '\\']) || has_extension || word.starts_with("builtin:")
    };
    let words = value.split_whitespace();
    words.take_while(|word| !word.contains(',')).any(is_path)
}

/// Parses a colour written where an image belongs. Also accepts `#RRGGBB` and `0xRRGGBB`.
pub fn parse_loosely(value: &str) -> Option<Rgb> {
    let Some(digits) = value.strip_prefix('#').or(value.strip_prefix("0x")) else {
        return parse(value).ok();
    };
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    (digits.len() == 6).then_some([red, green, blue])
}

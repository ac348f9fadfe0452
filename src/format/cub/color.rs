//! `R,G,B` values.

use crate::format::maze::Rgb;
use crate::format::text::{Fault, first_word, quoted};

pub(super) fn parse(value: &str) -> Result<Rgb, Fault<'_>> {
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

/// A colour that has more words after it, and those.
pub(super) fn parse_leading(value: &str) -> Result<(Rgb, &str), Fault<'_>> {
    let last_part = value.splitn(3, ',').last().unwrap_or(value).trim_start();
    let (_, rest) = first_word(last_part);
    let color = value[..value.len() - rest.len()].trim_end();
    Ok((parse(color)?, rest))
}

/// Whether the value of `F` or `C` is meant as an image: no comma, and a folder or an extension.
pub(super) fn names_an_image(value: &str) -> bool {
    let has_extension = value
        .rsplit_once('.')
        .is_some_and(|(_, last)| last.starts_with(char::is_alphabetic));
    !value.contains(',')
        && (value.contains(['/', '\\']) || has_extension || value.starts_with("builtin:"))
}

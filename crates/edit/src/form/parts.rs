//! A clause's value as its parts, and what a user may type for each.

use cub3d_format::maze::Rgb;
use cub3d_format::specs::{ClauseSpec, NumberRange, Part, ValueKind};
use cub3d_format::text::{first_word, last_word, quoted};
use cub3d_format::{circuit_name, color, mission_keys, shape_of};

/// Splits a value into one string for each of the clause's parts. A missing part is empty.
pub(super) fn split(spec: &ClauseSpec, value: &str) -> Vec<String> {
    let is_flag = |word: &str| {
        let mut flags = spec
            .parts
            .iter()
            .filter(|part| part.value_kind == ValueKind::Flag);
        flags.any(|flag| flag.label == word)
    };
    let mut rest = value;
    let mut take = |(index, part): (usize, &Part)| {
        let after = match part.value_kind {
            // A path may hold spaces, so any later parts are counted from the end.
            ValueKind::Image(_) => {
                let path = (index + 1..spec.parts.len()).fold(rest, |path, _| last_word(path).0);
                rest[path.len()..].trim_start()
            }
            ValueKind::Surface(_) | ValueKind::Line | ValueKind::Shape => "",
            ValueKind::Prose(_) | ValueKind::Weapons => "",
            ValueKind::Color => {
                color::parse_leading(rest).map_or(first_word(rest).1, |(_, rest)| rest)
            }
            ValueKind::Number(_) if is_flag(rest) => rest,
            _ => first_word(rest).1,
        };
        let taken = rest[..rest.len() - after.len()].trim().to_owned();
        rest = after;
        taken
    };
    spec.parts.iter().enumerate().map(&mut take).collect()
}

/// Joins parts into a value. An empty part before a non-empty one gets its default value.
pub(super) fn join(spec: &ClauseSpec, parts: &[String]) -> String {
    let count = parts.iter().rposition(|part| !part.is_empty());
    let written = parts
        .iter()
        .zip(spec.parts)
        .take(count.map_or(0, |last| last + 1));
    let words: Vec<&str> = written
        .map(|(value, part)| {
            if value.is_empty() {
                part.default_value
            } else {
                value
            }
        })
        .collect();
    words.join(" ")
}

pub(super) fn default_value(spec: &ClauseSpec) -> String {
    let parts: Vec<String> = spec
        .parts
        .iter()
        .map(|part| part.default_value.into())
        .collect();
    join(spec, &parts)
}

pub fn write_color([red, green, blue]: Rgb) -> String {
    format!("{red},{green},{blue}")
}

/// Validates typed text. Returns the value to write, or an error message.
pub(super) fn accept(part: &Part, typed: &str) -> Result<String, String> {
    let typed = match part.value_kind {
        ValueKind::Prose(_) => typed.trim(),
        // File managers copy a path with quotes.
        _ => typed.trim().trim_matches('"'),
    };
    if typed.is_empty() && part.default_value.is_empty() {
        return Ok(String::new());
    }
    let refuse = |wanted: &str| Err(format!("{} is not {wanted}", quoted(typed)));
    match part.value_kind {
        _ if typed.is_empty() => Err("This needs a value".into()),
        ValueKind::Number(NumberRange { least, most, step }) => {
            // Many keyboards have a decimal comma.
            let number = typed.replace(',', ".").parse::<f64>().unwrap_or(f64::NAN);
            let whole = if step == 1.0 { "whole " } else { "" };
            if (least..=most).contains(&number) && (step != 1.0 || number.fract() == 0.0) {
                Ok((number + 0.0).to_string())
            } else {
                refuse(&format!("a {whole}number from {least} to {most}"))
            }
        }
        ValueKind::Surface(words) if words.contains(&typed) => Ok(typed.into()),
        ValueKind::Surface(_) if color::names_an_image(typed) => Ok(typed.into()),
        ValueKind::Color | ValueKind::Surface(_) => match color::parse_loosely(typed) {
            Some(color) => Ok(write_color(color)),
            None => refuse("a colour, such as 255,180,90 or #ffb45a"),
        },
        ValueKind::OneOf(words) if !words.contains(&typed) => {
            refuse(&format!("one of {}", words.join(", ")))
        }
        ValueKind::Name => circuit_name(typed)
            .map(String::from)
            .map_err(|fault| fault.message),
        ValueKind::Shape => shape_of(typed)
            .map(|shape| shape.to_string())
            .map_err(|fault| fault.message),
        ValueKind::Zone if !typed.parse().is_ok_and(char::is_alphanumeric) => {
            refuse("a zone's letter or digit")
        }
        ValueKind::Prose(longest) if typed.chars().count() > longest => {
            Err(format!("This text has at most {longest} characters"))
        }
        ValueKind::Time if mission_keys::seconds(typed).is_err() => refuse("a time, such as 2:30"),
        ValueKind::Weapons => match mission_keys::arsenal(typed) {
            Ok(_) => Ok(typed.into()),
            Err(fault) => Err(fault.message),
        },
        _ => Ok(typed.into()),
    }
}

//! `FOG` and `AMBIENT`.

use super::keys::{MapKey, MapKeys};
use super::{color, legend};
use crate::format::finding::Code;
use crate::format::maze::{Atmosphere, Rgb};
use crate::format::report::Findings;
use crate::format::text::Fault;

pub(super) fn read(keys: &MapKeys<'_>, findings: &mut Findings) -> Atmosphere {
    let fog = value(keys, MapKey::Fog, "FOG 60,50,70 0.08", findings, parse_fog);
    let example = "AMBIENT 110,110,130";
    let ambient = value(keys, MapKey::Ambient, example, findings, color::parse);
    Atmosphere { fog, ambient }
}

fn parse_fog(value: &str) -> Result<(Rgb, f32), Fault<'_>> {
    let (color, density) = color::parse_leading(value)?;
    let density = legend::number(density, "the fog's density", 0.0..=1.0)?;
    Ok((color, density))
}

fn value<'a, T>(
    keys: &MapKeys<'a>,
    key: MapKey,
    example: &str,
    findings: &mut Findings,
    parse: impl Fn(&'a str) -> Result<T, Fault<'a>>,
) -> Option<T> {
    let entry = keys.get(key)?;
    match parse(entry.value) {
        Ok(value) => Some(value),
        Err(fault) => {
            let hint = format!("for example `{example}`");
            findings.add(Code::BadValue, || entry.note_fault(fault, hint));
            None
        }
    }
}

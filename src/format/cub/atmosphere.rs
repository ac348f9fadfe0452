//! `FOG` and `AMBIENT`.

use super::keys::{Key, Keys};
use super::{color, legend};
use crate::format::finding::{Code, Note};
use crate::format::maze::Atmosphere;
use crate::format::report::Findings;

pub(super) fn read(keys: &Keys<'_>, findings: &mut Findings) -> Atmosphere {
    let fog = value(keys, Key::Fog, "FOG 60,50,70 0.08", findings, |value| {
        let (color, density) = color::parse_leading(value)?;
        Ok((
            color,
            legend::number(density, "the fog's density", 0.0..=1.0)?,
        ))
    });
    Atmosphere {
        fog,
        ambient: value(
            keys,
            Key::Ambient,
            "AMBIENT 110,110,130",
            findings,
            color::parse,
        ),
    }
}

fn value<'a, T>(
    keys: &Keys<'a>,
    key: Key,
    example: &str,
    findings: &mut Findings,
    parse: impl Fn(&'a str) -> Result<T, (String, &'a str)>,
) -> Option<T> {
    let entry = keys.get(key)?;
    let report = |(message, part): (String, &str)| {
        let note = Note::new(message, format!("for example `{example}`"));
        findings.add(Code::BadValue, || {
            note.at(entry.line, entry.line.column_of(part))
        });
    };
    parse(entry.value).map_err(report).ok()
}

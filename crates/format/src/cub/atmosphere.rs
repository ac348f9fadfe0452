//! `FOG`, `AMBIENT` and `SUN`.

use super::keys::{MapKey, MapKeys};
use super::{clauses, color, specs};
use crate::finding::Code;
use crate::image::builtin;
use crate::maze::{Atmosphere, Rgb, Sun, Surface};
use crate::report::Findings;
use crate::text::{Fault, first_word};

pub(super) fn read(keys: &MapKeys<'_>, ceiling: &Surface, findings: &mut Findings) -> Atmosphere {
    let fog = keys.value(MapKey::Fog, "FOG 60,50,70 0.08", findings, parse_fog);
    let example = "AMBIENT 110,110,130";
    let ambient = keys.value(MapKey::Ambient, example, findings, color::parse);
    let example = "SUN 255,230,190 225 35";
    let mut sun = keys.value(MapKey::Sun, example, findings, parse_sun);
    if let Some(entry) = keys.get(MapKey::Sun)
        && keys.get(MapKey::Sky).is_none()
    {
        sun = None;
        let hint = "add a line such as `SKY builtin:dusk`";
        if keys.lacks_sky() {
            findings.add(Code::BadValue, || entry.note("a sun needs a `SKY`", hint));
        }
    }
    let land_share = match ceiling {
        Surface::Sky(image) => builtin::land_share(image),
        _ => 0.0,
    };
    Atmosphere {
        fog,
        ambient,
        sun,
        land_share,
    }
}

fn parse_sun(value: &str) -> Result<Sun, Fault<'_>> {
    let (color, rest) = color::parse_leading(value)?;
    let (bearing, elevation) = first_word(rest);
    Ok(Sun {
        color,
        bearing: clauses::number(bearing, "the sun's bearing", specs::SUN_BEARING)?,
        elevation: clauses::number(elevation, "the sun's elevation", specs::SUN_ELEVATION)?,
    })
}

fn parse_fog(value: &str) -> Result<(Rgb, f32), Fault<'_>> {
    let (color, density) = color::parse_leading(value)?;
    let density = clauses::number(density, "the fog's density", specs::FOG_DENSITY)?;
    Ok((color, density))
}

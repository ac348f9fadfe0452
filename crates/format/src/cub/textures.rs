//! The images and colours that the keys name, with a fallback for each that is unusable.

use std::path::Path;

use super::clauses::{FrameStrip, OrnamentValue};
use super::color;
use super::images::{FrameSplit, ImageRequest, LoadedClips, load_images};
use super::keys::{KeyLine, MapKey, MapKeys};
use super::outline::Outline;
use super::zone_legend::SurfaceValue;
use crate::finding::Code;
use crate::image::{self, Clip, ImageCache, builtin};
use crate::maze::{Rgb, Surface};
use crate::report::Findings;
use crate::zones::Ornament;

const FALLBACK_FLOOR: Rgb = [84, 78, 70];
const FALLBACK_CEILING: Rgb = [46, 50, 60];
const FALLBACK_SKY: &str = "dusk";

/// A switch plate has two frames: off and on.
pub(super) const PLATE_FRAMES: FrameStrip = FrameStrip { count: 2, fps: 1.0 };

/// In the order of [`MapTextures::walls`].
const WALLS: [MapKey; 4] = [MapKey::North, MapKey::East, MapKey::South, MapKey::West];

pub(super) struct MapTextures {
    /// The faces seen when looking north, east, south and west.
    pub walls: [Clip; 4],
    pub floor: Surface,
    pub ceiling: Surface,
    pub door: Option<Clip>,
    pub sprite: Option<Clip>,
    clips: LoadedClips,
}

impl MapTextures {
    /// The image named by a clause of a `TILE` or `ZONE` line.
    pub fn clip(&self, entry: KeyLine<'_>) -> Clip {
        self.clips.get(entry).unwrap_or_else(missing_clip)
    }

    pub fn ornaments(&self, values: &[OrnamentValue<'_>], glows: bool) -> Vec<Ornament> {
        let ornament = |&OrnamentValue { image, foot, head }: &OrnamentValue<'_>| Ornament {
            clip: Clip {
                glows,
                ..self.clip(image)
            },
            foot,
            head,
        };
        values.iter().map(ornament).collect()
    }
}

/// `None` if the images are too large to decode together.
pub(super) fn load(
    outline: &Outline<'_>,
    map: &Path,
    image_cache: &mut ImageCache,
    findings: &mut Findings,
) -> Option<MapTextures> {
    let keys = &outline.keys;
    let mut requests = requests_of_keys(keys);
    requests.extend(requests_of_clauses(outline));
    let clips = load_images(&requests, map, image_cache, findings)?;
    let clip = |key: MapKey| clips.get(keys.get(key)?);
    let (floor, ceiling) = surface_colors(keys, findings);
    let surface = |key: MapKey, color: Rgb| clip(key).map_or(Surface::Color(color), Surface::Image);
    // Falling back from the sky to a ceiling would put a roof on every low zone.
    let needs_sky = keys.get(MapKey::Sky).is_some() && keys.get(MapKey::Zones).is_some();
    Some(MapTextures {
        walls: WALLS.map(|key| clip(key).unwrap_or_else(missing_clip)),
        floor: surface(MapKey::Floor, floor),
        ceiling: match clip(MapKey::Sky) {
            Some(sky) => Surface::Sky(sky.frames[0].clone()),
            None if needs_sky => Surface::Sky(builtin::image(FALLBACK_SKY)),
            None => surface(MapKey::Ceiling, ceiling),
        },
        door: clip(MapKey::Door),
        sprite: clip(MapKey::Sprite).map(with_black_cut_out),
        clips,
    })
}

fn requests_of_keys<'a>(keys: &MapKeys<'a>) -> Vec<ImageRequest<'a>> {
    let others = [
        MapKey::Door,
        MapKey::Sprite,
        MapKey::Sky,
        MapKey::Floor,
        MapKey::Ceiling,
    ];
    let is_built_in_floor = |path: &str| {
        builtin::names_in("floors").any(|name| path.strip_prefix("builtin:") == Some(name))
    };
    let mut requests = Vec::new();
    for entry in WALLS
        .into_iter()
        .chain(others)
        .filter_map(|key| keys.get(key))
    {
        let cut = match entry.key {
            MapKey::Floor | MapKey::Ceiling if !color::names_an_image(entry.value) => continue,
            MapKey::Floor | MapKey::Ceiling if !is_built_in_floor(entry.value) => FrameSplit::Whole,
            MapKey::Sky => FrameSplit::Whole,
            _ => FrameSplit::IfBuiltIn,
        };
        requests.push(ImageRequest { entry, cut });
    }
    requests
}

fn requests_of_clauses<'a>(outline: &Outline<'a>) -> Vec<ImageRequest<'a>> {
    let mut requests = Vec::new();
    let mut add = |entry: Option<KeyLine<'a>>, cut: FrameSplit| {
        requests.extend(entry.map(|entry| ImageRequest { entry, cut }));
    };
    for tile in &outline.legend.definitions {
        add(tile.image, FrameSplit::of(tile.frames));
        add(tile.plate, FrameSplit::Into(PLATE_FRAMES));
        for ornament in &tile.ornaments {
            add(Some(ornament.image), FrameSplit::IfBuiltIn);
        }
    }
    let path = |surface: Option<SurfaceValue<'a>>| match surface {
        Some(SurfaceValue::Image(entry)) => Some(entry),
        _ => None,
    };
    for zone in &outline.zone_legend.definitions {
        add(path(zone.floor), FrameSplit::of(zone.frames));
        add(path(zone.ceiling), FrameSplit::IfBuiltIn);
        add(zone.side, FrameSplit::IfBuiltIn);
        add(
            path(zone.deck.and_then(|deck| deck.surface)),
            FrameSplit::IfBuiltIn,
        );
        for ornament in &zone.ornaments {
            add(Some(ornament.image), FrameSplit::IfBuiltIn);
        }
    }
    requests
}

fn missing_clip() -> Clip {
    Clip::still(builtin::image("missing"))
}

fn with_black_cut_out(clip: Clip) -> Clip {
    let frames = clip.frames.into_iter().map(image::with_black_cut_out);
    Clip {
        frames: frames.collect(),
        ..clip
    }
}

/// Returns the floor colour and the ceiling colour.
fn surface_colors(keys: &MapKeys<'_>, findings: &mut Findings) -> (Rgb, Rgb) {
    let mut color = |key: MapKey| surface_color(keys.get(key)?, findings);
    let floor = color(MapKey::Floor);
    let ceiling = color(MapKey::Ceiling);
    if floor.is_some()
        && floor == ceiling
        && let Some(entry) = keys.get(MapKey::Ceiling)
    {
        let message = "the floor and the ceiling are the same colour";
        findings.add(Code::SameColors, || entry.note(message, "change one"));
    }
    (
        floor.unwrap_or(FALLBACK_FLOOR),
        ceiling.unwrap_or(FALLBACK_CEILING),
    )
}

fn surface_color(entry: KeyLine<'_>, findings: &mut Findings) -> Option<Rgb> {
    const HINT: &str =
        "write three numbers from 0 to 255 with commas between them, such as `220,100,0`";
    if color::names_an_image(entry.value) {
        findings.add(Code::Nonstandard, || {
            entry.note("cub3D's floor and ceiling are colours, not images", HINT)
        });
        return None;
    }
    match color::parse(entry.value) {
        Ok(color) => Some(color),
        Err(fault) => {
            let signed = color::parse_signed(entry.value);
            let code = match signed {
                Some(_) => Code::SignedColor,
                None => Code::BadColor,
            };
            findings.add(code, || entry.note_fault(fault, HINT));
            signed
        }
    }
}

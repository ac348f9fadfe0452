//! The images and colours that the keys name, with a stand-in for each that is unusable.

use std::path::Path;

use super::color;
use super::keys::{Entry, Key, Keys};
use super::legend::{Definition, Legend};
use crate::format::file::ReadError;
use crate::format::finding::{Code, Note};
use crate::format::image::{self, Clip, Image, Library, Located, Search, builtin};
use crate::format::limits::{DECODED_IMAGE_BYTES, MIB};
use crate::format::maze::{Rgb, Surface};
use crate::format::report::Findings;
use crate::format::text::quoted;

const STAND_IN_FLOOR: Rgb = [84, 78, 70];
const STAND_IN_CEILING: Rgb = [46, 50, 60];

/// Of our own animations.
const BUILT_IN_FPS: f32 = 10.0;

pub(super) struct Paint {
    /// Looking north, east, south and west.
    pub walls: [Clip; 4],
    pub floor: Surface,
    pub ceiling: Surface,
    pub door: Option<Clip>,
    pub sprite: Option<Clip>,
    /// By the legend's character.
    legend: Vec<(char, Clip)>,
}

impl Paint {
    pub fn clip(&self, definition: &Definition<'_>) -> Option<Clip> {
        self.legend
            .iter()
            .find(|(character, _)| *character == definition.character)
            .map(|(_, clip)| clip.clone())
    }
}

/// Our own strips say by their shape how many frames they have.
fn clip_of(entry: Entry<'_>, image: &Image, frames: Option<(u32, f32)>) -> Clip {
    let own = if entry.value.starts_with("builtin:") {
        image.width() / image.height()
    } else {
        1
    };
    let (count, fps) = frames.unwrap_or((own, BUILT_IN_FPS));
    Clip::of_strip(image, count, fps)
}

/// `None` if the images are too large to decode together.
pub(super) fn load(
    keys: &Keys<'_>,
    legend: &Legend<'_>,
    map: &Path,
    library: &mut Library,
    findings: &mut Findings,
) -> Option<Paint> {
    const WALLS: [Key; 4] = [Key::North, Key::East, Key::South, Key::West];
    let surfaces = [Key::Floor, Key::Ceiling].map(|key| keys.get(key));
    let named = WALLS
        .into_iter()
        .chain([Key::Door, Key::Sprite, Key::Sky])
        .filter_map(|key| keys.get(key));
    let named = named.chain(
        surfaces
            .into_iter()
            .flatten()
            .filter(|entry| color::names_an_image(entry.value)),
    );
    let tiles = legend
        .0
        .iter()
        .filter_map(|definition| Some((definition.image?, definition.frames.is_some())));
    let images = load_images(
        named.map(|entry| (entry, false)).chain(tiles),
        map,
        library,
        findings,
    )?;
    let loaded = |wanted: Entry<'_>| {
        images
            .iter()
            .find(|(entry, _)| entry.line.number == wanted.line.number)
            .map(|(_, image)| image)
    };
    let image = |key: Key| loaded(keys.get(key)?).cloned();
    let clip = |key: Key| {
        keys.get(key)
            .and_then(|entry| Some(clip_of(entry, loaded(entry)?, None)))
    };
    let missing = || Clip::still(builtin::image("missing"));
    let of_legend = |definition: &Definition<'_>| {
        let entry = definition.image?;
        let clip =
            loaded(entry).map_or_else(missing, |image| clip_of(entry, image, definition.frames));
        Some((
            definition.character,
            Clip {
                glows: definition.glows,
                ..clip
            },
        ))
    };

    let [floor, ceiling] =
        surfaces.map(|entry| entry.and_then(|entry| surface_color(entry, findings)));
    if let (Some(entry), true) = (surfaces[1], floor.is_some() && floor == ceiling) {
        findings.add(Code::SameColors, || {
            entry.note(
                "the floor and the ceiling are the same colour",
                "change one",
            )
        });
    }
    let surface = |key: Key, color: Rgb| image(key).map_or(Surface::Color(color), Surface::Image);
    Some(Paint {
        walls: WALLS.map(|key| clip(key).unwrap_or_else(missing)),
        floor: surface(Key::Floor, floor.unwrap_or(STAND_IN_FLOOR)),
        ceiling: image(Key::Sky).map_or_else(
            || surface(Key::Ceiling, ceiling.unwrap_or(STAND_IN_CEILING)),
            Surface::Sky,
        ),
        door: clip(Key::Door),
        sprite: clip(Key::Sprite).map(|clip| Clip {
            frames: clip
                .frames
                .into_iter()
                .map(image::with_black_cut_out)
                .collect(),
            ..clip
        }),
        legend: legend.0.iter().filter_map(of_legend).collect(),
    })
}

fn surface_color(entry: Entry<'_>, findings: &mut Findings) -> Option<Rgb> {
    const HINT: &str =
        "write three numbers from 0 to 255 with commas between them, such as `220,100,0`";
    if color::names_an_image(entry.value) {
        findings.add(Code::Nonstandard, || {
            entry.note("cub3D's floor and ceiling are colours, not images", HINT)
        });
        return None;
    }
    let report = |(message, part): (String, &str)| {
        findings.add(Code::BadColor, || {
            Note::new(message, HINT).at(entry.line, entry.line.column_of(part))
        });
    };
    color::parse(entry.value).map_err(report).ok()
}

/// Reads every header before it decodes any image, so that a set that is too large is refused at once.
/// With each entry comes whether its image will be cut into frames.
fn load_images<'a>(
    entries: impl Iterator<Item = (Entry<'a>, bool)>,
    map: &Path,
    library: &mut Library,
    findings: &mut Findings,
) -> Option<Vec<(Entry<'a>, Image)>> {
    let (search, entries) = (
        Search::around(map),
        entries.collect::<Vec<(Entry<'_>, bool)>>(),
    );
    builtin::preload(
        entries
            .iter()
            .filter_map(|(entry, _)| entry.value.strip_prefix("builtin:")),
    );
    let located: Vec<(Entry<'_>, Located, bool)> = entries
        .into_iter()
        .filter_map(|(entry, is_cut)| {
            Some((entry, locate(entry, &search, library, findings)?, is_cut))
        })
        .collect();

    let bytes = library.prepare(
        located
            .iter()
            .map(|(_, located, is_cut)| (located, *is_cut)),
    );
    if bytes > DECODED_IMAGE_BYTES {
        let (bytes, limit) = (bytes.div_ceil(MIB), DECODED_IMAGE_BYTES / MIB);
        let message =
            format!("the images take {bytes} MiB once decoded, and the limit is {limit} MiB");
        findings.add(Code::TooLarge, || Note::new(message, "use smaller images"));
        return None;
    }
    let decode = |(entry, located, _): (Entry<'a>, Located, bool)| match library.decode(&located) {
        Ok((image, format)) => {
            if format != image::PNG {
                let message = format!("the image is {format}, and the strict rules want PNG");
                findings.add(Code::Nonstandard, || {
                    entry.note(message, "convert it to PNG")
                });
            }
            Some((entry, image))
        }
        Err(error) => {
            let (code, hint) = match error {
                ReadError::Unusable(_) => (
                    Code::Texture,
                    "name a whole PNG, XPM, XPM42, BMP, GIF or JPEG file",
                ),
                ReadError::TooLarge(_) => (Code::TooLarge, "use a smaller image"),
            };
            findings.add(code, || {
                entry.note(format!("the image {} {error}", quoted(entry.value)), hint)
            });
            None
        }
    };
    Some(located.into_iter().filter_map(decode).collect())
}

fn locate(
    entry: Entry<'_>,
    search: &Search,
    library: &mut Library,
    findings: &mut Findings,
) -> Option<Located> {
    let (key, written) = (entry.key.name(), quoted(entry.value));
    if entry.value.is_empty() {
        let hint = format!("write its path after the key, such as `{key} textures/wall.png`");
        findings.add(Code::Texture, || {
            entry.note(format!("`{key}` names no image"), hint)
        });
        return None;
    }
    let located = library.locate(entry.value, search);
    findings.images.extend(match &located {
        Ok(Located::File { path, .. }) => Some(path.clone()),
        Ok(Located::Builtin(_)) => None,
        Err(_) => Some(search.beside_map(entry.value)),
    });
    match &located {
        Ok(Located::File { guess: None, .. }) => {}
        Ok(Located::File { guess: Some(guess), .. }) => findings.add(Code::TexturePath, || {
            entry.note(format!("{written} does not exist, but {} does", quoted(guess)), "write that path instead")
        }),
        Ok(Located::Builtin(_)) => findings.add(Code::Nonstandard, || {
            entry.note("`builtin:` images exist in this engine only", "name a PNG file instead")
        }),
        Err(similar) => findings.add(Code::Texture, || {
            let hint = match similar {
                Some(similar) => format!("did you mean {}?", quoted(similar)),
                None => "paths start at the map's folder, at one of its parents, or at the working directory".into(),
            };
            entry.note(format!("the image {written} does not exist"), hint)
        }),
    }
    located.ok()
}

//! The images and colours that the keys name, with a stand-in for each that is unusable.

use std::collections::BTreeMap;
use std::path::Path;

use super::color;
use super::keys::{KeyLine, MapKey, MapKeys};
use super::legend::{Definition, FrameStrip, Legend};
use crate::format::file::ReadError;
use crate::format::finding::{Code, Note};
use crate::format::image::{self, Clip, Image, ImageUse, Library, Located, Search, builtin};
use crate::format::limits::{DECODED_IMAGE_BYTES, MIB};
use crate::format::maze::{Rgb, Surface};
use crate::format::report::Findings;
use crate::format::text::quoted;

const STAND_IN_FLOOR: Rgb = [84, 78, 70];
const STAND_IN_CEILING: Rgb = [46, 50, 60];

/// Of our own animations.
const BUILT_IN_FPS: f32 = 10.0;

/// In the order of [`Paint::walls`].
const WALLS: [MapKey; 4] = [MapKey::North, MapKey::East, MapKey::South, MapKey::West];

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

/// A line that names an image.
struct ImageRequest<'a> {
    entry: KeyLine<'a>,
    usage: ImageUse,
}

/// The images that could be decoded, by the number of the line that names each.
struct LoadedImages(BTreeMap<usize, Image>);

impl LoadedImages {
    fn get(&self, entry: KeyLine<'_>) -> Option<&Image> {
        self.0.get(&entry.line.number)
    }

    fn clip(&self, entry: KeyLine<'_>, frames: Option<FrameStrip>) -> Option<Clip> {
        let image = self.get(entry)?;
        if let Some(FrameStrip { count, fps }) = frames {
            return Some(Clip::of_strip(image, count, fps));
        }
        // Our own strips say by their shape how many frames they have.
        let count = if entry.value.starts_with("builtin:") {
            image.width() / image.height()
        } else {
            1
        };
        Some(Clip::of_strip(image, count, BUILT_IN_FPS))
    }
}

/// `None` if the images are too large to decode together.
pub(super) fn load(
    keys: &MapKeys<'_>,
    legend: &Legend<'_>,
    map: &Path,
    library: &mut Library,
    findings: &mut Findings,
) -> Option<Paint> {
    let images = load_images(&requests(keys, legend), map, library, findings)?;
    let image = |key: MapKey| images.get(keys.get(key)?).cloned();
    let clip = |key: MapKey| images.clip(keys.get(key)?, None);
    let (floor, ceiling) = surface_colors(keys, findings);
    let surface =
        |key: MapKey, color: Rgb| image(key).map_or(Surface::Color(color), Surface::Image);
    Some(Paint {
        walls: WALLS.map(|key| clip(key).unwrap_or_else(missing_clip)),
        floor: surface(MapKey::Floor, floor),
        ceiling: match image(MapKey::Sky) {
            Some(sky) => Surface::Sky(sky),
            None => surface(MapKey::Ceiling, ceiling),
        },
        door: clip(MapKey::Door),
        sprite: clip(MapKey::Sprite).map(with_black_cut_out),
        legend: legend_clips(legend, &images),
    })
}

fn requests<'a>(keys: &MapKeys<'a>, legend: &Legend<'a>) -> Vec<ImageRequest<'a>> {
    let others = [
        MapKey::Door,
        MapKey::Sprite,
        MapKey::Sky,
        MapKey::Floor,
        MapKey::Ceiling,
    ];
    let mut requests = Vec::new();
    for key in WALLS.into_iter().chain(others) {
        let Some(entry) = keys.get(key) else {
            continue;
        };
        let may_be_color = matches!(key, MapKey::Floor | MapKey::Ceiling);
        if !may_be_color || color::names_an_image(entry.value) {
            let usage = ImageUse::Whole;
            requests.push(ImageRequest { entry, usage });
        }
    }
    for definition in &legend.definitions {
        if let Some(entry) = definition.image {
            let usage = match definition.frames {
                Some(_) => ImageUse::CutIntoFrames,
                None => ImageUse::Whole,
            };
            requests.push(ImageRequest { entry, usage });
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

fn legend_clips(legend: &Legend<'_>, images: &LoadedImages) -> Vec<(char, Clip)> {
    let mut clips = Vec::new();
    for definition in &legend.definitions {
        if let Some(entry) = definition.image {
            let mut clip = images
                .clip(entry, definition.frames)
                .unwrap_or_else(missing_clip);
            clip.glows = definition.glows;
            clips.push((definition.character, clip));
        }
    }
    clips
}

/// Of the floor and the ceiling.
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
        floor.unwrap_or(STAND_IN_FLOOR),
        ceiling.unwrap_or(STAND_IN_CEILING),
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
            findings.add(Code::BadColor, || entry.note_fault(fault, HINT));
            None
        }
    }
}

/// Reads every header before it decodes any image, so that a set that is too large is refused at
/// once.
fn load_images(
    requests: &[ImageRequest<'_>],
    map: &Path,
    library: &mut Library,
    findings: &mut Findings,
) -> Option<LoadedImages> {
    let names = requests.iter().map(|request| request.entry.value);
    builtin::preload(names.filter_map(|name| name.strip_prefix("builtin:")));

    let search = Search::around(map);
    let mut found = Vec::new();
    for request in requests {
        if let Some(located) = locate(request.entry, &search, library, findings) {
            found.push((request, located));
        }
    }

    let uses = found
        .iter()
        .map(|(request, located)| (located, request.usage));
    let bytes = library.prepare(uses);
    if bytes > DECODED_IMAGE_BYTES {
        let size = bytes.div_ceil(MIB);
        let limit = DECODED_IMAGE_BYTES / MIB;
        let message =
            format!("the images take {size} MiB once decoded, and the limit is {limit} MiB");
        findings.add(Code::TooLarge, || Note::new(message, "use smaller images"));
        return None;
    }

    let mut images = BTreeMap::new();
    for (request, located) in found {
        if let Some(image) = decode(request.entry, &located, library, findings) {
            images.insert(request.entry.line.number, image);
        }
    }
    Some(LoadedImages(images))
}

fn decode(
    entry: KeyLine<'_>,
    located: &Located,
    library: &mut Library,
    findings: &mut Findings,
) -> Option<Image> {
    match library.decode(located) {
        Ok((image, format)) => {
            if format != image::PNG {
                let message = format!("the image is {format}, and the strict rules want PNG");
                findings.add(Code::Nonstandard, || {
                    entry.note(message, "convert it to PNG")
                });
            }
            Some(image)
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
    }
}

fn locate(
    entry: KeyLine<'_>,
    search: &Search,
    library: &mut Library,
    findings: &mut Findings,
) -> Option<Located> {
    let key = entry.key.name();
    let written = quoted(entry.value);
    if entry.value.is_empty() {
        let hint = format!("write its path after the key, such as `{key} textures/wall.png`");
        findings.add(Code::Texture, || {
            entry.note(format!("`{key}` names no image"), hint)
        });
        return None;
    }
    let located = library.locate(entry.value, search);
    match &located {
        Ok(Located::File { path, guess }) => {
            findings.images.push(path.clone());
            if let Some(guess) = guess {
                let message = format!("{written} does not exist, but {} does", quoted(guess));
                findings.add(Code::TexturePath, || {
                    entry.note(message, "write that path instead")
                });
            }
        }
        Ok(Located::Builtin(_)) => findings.add(Code::Nonstandard, || {
            let message = "`builtin:` images exist in this engine only";
            entry.note(message, "name a PNG file instead")
        }),
        Err(similar) => {
            findings.images.push(search.beside_map(entry.value));
            let hint = match similar {
                Some(similar) => format!("did you mean {}?", quoted(similar)),
                None => "paths start at the map's folder, at one of its parents, or at the \
                         working directory"
                    .into(),
            };
            let message = format!("the image {written} does not exist");
            findings.add(Code::Texture, || entry.note(message, hint));
        }
    }
    located.ok()
}

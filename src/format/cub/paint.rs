//! The images and colours that the keys name, with a stand-in for each that is unusable.

use std::path::Path;

use super::color;
use super::keys::{Entry, Key, Keys};
use crate::format::file::ReadError;
use crate::format::finding::{Code, Note};
use crate::format::image::{self, Image, Library, Located, Search, builtin};
use crate::format::limits::{DECODED_IMAGE_BYTES, MIB};
use crate::format::maze::{Rgb, Surface};
use crate::format::report::Findings;
use crate::format::text::quoted;

const STAND_IN_FLOOR: Rgb = [84, 78, 70];
const STAND_IN_CEILING: Rgb = [46, 50, 60];

pub(super) struct Paint {
    /// Looking north, east, south and west.
    pub walls: [Image; 4],
    pub floor: Surface,
    pub ceiling: Surface,
    pub door: Option<Image>,
    pub sprite: Option<Image>,
}

/// `None` if the images are too large to decode together.
pub(super) fn load(keys: &Keys<'_>, map: &Path, library: &mut Library, findings: &mut Findings) -> Option<Paint> {
    const WALLS: [Key; 4] = [Key::North, Key::East, Key::South, Key::West];
    let surfaces = [Key::Floor, Key::Ceiling].map(|key| keys.get(key));
    let named = WALLS.into_iter().chain([Key::Door, Key::Sprite]).filter_map(|key| keys.get(key));
    let named = named.chain(surfaces.into_iter().flatten().filter(|entry| color::names_an_image(entry.value)));
    let images = load_images(named, map, library, findings)?;
    let image = |key: Key| images.iter().find(|(entry, _)| entry.key == key).map(|(_, image)| image.clone());

    let [floor, ceiling] = surfaces.map(|entry| entry.and_then(|entry| surface_color(entry, findings)));
    if let (Some(entry), true) = (surfaces[1], floor.is_some() && floor == ceiling) {
        findings.add(Code::SameColors, || entry.note("the floor and the ceiling are the same colour", "change one"));
    }
    let surface = |key: Key, color: Rgb| image(key).map_or(Surface::Color(color), Surface::Image);
    Some(Paint {
        walls: WALLS.map(|key| image(key).unwrap_or_else(|| builtin::image("missing"))),
        floor: surface(Key::Floor, floor.unwrap_or(STAND_IN_FLOOR)),
        ceiling: surface(Key::Ceiling, ceiling.unwrap_or(STAND_IN_CEILING)),
        door: image(Key::Door),
        sprite: image(Key::Sprite).map(image::with_black_cut_out),
    })
}

fn surface_color(entry: Entry<'_>, findings: &mut Findings) -> Option<Rgb> {
    const HINT: &str = "write three numbers from 0 to 255 with commas between them, such as `220,100,0`";
    if color::names_an_image(entry.value) {
        findings.add(Code::Nonstandard, || entry.note("cub3D's floor and ceiling are colours, not images", HINT));
        return None;
    }
    let report = |(message, part): (String, &str)| {
        findings.add(Code::BadColor, || Note::new(message, HINT).at(entry.line, entry.line.column_of(part)));
    };
    color::parse(entry.value).map_err(report).ok()
}

/// Reads every header before it decodes any image, so that a set that is too large is refused at once.
fn load_images<'a>(
    entries: impl Iterator<Item = Entry<'a>>,
    map: &Path,
    library: &mut Library,
    findings: &mut Findings,
) -> Option<Vec<(Entry<'a>, Image)>> {
    let search = Search::around(map);
    let located: Vec<(Entry<'_>, Located)> =
        entries.filter_map(|entry| Some((entry, locate(entry, &search, library, findings)?))).collect();

    let bytes = library.prepare(located.iter().map(|(_, located)| located));
    if bytes > DECODED_IMAGE_BYTES {
        let (bytes, limit) = (bytes.div_ceil(MIB), DECODED_IMAGE_BYTES / MIB);
        let message = format!("the images take {bytes} MiB once decoded, and the limit is {limit} MiB");
        findings.add(Code::TooLarge, || Note::new(message, "use smaller images"));
        return None;
    }
    let decode = |(entry, located): (Entry<'a>, Located)| match library.decode(&located) {
        Ok((image, format)) => {
            if format != image::PNG {
                let message = format!("the image is {format}, and the strict rules want PNG");
                findings.add(Code::Nonstandard, || entry.note(message, "convert it to PNG"));
            }
            Some((entry, image))
        }
        Err(error) => {
            let (code, hint) = match error {
                ReadError::Unusable(_) => (Code::Texture, "name a whole PNG, XPM, XPM42, BMP, GIF or JPEG file"),
                ReadError::TooLarge(_) => (Code::TooLarge, "use a smaller image"),
            };
            findings.add(code, || entry.note(format!("the image {} {error}", quoted(entry.value)), hint));
            None
        }
    };
    Some(located.into_iter().filter_map(decode).collect())
}

fn locate(entry: Entry<'_>, search: &Search, library: &mut Library, findings: &mut Findings) -> Option<Located> {
    let (key, written) = (entry.key.name(), quoted(entry.value));
    if entry.value.is_empty() {
        let hint = format!("write its path after the key, such as `{key} textures/wall.png`");
        findings.add(Code::Texture, || entry.note(format!("`{key}` names no image"), hint));
        return None;
    }
    let located = library.locate(entry.value, search);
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

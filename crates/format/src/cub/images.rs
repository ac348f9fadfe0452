//! Finding, decoding and cutting up the images that a map names.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::clauses::FrameStrip;
use super::color;
use super::keys::{KeyLine, MapKey};
use crate::IS_IN_PAGE;
use crate::file::ReadError;
use crate::finding::{Code, Note};
use crate::image::{
    self, Clip, Decoded, Image, ImageCache, ImageUse, Located, SearchPath, builtin,
};
use crate::limits::{DECODED_IMAGE_BYTES, MIB};
use crate::maze::Rgb;
use crate::report::{Findings, NamedImage};
use crate::text::{first_word, quoted};

/// The frame rate of built-in animations.
const BUILT_IN_FPS: f32 = 10.0;

/// The most words tried as a path, when other words follow it.
const MAX_WORDS: usize = 8;

/// How an image is cut into frames.
#[derive(Clone, Copy)]
pub(super) enum FrameSplit {
    Whole,
    /// Only a built-in strip is split; its aspect ratio gives the frame count.
    IfBuiltIn,
    Into(FrameStrip),
}

impl FrameSplit {
    pub fn of(frames: Option<FrameStrip>) -> Self {
        frames.map_or(Self::IfBuiltIn, Self::Into)
    }
}

/// A key or a clause that names an image.
pub(super) struct ImageRequest<'a> {
    pub entry: KeyLine<'a>,
    pub cut: FrameSplit,
}

impl ImageRequest<'_> {
    fn usage(&self) -> ImageUse {
        match self.cut {
            FrameSplit::Into(_) => ImageUse::CutIntoFrames,
            FrameSplit::Whole | FrameSplit::IfBuiltIn => ImageUse::Whole,
        }
    }
}

/// The images that could be decoded, keyed by the position of their names in the file's text.
#[derive(Default)]
pub(super) struct LoadedClips {
    by_place: BTreeMap<usize, Clip>,
    /// Split strips, keyed by address and frame count, so each is split once however many zones
    /// name it. The image cache or a clip keeps each strip alive, so no address is reused.
    cut: HashMap<(usize, u32), Clip>,
}

impl LoadedClips {
    pub fn get(&self, entry: KeyLine<'_>) -> Option<Clip> {
        self.by_place.get(&entry.value.as_ptr().addr()).cloned()
    }

    fn insert(&mut self, request: &ImageRequest<'_>, image: Image) {
        let path = request.entry.value;
        let clip = match request.cut {
            FrameSplit::Into(FrameStrip { count, fps }) => {
                let known = self.cut.entry((Arc::as_ptr(&image).addr(), count));
                let cut = known.or_insert_with(|| Clip::of_strip(&image, count, fps));
                Clip { fps, ..cut.clone() }
            }
            FrameSplit::IfBuiltIn | FrameSplit::Whole => {
                let is_cut = matches!(request.cut, FrameSplit::IfBuiltIn);
                let name = path.strip_prefix("builtin:").filter(|_| is_cut);
                let frames = name.and_then(|name| builtin::find_frames(first_word(name).0));
                Clip {
                    frames: frames.map_or_else(|| vec![image], <[Image]>::to_vec),
                    fps: BUILT_IN_FPS,
                    glows: false,
                }
            }
        };
        self.by_place.insert(path.as_ptr().addr(), clip);
    }
}

/// Loads the requested images. All headers are read before anything is decoded, so that an
/// oversized set is refused at once.
pub(super) fn load_images(
    requests: &[ImageRequest<'_>],
    map: &Path,
    image_cache: &mut ImageCache,
    findings: &mut Findings,
) -> Option<LoadedClips> {
    let names = requests.iter().map(|request| request.entry.value);
    builtin::preload(names.filter_map(|name| name.strip_prefix("builtin:")));

    let search = SearchPath::around(map);
    let mut found = Vec::new();
    for request in requests {
        if let Some(located) = locate(request.entry, &search, image_cache, findings) {
            findings
                .named_images
                .extend(named_image(request.entry, &located));
            found.push((request, located));
        }
    }

    let uses = found
        .iter()
        .map(|(request, located)| (located, request.usage()));
    let bytes = image_cache.prepare(uses);
    if bytes > DECODED_IMAGE_BYTES {
        let size = bytes.div_ceil(MIB);
        let limit = DECODED_IMAGE_BYTES / MIB;
        let message =
            format!("the images take {size} MiB once decoded, and the limit is {limit} MiB");
        findings.add(Code::TooLarge, || Note::new(message, "use smaller images"));
        return None;
    }

    let mut clips = LoadedClips::default();
    let mut seen = HashSet::new();
    for (request, located) in found {
        let Some(decoded) = decode(request.entry, &located, image_cache, findings) else {
            continue;
        };
        let is_first_use = seen.insert(Arc::as_ptr(&decoded.image));
        if is_first_use {
            report_flaw(request.entry, &decoded, findings);
        }
        clips.insert(request, decoded.image);
    }
    Some(clips)
}

fn named_image(entry: KeyLine<'_>, located: &Located) -> Option<NamedImage> {
    let Located::File { path, guess } = located else {
        return None;
    };
    Some(NamedImage {
        line: entry.line.number,
        column: entry.line.column_of(entry.value),
        written: entry.value.into(),
        file: path.clone(),
        is_exact: guess.is_none(),
    })
}

fn decode(
    entry: KeyLine<'_>,
    located: &Located,
    image_cache: &mut ImageCache,
    findings: &mut Findings,
) -> Option<Decoded> {
    match image_cache.decode(located) {
        Ok(decoded) => {
            check_format(entry, located, decoded.format, findings);
            Some(decoded)
        }
        Err(error) => {
            let (code, hint) = match error {
                ReadError::Unusable(_) => (
                    Code::Texture,
                    "name a whole PNG, XPM, XPM42, BMP, GIF, JPEG or TGA file",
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

fn report_flaw(entry: KeyLine<'_>, decoded: &Decoded, findings: &mut Findings) {
    if let Some(flaw) = &decoded.flaw {
        findings.add(Code::FlawedImage, || {
            let message = format!("the image {} has a flaw: {flaw}", quoted(entry.value));
            entry.note(
                message,
                "export it again; what cannot be read is drawn black",
            )
        });
    }
}

fn check_format(entry: KeyLine<'_>, located: &Located, format: &str, findings: &mut Findings) {
    if !image::SUBJECT_FORMATS.contains(&format) {
        let message = format!("the image is {format}, which no library of the subject reads");
        findings.add(Code::Nonstandard, || {
            entry.note(message, "convert it to PNG")
        });
        return;
    }
    if format != image::PNG {
        let message = format!("the image is {format}, and the strict rules want PNG");
        findings.add(Code::StrictOnly, || {
            entry.note(message, "convert it to PNG")
        });
    }
    let extension = format!(".{}", format.to_ascii_lowercase());
    let has_extension = entry.value.to_ascii_lowercase().ends_with(&extension);
    // An inexact path has been reported already.
    let is_exact = matches!(located, Located::File { guess: None, .. });
    if is_exact && !has_extension {
        let message = format!("the image is {format}, but its name does not end in `{extension}`");
        findings.add(Code::Disputed, || entry.note(message, "rename it"));
    }
}

fn locate(
    entry: KeyLine<'_>,
    search: &SearchPath,
    image_cache: &mut ImageCache,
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
    let located = image_cache.locate(entry.value, search);
    if located.is_err() {
        let mended = match color::parse_loosely(entry.value) {
            Some(color) => Some(paint_plain(entry, color, findings)),
            None => locate_first_words(entry, search, image_cache, findings),
        };
        if mended.is_some() {
            return mended;
        }
    }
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
                _ if !entry.value.is_ascii() && search.is_among_legacy_names() => {
                    "the zip has names in a Windows code page, and does not say which; give its \
                     files ASCII names, or make it with `cub3d pack`"
                        .into()
                }
                Some(similar) => format!("did you mean {}?", quoted(similar)),
                None if IS_IN_PAGE => hint_to_drop(entry.value),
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

fn hint_to_drop(written: &str) -> String {
    let mut folders = written.split(['/', '\\']).rev().skip(1);
    match folders.find(|part| !matches!(*part, "" | "." | "..")) {
        Some(folder) => {
            let folder = quoted(&format!("{folder}/"));
            format!("drop the folder that holds {folder}, or the image itself")
        }
        None => "drop the image on this page".into(),
    }
}

fn paint_plain(entry: KeyLine<'_>, color: Rgb, findings: &mut Findings) -> Located {
    let key = entry.key.name();
    let (thing, example) = match entry.key {
        MapKey::North | MapKey::South | MapKey::West | MapKey::East => {
            ("a wall", format!("{key} textures/wall.png"))
        }
        _ => ("this", "textures/wall.png".into()),
    };
    findings.add(Code::Texture, || {
        let message = format!(
            "{thing} needs an image, and {} is a colour",
            quoted(entry.value)
        );
        entry.note(message, format!("write a path, such as `{example}`"))
    });
    Located::Builtin(Clip::plain(color).frames.remove(0))
}

/// Finds an image whose path is followed by arguments, which some programs accept. A path may
/// contain spaces, so the longest match wins.
fn locate_first_words(
    entry: KeyLine<'_>,
    search: &SearchPath,
    image_cache: &mut ImageCache,
    findings: &mut Findings,
) -> Option<Located> {
    let gaps = entry.value.match_indices(char::is_whitespace);
    let paths = gaps.map(|(end, _)| &entry.value[..end]);
    let paths: Vec<&str> = paths
        .filter(|path| !path.ends_with(char::is_whitespace))
        .take(MAX_WORDS)
        .collect();
    let (written, located) = paths.into_iter().rev().find_map(|written| {
        let located = match image_cache.locate(written, search).ok()? {
            Located::File { path, .. } if !image_cache.files().is_file(&path) => return None,
            Located::File { path, guess } => Located::File {
                path,
                guess: guess.or(Some(written.into())),
            },
            built_in => built_in,
        };
        Some((written, located))
    })?;
    if let Located::File { path, .. } = &located {
        findings.images.push(path.clone());
    }
    let rest = entry.value[written.len()..].trim_start();
    findings.add(Code::Texture, || {
        let message = format!("there is more after the path {}", quoted(written));
        entry
            .with_value(rest)
            .note(message, format!("remove {}", quoted(rest)))
    });
    Some(located)
}

//! A level on its way to a guest: the map's text as it is, and its images by the names that it has
//! for them. The guest loads it from memory, so no name leads to a file of the guest's.

use std::collections::BTreeSet;
use std::path::Path;

use cub3d_format::file::Files;
use cub3d_format::limits::MIB;
use cub3d_format::names::{name_in, value_in};
use cub3d_format::{Error, Features, Level, LoadOptions, Rules};
use serde::{Deserialize, Serialize};

use crate::limits::{PARCEL_BYTES, PARCEL_IMAGES};
use crate::message::{ToGuest, encode};

/// A map, and how the host has read it.
#[derive(Serialize, Deserialize)]
pub(crate) struct MapText<'a> {
    name: &'a str,
    text: &'a str,
    rules: &'a str,
    /// With spaces between their names.
    features: &'a str,
}

fn check_size(bytes: usize, images: usize) -> Result<(), String> {
    if bytes <= PARCEL_BYTES && images <= PARCEL_IMAGES {
        return Ok(());
    }
    let limit = PARCEL_BYTES as u64 / MIB;
    Err(format!(
        "a map for a match may have {limit} MiB with its images, and {PARCEL_IMAGES} images"
    ))
}

/// The messages that give a guest this level.
pub(crate) fn pack(level: &Level) -> Result<Vec<Vec<u8>>, Error> {
    let mut messages = vec![encode(&ToGuest::Loading)];
    let mut names = BTreeSet::new();
    let mut size = level.text.len();
    let files = Files::default();
    for image in &level.warnings().named_images {
        if names.insert(&image.written) {
            let bytes = (image.bytes(level.given_images.as_ref(), &files)).map_err(Error::Input)?;
            size += image.written.len() + bytes.len();
            check_size(size, names.len()).map_err(Error::Input)?;
            messages.push(encode(&ToGuest::Image(&image.written, &bytes)));
        }
    }
    check_size(size, names.len()).map_err(Error::Input)?;
    messages.push(encode(&ToGuest::Map(MapText {
        name: &level.name(),
        text: &level.text,
        rules: name_in(&Rules::NAMED, level.rules),
        features: &level.features.names().join(" "),
    })));
    Ok(messages)
}

/// The images that have arrived so far.
#[derive(Default)]
pub(crate) struct Parcel {
    images: Vec<(String, Vec<u8>)>,
    size: usize,
}

impl Parcel {
    pub fn add_image(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        self.size += name.len() + bytes.len();
        check_size(self.size, self.images.len() + 1)?;
        self.images.push((name.into(), bytes.into()));
        Ok(())
    }

    pub fn open(&self, map: MapText<'_>) -> Result<Level, String> {
        let refusal = |cause: &str| format!("the host's map cannot be played: {cause}");
        let rules = value_in(&Rules::NAMED, map.rules).ok_or_else(|| refusal("unknown rules"))?;
        let features = Features::from_names(map.features.split_whitespace());
        let features = features.map_err(|_| refusal("an unknown feature"))?;
        let images = Vec::from_iter(
            self.images
                .iter()
                .map(|(name, bytes)| (&name[..], &bytes[..])),
        );
        let name = Path::new(map.name).file_name().unwrap_or_default();
        let options = LoadOptions::new(rules, features, None);
        Level::from_memory(&name.to_string_lossy(), map.text, &images, options)
            .map_err(|error| refusal(error.to_string().lines().next().unwrap_or_default()))
    }
}

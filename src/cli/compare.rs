//! `render --compare`: compares a student's picture with ours, and prints a diagnosis.

use std::fmt::{self, Display, Formatter};
use std::path::Path;
use std::sync::Arc;

use cub3d_engine::RenderOptions;
use cub3d_format::image::decode;
use cub3d_format::{Error, file, limits, printable_path};
use cub3d_render::scene::Scene;
use cub3d_tester::compare::{Diagnosis, Difference, diagnose, difference, keys_of};
use glam::UVec2;
use image::RgbaImage;

pub(super) struct TheirPicture(RgbaImage);

impl TheirPicture {
    /// `size` is the size that the picture must have, if the user gave one.
    pub fn read(path: &Path, size: Option<UVec2>) -> Result<Self, Error> {
        let refusal = |cause: String| Error::Input(format!("{}: {cause}", printable_path(path)));
        let decoded = file::read(path, limits::IMAGE_FILE_BYTES)
            .and_then(|bytes| decode(&bytes))
            .map_err(|error| refusal(format!("the picture {error}")))?;
        let picture = Self(Arc::unwrap_or_clone(decoded.image));
        let UVec2 { x, y } = RenderOptions::check_size(picture.size()).map_err(refusal)?;
        if size.is_some_and(|size| size != picture.size()) {
            return Err(refusal(format!(
                "the picture is {x}x{y}, which is not `--size`\n \
                 help: crop it to the inside of the window, or leave `--size` out"
            )));
        }
        Ok(picture)
    }

    pub fn size(&self) -> UVec2 {
        self.0.dimensions().into()
    }

    pub fn compare(&self, scene: &Scene, ours: &RgbaImage) -> Comparison {
        let difference = difference(ours, &self.0);
        let diagnosis = (difference.share > 0.0).then(|| diagnose(scene, ours, &self.0));
        Comparison {
            difference,
            diagnosis,
        }
    }
}

pub(super) struct Comparison {
    difference: Difference,
    /// `None` if the pictures are the same.
    diagnosis: Option<Diagnosis>,
}

impl Comparison {
    pub fn picture(&self) -> &RgbaImage {
        &self.difference.picture
    }
}

impl Display for Comparison {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Some(diagnosis) = &self.diagnosis else {
            return write!(out, "The pictures are the same.");
        };
        // Rounded up, so that a few differing pixels do not show as 0%.
        let percent = (self.difference.share * 1e4).ceil() / 100.0;
        write!(out, "{percent:.2}% of the pixels differ.")?;
        match diagnosis {
            Diagnosis::Faults(faults) if faults.is_empty() => write!(
                out,
                " The walls are where ours are, and the right way round.\n\
                 Rounding moves texels by a pixel or so, and a minimap or a weapon differs too."
            ),
            Diagnosis::Faults(faults) => faults.iter().try_for_each(|fault| {
                let (code, message) = (fault.code(), fault.message());
                write!(out, "\n\n{code}: {message}\n help: {}", fault.hint())
            }),
            Diagnosis::OtherPatterns(walls) => write!(
                out,
                " The outlines agree, but the pattern on {} does not. No usual mistake explains \
                 that.\n \
                 help: print texX and texY for one column, and compare them with `cub3d explain`",
                keys_of(walls)
            ),
            Diagnosis::Unexplained => write!(
                out,
                " No usual mistake explains that.\n \
                 help: take the picture at the map's start or give `--pos` and `--angle`, crop \
                 it to the inside of the window, and give your camera as `--plane` or `--fov`"
            ),
            Diagnosis::NotFlat => write!(out, " Causes are looked for only in flat maps."),
        }
    }
}

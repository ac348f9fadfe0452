//! The overlay's images in the GPU's memory: the level's, and those that the scene has added.

use cub3d_format::Error;
use glam::{UVec2, uvec3};
use image::RgbaImage;

use super::Context;
use super::atlas::Atlas;
use super::types::Slot;
use crate::scene::{Scene, SheetId};

pub(super) struct GpuSheets {
    /// The sheet of added images is last, if there is one.
    pub atlas: Atlas,
    /// The size and revision of the added-image sheet when it was last uploaded.
    size: UVec2,
    revision: u64,
}

impl GpuSheets {
    pub fn upload(context: &Context, scene: &Scene) -> Result<Self, Error> {
        let added = &scene.overlay.images;
        let mut sheets: Vec<&RgbaImage> = scene.assets.sheets.iter().map(|it| &**it).collect();
        sheets.extend(Some(added.sheet()).filter(|sheet| !sheet.is_empty()));
        Ok(Self {
            atlas: Atlas::of_sheets(context, &sheets)?,
            size: added.sheet().dimensions().into(),
            revision: added.revision(),
        })
    }

    /// Uploads the scene's added images if they have changed. Returns whether the texture was
    /// replaced.
    pub fn follow(&mut self, context: &Context, scene: &Scene) -> Result<bool, Error> {
        let added = &scene.overlay.images;
        if self.size != added.sheet().dimensions().into() {
            *self = Self::upload(context, scene)?;
            return Ok(true);
        }
        if self.revision != added.revision() {
            self.revision = added.revision();
            let Slot { corner, page, .. } = self.slot(SheetId::ADDED);
            let origin = uvec3(corner[0], corner[1], page);
            context.write_texels(&self.atlas.view, origin, self.size, added.sheet());
        }
        Ok(false)
    }

    pub fn slot(&self, id: SheetId) -> Slot {
        let slots = &self.atlas.slots;
        match id {
            SheetId::ADDED => slots[slots.len() - 1],
            SheetId(index) => slots[index as usize],
        }
    }
}

//! The overlay's images in the GPU's memory: the levels', and those that scenes have added.

use std::sync::{Arc, Weak};

use cub3d_format::Error;
use glam::{UVec2, uvec3};
use rustc_hash::FxHashMap;

use super::Context;
use super::atlas::{Atlas, Source, Spare};
use super::levels::address;
use super::types::Slot;
use crate::Look;
use crate::scene::{AddedImages, Assets, Scene, SheetId};

pub(super) struct Sheets {
    pub atlas: Atlas,
    /// Each level's slots, by the address of its assets.
    of_levels: FxHashMap<usize, (Weak<Assets>, Vec<Slot>)>,
    /// Each sheet of added images, with its revision.
    added: Vec<(u64, Slot)>,
}

fn sources(assets: &Assets) -> impl Iterator<Item = Source> {
    let images = assets.sheets.iter().cloned();
    images.map(|image| Source { image, kind: None })
}

fn size_of(added: &AddedImages) -> UVec2 {
    added.sheet().dimensions().into()
}

impl Sheets {
    /// Returns an atlas that holds all the sheets of `scenes`, which show `levels`, and whether it
    /// is a new one.
    pub fn with<'a>(
        before: Option<Self>,
        context: &Context,
        levels: &[Arc<Assets>],
        scenes: impl Iterator<Item = &'a Scene>,
        is_batch: bool,
    ) -> Result<(Self, bool), Error> {
        let mut added = Vec::from_iter(scenes.map(|scene| &scene.overlay.images));
        added.retain(|images| !images.sheet().is_empty());
        added.sort_unstable_by_key(|images| images.revision());
        added.dedup_by_key(|images| images.revision());
        let mut alive = Vec::new();
        if let Some(mut sheets) = before {
            if sheets.add(context, levels, &added).is_some() {
                return Ok((sheets, false));
            }
            let known = sheets.of_levels.values().filter(|_| is_batch);
            alive.extend(known.filter_map(|(level, _)| level.upgrade()));
        }
        let spare = Spare {
            sizes: &Vec::from_iter(added.iter().map(|images| size_of(images))),
            doubles: is_batch,
        };
        let all = levels.iter().chain(&alive).flat_map(|level| sources(level));
        let mut sheets = Self {
            atlas: Atlas::new(context, Look::Classic, all, spare, &mut Vec::new())?,
            of_levels: FxHashMap::default(),
            added: Vec::new(),
        };
        let has_room = sheets.add(context, levels, &added);
        has_room.expect("the atlas was made for these");
        Ok((sheets, true))
    }

    /// `None` if there is no room.
    fn add(
        &mut self,
        context: &Context,
        levels: &[Arc<Assets>],
        added: &[&AddedImages],
    ) -> Option<()> {
        for level in levels {
            if self.of_levels.contains_key(&address(level)) {
                continue;
            }
            if !self.atlas.add(context, sources(level), &mut Vec::new()) {
                return None;
            }
            // Dropping the levels that are gone costs no more than growing the table would.
            if self.of_levels.len() == self.of_levels.capacity() {
                self.of_levels.retain(|_, (it, _)| it.strong_count() > 0);
            }
            let slots = sources(level).map(|it| self.atlas.slot(&it)).collect();
            let entry = (Arc::downgrade(level), slots);
            self.of_levels.insert(address(level), entry);
        }
        for images in added {
            self.add_sheet(context, images, added)?;
        }
        Some(())
    }

    /// Takes the place of a sheet that is not among the `wanted`, if there is one of its size.
    fn add_sheet(
        &mut self,
        context: &Context,
        images: &AddedImages,
        wanted: &[&AddedImages],
    ) -> Option<()> {
        if self.added.iter().any(|it| it.0 == images.revision()) {
            return Some(());
        }
        let size = size_of(images);
        let is_free = |(revision, slot): &(u64, Slot)| {
            slot.size == size.to_array() && wanted.iter().all(|it| it.revision() != *revision)
        };
        let slot = match self.added.iter().position(is_free) {
            Some(index) => self.added.swap_remove(index).1,
            None => self.atlas.reserve(size)?,
        };
        let origin = uvec3(slot.corner[0], slot.corner[1], slot.page);
        context.write_texels(&self.atlas.view, origin, size, images.sheet());
        self.added.push((images.revision(), slot));
        Some(())
    }

    /// Returns a function that finds the sheets of a scene.
    pub fn slots_of(&self, scene: &Scene) -> impl Fn(SheetId) -> Slot {
        let (_, of_level) = &self.of_levels[&address(&scene.assets)];
        let revision = scene.overlay.images.revision();
        let added = self.added.iter().find(|it| it.0 == revision);
        move |id| match id {
            SheetId::ADDED => added.map(|it| it.1).unwrap_or_default(),
            SheetId(index) => of_level[index as usize],
        }
    }
}

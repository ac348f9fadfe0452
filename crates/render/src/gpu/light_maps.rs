//! The light maps of the views that are drawn together, in one array texture.
//!
//! Each has a square *region* on a *sheet*, which is as many pages as one light map needs. Views
//! that are lit alike share a region. A region stays with its level between frames, so only what
//! differs from the last frame is baked.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Weak};

use glam::{UVec2, uvec2};
use rustc_hash::{FxHashMap, FxHasher};
use wgpu::{TextureFormat, TextureUsages};

use super::Context;
use super::levels::address;
use super::pipelines::{Variant, WorldKind};
use super::resources::OwnedView;
use crate::Look;
use crate::light::{self, TEXELS_PER_CELL, WINDOW, Window};
use crate::lighting::{LightJobs, Lighting, are_lit_alike};
use crate::scene::{Assets, Scene};

const SHEET_SIDE: u32 = WINDOW as u32 * TEXELS_PER_CELL;
/// One page of both textures.
const PAGE_BYTES: u64 = 2 * 4 * (SHEET_SIDE * SHEET_SIDE) as u64;

pub(super) struct LightMaps {
    pub baked: OwnedView,
    /// The baked light plus flashes. This is what drawing samples.
    pub shown: OwnedView,
    layout: Layout,
    regions: Vec<Region>,
}

#[derive(Clone, Copy, PartialEq)]
struct Layout {
    pages_per_sheet: u32,
    sheets: u32,
    /// In cells: the side of every region.
    side: u32,
}

struct Region {
    level: Weak<Assets>,
    lighting: Lighting,
}

/// Where a view's light is.
#[derive(Clone, Copy, Default)]
pub(super) struct LightPlace {
    /// In cells.
    pub corner: UVec2,
    pub first_page: u32,
}

impl Layout {
    fn across(self) -> u32 {
        WINDOW as u32 / self.side
    }

    fn capacity(self) -> usize {
        (self.sheets * self.across().pow(2)) as usize
    }
}

/// Equal for scenes that are lit alike, and seldom for others.
fn fingerprint(scene: &Scene) -> u64 {
    let mut hasher = FxHasher::default();
    (address(&scene.assets), scene.circuits.len()).hash(&mut hasher);
    for door in &scene.doors {
        (door.cell, door.open.to_bits()).hash(&mut hasher);
    }
    for floor in &scene.floors {
        floor.height.to_bits().hash(&mut hasher);
    }
    for flash in &scene.flashes {
        flash.position.x.to_bits().hash(&mut hasher);
    }
    hasher.finish()
}

/// For each scene, the index of the first that is lit as it is.
fn first_alike(scenes: &[&Scene]) -> Vec<usize> {
    let mut firsts: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    let first_of = |(index, scene): (usize, &&Scene)| {
        let similar = firsts.entry(fingerprint(scene)).or_default();
        let alike = similar.iter().find(|&&it| are_lit_alike(scenes[it], scene));
        alike.copied().unwrap_or_else(|| {
            similar.push(index);
            index
        })
    };
    scenes.iter().enumerate().map(first_of).collect()
}

impl LightMaps {
    pub fn new(context: &Context, variant: Variant) -> Self {
        let layout = Layout {
            pages_per_sheet: match variant.world_kind {
                WorldKind::Flat { .. } => 1,
                WorldKind::Terrain { is_shaped } => light::pages(is_shaped),
            },
            sheets: 1,
            side: 1,
        };
        Self::of(context, variant.look, layout)
    }

    fn of(context: &Context, look: Look, layout: Layout) -> Self {
        let size = match look {
            Look::Modern => UVec2::splat(SHEET_SIDE),
            Look::Classic => UVec2::ONE,
        };
        let pages = Some(layout.sheets * layout.pages_per_sheet);
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING;
        let texture = |label| context.texture(label, size, pages, TextureFormat::Rgba8Unorm, usage);
        Self {
            baked: texture("baked light"),
            shown: texture("light"),
            layout,
            regions: Vec::new(),
        }
    }

    /// Returns the regions of as many of `scenes` as fit in `bytes`, and of the first in any case,
    /// and whether the textures were replaced.
    pub fn assign(
        &mut self,
        context: &Context,
        scenes: &[&Scene],
        bytes: u64,
    ) -> (Vec<usize>, bool) {
        let sides = scenes
            .iter()
            .map(|it| Window::of(&it.assets.maze).side as u32);
        let side = sides.fold(self.layout.side, u32::max);
        if side != self.layout.side {
            self.layout.side = side;
            self.regions.clear();
        }
        let most_pages =
            (bytes / PAGE_BYTES).min(context.device.limits().max_texture_array_layers.into());
        let most_sheets = (most_pages as u32 / self.layout.pages_per_sheet).max(1);
        let firsts = first_alike(scenes);
        let mut is_replaced = false;
        loop {
            let may_evict = self.layout.sheets >= most_sheets;
            let regions = self.claim(scenes, &firsts, may_evict);
            if regions.len() == scenes.len() || may_evict {
                return (regions, is_replaced);
            }
            let sheets = most_sheets.min(2 * self.layout.sheets);
            *self = Self::of(
                context,
                Look::Modern,
                Layout {
                    sheets,
                    ..self.layout
                },
            );
            is_replaced = true;
        }
    }

    /// Gives scenes a region each, in order, until there is none left. With `may_evict` that may be
    /// the region of another level.
    fn claim(&mut self, scenes: &[&Scene], firsts: &[usize], may_evict: bool) -> Vec<usize> {
        let mut of_levels: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        for (index, region) in self.regions.iter().enumerate().rev() {
            of_levels
                .entry(region.level.as_ptr().addr())
                .or_default()
                .push(index);
        }
        let mut own = |(index, scene): (usize, &&Scene)| {
            let unclaimed = of_levels.get_mut(&address(&scene.assets));
            unclaimed.filter(|_| firsts[index] == index)?.pop()
        };
        let mut kept = Vec::from_iter(scenes.iter().enumerate().map(&mut own));
        // Taken from the end: those of living levels, new ones, and those of dead ones.
        let is_alive = |&index: &usize| self.regions[index].level.strong_count() > 0;
        let (mut free, dead): (Vec<usize>, Vec<usize>) =
            of_levels.into_values().flatten().partition(is_alive);
        free.retain(|_| may_evict);
        free.extend((self.regions.len()..self.layout.capacity()).rev());
        free.extend(dead);
        let mut claimed: Vec<usize> = Vec::with_capacity(scenes.len());
        for (index, scene) in scenes.iter().enumerate() {
            if let Some(region) = claimed.get(firsts[index]).copied().or(kept[index]) {
                claimed.push(region);
                continue;
            }
            let of_later_scene = || {
                let later = kept[index..].iter_mut().rev();
                later.filter(|_| may_evict).find_map(Option::take)
            };
            let Some(region) = free.pop().or_else(of_later_scene) else {
                break;
            };
            self.reset(region, &scene.assets);
            claimed.push(region);
        }
        claimed
    }

    fn reset(&mut self, index: usize, level: &Arc<Assets>) {
        let region = Region {
            level: Arc::downgrade(level),
            lighting: Lighting::new(&level.maze),
        };
        match self.regions.get_mut(index) {
            Some(old) => *old = region,
            None => self.regions.push(region),
        }
    }

    /// Adds to `jobs` what a region needs to show a scene, and returns where the region is.
    pub fn plan(&mut self, region: usize, scene: &Scene, jobs: &mut LightJobs) -> LightPlace {
        self.regions[region].lighting.plan(scene, jobs);
        let across = self.layout.across();
        let (sheet, within) = (region as u32 / across.pow(2), region as u32 % across.pow(2));
        LightPlace {
            corner: uvec2(within % across, within / across) * self.layout.side,
            first_page: sheet * self.layout.pages_per_sheet,
        }
    }
}

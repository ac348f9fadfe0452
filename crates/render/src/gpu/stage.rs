//! All that the GPU holds to draw views of one kind of world: one picture's, or a batch's.

use std::sync::Arc;

use cub3d_format::Error;
use glam::UVec2;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Context;
use super::bind_groups::BindGroups;
use super::buffers::Buffers;
use super::levels::{Levels, Room, address, levels_of};
use super::light_maps::{LightMaps, LightPlace};
use super::passes::Draws;
use super::pipelines::Pipelines;
use super::scratch::{Block, Scratch};
use super::sheets::Sheets;
use super::shot::{Setting, Shot};
use super::types::Frame;
use crate::Look;
use crate::light::WINDOW;
use crate::lighting::LightJobs;
use crate::scene::Scene;

/// Fewer views than this are not worth handing to another thread.
const VIEWS_PER_TASK: usize = 8;
/// In items. Past this, a round takes no more views, which keeps every buffer within the limits of
/// any adapter.
const MAX_LIST_ITEMS: u32 = 1 << 18;

pub(super) struct Stage {
    pub pipelines: Arc<Pipelines>,
    /// `None` before the first frame, and after a failed upload.
    levels: Option<Levels>,
    sheets: Option<Sheets>,
    groups: Option<BindGroups>,
    light_maps: LightMaps,
    scratch: Scratch,
    buffers: Buffers,
    shots: Vec<Shot>,
    light_jobs: LightJobs,
}

/// Views that are to be drawn together.
pub(super) struct Round<'a> {
    pub scenes: &'a [&'a Scene],
    /// The top left corner of each scene's tile in the target.
    pub corners: &'a [UVec2],
    /// The size of a view's world, and of the target.
    pub size: UVec2,
    pub target_size: UVec2,
    /// How much memory the spans may take, and the light maps as much again.
    pub bytes: u64,
}

impl Stage {
    /// Keeps what it can of the stage `before`.
    pub fn new(context: &Context, pipelines: Arc<Pipelines>, before: Option<Self>) -> Self {
        let variant = pipelines.variant;
        let (levels, sheets) = match before {
            Some(stage) if stage.pipelines.variant == variant => return stage,
            Some(stage) => (stage.levels, stage.sheets),
            None => (None, None),
        };
        Self {
            pipelines,
            levels,
            sheets,
            groups: None,
            light_maps: LightMaps::new(context, variant),
            scratch: Scratch::new(context, variant.world_kind),
            buffers: Buffers::new(context),
            shots: Vec::new(),
            light_jobs: LightJobs::default(),
        }
    }

    /// Uploads as many of the round's views as can be drawn at once, and at least the first.
    /// Returns what draws them.
    pub fn send(
        &mut self,
        context: &Context,
        round: &Round<'_>,
        warnings: &mut Vec<String>,
    ) -> Result<Draws<'_>, Error> {
        let variant = self.pipelines.variant;
        let block = Block::new(context, variant, round.size);
        let scenes = round.scenes;
        let scenes = &scenes[..scenes.len().min(block.most_views(context, round.bytes))];
        let mut scenes = with_room_for_levels(scenes, Room::most(context, variant));
        let groups = self.groups.take();
        let (mut regions, mut is_replaced) = (Vec::new(), false);
        if variant.look == Look::Modern {
            (regions, is_replaced) = self.light_maps.assign(context, scenes, round.bytes);
            scenes = &scenes[..regions.len()];
        }

        let wanted = levels_of(scenes.iter().copied());
        let (levels, is_new) =
            Levels::with(self.levels.take(), context, variant, &wanted, warnings)?;
        is_replaced |= is_new;
        let each = scenes.iter().copied();
        let (sheets, is_new) = Sheets::with(
            self.sheets.take(),
            context,
            &wanted,
            each,
            variant.is_batch(),
        )?;
        is_replaced |= is_new;

        let setting = Setting {
            look: variant.look,
            size: round.size,
            levels: &levels,
            sheets: &sheets,
        };
        self.take_shots(scenes, setting);
        self.fill_buffers(context, round, scenes, block, &regions);
        let (levels, sheets) = (self.levels.insert(levels), self.sheets.insert(sheets));
        is_replaced |= self.buffers.send(context)
            | levels.send_tables(context, &self.buffers.zones)
            | self.scratch.fit(context, block, self.buffers.frames.len());
        let groups = groups.filter(|_| !is_replaced).unwrap_or_else(|| {
            let textures = (&self.scratch, &self.light_maps);
            BindGroups::new(
                context,
                &self.buffers,
                textures,
                (levels, sheets),
                &self.pipelines,
            )
        });
        Ok(Draws {
            buffers: &self.buffers,
            pipelines: &self.pipelines,
            groups: self.groups.insert(groups),
            columns: if scenes[0].backdrop.is_none() {
                round.size.x
            } else {
                0
            },
        })
    }

    fn take_shots(&mut self, scenes: &[&Scene], setting: Setting<'_>) {
        if self.shots.len() < scenes.len() {
            self.shots.resize_with(scenes.len(), Shot::default);
        }
        let shots = self.shots.par_iter_mut().zip(scenes).enumerate();
        shots
            .with_min_len(VIEWS_PER_TASK)
            .for_each(|(index, (shot, scene))| shot.take(scene, index as u32, setting));
    }

    /// Plans each view's light and adds it to the buffers, until those are full. `regions` is empty
    /// in the classic look.
    fn fill_buffers(
        &mut self,
        context: &Context,
        round: &Round<'_>,
        scenes: &[&Scene],
        block: Block,
        regions: &[usize],
    ) {
        let most_jobs = context.device.limits().max_compute_workgroups_per_dimension;
        let (buffers, jobs) = (&mut self.buffers, &mut self.light_jobs);
        buffers.clear();
        for (index, (scene, shot)) in scenes.iter().zip(&self.shots).enumerate() {
            jobs.clear();
            let light = regions.get(index).map_or(LightPlace::default(), |&region| {
                self.light_maps.plan(region, scene, jobs)
            });
            let (columns_corner, first_unranked) = block.of_view(index as u32);
            let [tile, columns] = [round.corners[index], columns_corner].map(|it| it.as_vec2());
            let frame = Frame {
                tile: [tile.x, tile.y, columns.x, columns.y],
                target_size: round.target_size.as_vec2().into(),
                light_corner: light.corner.as_vec2().into(),
                first_page: light.first_page,
                first_unranked,
                ..shot.frame
            };
            buffers.add(scene, shot, frame, jobs);
            // The next view may bake its whole window.
            if buffers.relights.len() + WINDOW.pow(2) as u32 > most_jobs
                || buffers.longest_list() > MAX_LIST_ITEMS
            {
                break;
            }
        }
    }
}

/// The first of `scenes`, and as many more as leave their levels within `most`.
fn with_room_for_levels<'a>(scenes: &'a [&'a Scene], most: Room) -> &'a [&'a Scene] {
    let mut seen = FxHashSet::default();
    let mut room = Room::default();
    let fits = |scene: &&&Scene| {
        if seen.insert(address(&scene.assets)) {
            room = room.with(&scene.assets.maze);
        }
        room.is_within(most)
    };
    &scenes[..scenes.iter().take_while(fits).count().max(1)]
}

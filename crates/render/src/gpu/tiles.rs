//! Many pictures of one size, side by side in one texture.
//!
//! All views of one kind of world are cast by one dispatch, with an invocation for each column of
//! each view, and are shaded by instanced draws. All kinds go in one submit. Views that do not fit
//! the adapter's limits, or the memory set aside, go in further *rounds*, each with its own submit.

use cub3d_format::Error;
use glam::{UVec2, uvec2};

use super::Context;
use super::adapters::is_software;
use super::context::BATCH_STORAGE_BUFFERS;
use super::passes::begin_pass;
use super::pipelines::{Variant, WorldKind};
use super::resources::size_of_view;
use super::stage::{Round, Stage};
use crate::Look;
use crate::scene::{BLACK, Scene};

/// The most memory that a batch's spans take, and its light maps as much again.
const HARDWARE_BYTES: u64 = 1 << 30;
const SOFTWARE_BYTES: u64 = 256 << 20;

pub(super) struct TilePainter {
    pub context: Context,
    pub warnings: Vec<String>,
    pub bytes: u64,
    look: Look,
    format: wgpu::TextureFormat,
    /// The size of each picture.
    size: UVec2,
    stages: Vec<(Kind, Stage)>,
}

/// What the views of one dispatch have in common.
#[derive(Clone, Copy, PartialEq)]
struct Kind {
    world: WorldKind,
    has_backdrop: bool,
}

/// The views of one kind, and how many of them have been drawn.
#[derive(Default)]
struct Queue<'a> {
    scenes: Vec<&'a Scene>,
    corners: Vec<UVec2>,
    drawn: usize,
}

/// The top left corner of the nth picture, in a texture that is `width` wide.
pub(super) fn corner(nth: usize, size: UVec2, width: u32) -> UVec2 {
    let across = width / size.x;
    uvec2(nth as u32 % across, nth as u32 / across) * size
}

impl TilePainter {
    pub fn new(
        context: Context,
        look: Look,
        format: wgpu::TextureFormat,
        size: UVec2,
    ) -> Result<Self, Error> {
        let limits = context.device.limits();
        if limits.max_storage_buffers_per_shader_stage < BATCH_STORAGE_BUFFERS
            || limits.max_storage_buffers_in_vertex_stage == 0
        {
            return Err(Error::Unsupported(format!(
                "a batch needs a device with {BATCH_STORAGE_BUFFERS} storage buffers in a shader \
                 stage, as with `Limits::default()`"
            )));
        }
        Ok(Self {
            bytes: if is_software(&context.adapter) {
                SOFTWARE_BYTES
            } else {
                HARDWARE_BYTES
            },
            context,
            warnings: Vec::new(),
            look,
            format,
            size,
            stages: Vec::new(),
        })
    }

    /// Draws the scenes in reading order into `target`, which must have room for them. `finish` may
    /// add to the last submit. Returns the number of submits.
    pub fn paint(
        &mut self,
        scenes: &[Scene],
        target: &wgpu::TextureView,
        finish: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<u32, Error> {
        let target_size = size_of_view(target);
        let mut queues = self.sort(scenes, target_size.x);
        let context = &self.context;
        let (mut clear, mut finish) = (Some(BLACK), Some(finish));
        let mut submits = 0;
        while finish.is_some() {
            let mut encoder = context.device.create_command_encoder(&Default::default());
            for ((_, stage), queue) in self.stages.iter_mut().zip(&mut queues) {
                if queue.drawn == queue.scenes.len() {
                    continue;
                }
                let round = Round {
                    scenes: &queue.scenes[queue.drawn..],
                    corners: &queue.corners[queue.drawn..],
                    size: self.size,
                    target_size,
                    bytes: self.bytes,
                };
                let draws = stage.send(context, &round, &mut self.warnings)?;
                draws.record_tiles(&mut encoder, target, clear.take());
                queue.drawn += draws.views() as usize;
            }
            let is_done = queues.iter().all(|it| it.drawn == it.scenes.len());
            if clear.is_some() {
                begin_pass(&mut encoder, target, clear, None);
            }
            if let Some(finish) = finish.take_if(|_| is_done) {
                finish(&mut encoder);
            }
            context.check()?;
            context.queue.submit([encoder.finish()]);
            submits += 1;
        }
        context.check().map(|()| submits)
    }

    /// Returns a queue for each stage, after adding the stages that are missing.
    fn sort<'a>(&mut self, scenes: &'a [Scene], width: u32) -> Vec<Queue<'a>> {
        let mut queues: Vec<Queue<'_>> = Vec::new();
        for (nth, scene) in scenes.iter().enumerate() {
            let stage = self.stage_for(Kind {
                world: WorldKind::of(&scene.assets.maze),
                has_backdrop: scene.backdrop.is_some(),
            });
            queues.resize_with(self.stages.len(), Queue::default);
            queues[stage].scenes.push(scene);
            queues[stage].corners.push(corner(nth, self.size, width));
        }
        queues
    }

    fn stage_for(&mut self, kind: Kind) -> usize {
        if let Some(index) = self.stages.iter().position(|(known, _)| *known == kind) {
            return index;
        }
        let variant = Variant {
            look: self.look,
            format: self.format,
            world_kind: kind.world,
            batch_height: Some(self.size.y),
        };
        let pipelines = self.context.pipelines(variant);
        self.stages
            .push((kind, Stage::new(&self.context, pipelines, None)));
        self.stages.len() - 1
    }
}

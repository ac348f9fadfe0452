//! One frame: what changed is sent, and the passes are recorded and submitted.

use std::sync::Arc;

use cub3d_format::Error;
use glam::UVec2;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureUsages;

use super::Context;
use super::passes::{FramePasses, SmallTarget};
use super::pipelines::{Pipelines, Variant, WorldKind};
use super::resources::{OwnedView, size_of_view};
use super::stage::{Round, Stage};
use super::timer::Timer;
use crate::recent_levels::{Lookup, RecentLevels};
use crate::scene::Scene;
use crate::{Look, PassTimes};

/// How many levels stay uploaded, where a program may draw several in turn. A window keeps one.
pub(super) const UPLOADED_LEVELS: usize = 8;

pub(super) struct Painter {
    pub context: Context,
    pub warnings: Vec<String>,
    pub look: Look,
    format: wgpu::TextureFormat,
    timer: Option<Timer>,
    /// Each level has a stage of its own, so that dropping one costs the others nothing.
    stages: RecentLevels<Stage>,
    small: Option<SmallTarget>,
}

impl Painter {
    pub fn new(context: Context, look: Look, format: wgpu::TextureFormat, levels: usize) -> Self {
        Self {
            small: None,
            timer: Timer::new(&context),
            context,
            warnings: Vec::new(),
            look,
            format,
            stages: RecentLevels::new(levels),
        }
    }

    /// A texture that can be drawn into and read back.
    pub fn target(&self, size: UVec2) -> Result<OwnedView, Error> {
        self.context.target(size, self.format)
    }

    /// Submits a frame. With `timed`, also waits for it, and returns the passes' times if the
    /// adapter can measure them.
    pub fn paint(
        &mut self,
        scene: &Scene,
        target: &wgpu::TextureView,
        timed: bool,
    ) -> Result<Option<PassTimes>, Error> {
        let mut stage = self.stage_for(scene);
        let size = scene.scaled_size().min(size_of_view(target));
        self.small
            .take_if(|small| size == scene.screen || size_of_view(&small.view) != size);
        if size != scene.screen && self.small.is_none() {
            self.small = Some(self.small_target(&stage.pipelines, size));
        }
        let context = &self.context;
        let round = Round {
            scenes: &[scene],
            corners: &[UVec2::ZERO],
            size,
            target_size: scene.screen,
            bytes: 0,
        };
        let timer = if timed { self.timer.as_ref() } else { None };
        let passes = FramePasses {
            context,
            scene,
            draws: stage.send(context, &round, &mut self.warnings)?,
            target,
            small: self.small.as_ref(),
            timer,
        };
        let mut encoder = context.device.create_command_encoder(&Default::default());
        passes.record(&mut encoder);
        self.stages.put(Arc::downgrade(&scene.assets), stage);
        context.check()?;
        context.queue.submit([encoder.finish()]);
        context.check()?;
        match timer {
            Some(timer) => timer.read(context),
            None => Ok(None),
        }
    }

    fn stage_for(&mut self, scene: &Scene) -> Stage {
        let spare = match self.stages.take(&scene.assets) {
            Lookup::Found(stage) => return stage,
            Lookup::Missing(spare) => spare,
        };
        let variant = Variant {
            look: self.look,
            format: self.format,
            world_kind: WorldKind::of(&scene.assets.maze),
            batch_height: None,
        };
        let pipelines = self.context.pipelines(variant);
        Stage::new(&self.context, pipelines, spare)
    }

    fn small_target(&self, pipelines: &Pipelines, size: UVec2) -> SmallTarget {
        let context = &self.context;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let view = context.texture("scaled world", size, None, self.format, usage);
        let raw = context.raw_view(&view);
        let clamping = context.sampler(wgpu::AddressMode::ClampToEdge);
        let layout = pipelines.upscale.get_bind_group_layout(0);
        SmallTarget {
            group: context.bind(&layout, &[TextureView(&raw), Sampler(&clamping)]),
            upscale: pipelines.upscale.clone(),
            view,
        }
    }
}

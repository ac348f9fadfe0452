//! One frame: what changed is sent, and the passes are recorded and submitted.

use std::sync::Arc;

use cub3d_format::Error;
use glam::UVec2;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureUsages;

use super::Context;
use super::assets::GpuAssets;
use super::bind_groups::BindGroups;
use super::buffers::Buffers;
use super::passes::{FramePasses, SmallTarget};
use super::pipelines::{Pipelines, Variant, WorldKind};
use super::resources::{OwnedView, size_of_view};
use super::scratch::Scratch;
use super::timer::Timer;
use crate::frame_setup::FrameSetup;
use crate::lighting::Lighting;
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
    buffers: Buffers,
    /// Counts the times that a buffer was replaced, which outdates every level's bind groups.
    generation: u64,
    frame_setup: FrameSetup,
    timer: Option<Timer>,
    levels: RecentLevels<Loaded>,
}

/// The state that depends on the level's assets.
struct Loaded {
    assets: GpuAssets,
    pipelines: Pipelines,
    scratch: Scratch,
    groups: BindGroups,
    /// The painter's generation when `groups` were made.
    generation: u64,
    lighting: Lighting,
    small: Option<SmallTarget>,
}

impl Painter {
    pub fn new(context: Context, look: Look, format: wgpu::TextureFormat, levels: usize) -> Self {
        Self {
            buffers: Buffers::new(&context, look),
            generation: 0,
            frame_setup: FrameSetup::default(),
            timer: Timer::new(&context),
            context,
            warnings: Vec::new(),
            look,
            format,
            levels: RecentLevels::new(levels),
        }
    }

    /// A texture that can be drawn into and read back.
    pub fn target(&self, size: UVec2) -> Result<OwnedView, Error> {
        let largest = self.context.largest_texture();
        if size.max_element() > largest {
            let cause = format!("it draws at most {largest} pixels a side");
            return Err(self.context.failure(&cause));
        }
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        Ok(self
            .context
            .texture("target", size, None, self.format, usage))
    }

    /// Submits a frame. With `timed`, also waits for it, and returns the passes' times if the
    /// adapter can measure them.
    pub fn paint(
        &mut self,
        scene: &Scene,
        target: &wgpu::TextureView,
        timed: bool,
    ) -> Result<Option<PassTimes>, Error> {
        let mut loaded = self.load(scene)?;
        let shows_world = scene.backdrop.is_none();
        let size = scene.scaled_size().min(size_of_view(target));
        if size != scene.screen {
            self.fit_small_target(&mut loaded, size);
        } else {
            loaded.small = None;
        }
        self.send(&mut loaded, scene, size)?;

        let context = &self.context;
        let timer = if timed { self.timer.as_ref() } else { None };
        let passes = FramePasses {
            context,
            scene,
            buffers: &self.buffers,
            pipelines: &loaded.pipelines,
            groups: &loaded.groups,
            target,
            small: loaded.small.as_ref(),
            timer,
            columns: if shows_world { size.x } else { 0 },
        };
        let mut encoder = context.device.create_command_encoder(&Default::default());
        passes.record(&mut encoder);
        self.levels.put(Arc::downgrade(&scene.assets), loaded);
        context.check()?;
        context.queue.submit([encoder.finish()]);
        context.check()?;
        match timer {
            Some(timer) => timer.read(context),
            None => Ok(None),
        }
    }

    /// Takes the loaded state, first uploading the scene's assets if they have changed.
    fn load(&mut self, scene: &Scene) -> Result<Loaded, Error> {
        let (old_assets, old_drawing) = match self.levels.take(&scene.assets) {
            Lookup::Found(loaded) => return Ok(loaded),
            Lookup::Missing(Some(outdated)) => (
                Some(outdated.assets),
                Some((outdated.pipelines, outdated.scratch)),
            ),
            Lookup::Missing(None) => (None, None),
        };
        let assets = GpuAssets::upload(
            &self.context,
            scene,
            self.look,
            old_assets,
            &mut self.warnings,
        )?;
        let variant = Variant {
            look: self.look,
            format: self.format,
            world_kind: WorldKind::of(&scene.assets.maze),
        };
        let context = &self.context;
        let (pipelines, scratch) = match old_drawing {
            Some((pipelines, scratch)) if pipelines.variant == variant => (pipelines, scratch),
            _ => (
                Pipelines::new(context, variant),
                Scratch::new(context, self.look, variant.world_kind),
            ),
        };
        Ok(Loaded {
            groups: BindGroups::new(context, &self.buffers, &scratch, &assets, &pipelines),
            generation: self.generation,
            assets,
            pipelines,
            scratch,
            lighting: Lighting::default(),
            small: None,
        })
    }

    /// Uploads all per-frame data. `size` is the size of the world's picture.
    fn send(&mut self, loaded: &mut Loaded, scene: &Scene, size: UVec2) -> Result<(), Error> {
        self.frame_setup.update(scene, size);
        if self.look == Look::Modern {
            loaded.lighting.plan(scene, &self.frame_setup);
        }
        let view = self.frame_setup.view(scene);
        let Loaded {
            assets,
            pipelines,
            scratch,
            lighting,
            ..
        } = loaded;
        let mut replaced = assets.sheets.follow(&self.context, scene)?;
        let has_new_buffer = self.buffers.send(&self.context, &view, assets, lighting);
        self.generation += u64::from(has_new_buffer);
        replaced |= scratch.fit(&self.context, size);
        if replaced || loaded.generation != self.generation {
            loaded.generation = self.generation;
            loaded.groups =
                BindGroups::new(&self.context, &self.buffers, scratch, assets, pipelines);
        }
        Ok(())
    }

    fn fit_small_target(&self, loaded: &mut Loaded, size: UVec2) {
        if let Some(small) = &loaded.small
            && size_of_view(&small.view) == size
        {
            return;
        }
        let context = &self.context;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let view = context.texture("scaled world", size, None, self.format, usage);
        let raw = context.raw_view(&view);
        let layout = loaded.pipelines.upscale.get_bind_group_layout(0);
        let resources = [TextureView(&raw), Sampler(&self.buffers.clamping)];
        let group = context.bind(&layout, &resources);
        loaded.small = Some(SmallTarget { view, group });
    }
}

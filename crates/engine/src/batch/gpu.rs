//! A batch on a GPU. The workers compose the scenes, and trace them while the GPU draws.

use std::sync::Arc;

use cub3d_format::Error;
use cub3d_game::Sight;
use cub3d_render::cpu::Pool;
use cub3d_render::gpu::{Context, OffscreenBatch};
use cub3d_render::scene::{Assets, Scene};

use super::workers::{Outputs, Worker, Workers, share};
use crate::render_options::RenderOptions;

pub struct GpuBatch {
    pub canvas: OffscreenBatch,
    /// How many submits the last batch took.
    pub submits: u32,
    scenes: Vec<Scene>,
}

/// Makes `scenes` that long. New ones are of no level.
pub(crate) fn resize(scenes: &mut Vec<Scene>, count: usize) {
    let mut nothing = None;
    scenes.resize_with(count, || {
        let assets: &Arc<Assets> = nothing.get_or_insert_with(|| Assets::empty().into());
        Scene::new(assets.clone())
    });
}

impl GpuBatch {
    pub(super) async fn open(options: RenderOptions) -> Result<Self, Error> {
        let context = Context::headless(options.choice()).await?;
        Ok(Self {
            canvas: OffscreenBatch::new(context, options.look, options.size())?,
            submits: 0,
            scenes: Vec::new(),
        })
    }

    pub(super) fn draw(
        &mut self,
        workers: &mut Workers,
        sights: &[Sight<'_>],
        mut outputs: Outputs<'_>,
    ) -> Result<(), Error> {
        self.submits = 0;
        let capacity = self.canvas.capacity();
        resize(&mut self.scenes, sights.len().min(capacity));
        let Workers { pool, each } = workers;
        pool.run(|| {
            for (first, sights) in (0..).step_by(capacity).zip(sights.chunks(capacity)) {
                self.draw_part(pool, each, first, sights, outputs.take(sights.len()))?;
            }
            Ok(())
        })
    }

    /// Draws as many sights as one target holds. `first` is the index of the first in the batch.
    fn draw_part(
        &mut self,
        pool: &Pool,
        workers: &mut [Worker],
        first: usize,
        sights: &[Sight<'_>],
        outputs: Outputs<'_>,
    ) -> Result<(), Error> {
        let scenes = &mut self.scenes[..sights.len()];
        let jobs = (first..).zip(sights.iter().zip(&mut *scenes));
        share(pool, workers, jobs, |worker, (&sight, scene)| {
            let size = worker.composer.options.size();
            scene.copy_from(worker.composer.compose(sight, size)?);
            Ok(())
        })?;
        let trace = || {
            let Some((depths, labels)) = outputs.traces else {
                return Ok(());
            };
            let each = outputs.pixels_each;
            let buffers = depths.chunks_mut(each).zip(labels.chunks_mut(each));
            let jobs = (first..).zip(scenes.iter().zip(buffers));
            share(pool, workers, jobs, |worker, (scene, (depths, labels))| {
                worker.geometry.trace(scene, depths, labels);
                Ok(())
            })
        };
        let Some(pixels) = outputs.pixels else {
            return trace();
        };
        self.submits += self.canvas.draw(scenes, (pixels, outputs.format), trace)?;
        Ok(())
    }
}

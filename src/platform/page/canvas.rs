//! Drawing in a web page: into a canvas by WebGPU, or into pixels that the page puts in one.

use cub3d_format::{Error, memory};
use cub3d_render::scene::Scene;
use cub3d_render::{
    Choice, Look, PassTimes, Present, Presentation, RendererKind, Shown, cpu, gpu, trial, wgpu,
};
use image::RgbaImage;
use web_sys::HtmlCanvasElement;

pub(crate) struct CanvasGpu(gpu::Presenter);

impl CanvasGpu {
    pub async fn open(canvas: HtmlCanvasElement) -> Result<Self, Error> {
        let choice = Choice {
            kind: RendererKind::Gpu,
            look: Look::default(),
        };
        let canvas = wgpu::SurfaceTarget::Canvas(canvas);
        gpu::Presenter::on_canvas(canvas, choice).await.map(Self)
    }

    /// Fails unless the device draws the trial frames rightly. Call it before the first frame.
    pub async fn run_trial(&mut self) -> Result<(), Error> {
        for (_, scene) in trial::scenes() {
            trial::judge(&self.picture(&scene).await?, &scene, Look::default())?;
        }
        Ok(())
    }

    /// Draws a picture off screen, in the look of the last frame.
    pub async fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error> {
        self.0.picture_later(scene).await
    }

    pub fn show(&mut self, scene: &Scene, look: Look) -> Result<Shown, Error> {
        self.0.set_look(look);
        // Timing would block on the GPU, which a web page cannot do.
        let how = Presentation {
            vsync: true,
            timed: false,
            before_present: &|| (),
        };
        self.0.show(scene, &how)
    }
}

#[derive(Default)]
pub(crate) struct CanvasPixels {
    painter: Option<cpu::Painter>,
    pixels: Vec<u32>,
}

impl CanvasPixels {
    pub fn draw(
        &mut self,
        scene: &Scene,
        look: Look,
        timed: bool,
    ) -> Result<Option<PassTimes>, Error> {
        self.painter.take_if(|painter| painter.look != look);
        let painter = (self.painter).get_or_insert_with(|| cpu::Offscreen::best(look).painter);
        let count = scene.screen.element_product() as usize;
        let more = count.saturating_sub(self.pixels.len());
        (self.pixels.try_reserve_exact(more))
            .map_err(|_| memory::no_memory_for_picture(scene.screen))?;
        self.pixels.resize(count, 0);
        painter.paint(scene, &mut self.pixels, timed)
    }

    /// Converts the last frame in place to the RGBA that a canvas takes. Call it only once per
    /// frame.
    pub fn finish(&mut self) -> &[u8] {
        cpu::to_rgba(&mut self.pixels);
        bytemuck::cast_slice(&self.pixels)
    }
}

//! The library's way to draw many pictures at once.

#[cfg(feature = "gpu")]
pub(crate) mod gpu;
mod workers;

use std::fmt;
use std::num::NonZero;

use cub3d_format::{Error, Label};
use cub3d_game::Sight;
use cub3d_render::PixelFormat;
use cub3d_render::cpu::Caller;

#[cfg(feature = "gpu")]
use self::gpu::GpuBatch;
use self::workers::{Outputs, Workers, share};
use crate::render_options::RenderOptions;
use crate::renderer::check_traceable;

/// How a [`Batch`] draws. Start from the default and set the fields that matter.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BatchOptions {
    /// The size and the look of every picture, and the renderer.
    pub picture: RenderOptions,
    /// The default is [`PixelFormat::Rgb`].
    pub format: PixelFormat,
    /// How many threads draw. On the CPU the calling thread is one of them. The default is one for each core.
    pub threads: Option<NonZero<usize>>,
}

/// Draws many games or viewpoints, of any levels, into one buffer. Keep it for many frames, and
/// give the sights in the same order each time.
///
/// On the CPU each picture is drawn whole by one thread. On a GPU the batch is
/// one submit and one read-back, and splits itself where that would pass the adapter's limits.
/// Either way each picture is the one that a [`Renderer`](crate::Renderer) draws.
///
/// ```
/// # use cub3d_engine as cub3d;
/// use cub3d::{Batch, BatchOptions, Game, Level, PixelFormat, Sight};
///
/// let mut options = BatchOptions::default();
/// (options.picture.width, options.picture.height) = (160, 120);
/// options.format = PixelFormat::Grey;
/// let mut batch = Batch::new(options)?;
///
/// let games = [Game::new(&Level::built_in("01")?), Game::new(&Level::built_in("02")?)];
/// let sights = games.each_ref().map(Sight::from);
/// let mut pixels = vec![0; sights.len() * batch.picture_bytes()];
/// batch.draw(&sights, &mut pixels)?;
/// let (first, second) = pixels.split_at(160 * 120);
/// assert_ne!(first, second);
/// # Ok::<(), cub3d::Error>(())
/// ```
pub struct Batch {
    options: BatchOptions,
    workers: Workers,
    #[cfg(feature = "gpu")]
    #[doc(hidden)]
    pub gpu: Option<GpuBatch>,
}

impl Batch {
    /// Opens the renderer that the options ask for, and starts the threads.
    ///
    /// # Errors
    /// As for [`Renderer::new`](crate::Renderer::new). Also [`Error::Input`] for more than 1,024
    /// threads, and [`Error::System`] if they cannot be started.
    pub fn new(options: BatchOptions) -> Result<Self, Error> {
        options.picture.check()?;
        #[cfg(feature = "gpu")]
        let open = async || GpuBatch::open(options.picture).await;
        #[cfg(not(feature = "gpu"))]
        let open = async || Err::<(), _>(cub3d_render::no_gpu_feature());
        let gpu = pollster::block_on(options.picture.choice().on_gpu(open))?;
        let caller = match gpu {
            Some(_) => Caller::Waits,
            None => Caller::Works,
        };
        Ok(Self {
            options,
            workers: Workers::new(options, caller)?,
            #[cfg(feature = "gpu")]
            gpu,
        })
    }

    /// How many bytes each picture takes in the buffer of [`Batch::draw`].
    pub fn picture_bytes(&self) -> usize {
        self.pixels() * self.options.format.bytes()
    }

    fn pixels(&self) -> usize {
        self.options.picture.size().element_product() as usize
    }

    /// `gpu` or `cpu`, and the adapter.
    #[doc(hidden)]
    pub fn renderer(&self) -> (&'static str, String) {
        #[cfg(feature = "gpu")]
        if let Some(gpu) = &self.gpu {
            return ("gpu", gpu.canvas.adapter().into());
        }
        ("cpu", self.workers.description())
    }

    /// Draws the sights into `pixels`, one picture after the other, each row by row from the top.
    ///
    /// # Errors
    /// As for [`Renderer::draw_into`](crate::Renderer::draw_into). An error about a sight names the
    /// first such by its index, and the buffer may then be partly drawn.
    pub fn draw(&mut self, sights: &[Sight<'_>], pixels: &mut [u8]) -> Result<(), Error> {
        self.draw_any(sights, Some(pixels), None)
    }

    /// Like [`Batch::draw`], and also writes each pixel's depth and label as
    /// [`Renderer::trace`](crate::Renderer::trace) does, one picture after the other.
    ///
    /// # Errors
    /// As for both.
    pub fn draw_and_trace(
        &mut self,
        sights: &[Sight<'_>],
        pixels: &mut [u8],
        depths: &mut [f32],
        labels: &mut [Label],
    ) -> Result<(), Error> {
        self.draw_any(sights, Some(pixels), Some((depths, labels)))
    }

    /// Calls `work` with each item, on the batch's threads.
    #[doc(hidden)]
    pub fn for_each<T: Send>(
        &mut self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        let Workers { pool, each } = &mut self.workers;
        let work = |_: &mut _, item| {
            work(item);
            Ok(())
        };
        share(pool, each, (0..).zip(items), work).expect("no job fails");
    }

    /// Draws pictures, or traces depths and labels, or both.
    #[doc(hidden)]
    pub fn draw_any(
        &mut self,
        sights: &[Sight<'_>],
        pixels: Option<&mut [u8]>,
        traces: Option<(&mut [f32], &mut [Label])>,
    ) -> Result<(), Error> {
        if let Some((depths, labels)) = &traces {
            for (index, sight) in sights.iter().enumerate() {
                check_traceable(sight).map_err(|error| about_sight(error, index))?;
            }
            check_length(depths.len(), sights.len(), self.pixels())?;
            check_length(labels.len(), sights.len(), self.pixels())?;
        }
        if let Some(pixels) = &pixels {
            check_length(pixels.len(), sights.len(), self.picture_bytes())?;
        }
        let outputs = Outputs {
            pixels,
            traces,
            format: self.options.format,
            pixels_each: self.pixels(),
        };
        #[cfg(feature = "gpu")]
        if let Some(gpu) = &mut self.gpu {
            return gpu.draw(&mut self.workers, sights, outputs);
        }
        self.workers.draw(sights, outputs)
    }
}

pub(crate) fn about_sight(error: Error, index: usize) -> Error {
    error.about(format_args!("sight {index}"))
}

fn check_length(given: usize, pictures: usize, each: usize) -> Result<(), Error> {
    let needed = pictures.saturating_mul(each);
    if given != needed {
        return Err(Error::buffer_size(needed, given));
    }
    Ok(())
}

impl fmt::Debug for Batch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Batch")
            .field("on", &self.renderer())
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

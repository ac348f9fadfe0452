//! Writes what agents see into plain arrays of numbers.

use cub3d_engine::{Batch, BatchOptions, Error, Label, Sight};

use crate::{Episode, STATE_LENGTH, state};

/// In cells: the depth that an agent is given for the sky and anything farther.
pub const FARTHEST_DEPTH: f32 = 256.0;
/// Depth and labels are traced for about this many pixels at a time, which bounds the scratch memory.
const TRACED_PIXELS: usize = 1 << 22;

/// Room for each kind of observation that is wanted, one sight after the other.
#[derive(Default)]
pub struct Buffers<'a> {
    pub pixels: Option<&'a mut [u8]>,
    pub depths: Option<&'a mut [f32]>,
    /// The codes of [`Label`]s.
    pub labels: Option<&'a mut [u16]>,
    pub states: Option<&'a mut [f32]>,
}

pub struct Observer {
    pub batch: Batch,
    pixels_each: usize,
    depths: Vec<f32>,
    labels: Vec<Label>,
}

/// Takes up to `count` items off the front of a buffer, if there is one.
fn front<'a, T>(buffer: &mut Option<&'a mut [T]>, count: usize) -> Option<&'a mut [T]> {
    buffer.as_mut()?.split_off_mut(..count)
}

impl Observer {
    pub fn new(options: BatchOptions) -> Result<Self, Error> {
        Ok(Self {
            batch: Batch::new(options)?,
            pixels_each: options.picture.size().element_product() as usize,
            depths: Vec::new(),
            labels: Vec::new(),
        })
    }

    pub fn observe(
        &mut self,
        episodes: &[&Episode],
        mut buffers: Buffers<'_>,
    ) -> Result<(), Error> {
        if let Some(states) = buffers.states.take() {
            let jobs = episodes
                .iter()
                .zip(states.as_chunks_mut::<STATE_LENGTH>().0);
            self.batch
                .for_each(jobs, |(episode, numbers)| state::write(episode, numbers));
        }
        let sights = Vec::from_iter(episodes.iter().map(|episode| Sight::from(&episode.game)));
        self.draw(&sights, buffers, FARTHEST_DEPTH)
    }

    /// Writes all but states. No depth is more than `farthest`.
    pub fn draw(
        &mut self,
        sights: &[Sight<'_>],
        mut buffers: Buffers<'_>,
        farthest: f32,
    ) -> Result<(), Error> {
        if buffers.depths.is_none() && buffers.labels.is_none() {
            return buffers
                .pixels
                .map_or(Ok(()), |pixels| self.batch.draw(sights, pixels));
        }
        let each = self.pixels_each;
        for sights in sights.chunks(TRACED_PIXELS.div_ceil(each)) {
            let count = sights.len() * each;
            let pixels = front(
                &mut buffers.pixels,
                sights.len() * self.batch.picture_bytes(),
            );
            let depths = front(&mut buffers.depths, count).unwrap_or_else(|| {
                self.depths.resize(count, 0.0);
                &mut self.depths
            });
            self.labels.resize(count, Label::Sky);
            self.batch
                .draw_any(sights, pixels, Some((depths, &mut self.labels)))?;
            self.batch.for_each(depths.chunks_mut(each), |depths| {
                depths
                    .iter_mut()
                    .for_each(|depth| *depth = depth.min(farthest));
            });
            if let Some(codes) = front(&mut buffers.labels, count) {
                let jobs = codes.chunks_mut(each).zip(self.labels.chunks(each));
                self.batch.for_each(jobs, |(codes, labels)| {
                    codes
                        .iter_mut()
                        .zip(labels)
                        .for_each(|(code, label)| *code = label.code());
                });
            }
        }
        Ok(())
    }
}

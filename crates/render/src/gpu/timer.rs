//! Timing passes with timestamp queries, on adapters that have them.

use cub3d_format::Error;
use wgpu::RenderPassTimestampWrites as Writes;

use super::Context;
use crate::{PASSES, Pass, PassTimes};

const STAMPS: u32 = 2 * PASSES.len() as u32;
const BYTES: u64 = STAMPS as u64 * wgpu::QUERY_SIZE as u64;

pub(super) struct Timer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
}

/// The query that is written before a pass. The next one is written after it.
fn first_query(pass: Pass) -> u32 {
    2 * pass.index() as u32
}

impl Timer {
    pub fn new(context: &Context) -> Option<Self> {
        use wgpu::BufferUsages as Usage;
        let features = context.device.features();
        if !features.contains(wgpu::Features::TIMESTAMP_QUERY) {
            return None;
        }
        let descriptor = wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count: STAMPS,
        };
        Some(Self {
            queries: context.device.create_query_set(&descriptor),
            resolved: context.buffer("timestamps", BYTES, Usage::QUERY_RESOLVE | Usage::COPY_SRC),
            readable: context.buffer("timestamps", BYTES, Usage::MAP_READ | Usage::COPY_DST),
        })
    }

    pub fn around_compute(&self, pass: Pass) -> wgpu::ComputePassTimestampWrites<'_> {
        wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(first_query(pass)),
            end_of_pass_write_index: Some(first_query(pass) + 1),
        }
    }

    pub fn around_render(&self, pass: Pass) -> Writes<'_> {
        Writes {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(first_query(pass)),
            end_of_pass_write_index: Some(first_query(pass) + 1),
        }
    }

    /// For the first of two render passes that are timed as one.
    pub fn before_render(&self, pass: Pass) -> Writes<'_> {
        Writes {
            end_of_pass_write_index: None,
            ..self.around_render(pass)
        }
    }

    /// For the second of two render passes that are timed as one.
    pub fn after_render(&self, pass: Pass) -> Writes<'_> {
        Writes {
            beginning_of_pass_write_index: None,
            ..self.around_render(pass)
        }
    }

    pub fn resolve(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.resolve_query_set(&self.queries, 0..STAMPS, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, BYTES);
    }

    /// Waits for the frame. `None` if the driver gave only zeros, as some do.
    pub fn read(&self, context: &Context) -> Result<Option<PassTimes>, Error> {
        let stamps: [[u64; 2]; PASSES.len()] =
            context.read_buffer(&self.readable, bytemuck::pod_read_unaligned)?;
        let milliseconds_per_step = f64::from(context.queue.get_timestamp_period()) / 1e6;
        let times =
            stamps.map(|[start, end]| end.saturating_sub(start) as f64 * milliseconds_per_step);
        Ok(times.iter().any(|&time| time > 0.0).then_some(times))
    }
}

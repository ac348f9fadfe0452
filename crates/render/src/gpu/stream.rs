//! A list in the GPU's memory, in a buffer that grows to fit.

use bytemuck::Pod;
use wgpu::BufferUsages;

use super::Context;

pub(super) struct Stream<T> {
    pub buffer: wgpu::Buffer,
    pub items: Vec<T>,
    /// How many of the items the buffer has.
    sent: usize,
}

impl<T: Pod> Stream<T> {
    pub fn new(context: &Context, usage: BufferUsages) -> Self {
        Self {
            buffer: Self::buffer(context, 1, usage | BufferUsages::COPY_DST),
            items: Vec::new(),
            sent: 0,
        }
    }

    fn buffer(context: &Context, items: usize, usage: BufferUsages) -> wgpu::Buffer {
        let size = (items * size_of::<T>()) as u64;
        context.buffer(std::any::type_name::<T>(), size, usage)
    }

    pub fn len(&self) -> u32 {
        self.items.len() as u32
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.sent = 0;
    }

    /// Uploads the items that are new. Returns whether the buffer was replaced, which invalidates
    /// any bind group that uses it.
    pub fn send(&mut self, context: &Context) -> bool {
        self.send_with_room(context, self.items.len())
    }

    /// As [`Self::send`], into a buffer with room for at least so many items.
    pub fn send_with_room(&mut self, context: &Context, room: usize) -> bool {
        let is_outgrown = (room * size_of::<T>()) as u64 > self.buffer.size();
        if is_outgrown {
            self.buffer = Self::buffer(context, room + room / 2, self.buffer.usage());
            self.sent = 0;
        }
        let new: &[u8] = bytemuck::cast_slice(&self.items[self.sent..]);
        if !new.is_empty() {
            let offset = (self.sent * size_of::<T>()) as u64;
            context.queue.write_buffer(&self.buffer, offset, new);
        }
        self.sent = self.items.len();
        is_outgrown
    }
}

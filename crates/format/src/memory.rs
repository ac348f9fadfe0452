//! Asking for a lot of memory without being aborted when there is not enough.

use std::hint::black_box;

use crate::Error;

/// A smaller allocation is no more likely to fail than any other step of the program.
const LARGE: u64 = 32 << 20;
/// Extra room for the small allocations that follow, such as those of a software driver's shader
/// compiler.
const HEADROOM: u64 = 128 << 20;

/// Whether `bytes` more could be allocated now. Call this before using a library that cannot report
/// running out of memory.
pub fn can_allocate(bytes: u64) -> bool {
    if bytes < LARGE {
        return true;
    }
    let mut probe: Vec<u8> = Vec::new();
    let reserved =
        usize::try_from(bytes + HEADROOM).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    // The optimiser would drop a reservation that nothing uses.
    black_box(probe);
    reserved
}

pub fn no_memory_for_images() -> Error {
    Error::System("there is not enough memory for the map's images\n help: use smaller ones".into())
}

pub fn no_memory_for_picture(size: glam::UVec2) -> Error {
    Error::System(format!(
        "there is not enough memory for {}x{} pixels\n help: ask for a smaller picture",
        size.x, size.y
    ))
}

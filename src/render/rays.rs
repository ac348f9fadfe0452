//! The limits on a ray, which are the same on the CPU and in the shaders.

/// Mesa's software driver silently ends an invocation's loops after 65,535 turns in all, and one
/// casts up to 8 rays.
pub(super) const MOST_STEPS: u32 = 8000;
/// Stands for 1 / 0, since WGSL need not keep infinities.
pub(super) const NEVER: f32 = 1e30;
/// In cells. A wall that is nearer is drawn at this depth, so that its height stays finite.
pub(super) const NEAREST: f32 = 1e-4;
/// In pixels. A row that is nearer to the horizon shows the floor as if from here, so that its
/// depth stays finite.
pub(super) const LEAST_DROP: f32 = 0.25;

//! The modern look: lit, fogged and filtered, with smooth edges.
//!
//! Every level is drawn as spans, even a flat maze. The lighting model is in
//! `shaders/lighting.wgsl`, which is included here and compiled as Rust.

#![expect(clippy::needless_return, reason = "WGSL needs it")]

mod bake;
mod blending;
mod brush;
mod light_map;
mod plan;
mod planes;
mod ripmaps;
mod shading;
mod taps;
mod tones;
mod walls;
mod wgsl;

pub(crate) use self::light_map::IdleLightMaps;
pub(super) use self::plan::ModernPlan;
pub(super) use self::ripmaps::Ripmaps;
use self::wgsl::{abs, clamp, exp2, max, saturate, sqrt};
use crate::light::LIGHT_COVERED;

include!(shader_path!("lighting"));

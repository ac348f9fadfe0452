//! Between sRGB bytes and linear light, by tables.

use std::sync::LazyLock;

/// Enough steps to tell the darkest sRGB bytes apart.
pub(super) const ENCODE_STEPS: usize = 8192;

/// The light of each byte.
pub(super) static DECODED: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    })
});

/// The byte for each step of light.
pub(super) static ENCODED: LazyLock<[u8; ENCODE_STEPS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|step| match step as f32 / ENCODE_STEPS as f32 {
        dark @ ..=0.003_130_8 => (dark * 12.92 * 255.0).round() as u8,
        light => ((1.055 * light.powf(1.0 / 2.4) - 0.055) * 255.0).round() as u8,
    })
});

pub(super) fn linear(byte: u8) -> f32 {
    DECODED[usize::from(byte)]
}

//! Between sRGB bytes and linear light, by tables.

use std::sync::LazyLock;

/// The linear value of each sRGB byte.
pub(super) static DECODED: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    })
});

pub(super) fn linear(byte: u8) -> f32 {
    DECODED[usize::from(byte)]
}

/// Returns a function that encodes a linear colour and its alpha as sRGB bytes.
#[cfg(any(test, feature = "gpu"))]
pub(super) fn encoder() -> impl Fn(glam::Vec4) -> [u8; 4] {
    use glam::Vec4;

    /// Enough steps to tell the darkest sRGB bytes apart.
    const ENCODE_STEPS: usize = 8192;

    /// The sRGB byte for each step of linear light.
    static ENCODED: LazyLock<[u8; ENCODE_STEPS + 1]> = LazyLock::new(|| {
        std::array::from_fn(|step| match step as f32 / ENCODE_STEPS as f32 {
            dark @ ..=0.003_130_8 => (dark * 12.92 * 255.0).round() as u8,
            light => ((1.055 * light.powf(1.0 / 2.4) - 0.055) * 255.0).round() as u8,
        })
    });

    let encoded = &*ENCODED;
    let steps = Vec4::splat(ENCODE_STEPS as f32).with_w(255.0);
    move |texel| {
        let step = (texel.min(Vec4::ONE) * steps + 0.5).as_uvec4();
        [
            encoded[step.x as usize],
            encoded[step.y as usize],
            encoded[step.z as usize],
            step.w as u8,
        ]
    }
}

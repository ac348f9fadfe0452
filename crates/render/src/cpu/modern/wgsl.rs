//! The built-in functions of WGSL that `shaders/lighting.wgsl` calls. Each is free of branches and
//! library calls, so that a loop over lanes becomes vector instructions.

#[inline(always)]
pub(super) fn abs(x: f32) -> f32 {
    x.abs()
}

#[inline(always)]
pub(super) fn sqrt(x: f32) -> f32 {
    x.sqrt()
}

#[inline(always)]
pub(super) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(super) fn clamp(x: f32, least: f32, most: f32) -> f32 {
    let raised = max(x, least);
    if raised < most { raised } else { most }
}

#[inline(always)]
pub(super) fn saturate(x: f32) -> f32 {
    clamp(x, 0.0, 1.0)
}

/// Accurate to one part in a thousand, and never less than 2^-64.
#[inline(always)]
pub(super) fn exp2(x: f32) -> f32 {
    /// Adding this leaves a number's nearest integer in the lowest bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    const EXPONENT_SHIFT: u32 = f32::MANTISSA_DIGITS - 1;
    let x = max(x, -64.0);
    let rounded = x + ROUNDER;
    let rest = (x - (rounded - ROUNDER)) * std::f32::consts::LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0)));
    let exponent = rounded.to_bits() << EXPONENT_SHIFT;
    f32::from_bits(series.to_bits().wrapping_add(exponent))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_of_two_are_close_to_the_library_s() {
        for x in (-6000..=100).map(|hundredths| hundredths as f32 / 100.0) {
            assert!((exp2(x) / x.exp2() - 1.0).abs() < 1e-3, "{x}");
        }
        assert_eq!(exp2(0.0), 1.0);
        assert!(exp2(-1e30) < 1e-18);
    }
}

//! Keeps debug builds quick to compile.
//!
//! All that a SIMD function calls has to be inlined into it, or it would not get that level's
//! instructions. With debug checks in every lane's every operation, that makes functions that take
//! LLVM minutes. So in a debug build the large steps are functions of their own.

use fearless_simd::Simd;

/// Use it through [`apart`].
#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn call<S: Simd, R>(simd: S, step: impl FnOnce() -> R) -> R {
    if cfg!(debug_assertions) {
        simd.vectorize(step)
    } else {
        step()
    }
}

/// Evaluates an expression, at a SIMD level.
macro_rules! apart {
    ($simd:expr, $step:expr) => {
        $crate::cpu::apart::call(
            $simd,
            #[inline(always)]
            || $step,
        )
    };
}
pub(super) use apart;

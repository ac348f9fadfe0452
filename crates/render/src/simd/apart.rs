//! Keeps debug builds quick to compile.
//!
//! Everything that a SIMD function calls must be inlined into it, to be compiled for that SIMD
//! level. With debug checks on every operation in every lane, LLVM takes minutes on the resulting
//! functions. So in a debug build the large steps are separate functions.

use fearless_simd::Simd;

/// The implementation of [`apart`]. Call the macro instead.
#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn call<S: Simd, R>(simd: S, step: impl FnOnce() -> R) -> R {
    if cfg!(debug_assertions) {
        simd.vectorize(step)
    } else {
        step()
    }
}

/// Evaluates an expression at a SIMD level: inline in a release build, in a separate function in a
/// debug build.
macro_rules! apart {
    ($simd:expr, $step:expr) => {
        $crate::simd::call(
            $simd,
            #[inline(always)]
            || $step,
        )
    };
}
pub(crate) use apart;

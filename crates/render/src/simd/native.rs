//! Operations that some processors have one instruction for, and fearless_simd has none.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, u8x32, u16x32, u32x8, u32x16};

use super::LANES;

/// The value of 1 in a factor of [`scaled`], less one step so that it fits.
pub(crate) const ONE: f32 = i16::MAX as f32;

/// `numbers * factors / 2^15`, rounded. They must not both be `i16::MIN`.
#[inline(always)]
pub(crate) fn scaled<S: Simd>(numbers: i16x32<S>, factors: i16x32<S>) -> i16x32<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(products) = x86::scaled(numbers, factors) {
        return products;
    }
    #[cfg(target_family = "wasm")]
    if numbers.simd.level().as_wasm_simd128().is_some() {
        return by_parts(numbers, factors, |a, b| {
            std::arch::wasm32::i16x8_q15mulr_sat(a, b)
        });
    }
    let (low, high) = numbers.widening_mul(factors);
    ((low + 0x4000) >> 15).narrow((high + 0x4000) >> 15)
}

/// Where a lane's pair of colours must be for [`weighed_pairs`].
#[inline(always)]
pub(crate) fn pair_slot<S: Simd>(simd: S, lane: usize) -> usize {
    // AVX2 unpacks within each half of a vector.
    if has_avx2(simd) {
        lane & !6 | (lane & 2) << 1 | (lane & 4) >> 1
    } else {
        lane
    }
}

/// Adds up each pair of colours with these weights, which come to less than 128. Returns the sums
/// of the even bytes, and of the odd ones.
#[inline(always)]
pub(crate) fn weighed_pairs<S: Simd>(
    pairs: &[[u32; 2]; LANES],
    left: u16x32<S>,
    right: u16x32<S>,
) -> [i16x32<S>; 2] {
    let simd = left.simd;
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let sums = x86::weighed_pairs(avx2, pairs, (left | right << 8).into());
        return super::by_axis!(|half| sums[half].simd_into(simd));
    }
    let (low, high) = pairs.as_flattened().split_at(LANES);
    let (lefts, rights) =
        u32x16::from_slice(simd, low).deinterleave(u32x16::from_slice(simd, high));
    let (lefts, rights): (u16x32<S>, u16x32<S>) = (lefts.bitcast(), rights.bitcast());
    [
        ((lefts & 0xff) * left + (rights & 0xff) * right).bitcast(),
        ((lefts >> 8) * left + (rights >> 8) * right).bitcast(),
    ]
}

/// Each lane is the word of `window` that `order` names.
#[inline(always)]
pub(crate) fn permuted<S: Simd>(window: u32x8<S>, order: u32x8<S>) -> u32x8<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = window.simd.level().as_avx2() {
        return x86::permuted(avx2, window.into(), order.into()).simd_into(window.simd);
    }
    window.swizzle_dyn(bytes_of(order))
}

/// With AVX2, [`permuted`] is one instruction.
#[inline(always)]
pub(crate) fn has_avx2<S: Simd>(_simd: S) -> bool {
    #[cfg(target_arch = "x86_64")]
    return _simd.level().as_avx2().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// The four bytes of each word that `order` names.
#[inline(always)]
pub(crate) fn bytes_of<S: Simd>(order: u32x8<S>) -> u8x32<S> {
    (order * 0x0404_0404 + 0x0302_0100).bitcast()
}

/// Starts to bring a word's line into the cache, if the processor can be asked to.
#[inline(always)]
pub(crate) fn prefetch<S: Simd, T>(_simd: S, _place: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = _simd.level().as_sse2() {
        x86::prefetch(sse2, std::ptr::from_ref(_place).cast());
    }
}

/// Applies a function of native vectors to each pair of them.
#[cfg(any(target_arch = "x86_64", target_family = "wasm"))]
#[inline(always)]
fn by_parts<S: Simd, V: bytemuck::Pod>(
    first: i16x32<S>,
    second: i16x32<S>,
    combine: impl Fn(V, V) -> V,
) -> i16x32<S> {
    let (mut numbers, others) = (<[i16; 32]>::from(first), <[i16; 32]>::from(second));
    let length = size_of::<V>() / size_of::<i16>();
    let read = |part: &[i16]| bytemuck::pod_read_unaligned(bytemuck::cast_slice(part));
    for (part, other) in numbers
        .chunks_exact_mut(length)
        .zip(others.chunks_exact(length))
    {
        let combined = combine(read(part), read(other));
        part.copy_from_slice(bytemuck::cast_slice(&[combined]));
    }
    numbers.simd_into(first.simd)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::*;

    fearless_simd::kernel!(
        #[inline(always)]
        fn with_avx2(token: Avx2, a: __m256i, b: __m256i) -> __m256i {
            _mm256_mulhrs_epi16(a, b)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        fn with_sse4(token: Sse4_2, a: __m128i, b: __m128i) -> __m128i {
            _mm_mulhrs_epi16(a, b)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn permuted(token: Avx2, window: [u32; 8], order: [u32; 8]) -> [u32; 8] {
            cast(_mm256_permutevar8x32_epi32(cast(window), cast(order)))
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn prefetch(token: Sse2, place: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(place);
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn weighed_pairs(
            token: Avx2,
            pairs: &[[u32; 2]; LANES],
            weights: [u16; 32],
        ) -> [[i16; 32]; 2] {
            /// Of two pairs: each even byte beside its neighbour's, and then each odd one.
            const ORDER: [u8; 16] = [0, 4, 2, 6, 8, 12, 10, 14, 1, 5, 3, 7, 9, 13, 11, 15];
            let [a, b, c, d]: [__m256i; 4] = cast(*pairs);
            let [low, high]: [__m256i; 2] = cast(weights);
            let sorted = |pairs| _mm256_shuffle_epi8(pairs, cast([ORDER; 2]));
            let (a, b, c, d) = (sorted(a), sorted(b), sorted(c), sorted(d));
            cast([
                _mm256_maddubs_epi16(_mm256_unpacklo_epi64(a, b), low),
                _mm256_maddubs_epi16(_mm256_unpacklo_epi64(c, d), high),
                _mm256_maddubs_epi16(_mm256_unpackhi_epi64(a, b), low),
                _mm256_maddubs_epi16(_mm256_unpackhi_epi64(c, d), high),
            ])
        }
    );

    #[inline(always)]
    pub fn scaled<S: Simd>(a: i16x32<S>, b: i16x32<S>) -> Option<i16x32<S>> {
        let level = a.simd.level();
        if let Some(avx2) = level.as_avx2() {
            return Some(by_parts(
                a,
                b,
                #[inline(always)]
                |a, b| with_avx2(avx2, a, b),
            ));
        }
        let sse4 = level.as_sse4_2()?;
        Some(by_parts(
            a,
            b,
            #[inline(always)]
            |a, b| with_sse4(sse4, a, b),
        ))
    }
}

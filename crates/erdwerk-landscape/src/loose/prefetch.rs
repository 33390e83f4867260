//! Asking for memory before it is needed. Flight is bound by memory's latency, and this nearly halves its time.

use fearless_simd::Simd;

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline]
    fn fetch_line(_sse2: Sse2, address: *const i8) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address);
    }
);

/// Starts loading the cache line in which `value` begins.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn prefetch<T>(simd: impl Simd, value: &T) {
    if let Some(sse2) = simd.level().as_sse2() {
        fetch_line(sse2, std::ptr::from_ref(value).cast());
    }
}

/// Stable Rust has no such hint for other architectures.
#[cfg(not(target_arch = "x86_64"))]
pub(super) fn prefetch<T>(_: impl Simd, _: &T) {}

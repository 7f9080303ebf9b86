//! A hint to the cache.

/// Asks for the cache line of `bytes[index]` ahead of its use.
#[inline(always)]
pub(crate) fn prefetch(bytes: &[u8], index: usize) {
    #[cfg(target_arch = "x86_64")]
    super::x86::prefetch(bytes.as_ptr().wrapping_add(index));
    #[cfg(neon)]
    super::neon::prefetch(bytes.as_ptr().wrapping_add(index));
    #[cfg(not(any(target_arch = "x86_64", neon)))]
    let _ = (bytes, index);
}

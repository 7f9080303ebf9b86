//! A hint to the cache.

/// Asks for the cache line of `bytes[index]` ahead of its use.
#[inline(always)]
pub(crate) fn prefetch(bytes: &[u8], index: usize) {
    #[cfg(target_arch = "x86_64")]
    super::x86::prefetch(bytes.as_ptr().wrapping_add(index));
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    super::neon::prefetch(bytes.as_ptr().wrapping_add(index));
    // Other machines get no hint.
    let _ = (bytes, index);
}

//! Vector back ends, chosen at run time.
//!
//! A **back end** is a set of vector instructions: portable, AVX2, AVX-512 or NEON. A **kernel** is
//! a hot loop that is written once and compiled for each back end. It takes one of three forms:
//!
//! | The kernel is written | and is run by |
//! |---|---|
//! | as plain loops, which the compiler vectorises | [`Backend::compiled`] |
//! | as a [`Kernel`], over the 64-bit lanes of [`Simd`] | [`Backend::run`] |
//! | as a [`ByteKernel`], over [`DigitReader`] and [`Shuffler`] | [`Backend::run_on_bytes`] |
//!
//! Every intrinsic of the library is in this folder, behind a safe method.

// With no vector back end, some of the generic kernels have no caller.
#![cfg_attr(not(any(target_arch = "x86_64", target_feature = "neon")), allow(dead_code))]

mod backend;
mod digits;
mod fused;
mod lanes;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod shuffler;
#[cfg(target_arch = "x86_64")]
mod x86;
#[cfg(target_arch = "x86_64")]
mod x86_bytes;

pub use backend::Backend;
pub(crate) use backend::ByteKernel;
pub(crate) use digits::{DigitReader, eight_digits};
pub(crate) use lanes::{Kernel, Simd, VECTORS, unrolled};
pub(crate) use shuffler::{NO_CARD, Shuffler};

/// Asks the CPU to load the cache line of `items[index]` before it is needed. An index past the end
/// is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(items.as_ptr().wrapping_add(index).cast());
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    neon::prefetch(items.as_ptr().wrapping_add(index).cast());
    // On other machines this function does nothing.
    let _ = (items, index);
}

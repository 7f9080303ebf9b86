//! What a kernel over bytes is written against.

use super::digits::Digits;
use super::shuffler::Shuffler;

/// Work that is written once for every back end. `run` needs `#[inline(always)]`.
pub(crate) trait ByteKernel {
    type Output;

    fn run(self, bytes: impl Digits + Shuffler) -> Self::Output;
}

//! The back end of any CPU.

/// Works in ordinary words and bytes. As a `Simd` it has one lane, for the kernels that
/// have no portable version of their own.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

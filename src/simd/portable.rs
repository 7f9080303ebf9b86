//! The back end of any CPU.

/// Works in ordinary words and bytes.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

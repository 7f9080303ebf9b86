//! Where output goes, atomic replacement, and reading text.

pub(crate) mod atomic;
mod decode;
#[cfg(feature = "cli")]
mod destination;
#[cfg(feature = "cli")]
mod lines;

pub(crate) use decode::decoded;
#[cfg(feature = "cli")]
pub(crate) use destination::Destination;
#[cfg(feature = "cli")]
pub(crate) use lines::{Lines, split_line};

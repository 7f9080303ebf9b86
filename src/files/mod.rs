//! Where output goes, atomic replacement, and reading text.

pub(crate) mod atomic;
mod decode;
#[cfg(feature = "cli")]
mod destination;

pub(crate) use decode::decoded;
#[cfg(feature = "cli")]
pub(crate) use destination::Destination;

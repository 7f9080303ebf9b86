//! Where output goes, atomic replacement, and reading text.

pub(crate) mod atomic;
mod decode;

pub(crate) use decode::decoded;

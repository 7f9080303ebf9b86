//! Replacing a file atomically, and reading text.

#[cfg_attr(target_family = "wasm", path = "no_files.rs")]
pub(crate) mod atomic;
mod decode;
mod lines;

pub(crate) use decode::decoded;
pub(crate) use lines::{Lines, split_line};

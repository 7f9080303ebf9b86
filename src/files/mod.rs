//! Replacing a file atomically, finding the cache folder, and reading text in UTF-8 or UTF-16 with any
//! line ends.

#[cfg_attr(target_family = "wasm", path = "no_files.rs")]
pub mod atomic;
mod cache;
mod decode;
mod lines;

pub use cache::cache_folder;
pub(crate) use decode::{decoded, decoded_as_typed};
pub use lines::{Lines, split_line};

//! What the binaries share: numbers, threads, progress, exit codes and shard files.

mod json;
pub mod listing;
mod location;
pub mod number;
mod output;
mod program;
pub mod shard;
mod work;

pub use crate::text::{counted, joined, shell_word as shown};
pub use json::{Exact, Json, exact};
pub use location::{TableLocation, default_table_path, summary};
pub use output::{Output, note, write_to};
pub use program::{completions, main, verdict};
pub use work::Work;

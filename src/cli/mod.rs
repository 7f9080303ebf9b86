//! What the programs share: numbers, threads, progress, output, signals and exit codes.

mod bases;
pub mod check;
mod compute;
mod input;
mod job_flags;
mod json;
mod line_format;
pub mod listing;
mod location;
pub mod number;
mod output;
mod pool;
mod printer;
mod program;
mod progress;
mod signals;
mod watch;
mod work;

pub use crate::arith::factorize;
pub use crate::job::Exact;
pub use crate::mousetrap::counting::job::Count;
pub use crate::mousetrap::counting::tally::Tally;
pub use crate::number::chain::Chain;
pub use crate::number::hard::{HardCases, Reasons};
pub use crate::pseudoprime::witness::Witness;
pub use crate::table::numbers::{Numbers, nth_of};
pub use crate::text::{counted, is_blank, joined, quoted, shell_word as shown};
pub use bases::{BaseFlag, Pasted};
pub use input::{for_each_line, read_from};
pub use job_flags::{JobFlags, merge};
pub use json::{Json, exact};
pub use line_format::LineFormat;
pub use location::{TableLocation, default_table_path, generate_to};
pub use output::{Output, note, write_to};
pub use program::{completions, failure, main, main_with, verdict};
pub use work::Work;

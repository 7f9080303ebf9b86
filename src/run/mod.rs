//! What every long computation shares: its threads, its progress, and stopping it.

mod clock;
mod pace;
mod parallel;
mod settings;

pub(crate) use clock::{HAS_CLOCK, processor_seconds};
pub use pace::Pace;
pub(crate) use parallel::{
    for_each_index, in_order, locked, map_in_parallel, pieces, sort_in_parallel,
};
pub use settings::{Notice, Run};

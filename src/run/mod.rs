//! What every long computation shares: its threads, its progress, and stopping it.

mod parallel;
mod settings;

pub(crate) use parallel::{in_order, locked, pieces};
pub use settings::{Notice, Run};

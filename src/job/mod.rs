//! A long computation: its units, threads, progress and shards.

mod parallel;
mod run;
mod shard;

pub(crate) use parallel::{in_order, locked, pieces};
pub use run::Run;
pub use shard::Shard;

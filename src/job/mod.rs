//! A long computation: its units, threads, progress, cost, shards, checkpoints and merging.
//! All of that is written once here, against [`Job`]. docs/jobs.md is the manual.

mod checkpoint;
mod description;
mod estimate;
mod exact;
mod file;
mod joined;
mod ledger;
mod lines;
mod merge;
mod parallel;
mod run;
mod schedule;
mod shard;
mod slice;

pub use checkpoint::Checkpoint;
pub use description::{Job, Plan, Worker};
pub use estimate::{Estimate, estimate, modelled_seconds};
pub use exact::Exact;
pub use file::{Refusal, holds_shard, write_shard};
pub(crate) use joined::Joined;
pub use ledger::Ledger;
pub(crate) use ledger::complete;
pub use merge::{CannotMerge, holds_shards_of, merge};
pub(crate) use parallel::{in_order, locked, pieces};
pub use run::Run;
pub use shard::Shard;
pub use slice::Slice;

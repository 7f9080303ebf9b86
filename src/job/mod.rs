//! Long computations: estimates, checkpoints, shards and merging, all through [`Job`].
//!
//! A job's *plan* cuts it into *units*, numbered from 0. Each of N *shards*, numbered from 1, takes every
//! N-th unit: shard 2 of 3 has the units 1, 4, 7 and so on. A long unit is done in *slices* of about a
//! second, so that a stop loses little. docs/jobs.md is the manual, and docs/internals/jobs.md specifies
//! the plans and the files.

// What a user can do with a job.
mod interface;
// What a computation provides in order to be a job.
mod description;
mod fingerprint;
mod joined;
mod slice;
// Handing out the work, and adding up its results.
mod estimate;
mod ledger;
mod schedule;
mod shard;
mod solve;
// The files.
mod additions;
mod body;
mod cache;
mod checkpoint;
mod file;
mod lines;
mod merge;
mod plan_name;
mod saver;

pub use checkpoint::Checkpoint;
pub(crate) use description::{Description, Plan, Worker};
pub use estimate::Estimate;
pub(crate) use estimate::estimate;
#[cfg(test)]
pub(crate) use estimate::modelled_seconds;
pub(crate) use fingerprint::Fingerprint;
pub use interface::Job;
pub(crate) use interface::shard_methods;
pub(crate) use joined::Joined;
pub(crate) use merge::merge;
pub use merge::shard_files;
pub use shard::Shard;
pub(crate) use slice::Slice;
pub(crate) use solve::{needs_writing, solve, whole, whole_unsaved, write_shard};

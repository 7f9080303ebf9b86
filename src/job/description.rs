//! What a computation must say of itself to be run as a job.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::slice::Slice;
use crate::simd::Backend;

/// A computation. Its serialised fields say which one, and must refuse unknown fields.
pub trait Job: Serialize + DeserializeOwned + Sync {
    /// The command that runs it, as its files name it.
    const COMMAND: &'static str;
    /// Names the way that the work is cut into units and slices, and changes whenever that
    /// does: parts of two splits would overlap and leave gaps.
    const SPLIT: u32;
    /// The result of some of the work.
    type Part: Serialize + DeserializeOwned + Send;

    /// The command as this job's files name it: [`COMMAND`](Self::COMMAND), and more for a job
    /// that an older release would take for another.
    fn command(&self) -> &'static str {
        Self::COMMAND
    }

    /// Cuts the work into units, which depend on the job alone.
    fn plan(&self, backend: Backend) -> Box<dyn Plan<Self::Part> + '_>;

    /// The result of no work.
    fn nothing(&self) -> Self::Part;

    /// Adds `part` to `sum`. The order of the parts must not matter.
    fn add(&self, sum: &mut Self::Part, part: Self::Part);

    /// Puts a sum into its final form.
    fn finish(&self, sum: &mut Self::Part);

    /// Says why a part that was read from a file cannot be this job's.
    fn check(&self, part: &Self::Part) -> Result<(), String>;

    /// For a job that runs in stages, each a job of its own: the one that follows this
    /// result. The last one's result is the whole job's.
    fn next_stage(&self, _result: &Self::Part) -> Option<Self> {
        None
    }

    /// Whether `other` is a stage of the same job.
    fn has_stage(&self, _other: &Self) -> bool {
        false
    }

    /// What the stages before this one have settled, as a sentence.
    fn so_far(&self) -> Option<String> {
        None
    }

    /// For a first stage: one job whose cost, times a factor, is the most that all stages take.
    fn priced_as(&self) -> Option<(Self, f64)> {
        None
    }

    /// Says why the sum of all shards cannot be the whole result.
    fn check_whole(&self, _sum: &Self::Part) -> Result<(), String> {
        Ok(())
    }
}

/// One thread's way to do a slice of a unit. It keeps its buffers between calls.
pub type Worker<'a, Part> = Box<dyn FnMut(usize, Slice) -> Part + 'a>;

/// A job's units, numbered from 0.
pub trait Plan<Part>: Sync {
    /// How many there are.
    fn units(&self) -> usize;

    /// A model of a unit's time, in seconds. It weighs progress, sizes slices and guides
    /// the samples of an estimate; no result depends on it.
    fn cost(&self, unit: usize) -> f64;

    /// Whether the unit can be done in slices.
    fn can_slice(&self, _unit: usize) -> bool {
        true
    }

    /// For a unit that cannot be sliced and is too long to time: does a smaller piece of
    /// work of the same nature, of about `seconds`, and returns its modelled cost.
    fn rehearse(&self, _unit: usize, _seconds: f64) -> Option<f64> {
        None
    }

    /// About the most bytes in use, with this many threads and this share of the results.
    fn memory(&self, threads: usize, share: f64) -> f64;

    /// A new worker.
    fn worker(&self) -> Worker<'_, Part>;
}

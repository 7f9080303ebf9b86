//! What a computation must provide in order to be run as a job.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::fingerprint::Fingerprint;
use super::slice::Slice;
use crate::run::Run;
use crate::simd::Backend;

/// A computation that can be cut into units.
///
/// Its serialised fields identify it in shard files and checkpoints. Deserialising must refuse unknown
/// fields. A later release may add a field, and ignoring that field would misread the job. This trait
/// is not exported, so only this crate defines jobs.
pub trait Description: Serialize + DeserializeOwned + Sync {
    /// The command that runs this kind of job, such as `jimmy witness`. Each file's header records it.
    const COMMAND: &'static str;
    /// Some small jobs as JSON, each with a split and the fingerprint that its plan had when files of
    /// format 1 were written. Such files state no fingerprint, so they are resumed, skipped as
    /// finished, or merged with later files only while this build gives these jobs the same fingerprints.
    const FORMAT_1_PLANS: &'static [(&'static str, u32, &'static str)];
    /// The result of some of the work.
    type Subtotal: Serialize + DeserializeOwned + Send;

    /// Whether `_named`, the job in a file's header, may stand in for this job. It may if it asks the
    /// same question, and differs only in a choice that this job's caller left open, such as the
    /// method. A checkpoint of `_named` is then resumed, and a shard of `_named` counts as finished.
    fn may_adopt(&self, _named: &Self) -> bool {
        false
    }

    /// The splits that this build knows. A *split* is a numbered version of the rules that cut the job
    /// into units. A fresh run takes the last. The others are kept for checkpoints that began with them.
    fn splits(&self) -> RangeInclusive<u32>;

    /// Cuts the work into units, which depend on the job and the split alone.
    fn plan(&self, split: u32, backend: Backend) -> Box<dyn Plan<Self::Subtotal> + '_>;

    /// A plan that is only timed, and never run for its result. A job whose real plan is slow to make
    /// may return a quicker one that costs about as much to run.
    fn plan_for_estimate(&self, backend: Backend) -> Box<dyn Plan<Self::Subtotal> + '_> {
        self.plan(*self.splits().end(), backend)
    }

    /// The result of no work.
    fn nothing(&self) -> Self::Subtotal;

    /// Adds `more` to `sum`. The order of the subtotals must not matter.
    fn add(&self, sum: &mut Self::Subtotal, more: Self::Subtotal);

    /// Puts a sum into its final form, for example by sorting it.
    fn finish(&self, sum: &mut Self::Subtotal);

    /// Checks a subtotal that was read from a file. The error says why this job cannot have made it.
    fn check(&self, subtotal: &Self::Subtotal) -> Result<(), String>;

    /// Checks the sum of all shards. The error says why it cannot be the job's whole result.
    fn check_whole(&self, _sum: &Self::Subtotal) -> Result<(), String> {
        Ok(())
    }
}

/// A function that does one slice of one unit. Each thread has its own, which keeps its buffers
/// between calls.
pub type Worker<'a, Subtotal> = Box<dyn FnMut(usize, Slice) -> Subtotal + 'a>;

/// A job's units, numbered from 0.
pub trait Plan<Subtotal>: Send + Sync {
    /// The number of units.
    fn units(&self) -> usize;

    /// Adds to `fingerprint` everything that decides which work a unit or a slice stands for: the name
    /// of the method, the bounds of the units, and how a unit is sliced. It must add nothing that
    /// depends on the machine or that affects only speed.
    fn describe(&self, fingerprint: &mut Fingerprint);

    /// The *cost model*: about how many seconds the unit takes on one thread. It weights progress,
    /// sets the number of slices and guides an estimate's samples.
    ///
    /// No result and no fingerprint depends on the model. Any number of slices covers a unit exactly
    /// once, and a checkpoint records that number for each unit that is begun.
    fn cost(&self, unit: usize) -> f64;

    /// Whether the unit can be done in slices.
    fn can_slice(&self, _unit: usize) -> bool {
        true
    }

    /// An estimate cannot time a unit that is long and cannot be sliced, so it times this call instead.
    /// For such a unit, the call does about `seconds` seconds of similar work, and returns that work's
    /// cost by the model. For any other unit, it does nothing and returns `None`.
    fn rehearse(&self, _unit: usize, _seconds: f64) -> Option<f64> {
        None
    }

    /// For a plan that [stands in](Description::plan_for_estimate) for the real one, about how many
    /// seconds the real one takes to make.
    fn skipped_planning_seconds(&self) -> f64 {
        0.0
    }

    /// About the most bytes in use at once. `share` is the fraction of the job's results that this
    /// run will hold: 0.25 for one of four shards.
    fn memory(&self, threads: usize, share: f64) -> f64;

    /// A new worker. Once the run is stopped, a worker may return from a slice half done. That result
    /// is dropped.
    fn worker<'a>(&'a self, run: Run<'a>) -> Worker<'a, Subtotal>;
}

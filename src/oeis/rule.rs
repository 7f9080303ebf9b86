//! What a kind of sequence must provide, in order to be computed in steps.
//!
//! Take A055550, which counts the pseudoprimes below each power of ten. With the terms 0, 0, 3 known, its
//! next step searches from 1,000 to 9,999. That finds 19 pseudoprimes, so the next term is 3 + 19 = 22.

use serde::{Deserialize, Serialize};

use super::task::{Findings, Task};
use crate::error::ShardedJob;
use crate::json::Digits;

/// One step of the computation of a sequence. A checkpoint stores these fields by name.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Step {
    /// Whether this step uses the second method, on terms that the first method has already given.
    pub(super) confirms: bool,
    /// How many terms the earlier steps of the same method have given.
    pub(super) known: usize,
    /// The first number that the step covers. The rule decides what the numbers are: candidates for a
    /// term, indices of terms, or sizes of a deck.
    #[serde(with = "Digits")]
    pub(super) low: u64,
    /// The last number that the step covers.
    #[serde(with = "Digits")]
    pub(super) high: u64,
}

impl Step {
    pub(super) fn computing(known: usize, low: u64, high: u64) -> Self {
        Self { confirms: false, known, low, high }
    }

    pub(super) fn confirming(known: usize, low: u64, high: u64) -> Self {
        Self { confirms: true, known, low, high }
    }
}

/// A step of the second method, and how many terms it should give.
pub(super) struct Recount {
    pub(super) step: Step,
    pub(super) terms: usize,
}

impl Recount {
    /// For a sequence that lists numbers in ascending order, the one step that lists them again, as far
    /// as `bound`. `confirmed` counts the terms that are already confirmed. If it is above 0, that step
    /// has run, and the result is `None`.
    pub(super) fn of_list(terms: &[u128], confirmed: usize, bound: u64) -> Option<Self> {
        let high = (*terms.last()?).min(bound.into());
        let step = Step::confirming(0, 1, high as u64);
        (confirmed == 0).then(|| Self { step, terms: terms.partition_point(|&n| n <= high) })
    }
}

/// How the terms of one kind of sequence are computed. `wanted` is always the number of terms that were
/// asked for, which is at least 1.
pub(super) trait Rule: Send + Sync {
    /// The step of the first method that follows `last`, given the `terms` so far. There is none if the
    /// next term exceeds 2^64-1.
    fn next_step(&self, terms: &[u128], wanted: usize, last: Option<Step>) -> Option<Step>;

    /// The next step of the second method, once it has `confirmed` some of the `terms` but not all. There
    /// is none if the next term is too far for that method.
    fn next_recount(&self, terms: &[u128], confirmed: usize) -> Option<Recount>;

    /// The second method in words, to follow "confirmed by".
    fn second_method(&self) -> &'static str;

    /// The computation of a step. There is none for a step that this rule cannot compute, which a
    /// checkpoint of another sequence may name.
    fn task(&self, step: Step) -> Option<Task>;

    /// The terms that a step has found. `earlier` holds the terms that come before them.
    fn new_terms(&self, step: Step, earlier: &[u128], findings: Findings) -> Vec<u128>;

    /// For an estimate, a step that stands for all the steps of the first method, or of the second if
    /// `confirms`. They are expected to take this step's time, multiplied by the factor beside it.
    fn typical_step(&self, wanted: usize, confirms: bool) -> (Step, f64);

    /// The job that gives the term after the first `reach`, if that job can be run in shards. For a
    /// sequence that lists numbers, it is the job that gives all `wanted` terms, or all below 2^64.
    fn sharded_job(&self, reach: usize, wanted: u64) -> Option<ShardedJob>;
}

//! How a file names its plan, and whether this build makes the same plan.

use std::fmt;

use super::description::{Description, Plan};
use super::fingerprint::Fingerprint;
use super::schedule::Turns;
use super::shard::Shard;
use super::slice::Slice;
use crate::simd::Backend;
use crate::text::escaped;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PlanName {
    /// The version of the rules that cut the job into units. It tells a build which plan to make.
    pub(super) split: u32,
    /// The hash that shows whether a build made that same plan. A file of format 1 has none.
    pub(super) fingerprint: Option<String>,
}

impl PlanName {
    pub(super) fn of<Subtotal>(split: u32, plan: &dyn Plan<Subtotal>) -> Self {
        let mut fingerprint = Fingerprint(1);
        add_shared_rules(&mut fingerprint);
        fingerprint.add([plan.units() as u64]);
        plan.describe(&mut fingerprint);
        Self { split, fingerprint: Some(format!("{:016x}", fingerprint.0)) }
    }

    /// Whether a file with this plan name was cut as a fresh run of `job` would cut it.
    pub(super) fn is_current<J: Description>(&self, job: &J, backend: Backend) -> bool {
        self.fingerprint_for(job, backend) == fingerprint_of(job, *job.splits().end(), backend)
    }

    /// The fingerprint that this name stands for, if that can be told. A file of format 1 states
    /// none, so the plan of its split is made again to compute one.
    pub(super) fn fingerprint_for<J: Description>(
        &self,
        job: &J,
        backend: Backend,
    ) -> Option<String> {
        match &self.fingerprint {
            Some(stated) => Some(stated.clone()),
            None if cuts_as_in_format_1::<J>() => fingerprint_of(job, self.split, backend),
            None => None,
        }
    }

    /// Whether this name, from a file, stands for the plan that this build `made` for its split.
    pub(super) fn is_same<J: Description>(&self, made: &Self) -> bool {
        if self.fingerprint.is_some() { self == made } else { cuts_as_in_format_1::<J>() }
    }
}

/// The fingerprint of the job's plan under `split`, if this build knows that split.
fn fingerprint_of<J: Description>(job: &J, split: u32, backend: Backend) -> Option<String> {
    if !job.splits().contains(&split) {
        return None;
    }
    PlanName::of(split, &*job.plan(split, backend)).fingerprint
}

/// Adds samples of the rules that all plans share: which units a shard gets, in which order it does
/// them, and how a unit is sliced. A change to any of those rules then changes every fingerprint.
///
/// The sample sizes are arbitrary. They must not change, since stored fingerprints depend on them.
fn add_shared_rules(fingerprint: &mut Fingerprint) {
    let turns = Turns::new(Shard::new(2, 3).unwrap_or(Shard::WHOLE), 100);
    fingerprint
        .add((0..turns.count).map(|turn| turns.unit(turn).map_or(0, |unit| unit as u64 + 1)));
    for slice in Slice::all(7) {
        if let Some((first, last)) = slice.of_range(10, 40) {
            fingerprint.add([first, last]);
        }
        for (child, inner) in slice.among(3).chain(slice.among(20)) {
            fingerprint.add([child as u64, inner.index, inner.count]);
        }
    }
}

/// Whether this build cuts jobs as the builds that wrote format 1 did. The test is that each job of
/// [`Description::FORMAT_1_PLANS`] still gets the fingerprint that is recorded there.
fn cuts_as_in_format_1<J: Description>() -> bool {
    J::FORMAT_1_PLANS.iter().all(|&(json, split, recorded)| {
        let job =
            serde_json::from_str(json).and_then(|job: serde_json::Value| J::deserialize(&job));
        let now = job.ok().and_then(|job| fingerprint_of(&job, split, Backend::default()));
        now.as_deref() == Some(recorded)
    })
}

impl fmt::Display for PlanName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fingerprint = self.fingerprint.as_deref().map_or("none".into(), escaped);
        write!(f, "split {}, fingerprint {fingerprint}", self.split)
    }
}

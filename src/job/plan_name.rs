//! What a file says of its plan, and whether this build makes the same plan.

use std::fmt;

use super::description::{Description, Plan};
use super::fingerprint::Fingerprint;
use super::schedule::Turns;
use super::shard::Shard;
use super::slice::Slice;
use crate::simd::Backend;
use crate::text::escaped;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PlanName {
    /// Which of the job's ways of cutting it is. This says what to make, and proves nothing.
    pub(super) split: u32,
    /// A file of format 1 has none.
    pub(super) fingerprint: Option<String>,
}

impl PlanName {
    pub(super) fn of<P>(split: u32, plan: &dyn Plan<P>) -> Self {
        let mut fingerprint = Fingerprint(1);
        add_shared_rules(&mut fingerprint);
        fingerprint.add([plan.units() as u64]);
        plan.describe(&mut fingerprint);
        Self { split, fingerprint: Some(format!("{:016x}", fingerprint.0)) }
    }

    fn made_for<J: Description>(job: &J, split: u32, backend: Backend) -> Option<String> {
        job.splits()
            .contains(&split)
            .then(|| Self::of(split, &*job.plan(split, backend)).fingerprint)?
    }

    /// The fingerprint of the plan that a fresh run would take.
    pub(super) fn fresh<J: Description>(job: &J, backend: Backend) -> Option<String> {
        Self::made_for(job, *job.splits().end(), backend)
    }

    /// The fingerprint that a file has, or for format 1 would have had, if that can be told.
    pub(super) fn resolved<J: Description>(&self, job: &J, backend: Backend) -> Option<String> {
        let as_then =
            || cuts_as_format_1::<J>().then(|| Self::made_for(job, self.split, backend))?;
        self.fingerprint.clone().or_else(as_then)
    }

    /// Whether a file's plan is the one that this build has just made for its split.
    pub(super) fn is_same<J: Description>(&self, made: &Self) -> bool {
        if self.fingerprint.is_some() { self == made } else { cuts_as_format_1::<J>() }
    }
}

/// Samples of the rules that all plans share: dealing units, ordering them, and slicing.
fn add_shared_rules(fingerprint: &mut Fingerprint) {
    let turns = Turns::new(Shard::new(2, 3).unwrap_or(Shard::WHOLE), 100);
    fingerprint
        .add((0..turns.count).map(|turn| turns.unit(turn).map_or(0, |unit| unit as u64 + 1)));
    for slice in Slice::all(7) {
        fingerprint.add(slice.of_range(10, 40).into_iter().flat_map(<[u64; 2]>::from));
        for (child, inner) in slice.among(3).chain(slice.among(20)) {
            fingerprint.add([child as u64, inner.index, inner.count]);
        }
    }
}

fn cuts_as_format_1<J: Description>() -> bool {
    J::FORMAT_1_PLANS.iter().all(|&(job, split, fingerprint)| {
        let job = serde_json::from_str::<J>(job).ok();
        let now = job.and_then(|job| PlanName::made_for(&job, split, Backend::default()));
        now.as_deref() == Some(fingerprint)
    })
}

impl fmt::Display for PlanName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fingerprint = self.fingerprint.as_deref().map_or("none".into(), escaped);
        write!(f, "split {}, fingerprint {fingerprint}", self.split)
    }
}

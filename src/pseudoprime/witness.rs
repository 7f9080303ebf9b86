//! Where a set of Miller-Rabin bases first fails.
//!
//! A failure is a strong pseudoprime to every base, or divides one of them. Nearly all are found
//! from a prime below the square root, which is the cheap side of the order search. So that side
//! runs ahead in growing ranges until it finds one, and the dear side, which makes the proof,
//! follows at a distance and ends at the failure.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::bases::Bases;
use super::classify::Kind;
use super::method::Method;
use super::search::Search;
use super::target::{Side, Target};
use crate::arith::divisors;
use crate::job::{Exact, Job, Plan, Run, Shard, complete};
use crate::simd::Backend;

/// The first stage's stop. Smaller stages would cost no less.
const FIRST_STOP: u64 = 1 << 22;
/// The cheap side's stop grows by this: more would overshoot, and less repeat too much.
const GROWTH: u64 = 4;
/// The dear side stays this far behind, and moves by as much, so that its last stage costs
/// several times all its others.
const LAG: u64 = 16;
/// What all stages cost, beside one search to the stop.
const REPEATED_WORK: f64 = 1.3;

/// The least odd composite up to `stop` that [fools](Bases::is_fooled_by) the bases. The search
/// is exhaustive, and its time is that of the answer.
///
/// ```
/// use jimmy::pseudoprime::{Bases, first_failure};
///
/// let bases = Bases::new(&[2, 7, 61])?;
/// assert_eq!(first_failure(&bases, u64::MAX, jimmy::Run::default()), Some(4_759_123_141));
/// assert_eq!(first_failure(&bases, 1 << 32, jimmy::Run::default()), None);
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn first_failure(bases: &Bases, stop: u64, run: Run<'_>) -> Option<u64> {
    let mut job = Witness::new(bases.clone(), stop, false).in_stages();
    loop {
        let found = complete(&job, Shard::WHOLE, run);
        match job.next_stage(&found) {
            Some(next) if !run.is_stopped() => job = next,
            _ => return found.first().map(|&Exact(n)| n),
        }
    }
}

/// The search for a set's failures, as a job.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Witness {
    bases: Bases,
    stop: Exact,
    all: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    stage: Option<Stage>,
}

/// The search of one side, from past `proved` up to `to`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stage {
    side: Side,
    to: Exact,
    /// How far both sides are done, and how far the cheap one is.
    proved: Exact,
    cleared: Exact,
    /// The least failure of the stages before.
    least: Option<Exact>,
}

impl Witness {
    /// For the least failure or for all, in one piece, which can be cut into shards.
    pub fn new(bases: Bases, stop: u64, all: bool) -> Self {
        Self { bases, stop: Exact(stop), all, stage: None }
    }

    /// In growing ranges, if the least failure is enough.
    #[must_use]
    pub fn in_stages(self) -> Self {
        let (to, zero) = (Exact(FIRST_STOP.min(self.stop.0)), Exact(0));
        let first = Stage { side: Side::Both, to, proved: zero, cleared: zero, least: None };
        Self { stage: (!self.all).then_some(first), ..self }
    }

    /// The last number in question.
    #[cfg(feature = "cli")]
    pub fn stop(&self) -> u64 {
        self.stop.0
    }

    /// The same job's list of pseudoprimes, whose parts add up in the same way.
    fn search(&self) -> Search {
        Search::new(0..=self.stop.0)
    }
}

impl Job for Witness {
    const COMMAND: &'static str = "jimmy witness";
    const SPLIT: u32 = Search::SPLIT;
    type Part = Vec<Exact>;

    fn plan(&self, backend: Backend) -> Box<dyn Plan<Self::Part> + '_> {
        let (range, side) = match self.stage {
            Some(Stage { proved, to, side, .. }) => ((proved.0.min(to.0), to.0), side),
            None => ((0, self.stop.0), Side::Both),
        };
        let mut target = Target::new(range, &self.bases, Kind::Strong, true, backend);
        target.side = side;
        Method::Orders.plan(target)
    }

    fn nothing(&self) -> Self::Part {
        Vec::new()
    }

    fn add(&self, sum: &mut Self::Part, part: Self::Part) {
        self.search().add(sum, part);
    }

    fn finish(&self, sum: &mut Self::Part) {
        // A divisor of a base is no pseudoprime to it, so no search finds it.
        if self.stage.is_none_or(|stage| stage.proved.0 == 0) {
            let of_bases = self.bases.as_slice().par_iter().flat_map(|&base| divisors(base));
            sum.par_extend(
                of_bases.filter(|&n| n <= self.stop.0 && self.bases.is_fooled_by(n)).map(Exact),
            );
        }
        sum.extend(self.stage.and_then(|stage| stage.least));
        self.search().finish(sum);
        sum.truncate(if self.all { usize::MAX } else { 1 });
    }

    fn check(&self, part: &Self::Part) -> Result<(), String> {
        let least = self.stage.and_then(|stage| stage.least);
        let stray =
            part.iter().chain(&least).find(|&&n| n > self.stop || !self.bases.is_fooled_by(n.0));
        stray.map_or(Ok(()), |Exact(n)| Err(format!("{n} is not a failure of its bases and range")))
    }

    fn check_whole(&self, _sum: &Self::Part) -> Result<(), String> {
        self.stage.map_or(Ok(()), |_| Err("these shards are of only one stage of a search".into()))
    }

    fn next_stage(&self, result: &Self::Part) -> Option<Self> {
        let (Stage { side, to, proved, cleared, .. }, least) =
            (self.stage?, result.first().copied());
        let proved = if side == Side::Below { proved.0 } else { to.0 };
        let cleared = if side == Side::Above { cleared.0 } else { to.0 };
        let bound = least.map_or(self.stop.0, |Exact(n)| n - 1);
        let (side, to) = if proved >= bound {
            return None;
        } else if cleared >= bound {
            (Side::Above, bound)
        } else if cleared / LAG / LAG >= proved {
            (Side::Above, cleared / LAG)
        } else {
            (Side::Below, cleared.saturating_mul(GROWTH).min(bound))
        };
        let stage =
            Stage { side, to: Exact(to), proved: Exact(proved), cleared: Exact(cleared), least };
        Some(Self { stage: Some(stage), ..self.clone() })
    }

    fn has_stage(&self, other: &Self) -> bool {
        let question = |job: &Self| (job.bases.clone(), job.stop, job.all, job.stage.is_some());
        question(self) == question(other)
    }

    fn so_far(&self) -> Option<String> {
        let Stage { proved: Exact(proved), least, .. } = self.stage?;
        let fails =
            least.map(|Exact(n)| format!(", and fails at {n} if not before")).unwrap_or_default();
        Some(format!("the set holds up to {proved}{fails}"))
    }

    fn priced_as(&self) -> Option<(Self, f64)> {
        self.stage.map(|_| (Self { stage: None, ..self.clone() }, REPEATED_WORK))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_sides_together_find_every_failure() {
        for bases in [&[2][..], &[2, 3], &[7, 9_780_504]] {
            let whole = Witness::new(Bases::new(bases).unwrap(), 1 << 36, true);
            let side = |side, to| {
                let stage =
                    Stage { side, to: Exact(to), proved: Exact(0), cleared: Exact(0), least: None };
                complete(
                    &Witness { stage: Some(stage), ..whole.clone() },
                    Shard::WHOLE,
                    Run::default(),
                )
            };
            let (below, above) = (side(Side::Below, 1 << 37), side(Side::Above, 1 << 36));
            let mut both =
                Vec::from_iter(below.iter().chain(&above).copied().filter(|&n| n <= whole.stop));
            both.sort();
            both.dedup();
            assert!(both == complete(&whole, Shard::WHOLE, Run::default()) && !above.is_empty());
        }
    }

    #[test]
    fn the_dear_side_never_passes_the_cheap_one_and_ends_at_the_bound() {
        for (stop, failure) in
            [(u64::MAX, None), (u64::MAX, Some(1 << 45 | 1)), (5, None), (1 << 30, None)]
        {
            let (mut job, mut proved) =
                (Some(Witness::new(Bases::default(), stop, false).in_stages()), 0);
            while let Some(current) = job {
                let stage = current.stage.unwrap();
                assert!(stage.proved.0 == proved && stage.to.0 > proved);
                assert!(stage.side != Side::Above || stage.to <= stage.cleared);
                proved = if stage.side == Side::Below { proved } else { stage.to.0 };
                let found =
                    failure.filter(|&n| n <= stage.to.0 || stage.least.is_some()).map(Exact);
                job = current.next_stage(&Vec::from_iter(found));
            }
            assert_eq!(proved, failure.map_or(stop, |n| n - 1));
        }
    }
}

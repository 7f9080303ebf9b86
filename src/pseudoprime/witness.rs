//! Finds where a set of Miller-Rabin bases fails.
//!
//! A *failure* of a set is an odd composite that a program with those bases calls prime. Most
//! failures are strong pseudoprimes to every base, as 2047 is to the set {2}. The order search finds
//! those. The others divide a base, which a program then skips: 15 is a failure of the set {15}.
//! They are found by trying every divisor of every base.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::found::Found;
use super::method::Method;
use super::plan::splits::{SPLITS, WITNESSES_OF_FORMAT_1};
use super::stage::{REPEATED_WORK, Stage};
use super::target::{Side, Target};
use crate::arith::factorize;
use crate::error::Result;
use crate::job::{self, Checkpoint, Description, Estimate, Job, Plan, Shard};
use crate::json::{Digits, ListOfDigits, OptionalDigits};
use crate::primality::{Bases, Test};
use crate::run::{Notice, Run};
use crate::simd::Backend;

/// The least odd composite up to `stop` that [fools](Test::is_fooled_skipping_bases) Miller-Rabin
/// to these bases, or `None` if the set holds up to there. The search is exhaustive. Its time depends
/// on the size of the answer, and on `stop` only if the set holds.
///
/// ```
/// use jimmy::primality::Bases;
/// use jimmy::pseudoprime::first_failure;
///
/// let bases = Bases::new(&[2, 7, 61])?;
/// assert_eq!(first_failure(&bases, u64::MAX, jimmy::Run::default())?, Some(4_759_123_141));
/// assert_eq!(first_failure(&bases, 1 << 32, jimmy::Run::default())?, None);
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn first_failure(bases: &Bases, stop: u64, run: Run<'_>) -> Result<Option<u64>> {
    Ok(Witness::least(bases.clone(), stop).solve(None, run)?.first().copied())
}

/// The search for the *failures* of a set of bases: the odd composites that
/// [fool](Test::is_fooled_skipping_bases) Miller-Rabin to them. It is a [`Job`], whose answer is the
/// ascending list of failures. That list is empty if the set holds up to the stop.
///
/// ```
/// use jimmy::primality::Bases;
/// use jimmy::pseudoprime::Witness;
/// use jimmy::{Run, job::Job};
///
/// let witness = Witness::all(Bases::new(&[31, 73])?, 20_000_000);
/// assert_eq!(witness.solve(None, Run::default())?, [9_080_191, 15_560_651]);
/// # Ok::<(), jimmy::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Witness {
    bases: Bases,
    #[serde(with = "Digits")]
    stop: u64,
    /// Whether every failure is wanted, and not only the least.
    all: bool,
    /// `solve` seeks the least failure in stages, and runs each stage as a job of its own. A job
    /// without a stage searches the whole range at once, as shards and `all` need.
    #[serde(skip_serializing_if = "Option::is_none")]
    stage: Option<Stage>,
}

/// One thing that a [`Witness`] search found: a failure, or that the set holds. Serde writes it as
/// `{"n":"2047","factors":["23","89"],"stop":"10000"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WitnessFinding {
    /// The failure, or `None` if the set holds up to the stop.
    #[serde(with = "OptionalDigits")]
    pub n: Option<u64>,
    /// The prime factors of the failure, ascending and with repeats.
    #[serde(with = "ListOfDigits")]
    pub factors: Vec<u64>,
    /// The last number of the range that was asked about.
    #[serde(with = "Digits")]
    pub stop: u64,
    /// The least base that the failure divides, if there is one. The failure passes that base only
    /// because a program skips it. Serde leaves this field out.
    #[serde(skip)]
    pub skipped_base: Option<u64>,
}

impl Witness {
    /// The search for the least failure up to `stop`, as [`first_failure`] runs it.
    pub fn least(bases: Bases, stop: u64) -> Self {
        Self { bases, stop, all: false, stage: None }
    }

    /// The search for every failure up to `stop`.
    pub fn all(bases: Bases, stop: u64) -> Self {
        Self { all: true, ..Self::least(bases, stop) }
    }

    /// The set of bases whose failures are sought.
    pub fn bases(&self) -> &Bases {
        &self.bases
    }

    /// The last number that is searched.
    pub fn stop(&self) -> u64 {
        self.stop
    }

    /// Whether every failure is sought, and not only the least.
    pub fn is_for_all(&self) -> bool {
        self.all
    }

    /// Describes `failures`, which is this job's answer. There is one finding for each failure. If
    /// there is no failure, a single finding says that the set holds.
    ///
    /// ```
    /// use jimmy::{primality::Bases, pseudoprime::Witness};
    ///
    /// let witness = Witness::least(Bases::new(&[350, 3_958_281_543])?, 1000);
    /// let finding = witness.findings(&[25]).next().unwrap();
    /// assert_eq!((finding.factors, finding.skipped_base), (vec![5, 5], Some(350)));
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn findings(&self, failures: &[u64]) -> impl Iterator<Item = WitnessFinding> {
        (0..failures.len().max(1)).map(|index| {
            let n = failures.get(index).copied();
            WitnessFinding {
                n,
                factors: n.map(factorize).unwrap_or_default(),
                stop: self.stop,
                skipped_base: n.and_then(|n| self.bases.first_skipped(n)),
            }
        })
    }

    fn test(&self) -> Test {
        Test::strong(self.bases.clone())
    }

    /// The least failure that the stages before this one found.
    fn earlier_failure(&self) -> Option<u64> {
        self.stage.and_then(|stage| stage.least)
    }
}

impl Job for Witness {
    type Answer = Vec<u64>;

    job::shard_methods!();

    fn solve_saving(&self, checkpoint: &Checkpoint, run: Run<'_>) -> Result<Vec<u64>> {
        let mut claim = checkpoint.claim(self, Shard::WHOLE);
        if self.all {
            return job::whole(self, Found::default(), &mut claim, run).map(Vec::from);
        }
        // Only the stage is read from the checkpoint here. `job::whole` reads the rest, and refuses a
        // checkpoint of another job.
        let saved = claim.saved_stage::<Self>(run).and_then(|saved| saved.stage);
        let mut stage = saved.unwrap_or(Stage::first(self.stop));
        loop {
            run.tell(Notice::Proved { up_to: stage.proved, failure: stage.least });
            let staged = Self { stage: Some(stage), ..self.clone() };
            let found = job::whole(&staged, Found::default(), &mut claim, run)?;
            let Some(next) = stage.next(found.0.first().copied(), self.stop) else {
                return Ok(found.into());
            };
            stage = next;
            claim.begin_next_stage(run);
        }
    }

    /// The estimate is for the worst case, in which the set holds up to the stop.
    fn estimate(&self, shard: Shard, run: Run<'_>) -> Estimate {
        let mut estimate = job::estimate(self, shard, run);
        if !self.all && shard == Shard::WHOLE {
            estimate.core_seconds *= REPEATED_WORK;
        }
        estimate
    }
}

impl Description for Witness {
    const COMMAND: &'static str = "jimmy witness";
    const FORMAT_1_PLANS: &'static [(&'static str, u32, &'static str)] = &WITNESSES_OF_FORMAT_1;
    type Subtotal = Found;

    fn splits(&self) -> RangeInclusive<u32> {
        SPLITS
    }

    fn plan(&self, split: u32, backend: Backend) -> Box<dyn Plan<Found> + '_> {
        let whole = 0..=self.stop;
        let range = self.stage.map_or(whole, |stage| stage.proved.min(stage.to)..=stage.to);
        let mut target = Target::new(range, self.test(), split, backend);
        target.side = self.stage.map_or(Side::Both, |stage| stage.side);
        Method::Orders.plan(target)
    }

    fn nothing(&self) -> Found {
        Found::default()
    }

    fn add(&self, sum: &mut Found, part: Found) {
        sum.add(part);
    }

    fn finish(&self, sum: &mut Found) {
        // No search finds the failures that divide a base. The first stage adds them for all stages.
        if self.stage.is_none_or(|stage| stage.proved == 0) {
            let divisors = self.test().fooling_divisors_of_bases();
            sum.0.extend(divisors.into_iter().filter(|&n| n <= self.stop));
        }
        sum.0.extend(self.earlier_failure());
        sum.finish();
        if !self.all {
            sum.0.truncate(1);
        }
    }

    fn check(&self, part: &Found) -> Result<(), String> {
        const WHAT: &str = "a failure of its bases and range";
        let test = self.test();
        let is_failure = |n| n <= self.stop && test.is_fooled_skipping_bases(n);
        part.check(WHAT, &is_failure)?;
        Found(Vec::from_iter(self.earlier_failure())).check(WHAT, &is_failure)
    }

    fn check_whole(&self, _sum: &Found) -> Result<(), String> {
        match self.stage {
            Some(_) => Err("these shards are of only one stage of a search".into()),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_sides_together_find_every_failure() {
        for (bases, bits) in [(&[2][..], 36), (&[2, 3], 40), (&[7, 9_780_504], 36)] {
            let whole = Witness::all(Bases::new(bases).unwrap(), 1 << bits);
            let solve = |job: &Witness| job.solve(None, Run::default()).unwrap();
            let side = |side, to| {
                let mut stage = Stage::first(0);
                stage.side = side;
                stage.to = to;
                solve(&Witness { stage: Some(stage), ..whole.clone() })
            };
            let mut both = side(Side::Below, 2 << bits);
            let above = side(Side::Above, 1 << bits);
            both.retain(|&n| n <= whole.stop());
            both.extend(&above);
            both.sort();
            both.dedup();
            assert!(both == solve(&whole) && !above.is_empty());
        }
    }
}

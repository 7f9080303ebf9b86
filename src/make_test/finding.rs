//! One attempt at a test: list the composites, find bases that reject them, and prove the result.

use super::base_lists::{BaseLists, on_any_list};
use super::census::Census;
use super::design::{Design, survives_division};
use super::limits::Limits;
use super::model::{Approach, WIDTHS};
use super::one_test;
use super::proof::prove;
use super::proved::{Evidence, Proof, ProvedTest, TestRecord};
use super::several_tests::{Completion, complete};
use super::sizing::Effort;
use crate::error::{AskedLimits, Result};
use crate::job::{self, Checkpoint, Job};
use crate::primality::Bases;
use crate::pseudoprime::Witness;
use crate::run::Run;

/// The search for the composites up to `max` that pass all the `bases`. As in the written code, a
/// composite passes a base that it divides.
pub(super) fn fixed_base_search(bases: &[u64], max: u64) -> Result<Witness> {
    Ok(Witness::all(Bases::new(bases)?, max))
}

/// How an attempt ended. Finding no table is not an error, since another attempt may follow.
#[allow(clippy::large_enum_variant, reason = "a request has only a few outcomes")]
pub(super) enum Outcome {
    Proved(ProvedTest),
    /// No hash gave a table for a single strong test.
    NoSingleTest,
    /// No table was found that rejects the composites which pass the fixed bases. Those composites
    /// have this [weight](super::sizing).
    TooHeavy {
        weight_bits: f64,
    },
}

/// The settings of one attempt.
#[derive(Clone, Copy)]
pub(super) struct Finder<'a> {
    /// The request, which the finished test records for its comment.
    pub(super) asked: AskedLimits,
    pub(super) is_fresh: bool,
    pub(super) limits: Limits,
    pub(super) effort: Effort,
    pub(super) run: Run<'a>,
}

impl Finder<'_> {
    /// Runs the approach's search, and makes a test from the composites that it lists.
    pub(super) fn by_search(self, approach: Approach, checkpoint: &Checkpoint) -> Result<Outcome> {
        match approach {
            Approach::EachBase { width, bytes } => self.single_test(width, bytes, checkpoint),
            Approach::FixedBases(bases) => {
                let search = fixed_base_search(bases, self.limits.max)?;
                let mut composites = search.solve_saving(checkpoint, self.run)?;
                composites.retain(|&n| survives_division(n));
                // After a search of one base, the test is limited to two strong tests, even if the
                // limits allow more. A test with more is left to the faster search of two bases.
                let tests = if bases.len() == 1 { 2 } else { self.limits.tests };
                let finder = Self { limits: Limits { tests, ..self.limits }, ..self };
                finder.several_tests(bases, &composites, Evidence::Search(bases.to_vec()))
            }
        }
    }

    fn single_test(self, width: u32, bytes: u64, checkpoint: &Checkpoint) -> Result<Outcome> {
        // A build with a different model may have begun the checkpoint with a different width.
        let begun = checkpoint.named_job::<BaseLists>();
        let width = begun.map(|job| job.width).filter(|it| WIDTHS.contains(it)).unwrap_or(width);
        let lists = job::solve(&BaseLists { max: self.asked.max, width }, checkpoint, self.run)?;
        let Some(design) = one_test::design(&lists, width, bytes, self.run)? else {
            return Ok(Outcome::NoSingleTest);
        };
        self.proved(design, &on_any_list(lists), Evidence::EachBaseTo((1 << width) - 1))
    }

    /// A test that begins with the fixed `bases`. The `composites` must be all those in the range
    /// that survive trial division and pass these bases.
    pub(super) fn several_tests(
        self,
        bases: &[u64],
        composites: &[u64],
        evidence: Evidence,
    ) -> Result<Outcome> {
        match complete(bases, composites, self.limits, self.effort, self.run)? {
            Completion::Found(design) => self.proved(design, composites, evidence),
            Completion::TooHeavy { weight_bits } => Ok(Outcome::TooHeavy { weight_bits }),
        }
    }

    /// Runs the finished test on the `composites`, and records what that proof covered.
    fn proved(self, design: Design, composites: &[u64], evidence: Evidence) -> Result<Outcome> {
        prove(&design, composites, self.run)?;
        let Self { asked, is_fresh, .. } = self;
        let max = asked.max;
        let census = evidence.fixed_bases().map(|bases| Census::of(bases, max, composites));
        let proof = Proof { max, evidence, composites: composites.len() as u64, census };
        let record = TestRecord { asked, is_fresh, made_by: None, proof, design, short_path: None };
        Ok(Outcome::Proved(ProvedTest(record)))
    }
}

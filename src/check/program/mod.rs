//! Judges a program. It is run on each round while the next round is made ready.
//!
//! - `command` describes the program, and `inputs` shuffles a round into the inputs of its runs.
//! - `runner` makes one run and grades it, through `process`, `start`, `orphans` and `stderr`.
//! - `examiner` runs a round, and follows up each run that went wrong.
//! - For that, `refit` seeks another format, `isolate` the cause of a bad run, and `hang` the cause of
//!   a timeout.

mod command;
mod examiner;
mod hang;
mod inputs;
mod isolate;
#[cfg(target_os = "linux")]
mod orphans;
mod process;
mod refit;
mod runner;
mod start;
mod stderr;

pub use self::command::Program;
use self::examiner::Examiner;
use self::runner::Runner;
use super::checker::Checker;
use super::hint::FormatChange;
use super::kill::Kill;
use super::request::Check;
use super::test_set::TestSet;
use super::verdict::Verdict;
use crate::error::Result;
use crate::judge::TextFormat;
use crate::run::Run;

impl Check<'_> {
    /// Judges a program.
    ///
    /// On Unix, the program's processor time is read from that of all the children of this process.
    /// So other children that end during the check count too.
    ///
    /// ```
    /// use jimmy::check::{Check, Fault, Problem, Program};
    ///
    /// # #[cfg(unix)] {
    /// let program = Program::new(["sed", "1d; s/.*/No/"], Program::DEFAULT_TIME_LIMIT);
    /// let verdict = Check::new(Problem::Prime).program(&program, jimmy::Run::default())?;
    /// let failure = verdict.failure.expect("2 is prime");
    /// assert_eq!((failure.fault, failure.n), (Fault::WrongAnswer, Some(2)));
    /// # }
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn program(self, program: &Program, run: Run<'_>) -> Result<Verdict> {
        let format = TextFormat::new(self.cases.problem, &program.format)?;
        let runner = Runner { program, format: format.clone(), run };
        let mut checker = Checker::new(self, format)?;
        if checker.check.tries_every_number() && checker.check.listener.is_some() {
            let seconds = runner.proof_seconds(&checker.range)?;
            checker.announce_proof(seconds)?;
        }
        let examiner = &Examiner::new(runner, checker.check.all, checker.time_cut);
        checker.run_overlapped(true, run, &|round| {
            let prepared = examiner.prepare(round)?;
            Ok(Box::new(move || examiner.try_round(prepared)))
        })
    }
}

impl TestSet {
    /// Whether a program is right on one input of these numbers. The set's own format is used, and not
    /// the program's. As on a judge, the run gets one time limit however long the input is.
    fn are_answered_by(&self, numbers: &[u128], program: &Program, run: Run<'_>) -> Result<bool> {
        let runner = Runner { program, format: self.format().clone(), run };
        let round = self.round_of(numbers);
        let input = Vec::from_iter(0..round.len() as u32);
        Ok(runner.trial_within(&round, input, program.time_limit)?.is_right())
    }
}

impl Kill {
    /// Runs `program` on the finished tests, and says whether they kill it. It must be the program that
    /// [`seek`](Self::seek) checked.
    ///
    /// A program that is random, or whose failure depends on the order, may pass although a number was
    /// found for it. A program that passed its check may fail, as when the input is too long for its array.
    ///
    /// A program that cannot answer at all is not killed by the tests, though it fails them. That is so
    /// if it uses another format. It is also so if no number was blamed, and it fails even on the least
    /// number of the tests alone, as `python3 misspelt.py` does.
    pub fn is_confirmed(&self, program: &Program, sets: &[TestSet], run: Run<'_>) -> Result<bool> {
        if let (Self::NotFound(verdict), Some(set)) = (self, sets.first())
            && let Some(failure) = &verdict.failure
        {
            let least = Vec::from_iter(set.numbers().min());
            // A limit on the numbers of a run is no other format. It may be the program's mistake.
            let has_other_format = (failure.hint.as_ref())
                .is_some_and(|hint| !matches!(hint.changes[..], [FormatChange::PerRun(_)]));
            if has_other_format || !set.are_answered_by(&least, program, run)? {
                return Ok(false);
            }
        }
        for set in sets {
            if !set.are_answered_by(&Vec::from_iter(set.numbers()), program, run)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

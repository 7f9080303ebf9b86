//! Judges a program: runs it on each round while the next is made ready.

mod command;
mod compare;
mod dialect;
mod isolate;
#[cfg(target_os = "linux")]
mod orphans;
mod process;

use std::time::Duration;

pub use self::command::Program;
use self::compare::{Judge, Staged};
use self::dialect::Dialect;
use super::problem::Problem;
use super::request::Check;
use super::round::Round;
use super::source::PROOF_ROUND_LEN;
use super::trial::Trial;
use super::verdict::Verdict;
use crate::error::Result;
use crate::run::Run;

const USUAL_TIME: Duration = Duration::from_secs(10);
/// A sample that takes this long, past the program's start, shows its pace.
const SAMPLE_SECONDS: f64 = 0.02;

impl Check<'_> {
    /// Judges a program, which is run once for each round.
    ///
    /// ```
    /// use std::time::Duration;
    /// use jimmy::check::{Check, Fault, Problem, Program};
    ///
    /// # #[cfg(unix)] {
    /// let program = Program::new(["sed", "1d; s/.*/No/"], Duration::from_secs(10));
    /// let verdict = Check::new(Problem::Prime).program(&program, jimmy::Run::default())?;
    /// assert!(verdict.failure.is_some_and(|it| (it.fault, it.n) == (Fault::WrongAnswer, Some(2))));
    /// # }
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn program(mut self, program: &Program, run: Run<'_>) -> Result<Verdict> {
        if self.is_open_ended() {
            self.time = Some(USUAL_TIME);
        }
        let dialect = Dialect::new(self.problem, program)?;
        let judge = Judge::new(program, &dialect, self.all, run);
        let mut trial = Trial::new(self)?;
        if trial.check.prove && trial.check.bases.is_none() && trial.check.listener.is_some() {
            let seconds = proof_seconds(&trial, &judge, run)?;
            trial.expect(seconds)?;
        }
        for rounds in trial.stages(run)? {
            let answer =
                |staged: Staged| judge.findings(&staged).map(|found| (staged.round, found));
            if !trial.run_stage(rounds.map(|round| judge.stage(round?)), answer, run)? {
                break;
            }
        }
        trial.verdict()
    }
}

/// Times the program on one number, and on more and more from the top of the range.
fn proof_seconds(trial: &Trial<'_>, judge: &Judge<'_>, run: Run<'_>) -> Result<f64> {
    let (problem, (min, max)) = (trial.check.problem, trial.range.clone().into_inner());
    let round_len = if problem == Problem::Prime { PROOF_ROUND_LEN } else { problem.round_len() };
    let seconds = |len: usize| {
        let first = max.saturating_sub(len as u128 - 1).max(min);
        judge.seconds(&judge.stage(Round::every(problem, first, max, run.backend))?)
    };
    let (numbers, start) = ((max - min + 1) as f64, seconds(1)?);
    let (mut len, mut sample) = (1, 0.0);
    while sample < SAMPLE_SECONDS && len < round_len && ((20 * len) as f64) < numbers {
        len = (20 * len).min(round_len);
        sample = (seconds(len)? - start).max(0.0);
    }
    Ok((numbers / round_len as f64).ceil() * start + numbers / len as f64 * sample)
}

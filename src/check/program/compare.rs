//! Compares a program's output for a round with the right one, and names its faults.

use std::fs::File;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use rayon::prelude::*;

use super::command::Program;
use super::dialect::Dialect;
use super::process::{End, Outcome, staged};
use crate::check::round::Round;
use crate::check::trial::Findings;
use crate::check::verdict::{Failure, Fault};
use crate::error::Result;
use crate::run::Run;
use crate::text::counted;

/// Output may be this many times the right one's length, and this much more, before it is
/// taken for endless.
const OUTPUT_FACTOR: usize = 4;
const OUTPUT_MARGIN: usize = 1 << 20;
/// Each crash or timeout costs more runs, so a check for all failures gives up after so many
/// crashes, where a timeout counts as several.
const MOST_CRASHES: usize = 50;
const CRASHES_IN_A_TIMEOUT: usize = 10;

/// A round whose input and right output are made.
pub(super) struct Staged {
    pub(super) round: Round,
    input: File,
    right_output: String,
}

pub(super) struct Judge<'a> {
    pub(super) program: &'a Program,
    dialect: &'a Dialect,
    pub(super) is_for_all: bool,
    crashes: AtomicUsize,
    run: Run<'a>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        program: &'a Program,
        dialect: &'a Dialect,
        is_for_all: bool,
        run: Run<'a>,
    ) -> Self {
        Self { program, dialect, is_for_all, crashes: AtomicUsize::new(0), run }
    }

    pub(super) fn stage(&self, round: Round) -> Result<Staged> {
        let input = staged(&self.dialect.input(&round, 0..round.len()))?;
        Ok(Staged { input, right_output: self.dialect.right_output(&round, 0..round.len()), round })
    }

    /// The time limit for so many numbers.
    pub(super) fn limit(&self, len: usize) -> Duration {
        let rounds = len.div_ceil(self.dialect.problem.round_len()).max(1);
        self.program.time_limit.saturating_mul(rounds as u32)
    }

    fn run_staged(&self, staged: &Staged, limit: Duration) -> Result<Outcome> {
        let most_bytes =
            OUTPUT_FACTOR * staged.right_output.len() + OUTPUT_MARGIN + 16 * staged.round.len();
        self.program.run(&staged.input, limit, most_bytes, self.run)
    }

    /// Runs the program on a part of a round.
    pub(super) fn run(
        &self,
        round: &Round,
        places: Range<usize>,
        limit: Duration,
    ) -> Result<Outcome> {
        let right_len = self.dialect.right_output(round, places.clone()).len();
        let most_bytes = OUTPUT_FACTOR * right_len + OUTPUT_MARGIN + 16 * places.len();
        self.program.run(&staged(&self.dialect.input(round, places))?, limit, most_bytes, self.run)
    }

    /// How long the program takes, whether or not it is right.
    pub(super) fn seconds(&self, staged: &Staged) -> Result<f64> {
        Ok(self.run_staged(staged, self.program.time_limit)?.time.as_secs_f64())
    }

    pub(super) fn on(&self, fault: Fault, round: &Round, place: usize) -> Failure {
        Failure::on(fault, round, place, self.dialect.right_answer(round, place).into())
    }

    /// The answers in the output. Unless the program ended by itself, its last line may be cut short.
    pub(super) fn answers<'b>(&self, outcome: &'b Outcome) -> Vec<&'b str> {
        let whole_lines = outcome.stdout.rsplit_once('\n').map_or("", |(lines, _)| lines);
        self.dialect.answers_in(if outcome.end.is_success() {
            &outcome.stdout
        } else {
            whole_lines
        })
    }

    pub(super) fn findings(&self, staged: &Staged) -> Result<Findings> {
        let (round, mut findings) = (&staged.round, Findings::default());
        let outcome = self.run_staged(staged, self.limit(round.len()))?;
        if outcome.end.is_success() && outcome.stdout == staged.right_output {
            return Ok(findings);
        }
        let mut rest = self.read(round, 0..round.len(), &outcome, &mut findings)?;
        while !rest.is_empty() && self.goes_on(&findings) {
            let outcome = self.run(round, rest.clone(), self.limit(rest.len()))?;
            rest = self.read(round, rest, &outcome, &mut findings)?;
        }
        Ok(findings)
    }

    pub(super) fn goes_on(&self, findings: &Findings) -> bool {
        !findings.is_final && (self.is_for_all || findings.failures.is_empty())
    }

    /// Adds the faults of one run, and returns the places that it leaves untried.
    fn read(
        &self,
        round: &Round,
        places: Range<usize>,
        outcome: &Outcome,
        findings: &mut Findings,
    ) -> Result<Range<usize>> {
        let answers = self.answers(outcome);
        let (answered, end) = (places.end.min(places.start + answers.len()), places.end);
        let is_wrong =
            |&(place, given): &(usize, &&str)| *given != self.dialect.right_answer(round, place);
        let mut wrong = Vec::from_iter(places.clone().zip(&answers).filter(is_wrong));
        if wrong.is_empty() && answers.len() == places.len() && outcome.end.is_success() {
            return Ok(end..end);
        }
        let advice = (places.len() == round.len())
            .then(|| self.dialect.advice(round, &outcome.stdout))
            .flatten();
        if matches!(outcome.end, End::TooMuchOutput) {
            wrong.clear();
        } else if !self.is_for_all || advice.is_some() {
            wrong.truncate(1);
        }
        let failure = |&(place, given): &(usize, &&str)| {
            self.on(Fault::WrongAnswer, round, place).given(given)
        };
        findings.failures.par_extend(wrong.par_iter().map(failure));

        let [given, asked] = [(answers.len(), "answer"), (places.len(), "number")]
            .map(|(count, thing)| counted(count as u64, thing));
        let gave = format!("{given} for {asked}");
        let (failure, culprit) = match outcome.end {
            _ if !wrong.is_empty() && (!self.is_for_all || advice.is_some()) => (None, None),
            End::TooMuchOutput => {
                let detail = format!("it was stopped after {} bytes", outcome.stdout.len());
                (Some(Failure::new(Fault::EndlessOutput).with_detail(detail)), None)
            }
            End::OutOfTime => self
                .timeout(round, places.clone(), answered, &gave)
                .map(|(it, at)| (Some(it), at))?,
            End::Exited(status) if !status.success() => {
                let is_right = self.dialect.answers_in(&outcome.stdout)
                    == self.dialect.answers_in(&self.dialect.right_output(round, places.clone()));
                self.crash(round, places.clone(), outcome, is_right)
                    .map(|(it, at)| (Some(it), at))?
            }
            _ if answered < end => {
                let missing = self.on(Fault::MissingOutput, round, answered);
                (Some(missing.with_detail(format!("it gave {gave}"))), Some(answered))
            }
            _ => match answers.get(places.len()) {
                Some(extra) => (
                    Some(
                        Failure::new(Fault::ExtraOutput)
                            .given(extra)
                            .with_detail(format!("it gave {gave}")),
                    ),
                    None,
                ),
                None => return Ok(end..end),
            },
        };
        // Output that was still in a buffer is lost, so the numbers before the culprit are run again.
        let lost = answered..culprit.unwrap_or(answered);
        let is_timeout = matches!(outcome.end, End::OutOfTime);
        let cost = if is_timeout { CRASHES_IN_A_TIMEOUT } else { 1 };
        let is_too_many = self.crashes.fetch_add(cost, Relaxed) + cost >= MOST_CRASHES;
        if !lost.is_empty() && !is_too_many && (self.is_for_all || !is_timeout) {
            let earlier = self.run(round, lost.clone(), self.limit(lost.len()))?;
            self.read(round, lost, &earlier, findings)?;
        }
        if self.goes_on(findings) {
            findings.failures.extend(failure);
        }
        if let Some((advice, last)) = advice.as_ref().zip(findings.failures.last_mut()) {
            last.detail = Some(
                last.detail.iter().fold(advice.clone(), |advice, it| format!("{it}\n{advice}")),
            );
        }
        findings.is_final |= culprit.is_none() || advice.is_some() || is_too_many;
        Ok(culprit.map_or(end, |place| place + 1)..end)
    }
}

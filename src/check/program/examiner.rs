//! Runs the program on a round, and follows up each run that went wrong.
//!
//! A number is blamed if the program also fails when that number is its whole input. Otherwise the cause
//! is something else: the format, the count of the numbers, their order, or chance. More runs tell those
//! apart. If the cause is chance, the number that got the wrong answer is blamed after all, with a remark
//! that says so.
//!
//! Of the wrong answers of one run, only the one with the least number is tried alone. If the user asked
//! for all failures, the others are listed as they were seen. docs/internals/hard-cases.md has the steps.

use std::sync::Mutex;
use std::time::Duration;

use super::hang::HangSearch;
use super::inputs;
use super::isolate::{Boundary, Fails, limit_per_run, shortest_beginning, shrink};
use super::refit;
use super::runner::{Grade, PreparedInput, Runner, Trial, WrongLine};
use crate::cases::{Case, ROUND_LEN};
use crate::check::failure::{Failure, Fault};
use crate::check::findings::{Findings, Status, TimeCut};
use crate::check::hint::FormatHint;
use crate::check::questions::Answers;
use crate::check::round::{Role, Round};
use crate::error::Result;
use crate::judge::{Answer, TextFormat};
use crate::run::{locked, map_in_parallel};
use crate::text::{counted, quoted};

/// Each crash costs a dozen or more runs to isolate. So a check for all failures gives up after
/// this many crashes.
const MAX_CRASHES: usize = 50;
/// A timeout costs several time limits to isolate, so it counts as this many crashes.
const CRASHES_PER_TIMEOUT: usize = 10;
/// After a failure, at most this many more runs try the smaller numbers that the round has left. That is
/// enough for a whole round, unless a run has fewer than 100 numbers.
const MAX_RUNS_ON_SMALLER: usize = 100;
/// Wrong answers in an input of at most this many numbers are never put down to its length. A program
/// that forgets to reset a variable is right on one number and wrong on two. Advising it to take one
/// number in each run would hide that mistake.
const MAX_SHORT_INPUT: usize = 10;
/// How many copies of one number show whether its answer is random. A test with five random bases is
/// wrong on about one copy in 1,000 of a product p(2p-1).
const MAX_COPIES: usize = 5000;

/// What all the rounds of a check share.
pub(super) struct Examiner<'a> {
    runner: Runner<'a>,
    /// Whether the check is for [all](crate::check::Check::all) failures.
    goes_past_failures: bool,
    time_cut: Option<TimeCut>,
    totals: Mutex<Totals>,
}

/// What the runs of all the rounds have come to so far.
#[derive(Default)]
struct Totals {
    processor_time: Duration,
    numbers: u64,
    /// A timeout adds [`CRASHES_PER_TIMEOUT`], and any other broken run adds 1.
    crashes: usize,
    has_sought_format: bool,
}

/// A round that has been cut into inputs. The first is ready to run.
pub(super) struct PreparedRound {
    round: Round,
    first_input: PreparedInput,
    first_len: usize,
    other_inputs: Vec<Vec<u32>>,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(
        runner: Runner<'a>,
        goes_past_failures: bool,
        time_cut: Option<TimeCut>,
    ) -> Self {
        Self { runner, goes_past_failures, time_cut, totals: Mutex::default() }
    }

    pub(super) fn prepare(&self, round: Round) -> Result<PreparedRound> {
        let mut other_inputs = inputs::of_round(&round, &self.runner.format);
        let first = other_inputs.remove(0);
        let first_len = first.len();
        let first_input = self.runner.prepare(&round, first)?;
        Ok(PreparedRound { round, first_input, first_len, other_inputs })
    }

    pub(super) fn try_round(&self, prepared: PreparedRound) -> Result<Answers> {
        let PreparedRound { round, first_input, first_len, other_inputs } = prepared;
        let runner = &self.runner;
        let mut inquiry =
            Inquiry { examiner: self, runner, round: &round, findings: Findings::new(&round) };
        let first = runner.prepared_trial(first_input, runner.time_limit(first_len))?;
        if round.role == Role::Zero {
            inquiry.add_zero(&first);
        } else {
            let mut goes_on = inquiry.add_planned(first)?;
            for input in other_inputs {
                goes_on = goes_on && inquiry.add_planned(runner.trial(&round, input)?)?;
            }
            if !self.goes_past_failures && round.role != Role::Listed {
                inquiry.try_smaller_numbers()?;
            }
        }
        let mut findings = inquiry.findings;
        findings.conclude(&round, self.goes_past_failures);
        Ok(Answers { round, findings })
    }
}

/// The findings of one round, as its runs reveal them.
struct Inquiry<'a> {
    examiner: &'a Examiner<'a>,
    runner: &'a Runner<'a>,
    round: &'a Round,
    findings: Findings,
}

impl Inquiry<'_> {
    /// Only the answer yes is wrong for 0. Anything else that is not the answer no becomes a note.
    fn add_zero(&mut self, trial: &Trial) {
        let yes = self.runner.format.line(1, 0, Answer::Decision(true));
        let answers = self.runner.answers(trial);
        if trial.is_right() {
            self.findings.statuses[0] = Status::Right;
        } else if let Some(line) = trial.least_wrong(self.round).filter(|line| line.given == yes) {
            self.add_wrong_lines(trial, &[line]);
            self.findings.slowest_run = Some(trial.outcome.time);
        } else if let (Grade::Wrong(_), [answer]) = (&trial.grade, &answers[..]) {
            self.findings.note = Some(format!("it printed {}", quoted(answer)));
        } else {
            let detail = self.runner.failure_of(self.round, trial).and_then(|it| it.detail);
            self.findings.note = detail.map(|detail| detail.replace('\n', "; "));
        }
    }

    /// Records a run on one of the inputs into which the round was cut. If that run failed, this may start
    /// more runs to find the cause. It returns whether the round goes on.
    fn add_planned(&mut self, trial: Trial) -> Result<bool> {
        self.findings.processor_time += trial.outcome.processor_time;
        self.findings.slowest_run = self.findings.slowest_run.max(Some(trial.outcome.time));
        let different_numbers = self.different_numbers(&trial.input);
        let is_out_of_time = {
            let mut totals = locked(&self.examiner.totals);
            totals.processor_time += trial.outcome.processor_time;
            totals.numbers += different_numbers as u64;
            self.examiner
                .time_cut
                .is_some_and(|cut| cut.is_reached(totals.processor_time, totals.numbers))
        };
        if trial.is_right() && different_numbers == self.round.len() {
            // This run had the whole round, as each run of a proof does. Marking its numbers one by one
            // would add 2% to the time of a proof.
            self.findings.statuses.fill(Status::Right);
        } else if trial.is_right() {
            self.mark_right(&trial.input);
        } else if !self.add_other_format(&trial)? {
            let input = trial.input.clone();
            self.examine(trial)?;
            while self.examiner.goes_past_failures && !self.findings.is_final {
                let untried = self.untried(&input);
                if untried.is_empty() {
                    break;
                }
                self.examine(self.runner.trial(self.round, untried)?)?;
            }
        }
        Ok(self.wants_more_failures() && !is_out_of_time)
    }

    /// How many different numbers an input has. Only the first round repeats any.
    fn different_numbers(&self, input: &[u32]) -> usize {
        if self.round.role == Role::First { self.untried(input).len() } else { input.len() }
    }

    /// Tries the numbers of the round that are below the least failure, and that no run has answered.
    fn try_smaller_numbers(&mut self) -> Result<()> {
        let per_run =
            if self.round.len() > ROUND_LEN { usize::MAX } else { self.runner.format.per_run() };
        for _ in 0..MAX_RUNS_ON_SMALLER {
            let least = self.findings.failures.iter().filter_map(|failure| failure.n).min();
            let Some(least) = least.filter(|_| !self.findings.is_final) else { break };
            let all = 0..self.round.len() as u32;
            let smaller = Vec::from_iter(all.filter(|&index| self.number(index) < least));
            let mut input = self.untried(&smaller);
            input.truncate(per_run);
            if input.is_empty() {
                break;
            }
            self.examine(self.runner.trial(self.round, input)?)?;
        }
        Ok(())
    }

    fn number(&self, index: u32) -> u128 {
        self.round.number(index as usize)
    }

    /// Keeps the `indices` whose numbers no run has answered yet, and sorts them by those numbers.
    fn untried(&self, indices: &[u32]) -> Vec<u32> {
        let is_untried = |&index: &u32| self.findings.statuses[index as usize] == Status::Untried;
        self.round.ascending(indices.iter().copied().filter(is_untried).collect())
    }

    fn wants_more_failures(&self) -> bool {
        !self.findings.is_final
            && (self.examiner.goes_past_failures || self.findings.failures.is_empty())
    }

    fn mark_right(&mut self, input: &[u32]) {
        for &index in input {
            let status = &mut self.findings.statuses[index as usize];
            if *status == Status::Untried {
                *status = Status::Right;
            }
        }
    }

    /// Adds a failure that no one number causes. It ends the check.
    fn end_with(&mut self, failure: Option<Failure>) {
        self.findings.failures.extend(failure);
        self.findings.is_final = true;
    }

    /// At the check's first bad run, seeks a format that the program's output would fit. If there is
    /// one, that run is the only failure, and this returns true.
    fn add_other_format(&mut self, trial: &Trial) -> Result<bool> {
        let was_sought =
            std::mem::replace(&mut locked(&self.examiner.totals).has_sought_format, true);
        if was_sought || trial.is_timeout() {
            return Ok(false);
        }
        let Some(format) = refit::other_format(self.runner, self.round, trial)? else {
            return Ok(false);
        };
        // The least wrong number is run alone, so that `{case}` is 1 in its line. That run is the one
        // that is shown, if its line is wrong too.
        let least = trial.least_wrong(self.round).map(|line| vec![trial.input[line.place]]);
        let alone = least.map(|input| self.runner.trial(self.round, input)).transpose()?;
        let alone = alone.filter(|alone| matches!(alone.grade, Grade::Wrong(_)));
        self.end_with_hint(alone.as_ref().unwrap_or(trial), &format);
        Ok(true)
    }

    fn end_with_hint(&mut self, trial: &Trial, fitting: &TextFormat) {
        let hint = FormatHint::between(&self.runner.format, fitting);
        let failure = self.runner.failure_of(self.round, trial).map(|mut failure| {
            if failure.fault == Fault::WrongAnswer {
                failure.detail = None;
            } else if let (None, Some(first)) = (&failure.given, self.runner.answers(trial).first())
            {
                failure.add_detail(&format!("its first line was {}", quoted(first)));
            }
            Failure { hint, why: None, ..failure }
        });
        self.end_with(failure);
    }

    /// Finds out what a trial shows. That settles at least one more number, or ends the check.
    fn examine(&mut self, trial: Trial) -> Result<()> {
        match trial.grade {
            _ if self.findings.is_final => {}
            Grade::Right => self.mark_right(&trial.input),
            Grade::Wrong(_) => self.examine_wrong(trial)?,
            Grade::Broken(Fault::Timeout) => self.examine_timeout(&trial)?,
            Grade::Broken(Fault::Crash) if self.runner.has_right_output(self.round, &trial) => {
                let failure = self.runner.failure_of(self.round, &trial);
                let finding = "its answers were right, but its exit code was not";
                self.end_with(failure.map(|failure| failure.with_detail(finding)));
            }
            Grade::Broken(_) => self.isolate(trial, Trial::is_broken)?,
        }
        Ok(())
    }

    /// The least wrong number is tried alone. If it is right then, the whole input is tried again, which
    /// shows whether the program is random.
    fn examine_wrong(&mut self, trial: Trial) -> Result<()> {
        let Grade::Wrong(lines) = &trial.grade else { return Ok(()) };
        let lines = Vec::from_iter(lines);
        let Some(least) = trial.least_wrong(self.round) else { return Ok(()) };
        let is_wrong_alone = trial.input.len() == 1 || {
            let alone = self.runner.trial(self.round, vec![trial.input[least.place]])?;
            matches!(alone.grade, Grade::Wrong(_))
        };
        if is_wrong_alone {
            self.add_wrong_lines(&trial, &lines);
        } else if self.runner.trial(self.round, trial.input.clone())?.grade != trial.grade {
            let remark =
                "the same input got other answers on another run, so it seems to be random";
            self.add_random_failures(&trial, &lines, remark);
        } else if let Some(remark) = self.remark_on_copies(trial.input[least.place])? {
            self.add_random_failures(&trial, &lines, &remark);
        } else {
            self.isolate(trial, |trial| !trial.is_right())?;
        }
        Ok(())
    }

    /// Runs the program on many copies of one number. If it is wrong on just a few of them, this returns
    /// words that say so. C's `rand` with no `srand` causes that: every run has the same random bases.
    fn remark_on_copies(&self, index: u32) -> Result<Option<String>> {
        let copies = MAX_COPIES.min(self.runner.format.per_run());
        let Grade::Wrong(lines) = self.runner.trial(self.round, vec![index; copies])?.grade else {
            return Ok(None);
        };
        let wrong = lines.len();
        Ok((3 * wrong <= copies).then(|| {
            format!(
                "its answers depend on the order, as random ones with a fixed seed do: it was wrong on \
                 {wrong} of {copies} copies of {} in one input, first on copy {}",
                self.number(index),
                lines[0].place + 1
            )
        }))
    }

    fn add_random_failures(&mut self, trial: &Trial, lines: &[&WrongLine], remark: &str) {
        let old_len = self.findings.failures.len();
        self.add_wrong_lines(trial, lines);
        for failure in &mut self.findings.failures[old_len..] {
            failure.add_detail(remark);
        }
    }

    /// Marks every number of a trial that gave one answer for each. Unless every failure is wanted, only
    /// the least wrong number is described.
    fn add_wrong_lines(&mut self, trial: &Trial, lines: &[&WrongLine]) {
        let mut new_lines = Vec::new();
        for &line in lines {
            let status = &mut self.findings.statuses[trial.input[line.place] as usize];
            if *status == Status::Untried || *status == Status::Right {
                *status = Status::WrongAnswer;
                new_lines.push(line);
            }
        }
        self.mark_right(&trial.input);
        if !self.examiner.goes_past_failures {
            new_lines = Vec::from_iter(trial.least_wrong(self.round));
        }
        // Saying why a number is hard means factoring it, which is worth doing in parallel.
        let Self { runner, round, .. } = *self;
        let failures = map_in_parallel(new_lines, |line| runner.wrong_answer(round, trial, line));
        self.findings.failures.extend(failures);
    }

    /// Finds the cause of a trial that `fails`. Its numbers are run in ascending order, where the
    /// shortest failing beginning ends at the least number that is to blame.
    fn isolate(&mut self, trial: Trial, fails: Fails) -> Result<()> {
        let Self { runner, round, .. } = *self;
        let ascending = round.ascending(trial.input.clone());
        let sorted = runner.trial(round, ascending.clone())?;
        if sorted.is_timeout() {
            return self.examine_timeout(&sorted);
        }
        if !fails(&sorted) {
            self.examine(sorted)?;
            return self.add_dependent_failure(trial, fails);
        }
        let Boundary { passing, failing } = shortest_beginning(runner, round, sorted, fails)?;
        if let Some(passing) = passing {
            self.examine(passing)?;
        }
        if !self.would_show_failure_on(&failing.input) {
            return Ok(());
        }
        let len = failing.input.len();
        let alone = runner.trial(round, vec![ascending[len - 1]])?;
        if !alone.is_right() {
            return self.add_culprit(&alone, &ascending[len..]);
        }
        if (failing.is_broken() || len > MAX_SHORT_INPUT)
            && let Some(limit) = limit_per_run(runner, round, &ascending, len, fails)?
        {
            return self.add_limit_per_run(&failing, limit);
        }
        self.add_dependent_failure(failing, fails)
    }

    /// Whether a failure on a number of `input` would be shown. It would not if the check has ended, or
    /// if only the least failure is wanted and a smaller one is known.
    fn would_show_failure_on(&self, input: &[u32]) -> bool {
        let largest = input.iter().map(|&index| self.number(index)).max();
        let is_least = self.findings.failures.iter().all(|failure| failure.n > largest);
        !self.findings.is_final && (self.examiner.goes_past_failures || is_least)
    }

    /// Adds the failure of a trial on a single number. `larger` has the larger numbers of its input.
    fn add_culprit(&mut self, alone: &Trial, larger: &[u32]) -> Result<()> {
        let Self { runner, round, .. } = *self;
        if let Some(line) = alone.least_wrong(round) {
            self.add_wrong_lines(alone, &[line]);
            return Ok(());
        }
        let Some(mut failure) = runner.failure_alone(round, alone) else { return Ok(()) };
        // If the next ordinary number fails too, the cause is not what makes this number hard.
        let index = alone.input[0] as usize;
        let is_alike = |&&other: &&u32| {
            let other = other as usize;
            round.is_prime(other) == round.is_prime(index)
                && Case::is_ordinary_family(round.family(other))
        };
        if !alone.is_timeout()
            && let Some(&ordinary) = larger.iter().find(is_alike).or(larger.last())
            && runner.trial(round, vec![ordinary])?.grade == alone.grade
        {
            if runner.trial(round, Vec::new())?.grade == alone.grade {
                let finding = "it does that even on an input with no number";
                self.end_with(runner.failure_of(round, alone).map(|it| it.with_detail(finding)));
                return Ok(());
            }
            failure.why = None;
            failure.add_detail(&format!("it does the same on {}", self.number(ordinary)));
        }
        self.findings.statuses[index] = Status::OtherFault;
        self.findings.failures.push(failure);
        self.count_broken_run(alone);
        Ok(())
    }

    fn count_broken_run(&mut self, trial: &Trial) {
        let crashes = &mut locked(&self.examiner.totals).crashes;
        *crashes += if trial.is_timeout() { CRASHES_PER_TIMEOUT } else { 1 };
        self.findings.is_final |= *crashes >= MAX_CRASHES;
    }

    fn add_limit_per_run(&mut self, failing: &Trial, limit: usize) -> Result<()> {
        let format = &self.runner.format;
        let mut options = format.options().clone();
        options.per_run = Some(limit as u64);
        let hint = FormatHint::between(format, &TextFormat::new(format.problem(), &options)?);
        let numbers = counted(failing.input.len() as u64, "number");
        let finding = format!("it takes {numbers} in one run to cause that, whichever they are");
        let failure = self.runner.failure_of(self.round, failing).map(|failure| {
            let unnamed = Failure { detail: failure.detail, hint, ..Failure::new(failure.fault) };
            unnamed.with_detail(&finding)
        });
        self.end_with(failure);
        Ok(())
    }

    /// Adds the failure of a trial whose numbers do not fail one by one, with the shortest input that is
    /// found to show it.
    fn add_dependent_failure(&mut self, trial: Trial, fails: Fails) -> Result<()> {
        let Self { runner, round, .. } = *self;
        if !self.would_show_failure_on(&trial.input) {
            return Ok(());
        }
        let short = shrink(runner, round, trial, fails)?;
        if short.input.len() == 1 {
            return self.add_culprit(&short, &[]);
        }
        let Some(mut failure) = runner.failure_of(round, &short) else { return Ok(()) };
        if runner.trial(round, short.input.clone())?.grade != short.grade {
            failure.add_detail(
                "the same input fared otherwise on another run, so it seems to be random",
            );
        } else {
            let numbers = counted(short.input.len() as u64, "number");
            let has_repeat = round.ascending(short.input.clone()).len() < short.input.len();
            let repeat = if has_repeat { ", with a repeat among them" } else { "" };
            failure.add_detail(&format!("it takes {numbers} in one run to cause that{repeat}"));
            failure.depends_on_order = true;
            failure.input = String::from_utf8(runner.input_text(round, &short.input)).ok();
            failure.why = None;
        }
        self.end_with(Some(failure));
        Ok(())
    }

    /// Walks up from the least number of a trial that timed out, and examines each run on the way.
    fn examine_timeout(&mut self, trial: &Trial) -> Result<()> {
        let Self { runner, round, .. } = *self;
        let of_program =
            |finding: &str| runner.failure_of(round, trial).map(|it| it.with_detail(finding));
        if runner.has_right_output(round, trial) {
            self.end_with(of_program("its answers were right, but it did not end"));
            return Ok(());
        }
        let empty_run = runner.trial(round, Vec::new())?;
        // A program that reads one number and no count cannot be expected to cope with none.
        if empty_run.is_timeout() && trial.input.len() > 1 {
            self.end_with(of_program("it does not end even on an input with no number"));
            return Ok(());
        }
        if trial.input.len() == 1 {
            return self.add_culprit(trial, &[]);
        }

        let ascending = round.ascending(trial.input.clone());
        let old_failures = self.findings.failures.len();
        let mut search = HangSearch::new(runner, round, &ascending, empty_run.outcome.time);
        while let Some(probe) = search.next_trial()? {
            if probe.is_timeout() {
                return self.add_culprit(&probe, &[]);
            }
            self.examine(probe)?;
            if self.findings.failures.len() > old_failures && !self.wants_more_failures() {
                return Ok(());
            }
        }
        self.end_with(match search.timeout_on_largest_prime()? {
            Some(alone) => runner.failure_alone(round, &alone).map(|failure| {
                let finding =
                    "this is the largest prime of its input; smaller numbers may take too long too";
                Failure { why: None, ..failure.with_detail(finding) }
            }),
            None => of_program(
                "no number was found that takes so long by itself, so it may only be slow",
            ),
        });
        Ok(())
    }
}

//! A check under way: which rounds come next, what the earlier ones showed, and when to stop.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::{Duration, Instant};

use super::findings::TimeCut;
use super::questions::Answers;
use super::request::{Check, Event};
use super::round::Role;
use super::stages::{self, Stage};
use super::summary::Summary;
use super::verdict::{Cut, Proof, Verdict};
use crate::cases::{Cases, MAX_CASES, OPENING_ROUNDS, Order, ROUND_LEN, WHOLE_LIST_LEN};
use crate::error::{CheckError, Error, Result};
use crate::job::{Job, Shard};
use crate::judge::{Problem, TextFormat};
use crate::primality::Bases;
use crate::run::{HAS_CLOCK, Run};

/// How many numbers the opening rounds hold.
const OPENING_LEN: u64 = (OPENING_ROUNDS * ROUND_LEN) as u64;
/// The numbers of this many runs are tried however short the time is. For the problem `prime` those are
/// the opening rounds.
const LEAST_RUNS: u64 = 3;

/// How many numbers a problem's default list has.
fn default_list_len(problem: Problem) -> u64 {
    match problem {
        Problem::Jimmy => 2 * problem.numbers_per_run(),
        Problem::Prime => WHOLE_LIST_LEN,
        Problem::Factorize => ROUND_LEN as u64,
    }
}

pub(super) struct Checker<'a> {
    pub(super) check: Check<'a>,
    /// The range of the rounds. It leaves out 0 if that has a round of its own.
    pub(super) range: RangeInclusive<u128>,
    /// The format of the program. A function has the problem's usual format.
    format: TextFormat,
    /// Whether 0 has a round of its own.
    asks_zero: bool,
    /// Whether 0 counts in the verdict's range and in its total of numbers. At first that is so if the
    /// user's `min` is 0. It becomes true if 0 gets a wrong answer, and false if 0 gets no answer.
    counts_zero: bool,
    /// Whether the numbers are the user's list. [`Self::stages`] takes the list out of `check`.
    has_user_list: bool,
    pub(super) time_cut: Option<TimeCut>,
    /// If the user set a time, the moment at which that time has passed on the clock. A program that has
    /// finished the default list gets further rounds until then. It never cuts the default list short.
    deadline: Option<Instant>,
    processor_time: Duration,
    has_had_round: bool,
    /// The counts and the first failure so far.
    verdict: Verdict,
    summary: Summary,
}

impl<'a> Checker<'a> {
    /// Fails if the settings contradict each other.
    pub(super) fn new(check: Check<'a>, format: TextFormat) -> Result<Self> {
        let (min, max) = check.validated_range()?.into_inner();
        let has_user_list = check.list.is_some();
        let asks_zero = check.cases.problem == Problem::Prime
            && !has_user_list
            && check.cases.min.unwrap_or(0) == 0
            && max > 0;
        let time = check.time.filter(|_| !check.is_time_unused());
        let time_cut = TimeCut {
            time: time.unwrap_or(Check::DEFAULT_TIME),
            least_numbers: OPENING_LEN.min(LEAST_RUNS * format.per_run() as u64),
        };
        let has_fixed_end = check.cases.count.is_some() || check.prove || has_user_list;
        Ok(Self {
            range: min.max(asks_zero.into())..=max,
            format,
            asks_zero,
            counts_zero: asks_zero && min == 0,
            has_user_list,
            time_cut: (HAS_CLOCK && !has_fixed_end).then_some(time_cut),
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
            processor_time: Duration::ZERO,
            has_had_round: false,
            verdict: Verdict::new(check.all),
            summary: Summary::new(),
            check,
        })
    }

    /// The stages of the check, in order. A stage may take hours to yield its first round, so the
    /// caller must finish one stage before it asks the next for a round.
    pub(super) fn stages<'b>(&mut self, is_program: bool, run: Run<'b>) -> Result<Vec<Stage<'b>>>
    where
        'a: 'b,
    {
        let problem = self.check.cases.problem;
        let range = self.range.clone();
        if let Some(list) = self.check.list.take() {
            let (numbers, skipped_count) = list.open(is_program && self.format.has_count())?;
            self.verdict.skipped_count = skipped_count;
            return Ok(vec![stages::user_list(problem, numbers, range)]);
        }
        let mut stages = Vec::from_iter(self.asks_zero.then(stages::zero));
        let mut cases = self.check.cases.clone();
        cases.min = Some(*range.start());
        cases.own.retain(|case| range.contains(&case.n));
        if !self.check.prove {
            stages.push(self.hard_cases(&cases, self.hard_case_count(), run)?);
        } else if let Some(bases) = cases.bases.take() {
            // The last stage lists every composite that passes the bases, so the opening rounds need
            // not seek any.
            stages.push(self.hard_cases(&cases, OPENING_LEN, run)?);
            self.announce_search(&bases, run)?;
            stages.push(stages::passing_composites(bases, range, run));
        } else {
            stages.push(stages::every_number(&self.format, range, run));
        }
        Ok(stages)
    }

    fn hard_cases<'b>(&self, cases: &Cases, count: u64, run: Run<'b>) -> Result<Stage<'b>> {
        // The order within a round matters only if the time may end the check in that round.
        let is_cut_in_round = self.time_cut.is_some_and(|cut| cut.least_numbers < ROUND_LEN as u64);
        let order = if is_cut_in_round { Order::StrongestFirst } else { Order::Any };
        stages::hard_cases(cases, count, order, run.silent())
    }

    /// How many hard cases are to be made, apart from 0.
    fn hard_case_count(&self) -> u64 {
        match self.check.cases.count {
            // A crash on 0 is only a note, so a verdict must rest on at least one other number.
            Some(count) => (count - u64::from(self.counts_zero)).max(1),
            None if self.check.time.is_some() => u64::MAX,
            None => default_list_len(self.check.cases.problem),
        }
    }

    /// How many numbers the default list has in this range.
    fn list_len(&self) -> u64 {
        let width = (self.range.end() - self.range.start()).saturating_add(1);
        let len = width.min(default_list_len(self.check.cases.problem).into()) as u64;
        len + u64::from(self.counts_zero)
    }

    /// Tells the listener, if there is one, how long the search for pseudoprimes will take.
    fn announce_search(&mut self, bases: &Bases, run: Run<'_>) -> Result<()> {
        if self.check.listener.is_none() {
            return Ok(());
        }
        let search = stages::pseudoprime_search(bases, &self.range);
        let core_seconds = search.estimate(Shard::WHOLE, run.silent()).core_seconds;
        self.announce_proof(core_seconds / rayon::current_num_threads() as f64)
    }

    /// Tells the listener that the proof will take about this many seconds.
    pub(super) fn announce_proof(&mut self, seconds: f64) -> Result<()> {
        self.tell(Event::Expected(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
    }

    fn tell(&mut self, event: Event<'_>) -> Result<()> {
        match &mut self.check.listener {
            Some(listener) => listener(event).map_err(Error::Output),
            None => Ok(()),
        }
    }

    /// Adds the outcome of one round, and says whether the check goes on.
    pub(super) fn record(&mut self, answers: Answers) -> Result<ControlFlow<()>> {
        let Answers { round, findings } = answers;
        self.has_had_round = true;
        if round.role == Role::Zero {
            self.counts_zero =
                findings.tried() > 0 && self.counts_zero || !findings.failures.is_empty();
            self.verdict.numbers += u64::from(self.counts_zero);
            self.verdict.on_zero = findings.note.clone();
        } else {
            self.verdict.numbers += findings.tried();
            self.processor_time += findings.processor_time;
        }
        if self.has_user_list {
            for n in (0..round.len()).map(|index| round.number(index)) {
                let seen = &mut self.verdict.range;
                *seen = n.min(*seen.start())..=n.max(*seen.end());
            }
        }
        self.verdict.probable_primes += round.probable_primes;
        self.verdict.slowest_run = self.verdict.slowest_run.max(findings.slowest_run);
        if self.check.all {
            self.summary.add(&round, &findings.statuses);
        }
        for failure in findings.failures {
            self.verdict.failures += 1;
            self.tell(Event::Failure(&failure))?;
            self.verdict.failure.get_or_insert(failure);
        }
        self.verdict.gave_up = self.check.all && findings.is_final;

        let ends_at_failure = !self.check.all && self.verdict.failure.is_some();
        if ends_at_failure || findings.is_final || self.end_if_out_of_time() {
            return Ok(ControlFlow::Break(()));
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Whether the time is up. If the default list is then unfinished, that is noted in the verdict.
    fn end_if_out_of_time(&mut self) -> bool {
        let Some(cut) = self.time_cut else { return false };
        let numbers = self.verdict.numbers;
        let is_reached = cut.is_reached(self.processor_time, numbers);
        if numbers >= self.list_len() {
            return is_reached || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        }
        if is_reached {
            self.verdict.cut = Some(Cut { list_len: self.list_len(), time: cut.time });
        }
        is_reached
    }

    /// Ends the check. It fails if there was no number to try, which only the user's list can cause.
    pub(super) fn verdict(mut self) -> Result<Verdict> {
        let Cases { min, max, .. } = self.check.cases;
        if !self.has_had_round {
            return Err(CheckError::EmptyList { has_range: min.is_some() || max.is_some() }.into());
        }
        if self.counts_zero {
            self.range = 0..=*self.range.end();
        }
        let proof = self.proof();
        let range = if self.has_user_list { self.verdict.range.clone() } else { self.range };
        Ok(Verdict { proof, summary: self.summary.failed_rows(), range, ..self.verdict })
    }

    /// What the rounds have proved, if anything.
    fn proof(&self) -> Option<Proof> {
        if self.verdict.failure.is_some() || self.has_user_list {
            return None;
        }
        if self.check.prove
            && let Some(bases) = &self.check.cases.bases
        {
            return Some(Proof::Assuming(bases.clone()));
        }
        // The first MAX_CASES hard cases are distinct. So if they are as many as the range holds,
        // they are the whole range.
        let tried = self.verdict.numbers;
        let covers_range =
            tried <= MAX_CASES && u128::from(tried) > self.range.end() - self.range.start();
        let is_proved = (self.check.prove || covers_range) && self.verdict.probable_primes == 0;
        is_proved.then_some(Proof::EveryNumber)
    }
}

/// The work of trying one round, which runs on a thread of its own.
#[cfg(not(target_family = "wasm"))]
pub(super) type RoundTask<'t> = Box<dyn FnOnce() -> Result<Answers> + Send + 't>;

#[cfg(not(target_family = "wasm"))]
impl Checker<'_> {
    /// Runs the whole check. `prepare` turns each round into a task. While one task runs on another
    /// thread, this thread makes and prepares the next round.
    pub(super) fn run_overlapped<'t>(
        mut self,
        is_program: bool,
        run: Run<'_>,
        prepare: &dyn Fn(super::round::Round) -> Result<RoundTask<'t>>,
    ) -> Result<Verdict> {
        for stage in self.stages(is_program, run)? {
            let mut tasks = stage.map(|round| prepare(round?)).fuse();
            let mut next_task = None;
            let mut is_first = true;
            while let Some(task) = next_task.take().or_else(|| tasks.next()) {
                let answers = run_beside(task?, &mut || {
                    // Most wrong programs fail the first round. Their verdict should not wait for
                    // the making of the second.
                    if !is_first {
                        next_task = tasks.next();
                    }
                })?;
                is_first = false;
                if self.record(answers)?.is_break() {
                    return self.verdict();
                }
                self.report_progress(run);
            }
        }
        self.verdict()
    }

    /// Reports the fraction of the count, the default list or the time that is done. A proof has none
    /// of those, and its progress is reported by the stage that makes its rounds.
    fn report_progress(&self, run: Run<'_>) {
        let numbers = self.verdict.numbers as f64;
        if let Some(count) = self.check.cases.count {
            run.report(numbers / count as f64);
        } else if let Some(cut) = self.time_cut {
            let of_clock =
                self.deadline.map(|it| 1.0 - (it - Instant::now()).div_duration_f64(cut.time));
            let of_list = (numbers / self.list_len() as f64).min(of_clock.unwrap_or(1.0));
            run.report(of_list.max(self.processor_time.div_duration_f64(cut.time)));
        }
    }
}

/// Runs `task` on a new thread, and `meanwhile` on this one.
#[cfg(not(target_family = "wasm"))]
fn run_beside(task: RoundTask<'_>, meanwhile: &mut dyn FnMut()) -> Result<Answers> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, task);
        let thread = thread.map_err(|cause| CheckError::NoThread { cause })?;
        meanwhile();
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

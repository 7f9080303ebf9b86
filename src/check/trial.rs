//! A check under way: which rounds come next, and what the earlier ones showed.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::problem::Problem;
use super::request::{Check, Event};
use super::round::Round;
use super::source::{self, CONTEST_COUNT, Rounds};
use super::summary::Summary;
use super::verdict::{Failure, Proof, Verdict};
use crate::cases::{MOST_CASES, OPENING_ROUNDS, ROUND_LEN};
use crate::error::{Error, Result};
use crate::job::{Job, Shard};
use crate::run::Run;

const OPENING_LEN: u64 = (OPENING_ROUNDS * ROUND_LEN) as u64;
/// At ten million numbers a second, a proof of more would take over ten days.
const MOST_PROVED: u128 = 10_000_000_000_000;

pub(super) struct Trial<'a> {
    pub(super) check: Check<'a>,
    pub(super) range: RangeInclusive<u128>,
    is_of_list: bool,
    deadline: Option<Instant>,
    verdict: Verdict,
    summary: Summary,
    unproved: usize,
}

/// What one round showed.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) failures: Vec<Failure>,
    /// Whether to go on would tell nothing more, or take too long.
    pub(super) is_final: bool,
}

impl<'a> Trial<'a> {
    pub(super) fn new(check: Check<'a>) -> Result<Self> {
        let range = check.range()?;
        if check.prove && check.bases.is_none() && range.end() - range.start() >= MOST_PROVED {
            let why = "a proof can try at most 10^13 numbers; narrow the range, or name the bases that the test applies";
            return Err(Error::TooLarge(why.into()));
        }
        // In WebAssembly, asking for the time panics.
        let time = check.time.filter(|_| check.count.is_none());
        if cfg!(target_family = "wasm") && time.is_some() {
            return Err(Error::BadText("there is no clock here, so give a count".into()));
        }
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let (verdict, summary, unproved) = Default::default();
        Ok(Self {
            is_of_list: check.list.is_some(),
            check,
            range,
            deadline,
            verdict,
            summary,
            unproved,
        })
    }

    /// The rounds, in stages. A stage may take hours to begin, so it is not begun ahead of time.
    pub(super) fn stages<'b>(&mut self, run: Run<'b>) -> Result<Vec<Rounds<'b>>>
    where
        'a: 'b,
    {
        let (check, range) = (&mut self.check, self.range.clone());
        if let Some(list) = check.list.take() {
            return Ok(vec![source::listed(check.problem, list, range)]);
        }
        Ok(match check.bases.clone() {
            _ if !check.prove => {
                let usual = if check.problem == Problem::Jimmy { CONTEST_COUNT } else { u64::MAX };
                vec![source::hard(check, range, check.count.unwrap_or(usual), run.silent())?]
            }
            None => vec![source::every(check.problem, range, run)],
            Some(bases) => {
                // The search finds the set's own failures, so the opening rounds need not.
                let mut sample = Check::new(check.problem);
                sample.seed = check.seed;
                let opening = source::hard(&sample, range.clone(), OPENING_LEN, run.silent())?;
                if check.listener.is_some() {
                    let seconds = source::search(&bases, &range)
                        .estimate(Shard::WHOLE, run.silent())
                        .core_seconds;
                    self.expect(seconds / rayon::current_num_threads() as f64)?;
                }
                vec![opening, source::passing(bases, range, run)]
            }
        })
    }

    fn tell(&mut self, event: Event<'_>) -> Result<()> {
        self.check
            .listener
            .as_mut()
            .map_or(Ok(()), |listener| listener(event))
            .map_err(Error::Output)
    }

    pub(super) fn expect(&mut self, seconds: f64) -> Result<()> {
        self.tell(Event::Expected(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
    }

    /// Has another thread try each round while the next is made. Returns whether to go on.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn run_stage<T: Send>(
        &mut self,
        rounds: impl Iterator<Item = Result<T>>,
        answer: impl Fn(T) -> Result<(Round, Findings)> + Sync,
        run: Run<'_>,
    ) -> Result<bool> {
        // Most wrong programs fail the first round, so its verdict does not wait for the second's making.
        let (mut rounds, mut ahead, mut is_first) = (rounds.fuse(), None, true);
        while let Some(round) = ahead.take().or_else(|| rounds.next()) {
            let round = round?;
            let (round, findings) = std::thread::scope(|scope| {
                let running = std::thread::Builder::new().spawn_scoped(scope, || answer(round));
                let running = running
                    .map_err(|cause| Error::TooLarge(format!("cannot start a thread: {cause}")))?;
                ahead = if std::mem::take(&mut is_first) { None } else { rounds.next() };
                running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })?;
            if !self.record(&round, findings)? {
                return Ok(false);
            }
            match (self.check.count, self.deadline.zip(self.check.time)) {
                (Some(count), _) => run.report(self.verdict.numbers as f64 / count as f64),
                (_, Some((end, time))) => {
                    run.report(1.0 - (end - Instant::now()).div_duration_f64(time))
                }
                _ => {}
            }
        }
        Ok(true)
    }

    /// Returns whether to go on.
    pub(super) fn record(&mut self, round: &Round, findings: Findings) -> Result<bool> {
        self.verdict.numbers += round.len() as u64;
        self.unproved += round.unproved();
        if self.check.all {
            self.summary.add(round, findings.failures.iter().filter_map(|it| it.n.zip(it.family)));
        }
        for failure in findings.failures {
            self.verdict.failures += 1;
            self.tell(Event::Failure(&failure))?;
            self.verdict.failure.get_or_insert(failure);
        }
        self.verdict.gave_up = self.check.all && findings.is_final;
        let is_late = self.verdict.numbers >= OPENING_LEN
            && self.deadline.is_some_and(|it| Instant::now() >= it);
        Ok(!is_late && !findings.is_final && (self.check.all || self.verdict.failure.is_none()))
    }

    pub(super) fn verdict(self) -> Result<Verdict> {
        let Self { check, range, mut verdict, .. } = self;
        if verdict.numbers == 0 {
            let place = if check.min.or(check.max).is_some() { " of the range" } else { "" };
            return Err(Error::BadText(format!("the list holds no number{place}")));
        }
        // Hard cases never repeat up to this count, so as many as the range has are all of it.
        let is_whole = u128::from(verdict.numbers - 1) == range.end() - range.start()
            && verdict.numbers <= MOST_CASES;
        verdict.proof = match check.bases {
            _ if verdict.failure.is_some() || self.is_of_list => None,
            Some(bases) if check.prove => Some(Proof::Assuming(bases)),
            _ => ((check.prove || is_whole) && self.unproved == 0).then_some(Proof::EveryNumber),
        };
        (verdict.summary, verdict.range) = (self.summary.tallies(), Some(range));
        verdict.probable_primes = self.unproved as u64;
        Ok(verdict)
    }
}

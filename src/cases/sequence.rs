//! Puts the numbers of every source in one order, and drops repeats.
//!
//! | Step | Numbers |
//! |---|---|
//! | The first batch | The user's own. Then one round of `prime` and the problem's own families, strongest first. That round is the short round for the contest problem, and otherwise the first opening round. |
//! | The opening | The opening rounds of `prime` that are left |
//! | The liars | The 32-bit composites that have the most Miller-Rabin liars |
//! | The sweep | Every number up to 10^6, ascending |
//! | The rest | The later rounds of `prime` |
//!
//! For factoring, every round is mixed with that problem's families.
//!
//! The liars and the sweep are long, so they belong only to a sequence of the problem `prime` that
//! has at least [`WHOLE_LIST_LEN`] numbers. If the count covers a whole range of at most 10^7 numbers,
//! the sweep goes to the end of the range, for any problem, and ends the sequence.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rand::SeedableRng;

use super::case::Case;
use super::lists::{MAX_CASES, Random, check_count, interleave};
use super::prime::{OPENING_ROUNDS, ROUND_LEN, RoundMaker};
use super::request::Cases;
use super::{contest, factoring, greedy, liars, mistakes};
use crate::error::Result;
use crate::judge::Problem;
use crate::run::{Run, map_in_parallel};

/// How many numbers the default check of a primality test has. The liars and the sweep are fewer
/// than 1.2 million, so at least 3 million are left for the rounds of `prime`.
pub(crate) const WHOLE_LIST_LEN: u64 = 4_200_000;
/// The sweep ends here. Programs seldom sieve further before they turn to another method.
const SWEEP_END: u128 = 1_000_000;
/// How many cases one parallel task examines. A case takes some microseconds.
const CASES_PER_TASK: usize = 256;

/// Whether the caller cares about the order within the first batch.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    StrongestFirst,
    /// Any order will do. That spares the work of ordering, if the count takes the whole batch.
    Any,
}

/// The step that makes the next batch.
#[derive(Clone, Copy)]
enum Step {
    FirstBatch,
    Opening { rounds_left: usize },
    Liars,
    Sweep { next: u128 },
    Rest,
    Done,
}

/// An iterator over batches of cases. After an error, no more batches follow.
pub(crate) struct Sequence<'a> {
    cases: Cases,
    range: RangeInclusive<u128>,
    order: Order,
    run: Run<'a>,
    cases_left: u64,
    step: Step,
    rounds: RoundMaker<'a>,
    rng: Random,
    has_liars: bool,
    /// The last number of the sweep, if there is a sweep.
    sweep_end: Option<u128>,
    /// The numbers of the steps before the sweep. `rounds` keeps track of its own later numbers.
    given: HashSet<u128>,
}

impl Cases {
    /// Yields the cases in batches, of which the first is ordered strongest first. Most batches have about
    /// 10,000 cases. Each batch is made only when it is asked for. Without a count there are as many cases
    /// as one run of the problem has.
    pub fn batches<'a>(
        &self,
        run: Run<'a>,
    ) -> Result<impl Iterator<Item = Result<Vec<Case>>> + Send + use<'a>> {
        let count = self.count.unwrap_or(self.problem.numbers_per_run());
        check_count(count)?;
        Sequence::new(self, count, Order::StrongestFirst, run)
    }
}

impl<'a> Sequence<'a> {
    /// The first `count` cases. The count in `cases` is not used.
    pub(crate) fn new(cases: &Cases, count: u64, order: Order, run: Run<'a>) -> Result<Self> {
        let range = cases.range()?;
        cases.check_room(count)?;
        let has_liars = cases.problem == Problem::Prime && count >= WHOLE_LIST_LEN;
        let covers_range = range.end() - range.start() < count.min(MAX_CASES).into();
        let sweep_end = match covers_range {
            true => Some(*range.end()),
            false => has_liars.then_some(SWEEP_END.min(*range.end())),
        };
        let expected = if covers_range { 0 } else { count };
        Ok(Self {
            rounds: RoundMaker::new(range.clone(), cases.seed, cases.bases.clone(), expected, run),
            // `rounds` draws from the seed itself, so this source of random numbers needs another.
            rng: Random::seed_from_u64(!cases.seed),
            cases: cases.clone(),
            range,
            order,
            run,
            cases_left: count,
            step: Step::FirstBatch,
            has_liars,
            sweep_end,
            given: HashSet::new(),
        })
    }

    /// Takes one step. The batch may be empty.
    fn next_batch(&mut self) -> Result<Vec<Case>> {
        match self.step {
            Step::FirstBatch => {
                let rounds_left = match self.cases.problem {
                    Problem::Jimmy => OPENING_ROUNDS,
                    Problem::Prime | Problem::Factorize => OPENING_ROUNDS - 1,
                };
                self.step = Step::Opening { rounds_left };
                self.first_batch()
            }
            Step::Opening { rounds_left } => {
                self.step = match rounds_left {
                    1 => Step::Liars,
                    _ => Step::Opening { rounds_left: rounds_left - 1 },
                };
                let round = self.mixed_round()?;
                Ok(self.not_given_yet(round))
            }
            Step::Liars => {
                self.step = Step::Sweep { next: *self.range.start() };
                let liars =
                    if self.has_liars { liars::of_32_bits(&self.range) } else { Vec::new() };
                Ok(self.not_given_yet(liars))
            }
            Step::Sweep { next } => Ok(self.sweep_from(next)),
            Step::Rest => {
                let mut round = self.mixed_round()?;
                if round.is_empty() {
                    self.step = Step::Done;
                }
                round.retain(|case| Some(case.n) > self.sweep_end && !self.given.contains(&case.n));
                Ok(round)
            }
            Step::Done => Ok(Vec::new()),
        }
    }

    fn first_batch(&mut self) -> Result<Vec<Case>> {
        let own = std::mem::take(&mut self.cases.own);
        let mut batch = self.not_given_yet(own);

        let problem = self.cases.problem;
        let candidates = self.first_candidates()?;
        let mut candidates = self.not_given_yet(candidates);

        let wanted = (self.cases_left - batch.len() as u64).min(candidates.len() as u64) as usize;
        if wanted < candidates.len() || self.order == Order::StrongestFirst {
            let zoo = mistakes::Zoo::new(problem, &self.range);
            let chunks = map_in_parallel(candidates.chunks(CASES_PER_TASK), |chunk| {
                Vec::from_iter(chunk.iter().map(|case| zoo.exposed_by(case)))
            });
            let exposed = Vec::from_iter(chunks.into_iter().flatten());
            // The ordering draws from a copy of `rng`, so later batches do not depend on whether the
            // order was computed.
            let order = greedy::strongest_first(&exposed, wanted, &mut self.rng.clone());
            candidates = Vec::from_iter(order.into_iter().map(|index| candidates[index].clone()));
        }
        batch.extend(candidates);
        Ok(batch)
    }

    /// The cases of the first batch that are not the user's own, in no particular order.
    fn first_candidates(&mut self) -> Result<Vec<Case>> {
        let mut candidates = Vec::new();
        match self.cases.problem {
            // These are as many as one run has, so a test set of the default size takes them all.
            Problem::Jimmy => {
                candidates.extend(self.rounds.unseen(contest::listed(&self.range, self.run)));
                let room = Problem::Jimmy.numbers_per_run() as usize - candidates.len();
                candidates.extend(self.rounds.short_round(room)?);
            }
            Problem::Prime => candidates.extend(self.mixed_round()?),
            Problem::Factorize => {
                candidates.extend(factoring::listed(&self.range, &mut self.rng));
                candidates.extend(self.mixed_round()?);
            }
        }
        Ok(candidates)
    }

    /// The next round of `prime`. For factoring, it alternates with cases of that problem.
    fn mixed_round(&mut self) -> Result<Vec<Case>> {
        let round = self.rounds.next_round()?;
        if self.cases.problem != Problem::Factorize {
            return Ok(round);
        }
        let drawn = factoring::drawn(&self.range, &mut self.rng);
        Ok(interleave(vec![self.rounds.unseen(drawn), round]))
    }

    /// Keeps the cases whose numbers have not been given, and notes them as given.
    fn not_given_yet(&mut self, mut cases: Vec<Case>) -> Vec<Case> {
        cases.retain(|case| self.given.insert(case.n));
        cases
    }

    /// The next numbers of the sweep, from `first` on.
    fn sweep_from(&mut self, first: u128) -> Vec<Case> {
        let Some(end) = self.sweep_end.filter(|&end| first <= end) else {
            self.step = Step::Rest;
            return Vec::new();
        };
        let last = first.saturating_add(ROUND_LEN as u128 - 1).min(end);
        self.step =
            if last == *self.range.end() { Step::Done } else { Step::Sweep { next: last + 1 } };
        Case::each_of(&Vec::from_iter((first..=last).filter(|n| !self.given.contains(n))))
    }
}

impl Iterator for Sequence<'_> {
    type Item = Result<Vec<Case>>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.cases_left > 0 && !matches!(self.step, Step::Done) {
            let mut batch = match self.run.go_on().and_then(|()| self.next_batch()) {
                Ok(batch) => batch,
                Err(error) => {
                    self.step = Step::Done;
                    return Some(Err(error));
                }
            };
            batch.truncate(self.cases_left.min(batch.len() as u64) as usize);
            self.cases_left -= batch.len() as u64;
            if !batch.is_empty() {
                return Some(Ok(batch));
            }
        }
        None
    }
}

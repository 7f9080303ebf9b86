//! The computation of one step, and its result.
//!
//! A search finds numbers, and a Mousetrap count finds a row of counts. The steps of a sequence share one
//! checkpoint, so both results are converted to one type, [`Findings`].

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::job::{Description, Fingerprint, Plan, Worker};
use crate::json::ListOfDigits;
use crate::mousetrap::{Count, DeckCounts, Key};
use crate::pseudoprime::{Found, Search};
use crate::run::Run;
use crate::simd::Backend;

/// The result of some of a step's work. A checkpoint stores these fields by name.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Findings {
    /// The terms that the first method found in earlier steps. They are carried along in each step's
    /// result, so that its checkpoint keeps them.
    #[serde(with = "ListOfDigits")]
    pub(super) terms: Vec<u128>,
    /// The numbers that this step has found.
    pub(super) numbers: Found,
    /// The decks that this step has counted, indexed by their [`Key`]. A count that has no numeric key
    /// is at index 0: either the won decks, or the decks that are reformed endlessly.
    #[serde(with = "ListOfDigits")]
    pub(super) counts: Vec<u128>,
}

impl Findings {
    pub(super) fn of_numbers(numbers: Found) -> Self {
        Self { numbers, ..Self::default() }
    }

    fn of_decks(decks: DeckCounts) -> Self {
        let mut findings = Self::default();
        match decks {
            DeckCounts::Won(won) => findings.add_count(0, won),
            DeckCounts::By(distribution) => {
                for (key, count) in distribution.rows {
                    findings
                        .add_count(if let Key::Number(k) = key { k as usize } else { 0 }, count);
                }
            }
        }
        findings
    }

    pub(super) fn count(&self, index: usize) -> u128 {
        self.counts.get(index).copied().unwrap_or(0)
    }

    /// The sum saturates, because a count that was read from a file can be any number.
    pub(super) fn add_count(&mut self, index: usize, count: u128) {
        self.counts.resize(self.counts.len().max(index + 1), 0);
        self.counts[index] = self.counts[index].saturating_add(count);
    }

    pub(super) fn add(&mut self, more: Self) {
        self.terms.extend(more.terms);
        self.numbers.add(more.numbers);
        for (index, count) in more.counts.into_iter().enumerate() {
            self.add_count(index, count);
        }
    }
}

/// The computation of one step.
pub(super) enum Task {
    Search(Search),
    /// A search by [its slower method](Search::confirming_plan).
    ConfirmingSearch(Search),
    Count(Count),
    Loop(Loop),
}

impl Task {
    pub(super) fn splits(&self) -> RangeInclusive<u32> {
        match self {
            Self::Search(search) | Self::ConfirmingSearch(search) => search.splits(),
            Self::Count(count) => count.splits(),
            Self::Loop(_) => 1..=1,
        }
    }

    pub(super) fn plan(&self, split: u32, backend: Backend) -> Box<dyn Plan<Findings> + '_> {
        let of_numbers = |plan| Box::new(Converted { plan, convert: Findings::of_numbers });
        match self {
            Self::Search(search) => of_numbers(search.plan(split, backend)),
            Self::ConfirmingSearch(search) => of_numbers(search.confirming_plan(split, backend)),
            Self::Count(count) => Box::new(Converted {
                plan: count.plan(split, backend),
                convert: Findings::of_decks,
            }),
            Self::Loop(plan) => Box::new(plan.clone()),
        }
    }

    pub(super) fn plan_for_estimate(&self, backend: Backend) -> Box<dyn Plan<Findings> + '_> {
        let Self::Search(search) = self else { return self.plan(*self.splits().end(), backend) };
        Box::new(Converted {
            plan: search.plan_for_estimate(backend),
            convert: Findings::of_numbers,
        })
    }
}

/// A plain loop as a plan. Each round is one unit, and takes about a second at most.
#[derive(Clone)]
pub(super) struct Loop {
    pub(super) rounds: usize,
    /// The rough time of one round. It only weights the progress and guides an estimate.
    pub(super) round_seconds: f64,
    /// Does the round with this number, counted from 0.
    pub(super) body: Arc<dyn Fn(usize) -> Findings + Send + Sync>,
}

impl Plan<Findings> for Loop {
    fn units(&self) -> usize {
        self.rounds
    }

    fn describe(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add_name("loop");
        fingerprint.add([self.rounds as u64]);
    }

    fn cost(&self, _unit: usize) -> f64 {
        self.round_seconds
    }

    fn can_slice(&self, _unit: usize) -> bool {
        false
    }

    fn memory(&self, _threads: usize, _share: f64) -> f64 {
        0.0
    }

    fn worker<'a>(&'a self, _run: Run<'a>) -> Worker<'a, Findings> {
        Box::new(|unit, _| (self.body)(unit))
    }
}

/// Another job's plan, whose results are converted to [`Findings`].
struct Converted<'job, Subtotal> {
    plan: Box<dyn Plan<Subtotal> + 'job>,
    convert: fn(Subtotal) -> Findings,
}

impl<Subtotal: 'static> Plan<Findings> for Converted<'_, Subtotal> {
    fn units(&self) -> usize {
        self.plan.units()
    }

    fn describe(&self, fingerprint: &mut Fingerprint) {
        self.plan.describe(fingerprint);
    }

    fn cost(&self, unit: usize) -> f64 {
        self.plan.cost(unit)
    }

    fn can_slice(&self, unit: usize) -> bool {
        self.plan.can_slice(unit)
    }

    fn rehearse(&self, unit: usize, seconds: f64) -> Option<f64> {
        self.plan.rehearse(unit, seconds)
    }

    fn skipped_planning_seconds(&self) -> f64 {
        self.plan.skipped_planning_seconds()
    }

    fn memory(&self, threads: usize, share: f64) -> f64 {
        self.plan.memory(threads, share)
    }

    fn worker<'a>(&'a self, run: Run<'a>) -> Worker<'a, Findings> {
        let mut worker = self.plan.worker(run);
        Box::new(move |unit, slice| (self.convert)(worker(unit, slice)))
    }
}

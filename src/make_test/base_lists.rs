//! The job behind a test that runs a single strong test: a search for each base of its table.
//!
//! Such a test has no fixed base, so no one list holds all the composites that could fool it.
//! Instead, each base that the table could hold gets a list of the composites that pass it. With
//! bases of 5 bits there are 30 lists, for the bases 2 to 31. The list of base 2 starts with 2047.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::design::survives_division;
use super::model::{expected_pseudoprimes, seconds_for_any_base};
use crate::job::{Description, Fingerprint, Plan, Slice, Worker};
use crate::json::{Digits, ListOfDigits};
use crate::primality::{Bases, Test};
use crate::pseudoprime::Witness;
use crate::run::{Run, sort_in_parallel};
use crate::simd::Backend;
use crate::sorting::sorted_by_key;

/// The least base. Unit i of the job searches the base `FIRST_BASE + i`.
const FIRST_BASE: u32 = 2;
/// The bytes of memory for a composite: 8 in its list, and 8 more in the copy that the proof makes.
const BYTES_PER_COMPOSITE: f64 = 16.0;

/// The searches up to `max` of every base that has at most `width` bits.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BaseLists {
    #[serde(with = "Digits")]
    pub(super) max: u64,
    pub(super) width: u32,
}

/// A base, and the composites that survive trial division and pass that base. The fields have no
/// names because checkpoints store the pair as an array.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct BaseList(pub(super) u32, #[serde(with = "ListOfDigits")] pub(super) Vec<u64>);

/// Every composite that is on any of the lists, ascending.
pub(super) fn on_any_list(lists: Vec<BaseList>) -> Vec<u64> {
    let mut composites = Vec::new();
    for BaseList(_, passing) in lists {
        composites.extend(passing);
    }
    sort_in_parallel(&mut composites);
    composites.dedup();
    composites
}

/// The composites up to `max` that survive trial division and pass `base`. The search stays on the
/// calling thread, since the other threads have bases of their own.
fn search_one_base(base: u32, max: u64, run: Run<'_>) -> Vec<u64> {
    let bases = Bases::new(&[base.into()]).expect("the searched bases begin at 2");
    let witness = Witness::all(bases, max);
    let plan = witness.plan(*witness.splits().end(), run.backend);
    let mut worker = plan.worker(run);
    let mut found = witness.nothing();
    for unit in (0..plan.units()).take_while(|_| !run.is_stopped()) {
        witness.add(&mut found, worker(unit, Slice::WHOLE));
    }
    witness.finish(&mut found);
    Vec::from(found).into_iter().filter(|&n| survives_division(n)).collect()
}

impl Description for BaseLists {
    const COMMAND: &'static str = "jimmy make-test";
    const FORMAT_1_PLANS: &'static [(&'static str, u32, &'static str)] = &[];
    type Subtotal = Vec<BaseList>;

    fn splits(&self) -> RangeInclusive<u32> {
        1..=1
    }

    fn plan(&self, _split: u32, _backend: Backend) -> Box<dyn Plan<Vec<BaseList>> + '_> {
        Box::new(*self)
    }

    fn nothing(&self) -> Vec<BaseList> {
        Vec::new()
    }

    fn add(&self, sum: &mut Vec<BaseList>, more: Vec<BaseList>) {
        sum.extend(more);
    }

    fn finish(&self, sum: &mut Vec<BaseList>) {
        *sum = sorted_by_key(std::mem::take(sum), |&BaseList(base, _)| base.into());
    }

    fn check(&self, lists: &Vec<BaseList>) -> Result<(), String> {
        for BaseList(base, passing) in lists {
            let bases = Bases::new(&[u64::from(*base)]).ok().filter(|_| base.ilog2() < self.width);
            let test = Test::strong(bases.ok_or(format!("{base} is not one of its bases"))?);
            let belongs = |n: u64| n <= self.max && test.is_fooled_skipping_bases(n);
            if let Some(n) = passing.iter().find(|&&n| !belongs(n)) {
                return Err(format!("{n} is not a composite of its range that passes {base}"));
            }
        }
        Ok(())
    }
}

impl Plan<Vec<BaseList>> for BaseLists {
    fn units(&self) -> usize {
        (1 << self.width) - FIRST_BASE as usize
    }

    fn describe(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add_name("a unit for each base");
        fingerprint.add([self.max, FIRST_BASE.into(), self.units() as u64]);
    }

    fn cost(&self, _unit: usize) -> f64 {
        seconds_for_any_base(self.max)
    }

    fn can_slice(&self, _unit: usize) -> bool {
        false
    }

    /// Searches the unit's base over a shorter range. The range is halved until the model expects its
    /// search to take at most `seconds`. Returns that expected time.
    fn rehearse(&self, unit: usize, seconds: f64) -> Option<f64> {
        let mut shorter = (1..64).map(|halvings| self.max >> halvings);
        let max = shorter.find(|&max| seconds_for_any_base(max) <= seconds)?;
        search_one_base(FIRST_BASE + unit as u32, max, Run::default());
        Some(seconds_for_any_base(max))
    }

    fn memory(&self, threads: usize, share: f64) -> f64 {
        let witness = Witness::all(Bases::default(), self.max);
        let one_search = witness.plan(*witness.splits().end(), Backend::default()).memory(1, 1.0);
        let lists = BYTES_PER_COMPOSITE * self.units() as f64 * expected_pseudoprimes(self.max);
        threads as f64 * one_search + share * lists
    }

    fn worker<'a>(&'a self, run: Run<'a>) -> Worker<'a, Vec<BaseList>> {
        Box::new(move |unit, _| {
            let base = FIRST_BASE + unit as u32;
            vec![BaseList(base, search_one_base(base, self.max, run))]
        })
    }
}

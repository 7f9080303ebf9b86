//! The choice among the three searches.

use std::ops::RangeInclusive;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::classify::Pseudoprime;
use super::tester::Units;
use super::{order_search, window};
use crate::arith::{cube_root, is_prime, jimmy_numbers_between};
use crate::job::{Exact, Job, Plan, Run, Shard, complete, pieces};
use crate::simd::Backend;

/// Every pseudoprime in `range`, ascending.
///
/// Takes about the lesser of the time for all up to its end, and a time that grows with its width.
pub fn between(range: RangeInclusive<u64>, run: Run<'_>) -> Vec<u64> {
    in_shard(range, Shard::WHOLE, run)
}

/// One shard's share of [`between`], ascending. Shards split the work and not the range,
/// so a number may be in several: the whole answer is their union.
pub fn in_shard(range: RangeInclusive<u64>, shard: Shard, run: Run<'_>) -> Vec<u64> {
    if range.is_empty() {
        return Vec::new();
    }
    let (start, stop) = range.into_inner();
    complete(&Search::new(start..=stop), shard, run).into_iter().map(|Exact(n)| n).collect()
}

/// The search of a range, as a job.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Search {
    start: Exact,
    stop: Exact,
}

impl Search {
    /// For any range.
    pub fn new(range: RangeInclusive<u64>) -> Self {
        Self { start: Exact(*range.start()), stop: Exact(*range.end()) }
    }
}

impl Job for Search {
    const COMMAND: &'static str = "jimmy pseudoprimes";
    const SPLIT: u32 = 2;
    type Part = Vec<Exact>;

    fn plan(&self, backend: Backend) -> Box<dyn Plan<Self::Part> + '_> {
        Method::cheapest(self.start.0, self.stop.0).plan(self.start.0, self.stop.0, backend)
    }

    fn nothing(&self) -> Self::Part {
        Vec::new()
    }

    fn add(&self, sum: &mut Self::Part, part: Self::Part) {
        sum.extend(part);
    }

    fn finish(&self, sum: &mut Self::Part) {
        sum.par_sort_unstable();
        sum.dedup();
    }

    fn check(&self, part: &Self::Part) -> Result<(), String> {
        let is_wanted =
            |n: &Exact| (self.start..=self.stop).contains(n) && Pseudoprime::new(n.0).is_some();
        let stray = part.par_iter().find_first(|n| !is_wanted(n));
        stray.map_or(Ok(()), |Exact(n)| Err(format!("{n} is not a pseudoprime of its range")))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    /// The live test on every odd number.
    Direct,
    /// The live test on the progressions of the primes up to the square root.
    Window,
    /// Products of primes with compatible orders.
    Orders,
}

impl Method {
    /// Costs are rough nanoseconds, in integers so that every shard's machine chooses alike.
    fn cheapest(start: u64, stop: u64) -> Self {
        let width = stop.saturating_sub(start);
        let direct = width.saturating_mul(if stop < 1 << 32 { 15 } else { 100 });
        let per_number = if stop < 1 << 50 { 1 } else { 3 };
        let window = width.saturating_mul(per_number).saturating_add(stop.isqrt() / 2 + 2_000_000);
        let orders = stop / 2000 + 10 * cube_root(stop).pow(2) + 100_000;
        match direct.min(window).min(orders) {
            least if least == direct => Self::Direct,
            least if least == window => Self::Window,
            _ => Self::Orders,
        }
    }

    fn plan(self, start: u64, stop: u64, backend: Backend) -> Box<dyn Plan<Vec<Exact>>> {
        match self {
            Self::Direct => test_every_number(start, stop, backend),
            Self::Window => window::search(start, stop, backend),
            Self::Orders => order_search::search(start, stop, backend),
        }
    }

    #[cfg(test)]
    fn search(self, start: u64, stop: u64, shard: Shard, run: Run<'_>) -> Vec<u64> {
        let (job, plan) = (Search::new(start..=stop), self.plan(start, stop, run.backend));
        let ledger = crate::job::Ledger::new(&job, shard);
        ledger.work(&*plan, run);
        ledger.into_result().into_iter().map(|Exact(n)| n).collect()
    }
}

fn test_every_number(start: u64, stop: u64, backend: Backend) -> Box<dyn Plan<Vec<Exact>>> {
    let test = move |(): &mut (), &(first, last): &(u64, u64)| {
        let passed = jimmy_numbers_between(backend, first, last);
        passed.into_iter().filter(|&n| n > 1 && !is_prime(n)).collect()
    };
    Box::new(Units(pieces(start, stop, 1 << 14).collect(), || (), test))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::plain;

    fn whole(method: Method, start: u64, stop: u64) -> Vec<u64> {
        method.search(start, stop, Shard::WHOLE, Run::default())
    }

    #[test]
    fn every_method_and_back_end_matches_plain_division() {
        let is_pseudoprime = |&n: &u64| plain::pow_mod(2, n - 1, n) == 1 && !plain::is_prime(n);
        let expected: Vec<u64> = (3..1_300_000).step_by(2).filter(is_pseudoprime).collect();
        for backend in Backend::available() {
            let run = Run::default().with_backend(backend);
            for method in [Method::Direct, Method::Window, Method::Orders] {
                assert_eq!(
                    method.search(0, 1_300_000, Shard::WHOLE, run),
                    expected,
                    "{method:?} {backend}"
                );
            }
        }
    }

    #[test]
    fn a_range_may_begin_and_end_on_a_pseudoprime() {
        let mut all = whole(Method::Direct, 0, 200_000);
        all.extend([1093 * 1093, 3511 * 3511]);
        for method in [Method::Window, Method::Orders] {
            for &n in &all {
                assert_eq!(whole(method, n, n), [n], "{method:?}");
                for neighbour in [n - 1, n + 1] {
                    assert!(whole(method, neighbour, neighbour).is_empty(), "{method:?}");
                }
            }
            assert!((0..40).all(|stop| whole(method, 0, stop).is_empty()));
        }
    }

    #[test]
    fn the_two_searches_agree() {
        let mut rng = plain::seeded();
        for bits in 26..=37 {
            let stop: u64 = rng.random_range(1 << (bits - 1)..1 << bits);
            let start = stop.saturating_sub(200_000_000);
            let found = whole(Method::Orders, start, stop);
            assert!(found.len() > 20);
            assert_eq!(whole(Method::Window, start, stop), found, "{start}..={stop}");
        }
    }

    #[test]
    fn the_window_search_matches_the_live_test_wherever_the_arithmetic_changes() {
        for edge in [1 << 32, 1 << 50, 1 << 52, 1 << 63, u64::MAX - 300_000] {
            let (start, stop) = (edge - 300_000, edge + 300_000);
            assert_eq!(whole(Method::Window, start, stop), whole(Method::Direct, start, stop));
        }
        // Composite Mersenne and Fermat numbers are pseudoprimes, so these windows hold one.
        for n in [(1 << 32) + 1, (1 << 47) - 1, (1 << 53) - 1, (1 << 59) - 1] {
            let found = whole(Method::Window, n - 100_000, n + 100_000);
            assert!(found.contains(&n));
            assert_eq!(found, whole(Method::Direct, n - 100_000, n + 100_000));
        }
    }

    #[test]
    fn the_shards_of_every_method_add_up() {
        for (method, stop) in
            [(Method::Direct, 1 << 20), (Method::Window, 1 << 27), (Method::Orders, 1 << 33)]
        {
            let part =
                |index| method.search(1000, stop, Shard::new(index, 5).unwrap(), Run::default());
            let union: std::collections::BTreeSet<u64> = (1..=5).flat_map(part).collect();
            assert_eq!(Vec::from_iter(union), whole(method, 1000, stop), "{method:?}");
        }
    }

    #[test]
    fn the_method_follows_the_width() {
        assert_eq!(Method::cheapest(0, 2_000_000_000), Method::Orders);
        assert_eq!(Method::cheapest(0, u64::MAX), Method::Orders);
        assert_eq!(Method::cheapest(u64::MAX - 1_000_000_000, u64::MAX), Method::Window);
        assert_eq!(Method::cheapest(u64::MAX - 1000, u64::MAX), Method::Direct);
    }
}

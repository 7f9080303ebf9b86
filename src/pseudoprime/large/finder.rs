//! Does the units of the search for large primes.

use dashu_int::ops::BitTest;

use super::cyclotomic::{primitive_part, without_primes_of};
use super::p_minus_1::find_primes;
use super::plan::{LargePrimes, Unit};
use super::scan::{SMALLEST_BOUNDARY, Scanner};
use super::strategy::Order;
use crate::job::Slice;
use crate::pseudoprime::multiples::{Multiples, Progression};

/// An order with fewer candidates than this is scanned with no thought of anything better.
const FEW_CANDIDATES: u64 = 10_000;
/// Before factoring, the scan takes this many square roots of the candidates. That costs a
/// percent, and takes out most of the primes, which would be dearer to tell apart later.
const PRESCAN_ROOTS: u64 = 20;

/// One worker's search.
pub(in crate::pseudoprime) struct Finder<'a> {
    plan: &'a LargePrimes,
    scanner: Scanner<'a>,
}

impl<'a> Finder<'a> {
    pub(in crate::pseudoprime) fn new(plan: &'a LargePrimes) -> Self {
        Self { plan, scanner: Scanner::new(&plan.target) }
    }

    /// Hands over the multiples of each prime that a slice of a unit finds.
    pub(in crate::pseudoprime) fn find(
        &mut self,
        unit: usize,
        slice: Slice,
        take: &mut dyn FnMut(Multiples),
    ) {
        let plan = self.plan;
        let mut found =
            |prime: u64, order: u64| take(Multiples::of(prime, plan.target.step(order)));
        match plan.units[unit].0 {
            Unit::Recorded => {
                let all = Vec::from_iter(&plan.recorded);
                for (index, _) in slice.among(all.len()).filter(|(_, inner)| inner.is_first()) {
                    all[index].1.iter().for_each(|&prime| found(prime, *all[index].0));
                }
            }
            Unit::Factors { order, reach, piece } => {
                self.factor(plan.order(order), reach, piece, &mut found)
            }
            Unit::Orders { first, last, part } => {
                let last_recorded = plan.recorded.last_key_value().map_or(0, |(&order, _)| order);
                for (index, inner) in slice.among((last - first + 1) as usize) {
                    let order = first + index as u64;
                    if order > last_recorded || !plan.recorded.contains_key(&order) {
                        self.search(plan.order(order), [part, inner], &mut found);
                    }
                }
            }
        }
        self.scanner.flush(found);
    }

    /// A slice of a part of one order's work.
    #[inline]
    fn search(
        &mut self,
        order: Order<'_>,
        [part, slice]: [Slice; 2],
        found: &mut impl FnMut(u64, u64),
    ) {
        let share = |candidates: Progression| candidates.share(part).share(slice);
        let all = order.candidates_up_to(order.largest_candidate());
        if all.count < FEW_CANDIDATES {
            return self.scanner.scan(order.order, share(all), found);
        }
        let strategy = order.strategy(self.plan.may_factor(order));
        for (candidates, known) in strategy.thin {
            self.scanner.scan_knowing(order.order, share(candidates), known, &mut *found);
        }
        if !strategy.factors {
            self.scanner.scan(order.order, share(order.candidates_up_to(strategy.reach)), found);
        } else if order.order > self.plan.last_factored_apart && part.is_first() && slice.is_first()
        {
            self.factor(order, strategy.reach, Slice::WHOLE, found);
        }
    }

    fn factor(
        &mut self,
        order: Order<'_>,
        reach: u64,
        piece: Slice,
        found: &mut impl FnMut(u64, u64),
    ) {
        let (target, stride) = (order.target, order.stride());
        let (mut rest, mut primes) = (primitive_part(target.bases(), order.order), Vec::new());
        if rest.bit_len() > 64 {
            self.scanner.flush(&mut *found);
            let prescanned =
                reach.min((PRESCAN_ROOTS * (reach / stride).isqrt()).saturating_mul(stride));
            let candidates = Progression::within(1, stride, SMALLEST_BOUNDARY + 1, prescanned);
            self.scanner.scan(order.order, candidates, |divisor, _| primes.push(divisor));
            self.scanner.flush(|divisor, _| primes.push(divisor));
            // A composite's primes are dropped with it, so only primes may be.
            primes.retain(|&divisor| crate::arith::is_prime(divisor));
            rest = primes.iter().fold(rest, |rest, &prime| without_primes_of(rest, &prime.into()));
        }
        if !piece.is_first() {
            primes.clear();
        }
        find_primes(target.backend, rest, (stride, reach), piece, &mut |prime| primes.push(prime));
        primes.retain(|&prime| prime > order.boundary && prime <= reach);
        primes.into_iter().for_each(|prime| found(prime, order.order));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rayon::prelude::*;

    use super::super::record::primes_by_order;
    use super::*;
    use crate::arith::plain::AWKWARD_BASES;
    use crate::arith::{is_prime, order_mod_prime};
    use crate::pseudoprime::target::Target;

    fn factored(plan: &LargePrimes, order: u64, reach: u64) -> BTreeSet<u64> {
        let mut found = BTreeSet::new();
        for piece in Slice::all(1 + order % 2) {
            Finder::new(plan)
                .factor(plan.order(order), reach, piece, &mut |p, _| _ = found.insert(p));
        }
        // The first scan may add primes of smaller orders.
        found.retain(|&p| order_mod_prime(plan.target.bases(), p) == order);
        found
    }

    #[test]
    fn factoring_finds_what_the_plain_scan_finds_order_by_order() {
        let sets = AWKWARD_BASES.iter().map(std::slice::from_ref).chain([&[2, 3][..], &[4, 6, 9]]);
        let of_set = |bases: &[u64]| {
            let plan = LargePrimes::new(&Target::fermat(0, 169, bases), 13);
            let orders = 1..(2000 / u64::from(bases[0].ilog2())).min(130);
            let of_order = |order: u64| {
                let (reach, mut scanned) = (order << 22, BTreeSet::new());
                let mut keep = |p, _| {
                    scanned.extend((is_prime(p) && order_mod_prime(bases, p) == order).then_some(p))
                };
                let mut scanner = Scanner::new(&plan.target);
                scanner.scan(order, plan.order(order).candidates_up_to(reach), &mut keep);
                scanner.flush(keep);

                assert_eq!(factored(&plan, order, reach), scanned, "order {order} of {bases:?}");
                scanned.len()
            };
            orders.into_par_iter().map(of_order).sum::<usize>()
        };
        assert!(sets.map(of_set).all(|primes| primes > 10));
    }

    #[test]
    fn factoring_finds_the_recorded_primes_past_2_to_the_50() {
        let plan = LargePrimes::new(&Target::fermat(0, 169, &[2]), 13);
        let mut wide = primes_by_order(u64::MAX).into_iter().filter_map(|(order, primes)| {
            let reach = *primes.iter().rfind(|&&p| p > 1 << 50 && p < 1 << 51)?;
            Some((order, reach, BTreeSet::from_iter(primes.into_iter().filter(|&p| p <= reach))))
        });
        let (order, reach, expected) = wide.rfind(|&(order, ..)| order < 700).unwrap();
        assert_eq!(factored(&plan, order, reach), expected, "order {order}");
    }
}

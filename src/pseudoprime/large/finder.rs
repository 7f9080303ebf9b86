//! Finds the large primes that one unit of the plan stands for.

use dashu_int::ops::BitTest;

use super::cyclotomic::primitive_part;
use super::order::Order;
use super::p_minus_1::find_primes;
use super::plan::{Factoring, LargePrimes, Unit};
use super::scan::Scanner;
use super::strategy::Strategy;
use crate::job::Slice;
use crate::pseudoprime::edges::FEW_CANDIDATES;
use crate::pseudoprime::multiples::{Multiples, Progression};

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
        let mut found = |prime: u64, order: u64| take(plan.target.multiples_of_order(prime, order));
        match plan.units[unit].0 {
            Unit::Recorded => {
                let all = Vec::from_iter(&plan.recorded);
                for (index, _) in slice.among(all.len()).filter(|(_, inner)| inner.is_first()) {
                    all[index].1.iter().for_each(|&prime| found(prime, *all[index].0));
                }
            }
            Unit::Factors { order, factoring } => {
                self.factor(plan.order(order), factoring, &mut found)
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

    /// Covers the candidates of one order: the partners of the first cofactors by thin scans, and
    /// all up to their reach by a scan or by factoring. A slice of a part does its share of each scan.
    #[inline]
    fn search(
        &mut self,
        order: Order<'_>,
        [part, slice]: [Slice; 2],
        found: &mut impl FnMut(u64, u64),
    ) {
        let share = |candidates: Progression| candidates.share(part).share(slice);
        let all = order.candidates_up_to(order.reach(0));
        if all.count < FEW_CANDIDATES {
            return self.scanner.scan(order.order, share(all), found);
        }
        let is_factored_apart = self.plan.is_factored_apart(order.order);
        let costs = order.target.costs(is_factored_apart || !part.is_whole() || !slice.is_whole());
        let Strategy { cofactors, factors, .. } =
            order.strategy(costs, self.plan.may_factor(costs, order));
        for (candidates, known) in cofactors.thin_scans() {
            self.scanner.scan_knowing(order.order, share(candidates), known, &mut *found);
        }
        if !factors {
            self.scanner.scan(order.order, share(order.candidates_up_to(cofactors.reach())), found);
        } else if !is_factored_apart && part.is_first() && slice.is_first() {
            self.factor(order, Factoring::whole(order, cofactors.reach()), found);
        }
    }

    /// Finds a part of the primes of this order as factors of b^L - 1.
    fn factor(&mut self, order: Order<'_>, factoring: Factoring, found: &mut impl FnMut(u64, u64)) {
        let Factoring { reach, prescan, part } = factoring;
        let (mut rest, mut primes) =
            (primitive_part(order.target.bases(), order.order), Vec::new());
        if rest.bit_len() > 64 {
            self.scanner.flush(&mut *found);
            let scanned = self.scanner.divide_out(&mut rest, order, prescan);
            primes.extend(scanned.into_iter().filter(|_| part.is_first()));
        }
        let bounds = (order.stride(), reach);
        find_primes(order.target.backend, rest, bounds, part, &mut |prime| primes.push(prime));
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
        for part in Slice::all(1 + order % 2) {
            let factoring = Factoring { part, ..Factoring::whole(plan.order(order), reach) };
            Finder::new(plan).factor(plan.order(order), factoring, &mut |p, _| _ = found.insert(p));
        }
        found
    }

    #[test]
    fn factoring_finds_what_the_plain_scan_finds_order_by_order() {
        let sets = AWKWARD_BASES.iter().map(std::slice::from_ref).chain([&[2, 3][..], &[4, 6, 9]]);
        let of_set = |bases: &[u64]| {
            let plan = LargePrimes::new(&Target::fermat(0, 169, bases), 13, &Default::default());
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
        let plan = LargePrimes::new(&Target::fermat(0, 169, &[2]), 13, &Default::default());
        assert_eq!(primes_by_order(u64::MAX).len(), 631);
        let mut wide = primes_by_order(u64::MAX).into_iter().filter_map(|(order, primes)| {
            let reach = *primes.iter().rfind(|&&p| p > 1 << 50 && p < 1 << 51)?;
            Some((order, reach, BTreeSet::from_iter(primes.into_iter().filter(|&p| p <= reach))))
        });
        let (order, reach, expected) = wide.rfind(|&(order, ..)| order < 700).unwrap();
        assert_eq!(factored(&plan, order, reach), expected, "order {order}");
    }
}

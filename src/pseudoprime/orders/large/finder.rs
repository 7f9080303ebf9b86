//! Does one unit of case 3: finds the large primes of its orders.

use dashu_int::ops::BitTest;

use super::factoring::cyclotomic::primitive_part;
use super::factoring::p_minus_1::find_primes;
use super::factoring::separate::WantedPrimes;
use super::order::Order;
use super::plan::{Factoring, LargePrimes, LargeWork};
use super::scan::Scanner;
use super::stored::StoredOrder;
use super::strategy::Strategy;
use crate::job::Slice;
use crate::pseudoprime::candidates::characters::SoughtPrimes;
use crate::pseudoprime::candidates::multiples::{Multiples, Progression};
use crate::run::Run;

/// One worker's search for large primes. Its `found` callbacks get a prime and that prime's order.
pub(crate) struct LargePrimeFinder<'a> {
    plan: &'a LargePrimes,
    scanner: Scanner<'a>,
    run: Run<'a>,
}

impl<'a> LargePrimeFinder<'a> {
    pub(crate) fn new(plan: &'a LargePrimes, run: Run<'a>) -> Self {
        let run = run.with_backend(plan.target.backend);
        Self { plan, scanner: Scanner::new(&plan.target), run }
    }

    /// Calls `take` with the possible multiples of each prime that this slice of `unit` finds.
    pub(crate) fn find(&mut self, unit: usize, slice: Slice, take: &mut dyn FnMut(Multiples)) {
        let plan = self.plan;
        let mut found = |prime: u64, order: u64| take(plan.target.multiples_of_order(prime, order));
        match plan.units[unit].work {
            LargeWork::Stored => {
                let stored = &plan.stored.0;
                for (index, order_slice) in slice.among(stored.len()) {
                    let StoredOrder { order, ref primes } = stored[index];
                    if order_slice.is_first() {
                        primes.iter().for_each(|&prime| found(prime, order));
                    }
                }
            }
            LargeWork::Factor { order, factoring } => {
                self.factor(plan.order(order), factoring, &mut found);
            }
            LargeWork::Orders { first, last, part } => {
                for (index, order_slice) in slice.among((last - first + 1) as usize) {
                    let order = first + index as u64;
                    let is_stored = plan.stored.primes_of(order).is_some();
                    if !is_stored && plan.target.test.allows_order(order) {
                        self.search(plan.order(order), part, order_slice, &mut found);
                    }
                }
            }
        }
        self.scanner.flush(found);
    }

    /// Follows the strategy of one order, apart from any factoring that has units of its own. Each scan
    /// is cut into parts, and each part into slices.
    #[inline]
    fn search(
        &mut self,
        order: Order<'_>,
        part: Slice,
        slice: Slice,
        found: &mut impl FnMut(u64, u64),
    ) {
        let share = |candidates: Progression| candidates.share(part).share(slice);
        let mut scan_up_to = |scanner: &mut Scanner<'_>, reach: u64| {
            for &sign in order.target.signs() {
                let candidates = order.candidates_up_to(sign, reach.min(order.reach_of_sign(sign)));
                let sought = SoughtPrimes::of_order(order.value, sign);
                scanner.scan(sought, share(candidates), &mut *found);
            }
        };
        if order.has_few_candidates() {
            return scan_up_to(&mut self.scanner, u64::MAX);
        }
        let is_factored_apart = self.plan.is_factored_apart(order.value);
        let is_shared = is_factored_apart || !part.is_whole() || !slice.is_whole();
        let Strategy { cofactors, up_to_reach, .. } =
            self.plan.strategy(order.target.costs(is_shared), order);
        if !up_to_reach.is_factored {
            scan_up_to(&mut self.scanner, cofactors.reach());
        } else if !is_factored_apart && part.is_first() && slice.is_first() {
            self.factor(order, Factoring::whole(order, cofactors.reach()), found);
        }
        for scan in cofactors.scans() {
            self.scanner.scan(scan.sought, share(scan.candidates), &mut *found);
        }
    }

    /// Does one part of the factoring of b^L - 1, for the order L.
    fn factor(&mut self, order: Order<'_>, factoring: Factoring, found: &mut impl FnMut(u64, u64)) {
        let Factoring { reach, prescan, part } = factoring;
        let mut rest = primitive_part(order.target, order.value);
        let mut primes = Vec::new();
        if rest.bit_len() > 64 {
            self.scanner.flush(&mut *found);
            let scanned = self.scanner.divide_out(&mut rest, order, prescan);
            if part.is_first() {
                primes = scanned;
            }
        }
        let discriminant = order.target.discriminant();
        let wanted = WantedPrimes { stride: order.stride(), largest: reach, discriminant };
        find_primes(rest, wanted, part, self.run, &mut |prime| primes.push(prime));
        for prime in primes {
            if prime > order.boundary && prime <= reach {
                found(prime, order.value);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::arith::is_prime;
    use crate::arith::plain::AWKWARD_BASES;
    use crate::arith::plain::sampled;
    use crate::pseudoprime::orders::large::stored::StoredOrders;
    use crate::pseudoprime::target::Target;
    use crate::run::map_in_parallel;

    /// A plan under which every prime above 13 is large.
    fn plan_of(target: &Target) -> LargePrimes {
        LargePrimes::new(target, 13, &Default::default(), 1)
    }

    /// What factoring finds. An odd order is factored in two parts.
    fn factored(plan: &LargePrimes, order: u64, reach: u64) -> BTreeSet<u64> {
        let mut found = BTreeSet::new();
        for part in Slice::all(1 + order % 2) {
            let factoring = Factoring { part, ..Factoring::whole(plan.order(order), reach) };
            let mut finder = LargePrimeFinder::new(plan, Run::default());
            finder.factor(plan.order(order), factoring, &mut |prime, _| _ = found.insert(prime));
        }
        found
    }

    /// The divisors of b^order - 1 that a scan of every candidate finds.
    fn scanned(plan: &LargePrimes, order: u64, reach: u64) -> BTreeSet<u64> {
        let mut found = BTreeSet::new();
        let mut keep = |divisor, _| _ = found.insert(divisor);
        let mut scanner = Scanner::new(&plan.target);
        for &sign in plan.target.signs() {
            let candidates = plan.order(order).candidates_up_to(sign, reach);
            scanner.scan(SoughtPrimes::of_order(order, sign), candidates, &mut keep);
        }
        scanner.flush(keep);
        found
    }

    #[test]
    fn factoring_finds_what_the_plain_scan_finds_order_by_order() {
        let sets = AWKWARD_BASES.iter().map(std::slice::from_ref).chain([&[2, 3][..], &[4, 6, 9]]);
        let targets = sets.map(|bases| Target::fermat(0, 169, bases));
        for target in sampled(3, targets.chain(Target::lucas(0, 169, &[0, 4]))) {
            let plan = plan_of(&target);
            let is_allowed_prime = |&n: &u64| is_prime(n) && target.test.admits(n);
            let count_primes = |order: u64| {
                let reach = order << 22;
                let mut expected = scanned(&plan, order, reach);
                expected.retain(|n| is_allowed_prime(n) && target.order_modulo(*n) == order);
                let mut found = factored(&plan, order, reach);
                found.retain(is_allowed_prime);
                assert_eq!(found, expected, "order {order} of {:?}", target.test);
                expected.len()
            };
            let (end, step) = if target.is_lucas() { (400, 7) } else { (130, 1) };
            let orders = 3..(2000 / target.power_bits(1) as u64).min(end);
            let counts = map_in_parallel(orders.step_by(step), count_primes);
            assert!(counts.iter().sum::<usize>() > 10, "{:?}", target.test);
        }
    }

    #[test]
    fn factoring_finds_the_recorded_primes_past_2_to_the_50() {
        let plan = plan_of(&Target::fermat(0, 169, &[2]));
        assert_eq!(StoredOrders::up_to(u64::MAX).0.len(), 631);
        let has_51_bits = |prime: &u64| prime.ilog2() == 50;
        let mut stored = StoredOrders::up_to(699).0.into_iter();
        let StoredOrder { order, primes } =
            stored.rfind(|it| it.primes.iter().any(has_51_bits)).unwrap();
        let reach = primes.iter().copied().rfind(has_51_bits).unwrap();
        let expected = BTreeSet::from_iter(primes.into_iter().filter(|&prime| prime <= reach));
        assert_eq!(factored(&plan, order, reach), expected, "order {order}");
    }
}

//! Compares the three searches with each other, and with a plain test of every number.

use std::collections::BTreeSet;

use rand::RngExt;
use rayon::prelude::*;

use crate::arith::is_prime;
use crate::arith::plain::sampled;
use crate::arith::plain::{self, AWKWARD_BASES};
use crate::job::{Plan, Slice};
use crate::primality::{Bases, Kind, Test};
use crate::pseudoprime::found::Found;
use crate::pseudoprime::lucas::remaining::RemainingParameters;
use crate::pseudoprime::method::Method;
use crate::pseudoprime::plan::tuning::{Costs, TUNED};
use crate::pseudoprime::target::Target;
use crate::run::Run;
use crate::simd::Backend;

/// The result of a search whose units are each cut into 1 to `slices` slices.
pub(super) fn sliced(method: Method, target: &Target, slices: u64) -> Vec<u64> {
    in_slices(&*method.plan(target.clone()), slices)
}

fn in_slices(plan: &dyn Plan<Found>, slices: u64) -> Vec<u64> {
    let of_unit = |worker: &mut crate::job::Worker<'_, Found>, unit| {
        let count = if plan.can_slice(unit) { 1 + unit as u64 % slices } else { 1 };
        Vec::from_iter(Slice::all(count).flat_map(|slice| Vec::<u64>::from(worker(unit, slice))))
    };
    let found = (0..plan.units()).into_par_iter().map_init(|| plan.worker(Run::default()), of_unit);
    let found: BTreeSet<u64> = found.flatten_iter().collect();
    Vec::from_iter(found)
}

pub(super) fn whole(method: Method, target: &Target) -> Vec<u64> {
    sliced(method, target, 1)
}

/// [`AWKWARD_BASES`], and more: bases with small Wieferich primes, bases that are 1 modulo a high prime
/// power, and sets of several bases.
fn base_sets() -> Vec<Vec<u64>> {
    let more = [7, 10, 17, 68, 257, 1 + (1 << 63), 1 + 720_720 * 720_720, 614_889_782_588_491_411];
    let sets: [&[u64]; 6] = [&[2, 3], &[3, 5, 7], &[2, 8], &[9, 27], &[4, 6, 9], &[17, u64::MAX]];
    let single = AWKWARD_BASES.into_iter().chain(more).map(|base| vec![base]);
    single.chain(sets.map(Vec::from)).collect()
}

#[test]
fn every_method_and_back_end_matches_plain_division() {
    for bases in sampled(3, base_sets()) {
        let passes = |n: u64| bases.iter().all(|&base| plain::pow_mod(base, n - 1, n) == 1);
        let expected: Vec<u64> =
            (4..=150_000).into_par_iter().filter(|&n| passes(n) && !plain::is_prime(n)).collect();
        assert!(expected.len() > 3);
        let mut target = Target::fermat(0, 150_000, &bases);
        for backend in Backend::available() {
            target.backend = backend;
            for method in [Method::Direct, Method::Window, Method::Orders] {
                assert_eq!(whole(method, &target), expected, "{method:?} {backend} {bases:?}");
            }
        }
    }
}

#[test]
fn the_search_for_a_kind_finds_those_of_the_fermat_list() {
    for bases in sampled(4, base_sets()) {
        let all = whole(Method::Orders, &Target::fermat(0, 30_000_000, &bases));
        for kind in Kind::TO_A_BASE {
            let set = Bases::new(&bases).unwrap();
            let target = Target::of(0, 30_000_000, Test::new(kind, set).odd_only());
            let is_wanted = |&n: &u64| n % 2 == 1 && kind.passes(n.into(), &bases);
            let expected = Vec::from_iter(all.iter().copied().filter(is_wanted));
            for method in [Method::Window, Method::Orders] {
                assert!(whole(method, &target) == expected, "{method:?} {kind:?} {bases:?}");
            }
        }
    }
}

#[test]
fn a_range_may_begin_and_end_on_a_pseudoprime() {
    for (base, squares) in [(2, [1093 * 1093, 3511 * 3511]), (5, [4, 20_771 * 20_771])] {
        let within = |method, start, stop| whole(method, &Target::fermat(start, stop, &[base]));
        let all = within(Method::Direct, 0, 100_000);
        for method in [Method::Window, Method::Orders] {
            for &n in all.iter().chain(&squares) {
                assert_eq!(within(method, n, n), [n], "{method:?}");
                for neighbour in [n - 1, n + 1].into_iter().filter(|n| !all.contains(n)) {
                    assert!(within(method, neighbour, neighbour).is_empty(), "{method:?}");
                }
            }
            for stop in 0..130 {
                assert_eq!(within(method, 0, stop), all[..all.partition_point(|&n| n <= stop)]);
            }
        }
    }
}

#[test]
fn the_two_searches_agree_in_any_slices() {
    let mut rng = plain::seeded();
    for (bases, bits) in sampled(4, base_sets().into_iter().zip((28..=36).cycle())) {
        let stop: u64 = rng.random_range(1 << (bits - 1)..1 << bits);
        let target =
            Target::fermat(stop.saturating_sub(stop / 8).max(stop - (1 << 27)), stop, &bases);
        let found = sliced(Method::Orders, &target, 5);
        assert!(found.len() > 2);
        assert!(sliced(Method::Window, &target, 3) == found, "{bases:?} to {stop}");
    }
}

#[test]
fn the_window_search_matches_the_test_of_every_number_wherever_the_arithmetic_changes() {
    // Each `middle` is composite and the base is 1 modulo it, so each window holds a pseudoprime.
    for middle in [1 << 32, (1 << 50) - 1, (1 << 50) + 1, (1 << 53) + 1, (1 << 57) + 1] {
        let target = Target::fermat(middle - 50_000, middle + 50_000, &[middle + 1]);
        let found = whole(Method::Window, &target);
        assert!(found.contains(&middle));
        assert_eq!(found, whole(Method::Direct, &target));
    }
    for n in [(1 << 32) + 1, (1 << 47) - 1, (1 << 53) - 1, 18_446_744_066_047_760_377] {
        let target = Target::fermat(n - 100_000, n + 100_000, &[2]);
        let found = whole(Method::Window, &target);
        assert!(found.contains(&n));
        assert_eq!(found, whole(Method::Direct, &target));
    }
}

/// Two plans with very different tuned costs take turns, slice by slice, as two builds might.
#[test]
fn tuning_moves_no_edge() {
    const UNUSUAL: Costs = Costs {
        extension_ns: 3.0,
        filter_start_ns: 20.0,
        filter_first_ns: 9.0,
        filter_further_ns: 1.0,
        most_filtered_candidates: 3,
        cofactor_ns: 40.0,
        gcd_start_ns: 100.0,
        gcd_word_pair_ns: 0.1,
        scan_small_base_step_ns: 2.0,
        scan_large_base_step_ns: 3.0,
        ..TUNED
    };
    for (bases, kind) in
        sampled(2, [(&[3][..], Kind::Fermat), (&[2, 3], Kind::Fermat), (&[2], Kind::Strong)])
    {
        let mut target = Target::with_bases(0, 1 << 37, kind, bases);
        let plans = [&UNUSUAL, &TUNED].map(|tuned| {
            target.tuned = tuned;
            Method::Orders.plan(target.clone())
        });
        let mut workers = plans.each_ref().map(|plan| plan.worker(Run::default()));
        let mut found = BTreeSet::new();
        for unit in 0..plans[0].units() {
            let count = if plans[0].can_slice(unit) { 1 + unit as u64 % 3 } else { 1 };
            for (turn, slice) in (unit / 3..).zip(Slice::all(count)) {
                found.extend(Vec::from(workers[turn % 2](unit, slice)));
            }
        }
        assert!(Vec::from_iter(found) == whole(Method::Orders, &target), "{bases:?}");
    }
}

#[test]
fn the_method_follows_the_width() {
    let cheapest = |start, stop| Method::cheapest(&Target::fermat(start, stop, &[2]));
    assert_eq!(cheapest(0, 2_000_000_000), Method::Orders);
    assert_eq!(cheapest(0, u64::MAX), Method::Orders);
    assert_eq!(cheapest(u64::MAX - 1_000_000_000, u64::MAX), Method::Window);
    assert_eq!(cheapest(u64::MAX - 1000, u64::MAX), Method::Direct);
}

#[test]
fn the_search_by_cofactor_finds_what_the_search_by_order_finds() {
    let sets: [&[u64]; 7] =
        [&[2, 3], &[3, 5], &[2, 7, 61], &[2, 325], &[4, 6, 9], &[15, 16], &[5, u64::MAX]];
    for (bases, backend) in sampled(
        2,
        sets.into_iter().zip(Vec::from_iter(Backend::available()).into_iter().rev().cycle()),
    ) {
        let mut target =
            Target::of(1 << 30, 1 << 39, Test::new(Kind::Strong, Bases::new(bases).unwrap()));
        target.rules.may_go_by_cofactor = false;
        let by_order = whole(Method::Orders, &target);
        target.rules.may_go_by_cofactor = true;
        target.backend = backend;
        let has_large_prime = |&&n: &&u64| crate::arith::factorize(n).pop() > Some(1 << 20);
        assert!(by_order.iter().filter(has_large_prime).count() > 2, "{bases:?}");
        assert!(sliced(Method::Orders, &target, 3) == by_order, "{bases:?}");
    }
}

const LUCAS_KINDS: [Kind; 4] =
    [Kind::Lucas, Kind::StrongLucas, Kind::ExtraStrongLucas, Kind::Fibonacci];

#[test]
fn the_searches_of_each_lucas_parameter_match_the_test_of_every_number() {
    const STOP: u64 = 2_000_000;
    for kind in LUCAS_KINDS {
        let is_found = |&n: &u64| !is_prime(n) && kind.passes(n.into(), &[]);
        let all: Vec<u64> =
            (1..STOP / 2).into_par_iter().map(|half| 2 * half + 1).filter(is_found).collect();
        let mut count = 0;
        for test in Test::of(kind).by_parameter() {
            if count == all.len() {
                break;
            }
            let sequence = test.parameter().unwrap().quotient.sequence;
            let sign = test.sign();
            let is_own = |&n: &u64| {
                let discriminant = kind.parameters(n.into()).unwrap().discriminant();
                (discriminant, i64::from(crate::arith::jacobi(discriminant, n.into())))
                    == (sequence.discriminant(), sign)
            };
            let expected = Vec::from_iter(all.iter().copied().filter(is_own));
            let mut target = Target::of(0, STOP, test);
            count += expected.len();
            for backend in Backend::available() {
                target.backend = backend;
                for method in [Method::Window, Method::Orders] {
                    assert_eq!(
                        whole(method, &target),
                        expected,
                        "{method:?} {backend} {kind:?} {sequence:?}"
                    );
                }
            }
        }
        assert_eq!(count, all.len());
    }
}

#[test]
fn a_later_parameter_s_search_matches_the_test_of_every_number_with_its_symbols() {
    let mut count = 0;
    for kind in &LUCAS_KINDS[..3] {
        for (position, test) in
            sampled(4, Test::of(*kind).by_parameter().enumerate().take(13).skip(4))
        {
            let target = Target::of(0, 1 << (21 + position), test);
            let mut expected =
                in_slices(&RemainingParameters::new(target.clone(), Test::of(*kind)), 2);
            expected.retain(|&n| target.test.passes(n.into()));
            count += expected.len();
            assert_eq!(
                sliced(Method::Orders, &target, 3),
                expected,
                "{kind:?}, parameter {position}"
            );
        }
    }
    assert!(count > 25, "{count}");
}

#[test]
fn the_two_lucas_searches_agree_in_any_slices() {
    for target in sampled(2, Target::lucas(7 << 30, 1 << 33, &[0, 1, 3])) {
        let found = sliced(Method::Orders, &target, 5);
        assert!(
            found.len() > 2 && sliced(Method::Window, &target, 3) == found,
            "{:?}",
            target.test
        );
    }
}

/// For the twin primes p and p + 2, the rank may be p + 1, which exceeds the product's square root.
#[test]
fn a_lucas_range_may_begin_and_end_on_a_product_of_twin_primes() {
    let test = Test::of(Kind::Lucas).by_parameter().next().unwrap();
    for bits in [4, 7, 12, 16, 25, 26] {
        let products =
            (1 << bits..).filter(|&p| is_prime(p) && is_prime(p + 2)).map(|p| p * (p + 2));
        let n = products.into_iter().find(|&n| test.passes(n.into())).unwrap();
        let methods =
            if bits < 20 { &[Method::Window, Method::Orders][..] } else { &[Method::Window] };
        for &method in methods {
            assert_eq!(whole(method, &Target::of(n, n, test.clone())), [n], "{method:?}");
        }
    }
}

//! The searches for weak pseudoprimes, and for even ones alone, against a plain test of every number.

use super::agreement::{sliced, whole};
use crate::arith::plain;
use crate::primality::{Bases, Kind, Test};
use crate::pseudoprime::method::Method;
use crate::pseudoprime::target::Target;
use crate::run::map_in_parallel;
use crate::simd::Backend;

/// Bases with primes that are tiny, small, medium and large in these searches, and with repeated primes.
/// Among the sets are powers of one number, and bases of which only some share a prime.
const BASE_SETS: [&[u64]; 15] = [
    &[2],
    &[3],
    &[4],
    &[6],
    &[1 << 63],
    &[2 * 2 * 2 * 3 * 3 * 3 * 5 * 5 * 7],
    &[59 * 59 * 2003],
    &[2 * 3 * 10_007],
    &[614_889_782_588_491_410],
    &[u64::MAX],
    &[4, 8],
    &[2, 3],
    &[3, 5, 10],
    &[9, 18, 28],
    &[2003, 2 * 10_007 + 1, 10_007],
];

fn weak(bases: &[u64]) -> Test {
    Test::new(Kind::Weak, Bases::new(bases).unwrap())
}

#[test]
fn every_method_matches_plain_division_for_each_parity() {
    const STOP: u64 = 230_000;
    let backends = Vec::from_iter(Backend::available());
    map_in_parallel(BASE_SETS.into_iter().zip(backends.into_iter().cycle()), |(bases, backend)| {
        let passes = |n: u64| bases.iter().all(|&base| plain::pow_mod(base, n, n) == base % n);
        let all = Vec::from_iter((4..=STOP).filter(|&n| passes(n) && !plain::is_prime(n)));
        assert!(all.len() > 3);
        let test = weak(bases);
        let tests = [test.clone().even_only().unwrap(), test.clone().odd_only(), test];
        for (unwanted_remainder, test) in [1, 0, 2].into_iter().zip(tests) {
            let expected =
                Vec::from_iter(all.iter().copied().filter(|n| n % 2 != unwanted_remainder));
            let mut filtered = Vec::from_iter(0..=STOP / 8);
            test.keep_narrow_pseudoprimes(&mut filtered, backend);
            assert_eq!(filtered, expected[..expected.partition_point(|&n| n <= STOP / 8)]);
            let mut target = Target::of(0, STOP, test);
            target.backend = backend;
            for method in [Method::Direct, Method::Window, Method::Orders] {
                assert_eq!(whole(method, &target), expected, "{method:?} {:?}", target.test);
            }
        }
    });
}

#[test]
fn the_two_searches_agree_in_any_slices_and_the_even_search_with_both() {
    let fermat = |base| Test::new(Kind::Fermat, Bases::new(&[base]).unwrap());
    for test in BASE_SETS.map(weak).into_iter().chain([fermat(3), fermat(5)]) {
        let stop = 1 << 29;
        let mut found = sliced(Method::Orders, &Target::of(0, stop, test.clone()), 3);
        let start = stop - (1 << 24);
        let in_window = &found[found.partition_point(|&n| n < start)..];
        assert_eq!(sliced(Method::Window, &Target::of(start, stop, test.clone()), 3), in_window);

        found.retain(|n| n % 2 == 0);
        let even = Target::of(0, stop, test.even_only().unwrap());
        assert!(sliced(Method::Orders, &even, 3) == found, "{:?}", even.test);
    }
}

/// The order search cannot reach this prime by its order, since it divides no b^L - 1.
#[test]
fn a_prime_of_the_base_may_lie_above_the_square_root() {
    let prime = (1 << 31) - 1;
    // Modulo 6, the base is 1.
    let target = Target::of(6 * prime - 1000, 6 * prime, weak(&[7 * prime]));
    for method in [Method::Direct, Method::Window, Method::Orders] {
        assert_eq!(whole(method, &target).last(), Some(&(6 * prime)), "{method:?}");
    }
}

//! Plants a pseudoprime above 2^50 in each case of docs/internals/search.md. No test could finish a
//! search of that size, so only the units that are responsible for the number are run.
//!
//! To plant one, take primes that are all 1 modulo L, and a base that has the order L modulo each. Their
//! product is then a strong pseudoprime to that base. A Lucas sequence cannot be chosen in that way, so
//! its primes of one rank are searched for instead.

use std::ops::Range;

use rand::{Rng, RngExt};

use crate::arith::plain::{pow_mod, seeded};
use crate::arith::{distinct_primes, inverse_mod, is_prime, mul_mod, order_mod_prime};
use crate::job::{Plan, Slice};
use crate::primality::{Kind, Test};
use crate::pseudoprime::found::Found;
use crate::pseudoprime::orders::large::LargeWork;
use crate::pseudoprime::orders::search::{OrderSearch, OrderUnit};
use crate::pseudoprime::target::Target;
use crate::pseudoprime::window::{WindowSearch, WindowUnit};

/// A random prime near 2^bits that is 1 modulo `order`. With 0 bits, it is the least such prime.
fn prime(order: u64, bits: u32, rng: &mut impl Rng) -> u64 {
    let first = (rng.random_range(1 << bits..=9 << bits >> 3) / order).max(1);
    (first..).map(|index| index * order + 1).find(|&n| is_prime(n)).unwrap()
}

/// A random base that has this order modulo each of the prime `powers`, by the Chinese remainder theorem.
fn base(order: u64, powers: &[u64], rng: &mut impl Rng) -> u64 {
    let n: u64 = powers.iter().product();
    let term = |&power: &u64| {
        let prime = distinct_primes(power)[0];
        let units = power / prime * (prime - 1);
        let roots = std::iter::repeat_with(|| pow_mod(rng.random(), units / order, power));
        let mut roots = roots.filter(|root| root % prime != 0);
        let root = roots.find(|&root| order_mod_prime(&[root], prime) == order).unwrap();
        mul_mod(root, mul_mod(n / power, inverse_mod(n / power, power).unwrap(), n), n)
    };
    powers.iter().map(term).sum::<u64>() % n
}

/// Whether one of the `units` finds `n`, when each is cut into `slices`.
fn finds(plan: &dyn Plan<Found>, units: &[usize], slices: u64, n: u64) -> bool {
    let mut worker = plan.worker(crate::run::Run::default());
    units.iter().any(|&unit| {
        let count = if plan.can_slice(unit) { slices } else { 1 };
        // The search ends at n, so n is most often in the last slice.
        let slices = Vec::from_iter(Slice::all(count));
        slices.into_iter().rev().any(|slice| Vec::from(worker(unit, slice)).contains(&n))
    })
}

/// The kinds of unit that may be responsible for a pseudoprime in an order search.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Owner {
    Small,
    Medium,
    Stored,
    Factoring,
    Orders,
    Cofactors,
}

/// Whether the responsible units of the `wanted` kind find `n`, in a search that ends at `n`.
fn is_found_by(wanted: Owner, n: u64, bases: &[u64], kind: Kind) -> bool {
    stop_is_found_by(wanted, Target::with_bases(n - n / 4096, n, kind, bases))
}

/// Whether the responsible units of the `wanted` kind find the target's stop.
fn stop_is_found_by(wanted: Owner, target: Target) -> bool {
    let n = target.stop;
    assert!(n > 1 << 50 && target.test.is_fooled_by(n.into()), "{n} {:?}", target.test);
    let mut primes = distinct_primes(n);
    let largest = primes.pop().unwrap();
    let order = target.order_modulo(largest);
    let plan = OrderSearch::new(target);
    let owner = |unit| match plan.unit(unit) {
        OrderUnit::Small(index) => {
            (plan.small.get(index).divisor == largest).then_some(Owner::Small)
        }
        OrderUnit::Medium(range) => {
            (range.low..=range.high).contains(&largest).then_some(Owner::Medium)
        }
        OrderUnit::SeparatePrime(_) => None,
        OrderUnit::Large(_) | OrderUnit::Cofactors(_) if largest <= n.isqrt() => None,
        OrderUnit::Cofactors(index) => {
            (primes.last() == Some(&plan.small.get(index).divisor)).then_some(Owner::Cofactors)
        }
        OrderUnit::Large(index) => match plan.large.units[index].work {
            LargeWork::Stored => plan.large.stored.primes_of(order).map(|_| Owner::Stored),
            LargeWork::Factor { order: factored, .. } => {
                (factored == order).then_some(Owner::Factoring)
            }
            LargeWork::Orders { first, last, .. } => {
                (first..=last).contains(&order).then_some(Owner::Orders)
            }
        },
    };
    let units = Vec::from_iter((0..plan.units()).filter(|&unit| owner(unit) == Some(wanted)));
    finds(&plan, &units, 3, n)
}

#[test]
fn each_case_of_the_order_search_finds_its_own() {
    let mut rng = seeded();
    // Each case has the kind of unit that must find it, a rough order, the bits of each prime, and the
    // number of bases. The cases alternate between Fermat's test and the strong test.
    let cases: [(Owner, u64, &[u32], usize); 12] = [
        (Owner::Small, 40, &[14, 17, 20], 1),
        (Owner::Small, 12, &[7, 9, 10, 12, 13], 2),
        (Owner::Medium, 500, &[13, 14, 24], 1),
        // A short scan, a long one, and the scan of one of the first cofactors.
        (Owner::Orders, 1 << 20, &[24, 27], 1),
        (Owner::Orders, 3000, &[21, 30], 1),
        (Owner::Orders, 3000, &[0, 39], 1),
        (Owner::Factoring, 60, &[15, 36], 1),
        // Several bases: a gcd, and then scans by order and by cofactor.
        (Owner::Factoring, 100, &[10, 41], 2),
        (Owner::Orders, 1 << 18, &[23, 28], 3),
        (Owner::Cofactors, 1 << 16, &[19, 32], 3),
        (Owner::Orders, 100, &[20, 31], 2),
        (Owner::Cofactors, 200, &[10, 12, 30], 2),
    ];
    for ((owner, order, bits, count), kind) in
        cases.into_iter().zip([Kind::Fermat, Kind::Strong].into_iter().cycle())
    {
        let order = 2 * rng.random_range(order / 2..order * 5 / 8);
        let primes = Vec::from_iter(bits.iter().map(|&bits| prime(order, bits, &mut rng)));
        let bases = Vec::from_iter((0..count).map(|_| base(order, &primes, &mut rng)));
        assert!(is_found_by(owner, primes.iter().product(), &bases, kind), "{primes:?} {bases:?}");
    }
}

#[test]
fn a_repeated_prime_and_a_stored_one_are_found() {
    let mut rng = seeded();
    let [small, large] = [15, 18].map(|bits| prime(210, bits, &mut rng));
    for powers in [[small * small, prime(210, 21, &mut rng)], [small, large * large]] {
        let bases = [base(210, &powers, &mut rng)];
        assert!(is_found_by(Owner::Small, powers.iter().product(), &bases, Kind::Strong));
    }
    // Both primes divide 2^73 - 1.
    assert!(is_found_by(Owner::Stored, 439 * 9_361_973_132_609, &[2], Kind::Fermat));
}

#[test]
fn published_pseudoprimes_of_three_primes_and_of_ten_are_found() {
    assert!(is_found_by(Owner::Small, 3_825_123_056_546_413_051, &[2], Kind::Strong));
    assert!(is_found_by(Owner::Small, 1_436_697_831_295_441, &[2], Kind::Fermat));
}

/// If b has order 3 modulo a prime, then b^2 + b + 1 = 0. So b + 1 = -b^2, which has order 6.
#[test]
fn the_algebraic_factor_of_two_neighbouring_bases_is_found_in_short_slices() {
    let mut rng = seeded();
    let primes = [8, 42].map(|bits| prime(6, bits, &mut rng));
    let n: u64 = primes.iter().product();
    let root = base(3, &primes, &mut rng);
    assert!(is_found_by(Owner::Factoring, n, &[root + 9 * n, root + 9 * n + 1], Kind::Fermat));

    let primes = [14, 15, 22].map(|bits| prime(6, bits, &mut rng));
    let n = primes.iter().product();
    let base = base(3, &primes, &mut rng);
    let plan = OrderSearch::new(Target::fermat(0, n, &[base, base + 1]));
    let is_owner = |unit| matches!(plan.unit(unit), OrderUnit::SeparatePrime(prime) if prime.divisor == primes[2]);
    assert!(finds(&plan, &Vec::from_iter((0..plan.units()).filter(|&unit| is_owner(unit))), 25, n));
    assert!((0..plan.units()).all(|unit| plan.can_slice(unit) || plan.cost(unit) < 2.0));

    // 17790^2 + 17790 + 1 is a prime just above the square root.
    let plan = OrderSearch::new(Target::fermat(0, 10u64.pow(17), &[17_790, 17_791]));
    assert!(
        matches!(plan.unit(plan.units() - 1), OrderUnit::SeparatePrime(prime) if prime.divisor == 316_501_891)
    );
}

#[test]
fn each_case_of_the_window_search_finds_its_own() {
    let mut rng = seeded();
    // The largest prime below the square root is, in turn: tiny, one with units of its own, one whose
    // order is computed, and one with too few multiples for that.
    for (order, bits) in [(6, &[0, 4, 45][..]), (10, &[9, 42]), (100, &[14, 37]), (100, &[25, 26])]
    {
        let primes = Vec::from_iter(bits.iter().map(|&bits| prime(order, bits, &mut rng)));
        let n: u64 = primes.iter().product();
        let base = base(order, &primes, &mut rng);
        let plan = WindowSearch::new(Target::fermat(n - 5_000_000, n + 5_000_000, &[base]));
        // These are the part of n below its square root, and the largest prime of that part.
        let below = n / primes[bits.len() - 1];
        let largest = primes[bits.len() - 2];
        let owns = |&unit: &usize| match plan.units[unit] {
            WindowUnit::TinyProduct { product, .. } => product == below,
            WindowUnit::OnePrime { prime, .. } => prime == largest,
            WindowUnit::Primes(range) => (range.low..=range.high).contains(&largest),
        };
        let owners = Vec::from_iter((0..plan.units()).filter(owns));
        assert!(n > 1 << 50 && finds(&plan, &owners, 3, n), "{primes:?} to {base}");
    }
}

/// The first prime `index * rank - 1` or `index * rank + 1` that divides U(rank), for one of the `indices`.
fn lucas_prime(target: &Target, rank: u64, indices: Range<u64>) -> Option<u64> {
    let candidates = Vec::from_iter(indices.flat_map(|index| [index * rank - 1, index * rank + 1]));
    let ranks = vec![rank; candidates.len()];
    let mut found = None;
    target.first_element().find_ones(target.backend, &candidates, &ranks, &mut |index| {
        found = found.or(Some(candidates[index]).filter(|&n| is_prime(n)));
    });
    found
}

#[test]
fn each_case_of_a_lucas_search_finds_its_own_with_either_sign() {
    // Each case has the kind of unit that must find it, and the least rank to try. For each of its primes
    // i * rank + 1 or i * rank - 1, it also has the range of i.
    let cases: [(Owner, u64, &[Range<u64>]); 5] = [
        (Owner::Small, 1 << 15, &[1..8, 8..24, 24..64]),
        (Owner::Medium, 1 << 12, &[2..6, 6..20, 1 << 11..1 << 12]),
        // A short scan, a long one, and the scan of one of the first cofactors.
        (Owner::Orders, 1 << 23, &[1..4, 16..64]),
        (Owner::Orders, 1 << 20, &[1..4, 1 << 10..1 << 11]),
        (Owner::Orders, 1 << 17, &[1..3, 1 << 16..1 << 17]),
    ];
    let targets = Target::lucas(0, 0, &[0, 1]).into_iter().cycle();
    for (((owner, least, indices), sign), target) in
        cases.iter().flat_map(|case| [(case, 1), (case, -1)]).zip(targets)
    {
        let planted =
            (*least..).step_by(2).filter(|&rank| target.test.allows_order(rank)).find_map(|rank| {
                let primes =
                    indices.iter().map(|indices| lucas_prime(&target, rank, indices.clone()));
                let primes: Vec<u64> = primes.collect::<Option<_>>()?;
                let n: u64 = primes.iter().product();
                (target.test.sign_of(primes[primes.len() - 1]) == sign
                    && target.test.passes(n.into()))
                .then_some(n)
            });
        let (start, stop) = planted.map(|n| (n - n / 4096, n)).unwrap();
        assert!(
            stop_is_found_by(*owner, Target::of(start, stop, target.test)),
            "{owner:?}: {stop}"
        );
    }
}

/// The two primes of a pair have the same rank. PARI/GP found them by factoring a Fibonacci number.
#[test]
fn a_factor_of_a_fibonacci_number_is_found_with_either_sign() {
    for [small, large] in [[977, 32_566_223_208_133], [433, 6_274_653_314_021]] {
        let n: u64 = small * large;
        let mut parameters = Test::of(Kind::Fibonacci).by_parameter();
        let test = parameters.find(|test| test.passes(n.into())).unwrap();
        assert!(stop_is_found_by(Owner::Factoring, Target::of(n - n / 4096, n, test)), "{n}");
    }
}

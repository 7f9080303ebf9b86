//! The mistakes that a case is known to expose, which decide how strong it is.
//!
//! 3215031751 passes Miller-Rabin to 2, 3, 5 and 7. So it exposes every set of bases that is drawn
//! from those four. All such facts are computed from the number itself, or follow from its family.
//!
//! The weights are estimates of how common each mistake is, and none was measured. A weight of 10
//! is a mistake that most problem setters have met, and a weight of 0.1 is a rare one.
//!
//! Some mistakes, such as `RandomBases`, take many numbers of a family to expose, and any numbers of
//! that family will do. A case counts as exposing `RandomBases`, `RareOfFamily` or `OfFamilyAndSize`
//! only if the seed chose its number (`Case::is_drawn`). So another seed gives another test set.

use std::ops::RangeInclusive;

use super::case::Case;
use super::contest::EVEN_PSEUDOPRIMES;
use super::edges::LIMITS;
use super::factoring;
use super::prime::{DIVISORS_OF_GIVEN_BASES, GIVEN_FAILURES, KNOWN_FAILURES};
use super::witnesses::{KnownSet, known_sets};
use crate::arith::{has_small_odd_factor, jacobi, pow_mod_wide};
use crate::judge::Problem;
use crate::primality::Kind;

/// The bases from which people make up sets of their own.
const POPULAR_BASES: [u64; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 61];
/// The most bases of a made-up set that is modelled.
const LARGEST_MADE_UP_SET: u32 = 5;
/// Jim Sinclair's bases, which are right below 2^64 and are the most copied set.
const SINCLAIR: [u64; 7] = [2, 325, 9375, 28178, 450_775, 9_780_504, 1_795_265_022];
/// The most random bases that are modelled. Exposing k of them takes about 4^k cases.
const MOST_RANDOM_BASES: u32 = 6;
/// The bounds to which programs commonly divide, or sieve, before they use another method.
const TRIAL_BOUNDS: [u128; 6] = [1, 7, 37, 100, 1000, 1_000_000];

/// What a program does before its flawed part, which a case must get past.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Guard {
    None,
    /// It divides by the primes up to about 2,000.
    Division,
    /// It uses the flawed part only for the upper quarter of the range's bit lengths.
    Size,
}

/// A kind of number, for the mistakes that depend only on that kind and on the size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Prime,
    /// The square of a prime or of a composite.
    Square,
    /// A composite with no prime factor up to about 2,000, that is no square.
    Rough,
    /// A multiple of this prime, and of no smaller one. The prime is 2, 3, 5 or 7.
    MultipleOf(u8),
    Other,
}

/// One way to be wrong, or a group of similar ways.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Mistake {
    /// This small number is forgotten, or is taken for a base or a divisor.
    SmallNumber(u32),
    /// The program fails on the least or on the largest number of the range.
    EndOfRange { is_top: bool },
    /// A table or a sieve ends one short of, or one past, the power of 10 (if `is_decimal`) or of 2
    /// that has this bit length.
    RoundBound { bits: u32, is_decimal: bool },
    /// Miller-Rabin has only this many of the first primes as bases.
    FirstPrimes(u32, Guard),
    /// Miller-Rabin has these of the [`POPULAR_BASES`], one bit for each.
    MadeUpSet(u16),
    /// The well-known set with this index is used just beyond its range, up to its least failure.
    /// A set *has small bases* if it has at least three bases, and the second is below 100.
    LeastFailure { index: usize, has_small_bases: bool },
    /// The well-known set with this index is used for the whole range. It is one that contestants
    /// copy: a part of Sinclair's, or a set of small bases.
    CopiedSet(usize),
    /// One of Sinclair's seven bases is mistyped. The other six are the well-known set with this index.
    MistypedBase(usize),
    /// Miller-Rabin has the bases that the user gave.
    GivenSet,
    /// One of the bases that the user gave is a multiple of n, and is mishandled.
    GivenBaseIsZero,
    /// Sinclair's set rejects a prime that divides a base, and is above this trial bound.
    BaseIsZero { above: u128 },
    /// A base of Sinclair's is skipped if it is at least n.
    LargeBaseSkipped(Guard),
    /// Miller-Rabin has only this many random bases.
    RandomBases(u32),
    /// The Euler-Jacobi test has only this many random bases.
    RandomEulerBases(u32),
    /// Fermat's test stands for Miller-Rabin, with this many of the first primes as bases.
    Fermat(u32, Guard),
    /// As `Fermat`, for Euler's test that b^((n-1)/2) is 1 or -1.
    Euler(u32, Guard),
    /// As `Fermat`, for the Euler-Jacobi test.
    EulerJacobi(u32, Guard),
    /// Fermat's test has many random bases, so a case needs a least factor above this bound.
    RandomFermat { factors_above: u128 },
    /// One entry is wrong in a hashed table of bases that follows base 2.
    HashedTable,
    /// The search for a Lucas parameter does not exclude squares.
    SquareInLucasSearch,
    /// Arithmetic overflows, or is rounded, above this limit of a type.
    Overflow { limit: u64 },
    /// A method that is used up to this limit fails just below it.
    BelowLimit { limit: u64 },
    /// A product is rounded wrongly, on a few primes of the largest lengths.
    RareRounding,
    /// Miller-Rabin mishandles a prime for which n - 1 has at least this many factors 2.
    Squarings(u32),
    /// A formula is wrong for the primes with this residue modulo 24.
    Residue(u8),
    /// Trial division stops before the square root, so it takes the square of a prime for a prime.
    /// `third` says which third of the range's bit lengths the square lies in, from 0. A loop over
    /// 6k - 1 and 6k + 1 may miss only one of those forms, so the root modulo 6 counts too.
    ShortLoop { third: u32, root_mod_6: u8 },
    /// Trial division to this bound is trusted just past the square of the bound.
    PastTrialSquare { bound: u128 },
    /// A mistake that is not listed here, on numbers of this shape in this third of the range's bit
    /// lengths.
    OfShape(Shape, u32),
    /// A mistake that is not listed here, and that this family aims at.
    OfFamily(&'static str),
    /// As `OfFamily`, for the numbers whose bit length divided by 8, rounded down, is this value.
    OfFamilyAndSize(&'static str, u32),
    /// A mistake of the family that only a few of its numbers expose.
    RareOfFamily(&'static str),
    /// The contest problem is solved with 2^N = 2, which even numbers can pass.
    EvenPseudoprime(u32),
    /// The contest problem is solved with a primality test that is stronger than Fermat's. A base-2
    /// Fermat pseudoprime exposes that if it fails the stronger test. The fields say whether the
    /// pseudoprime passes the Euler-Jacobi test, and which third of the range's bit lengths it lies in.
    TooStrong { is_euler_jacobi: bool, third: u32 },
    /// A mistake in factoring that this family aims at.
    Factoring(&'static str),
    /// As `Factoring`, when the least factor is just above this bound of a trial division.
    FactoringPast(&'static str, u128),
    /// Factoring is too slow for two large primes of equal size.
    SlowFactoring,
}

/// How much a mistake counts.
pub(super) struct Odds {
    pub(super) weight: f64,
    /// The chance that a program with this mistake fails on one case that aims at the mistake.
    pub(super) chance: f64,
}

impl Mistake {
    pub(super) fn odds(self) -> Odds {
        /// The chance for a mistake that is modelled exactly. It is below 1, since real programs
        /// differ from the model, so that a second case is still worth a little.
        const EXACT: f64 = 0.95;
        let (weight, chance) = match self {
            Self::GivenSet => (1000.0, EXACT),
            Self::GivenBaseIsZero => (30.0, 0.3),
            Self::SmallNumber(0..=2) => (10.0, 1.0),
            Self::SmallNumber(3 | 4) => (4.0, 1.0),
            Self::SmallNumber(5 | 7 | 9 | 25 | 37 | 61) => (1.5, 1.0),
            Self::SmallNumber(6..=19 | 23 | 29 | 31 | 49 | 341 | 561 | 2047) => (0.1, 1.0),
            Self::SmallNumber(_) => (0.01, 1.0),
            Self::EndOfRange { .. } => (2.0, 1.0),
            Self::RoundBound { bits: 0..=24, is_decimal: true } => (0.7, 1.0),
            Self::RoundBound { .. } => (0.005, 1.0),
            Self::FirstPrimes(..) => (2.0, EXACT),
            // The sets of each size weigh 5 to 10 together.
            Self::MadeUpSet(set) => match set.count_ones() {
                1 => (0.6, EXACT),
                2 => (0.12, EXACT),
                _ => (0.03, EXACT),
            },
            Self::LeastFailure { has_small_bases: true, .. } => (1.0, 1.0),
            Self::LeastFailure { .. } => (0.3, 1.0),
            Self::CopiedSet(_) => (1.5, 1.0),
            Self::MistypedBase(_) => (1.0, 0.2),
            Self::BaseIsZero { .. } | Self::LargeBaseSkipped(_) => (1.5, EXACT),
            Self::RandomBases(bases) => (20.0, 1.0 / f64::from(1u32 << (2 * bases))),
            Self::RandomEulerBases(bases) => (3.0, 1.0 / f64::from(1u32 << bases)),
            Self::Fermat(..) | Self::RandomFermat { .. } => (1.0, EXACT),
            Self::Euler(..) | Self::EulerJacobi(..) => (0.5, EXACT),
            Self::HashedTable => (3.0, 1.0 / 256.0),
            Self::SquareInLucasSearch => (2.0, EXACT),
            Self::Overflow { .. } => (3.0, 0.9),
            Self::BelowLimit { .. } => (1.5, 0.9),
            Self::RareRounding => (4.0, 1.0 / 8.0),
            Self::Squarings(_) | Self::PastTrialSquare { .. } => (1.0, 0.9),
            Self::Residue(_) => (0.3, 0.9),
            Self::ShortLoop { .. } => (1.5, 0.9),
            Self::OfShape(..) => (0.5, 0.8),
            Self::OfFamily(_) => (2.0, 0.7),
            Self::OfFamilyAndSize(..) => (0.1, 0.8),
            Self::RareOfFamily(_) => (0.6, 1.0 / 16.0),
            Self::EvenPseudoprime(_) | Self::TooStrong { .. } => (20.0, EXACT),
            Self::Factoring(_) => (20.0, 0.4),
            Self::FactoringPast(..) => (4.0, 0.6),
            Self::SlowFactoring => (20.0, 0.1),
        };
        Odds { weight, chance }
    }
}

/// The mistakes that programs for one problem and one range may have.
pub(super) struct Zoo {
    problem: Problem,
    range: RangeInclusive<u128>,
    /// Sets of the [`POPULAR_BASES`], one bit for each base.
    made_up_sets: Vec<u16>,
    known_sets: Vec<KnownSet>,
}

impl Zoo {
    pub(super) fn new(problem: Problem, range: &RangeInclusive<u128>) -> Self {
        // Nearly every set of four bases has 2, and nearly every larger one has 2 and 3.
        let is_likely = |set: &u16| match set.count_ones() {
            1..=3 => true,
            4 => set & 0b1 == 0b1,
            LARGEST_MADE_UP_SET => set & 0b11 == 0b11,
            _ => false,
        };
        Self {
            problem,
            range: range.clone(),
            made_up_sets: (0..1 << POPULAR_BASES.len()).filter(is_likely).collect(),
            known_sets: known_sets(),
        }
    }

    pub(super) fn exposed_by(&self, case: &Case) -> Vec<Mistake> {
        let mut found = Vec::new();
        self.add_general(case, &mut found);
        if case.is_prime() {
            self.add_of_prime(case.n, &mut found);
        } else if case.n > 1 && case.n % 2 == 1 {
            self.add_of_loops(case.n, &mut found);
            self.add_of_fooled_tests(case, &mut found);
        }
        match self.problem {
            Problem::Jimmy => self.add_of_contest(case, &mut found),
            Problem::Prime => {}
            Problem::Factorize => self.add_of_factoring(case, &mut found),
        }
        found
    }

    /// Which of `parts` equal parts of the range's bit lengths `n` lies in, from 0. The longest numbers
    /// lie in the last part, even if the range has fewer bit lengths than there are parts.
    fn part_of_lengths(&self, n: u128, parts: u32) -> u32 {
        let shortest = bit_length(*self.range.start());
        let longest = bit_length(*self.range.end());
        if bit_length(n) == longest {
            return parts - 1;
        }
        parts * (bit_length(n) - shortest) / (longest - shortest + 1)
    }

    fn add_general(&self, case: &Case, found: &mut Vec<Mistake>) {
        let Case { n, family, .. } = *case;
        let bits = bit_length(n);
        found.push(Mistake::OfShape(shape(case), self.part_of_lengths(n, 3)));
        found.push(Mistake::OfFamily(family));
        if case.is_drawn {
            found.push(Mistake::OfFamilyAndSize(family, bits / 8));
            found.push(Mistake::RareOfFamily(family));
        }
        if n <= 100 || (n < 1 << 12 && Kind::Fermat.passes(n, &[2]) && !case.is_prime()) {
            found.push(Mistake::SmallNumber(n as u32));
        }
        if n == *self.range.start() || n == *self.range.end() {
            found.push(Mistake::EndOfRange { is_top: n == *self.range.end() });
        }
        let is_decimal = n > 1 && 10u128.pow(n.ilog10()) == n;
        if is_decimal || n.is_power_of_two() {
            found.push(Mistake::RoundBound { bits, is_decimal });
        }
        match family {
            GIVEN_FAILURES => found.push(Mistake::GivenSet),
            DIVISORS_OF_GIVEN_BASES => found.push(Mistake::GivenBaseIsZero),
            _ => {}
        }
    }

    fn add_of_prime(&self, n: u128, found: &mut Vec<Mistake>) {
        let top = u64::try_from(*self.range.end()).unwrap_or(u64::MAX);
        for limit in LIMITS.iter().map(|&(limit, _)| limit).chain([top]) {
            // Just above a limit few products overflow, and at 1.25 times the limit many do.
            let wide = u128::from(limit);
            if n > wide + wide / 4 {
                found.push(Mistake::Overflow { limit });
            } else if n <= wide && n >= wide - wide / 64 {
                found.push(Mistake::BelowLimit { limit });
            }
        }
        if n > self.range.end() / 2 {
            found.push(Mistake::RareRounding);
        }
        if n > 100 {
            found.push(Mistake::Residue((n % 24) as u8));
        }
        for twos in [3, 16, 32, 64] {
            if (n - 1).trailing_zeros() >= twos {
                found.push(Mistake::Squarings(twos));
            }
        }
        if SINCLAIR.iter().any(|&base| n > 2 && u128::from(base).is_multiple_of(n)) {
            found.extend(bounds_below(n).map(|above| Mistake::BaseIsZero { above }));
        }
    }

    /// The mistakes of trial division that the odd composite `n` exposes.
    fn add_of_loops(&self, n: u128, found: &mut Vec<Mistake>) {
        let root = n.isqrt();
        if root * root != n || !Case::from(root).is_prime() {
            return;
        }
        let root_mod_6 = (root % 6) as u8;
        if root > 3 {
            found.push(Mistake::ShortLoop { third: self.part_of_lengths(n, 3), root_mod_6 });
        }
        if let Some(bound) = bounds_below(root).last()
            && root <= bound + bound / 100 + 4
        {
            found.push(Mistake::PastTrialSquare { bound });
        }
        if Kind::Strong.passes(n, &[2]) {
            found.push(Mistake::SquareInLucasSearch);
        }
    }

    /// The weak tests that an odd composite passes.
    fn add_of_fooled_tests(&self, case: &Case, found: &mut Vec<Mistake>) {
        let n = case.n;
        let mut guards = vec![Guard::None];
        if is_rough(case) {
            guards.push(Guard::Division);
            if self.part_of_lengths(n, 4) == 3 {
                guards.push(Guard::Size);
            }
        }
        let mut tests = StrongTests::new(n);
        self.add_of_known_sets(case, &mut tests, found);
        // A composite that fails Fermat's test to both 2 and 3 passes few of the sets.
        if Kind::Fermat.passes(n, &[2]) || Kind::Fermat.passes(n, &[3]) {
            self.add_of_fixed_bases(&mut tests, &guards, found);
            self.add_of_weaker_tests(case, &guards, found);
        }
        self.add_of_random_bases(case, &guards, found);
    }

    fn add_of_known_sets(&self, case: &Case, tests: &mut StrongTests, found: &mut Vec<Mistake>) {
        let n = case.n;
        // Only the stored failures are tested against the sets. Any other number passes all the bases
        // of a set too seldom to be worth the test.
        let is_stored = case.family == KNOWN_FAILURES;
        for (index, KnownSet { least_failure, bases }) in self.known_sets.iter().enumerate() {
            let has_small_bases = bases.len() > 2 && bases[1] < 100;
            let is_least_failure = n == u128::from(*least_failure);
            if is_least_failure {
                found.push(Mistake::LeastFailure { index, has_small_bases });
            } else if !is_stored {
                continue;
            }
            let is_of_sinclair =
                bases.len() > 2 && bases.iter().all(|base| SINCLAIR.contains(base));
            if !has_small_bases && !is_of_sinclair {
                continue;
            }
            if tests.passes_skipping(bases, |base| u128::from(base).is_multiple_of(n)) {
                found.push(Mistake::CopiedSet(index));
                if is_of_sinclair && bases.len() + 1 == SINCLAIR.len() {
                    found.push(Mistake::MistypedBase(index));
                }
            }
        }
    }

    fn add_of_fixed_bases(
        &self,
        tests: &mut StrongTests,
        guards: &[Guard],
        found: &mut Vec<Mistake>,
    ) {
        let n = tests.n;
        let mut liars: u16 = 0;
        for (index, &base) in POPULAR_BASES.iter().enumerate() {
            liars |= u16::from(tests.passes(base)) << index;
        }
        let is_large_base = |base: u64| u128::from(base) >= n;
        let passes_by_skipping = is_large_base(SINCLAIR[6])
            && liars & 1 == 1
            && tests.passes_skipping(&SINCLAIR, is_large_base);
        for &guard in guards {
            found.extend((1..=liars.trailing_ones()).map(|len| Mistake::FirstPrimes(len, guard)));
            if passes_by_skipping {
                found.push(Mistake::LargeBaseSkipped(guard));
            }
        }
        // Most programs divide by their bases, and some divide by many more primes. So n counts only if
        // it has no small factor, unless the range ends below 2^32.
        if liars != 0 && (guards.contains(&Guard::Division) || *self.range.end() < 1 << 32) {
            let passed = self.made_up_sets.iter().filter(|&&set| set & !liars == 0);
            found.extend(passed.map(|&set| Mistake::MadeUpSet(set)));
            if liars & 1 == 1 {
                found.push(Mistake::HashedTable);
            }
        }
    }

    /// The tests of Fermat, Euler and Euler-Jacobi, to the first primes.
    fn add_of_weaker_tests(&self, case: &Case, guards: &[Guard], found: &mut Vec<Mistake>) {
        /// The numbers of bases that are modelled.
        const LENGTHS: [u32; 4] = [1, 3, 7, 12];
        let n = case.n;
        let mut is_euler = true;
        let mut is_euler_jacobi = true;
        for (len, &base) in (1..=LENGTHS[3]).zip(&POPULAR_BASES) {
            let half_power = pow_mod_wide(base, n / 2, n);
            let is_sign = half_power == 1 || half_power == n - 1;
            if !is_sign && !Kind::Fermat.passes(n, &[base]) {
                return;
            }
            is_euler &= is_sign;
            is_euler_jacobi &= is_sign && (half_power == 1) == (jacobi(base as i64, n) == 1);
            for &guard in guards.iter().filter(|_| LENGTHS.contains(&len)) {
                found.push(Mistake::Fermat(len, guard));
                found.extend(is_euler.then_some(Mistake::Euler(len, guard)));
                found.extend(is_euler_jacobi.then_some(Mistake::EulerJacobi(len, guard)));
            }
        }
        // The number passes twelve bases, so it is taken for a Carmichael number.
        for factors_above in [100, 1000, 10_000, 100_000] {
            if u128::from(case.divisor) > factors_above {
                found.push(Mistake::RandomFermat { factors_above });
            }
        }
        if is_euler {
            found.extend([2, 4].map(Mistake::RandomEulerBases));
        }
    }

    fn add_of_random_bases(&self, case: &Case, guards: &[Guard], found: &mut Vec<Mistake>) {
        let p = u128::from(case.divisor);
        let has_most_liars = p % 4 == 3 && p.checked_mul(2 * p - 1) == Some(case.n);
        let passes_division = guards.contains(&Guard::Division) || *self.range.end() < 1 << 32;
        // Only the upper half of the range's bit lengths counts. In a range from 1 to 10^18, the
        // products p(2p-1) of the lower half are so few that every seed draws the same ones.
        let is_long = self.part_of_lengths(case.n, 2) == 1;
        if has_most_liars && passes_division && is_long && case.is_drawn {
            found.extend((1..=MOST_RANDOM_BASES).map(Mistake::RandomBases));
        }
    }

    fn add_of_contest(&self, case: &Case, found: &mut Vec<Mistake>) {
        let n = case.n;
        if case.family == EVEN_PSEUDOPRIMES {
            found.push(Mistake::EvenPseudoprime(n as u32));
        } else if !case.is_prime() && n % 2 == 1 && Kind::Fermat.passes(n, &[2]) {
            let is_euler_jacobi = Kind::EulerJacobi.passes(n, &[2]);
            found.push(Mistake::TooStrong { is_euler_jacobi, third: self.part_of_lengths(n, 3) });
        }
    }

    fn add_of_factoring(&self, case: &Case, found: &mut Vec<Mistake>) {
        if !factoring::is_family(case.family) {
            return;
        }
        let least_factor = u128::from(case.divisor);
        found.push(Mistake::Factoring(case.family));
        found.extend(
            bounds_below(least_factor).last().map(|it| Mistake::FactoringPast(case.family, it)),
        );
        if least_factor * least_factor > self.range.end() / 8 {
            found.push(Mistake::SlowFactoring);
        }
    }
}

fn bit_length(n: u128) -> u32 {
    u128::BITS - n.leading_zeros()
}

/// The [`TRIAL_BOUNDS`] that are below `n`, ascending.
fn bounds_below(n: u128) -> impl Iterator<Item = u128> {
    TRIAL_BOUNDS.into_iter().filter(move |&bound| bound < n)
}

/// The rounds of Miller-Rabin on one number. The modelled sets share most of their bases, so each
/// base is tested only once.
struct StrongTests {
    n: u128,
    /// Each base that has been tested, and whether `n` passed.
    results: Vec<(u64, bool)>,
}

impl StrongTests {
    fn new(n: u128) -> Self {
        Self { n, results: Vec::new() }
    }

    fn passes(&mut self, base: u64) -> bool {
        if let Some(&(_, passed)) = self.results.iter().find(|&&(tested, _)| tested == base) {
            return passed;
        }
        let passed = Kind::Strong.passes(self.n, &[base]);
        self.results.push((base, passed));
        passed
    }

    /// Whether the number passes each base that is not skipped.
    fn passes_skipping(&mut self, bases: &[u64], is_skipped: impl Fn(u64) -> bool) -> bool {
        bases.iter().all(|&base| is_skipped(base) || self.passes(base))
    }
}

/// Whether an odd composite has no prime factor up to about 2,000. Above 2^64 that is taken to hold
/// if the number was built from large factors.
fn is_rough(case: &Case) -> bool {
    u64::try_from(case.n).map_or(case.divisor > 1 << 11, |n| !has_small_odd_factor(n))
}

fn shape(case: &Case) -> Shape {
    let n = case.n;
    if case.is_prime() {
        Shape::Prime
    } else if let Some(prime) = [2, 3, 5, 7].into_iter().find(|&p| n.is_multiple_of(p.into())) {
        Shape::MultipleOf(prime)
    } else if n.isqrt().pow(2) == n {
        Shape::Square
    } else if is_rough(case) {
        Shape::Rough
    } else {
        Shape::Other
    }
}

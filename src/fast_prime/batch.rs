//! Tests many numbers at once, with the bases and tables of the [written](super::written) test.
//!
//! A test of one number loses time in two ways: the processor mispredicts which division will reject
//! the number, and each modular product waits for the one before it. A batch avoids both. It runs one
//! step at a time over all the numbers that are left, and drops the rejected numbers with no branch.
//! Of 1,000 random 64-bit numbers, about 85 survive the division, and 23 then pass base 2.

use std::array::from_fn;

use super::written::is_prime;
use super::written::is_prime_parts::{
    DIVISORS, Divisor, ODD_PRIMES, exact_square, hashed_base_32, hashed_base_64, inverse_of,
    product_32, product_64,
};
use crate::run::map_in_parallel;
use crate::simd::Backend;

/// A longer batch is shared among the threads of the current pool. One of this length takes about a
/// millisecond, which repays waking them.
pub const LONGEST_SERIAL_BATCH: usize = 1 << 16;
/// The numbers that go through the steps together. They fit in the first-level cache.
const BLOCK: usize = 4096;
/// The numbers whose powers are computed side by side, which is enough to keep the multiplier busy.
const LANES: usize = 8;
/// The odd primes that are tried in one pass over the numbers that are left.
const DIVISORS_PER_PASS: usize = 15;
/// The passes of division for the numbers below 2^32, whose strong test is cheap. They try the primes
/// up to 127.
const NARROW_PASSES: usize = 2;
/// The fixed base of the written test that comes after base 2.
const SECOND_BASE: u64 = 15;

/// Whether each of the numbers is prime.
///
/// On one thread this is over twice as fast as a loop over [`is_prime`]. A
/// [long batch](LONGEST_SERIAL_BATCH) also runs in parallel.
pub fn is_prime_each(numbers: &[u64]) -> Vec<bool> {
    let backend = Backend::default();
    let mut answers = vec![false; numbers.len()];
    if numbers.len() <= LONGEST_SERIAL_BATCH {
        mark_primes(numbers, &mut answers, backend);
    } else {
        let tasks = numbers.chunks(4 * BLOCK).zip(answers.chunks_mut(4 * BLOCK));
        map_in_parallel(tasks, |(numbers, answers)| mark_primes(numbers, answers, backend));
    }
    answers
}

/// Sets the answer of each prime. The answers must all be `false` at first.
fn mark_primes(numbers: &[u64], answers: &mut [bool], backend: Backend) {
    let mut wide = Candidates::default();
    let mut narrow = Candidates::default();
    for (numbers, answers) in numbers.chunks(BLOCK).zip(answers.chunks_mut(BLOCK)) {
        mark_block(numbers, answers, &mut wide, &mut narrow, backend);
    }
}

fn mark_block(
    numbers: &[u64],
    answers: &mut [bool],
    wide: &mut Candidates,
    narrow: &mut Candidates,
    backend: Backend,
) {
    // A number up to here may be a trial prime itself. It may also divide a base of the 32-bit table.
    let largest_tiny = ODD_PRIMES[ODD_PRIMES.len() - 1].max(2047);
    for (&n, answer) in numbers.iter().zip(answers.iter_mut()) {
        if n <= largest_tiny {
            *answer = is_prime(n);
        }
    }
    let passes = DIVISORS.as_chunks::<DIVISORS_PER_PASS>().0;

    wide.gather(numbers, |n| (n & 1 == 1) & (n >> 32 != 0));
    for divisors in passes {
        wide.divide(divisors, backend);
    }
    wide.keep_passing(passes_base_2);
    for base_of in [|_| SECOND_BASE, hashed_base_64] {
        wide.keep_passing(|numbers| passes_wide(numbers, numbers.map(base_of)));
    }
    wide.mark(answers);

    narrow.gather(numbers, |n| (n & 1 == 1) & (n >> 32 == 0) & (n > largest_tiny));
    for divisors in &passes[..NARROW_PASSES] {
        narrow.divide(divisors, backend);
    }
    narrow.keep_passing(passes_narrow);
    narrow.mark(answers);
}

/// Marks the numbers that none of the divisors divides. The compiler turns the loop into vector
/// instructions, on a back end that can multiply 64-bit lanes.
#[inline(always)]
fn mark_undivided(numbers: &[u64], divisors: &[Divisor; DIVISORS_PER_PASS], marks: &mut [bool]) {
    for (&n, is_undivided) in numbers.iter().zip(marks) {
        let mut has_factor = false;
        for divisor in divisors {
            has_factor |= divisor.divides(n);
        }
        *is_undivided = !has_factor;
    }
}

/// The numbers of a block that may still be prime.
#[derive(Default)]
struct Candidates {
    numbers: Vec<u64>,
    /// Where each number is in the block.
    places: Vec<u16>,
    /// Whether each number passed the latest step.
    has_passed: Vec<bool>,
}

impl Candidates {
    /// Starts again, with the `numbers` of a block that are wanted.
    #[inline(always)]
    fn gather(&mut self, numbers: &[u64], is_wanted: impl Fn(u64) -> bool) {
        self.numbers.resize(numbers.len(), 0);
        self.places.resize(numbers.len(), 0);
        let mut kept = 0;
        for (place, &n) in numbers.iter().enumerate() {
            self.numbers[kept] = n;
            self.places[kept] = place as u16;
            kept += usize::from(is_wanted(n));
        }
        self.numbers.truncate(kept);
        self.places.truncate(kept);
    }

    /// Drops the multiples of these primes.
    fn divide(&mut self, divisors: &[Divisor; DIVISORS_PER_PASS], backend: Backend) {
        self.has_passed.resize(self.numbers.len(), false);
        backend.compiled(
            #[inline(always)]
            || mark_undivided(&self.numbers, divisors, &mut self.has_passed),
        );
        self.drop_failed();
    }

    /// Drops the numbers that fail a test, which takes [`LANES`] numbers at a time.
    #[inline(always)]
    fn keep_passing(&mut self, test: impl Fn(Lanes) -> [bool; LANES]) {
        self.has_passed.clear();
        for group in self.numbers.chunks(LANES) {
            // A short last group is filled up with its last number.
            self.has_passed.extend(test(from_fn(|i| group[i.min(group.len() - 1)])));
        }
        self.drop_failed();
    }

    /// Moves the numbers that passed to the front, with no branch. Each number is copied to the next free
    /// place, and that place stays free if the number failed.
    #[inline(always)]
    fn drop_failed(&mut self) {
        let len = self.numbers.len();
        let numbers = &mut self.numbers[..len];
        let places = &mut self.places[..len];
        let mut kept = 0;
        for (index, &has_passed) in self.has_passed[..len].iter().enumerate() {
            numbers[kept] = numbers[index];
            places[kept] = places[index];
            kept += usize::from(has_passed);
        }
        self.numbers.truncate(kept);
        self.places.truncate(kept);
    }

    #[inline(always)]
    fn mark(&self, answers: &mut [bool]) {
        for &place in &self.places {
            answers[usize::from(place)] = true;
        }
    }
}

type Lanes = [u64; LANES];

/// Odd numbers n, each with what its strong tests need. n - 1 is `odd` times a power of 2.
struct Moduli {
    n: Lanes,
    /// 1/n modulo 2^64.
    inverse: Lanes,
    /// 2^64 modulo n, which is how [`product_64`] holds 1. [`product_32`] holds -1 in that way.
    unit: Lanes,
    odd: Lanes,
    /// The bits of the longest `odd`.
    bits: u32,
}

impl Moduli {
    #[inline(always)]
    fn new(n: Lanes) -> Self {
        let odd = n.map(|n| n >> (n - 1).trailing_zeros());
        let bits = odd.iter().fold(0, |all, odd| all | odd).ilog2() + 1;
        Self { n, inverse: n.map(inverse_of), unit: n.map(|n| n.wrapping_neg() % n), odd, bits }
    }

    /// The Montgomery products, each up to its sign.
    #[inline(always)]
    fn times(&self, a: Lanes, b: Lanes) -> Lanes {
        from_fn(|i| product_64(a[i], b[i], self.n[i], self.inverse[i]))
    }

    /// Each of the `values` in the form that [`product_64`] takes.
    #[inline(always)]
    fn held(&self, values: Lanes) -> Lanes {
        from_fn(|i| ((u128::from(values[i]) << 64) % u128::from(self.n[i])) as u64)
    }

    /// Finishes the strong tests. Each of the `powers` is base^odd, up to its sign. `square` squares a
    /// power modulo a number with a given inverse, and `minus_one` is how it holds -1.
    #[inline(always)]
    fn finish(
        &self,
        mut powers: Lanes,
        minus_one: Lanes,
        square: impl Fn(u64, u64, u64) -> u64,
    ) -> [bool; LANES] {
        let n = self.n;
        let mut passed =
            from_fn(|i| (powers[i] == minus_one[i]) | (powers[i] == n[i] - minus_one[i]));
        let twos = n.map(|n| (n - 1).trailing_zeros());
        for step in 1..twos.into_iter().fold(0, u32::max) {
            for i in 0..LANES {
                powers[i] = square(powers[i], n[i], self.inverse[i]);
                passed[i] |= (powers[i] == minus_one[i]) & (step < twos[i]);
            }
        }
        passed
    }

    #[inline(always)]
    fn finish_wide(&self, powers: Lanes) -> [bool; LANES] {
        self.finish(powers, from_fn(|i| self.n[i] - self.unit[i]), exact_square)
    }
}

/// The strong test to base 2. Each step squares the power, and doubles it if the exponent's bit is set.
fn passes_base_2(numbers: Lanes) -> [bool; LANES] {
    let moduli = Moduli::new(numbers);
    let Moduli { n, inverse, odd, bits, .. } = moduli;
    // The top 6 bits of an exponent take just one shift.
    let steps = bits.saturating_sub(6);
    let mut powers = moduli.held(odd.map(|odd| 1 << (odd >> steps)));
    for place in (0..steps).rev() {
        for i in 0..LANES {
            let power = powers[i];
            // The power is squared, and doubled too if the exponent's bit is set. So one factor of the
            // square is the power plus `addend`, which is the power again or 0, modulo n.
            let addend = power & ((odd[i] >> place) & 1).wrapping_neg();
            let (reduced, is_below_n) = power.overflowing_sub(n[i] - addend);
            let factor =
                std::hint::select_unpredictable(is_below_n, power.wrapping_add(addend), reduced);
            powers[i] = product_64(power, factor, n[i], inverse[i]);
        }
    }
    moduli.finish_wide(powers)
}

/// The strong test of each number to a base of its own, which is below that number. The exponent is
/// read 4 bits at a time, which takes the fewest products.
fn passes_wide(numbers: Lanes, bases: Lanes) -> [bool; LANES] {
    let moduli = Moduli::new(numbers);
    let bases = moduli.held(bases);
    let mut small_powers = [moduli.unit; 16];
    for exponent in 1..16 {
        small_powers[exponent] = moduli.times(small_powers[exponent - 1], bases);
    }
    let digit_powers =
        |place: u32| from_fn(|i| small_powers[(moduli.odd[i] >> (4 * place)) as usize & 15][i]);
    let top = (moduli.bits - 1) / 4;
    let mut powers = digit_powers(top);
    for place in (0..top).rev() {
        for _ in 0..4 {
            powers = moduli.times(powers, powers);
        }
        powers = moduli.times(powers, digit_powers(place));
    }
    moduli.finish_wide(powers)
}

/// The one strong test of each number below 2^32. The number must be above its base.
fn passes_narrow(numbers: Lanes) -> [bool; LANES] {
    let moduli = Moduli::new(numbers);
    let Moduli { n, inverse, unit, odd, bits } = moduli;
    let one: Lanes = from_fn(|i| n[i] - unit[i]);
    let mut squares: Lanes = from_fn(|i| hashed_base_32(n[i]) * one[i] % n[i]);
    let mut powers = squares;
    for place in 1..bits {
        for i in 0..LANES {
            squares[i] = product_32(squares[i], squares[i], n[i], inverse[i]);
            let factor =
                std::hint::select_unpredictable((odd[i] >> place) & 1 == 1, squares[i], one[i]);
            powers[i] = product_32(powers[i], factor, n[i], inverse[i]);
        }
    }
    moduli.finish(powers, unit, |x, n, inverse| product_32(x, x, n, inverse))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::plain::seeded;
    use crate::job::Job;
    use crate::primality::Bases;
    use crate::pseudoprime::Witness;
    use crate::run::Run;

    #[test]
    fn every_back_end_agrees_with_baillie_psw() {
        let mut rng = seeded();
        let mut numbers = Vec::from_iter((0..30_000).chain((1 << 32) - 3000..(1 << 32) + 3000));
        numbers.extend(u64::MAX - 3000..=u64::MAX);
        numbers.extend((0..40_000).map(|_| rng.random::<u64>() >> rng.random_range(0..50)));
        // Among these are primes whose n - 1 has many factors 2.
        numbers.extend((1..63).flat_map(|twos| (1..60).map(move |odd: u64| (odd << twos) + 1)));
        // Each of these composites passes one of the fixed bases, or both.
        for bases in [&[2][..], &[15], &[2, 15]] {
            let search = Witness::all(Bases::new(bases).unwrap(), 1 << 35);
            numbers.extend(search.solve(None, Run::default()).unwrap());
        }
        let expected = Vec::from_iter(numbers.iter().map(|&n| crate::arith::is_prime(n)));
        assert!(numbers.iter().map(|&n| is_prime(n)).eq(expected.iter().copied()));
        assert!(numbers.len() > LONGEST_SERIAL_BATCH && is_prime_each(&numbers) == expected);
        for backend in Backend::available() {
            let mut answers = vec![false; numbers.len()];
            mark_primes(&numbers, &mut answers, backend);
            assert!(answers == expected, "{backend}");
        }
    }

    #[test]
    fn a_batch_may_have_any_length() {
        let numbers = [(1 << 61) - 1, 65_537, 3_215_031_751, (1 << 31) - 1, u64::MAX - 58, 2, 0];
        let expected = [true, true, false, true, true, true, false];
        for len in 0..=numbers.len() {
            assert_eq!(is_prime_each(&numbers[..len]), expected[..len]);
        }
    }
}

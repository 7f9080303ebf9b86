//! The list of the small primes and their steps, laid out so that vectors can load it.
//!
//! The list is sorted into **classes**, so that all the primes of one pseudoprime lie in one class.
//! Only a strong test has more than one. To base 2, the primes 23 and 89 have odd orders and share a
//! class, and 2047 = 23 * 89 is a strong pseudoprime. The prime 11 has order 10, and another class.

use std::ops::Range;

use rayon::prelude::*;

use crate::arith::doubles::to_integer;
use crate::primality::Demand;
use crate::pseudoprime::candidates::multiples::Multiples;
use crate::pseudoprime::candidates::prime_orders::PrimeOrders;
use crate::pseudoprime::plan::edges::CLASS_BASES;
use crate::pseudoprime::target::Target;
use crate::run::pieces;

/// A column ends with this many extra entries, because the pair filter reads whole groups of vectors.
const PADDING: usize = 32;
/// One parallel task lists the primes of a range of at least this width.
const NARROWEST_TASK: u64 = 1 << 13;
/// The listing is cut into about this many parallel tasks at most.
const MOST_TASKS: u64 = 128;

/// The small primes, class by class, and ascending within a class.
///
/// A prime is listed as often as it can divide a pseudoprime. To base 2, the list has 1093 twice.
pub(crate) struct SmallPrimes {
    pub(super) primes: Column,
    /// Each prime's step. It is negated if the prime's cofactors are -1 modulo the step, and not 1.
    pub(super) steps: Column,
    /// The index at which each class begins, and then the length of the list.
    class_bounds: Vec<usize>,
}

/// Integers and their reciprocals. Both are stored as the bits of doubles, which is how vectors load them.
pub(super) struct Column {
    pub(super) values: Vec<u64>,
    pub(super) reciprocals: Vec<u64>,
}

impl Column {
    fn new(numbers: impl Iterator<Item = i32>) -> Self {
        let values = Vec::from_iter(numbers.chain([1; PADDING]).map(|n| f64::from(n).to_bits()));
        let reciprocals = values.iter().map(|&n| (1.0 / f64::from_bits(n)).to_bits()).collect();
        Self { values, reciprocals }
    }

    /// The absolute value of the integer at `index`. The shifts clear the sign bit.
    #[inline]
    fn magnitude(&self, index: usize) -> u64 {
        to_integer(self.values[index] << 1 >> 1)
    }
}

/// One row of the list, before it is sorted and split into columns.
#[derive(Clone, Copy)]
struct Entry {
    class: u16,
    prime: i32,
    signed_step: i32,
}

impl SmallPrimes {
    /// Lists the primes up to `largest`, which must be below 2^31.
    pub(crate) fn new(target: &Target, largest: u64) -> Self {
        let entries_of_range = |orders: &mut PrimeOrders<'_>, (low, high)| {
            let mut primes = orders.multiples_of_primes(low, high);
            if low == 2
                && let Some(two) = target.multiples_of_prime(2)
            {
                primes.insert(0, two);
            }
            entries(target, &primes)
        };
        let ranges = Vec::from_iter(pieces(2, largest, NARROWEST_TASK.max(largest / MOST_TASKS)));
        let mut entries: Vec<Entry> = ranges
            .into_par_iter()
            .map_init(|| PrimeOrders::new(target, largest), entries_of_range)
            .flatten_iter()
            .collect();
        entries.sort_by_key(|entry| entry.class);
        let mut class_bounds = vec![0];
        for class in entries.chunk_by(|a, b| a.class == b.class) {
            class_bounds.push(class_bounds[class_bounds.len() - 1] + class.len());
        }
        Self {
            primes: Column::new(entries.iter().map(|entry| entry.prime)),
            steps: Column::new(entries.iter().map(|entry| entry.signed_step)),
            class_bounds,
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.primes.values.len() - PADDING
    }

    /// The peak memory of the list: its columns, and the entries that they are made from.
    pub(crate) fn bytes(&self) -> f64 {
        (self.len() * (4 * size_of::<u64>() + size_of::<Entry>())) as f64
    }

    /// The possible multiples of the prime at `index`.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> Multiples {
        // As an integer, the bits of a double have the double's sign.
        let sign = self.steps.values[index] as i64;
        let demand = Demand::signed(self.steps.magnitude(index), sign);
        Multiples::of_prime(self.primes.magnitude(index), demand)
    }

    /// The indices that come before `index` in its class.
    #[inline]
    pub(crate) fn before(&self, index: usize) -> Range<usize> {
        let class = self.class_bounds.partition_point(|&bound| bound <= index) - 1;
        self.class_bounds[class]..index
    }

    /// The indices of `range` whose primes are at most `largest`. The range must lie in one class.
    #[inline]
    pub(crate) fn up_to(&self, range: Range<usize>, largest: u64) -> Range<usize> {
        // The bits of positive doubles are ordered as their values are.
        let values = &self.primes.values[range.clone()];
        let largest = (largest as f64).to_bits();
        // Most often the answer is none or all, which saves the cache misses of a binary search.
        let count = match values {
            [first, ..] if *first > largest => 0,
            [.., last] if *last > largest => values.partition_point(|&value| value <= largest),
            _ => values.len(),
        };
        range.start..range.start + count
    }

    /// Whether the prime at `index` is listed again before `end`. A walk then skips this index, since
    /// the later one reaches all the same products.
    #[inline]
    pub(crate) fn is_repeated(&self, index: usize, end: usize) -> bool {
        index + 1 < end && self.primes.values[index] == self.primes.values[index + 1]
    }
}

/// The rows of these primes, each as often as its prime can divide a pseudoprime.
fn entries(target: &Target, primes: &[Multiples]) -> Vec<Entry> {
    let classes =
        if target.test.is_strong() { classes(target, primes) } else { vec![0; primes.len()] };
    // A prime p can be repeated only if the first element to the power step is 1 modulo p^2.
    // That is rare.
    let mut repeats = vec![1; primes.len()];
    let squares = Vec::from_iter(primes.iter().map(|prime| prime.divisor.pow(2)));
    let steps = Vec::from_iter(primes.iter().map(|prime| prime.step));
    target.first_element().find_ones(target.backend, &squares, &steps, &mut |index| {
        repeats[index] = target.largest_exponent(primes[index]);
    });
    // Under the weak test, a prime that divides the first base can be repeated without passing that check.
    for shared in &target.shared_primes {
        if let Ok(index) = primes.binary_search_by_key(shared, |prime| prime.divisor) {
            repeats[index] = target.largest_exponent(primes[index]);
        }
    }

    let mut entries = Vec::with_capacity(primes.len());
    for ((prime, class), repeats) in primes.iter().zip(classes).zip(repeats) {
        let sign = target.test.sign() * target.test.sign_of(prime.divisor);
        let signed_step = prime.step as i32 * sign as i32;
        let entry = Entry { class, prime: prime.divisor as i32, signed_step };
        entries.extend(std::iter::repeat_n(entry, repeats));
    }
    entries
}

/// The class of each prime under a strong test. Frozen, since the classes order the units.
///
/// Base by base, the primes of a strong pseudoprime have the same power of 2 in their orders. So they
/// agree on the power of 2 in their steps, and on which bases b have b^(step/2) = 1.
///
/// A class is coded as a number. Its high bits hold the exponent of 2 in step/2. Below those, each of the
/// first [`CLASS_BASES`] bases has a bit, which is set if b^(step/2) = 1.
fn classes(target: &Target, primes: &[Multiples]) -> Vec<u16> {
    let moduli = Vec::from_iter(primes.iter().map(|prime| prime.divisor));
    let half_steps = Vec::from_iter(primes.iter().map(|prime| prime.step / 2));
    let high_bits = |half_step: &u64| (half_step.trailing_zeros() as u16) << CLASS_BASES;
    let mut classes = Vec::from_iter(half_steps.iter().map(high_bits));
    for (bit, element) in target.test.elements().take(CLASS_BASES).enumerate() {
        let set_bit = &mut |index: usize| classes[index] |= 1 << bit;
        element.find_ones(target.backend, &moduli, &half_steps, set_bit);
    }
    classes
}

//! The orders modulo all the primes of a range at once.
//!
//! The order divides p - 1, which a sieve factors. For each prime factor q, the order loses a q if
//! every base b has b^((p-1)/q) = 1, and those tests run in vectors. For p = 31 and base 2, the
//! exponents 15 and 10 pass and 6 fails, so the order is 30 / 2 / 3 = 5.

use super::multiples::Multiples;
use super::target::Target;
use crate::arith::powers_equal_to_one;
use crate::primality::Kind;
use crate::sieve::Sieve;

/// One worker's sieve, for primes below 2^32.
pub(super) struct PrimeOrders<'a> {
    target: &'a Target,
    sieve: Sieve,
    /// The odd primes up to the square root of the largest.
    odd_primes: Vec<u64>,
}

/// Tests of whether the order modulo a prime divides an exponent.
#[derive(Default)]
struct Trials {
    moduli: Vec<u64>,
    exponents: Vec<u64>,
    /// The prime's place, and the factor of p - 1 that the exponent leaves out.
    subjects: Vec<(u32, u32)>,
}

impl Trials {
    fn push(&mut self, modulus: u64, exponent: u64, subject: (u32, u32)) {
        self.moduli.push(modulus);
        self.exponents.push(exponent);
        self.subjects.push(subject);
    }

    fn passed(self, target: &Target, base: u64) -> Self {
        let mut passed = Self::default();
        powers_equal_to_one(target.backend, base, &self.moduli, &self.exponents, &mut |i| {
            passed.push(self.moduli[i], self.exponents[i], self.subjects[i]);
        });
        passed
    }
}

impl<'a> PrimeOrders<'a> {
    pub(super) fn new(target: &'a Target, largest: u64) -> Self {
        let mut sieve = Sieve::new(target.backend, largest.max(3));
        let odd_primes = sieve.primes(3, largest.isqrt().max(3));
        Self { target, sieve, odd_primes }
    }

    pub(super) fn primes(&mut self, low: u64, high: u64) -> Vec<u64> {
        self.sieve.primes(low, high)
    }

    /// For each odd prime of `low..=high` that can divide a pseudoprime, ascending.
    pub(super) fn between(&mut self, low: u64, high: u64) -> Vec<Multiples> {
        let (target, mut primes) = (self.target, self.primes(low.max(3), high));
        primes.retain(|&prime| target.test.admits(prime));
        let mut orders: Vec<u32> = primes.iter().map(|&prime| prime as u32 - 1).collect();
        let mut trials = if target.test.kind == Kind::Carmichael {
            Trials::default()
        } else {
            self.first_trials(&primes)
        };
        while !trials.moduli.is_empty() {
            let passed =
                target.bases().iter().fold(trials, |left, &base| left.passed(target, base));
            trials = Trials::default();
            for (&exponent, &(place, factor)) in passed.exponents.iter().zip(&passed.subjects) {
                orders[place as usize] /= factor;
                if (exponent as u32).is_multiple_of(factor) {
                    trials.push(
                        primes[place as usize],
                        (exponent as u32 / factor).into(),
                        (place, factor),
                    );
                }
            }
        }
        let multiples = |(prime, order): (u64, u32)| target.multiples_of_order(prime, order.into());
        primes.into_iter().zip(orders).map(multiples).collect()
    }

    /// One for each prime factor of each p - 1.
    fn first_trials(&self, primes: &[u64]) -> Trials {
        let mut trials = Trials::default();
        let (Some(&low), Some(&high)) = (primes.first(), primes.last()) else { return trials };
        // For each odd number, its place among the primes, counted from 1.
        let mut places = vec![0u32; (high - low) as usize / 2 + 1];
        let mut rests = Vec::with_capacity(primes.len());
        for (place, &prime) in (0..).zip(primes) {
            places[(prime - low) as usize / 2] = place + 1;
            rests.push((prime as u32 - 1) >> (prime - 1).trailing_zeros());
            trials.push(prime, prime / 2, (place, 2));
        }
        let mut hits = vec![0; primes.len() + 1];
        for &factor in self.odd_primes.iter().take_while(|&&factor| factor * factor < high) {
            let first = ((low / 2).next_multiple_of(factor) - low / 2) as usize;
            let mut count = 0;
            for &place in places.iter().skip(first).step_by(factor as usize) {
                hits[count] = place;
                count += usize::from(place > 0);
            }
            let factor = factor as u32;
            for place in hits[..count].iter().map(|place| place - 1) {
                let (prime, rest) = (primes[place as usize], &mut rests[place as usize]);
                while rest.is_multiple_of(factor) {
                    *rest /= factor;
                }
                trials.push(prime, ((prime as u32 - 1) / factor).into(), (place, factor));
            }
        }
        for ((place, &prime), rest) in (0..).zip(primes).zip(rests).filter(|&(_, rest)| rest > 1) {
            trials.push(prime, ((prime as u32 - 1) / rest).into(), (place, rest));
        }
        trials
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::plain::AWKWARD_BASES;
    use crate::simd::Backend;

    #[test]
    fn the_sieve_finds_the_orders_that_factoring_finds() {
        let sets = AWKWARD_BASES.iter().map(std::slice::from_ref).chain([&[2, 3][..], &[4, 9, 25]]);
        for (bases, backend) in sets.zip(Vec::from_iter(Backend::available()).into_iter().cycle()) {
            let mut target = Target::fermat(0, u64::MAX, bases);
            target.backend = backend;
            let mut orders = PrimeOrders::new(&target, u32::MAX.into());
            for (low, high) in [(3, 3), (24, 28), (3, 70_000), ((1 << 32) - 30_000, (1 << 32) - 1)]
            {
                let primes = orders.primes(low, high).into_iter();
                let expected = Vec::from_iter(primes.filter_map(|p| target.multiples_of_prime(p)));
                assert!(orders.between(low, high) == expected, "{bases:?} from {low}");
            }
        }
    }
}

//! Modular arithmetic: the live test, powers of two in bulk, factors and orders.

mod factor;
mod live;
mod montgomery;
mod powers;

pub(crate) use factor::{factorize, has_small_odd_factor, is_prime, order_mod_prime, order_of_two};
pub use live::is_jimmy;
pub(crate) use live::jimmy_numbers_between;
pub(crate) use montgomery::{Montgomery, pow2_mod};
pub(crate) use powers::{PowerQueue, divisors_of_power};

pub(crate) fn gcd(mut a: u64, mut b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let shared_twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    while b != 0 {
        b >>= b.trailing_zeros();
        (a, b) = (a.min(b), a.abs_diff(b));
    }
    a << shared_twos
}

/// The least common multiple, which must fit.
pub(crate) fn lcm(a: u64, b: u64) -> u64 {
    a / gcd(a, b) * b
}

pub(crate) fn mul_mod(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

/// The inverse of `value` in `1..modulus`, if it has one; `modulus` is at least 2.
pub(crate) fn inverse_mod(value: u64, modulus: u64) -> Option<u64> {
    // Euclid's coefficients alternate in sign, so their sizes alone are kept.
    let (mut high, mut low) = (modulus, value % modulus);
    let (mut high_coefficient, mut low_coefficient) = (0, 1);
    let mut negative = false;
    while low > 1 {
        (high_coefficient, low_coefficient) =
            (low_coefficient, high_coefficient + high / low * low_coefficient);
        (high, low) = (low, high % low);
        negative = !negative;
    }
    (low == 1).then(|| if negative { modulus - low_coefficient } else { low_coefficient })
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// The slow twins that tests hold the fast arithmetic against.
#[cfg(test)]
pub(crate) mod plain {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    pub(crate) fn pow_mod(base: u64, exponent: u64, modulus: u64) -> u64 {
        (0..64).rev().fold(1 % modulus, |power, bit| {
            let square = super::mul_mod(power, power, modulus);
            if (exponent >> bit) & 1 == 1 { super::mul_mod(square, base, modulus) } else { square }
        })
    }

    pub(crate) fn is_prime(n: u64) -> bool {
        n > 1 && (2..=n.isqrt()).all(|d| !n.is_multiple_of(d))
    }

    pub(crate) fn seeded() -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(10710)
    }

    /// A number whose length in bits is uniform.
    pub(crate) fn any_size(rng: &mut Xoshiro256PlusPlus) -> u64 {
        rng.random::<u64>() >> rng.random_range(0..64)
    }
}

#[cfg(test)]
mod tests {
    use super::plain::*;
    use super::*;

    #[test]
    fn inverses_exist_exactly_for_coprime_pairs() {
        let mut rng = seeded();
        for _ in 0..20_000 {
            let (value, modulus) = (any_size(&mut rng), any_size(&mut rng).max(2));
            let shared = num_integer::gcd(value, modulus);
            assert_eq!(gcd(value, modulus), shared);
            let product = inverse_mod(value, modulus).map(|i| mul_mod(i, value, modulus));
            assert_eq!(product, (shared == 1).then_some(1), "{value} mod {modulus}");
        }
    }
}

//! The number whose prime factors are the primes of one order. For base 2 and order 10 it is 11: of
//! 2^10 - 1 = 3 * 11 * 31, the 3 has order 2 and the 31 order 5.

use dashu_int::UBig;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::Gcd;

use crate::arith::distinct_primes;

/// The part of every b^order - 1 whose primes have this order and no smaller one. For one
/// base it is nearly the cyclotomic number; for independent bases it is nearly always tiny.
pub(super) fn primitive_part(bases: &[u64], order: u64) -> UBig {
    let first = UBig::from(bases[0]).pow(order as usize) - 1u8;
    let mut part = shared_part(first, &bases[1..], order);
    for prime in distinct_primes(order) {
        let of_smaller_order = shared_part(part.clone(), bases, order / prime);
        part = without_primes_of(part, &of_smaller_order);
    }
    part
}

/// The greatest divisor of `n` that divides every b^exponent - 1.
fn shared_part(n: UBig, bases: &[u64], exponent: u64) -> UBig {
    bases.iter().fold(n, |n, &base| gcd_with_power(n, &base.into(), &exponent.into()))
}

/// The greatest common divisor of a positive `n` and `base^exponent - 1`.
pub(super) fn gcd_with_power(n: UBig, base: &UBig, exponent: &UBig) -> UBig {
    if n.is_one() {
        return n;
    }
    let ring = ConstDivisor::new(n.clone());
    (ring.reduce(base.clone()).pow(exponent) - ring.reduce(1u8)).residue().gcd(n)
}

pub(super) fn without_primes_of(mut n: UBig, other: &UBig) -> UBig {
    let mut shared = (&n).gcd(other);
    while !shared.is_one() {
        n /= &shared;
        shared = shared.gcd(&n);
    }
    n
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::order_mod_prime;
    use crate::arith::plain::{AWKWARD_BASES, is_prime};

    #[test]
    fn a_prime_divides_the_part_of_its_own_order_alone() {
        for bases in AWKWARD_BASES.iter().map(std::slice::from_ref).chain([&[2, 3][..], &[4, 6, 9]])
        {
            let parts =
                Vec::from_iter((1..=100).map(|order| (order, primitive_part(bases, order))));
            for prime in (2..2000).filter(|&n| is_prime(n)) {
                let is_unit = bases.iter().all(|base| base % prime != 0);
                let order = is_unit.then(|| order_mod_prime(bases, prime));
                assert!(parts.iter().all(|(l, part)| (part % prime == 0) == (order == Some(*l))));
            }
        }
    }
}

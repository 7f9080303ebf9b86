//! Modular arithmetic: the live test, powers in bulk, factors, orders and large moduli.

mod binomial;
pub(crate) mod doubles;
mod factor;
mod fermat31;
mod integer;
mod live;
mod montgomery;
#[cfg(test)]
pub(crate) mod plain;
mod powers;
pub(crate) mod residues;

pub(crate) use binomial::Binomial;
pub use factor::factorize;
pub(crate) use factor::{
    distinct_primes, divisors, has_small_odd_factor, is_prime, order_mod_prime, order_of_two,
};
pub(crate) use integer::{gcd, inverse_mod, jacobi, lcm, mul_mod, root, set_bits};
pub use live::is_jimmy;
pub(crate) use live::jimmy_numbers_between;
pub(crate) use montgomery::{Montgomery, pow_mod, pow2_mod};
pub(crate) use powers::{PowerQueue, powers_equal_to_one};

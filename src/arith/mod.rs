//! Modular arithmetic: the live test, powers of two in bulk, factors and orders.

mod factor;
mod fermat31;
mod integer;
mod live;
mod montgomery;
#[cfg(test)]
pub(crate) mod plain;
mod powers;

pub(crate) use factor::{factorize, has_small_odd_factor, is_prime, order_mod_prime, order_of_two};
pub(crate) use integer::{cube_root, inverse_mod, lcm, mul_mod, set_bits};
pub use live::is_jimmy;
pub(crate) use live::jimmy_numbers_between;
pub(crate) use montgomery::{Montgomery, pow2_mod};
pub(crate) use powers::{PowerQueue, divisors_of_power};

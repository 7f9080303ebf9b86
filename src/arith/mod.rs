//! Modular arithmetic, primality and factoring.
//!
//! | To | See |
//! |---|---|
//! | Multiply modulo one number of 64 or 128 bits | [`montgomery`], over [`word`]; [`rounded`] on WebAssembly |
//! | Multiply modulo many numbers below 2^50, in vectors | [`doubles`] |
//! | Multiply arrays modulo one number of thousands of bits | [`residues`] |
//! | Ask of many moduli whether a power is 1 | [`element`]: [`powers`] for a base, [`quotient`] and [`traces`] for a Lucas sequence |
//! | Find the divisors of b^e - 1 or b^e + 1 among many candidates | [`binomial`] |
//! | Decide whether N is a Jimmy number (N = 2, or 2^(N-1) = 1 modulo N) | [`live`], [`fermat31`] |
//! | Test for primality | [`prime`], [`trial`], [`lucas`] |
//! | Factor, and find multiplicative orders | [`factor`]; past 2^64, [`wide_factors`] and [`ecm`] |
//! | Find a gcd, an inverse, a root or a Jacobi symbol | [`integer`], [`character`] |
//!
//! A **back end** is a set of vector instructions, such as AVX2. The **portable** back end runs on every
//! CPU. A **kernel** is a hot loop that is compiled for each back end. See [`simd`](crate::simd).
//!
//! The tests compare the fast methods with the slow and obvious ones of `plain.rs`.

mod binomial;
mod character;
pub(crate) mod doubles;
mod ecm;
mod element;
mod factor;
mod fermat31;
mod integer;
mod live;
mod lucas;
mod montgomery;
#[cfg(test)]
pub(crate) mod plain;
mod powers;
mod prime;
mod quotient;
pub(crate) mod residues;
mod rounded;
mod traces;
mod trial;
mod wide_factors;
mod word;

pub(crate) use binomial::Binomial;
pub(crate) use character::{CHARACTER_PRIMES, Character, odd_prime};
pub(crate) use element::{Element, PowerQueue};
pub use factor::factorize;
pub(crate) use factor::{
    distinct_primes, divisors, factorize_independently, order_mod_prime, order_of_two,
};
pub(crate) use integer::{gcd, inverse_mod, jacobi, jacobi_unsigned, lcm, mul_mod, root, set_bits};
pub(crate) use live::jimmy_numbers_between;
pub use live::{is_jimmy, is_jimmy_wide};
pub use lucas::LucasParameters;
pub(crate) use lucas::{LucasTest, lucas_v};
pub(crate) use montgomery::{Montgomery, pow_mod, pow_mod_wide, pow2_mod, word_inverse};
pub(crate) use powers::powers_equal_to_one;
pub(crate) use prime::{is_prime, is_probable_prime, passes_baillie_psw};
pub(crate) use quotient::Quotient;
pub(crate) use trial::has_small_odd_factor;
pub use wide_factors::Factors;
pub(crate) use word::Word;

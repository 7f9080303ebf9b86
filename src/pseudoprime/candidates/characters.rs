//! Which Jacobi symbols and small factors a candidate may have. The sieve strikes the others untested.
//!
//! A base is a square modulo a prime P just when its order divides (P - 1) / 2. By quadratic
//! reciprocity, whether it is a square depends only on a residue of P. For example, if 2 has the odd
//! order 23 modulo P, then 2 is a square. So P is 1 or 7 modulo 8, which strikes half of the candidates.
//! The **character** of a base b is the Jacobi symbol (b/n), as a function of n.
//!
//! The step of P is the least common multiple of the bases' orders, made even if P's multiples must be
//! odd. In general the symbol follows from the parity of the **index** (P - 1) / step:
//!
//! - If the index is even, every base is a square modulo P.
//! - If the index is odd, the base b is a square modulo P just when b^(step/2) = 1.
//!
//! In a scan for the primes of one order L, the index is (P - 1) / L instead. It is even if L is odd.
//!
//! A strong pseudoprime n has b^((n-1)/2) = (b/n), so its Jacobi symbols obey the same two rules. In a
//! Lucas test, Q takes the place of the base, and P - (D/P) takes the place of P - 1.

use std::cell::OnceCell;

use super::multiples::Multiples;
use super::sieve::{Conditions, EITHER, NON_SQUARE, SQUARE, SymbolRule};
use crate::arith::odd_prime;
use crate::pseudoprime::target::{Target, TestedElement};

/// The sieve uses the characters of at most this many of a target's elements (its bases). Two primes
/// whose classes agree for this many bases seldom differ for a further base.
const MOST_ELEMENTS: usize = 10;
/// The classes of this many odd primes, those up to 227, are worked out. The sieve lets any larger
/// prime divide a pseudoprime.
const CLASSIFIED_PRIMES: usize = 48;

/// What all the primes of one strong pseudoprime agree on.
#[derive(Clone, Copy, PartialEq)]
struct Class {
    /// The exponent of 2 in the prime's step.
    twos: u32,
    /// Bit i is set if element i, raised to half of the step, is 1.
    one_at_half_step: u16,
}

/// The primes that a scan looks for.
#[derive(Clone, Copy)]
pub(crate) struct SoughtPrimes {
    /// Their order. For several bases it may be a multiple of their order, such as the cofactor minus 1.
    pub(crate) order: u64,
    /// The largest power of 2 that divides their order.
    pub(crate) power_of_2: u64,
    /// Their residue modulo the order: 1 or -1.
    pub(crate) sign: i64,
    /// Their cofactor, if the scan is for the primes of only one cofactor.
    pub(crate) cofactor: Option<Multiples>,
}

impl SoughtPrimes {
    #[inline]
    pub(crate) fn of_order(order: u64, sign: i64) -> Self {
        Self { order, power_of_2: 1 << order.trailing_zeros(), sign, cofactor: None }
    }
}

/// Turns what a target demands into the sieve's [`Conditions`]. Each worker has its own.
pub(crate) struct CharacterRules<'a> {
    target: &'a Target,
    /// The class of each small odd prime, or `None` if that prime divides no pseudoprime.
    small_classes: OnceCell<[Option<Class>; CLASSIFIED_PRIMES]>,
}

impl<'a> CharacterRules<'a> {
    pub(crate) fn new(target: &'a Target) -> Self {
        Self { target, small_classes: OnceCell::new() }
    }

    /// Sets the conditions that the primes of a scan meet.
    pub(crate) fn set_for_primes(&self, sought: SoughtPrimes, conditions: &mut Conditions) {
        let test = &self.target.test;
        conditions.sign = sought.sign;
        conditions.index_bit = sought.power_of_2;
        conditions.allowed_primes = 0;
        conditions.rules.clear();
        // In a strong pseudoprime, the prime has the class of its cofactor.
        let class = sought.cofactor.filter(|_| test.is_strong()).map(|k| self.class(k));
        self.add_rules_of_elements(class, conditions);

        let Some(parameter) = test.parameter() else { return };
        if let Some(cofactor) = sought.cofactor {
            // The parameter fixes the symbols of the pseudoprime, and symbols are multiplicative.
            for &(character, value) in &parameter.symbols {
                let value_at_prime = value * character.at(cofactor.divisor);
                conditions.rules.push(SymbolRule::fixed(character, value_at_prime));
            }
        } else {
            conditions.rules.push(SymbolRule::fixed(parameter.character, sought.sign as i32));
        }
    }

    /// Sets the conditions that the pseudoprimes among `multiples` meet, for a strong test or a Lucas
    /// test.
    pub(crate) fn set_for_multiples(&self, multiples: Multiples, conditions: &mut Conditions) {
        let test = &self.target.test;
        let class = self.class(multiples);
        conditions.sign = test.sign();
        conditions.index_bit = 1 << multiples.step.trailing_zeros();
        conditions.allowed_primes = self.primes_allowed_beside(class);
        conditions.rules.clear();
        if test.is_strong() {
            self.add_rules_of_elements(Some(class), conditions);
        }
        if let Some(parameter) = test.parameter() {
            for &(character, value) in &parameter.symbols {
                conditions.rules.push(SymbolRule::fixed(character, value));
            }
        }
    }

    fn elements(&self) -> impl Iterator<Item = (usize, &TestedElement)> {
        self.target.elements.iter().take(MOST_ELEMENTS).enumerate()
    }

    /// The class of a prime, or of a product of primes of one class. A test that is not strong has
    /// only one class.
    fn class(&self, multiples: Multiples) -> Class {
        let Multiples { divisor, step, .. } = multiples;
        if !self.target.test.is_strong() {
            return Class { twos: 0, one_at_half_step: 0 };
        }
        let mut one_at_half_step = 0;
        for (bit, tested) in self.elements() {
            one_at_half_step |= u16::from(tested.element.is_one(step / 2, divisor)) << bit;
        }
        Class { twos: step.trailing_zeros(), one_at_half_step }
    }

    /// The odd primes that may divide a pseudoprime of `class`, as a set of bits. Bit 0 is for 3.
    fn primes_allowed_beside(&self, class: Class) -> u128 {
        let class_at = |index| Some(self.class(self.target.multiples_of_prime(odd_prime(index))?));
        let small_classes = self.small_classes.get_or_init(|| std::array::from_fn(class_at));
        // Start with every bit set. The loop shifts in a bit for each classified prime, and the bits above
        // those stay set, which allows every larger prime.
        let mut allowed = u128::MAX;
        for &small_class in small_classes.iter().rev() {
            allowed = allowed << 1 | u128::from(small_class == Some(class));
        }
        allowed
    }

    /// Adds the two rules at the top of this file, for each element that has a character.
    fn add_rules_of_elements(&self, class: Option<Class>, conditions: &mut Conditions) {
        for (bit, tested) in self.elements() {
            let Some(character) = tested.character else { continue };
            let at_odd_index = match class {
                Some(class) if class.one_at_half_step >> bit & 1 == 1 => SQUARE,
                Some(_) => NON_SQUARE,
                // The sought order is this element's own, so its power at half the order is not 1.
                None if self.target.has_one_element() => NON_SQUARE,
                // Each of several bases may have a smaller order, so that power may be 1 or -1.
                None => EITHER,
            };
            conditions.rules.push(SymbolRule { character, at_even_index: SQUARE, at_odd_index });
        }
    }
}

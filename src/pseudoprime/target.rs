//! What a search looks for, in the form that its methods need.
//!
//! The methods treat a test as a list of **elements** whose powers must be 1. For a test to bases,
//! the elements are the bases. For one parameter of a Lucas test, the only element is the quotient
//! of the two roots of x^2 - Px + Q, whose k-th power is 1 modulo n just when n divides U(k).

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::candidates::multiples::Multiples;
use super::candidates::screen::Screen;
use super::plan::edges::{FROZEN, FROZEN_WITH_SIEVE};
use super::plan::splits::{SPLITS, SplitRules};
use super::plan::tuning::{Costs, TUNED};
use crate::arith::{Character, Element};
use crate::primality::{Bases, Test};
use crate::simd::Backend;

/// The cost model assumes that each base's character halves the candidates, for at most this many
/// bases. Frozen.
const MOST_COUNTED_CHARACTERS: usize = 10;

/// On which side of the stop's square root a pseudoprime's largest prime may lie. Checkpoints hold
/// these names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    Both,
    /// Cases 1 and 2 of the order search.
    Below,
    /// Case 3 of the order search.
    Above,
}

/// An element of a test, with the character that says modulo which primes it is a square.
#[derive(Clone, Copy)]
pub(crate) struct TestedElement {
    pub(super) element: Element,
    /// The character of the base, or of Q. It is `None` if its primes are too large to tabulate.
    pub(super) character: Option<Character>,
}

/// The pseudoprimes of `start..=stop` to one test, and the settings of the search for them.
#[derive(Clone)]
pub(crate) struct Target {
    pub(super) start: u64,
    pub(super) stop: u64,
    /// A test to bases, or a Lucas test that is restricted to one parameter.
    pub(super) test: Test,
    /// Which pseudoprimes must be found. Only the order search saves work by leaving out a side.
    pub(super) side: Side,
    /// The test's bases, with powers of one number merged: 4 and 8 become 2.
    independent_bases: Vec<u64>,
    /// One element for each independent base, ascending, so that the first is the cheapest to test. A
    /// Lucas parameter has a single element.
    pub(super) elements: Vec<TestedElement>,
    /// The share of candidates that the sieve leaves if it knows the value of each of the test's
    /// characters. Each character halves it, so it is 1/4 for the bases 2 and 3.
    pub(super) left_by_characters: f64,
    /// The primes that divide a base and may divide a pseudoprime, ascending. Only the weak test has any.
    pub(super) shared_primes: Vec<u64>,
    /// Present if the pseudoprimes are weak, or must be even.
    pub(super) screen: Option<Screen>,
    pub(super) backend: Backend,
    pub(super) rules: SplitRules,
    /// Always [`TUNED`], except in the test that shows that other costs cut the work alike.
    pub(super) tuned: &'static Costs,
}

impl Target {
    pub(super) fn new(
        range: RangeInclusive<u64>,
        test: Test,
        split: u32,
        backend: Backend,
    ) -> Self {
        let (start, stop) = range.into_inner();
        let independent_bases = test.bases().map_or(Vec::new(), Bases::independent);
        let mut elements = Vec::new();
        let characters = if let Some(parameter) = test.parameter() {
            let element = Element::Quotient(parameter.quotient);
            let character = Character::of(parameter.quotient.sequence.q.into());
            elements.push(TestedElement { element, character });
            parameter.symbols.len()
        } else {
            for &base in &independent_bases {
                let character = Character::of(base.into());
                elements.push(TestedElement { element: Element::Base(base), character });
            }
            let tabulated = elements.iter().filter(|tested| tested.character.is_some()).count();
            tabulated.min(MOST_COUNTED_CHARACTERS)
        };
        Self {
            start,
            stop,
            shared_primes: test.shared_primes(),
            screen: independent_bases.first().and_then(|&base| Screen::of(&test, base)),
            test,
            side: Side::Both,
            independent_bases,
            elements,
            left_by_characters: 1.0 / (1u64 << characters) as f64,
            backend,
            rules: SplitRules::new(split, stop),
            tuned: &TUNED,
        }
    }

    /// A target whose plan follows the newest [split](super::plan::splits), as a new run's plan does.
    pub(super) fn newest(range: RangeInclusive<u64>, test: Test, backend: Backend) -> Self {
        Self::new(range, test, *SPLITS.end(), backend)
    }

    /// A copy of this target for `test`, which is its Lucas test restricted to one parameter.
    pub(super) fn of_parameter(&self, test: Test) -> Self {
        Self { rules: self.rules, ..Self::newest(self.start..=self.stop, test, self.backend) }
    }

    /// The independent bases, ascending. A Lucas parameter has none.
    #[inline]
    pub(super) fn bases(&self) -> &[u64] {
        &self.independent_bases
    }

    /// The element that is cheapest to test.
    #[inline]
    pub(super) fn first_element(&self) -> Element {
        self.elements[0].element
    }

    #[inline]
    pub(super) fn has_one_element(&self) -> bool {
        self.elements.len() == 1
    }

    /// Whether this is the target of one Lucas parameter.
    #[inline]
    pub(super) fn is_lucas(&self) -> bool {
        self.test.parameter().is_some()
    }

    /// The D of the Lucas parameter, if there is one.
    pub(super) fn discriminant(&self) -> Option<i64> {
        self.test.parameter().map(|parameter| parameter.quotient.sequence.discriminant())
    }

    /// The residues that a prime can have modulo its order.
    #[inline]
    pub(super) fn signs(&self) -> &'static [i64] {
        if self.is_lucas() { &[1, -1] } else { &[1] }
    }

    /// Whether the sieve can strike any of a prime's multiples. Under Fermat's test it cannot, since
    /// a pseudoprime may have any small factor and any Jacobi symbol.
    #[inline]
    pub(super) fn can_sieve_multiples(&self) -> bool {
        self.is_lucas() || self.test.is_strong()
    }

    /// Whether case 3 seeks the large primes from their cofactors, and not order by order.
    #[inline]
    pub(super) fn is_by_cofactor(&self) -> bool {
        self.rules.may_go_by_cofactor && self.test.is_strong() && !self.has_one_element()
    }

    #[inline]
    pub(super) fn width(&self) -> u64 {
        self.stop - self.start
    }

    /// The costs by which slices choose a method for the work that they share.
    #[inline]
    pub(super) fn frozen_costs(&self) -> &'static Costs {
        if self.is_lucas() || self.is_by_cofactor() { &FROZEN_WITH_SIEVE } else { &FROZEN }
    }

    /// The costs that choose the method for some work. If several slices share the work, they must
    /// all choose the same method, even when different builds run them.
    #[inline]
    pub(super) fn costs(&self, is_shared: bool) -> &'static Costs {
        if is_shared { self.frozen_costs() } else { self.tuned }
    }

    /// The multiples of `prime` that may pass the test, or `None` if it divides no pseudoprime.
    pub(super) fn multiples_of_prime(&self, prime: u64) -> Option<Multiples> {
        Some(Multiples::of_prime(prime, self.test.demand(prime)?))
    }

    /// The possible multiples of each [shared prime](Self::shared_primes) in `primes` that has any.
    pub(super) fn multiples_of_shared(&self, primes: RangeInclusive<u64>) -> Vec<Multiples> {
        let shared = self.shared_primes.iter().filter(|prime| primes.contains(prime));
        shared.filter_map(|&prime| self.multiples_of_prime(prime)).collect()
    }

    /// A quick filter for the cofactor of an odd prime. The cofactor's [sign](Test::sign_of) must be
    /// `sign`. False rules the cofactor out, and true proves nothing.
    #[inline]
    pub(super) fn may_be_cofactor(&self, cofactor: u64, sign: i64) -> bool {
        self.test.may_divide(cofactor, sign)
            && self.screen.as_ref().is_none_or(|screen| screen.allows_twos_of(cofactor))
    }

    /// The multiples of `prime` that may pass the test, when its order is already known.
    #[inline]
    pub(super) fn multiples_of_order(&self, prime: u64, order: u64) -> Multiples {
        Multiples::of_prime(prime, self.test.demand_of_order(prime, order))
    }

    /// The multiples of `product * prime` that may pass the test, or `None` if there are none.
    #[inline]
    pub(super) fn times(&self, product: Multiples, prime: Multiples) -> Option<Multiples> {
        product.times(prime, self.test.sign())
    }

    /// How many times a prime can divide a pseudoprime.
    pub(super) fn largest_exponent(&self, prime: Multiples) -> usize {
        self.test.largest_exponent(prime.divisor, prime.step)
    }

    /// About the bits of b^exponent for the first base b, or of U(exponent). Frozen.
    #[inline]
    pub(super) fn power_bits(&self, exponent: u64) -> usize {
        match self.first_element() {
            Element::Base(base) => power_bits(base, exponent),
            Element::Quotient(quotient) => (quotient.growth() * exponent as f64) as usize + 1,
        }
    }
}

/// About the bits of base^exponent. The base's logarithm is taken to an eighth of a bit, in integers,
/// so that every machine gets the same result. Frozen.
#[inline]
pub(super) fn power_bits(base: u64, exponent: u64) -> usize {
    let shift = base.ilog2().saturating_sub(15);
    let eighths = u128::from(base >> shift).pow(8).ilog2() + 8 * shift;
    usize::try_from(exponent * u64::from(eighths) / 8 + 1).unwrap_or(usize::MAX)
}

#[cfg(test)]
impl Target {
    /// A target under the newest rules, which here apply however small the stop is.
    pub(super) fn of(start: u64, stop: u64, test: Test) -> Self {
        let rules = SplitRules::new(*SPLITS.end(), u64::MAX);
        Self { rules, ..Self::newest(start..=stop, test, Backend::default()) }
    }

    pub(super) fn with_bases(
        start: u64,
        stop: u64,
        kind: crate::primality::Kind,
        bases: &[u64],
    ) -> Self {
        Self::of(start, stop, Test::new(kind, Bases::new(bases).unwrap()))
    }

    pub(super) fn fermat(start: u64, stop: u64, bases: &[u64]) -> Self {
        Self::with_bases(start, stop, crate::primality::Kind::Fermat, bases)
    }

    /// For each Lucas test, the targets of the parameters at `positions`, counted from 0.
    pub(super) fn lucas(start: u64, stop: u64, positions: &[usize]) -> Vec<Self> {
        use crate::primality::Kind::*;
        let mut targets = Vec::new();
        for kind in [Lucas, StrongLucas, ExtraStrongLucas, Fibonacci] {
            for (position, test) in Test::of(kind).by_parameter().enumerate() {
                if positions.contains(&position) {
                    targets.push(Self::of(start, stop, test));
                }
            }
        }
        targets
    }

    /// The order modulo `prime`: the least common multiple of the elements' orders.
    pub(super) fn order_modulo(&self, prime: u64) -> u64 {
        self.elements.iter().map(|tested| tested.element.order(prime)).fold(1, crate::arith::lcm)
    }
}

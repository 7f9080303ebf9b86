//! A kind of test together with its bases.

use std::sync::Arc;

use super::bases::{Bases, is_skipped};
use super::kind::Kind;
use super::parameter::Parameter;
use super::proof::{Primality, proved_primes};
use crate::arith::{divisors, is_prime};
use crate::error::{Error, Result, SearchError};
use crate::run::map_in_parallel;

/// A composite below 2^128 has from 2 to 127 prime factors.
const FACTOR_COUNTS: std::ops::RangeInclusive<u64> = 2..=127;

/// Which of the odd and the even numbers a caller wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parity {
    Any,
    Odd,
    Even,
}

/// A primality test. The default is Fermat's test to base 2. Above 2, a number N passes that test
/// just if it is a *Jimmy number*, which means that N - 1 perfect shuffles restore a deck of N cards.
///
/// | Method | Is true of |
/// |---|---|
/// | [`passes`](Self::passes) | A number that meets the test's condition, prime or not |
/// | [`is_fooled_by`](Self::is_fooled_by) | A composite that passes: a pseudoprime |
/// | [`is_fooled_skipping_bases`](Self::is_fooled_skipping_bases) | An odd composite that a program with this test would call prime |
///
/// ```
/// use jimmy::primality::{Bases, Kind, Test};
///
/// let test = Test::new(Kind::Strong, Bases::new(&[2])?);
/// assert!(test.passes(101) && !test.passes(341));
/// assert!(test.is_fooled_by(2047)); // 23 * 89
/// assert!(Test::of(Kind::StrongLucas).is_fooled_by(5459)); // 53 * 103
///
/// let test = Test::strong(Bases::new(&[15])?);
/// assert!(!test.is_fooled_by(15) && test.is_fooled_skipping_bases(15));
/// # Ok::<(), jimmy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub(crate) kind: Kind,
    /// Only a Lucas kind can have no bases.
    bases: Option<Bases>,
    /// A number of the other parity fails.
    pub(crate) parity: Parity,
    /// If this is given, a number with any other count of prime factors fails.
    pub(crate) factor_count: Option<u64>,
    /// Restricts a Lucas test to the numbers that one of its parameters owns. Only a search sets this.
    parameter: Option<Arc<Parameter>>,
}

impl Default for Test {
    fn default() -> Self {
        Self::of(Kind::Fermat)
    }
}

impl Test {
    /// The test of this kind to every one of the bases. With a Lucas kind, a number must pass the
    /// Lucas test, and also the strong test to these bases.
    pub fn new(kind: Kind, bases: Bases) -> Self {
        Self { bases: Some(bases), ..Self::of(kind) }
    }

    /// Miller-Rabin, which is the strong test, to every one of the bases.
    pub fn strong(bases: Bases) -> Self {
        Self::new(Kind::Strong, bases)
    }

    /// The usual test of this kind. The Lucas, Fibonacci and Frobenius tests get no base. Every other
    /// kind, Baillie-PSW included, gets base 2.
    pub fn of(kind: Kind) -> Self {
        let needs_base = !kind.is_lucas() || kind == Kind::Bpsw;
        let bases = needs_base.then(Bases::default);
        Self { kind, bases, parity: Parity::Any, factor_count: None, parameter: None }
    }

    /// [`new`](Self::new) if there are bases, and [`of`](Self::of) if there are none.
    pub fn with_optional_bases(kind: Kind, bases: Option<Bases>) -> Self {
        match bases {
            Some(bases) => Self::new(kind, bases),
            None => Self::of(kind),
        }
    }

    /// Makes every even number fail. This changes only the weak test, and Fermat's test to odd bases,
    /// since no other test passes an even number.
    #[must_use]
    pub fn odd_only(self) -> Self {
        Self { parity: Parity::Odd, ..self }
    }

    /// Makes every odd number fail. It is an error if this test passes no even number.
    ///
    /// ```
    /// use jimmy::primality::{Kind, Test};
    ///
    /// let test = Test::of(Kind::Weak).even_only()?;
    /// assert!(test.is_fooled_by(161_038) && !test.is_fooled_by(341));
    /// assert!(Test::of(Kind::Strong).even_only().is_err());
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn even_only(self) -> Result<Self> {
        if self.is_odd() {
            return Err(SearchError::NoEvenNumbers.into());
        }
        Ok(Self { parity: Parity::Even, ..self })
    }

    /// Makes every number fail that does not have exactly `count` prime factors, repeats included.
    /// The count must be from 2 to 127. A number past 2^64 also fails if [`Factors::of`](crate::Factors::of)
    /// gives up on it, but [`filter`](crate::pseudoprime::filter) reports that as an error.
    ///
    /// ```
    /// let test = jimmy::primality::Test::default().with_factor_count(3)?;
    /// assert!(test.is_fooled_by(3 * 11 * 17) && !test.is_fooled_by(11 * 31));
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn with_factor_count(self, count: u64) -> Result<Self> {
        Error::check_range("the number of prime factors", count, FACTOR_COUNTS)?;
        Ok(Self { factor_count: Some(count), ..self })
    }

    /// Applies [`odd_only`](Self::odd_only), [`even_only`](Self::even_only) and
    /// [`with_factor_count`](Self::with_factor_count), each if it is asked for.
    pub fn restricted(mut self, odd: bool, even: bool, factor_count: Option<u64>) -> Result<Self> {
        if odd && even {
            return Err(SearchError::OddAndEven.into());
        } else if odd {
            self = self.odd_only();
        } else if even {
            self = self.even_only()?;
        }
        match factor_count {
            Some(count) => self.with_factor_count(count),
            None => Ok(self),
        }
    }

    /// The kind of this test.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The bases of this test. Only a Lucas kind can have none.
    #[inline]
    pub fn bases(&self) -> Option<&Bases> {
        self.bases.as_ref()
    }

    /// The bases of this test, or `None` if they are the ones that [`of`](Self::of) gives its kind.
    pub fn chosen_bases(&self) -> Option<&Bases> {
        self.bases().filter(|&bases| Some(bases) != Self::of(self.kind).bases())
    }

    /// The bases as a list, which is empty if there are none.
    #[inline]
    pub(super) fn base_list(&self) -> &[u64] {
        self.bases().map_or(&[], Bases::as_slice)
    }

    /// Whether `n` passes. Every odd prime does, with these exceptions. A prime that divides a base
    /// passes only the weak test. 5 fails the Fibonacci and Frobenius tests. No odd prime passes a test
    /// that asks for even numbers or for a count of factors.
    #[inline]
    pub fn passes(&self, n: u128) -> bool {
        self.passes_unfactored(n) && self.has_wanted_factors(n) == Some(true)
    }

    /// Whether `n` has the count of prime factors that is asked for, or `None` if it cannot be factored.
    #[inline]
    pub(super) fn has_wanted_factors(&self, n: u128) -> Option<bool> {
        let Some(count) = self.factor_count else { return Some(true) };
        Some(proved_primes(n)?.len() as u64 == count)
    }

    /// Whether `n` passes, if any count of prime factors will do.
    #[inline]
    pub(super) fn passes_unfactored(&self, n: u128) -> bool {
        let unwanted_parity = if n % 2 == 1 { Parity::Even } else { Parity::Odd };
        let is_owned = |parameter: &Parameter| u64::try_from(n).is_ok_and(|n| parameter.owns(n));
        self.parity != unwanted_parity
            && self.kind.passes(n, self.base_list())
            && self.parameter().is_none_or(is_owned)
    }

    /// Whether `n` is a pseudoprime to this test: a composite that passes it. The answer `true` is
    /// proved. So is `false`, unless `n` is a [`Primality::ProbablePrime`], or the test asks for a count
    /// of factors and `n` cannot be split into proved primes.
    pub fn is_fooled_by(&self, n: u128) -> bool {
        self.passes(n) && !Primality::of(n).is_prime()
    }

    /// Whether `n` is an odd composite that passes, when each base that is a multiple of `n` is
    /// skipped. Programs skip such a base, because even a prime would fail it. So 15 fools a program
    /// with the base 15, though it is no pseudoprime to that base. A parity or a count of factors that the
    /// test asks for is ignored.
    pub fn is_fooled_skipping_bases(&self, n: u64) -> bool {
        let wide = u128::from(n);
        let passes_base = |&base: &u64| is_skipped(base, wide) || self.kind.passes(wide, &[base]);
        n % 2 == 1
            && self.kind.passes(wide, &[])
            && self.base_list().iter().all(passes_base)
            && !is_prime(n)
    }

    /// The divisors of the bases that [fool a program](Self::is_fooled_skipping_bases) with this test.
    /// They are not pseudoprimes, so no search finds them. They come in no order, and may repeat.
    pub(crate) fn fooling_divisors_of_bases(&self) -> Vec<u64> {
        let of_base = |&base: &u64| {
            let mut found = divisors(base);
            found.retain(|&n| self.is_fooled_skipping_bases(n));
            found
        };
        map_in_parallel(self.base_list(), of_base).concat()
    }

    /// Splits a Lucas test that has no bases into one test for each [parameter](super::parameter), in
    /// the order in which the test tries them. Each of those tests passes only numbers that its
    /// parameter owns. The list is finite, so a few numbers belong to none of them. For a test with
    /// bases, the list is empty.
    pub(crate) fn by_parameter(&self) -> impl Iterator<Item = Self> + use<> {
        let whole = self.clone();
        let lucas_test = self.kind.lucas_test().filter(|_| self.bases.is_none());
        let parameters = lucas_test.into_iter().flat_map(Parameter::all);
        parameters.map(move |parameter| Self { parameter: Some(parameter.into()), ..whole.clone() })
    }

    /// The parameter to which [`by_parameter`](Self::by_parameter) restricted this test.
    #[inline]
    pub(crate) fn parameter(&self) -> Option<&Parameter> {
        self.parameter.as_deref()
    }

    /// Whether the kind and the bases let some even number pass, as 286 passes to base 3.
    #[inline]
    pub(crate) fn can_pass_even(&self) -> bool {
        self.kind == Kind::Weak
            || (self.kind == Kind::Fermat && self.base_list().iter().all(|base| base % 2 == 1))
    }

    /// Whether the caller asked for only even numbers, or for a count of factors. An odd number that
    /// meets the condition of the test's kind may then still fail.
    #[inline]
    pub(crate) fn is_restricted(&self) -> bool {
        self.parity == Parity::Even || self.factor_count.is_some()
    }

    /// Whether only odd numbers pass, because the caller asked for that or because no even one can.
    #[inline]
    pub(crate) fn is_odd(&self) -> bool {
        self.parity == Parity::Odd || !self.can_pass_even()
    }

    /// Whether the kinds and bases show that every number which passes this test passes `other`.
    /// The parities and the counts of factors are not compared.
    pub(crate) fn implies(&self, other: &Self) -> bool {
        // `Bpsw` and `StrongLucas` with base 2 are the same test. So `Bpsw` counts as having base 2, and
        // `StrongLucas` with base 2 counts as `Bpsw`.
        let has_base =
            |base: &u64| self.base_list().contains(base) || (self.kind == Kind::Bpsw && *base == 2);
        let is_bpsw = self.kind == Kind::StrongLucas && has_base(&2);
        let kind = if is_bpsw { Kind::Bpsw } else { self.kind };
        kind.implies(other.kind) && other.base_list().iter().all(has_base)
    }

    /// Gives this test the parity and the count of factors that `searched` asks for, wherever it has
    /// none of its own. It fails if this test asks for numbers that `searched` leaves out.
    pub(crate) fn within_restrictions_of(mut self, searched: &Self) -> Result<Self> {
        let left_out = |only: String| Err(SearchError::LeftOut { only }.into());
        match (searched.parity, self.parity) {
            (Parity::Even, _) if self.is_odd() => return left_out("even pseudoprimes".into()),
            (Parity::Odd, Parity::Even) => return left_out("odd pseudoprimes".into()),
            (parity, Parity::Any) => self.parity = parity,
            _ => {}
        }
        if let Some(count) = searched.factor_count
            && *self.factor_count.get_or_insert(count) != count
        {
            return left_out(format!("pseudoprimes with {count} prime factors"));
        }
        Ok(self)
    }
}

//! The deck sizes that have a given period.
//!
//! The period of a perfect shuffle is the order of 2 modulo an odd number, its *modulus*. An
//! out-shuffle has the modulus m in the decks of m and m + 1 cards, and an in-shuffle in those of m - 1
//! and m cards.
//!
//! For the period K, the modulus divides 2^K - 1. For K = 8 it divides 255 = 3 * 5 * 17. Of the
//! divisors, 2 has the order 8 modulo 17, 51, 85 and 255. So the even decks that 8 out-shuffles first
//! restore have 18, 52, 86 and 256 cards.
//!
//! For the milk shuffle and Monge's, the modulus of N cards is 2N - 1 or 2N + 1, and it may also
//! divide 2^K + 1.

use serde::Serialize;

use super::folded::is_minus_one;
use super::moves::Technique;
use crate::arith::{divisors, lcm, pow_mod_wide};
use crate::error::{Error, Result, ShuffleError};
use crate::json::Digits;
use crate::pseudoprime::primes_of_order;
use crate::run::{Run, sort_in_parallel};
use crate::sorting::sorted_by_key;

/// Up to this period, the decks of every 64-bit size can be listed with no search for primes. The order
/// of 2 modulo each prime is at most twice the period, and [`primes_of_order`] has stored lists for the
/// orders up to 128.
const LONGEST_COMPLETE_PERIOD: u64 = 64;
/// The largest deck, in cards, for a period above [`LONGEST_COMPLETE_PERIOD`]. The primes must then be
/// searched for, which up to this size takes some seconds.
const LARGEST_STOP: u64 = 1_000_000_000_000;

/// Asks which deck sizes a shuffle first restores after a given number of shuffles.
///
/// ```
/// use jimmy::shuffle::{Decks, Technique};
///
/// let decks = Decks::new(Technique::Out, 8).even().list(jimmy::Run::default())?;
/// assert_eq!(decks, [18, 52, 86, 256]);
/// # Ok::<(), jimmy::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Decks {
    technique: Technique,
    period: u64,
    only_even: bool,
    only_odd: bool,
    stop: u64,
}

/// One size from the list of [`Decks`], as a reply that serde can write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct DeckSize {
    /// The number of cards.
    #[serde(with = "Digits")]
    pub n: u64,
}

impl Decks {
    /// Asks for decks of every 64-bit size. A period above 64 needs [`up_to`](Self::up_to).
    pub fn new(technique: Technique, period: u64) -> Self {
        Self { technique, period, only_even: false, only_odd: false, stop: u64::MAX }
    }

    /// Keeps only the decks with an even number of cards.
    #[must_use]
    pub fn even(self) -> Self {
        Self { only_even: true, ..self }
    }

    /// Keeps only the decks with an odd number of cards. With [`even`](Self::even) it is an error.
    #[must_use]
    pub fn odd(self) -> Self {
        Self { only_odd: true, ..self }
    }

    /// Keeps only the decks of at most `stop` cards. For a period above 64, `stop` may be up to 10^12.
    #[must_use]
    pub fn up_to(self, stop: u64) -> Self {
        Self { stop, ..self }
    }

    /// Sets [`even`](Self::even), [`odd`](Self::odd) and [`up_to`](Self::up_to) from a user's options.
    #[must_use]
    pub fn with_options(self, only_even: bool, only_odd: bool, stop: Option<u64>) -> Self {
        Self { only_even, only_odd, stop: stop.unwrap_or(u64::MAX), ..self }
    }

    /// The sizes of the decks, ascending.
    pub fn list(&self, run: Run<'_>) -> Result<Vec<u64>> {
        self.check()?;
        let Self { period, stop, .. } = *self;
        // No deck's period exceeds its number of cards.
        if period > stop {
            return Ok(Vec::new());
        }
        let mut decks = Vec::new();
        if matches!(self.technique, Technique::Monge | Technique::Milk) {
            // These shuffles restore the deck at the first power of 2 that is 1 or -1. So the period K
            // arises in two ways. Either 2 has the order K, and 2^(K/2) is not -1. Or 2 has the order
            // 2K, and 2^K is -1.
            let largest = 2 * u128::from(stop) + 1;
            for_each_modulus(period, largest, run, &mut |modulus| {
                let is_restored_halfway =
                    period % 2 == 0 && is_minus_one((period / 2).into(), modulus);
                if !is_restored_halfway {
                    self.add_decks(modulus, &mut decks);
                }
            })?;
            for_each_modulus(2 * period, largest, run, &mut |modulus| {
                if is_minus_one(period.into(), modulus) {
                    self.add_decks(modulus, &mut decks);
                }
            })?;
        } else {
            let largest = u128::from(stop) + 1;
            for_each_modulus(period, largest, run, &mut |it| self.add_decks(it, &mut decks))?;
        }
        sort_in_parallel(&mut decks);
        Ok(decks)
    }

    fn check(&self) -> Result<()> {
        Error::check_range("the period", self.period, 1..=u64::MAX)?;
        if self.only_even && self.only_odd {
            return Err(ShuffleError::EvenAndOdd.into());
        }
        if self.period > LONGEST_COMPLETE_PERIOD && self.stop > LARGEST_STOP {
            return Err(Error::Shuffle(ShuffleError::PeriodNeedsStop {
                period: self.period,
                longest_complete: LONGEST_COMPLETE_PERIOD,
                largest_stop: LARGEST_STOP,
            }));
        }
        Ok(())
    }

    /// Adds the wanted deck sizes whose shuffle has this modulus. There are at most two.
    fn add_decks(&self, modulus: u128, decks: &mut Vec<u64>) {
        let half = modulus / 2;
        let sizes: &[u128] = match self.technique {
            Technique::In => &[modulus - 1, modulus],
            Technique::Out | Technique::Jimmy => &[modulus, modulus + 1],
            // A deck of N cards has the modulus 2N + 1 if N is even, and 2N - 1 if N is odd. So the
            // modulus is always 1 modulo 4.
            Technique::Monge if modulus % 4 == 1 => &[half, half + 1],
            Technique::Monge => &[],
            Technique::Milk => &[half + 1],
        };
        for &cards in sizes {
            let is_ruled_out = if cards % 2 == 0 { self.only_odd } else { self.only_even };
            if (1..=self.stop.into()).contains(&cards) && !is_ruled_out {
                decks.push(cards as u64);
            }
        }
    }
}

/// An odd number, and the order of 2 modulo that number.
#[derive(Clone, Copy)]
struct WithOrder {
    value: u128,
    order: u64,
}

/// The powers of one prime, ascending from the prime itself.
type PrimePowers = Vec<WithOrder>;

/// Calls `each` with every number up to `largest` modulo which 2 has exactly this `order`.
fn for_each_modulus(
    order: u64,
    largest: u128,
    run: Run<'_>,
    each: &mut dyn FnMut(u128),
) -> Result<()> {
    let primes = prime_powers(order, largest, run)?;
    ModulusSearch { order, largest, run, each }.extend(WithOrder { value: 1, order: 1 }, &primes);
    run.go_on()
}

/// The prime powers that can divide a modulus up to `largest` with this `order`, by ascending prime.
fn prime_powers(order: u64, largest: u128, run: Run<'_>) -> Result<Vec<PrimePowers>> {
    let mut primes = Vec::new();
    for order_of_prime in divisors(order) {
        // Write the modulus as p * r, where 2 has the order `order_of_prime` modulo the prime p. The
        // order modulo p * r is at most r times as large. So r is at least `order / order_of_prime`.
        let largest_prime = largest / u128::from(order / order_of_prime);
        let largest_prime = largest_prime.try_into().unwrap_or(u64::MAX);
        for prime in primes_of_order(order_of_prime, largest_prime, run)? {
            // The order of 2 modulo p^(e+1) is either the order modulo p^e, or p times that order.
            let next_power = |power: &WithOrder| {
                let value = power.value.checked_mul(prime.into()).filter(|&it| it <= largest)?;
                let keeps_order = pow_mod_wide(2, power.order.into(), value) == 1;
                let next_order =
                    if keeps_order { power.order } else { power.order.checked_mul(prime)? };
                order.is_multiple_of(next_order).then_some(WithOrder { value, order: next_order })
            };
            let first = WithOrder { value: prime.into(), order: order_of_prime };
            primes.push(PrimePowers::from_iter(std::iter::successors(Some(first), next_power)));
        }
    }
    Ok(sorted_by_key(primes, |powers| powers[0].value))
}

/// A depth-first search through the products of prime powers, for [`for_each_modulus`].
struct ModulusSearch<'a> {
    order: u64,
    largest: u128,
    run: Run<'a>,
    each: &'a mut dyn FnMut(u128),
}

impl ModulusSearch<'_> {
    /// Visits `product`, and its multiples by powers of the `primes`.
    fn extend(&mut self, product: WithOrder, primes: &[PrimePowers]) {
        if product.order == self.order {
            (self.each)(product.value);
        }
        // The order of 2 modulo the further factors must be a multiple of `self.order / product.order`.
        // An order never exceeds its modulus, so those factors multiply to at least that quotient.
        let largest_factor = self.largest / product.value;
        if largest_factor < (self.order / product.order).into() || self.run.is_stopped() {
            return;
        }
        let fitting = primes.iter().take_while(|powers| powers[0].value <= largest_factor);
        for (index, powers) in fitting.enumerate() {
            for power in powers.iter().take_while(|power| power.value <= largest_factor) {
                let value = product.value * power.value;
                let order = lcm(product.order, power.order);
                self.extend(WithOrder { value, order }, &primes[index + 1..]);
            }
        }
    }
}

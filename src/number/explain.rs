//! Why a number is or is not a Jimmy number.
//!
//! Take 341 = 11 * 31. The order of 2 is 10 modulo 11 and 5 modulo 31, so 10 shuffles restore the
//! deck. 10 divides 340, so 340 shuffles restore it too. That makes 341 a Jimmy number, although it is
//! composite.

use serde::{Serialize, Serializer};

use crate::arith::{Factors, LucasParameters, Word, is_jimmy_wide, order_of_two, pow_mod_wide};
use crate::choice::Choice;
use crate::error::{NumberError, Result};
use crate::json::{Digits, ListOfDigits, OptionalDigits};
use crate::primality::{Bases, Chain, Kind, Primality, Test, proved_primes};
use crate::text::joined;

/// What decides whether a number N is a Jimmy number.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(into = "&'static str")]
#[non_exhaustive]
pub enum Reason {
    /// N is 1, and a single card is always in order.
    One,
    /// N is prime. Fermat's little theorem covers the odd primes, and a shuffle of 2 cards moves
    /// neither.
    Prime,
    /// 2^(N-1) is 1 modulo N. N passes Baillie-PSW too, but no proof that it is prime was found.
    ProbablePrime,
    /// 2^(N-1) is 1 modulo N, although N is composite.
    Pseudoprime,
    /// N is even and above 2. It shuffles like a deck of m = N - 1 cards, so m shuffles would restore it
    /// only if m divided 2^m - 1. No m > 1 does.
    Even,
    /// N is odd, and 2^(N-1) is not 1 modulo N.
    Residue,
}

/// The verdict on one number, and what lies behind it. Serde writes it as `jimmy explain --json`
/// prints it.
///
/// The verdict is always certain. Past 2^64, a factor, a proof of primality or the order may be missing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The number of cards.
    #[serde(with = "Digits")]
    pub n: u128,
    /// Whether n is a Jimmy number.
    #[serde(rename = "jimmy")]
    pub is_jimmy: bool,
    /// What decides the verdict. [`why`](Self::why) puts it into words.
    pub reason: Reason,
    /// If n is a pseudoprime, which of Fermat's test and its three stricter kinds it passes to base 2.
    pub kinds: Vec<Kind>,
    /// 2^(n-1) modulo n, if the reason is [`Reason::Residue`]. After n - 1 shuffles the top card is at
    /// this position, counted from 1.
    #[serde(with = "OptionalDigits")]
    pub residue: Option<u128>,
    /// The prime factors that were found, in ascending order, each as often as it divides n.
    #[serde(with = "ListOfDigits")]
    pub factors: Vec<u128>,
    /// How many shuffles first restore the deck. It is `None` if the factors that it depends on were
    /// not found, which can happen only past 2^64.
    #[serde(with = "OptionalDigits")]
    pub order: Option<u128>,
    /// What is left open about the factors. It is `None` below 2^64, where all are found and proved.
    #[serde(flatten)]
    pub doubts: Option<Doubts>,
    /// Miller-Rabin to each base, if [`with_bases`](Self::with_bases) asked for it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bases: Vec<BaseOutcome>,
    /// Every kind of test, if [`with_tests`](Self::with_tests) asked for them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<TestOutcome>,
}

/// What is left open about the factors of a number past 2^64. Both fields are usually empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Doubts {
    /// The composite parts that could not be split. They are not among the factors.
    #[serde(with = "ListOfDigits")]
    pub unsplit: Vec<u128>,
    /// The factor that is only probably prime, if there is one.
    #[serde(with = "OptionalDigits")]
    pub unproved: Option<u128>,
}

/// How Miller-Rabin to one base ends for a number n. Here n - 1 = d * 2^s, and d is odd.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BaseOutcome {
    /// The base.
    #[serde(with = "Digits")]
    pub base: u64,
    /// The exponent d. It is `None` if n is even or 1, since the test is not made for those.
    #[serde(skip)]
    pub odd_part: Option<u128>,
    /// The base to the powers d, 2d, 4d and so on up to n - 1, modulo n.
    #[serde(with = "ListOfDigits")]
    pub chain: Vec<u128>,
    /// Whether n passes. It is `None` if the test is not made, or if n divides the base.
    pub passes: Option<bool>,
}

/// How one kind of primality test ends for a number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TestOutcome {
    /// The kind of test.
    pub kind: Kind,
    /// Whether the number passes.
    pub passes: bool,
    /// The bases that the test used. A Lucas test has none.
    #[serde(with = "ListOfDigits")]
    pub bases: Vec<u64>,
    /// The P and Q of the test's Lucas sequence, if it ran one. Serde adds the discriminant, as `d`.
    #[serde(serialize_with = "serialize_with_discriminant")]
    pub parameters: Option<LucasParameters>,
}

fn serialize_with_discriminant<S: Serializer>(
    parameters: &Option<LucasParameters>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Written {
        p: i64,
        q: i64,
        d: i64,
    }
    parameters.map(|it| Written { p: it.p, q: it.q, d: it.discriminant() }).serialize(serializer)
}

impl Explanation {
    /// Adds the outcome of Miller-Rabin to each of `bases`.
    #[must_use]
    pub fn with_bases(mut self, bases: &Bases) -> Self {
        let outcome = |&base: &u64| match Chain::new(self.n, base) {
            Some(Chain { odd_part, residues, passes, .. }) => {
                BaseOutcome { base, odd_part: Some(odd_part), chain: residues, passes }
            }
            None => BaseOutcome { base, odd_part: None, chain: Vec::new(), passes: None },
        };
        self.bases = bases.as_slice().iter().map(outcome).collect();
        self
    }

    /// Adds the outcome of every kind of test. The kinds that need a base use `bases`, or else base 2.
    /// The Lucas kinds and Baillie-PSW ignore `bases`.
    #[must_use]
    pub fn with_tests(mut self, bases: Option<&Bases>) -> Self {
        let outcome = |kind: Kind| {
            let test = match bases {
                Some(bases) if !kind.is_lucas() => Test::new(kind, bases.clone()),
                _ => Test::of(kind),
            };
            TestOutcome {
                kind,
                passes: test.passes(self.n),
                bases: test.bases().map_or(Vec::new(), |bases| bases.as_slice().to_vec()),
                parameters: kind.parameters(self.n),
            }
        };
        self.tests = Kind::all().map(outcome).collect();
        self
    }

    /// Whether n is proved to be composite.
    pub fn is_composite(&self) -> bool {
        matches!(self.reason, Reason::Pseudoprime | Reason::Even | Reason::Residue)
    }

    /// The reason in words, such as `2^8 mod 9 is 4, not 1`.
    pub fn why(&self) -> String {
        match self.reason {
            Reason::One => "one card is always in order".into(),
            Reason::Prime => "it is prime".into(),
            Reason::ProbablePrime => {
                "2^(N-1) mod N is 1; it is probably prime, but not proved so".into()
            }
            Reason::Pseudoprime => {
                let kinds = joined(self.kinds.iter().map(|kind| kind.name()), ", ");
                format!("it is a base-2 pseudoprime ({kinds})")
            }
            Reason::Even => "it is even, and N-1 shuffles restore no even deck above 2".into(),
            Reason::Residue => {
                let residue = self.residue.unwrap_or_default();
                format!("2^{} mod {} is {residue}, not 1", self.n - 1, self.n)
            }
        }
    }

    /// The factors in words, such as `3 * 11 * 17`. Any part that is not a proved prime has a note.
    pub fn product(&self) -> String {
        let doubts = self.doubts.clone().unwrap_or_default();
        let mut parts = Vec::new();
        for &prime in &self.factors {
            let note = if doubts.unproved == Some(prime) { " (only probably prime)" } else { "" };
            parts.push(format!("{prime}{note}"));
        }
        for composite in doubts.unsplit {
            parts.push(format!("{composite} (composite; gave up on it)"));
        }
        if parts.is_empty() { "none".into() } else { parts.join(" * ") }
    }
}

/// Explains the verdict on a deck of 1 to 2^64-1 cards. This takes milliseconds at worst, and leaves
/// nothing open.
///
/// ```
/// let found = jimmy::explain(341)?;
/// assert_eq!(found.why(), "it is a base-2 pseudoprime (fermat)");
/// assert_eq!(found.factors, [11, 31]);
/// assert_eq!(found.order, Some(10));
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn explain(cards: u64) -> Result<Explanation> {
    explain_wide(cards.into())
}

/// Explains the verdict on a deck of 1 to 2^128-1 cards. Past 2^64, it gives up on a number's factors
/// after a second or two.
///
/// ```
/// let found = jimmy::explain_wide((1 << 101) - 1)?;
/// assert_eq!(found.reason, jimmy::Reason::Pseudoprime);
/// assert_eq!(found.factors[0], 7_432_339_208_719);
/// assert_eq!(found.order, Some(101));
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn explain_wide(cards: u128) -> Result<Explanation> {
    if cards == 0 {
        return Err(NumberError::NoCards.into());
    }
    Ok(explain_with_factors(cards, Factors::of(cards)))
}

/// Explains the verdict on a deck of 1 or more cards, from as many of its factors as were found.
fn explain_with_factors(cards: u128, factors: Factors) -> Explanation {
    let is_jimmy = is_jimmy_wide(cards);
    let Factors { primes, unsplit, .. } = factors;
    // Two factors past 2^64 would have a product past 2^128. So only the largest factor can be past
    // 2^64, and only it can lack a proof.
    let largest = primes.last().copied();
    let largest_primality = Primality::of(largest.unwrap_or(1));
    let unproved = largest.filter(|_| largest_primality != Primality::Prime);
    let primality = if largest == Some(cards) { largest_primality } else { Primality::Composite };

    let reason = if cards == 1 {
        Reason::One
    } else if primality == Primality::ProbablePrime {
        Reason::ProbablePrime
    } else if primality == Primality::Prime {
        Reason::Prime
    } else if cards.is_multiple_of(2) {
        Reason::Even
    } else if is_jimmy {
        Reason::Pseudoprime
    } else {
        Reason::Residue
    };
    let mut kinds = Vec::new();
    if reason == Reason::Pseudoprime {
        kinds.extend(Kind::TO_A_BASE.into_iter().filter(|&kind| Test::of(kind).passes(cards)));
    }
    let is_factored = unsplit.is_empty() && unproved.is_none();
    Explanation {
        n: cards,
        is_jimmy,
        reason,
        kinds,
        residue: (reason == Reason::Residue).then(|| pow_mod_wide(2, cards - 1, cards)),
        order: shuffles_to_restore(cards, is_factored.then_some(&primes)),
        factors: primes,
        doubts: (cards > u64::MAX.into()).then_some(Doubts { unsplit, unproved }),
        bases: Vec::new(),
        tests: Vec::new(),
    }
}

/// How many shuffles first restore a deck, if that can be found. `primes` are the prime factors of
/// `cards`, if all of them are found and proved.
fn shuffles_to_restore(cards: u128, primes: Option<&[u128]>) -> Option<u128> {
    // An even deck shuffles like the odd deck with one card fewer.
    let odd_cards = (cards - 1) | 1;
    if let Ok(modulus) = u64::try_from(odd_cards) {
        Some(order_of_two(modulus).into())
    } else if odd_cards == cards {
        wide_order(primes?)
    } else {
        wide_order(&proved_primes(odd_cards)?)
    }
}

/// The order of 2 modulo the product of `primes`, which are odd and ascending and may repeat. It is
/// `None` if p - 1 cannot be factored for one of the primes p. *Wide* means that the product may take
/// up to 128 bits.
pub(crate) fn wide_order(primes: &[u128]) -> Option<u128> {
    let mut common_order: u128 = 1;
    for repeats in primes.chunk_by(|a, b| a == b) {
        let prime = repeats[0];
        let prime_power = repeats.iter().product();
        // The order modulo p divides p - 1. So `order` starts at p - 1, and is divided by each prime
        // factor q of p - 1 for which 2^(order/q) is still 1 modulo p.
        let mut order = prime - 1;
        for factor in proved_primes(prime - 1)? {
            if pow_mod_wide(2, order / factor, prime) == 1 {
                order /= factor;
            }
        }
        // The order modulo a power of p is the order modulo p times a power of p.
        while pow_mod_wide(2, order, prime_power) != 1 {
            order *= prime;
        }
        // The order modulo the product is the least common multiple.
        common_order = common_order / common_order.gcd(order) * order;
    }
    Some(common_order)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// The factoring gives up so rarely that this test withholds the factors of 2^67-1 instead.
    #[test]
    fn a_part_that_was_not_split_shows_in_the_words_and_in_the_json() {
        let part = (1 << 67) - 1;
        let factors = Factors { primes: vec![3], unsplit: vec![part] };
        let found = explain_with_factors(3 * part, factors);
        assert_eq!(found.product(), "3 * 147573952589676412927 (composite; gave up on it)");
        assert_eq!(found.reason, Reason::Residue);

        let written = json!(found);
        assert_eq!(written["factors"], json!(["3"]));
        assert_eq!(written["unsplit"], json!(["147573952589676412927"]));
        assert_eq!(written.get("order"), Some(&json!(null)));
        assert_eq!(written.get("unproved"), Some(&json!(null)));
    }
}

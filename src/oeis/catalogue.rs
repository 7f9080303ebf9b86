//! The table of sequences.
//!
//! Each row ends with two numbers of terms. The first takes about a minute on two cores, and the second
//! up to half a day of processor time, unless the terms end sooner, as they do at 2^64 or at
//! `MOST_TERMS`. Both were found with `--estimate`, on an AMD EPYC (Zen 5), and rounded down.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::mousetrap::{Counted, Decks};
use super::pseudoprimes::{DecadeCounts, Least, List};
use super::rule::Rule;
use super::shuffles::{FullPeriods, Periods};
use crate::arith::is_prime;
use crate::error::{OeisError, Result};
use crate::primality::{Bases, Kind, Test};

/// The most terms of any sequence. They are held in memory, and their b-file takes up to 280 MB.
const MOST_TERMS: u64 = 10_000_000;

/// A sequence of the OEIS that Jimmy can compute. Serde writes it as `jimmy oeis --json` lists it.
#[derive(Clone, Serialize)]
pub struct Sequence {
    /// The A-number, such as `A001567`.
    pub id: &'static str,
    /// What the terms are, in plain words.
    pub name: &'static str,
    /// The index of the first term, as the OEIS has it.
    pub offset: u64,
    /// About how many terms two cores compute in a minute.
    pub terms_in_a_minute: u64,
    /// The most terms that can be asked for. They take up to about half a day of processor time.
    pub reach: u64,
    /// What a reader of the OEIS's entry should know, such as that a published term differs.
    pub note: Option<&'static str>,
    #[serde(skip)]
    pub(super) rule: Arc<dyn Rule>,
}

impl Sequence {
    /// Every sequence, by subject.
    pub fn all() -> Vec<Self> {
        // No row of the table has an argument that can be refused, as the tests show.
        let subjects = [base_2(), other_bases(), lucas_tests(), shuffles(), mousetrap()];
        subjects.into_iter().flatten().flatten().collect()
    }

    /// The sequence with this A-number. The letter may be in lower case, and it and the leading zeros
    /// may be left out.
    pub fn named(name: &str) -> Result<Self> {
        let id = format!("A{:0>6}", name.strip_prefix(['A', 'a']).unwrap_or(name));
        let found = Self::all().into_iter().find(|sequence| sequence.id == id);
        found.ok_or_else(|| OeisError::Unknown { name: name.into() }.into())
    }

    fn new(id: &'static str, offset: u64, name: &'static str, rule: Arc<dyn Rule>) -> Self {
        Self { id, name, offset, terms_in_a_minute: 1, reach: 1, note: None, rule }
    }

    fn limits(self, terms_in_a_minute: u64, reach: u64) -> Self {
        Self { terms_in_a_minute, reach, ..self }
    }

    fn with_note(self, note: &'static str) -> Self {
        Self { note: Some(note), ..self }
    }
}

impl fmt::Debug for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sequence").field("id", &self.id).finish_non_exhaustive()
    }
}

fn list(id: &'static str, name: &'static str, test: Test, rough_count_to_1e15: f64) -> Sequence {
    Sequence::new(id, 1, name, Arc::new(List::new(test, rough_count_to_1e15)))
}

fn counts(id: &'static str, first_exponent: u32, name: &'static str, test: Test) -> Sequence {
    Sequence::new(id, first_exponent.into(), name, Arc::new(DecadeCounts { test, first_exponent }))
}

fn decks(
    id: &'static str,
    offset: u64,
    name: &'static str,
    counted: Counted,
    first_cards: u64,
) -> Sequence {
    Sequence::new(id, offset, name, Arc::new(Decks { counted, first_cards }))
}

#[rustfmt::skip]
fn base_2() -> Result<Vec<Sequence>> {
    let of = Test::of;
    let carmichael = List { thinning_exponent: 2.7, ..List::new(of(Kind::Carmichael), 1.05e5) };
    let even = List::new(of(Kind::Weak).even_only()?, 1.1e3);
    let even = List { starts_with_2: true, thinning_exponent: 3.75, ..even };
    let mut by_factors = Least { tests: Vec::new(), is_nested: false };
    // The array holds the number of digits of each term of A180065, from a(2) = 2047.
    for (factors, digits) in (2..).zip([4, 5, 6, 9, 11, 13, 15, 17, 19]) {
        by_factors.tests.push((of(Kind::Strong).with_factor_count(factors)?, digits));
    }
    let three_primes = of(Kind::Carmichael).with_factor_count(3)?;
    Ok(vec![
        list("A001567", "Fermat pseudoprimes to base 2", of(Kind::Fermat), 1.8e6)
            .limits(1_000_000, MOST_TERMS),
        list("A047713", "Euler-Jacobi pseudoprimes to base 2", of(Kind::EulerJacobi), 9.6e5)
            .limits(600_000, MOST_TERMS),
        list("A001262", "Strong pseudoprimes to base 2", of(Kind::Strong), 4.2e5)
            .limits(300_000, MOST_TERMS),
        // This reach is all the terms below 2^64.
        Sequence::new("A002997", 1, "Carmichael numbers", Arc::new(carmichael))
            .limits(200_000, 4_279_356),
        // The counts up to 10^17 suggest that about 15,000 terms lie below 2^64.
        Sequence::new("A006935", 1, "2 and the even pseudoprimes to base 2: even n with 2^n = 2 (mod n)", Arc::new(even))
            .limits(2_000, 14_000),
        Sequence::new("A180065", 2, "Least strong pseudoprime to base 2 with n prime factors", Arc::new(by_factors))
            .limits(7, 8),
        counts("A055550", 1, "Number of Fermat pseudoprimes to base 2 below 10^n", of(Kind::Fermat))
            .limits(15, 18),
        counts("A055551", 1, "Number of Euler-Jacobi pseudoprimes to base 2 below 10^n", of(Kind::EulerJacobi))
            .limits(15, 18),
        counts("A055552", 1, "Number of strong pseudoprimes to base 2 below 10^n", of(Kind::Strong))
            .limits(15, 18),
        counts("A055553", 1, "Number of Carmichael numbers below 10^n", of(Kind::Carmichael))
            .limits(16, 19),
        counts("A132195", 3, "Number of Carmichael numbers with three prime factors below 10^n", three_primes)
            .limits(14, 17),
    ])
}

#[rustfmt::skip]
fn other_bases() -> Result<Vec<Sequence>> {
    let fermat = |bases: &[u64]| Bases::new(bases).map(|bases| Test::new(Kind::Fermat, bases));
    let mut by_bases = Least { tests: Vec::new(), is_nested: true };
    // The array holds the number of digits of each term of A014233, from a(1) = 2047.
    for (count, digits) in (1..).zip([4, 7, 8, 10, 13, 13, 15, 15, 19, 19, 19]) {
        let primes = Vec::from_iter((2..).filter(|&n| is_prime(n)).take(count));
        by_bases.tests.push((Test::strong(Bases::new(&primes)?), digits));
    }
    Ok(vec![
        list("A005935", "Fermat pseudoprimes to base 3", fermat(&[3])?, 1.8e6)
            .limits(700_000, MOST_TERMS),
        list("A005936", "Fermat pseudoprimes to base 5", fermat(&[5])?, 1.6e6)
            .limits(600_000, MOST_TERMS),
        list("A005938", "Fermat pseudoprimes to base 7", fermat(&[7])?, 1.5e6)
            .limits(600_000, MOST_TERMS),
        counts("A114245", 1, "Number of Fermat pseudoprimes to base 3 below 10^n", fermat(&[3])?)
            .with_note("The a(13) that the OEIS gave in 2025, 264461, is too low.")
            .limits(15, 18),
        counts("A114246", 1, "Number of Fermat pseudoprimes to both 2 and 3 below 10^n", fermat(&[2, 3])?)
            .limits(15, 19),
        counts("A114247", 1, "Number of Fermat pseudoprimes to base 5 below 10^n", fermat(&[5])?)
            .limits(14, 18),
        counts("A114249", 1, "Number of Fermat pseudoprimes to base 7 below 10^n", fermat(&[7])?)
            .limits(14, 18),
        Sequence::new("A014233", 1, "Least strong pseudoprime to each of the first n primes", Arc::new(by_bases))
            .limits(8, 11),
    ])
}

#[rustfmt::skip]
fn lucas_tests() -> Result<Vec<Sequence>> {
    let of = Test::of;
    Ok(vec![
        list("A217120", "Lucas pseudoprimes, with Selfridge's parameters", of(Kind::Lucas), 2.4e6)
            .limits(300_000, MOST_TERMS),
        list("A217255", "Strong Lucas pseudoprimes, with Selfridge's parameters", of(Kind::StrongLucas), 4.7e5)
            .limits(60_000, 2_000_000),
        list("A217719", "Extra strong Lucas pseudoprimes", of(Kind::ExtraStrongLucas), 3.0e5)
            .limits(40_000, 1_500_000),
        list("A081264", "Odd Fibonacci pseudoprimes", of(Kind::Fibonacci), 1.4e6)
            .limits(600_000, MOST_TERMS),
        list("A212424", "Frobenius pseudoprimes for x^2 - x - 1", of(Kind::Frobenius), 6.9e5)
            .limits(300_000, MOST_TERMS),
    ])
}

#[rustfmt::skip]
fn shuffles() -> Result<Vec<Sequence>> {
    let sequences = [
        Sequence::new("A002326", 0, "Out-shuffles that restore 2n+2 cards: the order of 2 modulo 2n+1", Arc::new(Periods::Out)),
        Sequence::new("A001122", 1, "Odd N for which N cards need all N-1 perfect shuffles: primes with the primitive root 2", Arc::new(FullPeriods)),
        Sequence::new("A019567", 0, "Monge shuffles that restore 2n cards", Arc::new(Periods::Monge)),
        Sequence::new("A003558", 0, "Milk shuffles that restore n+1 cards: the least m > 0 with 2^m = 1 or -1 (mod 2n+1)", Arc::new(Periods::Milk)),
    ];
    Ok(sequences.map(|sequence| sequence.limits(MOST_TERMS, MOST_TERMS)).into())
}

#[rustfmt::skip]
fn mousetrap() -> Result<Vec<Sequence>> {
    use Counted::*;
    Ok(vec![
        decks("A007709", 1, "Won Mousetrap decks of n cards", Won, 1)
            .limits(17, 19),
        decks("A007710", 1, "Mousetrap decks of n cards with exactly one hit", OneHit, 1)
            .limits(34, 34),
        decks("A007711", 1, "Lost Mousetrap decks of n cards", Lost, 1)
            .limits(17, 19),
        decks("A007712", 2, "Mousetrap decks of n cards that are reformed exactly once", Reformed(1), 2)
            .with_note("As in the OEIS, a(2) counts the deck 1 2, which reforms into itself.")
            .limits(14, 17),
        decks("A055459", 1, "Mousetrap decks of n+3 cards that are reformed exactly twice", Reformed(2), 4)
            .with_note("The OEIS gives this sequence the offset 1, though its first term is for 4 cards.")
            .limits(12, 15),
        decks("A067950", 6, "Mousetrap decks of n cards that are reformed exactly 3 times", Reformed(3), 6)
            .limits(10, 13),
        decks("A127966", 11, "Mousetrap decks of n cards that are reformed exactly 4 times", Reformed(4), 11)
            .limits(5, 8),
        decks("A028305", 0, "Triangle by rows: Mousetrap decks of m cards with k hits, for m >= 0 and k = 0..m", RowsByHits, 1)
            .limits(136, 171),
        decks("A028306", 0, "Triangle by rows: Mousetrap decks of m cards whose only hit is k, for m >= 1 and k = 1..m", RowsByOnlyHit, 1)
            .limits(595, 595),
    ])
}

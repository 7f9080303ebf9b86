//! Finds the members of a progression that have wanted residues modulo the small odd primes.
//!
//! To find twin primes m - 1 and m + 1, one wants the even m that are not 1 or -1 modulo 3, 5, 7
//! and so on. Modulo 3, the even numbers 0, 2, 4, 6, ... are wanted in the pattern yes, no, no,
//! which repeats. Each prime's pattern is laid out once as bits, so one AND sieves 64 members.
//!
//! Where few members survive, the first primes form a *wheel* instead. By the Chinese remainder
//! theorem, each choice of wanted residues for those primes is a progression with a longer step.
//! Only these progressions are sieved, so the members that the wheel excludes cost nothing.

use std::ops::RangeInclusive;

use super::small_primes::{SMALL_PRIMES, SmallPrime};
use crate::arith::{Word, inverse_mod, set_bits};

/// The most words in a piece. A word stands for 64 members, one bit each.
pub(super) const MAX_WORDS: usize = 64;
/// A prime is used only if the range has at least this many members for each of its residues.
/// With fewer, laying out its pattern costs more than it saves.
const MIN_MEMBERS_PER_RESIDUE: u128 = 16;

/// The numbers that are `residue` modulo `step`.
#[derive(Clone, Copy)]
pub(super) struct Progression {
    pub(super) step: u128,
    pub(super) residue: u128,
}

/// How a sieve's range is cut into pieces.
#[derive(Clone, Copy)]
pub(super) enum Pieces {
    /// Each piece is the given number of words of consecutive members. The pieces ascend.
    OfWords(usize),
    /// The sieve uses the largest wheel that fits the range. Each piece is [`MAX_WORDS`] words of
    /// one of the wheel's progressions.
    OfWheel,
}

/// The wanted members of a progression within a range, in pieces that can be sieved in any order.
pub(super) struct ResidueSieve {
    range: RangeInclusive<u128>,
    progression: Progression,
    /// Empty if there is no wheel.
    wheel: Vec<WheelPrime>,
    /// The step of each of the wheel's progressions. With no wheel, it is the step of `progression`.
    wheel_step: u128,
    patterns: Vec<Pattern>,
    /// The bytes of all the patterns. A round makes thousands of sieves, so one allocation for each
    /// pattern would be slow.
    bytes: Vec<u8>,
    words_per_piece: usize,
    piece_count: u128,
}

struct WheelPrime {
    prime: &'static SmallPrime,
    wanted_residues: Vec<u64>,
    /// The inverse, modulo this prime, of the step that the wheel has before this prime joins it.
    inverse_step: u64,
}

/// Which members of a progression are wanted modulo one prime.
struct Pattern {
    prime: &'static SmallPrime,
    /// The inverse of 8 * step, modulo the prime. The first bit of byte i stands for 8i * step. So
    /// the pattern from a member x on begins at byte x * `inverse_byte_step`, modulo the prime.
    inverse_byte_step: u64,
    /// Where the pattern begins among the sieve's bytes. Bit j of the pattern's byte i says whether
    /// (8i + j) * step is a wanted residue. The bytes repeat with the prime as their period, and go on
    /// for at least one piece beyond the first period.
    start: usize,
}

impl Pattern {
    /// How many words of 8 bytes a pattern takes.
    fn word_count(prime: &SmallPrime, words_per_piece: usize) -> usize {
        prime.value.div_ceil(8) as usize + words_per_piece
    }

    /// Appends the pattern to `bytes`. Returns `None` if the prime divides the step, since all members
    /// then have one residue.
    fn lay_out(
        prime: &'static SmallPrime,
        step: u128,
        words_per_piece: usize,
        is_wanted: impl Fn(u64) -> bool,
        bytes: &mut Vec<u8>,
    ) -> Option<Self> {
        let step = prime.wide_residue(step);
        let inverse_byte_step = inverse_mod(prime.residue(8 * step), prime.value)?;
        let mut period = 0;
        for index in (0..prime.value).rev() {
            period = period << 1 | u128::from(is_wanted(prime.residue(index * step)));
        }
        let start = bytes.len();
        for word in repeated(prime, period).take(Self::word_count(prime, words_per_piece)) {
            bytes.extend(word.to_le_bytes());
        }
        Some(Self { prime, inverse_byte_step, start })
    }
}

/// Repeats the bits of one `period` without end, as words. A period has as many bits as the prime's
/// value.
fn repeated(prime: &SmallPrime, period: u128) -> impl Iterator<Item = u64> {
    let mut first_word = 0;
    for shift in (0..64).step_by(prime.value as usize) {
        first_word |= period << shift;
    }
    (0..).map(move |index| {
        // A word that begins within a period holds the rest of it, and then starts the pattern anew.
        let offset = prime.residue(64 * index);
        (period >> offset | first_word << (prime.value - offset)) as u64
    })
}

impl ResidueSieve {
    /// `is_wanted` gets a small prime and a residue modulo it. A short range is sieved by only the
    /// first few primes, so its pieces may hold members that a larger prime would exclude.
    pub(super) fn new(
        range: RangeInclusive<u128>,
        progression: Progression,
        pieces: Pieces,
        is_wanted: impl Fn(&SmallPrime, u64) -> bool,
    ) -> Self {
        let width = range.end().saturating_sub(*range.start());
        let (wheel, words_per_piece) = match pieces {
            Pieces::OfWords(words) => (Vec::new(), words),
            Pieces::OfWheel => (largest_wheel(width, progression.step, &is_wanted), MAX_WORDS),
        };
        let mut wheel_step = progression.step;
        let mut progressions = 1;
        for member in &wheel {
            wheel_step *= u128::from(member.prime.value);
            progressions *= member.wanted_residues.len() as u128;
        }

        let largest_prime = width / progression.step / MIN_MEMBERS_PER_RESIDUE;
        let used = SMALL_PRIMES.partition_point(|prime| u128::from(prime.value) <= largest_prime);
        let primes = &SMALL_PRIMES[..used];
        let byte_count =
            primes.iter().map(|prime| 8 * Pattern::word_count(prime, words_per_piece)).sum();
        let mut bytes = Vec::with_capacity(byte_count);
        let mut patterns = Vec::with_capacity(used);
        for prime in primes {
            let is_wanted = |residue| is_wanted(prime, residue);
            patterns.extend(Pattern::lay_out(
                prime,
                wheel_step,
                words_per_piece,
                is_wanted,
                &mut bytes,
            ));
        }

        let members_per_piece = 64 * words_per_piece as u128;
        let pieces_per_progression =
            if range.is_empty() { 0 } else { width / wheel_step / members_per_piece + 1 };
        let piece_count = progressions * pieces_per_progression;
        Self {
            range,
            progression,
            wheel,
            wheel_step,
            patterns,
            bytes,
            words_per_piece,
            piece_count,
        }
    }

    pub(super) fn piece_count(&self) -> u128 {
        self.piece_count
    }

    /// Whether a piece with a larger index has larger members.
    pub(super) fn is_ascending(&self) -> bool {
        self.wheel.is_empty()
    }

    /// The wanted members of one piece, ascending. They must fit in a `W`.
    pub(super) fn piece<W: Word>(&self, mut index: u128) -> Vec<W> {
        // The index is read as a number with mixed radices. Each low digit picks a wanted residue
        // of one prime of the wheel. What remains picks a stretch of the resulting progression.
        let Progression { mut step, mut residue } = self.progression;
        for &WheelPrime { prime, ref wanted_residues, inverse_step } in &self.wheel {
            let radix = wanted_residues.len() as u128;
            let higher_digits = index / radix;
            let wanted = wanted_residues[(index - higher_digits * radix) as usize];
            let difference = wanted + prime.value - prime.wide_residue(residue);
            residue += step * u128::from(prime.residue(difference * inverse_step));
            step *= u128::from(prime.value);
            index = higher_digits;
        }
        let members_per_piece = 64 * self.words_per_piece as u128;
        let start = self.range.start() + index * self.wheel_step * members_per_piece;
        let first = start.checked_add((residue + step - start % step) % step);
        let Some(first) = first.filter(|first| first <= self.range.end()) else {
            return Vec::new();
        };
        let last_bit = ((self.range.end() - first) / step).min(members_per_piece - 1) as usize;

        // Bit i stands for the member first + i * step.
        let kept = &mut [u64::MAX; MAX_WORDS][..=last_bit / 64];
        kept[last_bit / 64] >>= 63 - last_bit % 64;
        for Pattern { prime, inverse_byte_step, start } in &self.patterns {
            let first_byte = prime.residue(prime.wide_residue(first) * inverse_byte_step) as usize;
            let (words, _) = self.bytes[start + first_byte..].as_chunks();
            for (kept, &word) in kept.iter_mut().zip(words) {
                *kept &= u64::from_le_bytes(word);
            }
        }

        let first = W::truncated(first);
        let step = W::truncated(step);
        let mut members =
            Vec::with_capacity(kept.iter().map(|bits| bits.count_ones() as usize).sum());
        for (word, &bits) in kept.iter().enumerate() {
            for bit in set_bits(bits) {
                members.push(first + step * W::from((64 * word + bit) as u64));
            }
        }
        members
    }
}

/// Adds small primes to a wheel for as long as each of its progressions still fills a piece within
/// the `width` of the range. A prime that divides the `step` is left out.
fn largest_wheel(
    width: u128,
    mut step: u128,
    is_wanted: &dyn Fn(&SmallPrime, u64) -> bool,
) -> Vec<WheelPrime> {
    let mut wheel = Vec::new();
    for prime in &SMALL_PRIMES {
        if width / step < u128::from(prime.value) * 64 * MAX_WORDS as u128 {
            break;
        }
        if let Some(inverse_step) = inverse_mod(prime.wide_residue(step), prime.value) {
            let wanted_residues =
                (0..prime.value).filter(|&residue| is_wanted(prime, residue)).collect();
            wheel.push(WheelPrime { prime, wanted_residues, inverse_step });
            step *= u128::from(prime.value);
        }
    }
    wheel
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pieces_hold_each_wanted_member_once() {
        let is_wanted =
            |prime: &SmallPrime, residue: u64| residue != prime.value / 2 && residue != 1;
        for start in [5, (1 << 64) - 1000, u128::MAX - 700_000] {
            for (step, residue) in [(2, 1), (12, 2), (1 << 7, 127)] {
                let range = start..=start + 700_000;
                let is_kept = |&n: &u128| {
                    let mut sieving =
                        SMALL_PRIMES.iter().filter(|p| step % u128::from(p.value) != 0);
                    n % step == residue
                        && sieving.all(|p| is_wanted(p, (n % u128::from(p.value)) as u64))
                };
                let expected = Vec::from_iter(range.clone().filter(is_kept));
                for pieces in [Pieces::OfWords(1), Pieces::OfWords(MAX_WORDS), Pieces::OfWheel] {
                    let progression = Progression { step, residue };
                    let sieve = ResidueSieve::new(range.clone(), progression, pieces, is_wanted);
                    let mut found = Vec::new();
                    for index in 0..sieve.piece_count() {
                        found.extend(sieve.piece::<u128>(index));
                    }
                    found.sort_unstable();
                    assert!(found == expected && !found.is_empty(), "{start}, {step}");
                }
            }
        }
    }
}

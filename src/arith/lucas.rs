//! The five Lucas tests, at two modular products for each bit of n.
//!
//! Let a and b be the roots of x^2 - Px + Q modulo n. The Lucas sequences are U(k) = (a^k - b^k) / (a - b)
//! and V(k) = a^k + b^k. Let g be the quotient a / b. Then U(k) = 0 just if g^k = 1, and V(k) = 0 just
//! if g^k = -1. So a test needs only the powers of g.
//!
//! g itself need not exist among the integers modulo n, but the **traces** T(k) = g^k + g^-k do. They
//! start from T(0) = 2 and T(1) = P^2/Q - 2, and unlike U and V they need no powers of Q:
//!
//! T(2k) = T(k)^2 - 2, and T(2k+1) = T(k) T(k+1) - T(1).
//!
//! A **ladder** applies these rules to the pair T(k), T(k+1), once for each bit of the exponent.
//!
//! The Fibonacci numbers have P = 1 and Q = -1, so T(1) = -3 and T(2) = 7. Modulo 7, T(2) = 0 means
//! that g^4 = -1. So g^8 = 1, and indeed 7 divides U(8) = 21.
//!
//! The extra strong test has Q = 1, so b = 1/a. Its conditions are those of the strong Lucas test, but on
//! the powers of a rather than of g. So its traces are a^k + a^-k = V(k), and T(1) = P. Its
//! usual condition V(k) = 0 says that a^2k = -1.

use std::hint::select_unpredictable;

use super::integer::jacobi_signed;
use super::montgomery::Montgomery;
use super::word::Word;

/// After this many parameters have failed, n is tested for being a square, since no D has (D/n) = -1
/// for a square. Other numbers rarely need this many tries, so the test costs almost nothing on average.
const TRIES_BEFORE_SQUARE: i64 = 12;
/// How many ladders scalar code computes at once. Each has two independent products in a step, and
/// four products keep the multiplier busy.
pub(super) const INTERLEAVED_LADDERS: usize = 2;

/// The parameters of a Lucas sequence, in which U(k+1) = P U(k) - Q U(k-1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LucasParameters {
    /// P, the sum of the roots of x^2 - Px + Q.
    pub p: i64,
    /// Q, the product of those roots.
    pub q: i64,
}

impl LucasParameters {
    /// The discriminant D = P^2 - 4Q.
    #[inline]
    pub fn discriminant(self) -> i64 {
        self.p.wrapping_mul(self.p).wrapping_sub(self.q.wrapping_mul(4))
    }
}

/// A Lucas test, for an odd number n above 1. Below, n + 1 = d * 2^s with d odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LucasTest {
    /// With Selfridge's parameters, U(n+1) = 0.
    Standard,
    /// With Selfridge's parameters, U(d) = 0, or V(d * 2^r) = 0 for some r below s.
    Strong,
    /// With Baillie's parameters, U(d) = 0 and V(d) is 2 or -2, or V(d * 2^r) = 0 for some r below
    /// s - 1.
    ExtraStrong,
    /// n is coprime to 5, and divides the Fibonacci number with the index n - (5/n).
    Fibonacci,
    /// n passes the Fibonacci test, and V(n - (5/n)) = 2 (5/n) in the same sequence.
    Frobenius,
}

impl LucasTest {
    /// Whether the test takes the Fibonacci sequence for every n, and so makes no search for D.
    #[inline(always)]
    pub(crate) fn is_of_fibonacci_sequence(self) -> bool {
        matches!(self, Self::Fibonacci | Self::Frobenius)
    }

    /// The parameters that the test tries at this `attempt`, counted from 0.
    ///
    /// Selfridge's have P = 1 and D = 5, -7, 9, -11, ... Baillie's have Q = 1 and P = 3, 4, 5, ...
    #[inline(always)]
    pub(crate) fn candidate(self, attempt: i64) -> LucasParameters {
        match self {
            Self::Fibonacci | Self::Frobenius => LucasParameters { p: 1, q: -1 },
            Self::ExtraStrong => LucasParameters { p: 3 + attempt, q: 1 },
            _ if attempt % 2 == 0 => LucasParameters { p: 1, q: -1 - attempt / 2 },
            _ => LucasParameters { p: 1, q: 2 + attempt / 2 },
        }
    }

    /// The parameters that the test uses for `n`: the first candidate with (D/n) = -1. The Fibonacci
    /// and Frobenius tests always use P = 1 and Q = -1.
    ///
    /// `None` means that `n` fails the test at once. That happens if `n` is a square, or if an earlier D
    /// shares a factor with `n` and is not a multiple of `n`. For the Fibonacci and Frobenius tests it
    /// happens if 5 divides `n`.
    #[inline(always)]
    pub(crate) fn parameters<W: Word>(self, n: W) -> Option<LucasParameters> {
        if self.is_of_fibonacci_sequence() {
            return (n % 5.into() != W::ZERO).then_some(self.candidate(0));
        }
        let mut attempt = 0;
        loop {
            let candidate = self.candidate(attempt);
            let discriminant = candidate.discriminant();
            match jacobi_signed(discriminant, n) {
                -1 => return Some(candidate),
                0 if W::from(discriminant.unsigned_abs()) % n != W::ZERO => return None,
                _ if attempt == TRIES_BEFORE_SQUARE && n.is_square() => return None,
                _ => attempt += 1,
            }
        }
    }

    /// Whether `n` passes the test.
    pub(crate) fn passes<W: Word>(self, n: W) -> bool {
        self.ladder(n).is_some_and(|ladder| self.accepts(&ladder, Ladder::climb(&[ladder])[0]))
    }

    /// Whether each of `numbers` passes. This is quicker than a call of [`passes`](Self::passes) for
    /// each, because the ladders of several numbers are interleaved.
    pub(crate) fn verdicts(self, numbers: &[u64]) -> Vec<bool> {
        let mut verdicts = vec![false; numbers.len()];
        let with_ladder = |(index, &n)| Some((index, self.ladder(n)?));
        let ladders: Vec<_> = numbers.iter().enumerate().filter_map(with_ladder).collect();
        for group in ladders.chunks(INTERLEAVED_LADDERS) {
            // A short group is padded with copies of its last ladder.
            let padded: [_; INTERLEAVED_LADDERS] =
                std::array::from_fn(|i| group[i.min(group.len() - 1)].1);
            for ((index, ladder), traces) in group.iter().zip(Ladder::climb(&padded)) {
                verdicts[*index] = self.accepts(ladder, traces);
            }
        }
        verdicts
    }

    /// The ladder whose result decides the test for `n`, or `None` if `n` fails without one.
    #[inline(always)]
    fn ladder<W: Word>(self, n: W) -> Option<Ladder<W>> {
        let LucasParameters { p, q } = self.parameters(n)?;
        let ring = Montgomery::new(n);
        let one = ring.one();
        let two = ring.add(one, one);
        let trace = if self == Self::ExtraStrong {
            ring.encode(p.unsigned_abs().into())
        } else {
            // Here P = 1, so T(1) = 1/Q - 2. If Q has no inverse then n fails, because every U(k) and
            // V(k) with k > 0 is 1 modulo a factor of Q.
            let inverse = ring.divide(one, q.unsigned_abs())?;
            ring.sub(if q < 0 { ring.sub(W::ZERO, inverse) } else { inverse }, two)
        };
        // This is (n + 1) / 2, but n + 1 could overflow.
        let half = (n >> 1) + W::ONE;
        // The tests that are not strong ask whether U(2k) = 0, where 2k is n + 1 or n - 1. The traces
        // at k decide that, so their ladder stops at k. The strong tests stop at the odd part of n + 1.
        let exponent = match self {
            Self::Fibonacci | Self::Frobenius if is_square_modulo_5(n) => n >> 1,
            Self::Fibonacci | Self::Frobenius | Self::Standard => half,
            Self::Strong | Self::ExtraStrong => half >> half.trailing_zeros(),
        };
        Some(Ladder { ring, two, trace, exponent })
    }

    /// Whether the modulus of `ladder` passes, given the traces at the ladder's exponent k.
    #[inline(always)]
    fn accepts<W: Word>(self, ladder: &Ladder<W>, traces: Traces<W>) -> bool {
        let Ladder { ring, two, trace, .. } = *ladder;
        let Traces { current, next } = traces;
        // 2 T(k+1) - T(1) T(k) = (g - 1/g) (g^k - g^-k), and g - 1/g is invertible modulo n. So the left
        // side is 0 just if g^2k = 1.
        let squares_to_one = ring.add(next, next) == ring.mul(trace, current);
        if matches!(self, Self::Standard | Self::Fibonacci) {
            return squares_to_one;
        }
        if self == Self::Frobenius {
            // V(2k) = Q^k T(k), and Q = -1. So V(2k) = 2 (5/n) just if T(k) = 2 (5/n) (-1)^k.
            let is_plus_two = is_square_modulo_5(ring.modulus()) != ladder.exponent.has_bit(0);
            let wanted = if is_plus_two { two } else { ring.sub(W::ZERO, two) };
            return squares_to_one && current == wanted;
        }
        // A strong test passes if g^k is 1 or -1, or if a later square of g^k is -1. T(j) = 0 just
        // if g^2j = -1. So the squares are tested by looking for a 0 among T(k), T(2k), T(4k) and so on.
        let doubled =
            std::iter::successors(Some(current), |&x| Some(ring.sub(ring.mul(x, x), two)));
        // This is s - 1, where n + 1 = d * 2^s with d odd.
        let doublings = ((ring.modulus() >> 1) + W::ONE).trailing_zeros();
        (squares_to_one && (current == two || ring.add(current, two) == W::ZERO))
            || doubled.take(doublings as usize).any(|x| x == W::ZERO)
    }
}

/// Whether (5/n) = 1, for an odd n.
#[inline(always)]
fn is_square_modulo_5<W: Word>(n: W) -> bool {
    matches!((n % 5.into()).low(), 1 | 4)
}

/// The inputs for computing the traces at one exponent, modulo one number.
#[derive(Clone, Copy)]
pub(super) struct Ladder<W> {
    pub(super) ring: Montgomery<W>,
    /// T(0) = 2, in Montgomery form.
    pub(super) two: W,
    /// T(1), in Montgomery form.
    pub(super) trace: W,
    pub(super) exponent: W,
}

/// The result of a ladder with the exponent k, in Montgomery form.
#[derive(Clone, Copy)]
pub(super) struct Traces<W> {
    /// T(k).
    pub(super) current: W,
    /// T(k+1).
    pub(super) next: W,
}

impl<W: Word> Ladder<W> {
    /// Computes the traces for each ladder. The N ladders are interleaved.
    ///
    /// A step squares one of the pair T(k), T(k+1), and multiplies the two together. The square has an
    /// even index and the product has an odd one, so the pair is kept sorted as (even, odd). A step
    /// then has only one choice to make: which trace to square.
    ///
    /// A step squares T(k) if the exponent's next bit is 0, and T(k+1) if that bit is 1. Here k is the
    /// number that the earlier bits spell, so k is odd just if the previous bit was 1. The trace with the
    /// odd index is therefore squared just if the next bit differs from the previous bit. Those are the
    /// places where the Gray code of the exponent has a 1.
    #[inline(always)]
    pub(super) fn climb<const N: usize>(ladders: &[Self; N]) -> [Traces<W>; N] {
        let all_bits = ladders.iter().fold(W::ZERO, |bits, ladder| bits | ladder.exponent);
        // The Gray code of each exponent, which is its XOR with its half. `Word` has no XOR operator.
        let gray_codes = ladders.map(|ladder| {
            let half = ladder.exponent >> 1;
            (ladder.exponent | half) - (ladder.exponent & half)
        });
        let mut pairs = ladders.map(|ladder| (ladder.two, ladder.trace));
        for place in (0..all_bits.bit_length()).rev() {
            for i in 0..N {
                let Self { ring, two, trace, .. } = ladders[i];
                let (even, odd) = pairs[i];
                let to_square = select_unpredictable(gray_codes[i].has_bit(place), odd, even);
                pairs[i] =
                    (ring.mul_sub(to_square, to_square, two), ring.mul_sub(even, odd, trace));
            }
        }
        std::array::from_fn(|i| {
            let (even, odd) = pairs[i];
            let (current, next) =
                select_unpredictable(ladders[i].exponent.has_bit(0), (odd, even), (even, odd));
            Traces { current, next }
        })
    }

    /// Whether `traces` show that g^k = 1. They then equal T(0) and T(1).
    #[inline(always)]
    pub(super) fn is_one(&self, traces: Traces<W>) -> bool {
        traces.current == self.two && traces.next == self.trace
    }
}

/// V(`index`) modulo an odd number, for the sequence with this P and with Q = 1.
pub(crate) fn lucas_v(p: u64, index: u128, modulus: u128) -> u128 {
    let ring = Montgomery::new(modulus);
    let ladder =
        Ladder { ring, two: ring.encode(2), trace: ring.encode(p.into()), exponent: index };
    ring.decode(Ladder::climb(&[ladder])[0].current)
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use num_integer::Integer;

    use super::LucasTest::*;
    use super::*;
    use crate::arith::{jacobi, plain};

    const TESTS: [LucasTest; 5] = [Standard, Strong, ExtraStrong, Fibonacci, Frobenius];

    /// U(k) and V(k) modulo n, from x^k = U(k) x + c modulo x^2 - Px + Q.
    fn sequences(p: i64, q: i64, k: &BigInt, n: &BigInt) -> (BigInt, BigInt) {
        let mut u = BigInt::ZERO;
        let mut c = BigInt::from(1);
        for place in (0..k.bits()).rev() {
            (u, c) = ((&u * &u * p + &u * &c * 2) % n, (&c * &c - &u * &u * q) % n);
            if k.bit(place) {
                (u, c) = (&u * p + c, -u * q);
            }
        }
        (u.mod_floor(n), (u * p + c * 2i64).mod_floor(n))
    }

    /// Whether `n` passes `test` as the literature states it, with U and V in big integers.
    fn passes_by_definition(test: LucasTest, n: u128) -> bool {
        let big = BigInt::from(n);
        let zero = BigInt::ZERO;
        if test == Fibonacci {
            let index = &big - jacobi(5, n);
            return !n.is_multiple_of(5) && sequences(1, -1, &index, &big).0 == zero;
        }
        if test == Frobenius {
            // With x^n = U(n) x + c, this says that x^n is x if (5/n) = 1, and otherwise 1 - x.
            let (u, v) = sequences(1, -1, &big, &big);
            let symbol = BigInt::from(jacobi(5, n));
            return symbol != zero && u == symbol.mod_floor(&big) && v == 1.into();
        }
        if n.is_square() {
            return false;
        }
        let selfridge = |size: i64| (1, (1 - if size % 4 == 1 { size } else { -size }) / 4);
        let mut tries =
            (3..).map(|i| if test == ExtraStrong { (i, 1) } else { selfridge(2 * i - 1) });
        let decides = |d: i64| jacobi(d, n) != 1 && !u128::from(d.unsigned_abs()).is_multiple_of(n);
        let (p, q) = tries.find(|(p, q)| decides(p * p - 4 * q)).unwrap();
        let above: BigInt = &big + 1;
        let twos = above.trailing_zeros().unwrap();
        // U and V at the index d * 2^r, where d is the odd part of n + 1.
        let at = |r: u64| sequences(p, q, &(&above >> (twos - r)), &big);
        let (u, v) = at(0);
        let has_zero = |end| (0..end).any(|r| at(r).1 == zero);
        jacobi(p * p - 4 * q, n) == -1
            && match test {
                Standard => at(twos).0 == zero,
                Strong => u == zero || has_zero(twos),
                _ => (u == zero && [2 % &big, &big - 2].contains(&v)) || has_zero(twos - 1),
            }
    }

    #[test]
    fn each_test_passes_what_its_definition_does() {
        let mut rng = plain::seeded();
        let mut numbers = Vec::from_iter((3..6000).step_by(2));
        numbers.extend((0..300).map(|_| plain::any_wide_size(&mut rng) | 3));
        numbers.extend([u128::MAX, u64::MAX.into(), ((1 << 61) - 1) * ((1 << 61) - 1)]);
        // Primes pass, and products of twin primes pass some tests and fail others.
        for bits in (8..64).step_by(3) {
            let is_twin = |p: &u128| crate::arith::is_probable_prime(p + 2);
            let twin = std::iter::repeat_with(|| plain::prime_of(bits, &mut rng)).find(is_twin);
            numbers.extend([twin.map_or(3, |p| p * (p + 2)), plain::prime_of(2 * bits, &mut rng)]);
        }
        let narrow = Vec::from_iter(numbers.iter().filter_map(|&n| u64::try_from(n).ok()));
        for test in TESTS {
            for &n in &numbers {
                assert_eq!(test.passes(n), passes_by_definition(test, n), "{test:?} {n}");
            }
            for (&n, verdict) in narrow.iter().zip(test.verdicts(&narrow)) {
                assert_eq!([test.passes(n), verdict], [test.passes(u128::from(n)); 2], "{n}");
            }
        }
    }
}

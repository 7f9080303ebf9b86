//! Strikes the multiples of the primes that the pre-sieve leaves.
//!
//! A prime p has eight multiples on the wheel in every p bytes, which is its cycle: p times 1, 7, 11,
//! and so on to 29, and then the same plus 30. Their offsets and bits are the same in each cycle. Only
//! whole cycles are struck, so the inner loop is eight constant masks, and all that is kept of a prime
//! is where its next cycle begins. A small prime takes seven cycles at a time, and skips the multiples
//! of 7 among them.

use super::wheel::{BIT_OF, RESIDUES, SPAN};
use crate::simd::unrolled;

#[derive(Clone, Copy)]
struct Striker {
    quotient: u16,
    next_cycle: u32,
}

/// Sieving primes, in one list for each residue, that strike `CYCLES` at a time: 1 or 7.
#[derive(Clone, Default)]
pub(super) struct Strikers<const CYCLES: usize>([Vec<Striker>; 8]);

impl<const CYCLES: usize> Strikers<CYCLES> {
    /// Aims `primes` at a buffer whose byte `margin` is byte `first_byte` of the wheel.
    /// A first cycle may begin in the margin, which is at least `CYCLES` times any prime.
    pub(super) fn aim(&mut self, primes: &[u32], first_byte: u64, margin: usize) {
        self.0.iter_mut().for_each(Vec::clear);
        for prime in primes.iter().copied().map(u64::from) {
            // The cycle that holds the prime's square is the first that needs striking. It is
            // at least the seventh, so the prime itself is never struck.
            let cycle = (first_byte / prime).max(prime / SPAN) / CYCLES as u64 * CYCLES as u64;
            let next_cycle = (margin as u64 + cycle * prime - first_byte) as u32;
            let list = BIT_OF[(prime % SPAN) as usize].trailing_zeros() as usize;
            self.0[list].push(Striker { quotient: (prime / SPAN) as u16, next_cycle });
        }
    }

    /// Strikes every remaining cycle that lies wholly within `bytes`.
    pub(super) fn strike(&mut self, bytes: &mut [u8]) {
        let [a, b, c, d, e, f, g, h] = &mut self.0;
        strike::<0, CYCLES>(bytes, a);
        strike::<1, CYCLES>(bytes, b);
        strike::<2, CYCLES>(bytes, c);
        strike::<3, CYCLES>(bytes, d);
        strike::<4, CYCLES>(bytes, e);
        strike::<5, CYCLES>(bytes, f);
        strike::<6, CYCLES>(bytes, g);
        strike::<7, CYCLES>(bytes, h);
    }
}

#[inline(never)]
fn strike<const LIST: usize, const CYCLES: usize>(bytes: &mut [u8], strikers: &mut [Striker]) {
    const SPAN: usize = super::wheel::SPAN as usize;
    let residue = usize::from(RESIDUES[LIST]);
    for striker in strikers {
        let quotient = usize::from(striker.quotient);
        let prime = SPAN * quotient + residue;
        // A 32-bit index keeps the compiler from stepping eight pointers instead.
        let mut next = striker.next_cycle;
        while next as usize + CYCLES * prime <= bytes.len() {
            unrolled!(turn => {
                if turn < CYCLES {
                    let cycle = &mut bytes[next as usize..next as usize + prime];
                    unrolled!(index => {
                        let factor = usize::from(RESIDUES[index]);
                        if CYCLES == 1 || !(SPAN * turn + factor).is_multiple_of(CYCLES) {
                            cycle[quotient * factor + residue * factor / SPAN] &=
                                !BIT_OF[residue * factor % SPAN];
                        }
                    });
                    next = next.wrapping_add(prime as u32);
                }
            });
        }
        striker.next_cycle = next;
    }
}

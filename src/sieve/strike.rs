//! Strikes the multiples of the primes above 199, eight multiples at a time.
//!
//! Only the multiples pk with k coprime to 30 have a bit. Eight of them fall in every p bytes, which
//! we call a **cycle** of the prime p. Cycle c holds p times 30c + 1, 30c + 7, and so on to 30c + 29.
//! So cycle 7 of the prime 211 begins at byte 7 * 211, and holds 211 * 211, 211 * 217, ..., 211 * 239.
//!
//! Write p = 30q + r, and let f be one of 1, 7, ..., 29. The multiple p(30c + f) lies at byte qf + rf/30
//! of its cycle, rounded down. Its bit is that of the residue rf modulo 30, and so depends on r and f
//! alone. So the primes are sorted by r, and each r has its own loop with eight constant masks. Only
//! whole cycles are struck, so the only state of a prime is the byte at which its next cycle begins.
//!
//! The smallest primes take a **run** of seven cycles at a time, in which k grows by 210. The k that are
//! multiples of 7 then fall at the same places in every run. The loop omits those k, since the
//! pre-sieve has struck every multiple of 7.

use super::wheel::{BIT_OF, RESIDUES, SPAN};
use crate::simd::unrolled;

/// [`SPAN`], for use in indices.
const SPAN_USIZE: usize = SPAN as usize;

/// A prime that strikes whole cycles. The list that holds it gives its residue modulo 30.
#[derive(Clone, Copy)]
struct CyclePrime {
    /// The prime divided by 30, rounded down.
    quotient: u16,
    /// The index in the buffer at which the prime's next cycle begins.
    next_cycle: u32,
}

/// Sieving primes that strike `CYCLES` cycles at a time, where `CYCLES` is 1 or 7.
#[derive(Clone, Default)]
pub(super) struct CycleStriker<const CYCLES: usize> {
    /// One list for each of the [`RESIDUES`].
    lists: [Vec<CyclePrime>; 8],
}

impl<const CYCLES: usize> CycleStriker<CYCLES> {
    /// Prepares `primes` to strike a buffer whose index `margin` holds byte `first_byte` of the wheel.
    ///
    /// A prime's first cycle may begin before that index, so `margin` must be at least `CYCLES`
    /// times the largest prime.
    pub(super) fn start_segment(&mut self, primes: &[u32], first_byte: u64, margin: usize) {
        for list in &mut self.lists {
            list.clear();
        }
        for prime in primes.iter().copied().map(u64::from) {
            // Striking need not begin before cycle p/30, which holds the prime's square. The cycle's
            // number is rounded down to a multiple of CYCLES, where a run begins. Cycle 0 must never be
            // struck, as it holds the prime itself. But p is above 210, so the rounded number is at
            // least 7.
            let cycle = (first_byte / prime).max(prime / SPAN) / CYCLES as u64 * CYCLES as u64;
            let next_cycle = (margin as u64 + cycle * prime - first_byte) as u32;
            let list = BIT_OF[(prime % SPAN) as usize].trailing_zeros() as usize;
            self.lists[list].push(CyclePrime { quotient: (prime / SPAN) as u16, next_cycle });
        }
    }

    /// Strikes every remaining run of `CYCLES` cycles that lies wholly within `bytes`, which must be a
    /// prefix of the sieve's buffer.
    #[inline]
    pub(super) fn strike(&mut self, bytes: &mut [u8]) {
        strike_list::<0, CYCLES>(bytes, &mut self.lists[0]);
        strike_list::<1, CYCLES>(bytes, &mut self.lists[1]);
        strike_list::<2, CYCLES>(bytes, &mut self.lists[2]);
        strike_list::<3, CYCLES>(bytes, &mut self.lists[3]);
        strike_list::<4, CYCLES>(bytes, &mut self.lists[4]);
        strike_list::<5, CYCLES>(bytes, &mut self.lists[5]);
        strike_list::<6, CYCLES>(bytes, &mut self.lists[6]);
        strike_list::<7, CYCLES>(bytes, &mut self.lists[7]);
    }
}

/// Strikes `bytes` with the primes whose residue modulo 30 is `RESIDUES[LIST]`.
#[inline(never)]
fn strike_list<const LIST: usize, const CYCLES: usize>(bytes: &mut [u8], list: &mut [CyclePrime]) {
    for entry in list {
        let quotient = usize::from(entry.quotient);
        let prime = SPAN_USIZE * quotient + usize::from(RESIDUES[LIST]);
        // The index has 32 bits on purpose. If it had 64, the compiler would replace it by a pointer for
        // each of the eight multiples, and advance all eight in every cycle.
        let mut next: u32 = entry.next_cycle;
        while next as usize + CYCLES * prime <= bytes.len() {
            next = strike_cycle::<LIST, CYCLES>(bytes, next, quotient, 0);
            if const { CYCLES == 7 } {
                unrolled!(nth in [1 2 3 4 5 6] => {
                    next = strike_cycle::<LIST, CYCLES>(bytes, next, quotient, nth);
                });
            }
        }
        entry.next_cycle = next;
    }
}

/// Strikes the cycle that begins at index `start`, which is the `nth` of its run of `CYCLES`, counted
/// from 0. Returns the index at which the next cycle begins.
#[inline(always)]
fn strike_cycle<const LIST: usize, const CYCLES: usize>(
    bytes: &mut [u8],
    start: u32,
    quotient: usize,
    nth: usize,
) -> u32 {
    let residue = usize::from(RESIDUES[LIST]);
    let prime = SPAN_USIZE * quotient + residue;
    let cycle = &mut bytes[start as usize..start as usize + prime];
    unrolled!(index in [0 1 2 3 4 5 6 7] => {
        let factor = usize::from(RESIDUES[index]);
        let is_presieved = CYCLES == 7 && (SPAN_USIZE * nth + factor).is_multiple_of(7);
        if !is_presieved {
            let byte = quotient * factor + residue * factor / SPAN_USIZE;
            cycle[byte] &= !BIT_OF[residue * factor % SPAN_USIZE];
        }
    });
    start.wrapping_add(prime as u32)
}

//! Strikes the multiples of the primes that the pre-sieve leaves.
//!
//! For p = 30q + r, the eight multiples p * (30k + w) lie in bytes kp..(k+1)p, at offsets
//! and bits that depend only on q and r. Only such whole cycles are struck, so the inner
//! loop is eight constant masks and a prime's whole state is where its next cycle begins.

use super::wheel::{BIT_OF, RESIDUES, SPAN};

#[derive(Clone, Copy)]
struct Striker {
    quotient: u32,
    next_cycle: u32,
}

/// Sieving primes, in one list for each residue.
#[derive(Default)]
pub(super) struct Strikers([Vec<Striker>; 8]);

impl Strikers {
    /// Aims `primes` at a buffer whose byte `margin` is byte `first_byte` of the wheel.
    /// A first cycle may begin in the margin, which is at least as long as any prime.
    pub(super) fn aim(&mut self, primes: &[u32], first_byte: u64, margin: usize) {
        self.0.iter_mut().for_each(Vec::clear);
        for prime in primes.iter().copied().map(u64::from) {
            // The cycle that holds the prime's square is the first that needs striking.
            let cycle = (first_byte / prime).max(prime / SPAN);
            let next_cycle = (margin as u64 + cycle * prime - first_byte) as u32;
            let list = BIT_OF[(prime % SPAN) as usize].trailing_zeros() as usize;
            self.0[list].push(Striker { quotient: (prime / SPAN) as u32, next_cycle });
        }
    }

    /// Strikes every remaining cycle that lies wholly within `bytes`.
    pub(super) fn strike(&mut self, bytes: &mut [u8]) {
        type Strike = fn(&mut [u8], &mut [Striker]);
        const BY_RESIDUE: [Strike; 8] = [
            strike::<0>,
            strike::<1>,
            strike::<2>,
            strike::<3>,
            strike::<4>,
            strike::<5>,
            strike::<6>,
            strike::<7>,
        ];
        for (strike, strikers) in BY_RESIDUE.iter().zip(&mut self.0) {
            strike(bytes, strikers);
        }
    }
}

fn strike<const LIST: usize>(bytes: &mut [u8], strikers: &mut [Striker]) {
    const SPAN: usize = super::wheel::SPAN as usize;
    let residue = usize::from(RESIDUES[LIST]);
    for striker in strikers {
        let quotient = striker.quotient as usize;
        let prime = SPAN * quotient + residue;
        // A 32-bit index keeps the compiler from stepping eight pointers instead.
        let mut next = striker.next_cycle;
        while next as usize + prime <= bytes.len() {
            let cycle = &mut bytes[next as usize..][..prime];
            for factor in RESIDUES.map(usize::from) {
                cycle[quotient * factor + residue * factor / SPAN] &=
                    !BIT_OF[residue * factor % SPAN];
            }
            next = next.wrapping_add(prime as u32);
        }
        striker.next_cycle = next;
    }
}

//! Strikes the multiples of the largest sieving primes. All of these are above the cube root of the
//! sieve's bound.
//!
//! Let p be such a prime, and let pk be a multiple that no smaller prime strikes. Then the cofactor k
//! is prime, as three factors of at least p would exceed the bound. With the bound 1,000, the prime
//! 11 need not strike 11 * 49, because 7 does. Only about a third of the k that are coprime to 30 are
//! prime, so it pays to take k from a list of primes.
//!
//! One multiplication finds the bit of pk. The **position** of a number n is n/30 in fixed point. Its
//! integer part is the index of the byte of n. The first three bits of its fraction are the index of the
//! bit of n, because the eight residues of the wheel fall in different eighths of 30. For example,
//! 101/30 is 11.010... in binary, so 101 has byte 3 and bit 2. The position of pk is k times the
//! position of p.

use std::sync::Arc;

use super::wheel::SPAN;

/// The bound on the listed cofactors. At this bound, the list and its index take 1.3 MB.
pub(super) const LARGEST_COFACTOR: u64 = 4_000_000;
/// The cycles that share an [`IndexEntry`].
const CYCLES_PER_ENTRY: usize = 8;
/// The multiples that are struck between two tests for the end of the buffer.
const BURST: usize = 16;
/// The bits in the fraction of a position.
const FRACTION_BITS: u32 = 32;

/// A sieving prime p that strikes pk only for the prime cofactors k.
#[derive(Clone)]
struct ListedPrime {
    /// The prime's position, rounded up. The rounding error is below 2^-32 of a byte, so it stays below
    /// a thousandth of a byte when it is multiplied by any cofactor. That is too little to reach the
    /// next bit, since every residue lies at least 1/120 of a byte before the end of its eighth.
    position: u64,
    /// The index of the next cofactor to strike.
    next_cofactor: usize,
}

/// Where the cofactors of eight consecutive cycles begin in the list. Cycle c of every prime has the
/// cofactors between 30c and 30c + 30, so one index serves all the primes.
///
/// The eight indices are stored as one base and small offsets, so that they take 12 bytes and not 32.
struct IndexEntry {
    /// The index of the first cofactor of the first of these cycles.
    base: u32,
    /// For each of the cycles, the index of its first cofactor, less `base`.
    offsets: [u8; CYCLES_PER_ENTRY],
}

/// Sieving primes that take their cofactors from a list. Clones share the list.
#[derive(Clone, Default)]
pub(super) struct CofactorStriker {
    /// Every prime that can be a cofactor, ascending.
    cofactors: Arc<[u32]>,
    /// Entry i is for the cycles from i * [`CYCLES_PER_ENTRY`] on.
    cofactor_index: Arc<[IndexEntry]>,
    primes: Vec<ListedPrime>,
    /// The position at which the buffer begins. Positions are computed modulo 2^64, which does no harm
    /// because only their distances from this one are used.
    origin: u64,
}

impl CofactorStriker {
    /// `cofactors` are all the primes up to the largest cofactor that will be needed. 2, 3 and 5 are
    /// among them but are never used, because a prime p takes no cofactor below p - 30.
    pub(super) fn new(cofactors: Arc<[u32]>) -> Self {
        let cofactor_index = index_by_cycle(&cofactors);
        Self { cofactors, cofactor_index, ..Self::default() }
    }

    /// Prepares `primes` to strike a buffer whose index `margin` holds byte `first_byte` of the wheel.
    ///
    /// A prime's first multiples may lie before that index, so `margin` must be at least the largest
    /// prime.
    pub(super) fn start_segment(&mut self, primes: &[u32], first_byte: u64, margin: usize) {
        self.origin = first_byte.wrapping_sub(margin as u64) << FRACTION_BITS;
        self.primes.clear();
        self.primes.reserve_exact(primes.len());
        for prime in primes.iter().copied().map(u64::from) {
            // Cycle c of the prime p begins at byte cp, and its cofactors begin at 30c. Begin with the
            // cycle that holds `first_byte`, or with the cycle of the prime's square if that is later.
            let cycle = (first_byte / prime).max(prime / SPAN);
            self.primes.push(ListedPrime {
                position: (prime << FRACTION_BITS).div_ceil(SPAN),
                next_cofactor: self.first_cofactor_of(cycle as usize),
            });
        }
    }

    /// The index of the first cofactor that is at least 30 times `cycle`. If there is none, this is the
    /// length of the list.
    fn first_cofactor_of(&self, cycle: usize) -> usize {
        let Some(entry) = self.cofactor_index.get(cycle / CYCLES_PER_ENTRY) else {
            return self.cofactors.len();
        };
        entry.base as usize + usize::from(entry.offsets[cycle % CYCLES_PER_ENTRY])
    }

    /// Strikes the remaining multiples within `bytes`, which must be a prefix of the sieve's buffer.
    /// Each prime may leave fewer than [`BURST`] of its multiples to the next call.
    #[inline(always)]
    pub(super) fn strike(&mut self, bytes: &mut [u8]) {
        self.strike_in_bursts::<BURST>(bytes);
    }

    /// Strikes all the remaining multiples within `bytes`, which must hold whole words of 4 bytes.
    #[inline(always)]
    pub(super) fn finish(&mut self, bytes: &mut [u8]) {
        // Ever shorter bursts strike what the longer ones have left.
        self.strike_in_bursts::<4>(bytes);
        self.strike_in_bursts::<1>(bytes);
    }

    /// Strikes `LEN` multiples of a prime at a time, for as long as all `LEN` lie within `bytes`.
    #[inline(always)]
    fn strike_in_bursts<const LEN: usize>(&mut self, bytes: &mut [u8]) {
        // Bits are cleared in 32-bit words. `position >> TO_WORD` is the index of the word, and the low
        // five bits of `position >> TO_BIT` are the bit within the word. A 32-bit rotation ignores the
        // higher bits of its count, so it gives the word's mask at once. The mask for a byte would have
        // to come from a table.
        const TO_WORD: u32 = FRACTION_BITS + 2;
        const TO_BIT: u32 = FRACTION_BITS - 3;
        let words = bytes.as_chunks_mut::<4>().0;
        let origin = self.origin;
        let cofactors = &self.cofactors[..];
        for prime in &mut self.primes {
            let step = prime.position;
            let mut rest = &cofactors[prime.next_cofactor..];
            let position_of =
                |cofactor: u32| step.wrapping_mul(cofactor.into()).wrapping_sub(origin);
            while let Some((burst, after)) = rest.split_first_chunk::<LEN>()
                && position_of(burst[LEN - 1]) >> TO_WORD < words.len() as u64
            {
                for &cofactor in burst {
                    let position = position_of(cofactor);
                    let word = &mut words[(position >> TO_WORD) as usize];
                    let bit = 1u32.wrapping_shl((position >> TO_BIT) as u32);
                    *word = (u32::from_le_bytes(*word) & !bit).to_le_bytes();
                }
                rest = after;
            }
            prime.next_cofactor = cofactors.len() - rest.len();
        }
    }
}

/// The entries for every cycle up to that of the last of `cofactors`, which ascend.
fn index_by_cycle(cofactors: &[u32]) -> Arc<[IndexEntry]> {
    let cycle_of = |cofactor: u32| cofactor as usize / SPAN as usize;
    let cycles = cofactors.last().map_or(0, |&last| cycle_of(last) + 1);
    let mut counts = vec![0u8; cycles.next_multiple_of(CYCLES_PER_ENTRY)];
    for &cofactor in cofactors {
        counts[cycle_of(cofactor)] += 1;
    }

    let mut base = 0;
    let next_entry = |counts: &[u8; CYCLES_PER_ENTRY]| {
        let mut entry = IndexEntry { base, offsets: [0; CYCLES_PER_ENTRY] };
        let mut within_entry = 0;
        for (offset, count) in entry.offsets.iter_mut().zip(counts) {
            *offset = within_entry;
            within_entry += count;
        }
        base += u32::from(within_entry);
        entry
    };
    counts.as_chunks().0.iter().map(next_entry).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sieve::simple_sieve;

    #[test]
    fn the_index_finds_what_a_binary_search_does() {
        for stop in [1, 2, 239, 241, 100_000] {
            let primes = simple_sieve(stop);
            let striker = CofactorStriker::new(primes.as_slice().into());
            for cycle in 0..stop / 30 + 20 {
                let expected = primes.partition_point(|&prime| (prime as usize) < 30 * cycle);
                assert_eq!(striker.first_cofactor_of(cycle), expected, "{stop} {cycle}");
            }
        }
    }
}

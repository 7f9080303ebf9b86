//! Strikes the multiples of the primes that are above the cube root of the sieve's bound.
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

/// The bound on the listed cofactors. At this bound, the list and its index take 1.2 MB.
pub(super) const LARGEST_COFACTOR: u64 = 4_000_000;
/// The index of the cofactors has one entry for this many numbers, which hold about 17 primes.
const INDEX_STEP: usize = 240;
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

/// Sieving primes that take their cofactors from a list. Clones share the list.
#[derive(Clone, Default)]
pub(super) struct CofactorStriker {
    /// Every prime that can be a cofactor, ascending.
    cofactors: Arc<[u32]>,
    /// Entry i is the index of the first cofactor that is at least i * [`INDEX_STEP`].
    cofactor_index: Arc<[u32]>,
    primes: Vec<ListedPrime>,
    /// The position at which the buffer begins.
    origin: u64,
}

impl CofactorStriker {
    /// `cofactors` are all the primes up to the largest cofactor that will be needed.
    pub(super) fn new(cofactors: Arc<[u32]>) -> Self {
        let entries = |cofactor: u32| cofactor as usize / INDEX_STEP + 1;
        let mut cofactor_index = Vec::with_capacity(cofactors.last().copied().map_or(0, entries));
        for (index, &cofactor) in (0..).zip(&*cofactors) {
            cofactor_index.resize(entries(cofactor), index);
        }
        Self { cofactors, cofactor_index: cofactor_index.into(), ..Self::default() }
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
                next_cofactor: self.cofactors_below(cycle * SPAN),
            });
        }
    }

    /// How many of the listed cofactors are below `bound`.
    fn cofactors_below(&self, bound: u64) -> usize {
        let start_of = |entry: usize| match self.cofactor_index.get(entry) {
            Some(&index) => index as usize,
            None => self.cofactors.len(),
        };
        let entry = bound as usize / INDEX_STEP;
        let near_bound = &self.cofactors[start_of(entry)..start_of(entry + 1)];
        start_of(entry) + near_bound.partition_point(|&cofactor| u64::from(cofactor) < bound)
    }

    /// Strikes the remaining multiples within `bytes`, which must be a prefix of the sieve's buffer.
    /// Each prime may leave fewer than [`BURST`] of its multiples to the next call.
    #[inline(always)]
    pub(super) fn strike(&mut self, bytes: &mut [u8]) {
        self.strike_in_bursts::<BURST>(bytes);
    }

    /// Strikes all the remaining multiples within `bytes`, whose length is a multiple of 4.
    #[inline(always)]
    pub(super) fn finish(&mut self, bytes: &mut [u8]) {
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

//! Membership in constant time.
//!
//! A byte for each block remembers what has been checked, so the usual lookup is two loads
//! and no branch that depends on the number.

use std::sync::atomic::Ordering::Relaxed;

use bitvec::prelude::*;

use super::Table;
use super::format::BLOCK_SPAN;
use crate::sieve::wheel::{self, BIT_OF, SPAN};
use crate::simd::prefetch;
use crate::{Error, Result, is_jimmy};

/// The block's bits have passed their checksum.
const BITS_SOUND: u8 = 1;
/// The block's entry has passed its checksum, and lists no number that lacks a bit.
const NONE_OFF_WHEEL: u8 = 2;

/// For each residue, what must be known of a block for the bitmap alone to answer.
const NEEDED: [u8; 30] = {
    let mut needed = [0; 30];
    let mut residue = 1;
    while residue < 30 {
        needed[residue] = if BIT_OF[residue] != 0 { BITS_SOUND } else { NONE_OFF_WHEEL };
        residue += 2;
    }
    needed
};

/// Lookups whose memory is fetched together.
pub(crate) const BATCH: usize = 128;

impl Table {
    /// Whether `n` is a Jimmy number, in constant time; past the limit, by the live test.
    ///
    /// Fails if the block that holds the answer is damaged.
    pub fn contains(&self, n: u64) -> Result<bool> {
        if n > self.limit() {
            return Ok(is_jimmy(n));
        }
        if n.is_multiple_of(2) {
            return Ok(n == 2);
        }
        let index = n / BLOCK_SPAN;
        let checked = &self.checked[index as usize];
        if wheel::bit_of(n) != 0 {
            if checked.load(Relaxed) & BITS_SOUND == 0 {
                self.block(index)?;
                checked.fetch_or(BITS_SOUND, Relaxed);
            }
            return Ok(self.bitmap().view_bits::<Lsb0>()[bit_index(n)]);
        }
        if checked.load(Relaxed) & NONE_OFF_WHEEL != 0 {
            return Ok(false);
        }
        let block = self.block_entry(index)?;
        if block.off_wheel().next().is_none() {
            checked.fetch_or(NONE_OFF_WHEEL, Relaxed);
        }
        Ok(block.off_wheel().any(|member| member == n))
    }

    /// [`contains`](Self::contains) for up to [`BATCH`] numbers, overlapping their cache
    /// misses. An error comes with how many were answered before it.
    pub(crate) fn contains_each(&self, numbers: &[u64], answers: &mut [bool]) -> Result<(), (usize, Error)> {
        let (bitmap, limit) = (self.bitmap(), self.limit());
        // Most numbers have no bit. They read bit 0, which is always in the cache.
        let mut places = [(0, 0); BATCH];
        for (&n, place) in numbers.iter().zip(&mut places) {
            let n = n.min(limit);
            let needed = NEEDED[(n % SPAN) as usize];
            *place = (std::hint::select_unpredictable(needed == BITS_SOUND, bit_index(n), 0), needed);
            prefetch(&bitmap[place.0 / 8]);
        }
        let bits = bitmap.view_bits::<Lsb0>();
        for (done, ((&n, (bit, needed)), answer)) in numbers.iter().zip(places).zip(answers).enumerate() {
            let known = || self.checked[(n / BLOCK_SPAN) as usize].load(Relaxed);
            *answer = if n > 2 && n <= limit && known() & needed == needed {
                (needed == BITS_SOUND) & bits[bit]
            } else {
                self.contains(n).map_err(|error| (done, error))?
            };
        }
        Ok(())
    }
}

/// Where the bit of a number coprime to 30 is. Bit k of a byte stands for a residue
/// between 30k/8 and 30(k+1)/8, so scaling finds it.
#[inline(always)]
fn bit_index(n: u64) -> usize {
    (n * 8 / SPAN) as usize
}

//! Membership in constant time.
//!
//! A byte for each block remembers what has been checked, so the usual lookup is two loads
//! and no branch that depends on the number.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use bitvec::prelude::*;

use super::format::{BLOCK_BYTES, BLOCK_SPAN};
use super::open::Table;
use crate::arith::{has_small_odd_factor, is_jimmy};
use crate::error::Result;
use crate::sieve::wheel::{self, BIT_OF, SPAN};
use crate::simd::prefetch;

/// The block's bits have passed their checksum.
const BITS_SOUND: u8 = 1;
/// The block's entry has passed its checksum.
const ENTRY_SOUND: u8 = 2;
/// The sound entry lists no number that lacks a bit.
const NONE_OFF_WHEEL: u8 = 4;

/// A short run seldom comes back to a block, so mapping and checking blocks is most of its time.
/// This many cold lookups therefore copy a block instead of faulting it in, and seek an evident
/// composite in the pseudoprime list alone.
const SHORT_RUN: u64 = 2048;
/// So few lookups cost nothing, so they always check their blocks.
const HANDFUL: u64 = 8;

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
        let known = self.checked[index as usize].load(Relaxed);
        if wheel::bit_of(n) != 0 {
            if known & BITS_SOUND == 0 {
                return self.look_up_cold(n);
            }
            return Ok(self.bitmap().view_bits::<Lsb0>()[bit_index(n)]);
        }
        let block = if known & ENTRY_SOUND == 0 {
            self.block_entry(index)?
        } else {
            self.unchecked_entry(index)
        };
        let learnt =
            ENTRY_SOUND | if block.off_wheel().next().is_none() { NONE_OFF_WHEEL } else { 0 };
        if known & learnt != learnt {
            self.remember(index, learnt);
        }
        Ok(block.off_wheel().any(|member| member == n))
    }

    /// Looks up `n`, which is coprime to 30, in a block whose bits have not been checked.
    #[cold]
    fn look_up_cold(&self, n: u64) -> Result<bool> {
        let index = n / BLOCK_SPAN;
        let earlier = self.cold_lookups.fetch_add(1, Relaxed);
        if (HANDFUL..SHORT_RUN).contains(&earlier) && has_small_odd_factor(n) {
            return Ok(self.block_entry(index)?.pseudoprimes().any(|member| member == n));
        }
        let block = if earlier < SHORT_RUN { self.read_block(index) } else { self.block(index) }?;
        self.remember(index, BITS_SOUND | ENTRY_SOUND);
        Ok(block.bits.view_bits::<Lsb0>()[bit_index(n % BLOCK_SPAN)])
    }

    /// A check is worth remembering only if a later write would show in the file's stamp.
    fn remember(&self, index: u64, learnt: u8) {
        if self.is_settled.load(Relaxed) {
            self.checked[index as usize].fetch_or(learnt, Relaxed);
        } else {
            self.is_settled.store(self.stamp.is_settled(), Relaxed);
        }
    }

    pub(crate) fn prober(&self) -> Prober<'_> {
        let bitmap = self.bitmap();
        Prober { bitmap, bits: bitmap.view_bits(), checked: &self.checked, limit: self.limit() }
    }
}

/// Runs `ask`, which may use remembered checks, on the table; or without it, and so by the live
/// test, if the file was touched before or meanwhile.
pub(crate) fn guarded<T>(table: Option<&Table>, mut ask: impl FnMut(Option<&Table>) -> T) -> T {
    if let Some(table) = table.filter(|table| table.is_untouched()) {
        let answer = ask(Some(table));
        if table.is_untouched() {
            return answer;
        }
    }
    ask(None)
}

/// Asks the table if there is one, and else the live test.
#[cold]
pub(crate) fn look_up(table: Option<&Table>, n: u64) -> Result<bool> {
    table.map_or_else(|| Ok(is_jimmy(n)), |table| table.contains(n))
}

/// Lookups in two halves, so that the cache misses of many can overlap.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prober<'a> {
    bitmap: &'a [u8],
    bits: &'a BitSlice<u8, Lsb0>,
    checked: &'a [AtomicU8],
    limit: u64,
}

/// A lookup whose memory has been asked for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probe {
    bit: usize,
    block: u32,
    needed: u8,
}

impl Prober<'_> {
    #[inline(always)]
    pub(crate) fn begin(self, n: u64) -> Probe {
        if !(3..=self.limit).contains(&n) {
            return Probe { bit: 0, block: u32::MAX, needed: 0 };
        }
        let needed = NEEDED[(n % SPAN) as usize];
        // Most numbers have no bit. They read bit 0, which is always in the cache.
        let bit = std::hint::select_unpredictable(needed == BITS_SOUND, bit_index(n), 0);
        prefetch(self.bitmap, bit / 8);
        Probe { bit, block: (n / SPAN / BLOCK_BYTES as u64) as u32, needed }
    }

    /// The answer, unless it takes [`Table::contains`] to give it.
    #[inline(always)]
    pub(crate) fn finish(self, Probe { bit, block, needed }: Probe) -> Option<bool> {
        let known = self.checked.get(block as usize)?.load(Relaxed);
        (known & needed == needed).then(|| (needed == BITS_SOUND) & self.bits[bit])
    }
}

/// Where the bit of a number coprime to 30 is. Bit k of a byte stands for a residue
/// between 30k/8 and 30(k+1)/8, so scaling finds it.
#[inline(always)]
fn bit_index(n: u64) -> usize {
    (n * 8 / SPAN) as usize
}

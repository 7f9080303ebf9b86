//! Membership in constant time.
//!
//! A byte for each block remembers what has been checked, so the usual lookup is two loads
//! and no branch that depends on the number.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use bitvec::prelude::*;

use super::block::Block;
use super::format::{BLOCK_BYTES, BLOCK_SPAN, ENTRY_BYTES};
use super::open::Table;
use crate::arith::{has_small_odd_factor, is_jimmy};
use crate::error::Result;
use crate::sieve::wheel::{BIT_OF, SPAN};
use crate::simd::prefetch;

/// The block's bits and entry have passed their checksums. Each other bit of a block's byte is for
/// an odd residue that the wheel lacks: the entry is sound, and lists no number with it.
const BITS_SOUND: u8 = 1;

/// A short run seldom comes back to a block, so mapping and checking blocks would be most of its time.
/// This many cold lookups therefore read one byte, for which a modular power vouches in place of the
/// checksum. They seek an evident composite in the pseudoprime list alone.
const SHORT_RUN: u64 = 2048;
/// So few lookups cost nothing, so they always check their blocks.
const HANDFUL: u64 = 8;

/// For each residue, what must be known of a block for the bitmap alone to answer.
const NEEDED: [u8; 30] = {
    let (mut needed, mut residue, mut last_given) = ([0; 30], 1, BITS_SOUND);
    while residue < 30 {
        if BIT_OF[residue] == 0 {
            last_given <<= 1;
        }
        needed[residue] = if BIT_OF[residue] == 0 { last_given } else { BITS_SOUND };
        residue += 2;
    }
    needed
};

/// Times this, a number's high word is its byte and the top of its low word tells its residue.
const THIRTIETH: u64 = u64::MAX / SPAN + 1;

/// For the top five bits of that low word: what is needed, and the number's bit.
const CLASSES: [[u8; 2]; 32] = {
    let (mut classes, mut residue) = ([[0; 2]; 32], 0);
    while residue < 30 {
        classes[((residue as u64 * THIRTIETH) >> 59) as usize] = [NEEDED[residue], BIT_OF[residue]];
        residue += 1;
    }
    classes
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
        let (index, needed) = (n / BLOCK_SPAN, NEEDED[(n % SPAN) as usize]);
        let known = self.checked[index as usize].load(Relaxed);
        match (needed == BITS_SOUND, known & needed != 0) {
            (true, true) => Ok(is_set(self.bitmap(), n)),
            (true, false) => self.look_up_cold(n),
            (false, true) => Ok(false),
            (false, false) => {
                let block = self.block_entry(index)?;
                if known == 0 {
                    self.remember(&block, 0);
                }
                Ok(block.off_wheel().any(|member| member == n))
            }
        }
    }

    /// Looks up `n`, which is coprime to 30, in a block whose bits have not been checked.
    #[cold]
    fn look_up_cold(&self, n: u64) -> Result<bool> {
        let index = n / BLOCK_SPAN;
        let earlier = self.cold_lookups.fetch_add(1, Relaxed);
        if (HANDFUL..SHORT_RUN).contains(&earlier) {
            if has_small_odd_factor(n) {
                return Ok(self.block_entry(index)?.pseudoprimes().any(|member| member == n));
            }
            let mut byte = [0];
            self.read_bits(n / SPAN, &mut byte)?;
            let answer = is_set(&byte, n % SPAN);
            if answer == is_jimmy(n) {
                return Ok(answer);
            }
        }
        let block = if earlier < SHORT_RUN { self.read_block(index) } else { self.block(index) };
        // Once damage has shown, no short cut may hide it.
        let block = block.inspect_err(|_| _ = self.cold_lookups.fetch_max(SHORT_RUN, Relaxed))?;
        self.remember(&block, BITS_SOUND);
        Ok(is_set(&block.bits, n % BLOCK_SPAN))
    }

    /// Notes what a sound entry shows, and `more`. That is safe only if a later write would show
    /// in the file's stamp.
    fn remember(&self, block: &Block, more: u8) {
        if self.is_settled.load(Relaxed) {
            let listed =
                block.off_wheel().fold(0, |listed, n| listed | NEEDED[(n % SPAN) as usize]);
            self.checked[block.index as usize].fetch_or(!(listed | BITS_SOUND) | more, Relaxed);
        } else {
            self.is_settled.store(self.source.is_settled(), Relaxed);
        }
    }

    pub(crate) fn prober(&self) -> Prober<'_> {
        let (bitmap, directory) = (self.bitmap(), self.directory());
        Prober {
            bitmap,
            directory,
            checked: &self.checked,
            past_two: self.limit().saturating_sub(2),
        }
    }
}

/// Runs `ask`, which may use remembered checks, on the table; or without it, and so by the live
/// test, if the file was touched before or meanwhile.
pub(crate) fn guarded<T>(table: Option<&Table>, mut ask: impl FnMut(Option<&Table>) -> T) -> T {
    if let Some(table) = table.filter(|table| table.source.is_untouched()) {
        let answer = ask(Some(table));
        if table.source.is_untouched() {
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

/// Lookups in three steps, so that the cache misses of many can overlap.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prober<'a> {
    bitmap: &'a [u8],
    directory: &'a [u8],
    checked: &'a [AtomicU8],
    /// How many numbers from 3 on the table covers.
    past_two: u64,
}

/// Where a number's answer is.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    byte: usize,
    bit: u8,
}

impl Probe {
    /// It takes [`Table::contains`] to answer this.
    pub(crate) const SLOW: Self = Self { byte: usize::MAX, bit: 1 };

    /// Whether the answer is no, whatever the bitmap holds.
    #[inline(always)]
    pub(crate) fn is_no(self) -> bool {
        self.bit == 0
    }
}

impl Prober<'_> {
    #[inline(always)]
    pub(crate) fn begin(self, n: u64) -> Probe {
        if n.wrapping_sub(3) >= self.past_two {
            return Probe::SLOW;
        }
        let scaled = u128::from(n) * u128::from(THIRTIETH);
        let (byte, [needed, bit]) =
            ((scaled >> 64) as usize, CLASSES[(scaled as u64 >> 59) as usize]);
        if needed & !self.checked[byte / BLOCK_BYTES].load(Relaxed) != 0 {
            prefetch(self.directory, byte / BLOCK_BYTES * ENTRY_BYTES);
            return Probe::SLOW;
        }
        Probe { byte, bit }
    }

    /// Asks for its memory.
    #[inline(always)]
    pub(crate) fn fetch(self, probe: Probe) {
        prefetch(self.bitmap, probe.byte);
    }

    /// The answer, unless the probe is [slow](Probe::SLOW).
    #[inline(always)]
    pub(crate) fn finish(self, Probe { byte, bit }: Probe) -> Option<bool> {
        Some(self.bitmap.get(byte)? & bit != 0)
    }
}

/// The bit of a number coprime to 30. Bit k of a byte stands for a residue between 30k/8 and
/// 30(k+1)/8, so scaling finds it. One byte is viewed: on 32 bits, a bit slice ends at 64 MB.
fn is_set(bitmap: &[u8], n: u64) -> bool {
    bitmap[(n / SPAN) as usize].view_bits::<Lsb0>()[(n % SPAN * 8 / SPAN) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::MAX_LIMIT;

    #[test]
    fn one_product_gives_the_byte_and_the_residue_up_to_the_largest_limit() {
        for n in (0..300).chain(MAX_LIMIT - 300..=MAX_LIMIT) {
            let (scaled, residue) = (u128::from(n) * u128::from(THIRTIETH), (n % SPAN) as usize);
            assert_eq!((scaled >> 64) as u64, n / SPAN);
            assert_eq!(CLASSES[(scaled as u64 >> 59) as usize], [NEEDED[residue], BIT_OF[residue]]);
        }
    }
}

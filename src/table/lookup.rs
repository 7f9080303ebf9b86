//! Looks numbers up in a table, one at a time or many at once.
//!
//! An answer must rest on bytes that have passed their checksum, yet hashing a block takes far longer
//! than reading one bit. So each block has a byte of flags in memory, which says what has been checked.
//! The usual lookup is then two loads: the block's flags, and the number's byte of the bitmap.
//!
//! The flag that a number needs depends on its residue modulo 30:
//!
//! | Residue | The flag says | With the flag, the answer is |
//! |---|---|---|
//! | Coprime to 30 | The whole block is intact | The number's bit |
//! | 3, 5, 9, 15, 21, 25 or 27 | The entry is intact, and the block has no Jimmy number with that residue | No |
//! | Even | (None is needed) | No, except for 2 |
//!
//! Each of those seven odd residues has a flag of its own. Block 0 holds 561, which is 21 modulo 30,
//! so its flag for 21 is never set. Every number of block 0 that is 21 modulo 30 is therefore sought in
//! the pseudoprime list.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use bitvec::prelude::*;

use super::block::Block;
use super::format::{BLOCK_BYTES, BLOCK_SPAN, ENTRY_BYTES};
use super::open::Table;
use crate::arith::{has_small_odd_factor, is_jimmy};
use crate::error::Result;
use crate::run::map_in_parallel;
use crate::sieve::wheel::{BIT_OF, SPAN};
use crate::simd::prefetch;

/// The flag which says that a block's bits and entry have passed their checksums.
const BLOCK_IS_INTACT: u8 = 1;

/// For each residue modulo 30, the flag that a lookup needs. It is 0 for the even residues.
const FLAG_NEEDED: [u8; 30] = {
    let mut needed = [0; 30];
    let mut next_flag = BLOCK_IS_INTACT << 1;
    let mut residue = 1;
    while residue < 30 {
        if BIT_OF[residue] == 0 {
            needed[residue] = next_flag;
            next_flag <<= 1;
        } else {
            needed[residue] = BLOCK_IS_INTACT;
        }
        residue += 2;
    }
    needed
};

/// How many cold lookups a short run may make. A *cold* lookup needs a bit of an unchecked block.
///
/// A *short run* is a use of the table that asks about few numbers, such as the 2,000 of an input for
/// the contest problem UVa 10710. It seldom needs a block twice. Checking whole blocks would be most of
/// its time, so its cold lookups take [a short cut](Table::answer_without_checksum).
const SHORT_RUN_LOOKUPS: u64 = 2048;
/// How many cold lookups check their blocks before the short cut is used. These few checks take no
/// noticeable time. They ensure that a command which asks one question reports any damage in its block.
const ALWAYS_CHECKED_LOOKUPS: u64 = 8;

/// 2^64 / 30, rounded up. In the 128-bit product of n and this constant, the high word is n / 30. The
/// low word is the fraction (n mod 30) / 30, scaled by 2^64. Two such fractions differ by at least
/// 1/30, which exceeds 1/32. So each residue gives the low word different top five bits.
const ONE_THIRTIETH: u64 = u64::MAX / SPAN + 1;

/// What a lookup needs to know of a residue modulo 30.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ResidueClass {
    flag_needed: u8,
    /// The residue's bit in a byte of the bitmap, or 0 if it has none.
    bit: u8,
}

/// The residue classes, indexed by the top five bits of the low word of n * [`ONE_THIRTIETH`].
const CLASSES: [ResidueClass; 32] = {
    let mut classes = [ResidueClass { flag_needed: 0, bit: 0 }; 32];
    let mut residue = 0;
    while residue < 30 {
        let top_bits = ((residue as u64 * ONE_THIRTIETH) >> 59) as usize;
        classes[top_bits] =
            ResidueClass { flag_needed: FLAG_NEEDED[residue], bit: BIT_OF[residue] };
        residue += 1;
    }
    classes
};

/// How many lookups of a batch are under way at once, so that their waits for memory overlap.
const OVERLAPPED_LOOKUPS: usize = 512;
/// How many lookups of a batch one thread takes at a time.
const LOOKUPS_PER_TASK: usize = 1 << 14;

impl Table {
    /// The longest batch that [`contains_each`](Self::contains_each) answers on the calling thread.
    /// Waking other threads would cost more than it saves on so few numbers.
    pub const LONGEST_SERIAL_BATCH: usize = 2 * LOOKUPS_PER_TASK;

    /// Whether `n` is a Jimmy number, in constant time. Past the table's limit, the live test answers.
    ///
    /// If the block that holds the answer is damaged, this either fails or still gives the right answer.
    #[inline]
    pub fn contains(&self, n: u64) -> Result<bool> {
        if n > self.limit() {
            return Ok(is_jimmy(n));
        }
        if n.is_multiple_of(2) {
            return Ok(n == 2);
        }
        let flag_needed = FLAG_NEEDED[(n % SPAN) as usize];
        let flags = self.checked[(n / BLOCK_SPAN) as usize].load(Relaxed);
        let has_a_bit = flag_needed == BLOCK_IS_INTACT;
        match (has_a_bit, flags & flag_needed != 0) {
            (true, true) => Ok(is_set(self.bitmap(), n)),
            (true, false) => self.look_up_cold(n),
            (false, true) => Ok(false),
            (false, false) => self.look_up_in_list(n, flags),
        }
    }

    /// Whether each of `numbers` is a Jimmy number.
    ///
    /// This is faster than a loop over [`contains`](Self::contains), because the cache misses overlap.
    /// A [long batch](Self::LONGEST_SERIAL_BATCH) runs in parallel. If the length or the
    /// timestamps of the table's file have changed since it was opened, the live test answers.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("jimmy.table");
    /// # jimmy::table::generate(&path, 1000, jimmy::Run::default())?;
    /// let table = jimmy::table::Table::open(&path)?;
    /// assert_eq!(table.contains_each(&[54, 101, 341])?, [false, true, true]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn contains_each(&self, numbers: &[u64]) -> Result<Vec<bool>> {
        let mut answers = vec![false; numbers.len()];
        with_unchanged_table(Some(self), |table| {
            if numbers.len() <= Self::LONGEST_SERIAL_BATCH {
                return look_up_each(table, numbers, &mut answers);
            }
            let tasks = numbers.chunks(LOOKUPS_PER_TASK).zip(answers.chunks_mut(LOOKUPS_PER_TASK));
            let outcomes =
                map_in_parallel(tasks, |(numbers, answers)| look_up_each(table, numbers, answers));
            outcomes.into_iter().collect()
        })?;
        Ok(answers)
    }

    /// Looks up an odd `n` that has no bit. `flags` are its block's flags so far.
    fn look_up_in_list(&self, n: u64, flags: u8) -> Result<bool> {
        let block = self.checked_entry(n / BLOCK_SPAN)?;
        // If any flag is set, an earlier lookup has already recorded what the entry shows.
        if flags == 0 {
            self.remember(&block, 0);
        }
        Ok(block.numbers_without_a_bit().any(|member| member == n))
    }

    /// Looks up `n`, which is coprime to 30, in a block whose bits have not been checked.
    #[cold]
    fn look_up_cold(&self, n: u64) -> Result<bool> {
        let earlier_lookups = self.cold_lookups.fetch_add(1, Relaxed);
        if (ALWAYS_CHECKED_LOOKUPS..SHORT_RUN_LOOKUPS).contains(&earlier_lookups)
            && let Some(answer) = self.answer_without_checksum(n)?
        {
            return Ok(answer);
        }
        // A short run reads the block from the file, which spares a page fault. A long run reads it
        // from the memory map, since its later lookups in this block would take that page fault anyway.
        let index = n / BLOCK_SPAN;
        let is_short_run = earlier_lookups < SHORT_RUN_LOOKUPS;
        let block =
            if is_short_run { self.read_checked_block(index) } else { self.checked_block(index) };
        if block.is_err() {
            // The short cut could still answer from this damaged block, and report nothing. So the
            // run counts as long from now on, and every cold lookup checks its block.
            self.cold_lookups.fetch_max(SHORT_RUN_LOOKUPS, Relaxed);
        }
        let block = block?;
        self.remember(&block, BLOCK_IS_INTACT);
        Ok(is_set(&block.bits, n % BLOCK_SPAN))
    }

    /// Answers for `n`, which is coprime to 30, without hashing its block's bits.
    ///
    /// If `n` has a proper prime factor below 2^11, it is composite, so the pseudoprime list decides.
    /// Otherwise one byte is read, and the live test confirms the bit of `n`. If the bit and the test
    /// disagree, the block is damaged, and this returns `None`.
    fn answer_without_checksum(&self, n: u64) -> Result<Option<bool>> {
        if has_small_odd_factor(n) {
            let block = self.checked_entry(n / BLOCK_SPAN)?;
            return Ok(Some(block.pseudoprimes().any(|member| member == n)));
        }
        let mut byte = [0];
        self.read_bits(n / SPAN, &mut byte)?;
        let answer = is_set(&byte, n % SPAN);
        Ok((answer == is_jimmy(n)).then_some(answer))
    }

    /// Sets the flags that a block's intact entry justifies, and `other_flags` too.
    ///
    /// Nothing is remembered while the file is so new that a write to it could go unnoticed.
    fn remember(&self, block: &Block, other_flags: u8) {
        if !self.may_remember_checks.load(Relaxed) {
            self.may_remember_checks.store(self.storage.will_show_a_write(), Relaxed);
            return;
        }
        // Start with the flags of all seven residues, and clear each whose residue the block holds.
        let mut flags = !BLOCK_IS_INTACT;
        for n in block.numbers_without_a_bit() {
            flags &= !FLAG_NEEDED[(n % SPAN) as usize];
        }
        self.checked[block.index as usize].fetch_or(flags | other_flags, Relaxed);
    }

    #[inline]
    pub(crate) fn prober(&self) -> Prober<'_> {
        Prober {
            bitmap: self.bitmap(),
            directory: self.directory(),
            checked: &self.checked,
            covered_from_three: self.limit().saturating_sub(2),
        }
    }
}

/// Calls `ask` with the table, and returns its answer if the table's file stayed untouched, which means
/// that its length and timestamps are still those it had on opening.
///
/// Remembered checks mean nothing once the file has been touched. In that case `ask` is called with
/// `None`, perhaps as a second try, and should use the live test.
pub(crate) fn with_unchanged_table<T>(
    table: Option<&Table>,
    mut ask: impl FnMut(Option<&Table>) -> T,
) -> T {
    if let Some(table) = table
        && table.storage.is_untouched()
    {
        let answer = ask(Some(table));
        if table.storage.is_untouched() {
            return answer;
        }
    }
    ask(None)
}

/// Whether `n` is a Jimmy number: by the table if there is one, and otherwise by the live test.
#[cold]
pub(crate) fn look_up(table: Option<&Table>, n: u64) -> Result<bool> {
    match table {
        Some(table) => table.contains(n),
        None => Ok(is_jimmy(n)),
    }
}

/// Fills `answers` with the verdict on each of `numbers`, on the calling thread.
fn look_up_each(table: Option<&Table>, numbers: &[u64], answers: &mut [bool]) -> Result<()> {
    let prober = table.map(Table::prober).unwrap_or_default();
    // The probes whose answer may be yes, each with the index of its number.
    let mut pending = [(Probe::SLOW, 0); OVERLAPPED_LOOKUPS];
    let groups = numbers.chunks(OVERLAPPED_LOOKUPS).zip(answers.chunks_mut(OVERLAPPED_LOOKUPS));
    for (numbers, answers) in groups {
        answers.fill(false);
        let mut pending_count = 0;
        for (index, &n) in numbers.iter().enumerate() {
            // Every probe is stored, but one whose answer is already "no" is not counted, so the next
            // probe overwrites it. That needs no branch. The `%` only spares a bounds check.
            let probe = prober.begin(n);
            pending[pending_count % OVERLAPPED_LOOKUPS] = (probe, index);
            pending_count += usize::from(!probe.is_no());
        }
        for &(probe, _) in &pending[..pending_count] {
            prober.prefetch(probe);
        }
        for &(probe, index) in &pending[..pending_count] {
            answers[index] = match prober.finish(probe) {
                Some(answer) => answer,
                None => look_up(table, numbers[index])?,
            };
        }
    }
    Ok(())
}

/// Splits a lookup into three steps: `begin`, `prefetch` and `finish`. A caller does each step for
/// many numbers before the next step, so that their cache misses overlap.
///
/// The default prober has no table, and all its probes are [slow](Probe::SLOW).
#[derive(Clone, Copy, Default)]
pub(crate) struct Prober<'a> {
    bitmap: &'a [u8],
    directory: &'a [u8],
    checked: &'a [AtomicU8],
    /// How many numbers the table covers, not counting 1 and 2. One comparison of n - 3 with this
    /// count tells whether n is from 3 to the limit.
    covered_from_three: u64,
}

/// A lookup that has begun: the place in the bitmap that holds its answer.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    byte: usize,
    /// A mask of one bit, or 0 if the answer is already known to be no.
    bit: u8,
}

impl Probe {
    /// The probe of a number that the bitmap alone cannot answer, and that needs [`look_up`].
    pub(crate) const SLOW: Self = Self { byte: usize::MAX, bit: 1 };

    /// Whether the answer is no, whatever the bitmap holds.
    #[inline(always)]
    pub(crate) fn is_no(self) -> bool {
        self.bit == 0
    }
}

impl Prober<'_> {
    /// Finds the place of the answer for `n`. The probe is slow if `n` is below 3, if it is past the
    /// limit, or if its block lacks the flag that it needs.
    #[inline(always)]
    pub(crate) fn begin(self, n: u64) -> Probe {
        if n.wrapping_sub(3) >= self.covered_from_three {
            return Probe::SLOW;
        }
        let scaled = u128::from(n) * u128::from(ONE_THIRTIETH);
        let byte = (scaled >> 64) as usize;
        let class = CLASSES[(scaled as u64 >> 59) as usize];
        if class.flag_needed & !self.checked[byte / BLOCK_BYTES].load(Relaxed) != 0 {
            // The slow lookup will need the block's entry.
            prefetch(self.directory, byte / BLOCK_BYTES * ENTRY_BYTES);
            return Probe::SLOW;
        }
        Probe { byte, bit: class.bit }
    }

    /// Asks the processor to start loading the probe's byte.
    #[inline(always)]
    pub(crate) fn prefetch(self, probe: Probe) {
        prefetch(self.bitmap, probe.byte);
    }

    /// Whether the bitmap holds the probe's answer, so that [`finish`](Self::finish) gives one.
    #[inline(always)]
    pub(crate) fn can_finish(self, probe: Probe) -> bool {
        probe.byte < self.bitmap.len()
    }

    /// The answer, or `None` if the probe is [slow](Probe::SLOW).
    #[inline(always)]
    pub(crate) fn finish(self, probe: Probe) -> Option<bool> {
        Some(self.bitmap.get(probe.byte)? & probe.bit != 0)
    }
}

/// Whether the bit of `n`, which must be coprime to 30, is set.
#[inline]
fn is_set(bitmap: &[u8], n: u64) -> bool {
    // Bit k of a byte stands for a residue r that lies between 30k/8 and 30(k+1)/8. So k is 8r/30,
    // rounded down. For the residue 11, that is 88/30, which gives bit 2.
    let bit = (n % SPAN * 8 / SPAN) as usize;
    // Only one byte is viewed as bits, because on a 32-bit machine a bit slice ends at 64 MiB.
    bitmap[(n / SPAN) as usize].view_bits::<Lsb0>()[bit]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::MAX_LIMIT;

    #[test]
    fn one_product_gives_the_byte_and_the_residue_up_to_the_largest_limit() {
        for n in (0..300).chain(MAX_LIMIT - 300..=MAX_LIMIT) {
            let scaled = u128::from(n) * u128::from(ONE_THIRTIETH);
            let residue = (n % SPAN) as usize;
            let expected = ResidueClass { flag_needed: FLAG_NEEDED[residue], bit: BIT_OF[residue] };
            assert_eq!((scaled >> 64) as u64, n / SPAN);
            assert_eq!(CLASSES[(scaled as u64 >> 59) as usize], expected);
        }
    }
}

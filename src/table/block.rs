//! One block of a table: its 4,096 bytes of the bitmap, its directory entry and its pseudoprimes.
//!
//! Block k covers the 122,880 numbers from 122,880 k on.

use std::ops::RangeInclusive;

use bitvec::prelude::*;

use super::format::{BLOCK_BYTES, BLOCK_SPAN, ENTRY_BYTES, Entry};
use crate::error::TableFault;
use crate::sieve::wheel::{self, BITS_UP_TO, SPAN, WHEEL_PRIMES};
use crate::simd::Backend;

/// The indices of the blocks that cover a range, which must not be empty.
pub(super) fn blocks_of(range: &RangeInclusive<u64>) -> RangeInclusive<u64> {
    range.start() / BLOCK_SPAN..=range.end() / BLOCK_SPAN
}

/// How many blocks cover a range, which must not be empty.
pub(super) fn count_blocks(range: &RangeInclusive<u64>) -> u64 {
    range.end() / BLOCK_SPAN - range.start() / BLOCK_SPAN + 1
}

/// A copy of a block, which may be damaged.
///
/// Another program may write to the mapped file at any time. With a copy, the bytes that pass a
/// checksum are the very bytes that are then used.
pub(super) struct Block {
    pub(super) index: u64,
    /// The block's bytes of the bitmap. This is empty if only the entry was wanted.
    pub(super) bits: Vec<u8>,
    pub(super) entry: Entry,
    /// The entry as the file holds it, with its checksum.
    entry_bytes: [u8; ENTRY_BYTES],
    /// The block's part of the pseudoprime list.
    pseudoprimes: Vec<[u8; 8]>,
    /// The table's limit.
    limit: u64,
}

impl Block {
    /// Copies a block's entry and its pseudoprimes from the directory and the list of a table with
    /// this limit. The bits are left empty.
    #[inline]
    pub(super) fn without_bits(index: u64, directory: &[u8], list: &[u8], limit: u64) -> Self {
        let entry_bytes: [u8; ENTRY_BYTES] = directory.as_chunks().0[index as usize];
        let entry = Entry::decode(&entry_bytes);
        let pseudoprimes = entry.part_of(list.as_chunks().0).to_vec();
        Self { index, bits: Vec::new(), entry, entry_bytes, pseudoprimes, limit }
    }

    /// Whether the entry and the pseudoprimes pass their checksum.
    pub(super) fn entry_is_intact(&self) -> bool {
        self.entry.encode(self.index, &self.pseudoprimes) == self.entry_bytes
    }

    /// Whether the entry, the pseudoprimes and the bits all pass their checksums.
    pub(super) fn is_intact(&self) -> bool {
        self.entry_is_intact() && crc32fast::hash(&self.bits) == self.entry.bitmap_checksum
    }

    /// The fault to report if this block fails a checksum.
    pub(super) fn checksum_fault(&self) -> TableFault {
        let first = self.index * BLOCK_SPAN;
        TableFault::Block {
            index: self.index,
            first: first.max(1),
            last: self.limit.min(first + BLOCK_SPAN - 1),
        }
    }

    #[inline]
    pub(super) fn pseudoprimes(&self) -> impl Iterator<Item = u64> {
        self.pseudoprimes.iter().copied().map(u64::from_le_bytes)
    }

    /// The block's Jimmy numbers that have no bit: 2, 3, 5, and the pseudoprimes that 3 or 5 divides.
    #[inline]
    pub(super) fn numbers_without_a_bit(&self) -> impl Iterator<Item = u64> {
        let primes =
            WHEEL_PRIMES.into_iter().filter(|&prime| self.index == 0 && prime <= self.limit);
        primes.chain(self.pseudoprimes().filter(|&n| wheel::bit_of(n) == 0))
    }

    /// The block's Jimmy numbers within `range`, in ascending order.
    pub(super) fn numbers(&self, backend: Backend, range: &RangeInclusive<u64>) -> Vec<u64> {
        let mut numbers = Vec::new();
        let first_byte = self.index * BLOCK_BYTES as u64;
        backend.compiled(
            #[inline(always)]
            || wheel::append_numbers(&self.bits, first_byte, &mut numbers),
        );
        for n in self.numbers_without_a_bit() {
            // A damaged list may name numbers of other blocks.
            if n / BLOCK_SPAN == self.index
                && let Err(place) = numbers.binary_search(&n)
            {
                numbers.insert(place, n);
            }
        }
        wheel::clip(&mut numbers, *range.start(), *range.end());
        numbers
    }

    /// How many of the block's Jimmy numbers are at most `n`, which must lie in the block.
    pub(super) fn count_up_to(&self, n: u64) -> u64 {
        let whole_bytes = (n % BLOCK_SPAN / SPAN) as usize;
        let bits_of_last_byte = BITS_UP_TO[(n % SPAN) as usize].count_ones() as usize;
        let bits = &self.bits.view_bits::<Lsb0>()[..8 * whole_bytes + bits_of_last_byte];
        let without_a_bit = self.numbers_without_a_bit().filter(|&other| other <= n).count();
        (bits.count_ones() + without_a_bit) as u64
    }

    /// Whether the bits, the pseudoprimes and the entry's counts agree with one another. A faulty
    /// writer could give right checksums to a block in which they do not.
    pub(super) fn is_consistent(&self, backend: Backend) -> bool {
        let set_bits = backend.compiled(
            #[inline(always)]
            || wheel::count_ones(&self.bits),
        );
        let jimmy_numbers = set_bits as usize + self.numbers_without_a_bit().count();
        let counts_agree = jimmy_numbers == usize::from(self.entry.jimmy_within)
            && self.pseudoprimes.len() == usize::from(self.entry.pseudoprimes_within);

        let byte_of = |n: u64| self.bits[(n % BLOCK_SPAN / SPAN) as usize];
        let is_within = |n: u64| n / BLOCK_SPAN == self.index && n <= self.limit;
        // A number that has no bit, such as 561, has the mask 0 and so passes this check.
        let has_its_bit_set = |n: u64| byte_of(n) & wheel::bit_of(n) == wheel::bit_of(n);
        let list_agrees = self.pseudoprimes().is_sorted_by(|a, b| a < b)
            && self.pseudoprimes().all(|n| is_within(n) && has_its_bit_set(n));

        let bits_past_limit = !BITS_UP_TO[(self.limit % SPAN) as usize];
        let has_bit_past_limit =
            is_within(self.limit) && byte_of(self.limit) & bits_past_limit != 0;
        counts_agree && list_agrees && !has_bit_past_limit
    }
}

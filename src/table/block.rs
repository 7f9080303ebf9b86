//! One block of an open table: its bits, its directory entry and its pseudoprimes.

use super::format::{BLOCK_BYTES, BLOCK_SPAN, ENTRY_BYTES, Entry, HEADER_BYTES};
use super::open::Table;
use crate::error::{Result, TableFault};
use crate::sieve::wheel::{self, WHEEL_PRIMES};
use crate::simd::Backend;

/// The block as it is in the file, sound or not.
pub(super) struct Block<'a> {
    pub(super) index: u64,
    pub(super) bits: &'a [u8],
    pub(super) entry: Entry,
    entry_bytes: &'a [u8],
    pseudoprimes: &'a [[u8; 8]],
    limit: u64,
}

impl Table {
    pub(super) fn bitmap(&self) -> &[u8] {
        &self.map[HEADER_BYTES..self.header.directory_offset() as usize]
    }

    pub(super) fn unchecked_block(&self, index: u64) -> Block<'_> {
        let bits = &self.bitmap()[index as usize * BLOCK_BYTES..];
        let entry_offset = self.header.directory_offset() as usize + index as usize * ENTRY_BYTES;
        let entry_bytes = &self.map[entry_offset..][..ENTRY_BYTES];
        let entry = Entry::decode(entry_bytes);
        let pseudoprimes =
            entry.part_of(self.map[self.header.list_offset() as usize..].as_chunks().0);
        let bits = &bits[..bits.len().min(BLOCK_BYTES)];
        Block { index, bits, entry, entry_bytes, pseudoprimes, limit: self.limit() }
    }

    /// The block, of which the entry and pseudoprimes are sound. Its bits are not touched.
    pub(super) fn block_entry(&self, index: u64) -> Result<Block<'_>> {
        let block = self.unchecked_block(index);
        if block.entry_is_sound() { Ok(block) } else { Err(self.damaged(block.fault())) }
    }

    /// The block, sound throughout.
    pub(super) fn block(&self, index: u64) -> Result<Block<'_>> {
        self.if_sound(self.unchecked_block(index))
    }

    /// The same, with its bits read into `copy`, which spares the map a page fault.
    pub(super) fn copied_block<'a>(
        &'a self,
        index: u64,
        copy: &'a mut [u8; BLOCK_BYTES],
    ) -> Result<Block<'a>> {
        let block = self.unchecked_block(index);
        let bits = &mut copy[..block.bits.len()];
        #[cfg(unix)]
        std::os::unix::fs::FileExt::read_exact_at(
            &self.file,
            bits,
            HEADER_BYTES as u64 + index * BLOCK_BYTES as u64,
        )
        .map_err(|cause| crate::error::Error::file("read the table", &self.path)(cause))?;
        #[cfg(not(unix))]
        bits.copy_from_slice(block.bits);
        self.if_sound(Block { bits, ..block })
    }

    fn if_sound<'a>(&self, block: Block<'a>) -> Result<Block<'a>> {
        if block.is_sound() { Ok(block) } else { Err(self.damaged(block.fault())) }
    }
}

impl Block<'_> {
    fn entry_is_sound(&self) -> bool {
        self.entry.encode(self.index, self.pseudoprimes) == self.entry_bytes
    }

    pub(super) fn is_sound(&self) -> bool {
        self.entry_is_sound() && crc32fast::hash(self.bits) == self.entry.bitmap_checksum
    }

    pub(super) fn fault(&self) -> TableFault {
        let first = self.index * BLOCK_SPAN;
        TableFault::Block {
            index: self.index,
            first: first.max(1),
            last: self.limit.min(first + BLOCK_SPAN - 1),
        }
    }

    pub(super) fn pseudoprimes(&self) -> impl Iterator<Item = u64> {
        self.pseudoprimes.iter().copied().map(u64::from_le_bytes)
    }

    /// The Jimmy numbers that have no bit: 2, 3, 5, and the pseudoprimes that 3 or 5 divides.
    pub(super) fn off_wheel(&self) -> impl Iterator<Item = u64> {
        let primes =
            WHEEL_PRIMES.into_iter().filter(|&prime| self.index == 0 && prime <= self.limit);
        primes.chain(self.pseudoprimes().filter(|&n| wheel::bit_of(n) == 0))
    }

    /// The block's Jimmy numbers within `start..=stop`, ascending.
    pub(super) fn numbers(&self, backend: Backend, start: u64, stop: u64) -> Vec<u64> {
        let mut numbers = Vec::new();
        let first_byte = self.index * BLOCK_BYTES as u64;
        backend.compiled(
            #[inline(always)]
            || wheel::append_numbers(self.bits, first_byte, &mut numbers),
        );
        // A damaged list may name numbers of other blocks.
        for n in self.off_wheel().filter(|n| n / BLOCK_SPAN == self.index) {
            if let Err(place) = numbers.binary_search(&n) {
                numbers.insert(place, n);
            }
        }
        wheel::clip(&mut numbers, start, stop);
        numbers
    }
}

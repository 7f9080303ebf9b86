//! One block of an open table: its bits, its directory entry and its pseudoprimes.

use super::format::{BLOCK_BYTES, BLOCK_SPAN, ENTRY_BYTES, Entry, HEADER_BYTES};
use super::open::Table;
use crate::error::{Error, Result, TableFault};
use crate::sieve::wheel::{self, WHEEL_PRIMES};
use crate::simd::Backend;

/// A copy of a block, sound or not. What passes a checksum is then what is used, whatever
/// happens to the file.
pub(super) struct Block {
    pub(super) index: u64,
    pub(super) bits: Vec<u8>,
    pub(super) entry: Entry,
    entry_bytes: [u8; ENTRY_BYTES],
    pseudoprimes: Vec<[u8; 8]>,
    limit: u64,
}

impl Table {
    pub(super) fn bitmap(&self) -> &[u8] {
        &self.source[HEADER_BYTES..self.header.directory_offset() as usize]
    }

    pub(super) fn directory(&self) -> &[u8] {
        &self.source[self.header.directory_offset() as usize..self.header.list_offset() as usize]
    }

    fn mapped_bits(&self, index: u64) -> &[u8] {
        let bits = &self.bitmap()[index as usize * BLOCK_BYTES..];
        &bits[..bits.len().min(BLOCK_BYTES)]
    }

    /// The block without its bits.
    pub(super) fn unchecked_entry(&self, index: u64) -> Block {
        let entry_bytes: [u8; ENTRY_BYTES] = self.directory().as_chunks().0[index as usize];
        let entry = Entry::decode(&entry_bytes);
        let list = self.source[self.header.list_offset() as usize..].as_chunks().0;
        let pseudoprimes = entry.part_of(list).to_vec();
        Block { index, bits: Vec::new(), entry, entry_bytes, pseudoprimes, limit: self.limit() }
    }

    pub(super) fn unchecked_block(&self, index: u64) -> Block {
        Block { bits: self.mapped_bits(index).to_vec(), ..self.unchecked_entry(index) }
    }

    /// The block without its bits, and sound.
    pub(super) fn block_entry(&self, index: u64) -> Result<Block> {
        self.provided(self.unchecked_entry(index), Block::entry_is_sound)
    }

    /// The block, sound throughout.
    pub(super) fn block(&self, index: u64) -> Result<Block> {
        self.provided(self.unchecked_block(index), Block::is_sound)
    }

    /// The same, with its bits read from the file, which spares the map a page fault.
    pub(super) fn read_block(&self, index: u64) -> Result<Block> {
        let mut bits = vec![0; self.mapped_bits(index).len()];
        self.read_bits(index * BLOCK_BYTES as u64, &mut bits)?;
        self.provided(Block { bits, ..self.unchecked_entry(index) }, Block::is_sound)
    }

    /// Reads bytes of the bitmap from the file, unchecked.
    pub(super) fn read_bits(&self, first_byte: u64, bits: &mut [u8]) -> Result<()> {
        self.source.read(HEADER_BYTES + first_byte as usize, bits).map_err(|cause| {
            if self.is_rewritten() {
                return self.damaged(TableFault::Changed);
            }
            Error::file("read the table", &self.path)(cause)
        })
    }

    /// The last block of a table of another limit is sound too, so the header must still be ours.
    fn provided(&self, block: Block, is_sound: fn(&Block) -> bool) -> Result<Block> {
        let is_ours =
            block.index + 1 < self.header.block_count() || self.header.begins(&self.source);
        if is_sound(&block) && is_ours { Ok(block) } else { Err(self.damaged(block.fault())) }
    }
}

impl Block {
    fn entry_is_sound(&self) -> bool {
        self.entry.encode(self.index, &self.pseudoprimes) == self.entry_bytes
    }

    pub(super) fn is_sound(&self) -> bool {
        self.entry_is_sound() && crc32fast::hash(&self.bits) == self.entry.bitmap_checksum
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
            || wheel::append_numbers(&self.bits, first_byte, &mut numbers),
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

//! The bytes of a table file: header, bitmap, directory and pseudoprime list.

use crate::error::TableFault;
use crate::limits::MAX_LIMIT;
use crate::sieve::wheel::SPAN;

const MAGIC: &[u8; 8] = b"JIMMYTBL";
const VERSION: u32 = 1;
/// A page, so that each block is one page of the map.
pub(super) const HEADER_BYTES: usize = 4096;
pub(super) const BLOCK_BYTES: usize = 4096;
/// Numbers covered by a block.
pub(super) const BLOCK_SPAN: u64 = BLOCK_BYTES as u64 * SPAN;
pub(super) const ENTRY_BYTES: usize = 24;

/// What a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The file's format version.
    pub version: u32,
    /// The last number covered.
    pub limit: u64,
    /// The file's length.
    pub bytes: u64,
    /// How many Jimmy numbers it holds: 1, the primes and the pseudoprimes.
    pub jimmy_numbers: u64,
    /// How many of them are prime.
    pub primes: u64,
    /// How many of them are composite.
    pub pseudoprimes: u64,
}

fn field<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    std::array::from_fn(|i| bytes[offset + i])
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub(super) limit: u64,
    pub(super) jimmy_numbers: u64,
    pub(super) pseudoprimes: u64,
}

impl Header {
    pub(super) fn bitmap_len(&self) -> u64 {
        self.limit / SPAN + 1
    }

    pub(super) fn block_count(&self) -> u64 {
        self.limit / BLOCK_SPAN + 1
    }

    pub(super) fn directory_offset(&self) -> u64 {
        HEADER_BYTES as u64 + self.bitmap_len()
    }

    pub(super) fn list_offset(&self) -> u64 {
        self.directory_offset() + self.block_count() * ENTRY_BYTES as u64
    }

    fn file_len(&self) -> u64 {
        self.list_offset() + 8 * self.pseudoprimes
    }

    pub(super) fn info(&self) -> Info {
        let Self { limit, jimmy_numbers, pseudoprimes } = *self;
        let primes = jimmy_numbers - pseudoprimes - 1;
        Info {
            version: VERSION,
            limit,
            bytes: self.file_len(),
            jimmy_numbers,
            primes,
            pseudoprimes,
        }
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION, BLOCK_BYTES as u32].map(u32::to_le_bytes).as_flattened());
        let counts = [self.limit, self.file_len(), self.jimmy_numbers, self.pseudoprimes];
        bytes.extend(counts.map(u64::to_le_bytes).as_flattened());
        bytes.resize(HEADER_BYTES - 4, 0);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub(super) fn decode(file: &[u8]) -> Result<Self, TableFault> {
        if file.is_empty() {
            return Err(TableFault::Empty);
        }
        if !file.starts_with(MAGIC) && !MAGIC.starts_with(file) {
            return Err(TableFault::Foreign);
        }
        // A later version may lay out everything after this field differently.
        if let Some(found) = file.get(8..12).map(|bytes| u32::from_le_bytes(field(bytes, 0)))
            && found > VERSION
        {
            return Err(TableFault::NewerVersion { found, supported: VERSION });
        }
        let Some(bytes) = file.get(..HEADER_BYTES) else {
            return Err(TableFault::Truncated {
                found: file.len() as u64,
                expected: HEADER_BYTES as u64,
            });
        };
        let [limit, jimmy_numbers, pseudoprimes] =
            [16, 32, 40].map(|at| u64::from_le_bytes(field(bytes, at)));
        let header = Self { limit, jimmy_numbers, pseudoprimes };
        let plausible =
            pseudoprimes < jimmy_numbers && jimmy_numbers <= limit && limit <= MAX_LIMIT;
        // Encoding it again checks the checksum, the padding and the derived fields at once.
        if plausible && header.encode() == bytes { Ok(header) } else { Err(TableFault::Header) }
    }

    /// Whether the mapped file still has this limit. Two tables differ in it or not at all.
    pub(super) fn begins(&self, file: &[u8]) -> bool {
        u64::from_le_bytes(field(file, 16)) == self.limit
    }

    pub(super) fn check_length(&self, found: u64) -> Result<(), TableFault> {
        let expected = self.file_len();
        match found.cmp(&expected) {
            std::cmp::Ordering::Less => Err(TableFault::Truncated { found, expected }),
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Greater => Err(TableFault::Overlong { found, expected }),
        }
    }
}

/// A block's entry in the directory.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub(super) jimmy_before: u64,
    pub(super) pseudoprimes_before: u32,
    pub(super) jimmy_within: u16,
    pub(super) pseudoprimes_within: u16,
    pub(super) bitmap_checksum: u32,
}

impl Entry {
    /// Its checksum also covers the block's index and its part of the pseudoprime list.
    pub(super) fn encode(&self, block: u64, pseudoprimes: &[[u8; 8]]) -> [u8; ENTRY_BYTES] {
        let mut bytes = [0; ENTRY_BYTES];
        bytes[..8].copy_from_slice(&self.jimmy_before.to_le_bytes());
        bytes[8..12].copy_from_slice(&self.pseudoprimes_before.to_le_bytes());
        bytes[12..14].copy_from_slice(&self.jimmy_within.to_le_bytes());
        bytes[14..16].copy_from_slice(&self.pseudoprimes_within.to_le_bytes());
        bytes[16..20].copy_from_slice(&self.bitmap_checksum.to_le_bytes());
        // In one piece, which is long enough for the checksum's fast path.
        let mut covered = [0; 28];
        covered[..8].copy_from_slice(&block.to_le_bytes());
        covered[8..].copy_from_slice(&bytes[..20]);
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&covered);
        if !pseudoprimes.is_empty() {
            checksum.update(pseudoprimes.as_flattened());
        }
        bytes[20..].copy_from_slice(&checksum.finalize().to_le_bytes());
        bytes
    }

    pub(super) fn decode(bytes: &[u8]) -> Self {
        Self {
            jimmy_before: u64::from_le_bytes(field(bytes, 0)),
            pseudoprimes_before: u32::from_le_bytes(field(bytes, 8)),
            jimmy_within: u16::from_le_bytes(field(bytes, 12)),
            pseudoprimes_within: u16::from_le_bytes(field(bytes, 14)),
            bitmap_checksum: u32::from_le_bytes(field(bytes, 16)),
        }
    }

    /// The block's part of the pseudoprime list; empty if a damaged entry points outside it.
    pub(super) fn part_of<'a>(&self, list: &'a [[u8; 8]]) -> &'a [[u8; 8]] {
        let rest = list.get(self.pseudoprimes_before as usize..);
        rest.and_then(|rest| rest.get(..self.pseudoprimes_within.into())).unwrap_or_default()
    }
}

//! Opens a table, and reads its blocks.
//!
//! Opening checks only the header and the file's length, so it takes the same few system calls for
//! any size of table. A block's checksums are checked when the block is needed.

use std::fs;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::ops::RangeInclusive;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};

use super::block::Block;
use super::format::{BLOCK_BYTES, HEADER_BYTES, Header, Info};
use super::storage::Storage;
use crate::error::{Error, Result, TableError, TableFault};

/// An open table.
///
/// Its file may be replaced by a rename, as [`generate`](crate::table::generate()) does, and the open
/// table still answers from the old file. Batches may then use the slower live test instead.
///
/// If the file is overwritten in place, each call gives a right answer or an error. The exception is
/// [`contains`](Self::contains), which may then answer wrongly, since it trusts a block that it has
/// checked before.
///
/// If the file shrinks, a later call may raise SIGBUS on Unix. A library cannot own that signal, so
/// a program that must survive it installs a handler.
#[derive(Debug)]
pub struct Table {
    pub(super) path: PathBuf,
    pub(super) header: Header,
    pub(super) storage: Storage,
    /// Whether lookups may set flags in `checked`. This is false while the file is so new that a write
    /// might leave its timestamps as they are, which [`Storage::will_show_a_write`] decides.
    pub(super) may_remember_checks: AtomicBool,
    /// For each block, flags that say which checks it has passed. The file `lookup.rs` defines them.
    pub(super) checked: Vec<AtomicU8>,
    /// How many lookups have needed a bit of a block that had not been checked.
    pub(super) cold_lookups: AtomicU64,
}

impl Table {
    /// Maps a table's file, and checks its header and its length.
    ///
    /// Replace an open table only by renaming onto it, as [`generate`](super::generate()) does. If
    /// another program truncates the file, a later lookup may end the process with SIGBUS.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_path(path.as_ref().to_owned())
    }

    fn open_path(path: PathBuf) -> Result<Self> {
        match fs::metadata(&path) {
            // Opening a FIFO would wait for a writer.
            Ok(metadata) if !metadata.is_file() => Err(bad_table(&path, None, TableFault::Foreign)),
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {
                Err(TableError::MissingTable { path }.into())
            }
            _ => {
                let storage = Storage::map(&path).map_err(Error::file("read the table", &path))?;
                Self::new(storage, path)
            }
        }
    }

    /// Opens a table that is already in memory, such as a `Vec` or the bytes of `include_bytes!`.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("jimmy.table");
    /// # jimmy::table::generate(&path, 1000, jimmy::Run::default())?;
    /// let table = jimmy::table::Table::from_bytes(std::fs::read(path)?)?;
    /// assert!(table.contains(341)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::new(Storage::Given(AssertUnwindSafe(Box::new(bytes))), PathBuf::from("<bytes>"))
    }

    fn new(storage: Storage, path: PathBuf) -> Result<Self> {
        let header = Header::decode(&storage).map_err(|fault| bad_table(&path, None, fault))?;
        if let Err(fault) = header.check_length(storage.len() as u64) {
            return Err(bad_table(&path, Some(header.limit), fault));
        }
        Ok(Self {
            path,
            header,
            may_remember_checks: AtomicBool::new(storage.will_show_a_write()),
            storage,
            checked: (0..header.block_count()).map(|_| AtomicU8::new(0)).collect(),
            cold_lookups: AtomicU64::new(0),
        })
    }

    /// The path that was opened, or `<bytes>` for a table in memory.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The last number that the table covers.
    #[inline]
    pub fn limit(&self) -> u64 {
        self.header.limit
    }

    /// The table's version, size and counts.
    pub fn info(&self) -> Info {
        self.header.info()
    }

    /// `range` without the number 0, which is no deck size, or `None` if nothing is left of it.
    /// A range that ends past the table's limit is an error.
    pub(super) fn covered(
        &self,
        range: RangeInclusive<u64>,
    ) -> Result<Option<RangeInclusive<u64>>> {
        let start = (*range.start()).max(1);
        let stop = *range.end();
        if range.is_empty() || start > stop {
            return Ok(None);
        }
        if stop > self.limit() {
            let path = self.path.clone();
            return Err(TableError::PastTable { path, limit: self.limit(), needed: stop }.into());
        }
        Ok(Some(start..=stop))
    }

    #[inline]
    pub(super) fn bitmap(&self) -> &[u8] {
        &self.storage[HEADER_BYTES..self.header.directory_offset() as usize]
    }

    #[inline]
    pub(super) fn directory(&self) -> &[u8] {
        &self.storage[self.header.directory_offset() as usize..self.header.list_offset() as usize]
    }

    /// A block's bytes of the bitmap, in the map. The last block may be short.
    fn mapped_bits(&self, index: u64) -> &[u8] {
        let bits = &self.bitmap()[index as usize * BLOCK_BYTES..];
        &bits[..bits.len().min(BLOCK_BYTES)]
    }

    /// A copy of a block without its bits, which may be damaged.
    fn unchecked_entry(&self, index: u64) -> Block {
        let list = &self.storage[self.header.list_offset() as usize..];
        Block::without_bits(index, self.directory(), list, self.limit())
    }

    /// A copy of a whole block, which may be damaged.
    pub(super) fn unchecked_block(&self, index: u64) -> Block {
        let mut block = self.unchecked_entry(index);
        block.bits = self.mapped_bits(index).to_vec();
        block
    }

    /// A copy of a block without its bits, whose entry and pseudoprimes pass their checksum.
    pub(super) fn checked_entry(&self, index: u64) -> Result<Block> {
        self.accept(self.unchecked_entry(index), Block::entry_is_intact)
    }

    /// A copy of a whole block that passes its checksums.
    pub(super) fn checked_block(&self, index: u64) -> Result<Block> {
        self.accept(self.unchecked_block(index), Block::is_intact)
    }

    /// A copy of a whole block that passes its checksums. The bits are read from the file and not
    /// from the map, which spares a page fault.
    pub(super) fn read_checked_block(&self, index: u64) -> Result<Block> {
        let mut bits = vec![0; self.mapped_bits(index).len()];
        self.read_bits(index * BLOCK_BYTES as u64, &mut bits)?;
        let mut block = self.unchecked_entry(index);
        block.bits = bits;
        self.accept(block, Block::is_intact)
    }

    /// Fills `bits` from the bitmap in the file, and checks nothing.
    pub(super) fn read_bits(&self, first_byte: u64, bits: &mut [u8]) -> Result<()> {
        match self.storage.read(HEADER_BYTES + first_byte as usize, bits) {
            Ok(()) => Ok(()),
            Err(_) if self.has_changed() => Err(self.error(TableFault::Changed)),
            Err(cause) => Err(Error::file("read the table", &self.path)(cause)),
        }
    }

    /// Returns the block if it passes `is_intact` and belongs to this table.
    fn accept(&self, block: Block, is_intact: fn(&Block) -> bool) -> Result<Block> {
        // A table with a slightly smaller limit may have been copied over this one. Its last block
        // passes the checksums, but lacks our last numbers. Only the header shows the difference.
        let is_last = block.index + 1 == self.header.block_count();
        let is_ours = !is_last || self.header.is_header_of(&self.storage);
        if is_intact(&block) && is_ours {
            Ok(block)
        } else {
            Err(self.error(block.checksum_fault()))
        }
    }

    /// Whether the file's length, its timestamps or the limit in its header have changed since it was
    /// opened.
    pub(super) fn has_changed(&self) -> bool {
        !self.storage.is_untouched() || !self.header.is_header_of(&self.storage)
    }

    /// The error for a fault. If the file has changed since it was opened, the error says that
    /// instead, since the change is the likely cause.
    pub(super) fn error(&self, fault: TableFault) -> Error {
        let fault = if self.has_changed() { TableFault::Changed } else { fault };
        bad_table(&self.path, Some(self.limit()), fault)
    }
}

fn bad_table(path: &Path, limit: Option<u64>, fault: TableFault) -> Error {
    TableError::BadTable { path: path.to_owned(), limit, fault }.into()
}

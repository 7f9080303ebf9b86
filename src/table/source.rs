//! Where a table's bytes are: in a mapped file, or with the caller.

use std::fmt;
use std::fs::File;
use std::io;
use std::ops::Deref;
use std::panic::AssertUnwindSafe;
use std::path::Path;

use memmap2::Mmap;

use super::stamp::Stamp;

pub(super) enum Source {
    /// The stamp is as it was just before the file was mapped.
    Mapped { file: File, map: Mmap, stamp: Stamp },
    /// These are only ever read, so a panic can leave nothing half done.
    Given(AssertUnwindSafe<Box<dyn AsRef<[u8]> + Send + Sync>>),
}

impl Source {
    pub(super) fn map(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let stamp = Stamp::of(&file)?;
        // SAFETY: the generator never writes to a mapped file: it renames a new one into place.
        // Another program may. The map is read only as plain bytes, at places that follow from the
        // copied header and copied entries, so that can change answers but reach no other memory.
        // If it truncates the file, a read past the new end raises SIGBUS. That ends a process that
        // has no handler for it, and corrupts nothing; `Table::open` warns of it.
        let map = unsafe { Mmap::map(&file) }.map_err(|cause| explained(cause, stamp.len))?;
        Ok(Self::Mapped { file, map, stamp })
    }

    /// Whether the file's stamp still vouches for the blocks that have been checked.
    /// It costs a system call.
    pub(super) fn is_untouched(&self) -> bool {
        match self {
            Self::Mapped { file, stamp, .. } => Stamp::of(file).is_ok_and(|now| now == *stamp),
            Self::Given(_) => true,
        }
    }

    /// Whether any write from now on will show.
    pub(super) fn is_settled(&self) -> bool {
        match self {
            Self::Mapped { stamp, .. } => stamp.is_settled(),
            Self::Given(_) => true,
        }
    }

    /// Copies some of the bytes, and spares the map a page fault where a file can be read by several
    /// threads at once.
    pub(super) fn read(&self, offset: usize, bytes: &mut [u8]) -> io::Result<()> {
        #[cfg(unix)]
        if let Self::Mapped { file, .. } = self {
            return std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset as u64);
        }
        bytes.copy_from_slice(&self[offset..][..bytes.len()]);
        Ok(())
    }
}

/// With 32 bits, the system's own words would not say that the size is the cause.
fn explained(cause: io::Error, len: u64) -> io::Error {
    if usize::BITS > 32 || len < 1 << 29 {
        return cause;
    }
    let why = format!(
        "its {len} bytes are too many for a 32-bit program to map; use a 64-bit one, or a smaller limit"
    );
    io::Error::new(io::ErrorKind::FileTooLarge, why)
}

impl Deref for Source {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped { map, .. } => map,
            Self::Given(bytes) => (*bytes.0).as_ref(),
        }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.len())
    }
}

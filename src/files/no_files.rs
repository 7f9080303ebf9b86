//! Stands in for `atomic` in WebAssembly, which has no files: as in `std::fs`, making one fails.

use std::fs::File;
use std::io;
use std::path::Path;

/// There is never one.
pub(crate) enum Replacement {}

pub(crate) fn create(_path: &Path) -> io::Result<Replacement> {
    Err(io::ErrorKind::Unsupported.into())
}

impl Replacement {
    pub(crate) fn as_file(&self) -> &File {
        match *self {}
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        match self {}
    }
}

//! Where the table lives: the flag, else JIMMY_TABLE, else the user's cache directory.

use std::path::{Path, PathBuf};

use anyhow::Context;
use etcetera::BaseStrategy;

use super::output::note;
use super::work::Work;
use crate::error::Error;
use crate::limits::DEFAULT_LIMIT;
use crate::table::{self, Info, Table};
use crate::text::shell_word as shown;

// Which table a command reads.
#[derive(clap::Args, Debug, Default)]
pub struct TableLocation {
    /// The table [default: $JIMMY_TABLE, else jimmy/jimmy.table in the cache directory]
    #[arg(long, value_name = "PATH")]
    table: Option<PathBuf>,
}

fn path_from_variable() -> Option<PathBuf> {
    std::env::var_os("JIMMY_TABLE").filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// The table's path when no flag names one.
pub fn default_table_path() -> anyhow::Result<PathBuf> {
    if let Some(path) = path_from_variable() {
        return Ok(path);
    }
    let folders =
        etcetera::choose_base_strategy().context("no cache directory; set JIMMY_TABLE")?;
    Ok(folders.cache_dir().join("jimmy").join("jimmy.table"))
}

impl TableLocation {
    fn path(&self) -> anyhow::Result<PathBuf> {
        self.table.clone().map_or_else(default_table_path, Ok)
    }

    /// Opens the table, which must exist.
    pub fn open(&self) -> anyhow::Result<Table> {
        Ok(Table::open(self.path()?)?)
    }

    /// Opens the table, first generating it if nobody named it and the cache has none.
    pub fn open_or_generate(&self, work: &Work) -> anyhow::Result<Table> {
        match Table::open(self.path()?) {
            Err(Error::MissingTable { path }) if !self.is_named() => {
                note(format_args!("no table at {}; generating it once", shown(&path)));
                work.run(|run| table::generate(&path, DEFAULT_LIMIT, run))??;
                Ok(Table::open(path)?)
            }
            opened => Ok(opened?),
        }
    }

    /// Like [`open_or_generate`](Self::open_or_generate), for a command that can do without:
    /// if the cache is out of reach, it says so and returns no table.
    pub fn open_if_possible(&self) -> anyhow::Result<Option<Table>> {
        match self.open_or_generate(&Work::default()) {
            Err(error)
                if !self.is_named()
                    && !matches!(error.downcast_ref(), Some(Error::BadTable { .. })) =>
            {
                note(format_args!("{error:#}; answering by the live test"));
                Ok(None)
            }
            opened => opened.map(Some),
        }
    }

    fn is_named(&self) -> bool {
        self.table.is_some() || path_from_variable().is_some()
    }
}

/// One line on a table that was just written.
pub fn summary(path: &Path, info: Info) -> String {
    let Info { limit, bytes, jimmy_numbers, primes, pseudoprimes, .. } = info;
    format!(
        "{}: {jimmy_numbers} Jimmy numbers up to {limit} \
         ({primes} primes, {pseudoprimes} pseudoprimes), {bytes} bytes",
        shown(path)
    )
}

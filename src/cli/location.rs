//! The flag `--table`, and opening or generating the table of Jimmy numbers on a program's behalf.
//!
//! [`Location`] decides where the table is, and whether a missing one is generated. This file adds the
//! messages on stderr, the progress and the handling of signals.

use std::path::{Path, PathBuf};

use super::advice::{explained, with_advice};
use super::destination::Destination;
use super::output::{Output, note};
use super::work::{Mode, Work};
use super::{roles, signals};
use crate::error::{Error, TableError, TableFault};
use crate::table::{self, Info, Location, Table};
use crate::text::shell_word;

// Which table a command reads. A doc comment here would replace the command's summary in `--help`.
#[derive(clap::Args, Debug, Default)]
pub struct TableLocation {
    /// The table [default: $JIMMY_TABLE, else jimmy/jimmy.table in the cache directory]
    #[arg(long, value_name = "PATH")]
    table: Option<PathBuf>,
}

impl TableLocation {
    /// Whether the flag was given.
    pub fn is_given(&self) -> bool {
        self.table.is_some()
    }

    /// Opens the table, which must exist.
    pub fn open(&self) -> anyhow::Result<Table> {
        Ok(Table::open(self.claim()?.path())?)
    }

    /// Opens the table. If it is missing from the cache, it is generated first.
    pub fn open_or_generate(&self, work: &Work) -> anyhow::Result<Table> {
        open_or_generate(&self.claim()?, work)
    }

    /// Opens or generates the table, for a command that can also do without one. If the cache folder
    /// cannot be used, this prints a note on stderr and returns `None`. A damaged table is still an
    /// error. So is a failure to open a table that the user named by `--table` or `JIMMY_TABLE`.
    pub fn open_if_possible(&self, work: &Work) -> anyhow::Result<Option<Table>> {
        // A wrong `JIMMY_BACKEND` is refused first. Otherwise it would make the generator fail below, and
        // that failure would be taken for a fault of the cache.
        work.backend()?;
        let error = match self.claim() {
            Ok(location) => match open_or_generate(&location, work) {
                Ok(table) => return Ok(Some(table)),
                Err(error) if location.is_named() || is_damaged_table(&error) => return Err(error),
                Err(error) => error,
            },
            Err(error) if is_without_cache(&error) => error,
            Err(error) => return Err(error),
        };
        note(format_args!("{}; answering by the live test", explained(&error)));
        Ok(None)
    }

    /// Finds the table's place, and makes that file an input of the command. This fails if the file is
    /// also one of the command's outputs.
    fn claim(&self) -> anyhow::Result<Location> {
        let location = Location::find(self.table.as_deref())?;
        roles::declare_table(location.path())?;
        // If the file shrinks while it is mapped, the program ends with this message, and not by SIGBUS.
        let path = location.path().to_owned();
        let changed = TableError::BadTable { path, limit: None, fault: TableFault::Changed };
        signals::guard_map(format!("error: {}\n", with_advice(&changed.into())));
        Ok(location)
    }
}

fn is_without_cache(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Error::Table(TableError::NoCacheDirectory)))
}

fn is_damaged_table(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Error::Table(TableError::BadTable { .. })))
}

fn open_or_generate(location: &Location, work: &Work) -> anyhow::Result<Table> {
    location.open_or_generate(|path, limit| {
        note(format_args!("no table at {}; generating it once", shell_word(path)));
        generate_file(path, limit, work)
    })
}

/// Generates a table into `path`, which may also name a stream, such as `-` or a FIFO.
pub fn generate_to(path: &Path, limit: u64, work: &Work, out: &mut Output) -> anyhow::Result<Info> {
    work.start_threads_with_this_one();
    let mut destination = Destination::open(path)?;
    if destination.is_file() {
        // The library replaces an ordinary file itself.
        drop(destination);
        return generate_file(path, limit, work);
    }
    destination.write(out, |out| {
        work.run(Mode::Progress, |run| table::generate_to_writer(out, limit, run))
    })
}

fn generate_file(path: &Path, limit: u64, work: &Work) -> anyhow::Result<Info> {
    // On Linux the unfinished file has no name, so an interrupt may end the process at once. Elsewhere
    // the generator must first be stopped, so that it removes the file.
    let mode = if cfg!(target_os = "linux") { Mode::Progress } else { Mode::Stoppable };
    work.run(mode, |run| table::generate(path, limit, run))
}

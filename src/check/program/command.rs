//! The program that is to be judged: its command line, its time limit and its format.

use std::ffi::OsString;
use std::time::Duration;

use crate::judge::FormatOptions;

/// A program to judge. It is started directly, with no shell.
///
/// After each run, the processes that it started are killed: its process group on Unix, and its
/// job object on Windows.
#[derive(Clone, Debug)]
pub struct Program {
    /// The program's name, and then its arguments.
    pub(super) command_line: Vec<OsString>,
    pub(super) time_limit: Duration,
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub(super) ends_orphans: bool,
    pub(super) format: FormatOptions,
}

impl Program {
    /// The time limit that `jimmy check` uses unless it is given another.
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

    /// `command_line` is the program's name and then its arguments. `time_limit` is how long a run
    /// may take by the clock. The longer runs of a proof get more time in proportion.
    pub fn new(
        command_line: impl IntoIterator<Item: Into<OsString>>,
        time_limit: Duration,
    ) -> Self {
        Self {
            command_line: command_line.into_iter().map(Into::into).collect(),
            time_limit,
            ends_orphans: false,
            format: FormatOptions::default(),
        }
    }

    /// On Linux, also kills the program's descendants that have left its process group.
    ///
    /// To find them, the calling process becomes a subreaper for the rest of its life. While the
    /// program runs, the caller must start no other process in a new group, or that is killed too.
    #[must_use]
    pub fn ending_orphans(self) -> Self {
        Self { ends_orphans: true, ..self }
    }

    /// Expects another format than the usual one of the problem.
    #[must_use]
    pub fn with_format(self, format: FormatOptions) -> Self {
        Self { format, ..self }
    }
}

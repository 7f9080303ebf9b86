//! The one error type that every fallible call returns.

use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::check::CheckError;
use super::count::CountError;
use super::job::JobError;
use super::judge::JudgeError;
use super::kind::ErrorKind;
use super::make_test::MakeTestError;
use super::mousetrap::MousetrapError;
use super::notation::NotationError;
use super::number::NumberError;
use super::oeis::OeisError;
use super::search::SearchError;
use super::shuffle::ShuffleError;
use super::table::TableError;
use crate::text::{quoted, shell_word};

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed.
///
/// ```
/// use jimmy::error::{Error, TableError};
///
/// let error = jimmy::table::Table::open("nowhere.table").unwrap_err();
/// assert!(matches!(error, Error::Table(TableError::MissingTable { .. })));
/// assert_eq!(error.to_string(), "no table at nowhere.table");
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum Error {
    /// A number or a list of bases cannot be read.
    #[error(transparent)]
    Notation(#[from] NotationError),

    /// A checkpoint or a set of shards cannot be used.
    #[error(transparent)]
    Job(#[from] JobError),

    /// A search for pseudoprimes, or a list of them, cannot give the answer.
    #[error(transparent)]
    Search(#[from] SearchError),

    /// A question about a number or a range cannot be answered without a table.
    #[error(transparent)]
    Number(#[from] NumberError),

    /// The table is missing, damaged or too short.
    #[error(transparent)]
    Table(#[from] TableError),

    /// The input of the contest problem UVa 10710, a list of deck sizes, cannot be read.
    #[error(transparent)]
    Judge(#[from] JudgeError),

    /// A request to check a program is refused.
    #[error(transparent)]
    Check(#[from] CheckError),

    /// A request to write a primality test cannot be met.
    #[error(transparent)]
    MakeTest(#[from] MakeTestError),

    /// A shuffle, or the deck for it, is refused.
    #[error(transparent)]
    Shuffle(#[from] ShuffleError),

    /// A Mousetrap deck cannot be read, or a question about decks is refused.
    #[error(transparent)]
    Mousetrap(#[from] MousetrapError),

    /// An exact count of Mousetrap decks is refused.
    #[error(transparent)]
    Count(#[from] CountError),

    /// The terms of an OEIS sequence cannot be given.
    #[error(transparent)]
    Oeis(#[from] OeisError),

    /// A name is not that of any value of a [`Choice`](crate::Choice).
    #[error("{} is not one of: {}", quoted(name), known.join(", "))]
    UnknownChoice { name: String, known: Vec<&'static str> },

    /// An argument is outside its stated limits.
    #[error("{what} must be from {} to {}, not {value}", allowed.start(), allowed.end())]
    OutOfRange { what: &'static str, value: u64, allowed: RangeInclusive<u64> },

    /// The named back end does not exist, or this CPU lacks it.
    #[error("no back end {} on this CPU, which has: {}", quoted(name), available.join(", "))]
    Backend { name: String, available: Vec<String> },

    /// A file could not be read or written.
    #[error("cannot {action} {}", shell_word(path))]
    File { action: &'static str, path: PathBuf, source: io::Error },

    /// The caller's reader failed.
    #[error("cannot read the input")]
    Input(#[source] io::Error),

    /// The caller's writer or callback failed.
    #[error("the output is incomplete")]
    Output(#[source] io::Error),

    /// The work was given up, as [`Run::until`](crate::Run::until) asked.
    #[error("the work was stopped")]
    Stopped,
}

impl Error {
    /// The broad class of this error.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Notation(error) => error.kind(),
            Self::Job(error) => error.kind(),
            Self::Search(error) => error.kind(),
            Self::Number(error) => error.kind(),
            Self::Table(error) => error.kind(),
            Self::Judge(error) => error.kind(),
            Self::Check(error) => error.kind(),
            Self::MakeTest(error) => error.kind(),
            Self::Shuffle(error) => error.kind(),
            Self::Mousetrap(error) => error.kind(),
            Self::Count(error) => error.kind(),
            Self::Oeis(error) => error.kind(),
            Self::UnknownChoice { .. } | Self::OutOfRange { .. } | Self::Backend { .. } => {
                ErrorKind::InvalidArgument
            }
            Self::File { .. } | Self::Input(_) | Self::Output(_) => ErrorKind::System,
            Self::Stopped => ErrorKind::Stopped,
        }
    }

    pub(crate) fn check_range(
        what: &'static str,
        value: u64,
        allowed: RangeInclusive<u64>,
    ) -> Result<()> {
        if allowed.contains(&value) {
            Ok(())
        } else {
            Err(Self::OutOfRange { what, value, allowed })
        }
    }

    pub(crate) fn file(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::File { action, path: path.to_owned(), source }
    }
}

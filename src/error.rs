//! Everything that can go wrong, with its cause. The programs add which command mends it.

use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::limits::{MAX_CARDS, MAX_LIMIT};
use crate::text::{joined, quoted, shell_word, spreadsheet_advice};

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// How the refusal of a count that is out of all reach ends.
pub(crate) const NEVER_FINISHES: &str = "could never finish";

/// Why a call failed.
///
/// ```
/// let error = jimmy::table::Table::open("nowhere.table").unwrap_err();
/// assert!(matches!(error, jimmy::Error::MissingTable { .. }));
/// assert_eq!(error.to_string(), "no table at nowhere.table");
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum Error {
    /// An argument is outside its stated limits.
    #[error("{what} must be from {} to {}, not {value}", allowed.start(), allowed.end())]
    OutOfRange { what: &'static str, value: u64, allowed: RangeInclusive<u64> },

    /// The named back end does not exist, or this CPU lacks it.
    #[error("no back end {} on this CPU, which has: {}", quoted(name), available.join(", "))]
    Backend { name: String, available: Vec<String> },

    /// A file could not be read or written.
    #[error("cannot {action} {}", shell_word(path))]
    File { action: &'static str, path: PathBuf, source: io::Error },

    /// There is no table at the path.
    #[error("no table at {}", shell_word(path))]
    MissingTable { path: PathBuf },

    /// The file is not a sound table. `limit` is known if its header is.
    #[error("{} {fault}", shell_word(path))]
    BadTable { path: PathBuf, limit: Option<u64>, fault: TableFault },

    /// The table holds fewer numbers than the index that was asked for.
    #[error("{} holds {held} such numbers, not {index}; {}", shell_word(path), larger_table(*needed))]
    PastLastIndex { path: PathBuf, held: u64, index: u64, needed: u64 },

    /// The question needs a table that reaches `needed`.
    #[error("{} ends at {limit}; {}", shell_word(path), larger_table(*needed))]
    PastTable { path: PathBuf, limit: u64, needed: u64 },

    /// Judge input holds something that is not a deck size.
    #[error("line {line}: {} {fault}{}", quoted(text), word_advice(*line, text, *fault))]
    BadNumber { line: u64, text: String, fault: NumberFault },

    /// A line of a list is not in the list's format. The lines around it all fit the formats that
    /// `fitting` names.
    #[error("line {line}: {why}")]
    BadLine { line: u64, why: String, fitting: Vec<&'static str> },

    /// A word of a deck, here quoted, is not a rank.
    #[error(
        "{0} is not a card; write ranks as numbers from 1 to {MAX_CARDS}, or as A, T, J, Q or K, with or without a suit"
    )]
    BadCard(String),

    /// A deck is not s copies of 1 to m. `ranks` and `suits` are of the nearest pack.
    #[error(
        "not a whole deck: for {suits} of each rank from 1 to {ranks}{}{}",
        listed("missing", missing),
        listed("extra", extra)
    )]
    UnevenDeck { ranks: u8, suits: u8, missing: Vec<u8>, extra: Vec<u8> },

    /// The file is no checkpoint that this job and this build can go on from. It is left as it is.
    #[error("{} {why}", shell_word(path))]
    BadCheckpoint { path: PathBuf, why: String },

    /// The shards are not one whole set. Each problem names its files.
    #[error("cannot merge:\n  {}", problems.join("\n  "))]
    CannotMerge { problems: Vec<String> },

    /// Text is not what it should be, as this says.
    #[error("{0}")]
    BadText(String),

    /// The job is past what can be done, as the text says.
    #[error("{0}")]
    TooLarge(String),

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

/// What is wrong with a table file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum TableFault {
    #[error("is empty")]
    Empty,
    #[error("is not a Jimmy table")]
    Foreign,
    #[error("has format version {found}, newer than the {supported} that this release reads")]
    NewerVersion { found: u32, supported: u32 },
    #[error("is truncated: it has {found} bytes where at least {expected} are needed")]
    Truncated { found: u64, expected: u64 },
    #[error("is damaged: it has {found} bytes where its header says {expected}")]
    Overlong { found: u64, expected: u64 },
    #[error("is damaged: its header fails its checksum")]
    Header,
    #[error("is damaged: block {index} (numbers {first} to {last}) fails its checksum")]
    Block { index: u64, first: u64, last: u64 },
    #[error("is damaged: the counts at block {index} do not add up")]
    Counts { index: u64 },
    #[error("changed while it was being read")]
    Changed,
}

/// Why a word of judge input is not a deck size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum NumberFault {
    #[error("is not a number")]
    NotANumber,
    #[error("is zero, and a deck has at least 1 card")]
    Zero,
    #[error("is negative, and only -1, which ends the input, may be")]
    Negative,
    #[error("has a decimal point; write a whole number in plain digits")]
    DecimalPoint,
    #[error("has a comma; write plain digits, and put spaces between numbers")]
    Comma,
    #[error("is too large: the largest deck has 2^64-1 = 18446744073709551615 cards")]
    TooLarge,
    #[error("is too long to be a number")]
    TooLong,
}

fn listed(what: &str, ranks: &[u8]) -> String {
    if ranks.is_empty() { String::new() } else { format!(", {what}: {}", joined(ranks, " ")) }
}

/// What else a bad word of judge input may be.
fn word_advice(line: u64, text: &str, fault: NumberFault) -> String {
    match text.chars().find(|&c| !c.is_ascii() && !c.is_alphabetic()) {
        _ if fault != NumberFault::NotANumber => String::new(),
        Some(odd) => format!("; it holds the character U+{:04X}", u32::from(odd)),
        None if text.starts_with('#') => spreadsheet_advice(text),
        None if line == 1 && text.trim_start_matches('"').starts_with(char::is_alphabetic) => {
            "; the first line looks like a heading, and a # before it skips it".into()
        }
        None => String::new(),
    }
}

fn larger_table(needed: u64) -> String {
    if needed > MAX_LIMIT {
        return format!("no table covers this, as the largest ends at {MAX_LIMIT}");
    }
    format!("a table up to {needed} covers this")
}

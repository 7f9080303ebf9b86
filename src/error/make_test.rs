//! Why a primality test cannot be written, and the limits that such an error reports.
//!
//! A written test runs a few strong tests. A hash of n picks the last base from a small table, and that
//! is the *table* that these errors speak of.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::kind::ErrorKind;
use crate::text::{counted, joined};

/// A request to write a primality test cannot be met.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum MakeTestError {
    /// No test can be made within the limits that were `asked`. Each of the `nearest` requests
    /// relaxes one limit, and can be met.
    #[error("{asked} {obstacle}:\n  {}", joined(nearest, "\n  "))]
    Unmet { asked: AskedLimits, obstacle: Obstacle, nearest: Vec<AskedLimits> },

    /// A list of base-2 pseudoprimes was given, but only one strong test is allowed. That test takes
    /// its base from the table, and such a list helps only if a test to base 2 comes first.
    #[error("a list of base-2 pseudoprimes is of no use to a single test; allow two")]
    ListForSingleTest,

    /// Both a list and a checkpoint were given.
    #[error("a given list replaces the search, so there is nothing for a checkpoint to save")]
    ListWithCheckpoint,

    /// The format of a list was given, but no list.
    #[error("the format of a list was given, but no list")]
    FormatWithoutList,

    /// The given list should hold only base-2 pseudoprimes, and `n` is not one.
    #[error("the list holds {n}, which is no base-2 pseudoprime")]
    NotPseudoprime { n: u128 },

    /// A strong pseudoprime is missing from the given list.
    #[error("the list is not complete up to {max}: it lacks {missing}")]
    ListLacks { max: u64, missing: u64 },

    /// The given list ends so far below `max` that pseudoprimes must be missing, or that searching the
    /// rest of the range would take over an hour.
    #[error("the list is not complete up to {max}: its strong pseudoprimes end at {last}")]
    ListEndsEarly { max: u64, last: u64 },

    /// The name that was chosen for the function is no identifier.
    #[error(
        "{quoted} cannot name a function: use up to {most} ASCII letters, digits and underscores, \
         and begin with a letter"
    )]
    NotAName { quoted: String, most: usize },

    /// The name that was chosen for the function is a keyword, or the written code needs it.
    #[error(
        "`{name}` cannot name the function, as it already has a meaning in the {language} code"
    )]
    NameTaken { name: String, language: &'static str },

    /// A verifier was asked for a test in another language than C.
    #[error(
        "the verifier is a C program that calls the test, so the test must be in C, and not {language}"
    )]
    VerifierNeedsC { language: &'static str },

    /// A verifier was asked for a test that goes past 2^32 and has no fixed base 2.
    #[error(
        "past 2^32 the verifier reads a list of base-2 pseudoprimes, which proves nothing of this \
         test, as it lacks the base 2"
    )]
    VerifierNeedsBase2,

    /// The finished test accepts a composite. That is a bug in Jimmy, and no code is written.
    #[error("the proof failed: the test calls {composite} prime")]
    ProofFailed { composite: u64 },
}

impl MakeTestError {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::Unmet { .. } => ErrorKind::OutOfReach,
            Self::ListForSingleTest
            | Self::ListWithCheckpoint
            | Self::FormatWithoutList
            | Self::NotAName { .. }
            | Self::NameTaken { .. }
            | Self::VerifierNeedsC { .. }
            | Self::VerifierNeedsBase2 => ErrorKind::InvalidArgument,
            Self::NotPseudoprime { .. } | Self::ListLacks { .. } | Self::ListEndsEarly { .. } => {
                ErrorKind::BadData
            }
            Self::ProofFailed { .. } => ErrorKind::Internal,
        }
    }
}

/// What keeps a request for a primality test from being met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The table is too small for the range and the number of strong tests.
    TableTooSmall,
    /// The table is large enough, but the search would take more than a core-day.
    SearchTooLong,
    /// The composites that the last strong test must reject were listed. But the search found no table
    /// of the allowed size whose bases reject them all.
    TableNotFound,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TableTooSmall => "is out of reach; the nearest that can be made",
            Self::SearchTooLong => "would take days to find; the nearest that can be made",
            Self::TableNotFound => "was not found; this has room enough",
        })
    }
}

/// The limits of a [`Request`](crate::make_test::Request), before any default is filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AskedLimits {
    /// The last number that the test must decide.
    // This attribute spells out `json::Digits`, because `error` may not import `json`.
    #[serde(with = "serde_with::As::<serde_with::DisplayFromStr>")]
    pub max: u64,
    /// The most strong tests.
    pub tests: Option<u32>,
    /// The most bytes in all the tables of bases.
    pub bytes: Option<u64>,
}

impl AskedLimits {
    /// The limits as flags of `jimmy make-test`, such as `--max 1000 --tests 2`. A written test quotes
    /// them in its comment.
    pub fn flags(self) -> String {
        let mut flags = format!("--max {}", self.max);
        if let Some(tests) = self.tests {
            flags += &format!(" --tests {tests}");
        }
        if let Some(bytes) = self.bytes {
            flags += &format!(" --bytes {bytes}");
        }
        flags
    }
}

/// The limits in words: "a test to 1000 with 2 strong tests and no table".
impl fmt::Display for AskedLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a test to {}", self.max)?;
        if let Some(tests) = self.tests {
            write!(f, " with {}", counted(tests.into(), "strong test"))?;
        }
        let conjunction = if self.tests.is_some() { "and" } else { "with" };
        match self.bytes {
            None => Ok(()),
            Some(0) => write!(f, " {conjunction} no table"),
            Some(bytes) => write!(f, " {conjunction} a table of {}", counted(bytes, "byte")),
        }
    }
}

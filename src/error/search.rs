//! Why a search for pseudoprimes, or a list of them, cannot give an answer.

use super::kind::ErrorKind;

/// A search for pseudoprimes, or a list of them, cannot give the answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum SearchError {
    /// A line of a list is not in the list's format. `fitting` names the formats in which that
    /// line and the lines around it can all be read.
    #[error("line {line}: {why}")]
    BadLine { line: u64, why: String, fitting: Vec<&'static str> },

    /// The pseudoprimes of another test cannot be picked out of a search's result, because that test
    /// may have some which the search did not look for. For example, the strong pseudoprimes to base 2
    /// do not include all the Fermat ones. `searched` and `wanted` name the two kinds.
    #[error(
        "these are only the {searched} pseudoprimes{}, and so not all the {wanted} ones",
        if *has_other_bases { " to other bases" } else { "" }
    )]
    CannotNarrow { searched: &'static str, wanted: &'static str, has_other_bases: bool },

    /// A search's result was asked for numbers of a parity, or with a count of factors, that the search
    /// left out. `only` says what it kept.
    #[error("these are only the {only}, and so not the ones that were asked for")]
    LeftOut { only: String },

    /// Only even pseudoprimes were asked for, of a test that has none.
    #[error(
        "no even number passes this test; only the weak test and Fermat's to odd bases pass any"
    )]
    NoEvenNumbers,

    /// Only odd pseudoprimes were asked for, and also only even ones.
    #[error("no pseudoprime is both odd and even; ask for one or the other")]
    OddAndEven,

    /// A number above 2^64 was not split into proved primes within the limit on the work.
    #[error("gave up on the prime factors of {n}")]
    NotFactored { n: u128 },
}

impl SearchError {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::BadLine { .. } => ErrorKind::BadData,
            Self::CannotNarrow { .. }
            | Self::LeftOut { .. }
            | Self::NoEvenNumbers
            | Self::OddAndEven => ErrorKind::InvalidArgument,
            Self::NotFactored { .. } => ErrorKind::OutOfReach,
        }
    }
}

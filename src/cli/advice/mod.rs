//! The library's errors as the programs word them: with the command that mends each.

mod check;
mod count;
mod job;
mod judge;
mod make_test;
mod mousetrap;
mod oeis;
mod search;
mod shuffle;
mod table;

use crate::error::Error;
use crate::text::joined;

/// An error and its causes, on one line.
pub(super) fn explained(error: &anyhow::Error) -> String {
    let word = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref().map_or_else(|| cause.to_string(), with_advice)
    };
    joined(error.chain().map(word), ": ")
}

pub(super) fn with_advice(error: &Error) -> String {
    match error {
        Error::Job(error) => job::with_advice(error),
        Error::Judge(error) => judge::with_advice(error),
        Error::Search(error) => search::with_advice(error),
        Error::Table(error) => table::with_advice(error),
        Error::Check(error) => check::with_advice(error),
        Error::MakeTest(error) => make_test::with_advice(error),
        Error::Shuffle(error) => shuffle::with_advice(error),
        Error::Mousetrap(error) => mousetrap::with_advice(error),
        Error::Count(error) => count::with_advice(error),
        Error::Oeis(error) => oeis::with_advice(error),
        _ => error.to_string(),
    }
}

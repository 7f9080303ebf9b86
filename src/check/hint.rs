//! The changes of format after which a program's output would fit.

use std::fmt;

use crate::choice::Choice;
use crate::judge::{Problem, TextFormat};
use crate::text::{counted, joined, quoted};

/// How the format that a program uses differs from the one that the check was told to expect.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormatHint {
    /// There is at least one change.
    pub changes: Vec<FormatChange>,
}

/// A new value for the problem, or for one of the [`FormatOptions`](super::FormatOptions).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FormatChange {
    /// The program solves this problem.
    Problem(Problem),
    /// The program's word for a prime. It is `None` if the problem has no such word.
    Yes(Option<String>),
    /// The program's word for any other number. It is `None` if the problem has no such word.
    No(Option<String>),
    /// The template of the program's lines. It is `None` if a line is just the answer.
    Line(Option<String>),
    /// Whether the program reads no count.
    NoCount(bool),
    /// The program takes at most this many numbers in one run.
    PerRun(u64),
}

impl FormatHint {
    /// The changes that turn `expected` into `fitting`. It returns `None` if there are none.
    pub(super) fn between(expected: &TextFormat, fitting: &TextFormat) -> Option<Self> {
        let old = expected.options();
        let new = fitting.options();
        let mut changes = Vec::new();
        if fitting.problem() != expected.problem() {
            changes.push(FormatChange::Problem(fitting.problem()));
        }
        if fitting.problem() != Problem::Prime {
            changes.extend(old.yes.is_some().then_some(FormatChange::Yes(None)));
            changes.extend(old.no.is_some().then_some(FormatChange::No(None)));
        } else if [true, false].iter().any(|&it| fitting.word(it) != expected.word(it)) {
            changes.push(FormatChange::Yes(Some(fitting.word(true).to_owned())));
            changes.push(FormatChange::No(Some(fitting.word(false).to_owned())));
        }
        if new.line != old.line {
            changes.push(FormatChange::Line(new.line.clone()));
        }
        if new.no_count != old.no_count {
            changes.push(FormatChange::NoCount(new.no_count));
        }
        if new.per_run != old.per_run {
            changes.push(FormatChange::PerRun(fitting.per_run() as u64));
        }
        (!changes.is_empty()).then_some(Self { changes })
    }
}

impl fmt::Display for FormatHint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "its output would fit with {}", joined(&self.changes, ", "))
    }
}

impl fmt::Display for FormatChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Problem(problem) => write!(f, "the problem {}", problem.name()),
            Self::Yes(Some(word)) => write!(f, "{} for yes", quoted(word)),
            Self::Yes(None) => write!(f, "no word for yes"),
            Self::No(Some(word)) => write!(f, "{} for no", quoted(word)),
            Self::No(None) => write!(f, "no word for no"),
            Self::Line(Some(template)) => write!(f, "the line {template:?}"),
            Self::Line(None) => write!(f, "only the answer on each line"),
            Self::NoCount(true) => write!(f, "no count in the input"),
            Self::NoCount(false) => write!(f, "a count in the input"),
            Self::PerRun(count) => write!(f, "at most {} in a run", counted(*count, "number")),
        }
    }
}

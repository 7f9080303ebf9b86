//! The outcome of a check.

use std::fmt;

use super::problem::Problem;
use crate::arith::factorize;
use crate::text::{counted, joined, quoted};

/// What a check found. It displays as `jimmy check` prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// How many numbers it had to try.
    pub cases: usize,
    /// What went wrong on the least of them, if anything did.
    pub failure: Option<Failure>,
}

/// A way to go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "their names say what they are")]
pub enum Fault {
    #[error("wrong answer")]
    WrongAnswer,
    #[error("crash")]
    Crash,
    #[error("timeout")]
    Timeout,
    #[error("missing output")]
    MissingOutput,
    #[error("extra output")]
    ExtraOutput,
    #[error("endless output")]
    EndlessOutput,
}

/// What went wrong, with as much as is known.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// In what way.
    pub fault: Fault,
    /// On which number.
    pub n: Option<u64>,
    /// The right answer to it.
    pub expected: Option<String>,
    /// The start of the answer that was given.
    pub given: Option<String>,
    /// Why the number is hard.
    pub why: Option<String>,
    /// More on the run, such as the end of its stderr.
    pub detail: Option<String>,
}

impl Failure {
    pub(super) fn new(fault: Fault) -> Self {
        Self { fault, n: None, expected: None, given: None, why: None, detail: None }
    }

    /// On a case, with the reason for which it was chosen.
    pub(super) fn on(fault: Fault, problem: Problem, n: u64, reason: &str) -> Self {
        let why = match factorize(n) {
            factors if factors.len() > 1 => format!("{reason}; it is {}", joined(factors, " * ")),
            _ => reason.into(),
        };
        let expected = problem.line(n, problem.truth(n));
        Self { n: Some(n), expected: Some(expected), why: Some(why), ..Self::new(fault) }
    }

    pub(super) fn given(self, answer: &str) -> Self {
        Self { given: Some(answer.chars().take(200).collect()), ..self }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Failure { fault, n, expected, given, why, detail }) = &self.failure else {
            return write!(f, "right on {}", counted(self.cases as u64, "number"));
        };
        write!(f, "{fault}")?;
        n.iter().try_for_each(|n| write!(f, " on {n}"))?;
        let [expected, given] = [expected, given].map(|answer| answer.as_deref().map(quoted));
        for (name, text) in [("expected", &expected), ("given", &given), ("why it is hard", why)] {
            text.iter().try_for_each(|text| write!(f, "\n  {name}: {text}"))?;
        }
        detail.iter().flat_map(|detail| detail.lines()).try_for_each(|line| write!(f, "\n  {line}"))
    }
}

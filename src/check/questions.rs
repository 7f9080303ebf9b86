//! One round of a check, as a function is asked it.

use std::fmt;

use super::problem::Problem;
use super::round::Round;
use super::trial::Findings;
use super::verdict::{Failure, Fault};
use crate::text::escaped;

/// The numbers of a round, which any thread may [`ask`](Self::ask) of a function.
pub struct Questions {
    pub(super) problem: Problem,
    /// Whether to go on past a failure.
    pub(super) all: bool,
    pub(super) round: Round,
}

/// What a function made of some [`Questions`].
pub struct Answers {
    pub(super) round: Round,
    pub(super) findings: Findings,
}

impl Questions {
    /// Calls `reply` with each number in turn. It gives the function's answer, or the words for its
    /// [crash](Fault::Crash). An outer error ends the asking.
    pub fn ask<E>(
        self,
        mut reply: impl FnMut(u128) -> Result<Result<bool, String>, E>,
    ) -> Result<Answers, E> {
        let (Self { problem, all, round }, mut findings) = (self, Findings::default());
        for (place, &is_yes) in round.answers.iter().enumerate() {
            let line = |is_yes| problem.answer(round.n(place), is_yes);
            let failure = |fault| Failure::on(fault, &round, place, line(is_yes));
            findings.failures.push(match reply(round.n(place))? {
                Ok(given) if given == is_yes => continue,
                Ok(given) => failure(Fault::WrongAnswer).given(&line(given)),
                Err(words) => failure(Fault::Crash).with_detail(escaped(&words)),
            });
            if !all {
                break;
            }
        }
        Ok(Answers { round, findings })
    }
}

impl fmt::Debug for Questions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Questions").finish_non_exhaustive()
    }
}

impl fmt::Debug for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answers").finish_non_exhaustive()
    }
}

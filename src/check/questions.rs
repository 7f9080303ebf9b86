//! One round of a check as it is put to a function.
//!
//! The numbers are asked in ascending order, so a slow function that is wrong on a small number never
//! gets a large one. A function may keep state between calls, such as a cache. So some numbers of the
//! first round are then asked again, shuffled.

use std::fmt;
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::failure::{Failure, Fault};
use super::findings::{Findings, Status};
use super::marking::Question;
use super::round::{Role, Round};
use crate::cases::{Case, Random};
use crate::judge::{Answer, Problem, TextFormat};
use crate::run::processor_seconds;
use crate::text::{escaped, joined};

/// How many numbers of the first round are asked again.
const ASKED_AGAIN: usize = 200;
/// After a wrong answer on a prime, this many ordinary primes are asked too. They show whether the
/// function fails on all primes of that size.
const FURTHER_PRIMES: usize = 20;

/// The numbers of one round. Any thread may [`ask`](Self::ask) them of a function.
pub struct Questions {
    pub(super) round: Round,
    pub(super) goes_past_failures: bool,
}

/// The outcome of asking some [`Questions`].
pub struct Answers {
    pub(super) round: Round,
    pub(super) findings: Findings,
}

/// What a function did with one number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It said whether the number is prime, or whether it is a Jimmy number.
    Decision(bool),
    /// It gave the prime factors, which must be ascending and with repeats.
    Factors(Vec<u128>),
    /// It [crashed](Fault::Crash), as these words describe.
    Crash(String),
}

impl From<bool> for Reply {
    fn from(is_yes: bool) -> Self {
        Self::Decision(is_yes)
    }
}

impl<N: Into<u128>> From<Vec<N>> for Reply {
    fn from(factors: Vec<N>) -> Self {
        Self::Factors(factors.into_iter().map(Into::into).collect())
    }
}

impl Reply {
    #[inline]
    fn is(&self, right: Answer<'_>) -> bool {
        match (self, right) {
            (Self::Decision(given), Answer::Decision(right)) => *given == right,
            (Self::Factors(given), Answer::Factors(right)) => {
                given.iter().copied().eq(right.iter().map(|&factor| u128::from(factor)))
            }
            _ => false,
        }
    }
}

/// Gets the function's reply to a number. `None` means that the check is to end.
type Ask<'a> = &'a mut dyn FnMut(u128) -> Option<Reply>;

impl Questions {
    /// Calls `reply` with each number in turn. An error from `reply` ends the check with no verdict, as
    /// after Ctrl-C.
    pub fn ask<E>(self, mut reply: impl FnMut(u128) -> Result<Reply, E>) -> Result<Answers, E> {
        let mut error = None;
        let answers = self.ask_until_none(&mut |n| reply(n).map_err(|it| error = Some(it)).ok());
        error.map_or(Ok(answers), Err)
    }

    fn ask_until_none(self, ask: Ask<'_>) -> Answers {
        let mut findings = Findings::new(&self.round);
        let mut order = Vec::from_iter(0..self.round.len() as u32);
        if self.round.role != Role::Listed {
            order = self.round.ascending(order);
        }
        let (_, seconds) = processor_seconds(|| {
            self.ask_each(&order, ask, &mut findings)?;
            if self.round.role == Role::First && findings.failures.is_empty() {
                self.ask_again(order, ask, &mut findings)?;
            }
            Some(())
        });
        findings.processor_time = Duration::from_secs_f64(seconds);
        findings.conclude(&self.round, self.goes_past_failures);
        Answers { round: self.round, findings }
    }

    fn ask_each(&self, order: &[u32], ask: Ask<'_>, findings: &mut Findings) -> Option<()> {
        for (place, &index) in order.iter().enumerate() {
            let index = index as usize;
            let reply = ask(self.round.number(index))?;
            findings.statuses[index] = self.status(index, &reply);
            match reply {
                _ if findings.statuses[index] == Status::Right => continue,
                Reply::Crash(words) if self.round.role == Role::Zero => {
                    findings.statuses[index] = Status::Untried;
                    findings.note = Some(escaped(&words));
                }
                _ => findings.failures.push(self.failure(index, reply)),
            }
            if !self.goes_past_failures {
                if findings.statuses[index] == Status::WrongAnswer && self.round.is_prime(index) {
                    self.ask_further_primes(&order[place + 1..], ask, findings)?;
                }
                break;
            }
        }
        Some(())
    }

    fn ask_further_primes(
        &self,
        rest: &[u32],
        ask: Ask<'_>,
        findings: &mut Findings,
    ) -> Option<()> {
        let round = &self.round;
        let is_ordinary_prime =
            |&index: &usize| round.is_prime(index) && Case::is_ordinary_family(round.family(index));
        let primes = rest.iter().map(|&index| index as usize).filter(is_ordinary_prime);
        for index in primes.take(FURTHER_PRIMES) {
            findings.statuses[index] = self.status(index, &ask(round.number(index))?);
        }
        Some(())
    }

    fn ask_again(&self, mut order: Vec<u32>, ask: Ask<'_>, findings: &mut Findings) -> Option<()> {
        order.shuffle(&mut Random::seed_from_u64(0));
        for &index in order.iter().take(ASKED_AGAIN) {
            let index = index as usize;
            let reply = ask(self.round.number(index))?;
            findings.statuses[index] = self.status(index, &reply);
            if findings.statuses[index] != Status::Right {
                let mut failure = self.failure(index, reply);
                failure.add_detail(
                    "it was right on this number before, so it keeps state or is random",
                );
                findings.failures.push(Failure { depends_on_order: true, why: None, ..failure });
                findings.is_final = true;
                break;
            }
        }
        Some(())
    }

    #[inline]
    fn status(&self, index: usize, reply: &Reply) -> Status {
        match reply {
            _ if reply.is(self.round.answer(index)) => Status::Right,
            Reply::Crash(_) => Status::OtherFault,
            _ => Status::WrongAnswer,
        }
    }

    /// Describes a wrong answer or a crash on the number at `index`.
    fn failure(&self, index: usize, reply: Reply) -> Failure {
        let case = self.round.case(index);
        let format = TextFormat::of(self.round.problem);
        let question = Question::at(&self.round, index, 0);
        let given = match reply {
            Reply::Decision(is_yes) => format.line(1, case.n, Answer::Decision(is_yes)),
            Reply::Factors(factors) if self.round.problem == Problem::Factorize => {
                joined([factors.len() as u128].into_iter().chain(factors), " ")
            }
            Reply::Factors(factors) => format!("{factors:?}"),
            Reply::Crash(words) => {
                let failure = Failure::on_case(Fault::Crash, &case, question.right_line(&format));
                return failure.with_detail(&escaped(&words));
            }
        };
        question.wrong_answer(&case, &given, &format)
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

//! Judges a function, on the caller's thread or on a thread that the caller chooses.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::checker::Checker;
#[cfg(not(target_family = "wasm"))]
use super::questions::Answers;
use super::questions::{Questions, Reply};
use super::request::Check;
use super::test_set::TestSet;
use super::verdict::Verdict;
use crate::cases::ROUND_LEN;
use crate::error::{CheckError, Result};
use crate::judge::TextFormat;
use crate::run::Run;

impl<'a> Check<'a> {
    /// Judges a function. It returns a `bool` that says whether a number is prime, or whether it is a
    /// Jimmy number. For [`Problem::Factorize`](super::Problem::Factorize) it returns a `Vec` of the
    /// prime factors.
    ///
    /// The function may take any type of integer, and the numbers stay within that type. A panic
    /// is a [crash](super::Fault::Crash). With a count, the verdict is the same on every run.
    ///
    /// ```
    /// use jimmy::check::{Check, Problem};
    ///
    /// // The bound of this loop is one short.
    /// let is_prime = |n: u32| n > 1 && (2..n.isqrt()).all(|d| n % d != 0);
    /// let verdict = Check::new(Problem::Prime).function(is_prime, jimmy::Run::default())?;
    /// assert!(verdict.to_string().starts_with("wrong answer on 4"));
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn function<N: TryFrom<u128>, R: Into<Reply>>(
        self,
        mut answer: impl FnMut(N) -> R,
        run: Run<'_>,
    ) -> Result<Verdict> {
        let fits = |n: u128| N::try_from(n).is_ok();
        let mut reply = |n: u128| -> Result<Reply> {
            let argument = N::try_from(n).map_err(|_| CheckError::ArgumentTooNarrow { n })?;
            Ok(catch_unwind(AssertUnwindSafe(|| answer(argument)))
                .map_or_else(describe_panic, R::into))
        };
        self.limited_to_argument(&fits)?.ask_on_this_thread(&mut reply, run)
    }

    /// Judges a function that must run on a particular thread, such as an interpreter's.
    ///
    /// `deliver` gets each round as [`Questions`]. It takes them to that thread,
    /// [asks](Questions::ask) them there, and returns the [`Answers`]. The next round is made
    /// meanwhile.
    ///
    /// ```
    /// use jimmy::check::{Check, Problem, Questions, Reply};
    ///
    /// let reply = |n| Ok(if n > 100 { Reply::Crash("too large".into()) } else { (n % 2 == 1).into() });
    /// let deliver = |questions: Questions| questions.ask(reply);
    /// let verdict = Check::new(Problem::Jimmy).by_rounds(deliver, jimmy::Run::default())?;
    /// assert!(!verdict.is_right());
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    #[cfg(not(target_family = "wasm"))]
    pub fn by_rounds(
        self,
        deliver: impl Fn(Questions) -> Result<Answers> + Sync,
        run: Run<'_>,
    ) -> Result<Verdict> {
        self.ask_through(&deliver, run)
    }

    /// Lowers the default `max` to the largest value of the type of the function's argument. A `max`
    /// that the caller set is refused if it does not fit that type.
    fn limited_to_argument(mut self, fits: &dyn Fn(u128) -> bool) -> Result<Self> {
        match self.cases.max {
            Some(n) if !fits(n) => return Err(CheckError::ArgumentTooNarrow { n }.into()),
            None if !self.prove && self.list.is_none() => {
                // The largest value of every integer type is one less than a power of 2.
                let mut largest = u128::MAX;
                while largest > 0 && !fits(largest) {
                    largest >>= 1;
                }
                self.cases.max = Some(largest.min(*self.cases.problem.default_range().end()));
            }
            _ => {}
        }
        Ok(self)
    }

    fn ask_on_this_thread(
        self,
        reply: &mut dyn FnMut(u128) -> Result<Reply>,
        run: Run<'_>,
    ) -> Result<Verdict> {
        let goes_past_failures = self.all;
        let mut checker = self.checker_of_function()?;
        for rounds in checker.stages(false, run)? {
            for round in rounds {
                run.go_on()?;
                let answers = Questions { round: round?, goes_past_failures }.ask(&mut *reply)?;
                run.go_on()?;
                if checker.record(answers)?.is_break() {
                    return checker.verdict();
                }
            }
        }
        checker.verdict()
    }

    #[cfg(not(target_family = "wasm"))]
    fn ask_through(
        self,
        deliver: &(dyn Fn(Questions) -> Result<Answers> + Sync),
        run: Run<'_>,
    ) -> Result<Verdict> {
        let goes_past_failures = self.all;
        self.checker_of_function()?.run_overlapped(false, run, &|round| {
            Ok(Box::new(move || {
                let answers = deliver(Questions { round, goes_past_failures })?;
                run.go_on()?;
                Ok(answers)
            }))
        })
    }

    fn checker_of_function(self) -> Result<Checker<'a>> {
        let format = TextFormat::of(self.cases.problem);
        Checker::new(self, format)
    }
}

impl TestSet {
    /// Calls `reply` with each number in the input's order, and says whether every reply is right. The
    /// calls end soon after the first wrong reply. An error from `reply` ends them with no answer.
    pub fn is_passed_by<E>(
        &self,
        mut reply: impl FnMut(u128) -> Result<Reply, E>,
    ) -> Result<bool, E> {
        let mut numbers = self.numbers();
        while numbers.len() > 0 {
            let round = self.round_of(&Vec::from_iter(numbers.by_ref().take(ROUND_LEN)));
            let answers = Questions { round, goes_past_failures: false }.ask(&mut reply)?;
            if !answers.findings.failures.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn describe_panic(payload: Box<dyn Any + Send>) -> Reply {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let literal = payload.downcast_ref::<&str>().copied();
    Reply::Crash(format!("it panicked: {}", formatted.or(literal).unwrap_or("no message")))
}

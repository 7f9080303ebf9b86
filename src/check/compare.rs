//! Compares a program's output with the right one, and names its first fault.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::problem::{JIMMY_INPUT_LEN, Problem};
use super::program::{End, Outcome, Program};
use super::request::Check;
use super::verdict::{Failure, Fault, Verdict};
use crate::error::Result;
use crate::run::Run;
use crate::text::{counted, escaped};

/// Output may be this many times the right one's length, and this much more, before it is
/// taken for endless.
const OUTPUT_FACTOR: usize = 4;
const OUTPUT_MARGIN: usize = 1 << 20;
/// The lines of stderr that are shown with a crash.
const STDERR_LINES: usize = 5;

impl Check {
    /// Judges a program, which gets the numbers in ascending order, in one or more runs.
    ///
    /// ```
    /// use std::time::Duration;
    /// use jimmy::check::{Check, Fault, Problem, Program};
    ///
    /// # #[cfg(unix)] {
    /// let program = Program::new(["sed", "1d; s/.*/No/"], Duration::from_secs(10));
    /// let verdict = Check::new(Problem::Prime).program(&program, jimmy::Run::default())?;
    /// assert!(verdict.failure.is_some_and(|it| (it.fault, it.n) == (Fault::WrongAnswer, Some(2))));
    /// # }
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn program(&self, program: &Program, run: Run<'_>) -> Result<Verdict> {
        let checker = Checker { program, problem: self.problem, cases: self.cases(run)?, run };
        let numbers = Vec::from_iter(checker.cases.keys().copied());
        let mut inputs = numbers.chunks(self.problem.input_len());
        let failure =
            inputs.find_map(|input| checker.first_fault(input).transpose()).transpose()?;
        Ok(Verdict { cases: numbers.len(), failure })
    }
}

struct Checker<'a> {
    program: &'a Program,
    problem: Problem,
    cases: BTreeMap<u64, String>,
    run: Run<'a>,
}

impl Checker<'_> {
    fn right_answer(&self, n: u64) -> String {
        self.problem.line(n, self.problem.truth(n))
    }

    fn run(&self, numbers: &[u64]) -> Result<Outcome> {
        let right_len: usize = numbers.iter().map(|&n| self.right_answer(n).len() + 1).sum();
        let most_bytes = OUTPUT_FACTOR * right_len + OUTPUT_MARGIN;
        self.program.run(&self.problem.input(numbers), most_bytes, self.run)
    }

    fn on(&self, fault: Fault, n: u64) -> Failure {
        Failure::on(fault, self.problem, n, &self.cases[&n])
    }

    fn first_fault(&self, numbers: &[u64]) -> Result<Option<Failure>> {
        let outcome = self.run(numbers)?;
        // Unless it ended well, its last line may be cut short.
        let is_whole = matches!(outcome.end, End::Exited(status) if status.success());
        let whole_lines = outcome.stdout.rsplit_once('\n').map_or("", |(lines, _)| lines);
        let lines = if is_whole { &outcome.stdout } else { whole_lines };
        let answers = Vec::from_iter(self.problem.answers_in(lines));
        let wrong =
            numbers.iter().zip(&answers).find(|&(&n, &given)| given != self.right_answer(n));
        let [given, asked] = [(answers.len(), "answer"), (numbers.len(), "number")]
            .map(|(count, thing)| counted(count as u64, thing));
        let gave = format!("it gave {given} for {asked}");
        let (failure, detail) = match (&outcome.end, wrong) {
            (End::TooMuchOutput, _) => {
                let detail = format!("it was stopped after {} bytes", outcome.stdout.len());
                (Failure::new(Fault::EndlessOutput), detail)
            }
            (_, Some((&n, given))) => return Ok(Some(self.on(Fault::WrongAnswer, n).given(given))),
            (End::OutOfTime, _) => {
                let seconds = self.program.time_limit.as_secs_f64();
                let detail = format!("at the time limit of {seconds} s, with {given} for {asked}");
                (Failure::new(Fault::Timeout), format!("it was stopped {detail}"))
            }
            _ if !is_whole => return self.crash(numbers, outcome).map(Some),
            _ => match (numbers.get(answers.len()), answers.get(numbers.len())) {
                (Some(&n), _) => (self.on(Fault::MissingOutput, n), gave),
                (_, Some(extra)) => (Failure::new(Fault::ExtraOutput).given(extra), gave),
                _ => return Ok(None),
            },
        };
        Ok(Some(Failure { detail: Some(detail), ..failure }))
    }

    /// Buffered output is lost in a crash, so the number is found as the end of the shortest
    /// input that crashes.
    fn crash(&self, numbers: &[u64], mut outcome: Outcome) -> Result<Failure> {
        let (mut survived, mut crashed) = (0, numbers.len());
        while crashed - survived > 1 {
            let middle = survived.midpoint(crashed);
            let shorter = self.run(&numbers[..middle])?;
            match shorter.end {
                End::Exited(status) if !status.success() => (crashed, outcome) = (middle, shorter),
                _ => survived = middle,
            }
        }
        if survived > 0
            && let Some(earlier) = self.first_fault(&numbers[..survived])?
        {
            return Ok(earlier);
        }
        let mut detail = match outcome.end {
            End::Exited(status) => format!("it ended with {status}"),
            _ => String::new(),
        };
        let lines = Vec::from_iter(outcome.stderr.lines());
        let last = &lines[lines.len().saturating_sub(STDERR_LINES)..];
        detail.extend(last.iter().map(|line| format!("\nstderr: {}", escaped(line))));
        Ok(Failure { detail: Some(detail), ..self.on(Fault::Crash, numbers[crashed - 1]) })
    }
}

impl Problem {
    /// The most numbers of one run.
    fn input_len(self) -> usize {
        if self == Self::Jimmy { JIMMY_INPUT_LEN } else { usize::MAX }
    }

    fn input(self, numbers: &[u64]) -> String {
        let mut text =
            if self == Self::Prime { format!("{}\n", numbers.len()) } else { String::new() };
        numbers.iter().for_each(|n| _ = writeln!(text, "{n}"));
        text + if self == Self::Jimmy { "-1\n" } else { "" }
    }

    /// As a judge reads them: blank lines and the spaces around an answer do not count.
    fn answers_in(self, output: &str) -> impl Iterator<Item = &str> {
        let ends_answer =
            move |c: char| if self == Self::Prime { c.is_whitespace() } else { c == '\n' };
        output.split(ends_answer).map(str::trim).filter(|answer| !answer.is_empty())
    }
}

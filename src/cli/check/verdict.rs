//! Compares a program's output with the right one, and names its first fault.

use std::fmt;

use super::child::{End, Outcome, Program};
use super::problem::Problem;
use crate::arith::factorize;
use crate::job::Exact;
use crate::number::hard::Reasons;
use crate::text::{counted, escaped, joined, quoted};

/// Output may be this many times the right one's length, and this much more, before it is
/// taken for endless.
const OUTPUT_FACTOR: usize = 4;
const OUTPUT_MARGIN: usize = 1 << 20;
/// The lines of stderr that are shown with a crash.
const STDERR_LINES: usize = 5;

/// What a program got wrong. Its fields are those of the JSON.
#[derive(Debug, Default, serde::Serialize)]
pub struct Failure {
    verdict: &'static str,
    n: Option<Exact>,
    expected: Option<String>,
    given: Option<String>,
    why: Option<String>,
    detail: Option<String>,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.verdict)?;
        self.n.iter().try_for_each(|Exact(n)| write!(f, " on {n}"))?;
        let (expected, given) =
            (self.expected.as_deref().map(quoted), self.given.as_deref().map(quoted));
        for (name, text) in
            [("expected", &expected), ("given", &given), ("why it is hard", &self.why)]
        {
            text.iter().try_for_each(|text| write!(f, "\n  {name}: {text}"))?;
        }
        self.detail
            .iter()
            .flat_map(|detail| detail.lines())
            .try_for_each(|line| write!(f, "\n  {line}"))
    }
}

struct Checker<'a> {
    program: &'a Program,
    problem: Problem,
    cases: &'a Reasons,
}

/// The fault on the least number, if the program has one. The numbers ascend in its input.
pub fn check(
    program: &Program,
    problem: Problem,
    cases: &Reasons,
) -> anyhow::Result<Option<Failure>> {
    let (checker, numbers) =
        (Checker { program, problem, cases }, Vec::from_iter(cases.keys().copied()));
    numbers
        .chunks(problem.input_len())
        .find_map(|input| checker.first_fault(input).transpose())
        .transpose()
}

fn has_crashed(outcome: &Outcome) -> bool {
    matches!(outcome.end, End::Exited(status) if !status.success())
}

impl Checker<'_> {
    fn run(&self, numbers: &[u64]) -> anyhow::Result<Outcome> {
        let right_len: usize = numbers.iter().map(|&n| self.problem.answer(n).len() + 1).sum();
        self.program.run(&self.problem.input(numbers), OUTPUT_FACTOR * right_len + OUTPUT_MARGIN)
    }

    fn on(&self, n: u64, verdict: &'static str) -> Failure {
        let factors = factorize(n);
        let product = if factors.len() > 1 {
            format!("; it is {}", joined(factors, " * "))
        } else {
            String::new()
        };
        let why = self.cases.get(&n).map(|why| format!("{why}{product}"));
        Failure {
            verdict,
            n: Some(Exact(n)),
            expected: Some(self.problem.answer(n)),
            why,
            ..Failure::default()
        }
    }

    fn first_fault(&self, numbers: &[u64]) -> anyhow::Result<Option<Failure>> {
        let outcome = self.run(numbers)?;
        let plain = |verdict, detail: String| Failure {
            verdict,
            detail: Some(detail),
            ..Failure::default()
        };
        // Unless it ended well, its last line may be cut short.
        let is_whole = matches!(outcome.end, End::Exited(status) if status.success());
        let lines = if is_whole {
            &outcome.stdout
        } else {
            outcome.stdout.rsplit_once('\n').map_or("", |(lines, _)| lines)
        };
        let answers = Vec::from_iter(self.problem.answers_in(lines));
        let wrong =
            numbers.iter().zip(&answers).find(|&(&n, &given)| given != self.problem.answer(n));
        let wrong = wrong.map(|(&n, &given)| Failure {
            given: Some(given.chars().take(200).collect()),
            ..self.on(n, "wrong answer")
        });
        let answered = format!(
            "{} for {}",
            counted(answers.len() as u64, "answer"),
            counted(numbers.len() as u64, "number")
        );
        Ok(match outcome.end {
            End::TooMuchOutput => Some(plain(
                "endless output",
                format!("it was stopped after {} bytes", outcome.stdout.len()),
            )),
            _ if wrong.is_some() => wrong,
            End::OutOfTime => {
                let seconds = self.program.time_limit.as_secs_f64();
                Some(plain(
                    "timeout",
                    format!("it was stopped at the time limit of {seconds} s, with {answered}"),
                ))
            }
            _ if !is_whole => Some(self.crash(numbers, outcome)?),
            _ => match (numbers.get(answers.len()), answers.get(numbers.len())) {
                (Some(&n), _) => Some(Failure {
                    detail: Some(format!("it gave {answered}")),
                    ..self.on(n, "missing output")
                }),
                (_, Some(&extra)) => Some(Failure {
                    given: Some(extra.chars().take(200).collect()),
                    ..plain("extra output", format!("it gave {answered}"))
                }),
                _ => None,
            },
        })
    }

    /// Buffered output is lost in a crash, so the number is found as the end of the shortest
    /// input that crashes.
    fn crash(&self, numbers: &[u64], mut outcome: Outcome) -> anyhow::Result<Failure> {
        let (mut survived, mut crashed) = (0, numbers.len());
        while crashed - survived > 1 {
            let middle = survived.midpoint(crashed);
            match self.run(&numbers[..middle])? {
                shorter if has_crashed(&shorter) => (crashed, outcome) = (middle, shorter),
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
        detail.extend(
            lines[lines.len().saturating_sub(STDERR_LINES)..]
                .iter()
                .map(|line| format!("\nstderr: {}", escaped(line))),
        );
        Ok(Failure { detail: Some(detail), ..self.on(numbers[crashed - 1], "crash") })
    }
}

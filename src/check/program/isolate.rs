//! Runs the program on parts of an input that it failed, to find what it takes to make it fail.
//!
//! The output alone does not show that. A program that is killed loses the answers in its buffer, and
//! after one skipped answer, each later `Yes` or `No` stands beside the wrong number.

use super::runner::{Runner, Trial};
use crate::check::round::Round;
use crate::error::Result;

/// The most runs that are spent on shortening an input, after the bisection.
const MAX_SHRINKING_RUNS: usize = 120;
/// The most runs that confirm a limit on the numbers of one run.
const MAX_CONFIRMING_RUNS: usize = 30;

/// Says whether a trial shows the fault that is being sought.
pub(super) type Fails = fn(&Trial) -> bool;

/// Two trials whose inputs differ only in that the failing one has one more number at its end.
pub(super) struct Boundary {
    /// It is `None` if the failing input has only one number.
    pub(super) passing: Option<Trial>,
    pub(super) failing: Trial,
}

/// Finds by bisection the shortest beginning of a failing trial's input that still fails.
pub(super) fn shortest_beginning(
    runner: &Runner<'_>,
    round: &Round,
    trial: Trial,
    fails: Fails,
) -> Result<Boundary> {
    let mut boundary = Boundary { passing: None, failing: trial };
    loop {
        let passing_len = boundary.passing.as_ref().map_or(0, |it| it.input.len());
        let middle = passing_len.midpoint(boundary.failing.input.len());
        if middle == passing_len {
            return Ok(boundary);
        }
        let trial = runner.trial(round, boundary.failing.input[..middle].to_vec())?;
        if fails(&trial) {
            boundary.failing = trial;
        } else {
            boundary.passing = Some(trial);
        }
    }
}

/// Removes numbers from a failing trial's input for as long as it still fails. Large pieces are tried
/// first, as in Zeller's delta debugging.
pub(super) fn shrink(
    runner: &Runner<'_>,
    round: &Round,
    trial: Trial,
    fails: Fails,
) -> Result<Trial> {
    let mut shortest = shortest_beginning(runner, round, trial, fails)?.failing;
    let mut piece_len = shortest.input.len() / 2;
    let mut start = 0;
    for _ in 0..MAX_SHRINKING_RUNS {
        if start >= shortest.input.len() {
            piece_len /= 2;
            start = 0;
        }
        piece_len = piece_len.min(shortest.input.len() - 1);
        if piece_len == 0 {
            break;
        }
        let mut input = shortest.input.clone();
        input.drain(start..input.len().min(start + piece_len));
        match runner.trial(round, input)? {
            trial if trial.is_timeout() => break,
            trial if fails(&trial) => shortest = trial,
            _ => start += piece_len,
        }
    }
    Ok(shortest)
}

/// The most numbers that the program takes in one run, if it fails for their count and not for what
/// they are. It fails on the first `failing_len` numbers of `ascending`, and passes one fewer.
///
/// A program that writes past the end of an array may survive that for a while. So the limit is rounded
/// down to a number that a statement might give: 519 becomes 500.
pub(super) fn limit_per_run(
    runner: &Runner<'_>,
    round: &Round,
    ascending: &[u32],
    failing_len: usize,
    fails: Fails,
) -> Result<Option<usize>> {
    let passing_len = failing_len - 1;
    let largest = ascending[ascending.len() - failing_len..].to_vec();
    if passing_len == 0 || !fails(&runner.trial(round, largest)?) {
        return Ok(None);
    }
    let unit = 10usize.pow(passing_len.ilog10());
    let is_round = passing_len.is_power_of_two() || passing_len.is_multiple_of((unit / 2).max(1));
    let limit = if is_round { passing_len } else { passing_len / unit * unit };
    for input in ascending.chunks(limit).take(MAX_CONFIRMING_RUNS) {
        if fails(&runner.trial(round, input.to_vec())?) {
            return Ok(None);
        }
    }
    Ok(Some(limit))
}

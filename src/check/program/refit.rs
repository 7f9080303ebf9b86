//! Seeks the format that a program really uses, after a run whose output did not fit.
//!
//! The program is run on a few small numbers, the *probe*, in each usual form of input. The first form
//! for which it gives one fitting line for each number is taken. So the advice has been tried.

use std::time::Duration;

use super::isolate::{limit_per_run, shortest_beginning};
use super::runner::{Grade, Runner, Trial};
use crate::cases::Case;
use crate::check::failure::Fault;
use crate::check::format_guess::{Sample, fitting_format};
use crate::check::marking::Question;
use crate::check::round::{Role, Round};
use crate::error::Result;
use crate::judge::{FormatOptions, Problem, TextFormat};

/// The probe has up to this many primes, and as many other numbers.
const PROBED_PER_KIND: usize = 3;
/// The probe prefers numbers above this one, which cannot be mistaken for a count or for a case's number.
const LEAST_PROBED: u128 = 10;
/// A run on the probe gets this much more time than the failed run took. In the wrong form of input, a
/// program may wait for ever.
const PROBE_MARGIN: Duration = Duration::from_secs(2);

/// Another format that the program's output fits, if the format of `runner` is not the program's.
pub(super) fn other_format(
    runner: &Runner<'_>,
    round: &Round,
    trial: &Trial,
) -> Result<Option<TextFormat>> {
    // A single line shows too little: a program that takes the count for its number still prints `No`.
    if trial.input.len() > 1 && is_well_formed(runner, round, trial) {
        return Ok(None);
    }
    let probe = probe(round);
    let time = runner.time_limit(1).min(trial.outcome.time + PROBE_MARGIN);
    let mut takes_several = false;
    for format in forms_of_input(&runner.format) {
        // A program that has answered several numbers in one run is not advised to take only one. That
        // form might fit, but only because it hides a mistake, such as a variable that is not reset.
        let is_newly_single = format.per_run() == 1 && runner.format.per_run() > 1;
        let cannot_answer = probe.iter().any(|it| format.problem().check_number(it.n).is_err());
        if is_newly_single && takes_several || cannot_answer {
            continue;
        }
        let probe = Round::of_cases(format.problem(), Role::Listed, probe.clone());
        let prober = Runner { format, ..*runner };
        let mut trials = Vec::new();
        for input in Vec::from_iter(0..probe.len() as u32).chunks(prober.format.per_run()) {
            let trial = prober.trial_within(&probe, input.to_vec(), time)?;
            let is_broken = trial.is_broken();
            takes_several |= prober.answers(&trial).len() > 1 && prober.format == runner.format;
            trials.push(trial);
            if is_broken {
                break;
            }
        }
        match fitting(&prober, &probe, &trials) {
            Some(format) if format == runner.format => return Ok(None),
            // Only the output differs, and the failed run gave a line for each of its numbers. So there
            // is no need to seek a lower limit on the numbers of one run.
            Some(format) if prober.format == runner.format && !trial.is_broken() => {
                return Ok(Some(format));
            }
            Some(format) => {
                return with_limit_per_run(Runner { format, ..*runner }, round).map(Some);
            }
            None => {}
        }
    }
    Ok(None)
}

/// The format that fits the lines of all the trials, with the input that `runner` gave.
fn fitting(runner: &Runner<'_>, round: &Round, trials: &[Trial]) -> Option<TextFormat> {
    let mut samples = Vec::new();
    for trial in trials {
        if trial.is_broken() {
            return None;
        }
        for (place, (&index, line)) in trial.input.iter().zip(runner.answers(trial)).enumerate() {
            samples.push(Sample { question: Question::at(round, index as usize, place), line });
        }
    }
    // A contest solution with a misprint in its sentence would fit the problem `prime` with other words.
    let is_misprint = |format: &TextFormat| {
        format.problem() == Problem::Prime && format.word(true).to_lowercase().contains("jim")
    };
    fitting_format(&runner.format, &samples).filter(|format| !is_misprint(format))
}

/// Whether a trial gave an answer in the format for each number, be it right or wrong.
fn is_well_formed(runner: &Runner<'_>, round: &Round, trial: &Trial) -> bool {
    let Grade::Wrong(lines) = &trial.grade else { return trial.is_right() };
    lines.iter().all(|line| {
        let question = Question::at(round, trial.input[line.place] as usize, line.place);
        question.is_well_formed(&line.given, &runner.format)
    })
}

/// A few of the least primes and the least other numbers of a round, ascending.
fn probe(round: &Round) -> Vec<Case> {
    let mut indices = round.ascending(Vec::from_iter(0..round.len() as u32));
    let small = indices.partition_point(|&index| round.number(index as usize) <= LEAST_PROBED);
    indices.rotate_left(small);
    let mut chosen = Vec::new();
    for is_prime in [true, false] {
        let of_kind = indices.iter().filter(|&&index| round.is_prime(index as usize) == is_prime);
        chosen.extend(of_kind.take(PROBED_PER_KIND));
    }
    round.ascending(chosen).into_iter().map(|index| round.case(index as usize)).collect()
}

/// The forms of input that a program may read, the likeliest first. The first is `expected` itself.
fn forms_of_input(expected: &TextFormat) -> Vec<TextFormat> {
    let form = |problem: Problem, no_count: bool, is_single: bool| {
        let is_same = problem == expected.problem();
        let mut options =
            if is_same { expected.options().clone() } else { FormatOptions::default() };
        options.no_count = no_count;
        options.per_run = if is_single { Some(1) } else { expected.options().per_run };
        TextFormat::new(problem, &options).ok()
    };
    let mut forms = vec![expected.clone()];
    // The contest problem comes early, as its lines would also fit the problem `prime` with a template.
    for problem in [Problem::Jimmy, expected.problem(), Problem::Prime, Problem::Factorize] {
        for is_single in [false, true] {
            for no_count in [false, true] {
                forms.extend(form(problem, no_count, is_single).filter(|it| !forms.contains(it)));
            }
        }
    }
    let (several, single): (Vec<_>, Vec<_>) =
        forms.into_iter().partition(|it| it.per_run() == expected.per_run() || it.per_run() > 1);
    [several, single].concat()
}

/// The runner's format, with a lower limit on the numbers of one run if the program needs one.
fn with_limit_per_run(runner: Runner<'_>, round: &Round) -> Result<TextFormat> {
    let problem = runner.format.problem();
    let cases = (0..round.len().min(runner.format.per_run())).map(|index| round.case(index));
    let cases = Vec::from_iter(cases.filter(|case| problem.check_number(case.n).is_ok()));
    let round = Round::of_cases(problem, Role::Listed, cases);
    let ascending = round.ascending(Vec::from_iter(0..round.len() as u32));
    let trial = runner.trial(&round, ascending.clone())?;
    let mut options = runner.format.options().clone();
    if matches!(trial.grade, Grade::Broken(fault) if fault != Fault::Timeout) {
        let len = shortest_beginning(&runner, &round, trial, Trial::is_broken)?.failing.input.len();
        let limit = limit_per_run(&runner, &round, &ascending, len, Trial::is_broken)?;
        options.per_run = limit.map(|limit| limit as u64).or(options.per_run);
    }
    TextFormat::new(problem, &options)
}

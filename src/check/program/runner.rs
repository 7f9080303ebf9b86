//! Runs the program on some numbers of a round, and grades that run. A graded run is a *trial*.

use std::fs::File;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::command::Program;
use super::process::{self, End, Outcome, RunLimits};
use super::stderr;
use crate::cases::ROUND_LEN;
use crate::check::failure::{Failure, Fault};
use crate::check::marking::{self, Question, answers_for_numbers};
use crate::check::round::{Role, Round};
use crate::check::stages::proof_round_len;
use crate::error::Result;
use crate::judge::TextFormat;
use crate::run::Run;

/// Output counts as endless when it reaches this multiple of the right output's length, plus the
/// two margins below.
const OUTPUT_FACTOR: usize = 4;
/// The margin for each number, in bytes. It allows for a longer line than the expected one.
const OUTPUT_MARGIN_PER_NUMBER: usize = 16;
/// The margin that each run gets once, in bytes.
const OUTPUT_MARGIN: usize = 1 << 20;
/// The longest line of the input, in bytes: the 39 digits of 2^128-1 and a newline.
const MAX_LINE_LEN: usize = 40;

/// To estimate a proof's duration, the program is timed on samples that grow by this factor.
const SAMPLE_GROWTH: usize = 20;
/// A sample is large enough when it takes this many seconds more than starting the program does.
const ENOUGH_SAMPLE_SECONDS: f64 = 0.02;

/// A program, and the format in which it is run.
pub(super) struct Runner<'a> {
    pub(super) program: &'a Program,
    pub(super) format: TextFormat,
    pub(super) run: Run<'a>,
}

/// An input whose file and right output have been made.
pub(super) struct PreparedInput {
    input: Vec<u32>,
    file: File,
    right_output: String,
}

pub(super) struct Trial {
    /// The indices in the round of the numbers that the program got, in their order.
    pub(super) input: Vec<u32>,
    pub(super) outcome: Outcome,
    pub(super) grade: Grade,
}

#[derive(PartialEq)]
pub(super) enum Grade {
    Right,
    /// The run ended normally with one answer for each number. These answers were wrong.
    Wrong(Vec<WrongLine>),
    /// The run did not end normally, or gave too few or too many answers.
    Broken(Fault),
}

#[derive(PartialEq)]
pub(super) struct WrongLine {
    /// The place of the number in the input, from 0.
    pub(super) place: usize,
    pub(super) given: String,
}

impl Trial {
    pub(super) fn is_right(&self) -> bool {
        self.grade == Grade::Right
    }

    pub(super) fn is_broken(&self) -> bool {
        matches!(self.grade, Grade::Broken(_))
    }

    pub(super) fn is_timeout(&self) -> bool {
        self.grade == Grade::Broken(Fault::Timeout)
    }

    /// The wrong line whose number is least.
    pub(super) fn least_wrong(&self, round: &Round) -> Option<&WrongLine> {
        let Grade::Wrong(lines) = &self.grade else { return None };
        lines.iter().min_by_key(|line| round.number(self.input[line.place] as usize))
    }
}

impl Runner<'_> {
    /// The time limit for a run on `count` numbers. A run on up to 10,000 numbers gets the program's own
    /// limit. A run of a proof on 25,000 gets 3 times that limit.
    pub(super) fn time_limit(&self, count: usize) -> Duration {
        self.program.time_limit.saturating_mul(count.div_ceil(ROUND_LEN).max(1) as u32)
    }

    pub(super) fn prepare(&self, round: &Round, input: Vec<u32>) -> Result<PreparedInput> {
        let file = process::input_file(&self.input_text(round, &input))?;
        Ok(PreparedInput { file, right_output: self.right_output(round, &input), input })
    }

    /// Runs the program on the numbers at some indices of a round, with the usual time limit.
    pub(super) fn trial(&self, round: &Round, input: Vec<u32>) -> Result<Trial> {
        let time = self.time_limit(input.len());
        self.trial_within(round, input, time)
    }

    pub(super) fn trial_within(
        &self,
        round: &Round,
        input: Vec<u32>,
        time: Duration,
    ) -> Result<Trial> {
        self.prepared_trial(self.prepare(round, input)?, time)
    }

    pub(super) fn prepared_trial(&self, prepared: PreparedInput, time: Duration) -> Result<Trial> {
        let PreparedInput { input, file, right_output } = prepared;
        let output_bytes = OUTPUT_FACTOR * right_output.len()
            + OUTPUT_MARGIN_PER_NUMBER * input.len()
            + OUTPUT_MARGIN;
        let outcome =
            process::run(self.program, &file, RunLimits { time, output_bytes }, self.run)?;
        let grade = match outcome.end {
            End::OutOfTime => Grade::Broken(Fault::Timeout),
            End::TooMuchOutput => Grade::Broken(Fault::EndlessOutput),
            End::Exited(status) if !status.success() => Grade::Broken(Fault::Crash),
            End::Exited(_) => self.grade_output(&outcome.stdout, &right_output, input.len()),
        };
        Ok(Trial { input, outcome, grade })
    }

    fn grade_output(&self, output: &str, right_output: &str, count: usize) -> Grade {
        // Most right programs print exactly the right output, so their answers need no parsing.
        if output == right_output {
            return Grade::Right;
        }
        let answers = marking::answers_in(output, count, &self.format);
        if answers.len() != count {
            let is_short = answers.len() < count;
            return Grade::Broken(if is_short { Fault::MissingOutput } else { Fault::ExtraOutput });
        }
        let mut wrong = Vec::new();
        for (place, (expected, given)) in right_output.lines().zip(answers).enumerate() {
            if !marking::is_same(&self.format, expected, given) {
                wrong.push(WrongLine { place, given: given.to_owned() });
            }
        }
        if wrong.is_empty() { Grade::Right } else { Grade::Wrong(wrong) }
    }

    /// Whether a trial printed the right output, however it ended.
    pub(super) fn has_right_output(&self, round: &Round, trial: &Trial) -> bool {
        let right_output = self.right_output(round, &trial.input);
        self.grade_output(&trial.outcome.stdout, &right_output, trial.input.len()) == Grade::Right
    }

    pub(super) fn answers<'b>(&self, trial: &'b Trial) -> Vec<&'b str> {
        marking::answers_in(&trial.outcome.stdout, trial.input.len(), &self.format)
    }

    /// The text that the program reads.
    pub(super) fn input_text(&self, round: &Round, input: &[u32]) -> Vec<u8> {
        // The line of a 64-bit number has at most 21 bytes.
        let mut text = Vec::with_capacity(24 * input.len());
        let mut digits = itoa::Buffer::new();
        if self.format.has_count() {
            text.extend_from_slice(digits.format(input.len()).as_bytes());
            text.push(b'\n');
        }
        // In a proof, nine lines in ten differ from the line before only in their last digit. So
        // `line` is copied again, and that digit is corrected in the copy. Correcting it in `line`
        // would be slower, because the processor stalls on copying a buffer that has just been changed.
        let mut line = [0; MAX_LINE_LEN];
        let mut last_digit = b'0';
        let mut digit_count = 0;
        let mut previous = None;
        for n in input.iter().map(|&index| round.number(index as usize)) {
            if previous.is_some() && previous == n.checked_sub(1) && last_digit != b'9' {
                last_digit += 1;
            } else {
                let number = match u64::try_from(n) {
                    Ok(short) => digits.format(short),
                    Err(_) => digits.format(n),
                };
                digit_count = number.len();
                line[..digit_count].copy_from_slice(number.as_bytes());
                line[digit_count] = b'\n';
                last_digit = line[digit_count - 1];
            }
            // Copying the whole buffer and cutting it back is faster than a copy of varying length.
            let end = text.len() + digit_count + 1;
            text.extend_from_slice(&line);
            text.truncate(end);
            text[end - 2] = last_digit;
            previous = Some(n);
        }
        text.extend_from_slice(self.format.end_of_input().as_bytes());
        text
    }

    fn right_output(&self, round: &Round, input: &[u32]) -> String {
        let mut text = String::new();
        if !self.format.has_bare_words() {
            for (case, &index) in (1..).zip(input) {
                let index = index as usize;
                self.format.push_line(&mut text, case, round.number(index), round.answer(index));
            }
            return text;
        }
        // Most answers of a proof are no. So each run of them is copied at once, from a long text
        // that holds nothing else.
        let yes_line = format!("{}\n", self.format.word(true));
        let no_line = format!("{}\n", self.format.word(false));
        let no_lines = no_line.repeat(input.len());
        text.reserve(yes_line.len() * input.len());
        let is_yes = |&index: &u32| round.is_yes[index as usize];
        for run in input.split_inclusive(is_yes) {
            let ends_in_yes = run.last().is_some_and(is_yes);
            text += &no_lines[..no_line.len() * (run.len() - usize::from(ends_in_yes))];
            if ends_in_yes {
                text += &yes_line;
            }
        }
        text
    }

    /// The failure of one wrong line of a trial.
    pub(super) fn wrong_answer(&self, round: &Round, trial: &Trial, line: &WrongLine) -> Failure {
        let index = trial.input[line.place] as usize;
        Question::at(round, index, line.place).wrong_answer(
            &round.case(index),
            &line.given,
            &self.format,
        )
    }

    /// The failure that a trial shows by itself. It names a number only for a wrong answer.
    pub(super) fn failure_of(&self, round: &Round, trial: &Trial) -> Option<Failure> {
        let Grade::Broken(fault) = trial.grade else {
            return Some(self.wrong_answer(round, trial, trial.least_wrong(round)?));
        };
        let answers = self.answers(trial);
        let counts = answers_for_numbers(answers.len(), trial.input.len());
        let detail = match trial.outcome.end {
            End::Exited(status) if !status.success() => {
                format!("it ended with {status}{}", stderr::message(&trial.outcome.stderr))
            }
            End::Exited(_) => format!("it gave {counts}"),
            End::TooMuchOutput => {
                format!("it was stopped after {} bytes", trial.outcome.stdout.len())
            }
            End::OutOfTime => {
                let seconds = self.time_limit(trial.input.len()).as_secs_f64();
                format!("it was stopped at the time limit of {seconds} s, with {counts}")
            }
        };
        let failure = Failure::new(fault).with_detail(&detail);
        if fault != Fault::ExtraOutput {
            return Some(failure);
        }
        // The extra line is the first that is no answer to the number in its place.
        let is_answer = |place: usize| {
            let question = Question::at(round, trial.input[place] as usize, place);
            question.is_well_formed(answers[place], &self.format)
        };
        let extra = (0..trial.input.len()).find(|&place| !is_answer(place));
        Some(failure.with_given(answers[extra.unwrap_or(trial.input.len())]))
    }

    /// The failure of a trial on a single number, which is then to blame.
    pub(super) fn failure_alone(&self, round: &Round, trial: &Trial) -> Option<Failure> {
        let failure = self.failure_of(round, trial)?;
        if failure.n.is_some() {
            return Some(failure);
        }
        let index = trial.input[0] as usize;
        let expected = Question::at(round, index, 0).right_line(&self.format);
        let named = Failure::on_case(failure.fault, &round.case(index), expected);
        Some(Failure { given: failure.given, detail: failure.detail, ..named })
    }

    /// Estimates how long the program takes on every number of a range.
    ///
    /// A run on one number gives the time to start the program. Runs on ever more numbers from the
    /// top of the range then give the time for each number.
    pub(super) fn proof_seconds(&self, range: &RangeInclusive<u128>) -> Result<f64> {
        let round_len = proof_round_len(&self.format);
        let per_run =
            if round_len > ROUND_LEN { round_len } else { self.format.per_run().min(round_len) };
        let numbers = (range.end() - range.start() + 1) as f64;
        let start_seconds = self.seconds_on_largest(1, range)?;
        let mut sample_len = 1;
        let mut sample_seconds = 0.0;
        while sample_seconds < ENOUGH_SAMPLE_SECONDS
            && sample_len < per_run
            && ((SAMPLE_GROWTH * sample_len) as f64) < numbers
        {
            sample_len = (SAMPLE_GROWTH * sample_len).min(per_run);
            sample_seconds = (self.seconds_on_largest(sample_len, range)? - start_seconds).max(0.0);
        }
        let runs = (numbers / per_run as f64).ceil();
        Ok(runs * start_seconds + numbers / sample_len as f64 * sample_seconds)
    }

    /// Times the program on the `count` largest numbers of the range, whether or not it is right.
    fn seconds_on_largest(&self, count: usize, range: &RangeInclusive<u128>) -> Result<f64> {
        let last = *range.end();
        let first = last.saturating_sub(count as u128 - 1).max(*range.start());
        let round =
            Round::consecutive(self.format.problem(), Role::Later, first, last, self.run.backend);
        let input = Vec::from_iter(0..round.len() as u32);
        Ok(self.trial_within(&round, input, self.program.time_limit)?.outcome.time.as_secs_f64())
    }
}

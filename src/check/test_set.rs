//! Hard cases as one input and its right output, for use with the user's own judge.

use std::io::{self, Write};

use rand::{RngExt, SeedableRng};
use serde::ser::{Serialize, SerializeSeq, Serializer};

use super::failure::{Failure, Fault};
use super::format_guess::{Sample, fitting_format};
use super::hint::FormatHint;
use super::marking::{Question, answers_for_numbers, answers_in};
use super::round::{Role, Round};
use crate::cases::{Case, Cases, Order, ROUND_LEN, Random, Sequence, check_count, contest_numbers};
use crate::error::{CheckError, Result};
use crate::judge::{FormatOptions, Problem, TextFormat};
use crate::run::Run;

/// The numbers of one input, in a judge's format.
///
/// Serde writes it as an array of the numbers. They are strings if the range exceeds 2^53.
///
/// ```
/// use jimmy::check::{Cases, FormatOptions, Problem, TestSet};
///
/// let mut cases = Cases::new(Problem::Prime);
/// cases.count = Some(100);
/// let set = TestSet::new(&cases, &FormatOptions::default(), jimmy::Run::default())?;
/// let (line, failure) = set.mark(&"No\n".repeat(100)).expect("some are prime");
/// assert_eq!(failure.n, set.numbers().nth(line - 1));
/// # Ok::<(), jimmy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TestSet {
    format: TextFormat,
    /// The largest number that the range allowed.
    max: u128,
    /// The low 64 bits of each number.
    low_words: Vec<u64>,
    /// The high 64 bits of each number. It is empty if `max` is below 2^64, which halves the memory.
    high_words: Vec<u64>,
    probable_primes: u64,
}

/// How many numbers one input has: the count of `cases`, or else as many as one run takes.
pub(super) fn count_per_input(cases: &Cases, format: &TextFormat) -> Result<u64> {
    let count = cases.count.unwrap_or(format.per_run() as u64);
    check_count(count)?;
    match format.options().per_run {
        Some(per_run) if count > per_run => {
            Err(CheckError::CountAbovePerRun { count, per_run }.into())
        }
        _ => Ok(count),
    }
}

impl TestSet {
    /// Takes the strongest cases, up to 10^7, and shuffles them. No number occurs twice.
    ///
    /// The contest problem with no bound, no bases and no numbers of your own is an exception. It gets
    /// the numbers of [`cases`](crate::cases), which may repeat.
    pub fn new(cases: &Cases, options: &FormatOptions, run: Run<'_>) -> Result<Self> {
        let format = TextFormat::new(cases.problem, options)?;
        let mut count = count_per_input(cases, &format)?;
        if cases.count.is_none() && options.per_run.is_none() {
            count = count.max(cases.own.len() as u64);
        }
        let mut set = Self::empty(format, *cases.range()?.end());
        let Cases { problem, min, max, bases, own, seed, .. } = cases;
        if *problem == Problem::Jimmy && min.or(*max).is_none() && bases.is_none() && own.is_empty()
        {
            set.low_words = contest_numbers(count, *seed, run)?;
            return Ok(set);
        }
        set.low_words.reserve_exact(count as usize);
        if set.is_wide() {
            set.high_words.reserve_exact(count as usize);
        }
        for batch in Sequence::new(cases, count, Order::Any, run)? {
            set.extend(&batch?);
        }
        set.shuffle(*seed);
        Ok(set)
    }

    pub(super) fn empty(format: TextFormat, max: u128) -> Self {
        Self { format, max, low_words: Vec::new(), high_words: Vec::new(), probable_primes: 0 }
    }

    /// Whether a number may need more than 64 bits.
    fn is_wide(&self) -> bool {
        self.max > u64::MAX.into()
    }

    pub(super) fn extend(&mut self, cases: &[Case]) {
        for case in cases {
            self.low_words.push(case.n as u64);
            if self.is_wide() {
                self.high_words.push((case.n >> 64) as u64);
            }
            self.probable_primes += u64::from(!case.is_proved());
        }
    }

    /// The shuffle of Fisher and Yates, on both halves of each number.
    fn shuffle(&mut self, seed: u64) {
        let mut rng = Random::seed_from_u64(seed);
        for place in 1..self.low_words.len() {
            let other = rng.random_range(0..=place as u32) as usize;
            self.low_words.swap(place, other);
            if self.is_wide() {
                self.high_words.swap(place, other);
            }
        }
    }

    /// The format of the input and of the answers.
    pub fn format(&self) -> &TextFormat {
        &self.format
    }

    /// The numbers, in the order of the input.
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = u128> + DoubleEndedIterator + Clone {
        self.low_words.iter().enumerate().map(|(index, &low_word)| {
            let high_word = self.high_words.get(index).copied().unwrap_or(0);
            u128::from(high_word) << 64 | u128::from(low_word)
        })
    }

    /// How many of the numbers are taken for primes without a proof. An answer of the contest problem
    /// does not depend on that, so there the count is 0.
    pub fn probable_primes(&self) -> u64 {
        if self.format.problem() == Problem::Jimmy { 0 } else { self.probable_primes }
    }

    /// Writes the input that a program reads.
    pub fn write_input(&self, mut out: impl Write) -> io::Result<()> {
        if self.format.has_count() {
            writeln!(out, "{}", self.low_words.len())?;
        }
        for n in self.numbers() {
            writeln!(out, "{n}")?;
        }
        out.write_all(self.format.end_of_input().as_bytes())
    }

    /// Writes the output of a right program.
    pub fn write_answers(&self, mut out: impl Write) -> io::Result<()> {
        let mut numbers = self.numbers();
        let mut case = 0;
        while numbers.len() > 0 {
            let round = self.round_of(&Vec::from_iter(numbers.by_ref().take(ROUND_LEN)));
            let mut text = String::new();
            for index in 0..round.len() {
                case += 1;
                self.format.push_line(&mut text, case, round.number(index), round.answer(index));
            }
            out.write_all(text.as_bytes())?;
        }
        Ok(())
    }

    /// Some of the numbers, with their right answers.
    pub(super) fn round_of(&self, numbers: &[u128]) -> Round {
        Round::of_cases(self.format.problem(), Role::Listed, Case::each_of(numbers))
    }

    /// Compares a program's output with the right one. It returns the number of the first wrong
    /// line, counted from 1, and what is wrong with that line. It returns `None` if all is right.
    ///
    /// Blank lines and the spaces around an answer do not count.
    pub fn mark(&self, output: &str) -> Option<(usize, Failure)> {
        let format = &self.format;
        let round = self.round_of(&Vec::from_iter(self.numbers()));
        let answers = answers_in(output, round.len(), format);
        let question = |index: usize| Question::at(&round, index, index);
        let both = answers.len().min(round.len());
        let first_wrong = (0..both).find(|&it| !question(it).is_answered_by(answers[it], format));

        let mut failure = match first_wrong {
            None if answers.len() == round.len() => return None,
            Some(index) if answers.len() == round.len() => {
                question(index).wrong_answer(&round.case(index), answers[index], format)
            }
            _ => self.miscounted(&round, &answers, first_wrong),
        };
        failure.hint = self.hint(&round, &answers);
        let line = match answers.get(first_wrong.unwrap_or(both)) {
            Some(answer) => line_of(answer, output),
            None => answers.last().map_or(0, |last| line_of(last, output)) + 1,
        };
        Some((line, failure))
    }

    /// The failure of an output with too few or too many answers. `first_wrong` is the index of the
    /// first answer that differs from the right one, if one does.
    fn miscounted(&self, round: &Round, answers: &[&str], first_wrong: Option<usize>) -> Failure {
        let counts = format!("it gave {}", answers_for_numbers(answers.len(), round.len()));
        let is_short = answers.len() < round.len();
        let fault = if is_short { Fault::MissingOutput } else { Fault::ExtraOutput };
        match first_wrong {
            // One skipped answer shifts all the later ones, and they may be right by chance for a while.
            Some(index) => Failure::new(fault).with_given(answers[index]).with_detail(&format!(
                "{counts}; this is the first that differs, and the fault may lie on an earlier line"
            )),
            None if is_short => {
                let index = answers.len();
                let expected = Question::at(round, index, index).right_line(&self.format);
                let failure = Failure::on_case(fault, &round.case(index), expected);
                Failure { why: None, ..failure.with_detail(&counts) }
            }
            None => Failure::new(fault).with_given(answers[round.len()]).with_detail(&counts),
        }
    }

    /// Other words, or another template, that the answers would fit.
    fn hint(&self, round: &Round, answers: &[&str]) -> Option<FormatHint> {
        if answers.len() != round.len() {
            return None;
        }
        let sample = |(index, &line)| Sample { question: Question::at(round, index, index), line };
        let samples = Vec::from_iter(answers.iter().enumerate().map(sample));
        FormatHint::between(&self.format, &fitting_format(&self.format, &samples)?)
    }
}

/// The line on which `answer` stands, from 1. It must be a slice of `output`.
fn line_of(answer: &str, output: &str) -> usize {
    let before = &output[..answer.as_ptr().addr() - output.as_ptr().addr()];
    1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
}

impl Serialize for TestSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut array = serializer.serialize_seq(Some(self.low_words.len()))?;
        for n in self.numbers() {
            if self.max > 1 << 53 {
                array.serialize_element(itoa::Buffer::new().format(n))?;
            } else {
                array.serialize_element(&(n as u64))?;
            }
        }
        array.end()
    }
}

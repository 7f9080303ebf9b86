//! Compares a program's output with the right one. A check and a test set both mark with this.
//!
//! As on an online judge, blank lines and the spaces around an answer do not count. Neither does the
//! spacing within a list of factors, or whether answers of one word are on lines of their own.

use super::failure::{Failure, Fault};
use super::round::Round;
use crate::arith::is_probable_prime;
use crate::cases::Case;
use crate::judge::{Answer, Problem, TextFormat};
use crate::text::{counted, is_blank, quoted};

/// One number of an input, as its line of output depends on it.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    /// The number's place in the input, from 1.
    pub(super) case: u64,
    pub(super) n: u128,
    /// The right answer.
    pub(super) answer: Answer<'a>,
}

impl<'a> Question<'a> {
    /// The question about the number at `index` of a round. `place` is its place in the input, from 0.
    pub(super) fn at(round: &'a Round, index: usize, place: usize) -> Self {
        Self { case: place as u64 + 1, n: round.number(index), answer: round.answer(index) }
    }

    pub(super) fn right_line(self, format: &TextFormat) -> String {
        format.line(self.case, self.n, self.answer)
    }

    pub(super) fn is_answered_by(self, given: &str, format: &TextFormat) -> bool {
        is_same(format, &self.right_line(format), given)
    }

    /// Whether `given` is an answer in the format, be it right or wrong.
    pub(super) fn is_well_formed(self, given: &str, format: &TextFormat) -> bool {
        match self.answer {
            Answer::Decision(_) => [true, false]
                .iter()
                .any(|&is_yes| given == format.line(self.case, self.n, Answer::Decision(is_yes))),
            Answer::Factors(_) => {
                self.is_answered_by(given, format) || self.numbers_in(given, format).is_some()
            }
        }
    }

    /// The count and the factors of a line, if the line fits the template and they are all numbers.
    fn numbers_in(self, given: &str, format: &TextFormat) -> Option<Vec<u128>> {
        let words = format.answer_in(given, self.case, self.n)?.split_whitespace();
        words.map(|word| word.parse().ok()).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())
    }

    /// The failure of a program that gave a wrong line for this question.
    pub(super) fn wrong_answer(self, case: &Case, given: &str, format: &TextFormat) -> Failure {
        let expected = self.right_line(format);
        if !self.is_well_formed(given, format) {
            let difference = describe_difference(&expected, given);
            let failure = Failure::on_case(Fault::WrongAnswer, case, expected).with_given(given);
            // The line is no answer at all, so the hardness of the number does not explain it.
            return Failure { why: None, ..failure.with_detail(&difference) };
        }
        let mut failure = Failure::on_case(Fault::WrongAnswer, case, expected).with_given(given);
        if let Answer::Factors(_) = self.answer
            && let Some([count, factors @ ..]) = self.numbers_in(given, format).as_deref()
        {
            describe_factors(&mut failure, self.n, *count, factors);
        }
        failure
    }
}

/// Whether a line of output is the expected one.
pub(super) fn is_same(format: &TextFormat, expected: &str, given: &str) -> bool {
    expected == given
        || format.problem() == Problem::Factorize
            && expected.split_whitespace().eq(given.split_whitespace())
}

/// Splits the output for `count` numbers into its answers. Each is a slice of `output`.
///
/// An answer is a line, unless the format's answers are single words and the program put several of
/// them on one line.
pub(super) fn answers_in<'a>(output: &'a str, count: usize, format: &TextFormat) -> Vec<&'a str> {
    let lines = output.split(['\n', '\r']).map(|line| line.trim_matches(is_blank));
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
    let format_words = [format.word(true), format.word(false)];
    if !format.has_bare_words() || format_words.iter().any(|word| word.contains(is_blank)) {
        return lines;
    }
    let words = Vec::from_iter(output.split(is_blank).filter(|word| !word.is_empty()));
    let are_answers = words.len() == count || words.iter().all(|word| format_words.contains(word));
    if are_answers { words } else { lines }
}

/// The words for a wrong number of answers, such as "7 answers for 2000 numbers".
pub(super) fn answers_for_numbers(answers: usize, numbers: usize) -> String {
    format!("{} for {}", counted(answers as u64, "answer"), counted(numbers as u64, "number"))
}

/// Says where two lines first differ.
fn describe_difference(expected: &str, given: &str) -> String {
    let same_chars = expected.chars().zip(given.chars()).take_while(|(a, b)| a == b).count();
    let rest = |line: &str| match String::from_iter(line.chars().skip(same_chars)) {
        rest if rest.is_empty() => "the end of the line".to_owned(),
        rest => quoted(&rest),
    };
    let place = same_chars + 1;
    format!(
        "the line differs from character {place} on: {} in the place of {}",
        rest(given),
        rest(expected)
    )
}

/// Adds what is wrong with a list of factors. If they are the right ones, and only their count or
/// their order is wrong, then the number was not too hard.
fn describe_factors(failure: &mut Failure, n: u128, count: u128, factors: &[u128]) {
    let product = factors.iter().try_fold(1u128, |product, &factor| product.checked_mul(factor));
    if let Some(composite) = factors.iter().find(|&&factor| !is_probable_prime(factor)) {
        failure.add_detail(&format!("{composite} is not prime"));
    } else if product != Some(n) {
        failure.add_detail(&format!("the product of the factors is not {n}"));
    } else {
        failure.why = None;
        if count != factors.len() as u128 {
            failure.add_detail("the factors are right, but their count is not");
        } else if !factors.is_sorted() {
            failure.add_detail("the factors are right, but are not ascending");
        }
    }
}

//! Answers the input of the problem `prime`: a count, and then that many numbers.

use std::io::{Read, Write};
use std::ops::ControlFlow;

use super::batch::is_prime_each;
use crate::error::{Error, JudgeError, NumberFault, Result};
use crate::judge::{Answer, InputWord, Problem, TextFormat, read_words};
use crate::run::Run;

/// Writes a line for each number of `input`, which says whether the number is prime. The `format` must
/// be one of [`Problem::Prime`].
///
/// The numbers are plain digits, from 0 to 2^64-1. Encodings, blanks and comments are as for
/// [`read_words`]. A bad word is an error, and so is a count that differs from the number of numbers. The
/// answers before an error are still written, and `output` is flushed before each wait for more input.
///
/// ```
/// use jimmy::judge::{Problem, TextFormat};
///
/// let mut output = Vec::new();
/// let format = TextFormat::of(Problem::Prime);
/// jimmy::fast_prime::answer("2\n7\n9\n".as_bytes(), &mut output, &format, jimmy::Run::default())?;
/// assert_eq!(output, b"Yes\nNo\n");
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn answer(
    input: impl Read,
    mut output: impl Write,
    format: &TextFormat,
    run: Run<'_>,
) -> Result<()> {
    if format.problem() != Problem::Prime {
        return Err(JudgeError::NotPrimeProblem.into());
    }
    let mut judge = Judge { format, count: None, answered: 0, numbers: Vec::new() };
    read_words(input, |words| {
        run.go_on()?;
        let outcome = judge.read(words);
        output.write_all(judge.answers().as_bytes()).map_err(Error::Output)?;
        output.flush().map_err(Error::Output)?;
        outcome.map(ControlFlow::Continue)
    })?;
    match judge.count {
        Some(count) if judge.answered < count => {
            Err(JudgeError::TooFewNumbers { count, found: judge.answered }.into())
        }
        _ => Ok(()),
    }
}

struct Judge<'a> {
    format: &'a TextFormat,
    /// The count at the start of the input, once it has been read.
    count: Option<u64>,
    answered: u64,
    /// The numbers that have been read, and not yet answered.
    numbers: Vec<u64>,
}

impl Judge<'_> {
    /// Takes in the words, as far as the first that is refused.
    fn read(&mut self, words: &[InputWord<'_>]) -> Result<()> {
        for word in words {
            let n = word.text.parse().map_err(|_| refusal(word))?;
            match self.count {
                None if self.format.has_count() => self.count = Some(n),
                Some(count) if self.answered + self.numbers.len() as u64 == count => {
                    return Err(JudgeError::TooManyNumbers { line: word.line, count }.into());
                }
                _ => self.numbers.push(n),
            }
        }
        Ok(())
    }

    /// The lines that answer the numbers which were read since the last call.
    fn answers(&mut self) -> String {
        let mut text = String::new();
        let verdicts = is_prime_each(&self.numbers);
        for (n, is_prime) in self.numbers.drain(..).zip(verdicts) {
            self.answered += 1;
            self.format.push_line(&mut text, self.answered, n.into(), Answer::Decision(is_prime));
        }
        text
    }
}

/// The error for a word that is no 64-bit number.
fn refusal(word: &InputWord<'_>) -> JudgeError {
    let line = word.line;
    let text = word.text.to_string();
    let digits = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let has_only_digits_and = |mark: char| {
        digits.starts_with(|c: char| c.is_ascii_digit())
            && digits.chars().all(|c| c.is_ascii_digit() || c == mark)
    };
    let fault = if has_only_digits_and('0') {
        NumberFault::OutOfRange
    } else if has_only_digits_and(',') {
        NumberFault::Comma
    } else if has_only_digits_and('.') {
        NumberFault::DecimalPoint
    } else {
        NumberFault::NotANumber
    };
    JudgeError::BadNumber { line, text, fault }
}

//! The question `judge`: answers a contest input. The page has no table of Jimmy numbers, so the
//! library computes each answer.

use std::io::{self, Read};
use std::ops::ControlFlow::{Break, Continue};

use jimmy::error::JudgeError;
use jimmy::{Error, Run, judge};
use serde_json::{Value, json};

use crate::notices::progress_reporter;
use crate::question::{Question, Refusal};

/// Writes the answers to `answers`. If a word is not a valid number, the answers stop before it, and
/// the reply's `faults` says what is wrong with that word.
pub fn judge(question: &Question, answers: &mut Vec<u8>) -> Value {
    let input = &question.long_text[..];
    let reader = ReportingReader { rest: input, total: input.len(), report: &progress_reporter() };
    let table = None;
    let fault = judge::answer(table, reader, &mut *answers, Run::default()).err();
    let answer_count = answers.iter().filter(|&&byte| byte == b'\n').count();
    // The word after the last answered number, if there is one, is the -1.
    let ignored_from = if fault.is_none() { line_of_word(input, answer_count + 1) } else { None };
    json!({
        "answers": answer_count,
        "ignoredFrom": ignored_from,
        "hasComments": fault.is_none() && ignored_from.is_none() && input.contains(&b'#'),
        "faults": Vec::from_iter(fault.map(Refusal::of("input"))),
    })
}

/// The number of the line that holds word `index` of `input`, or `None` if the input ends before that
/// word. Words are counted from 0, and lines from 1.
fn line_of_word(input: &[u8], mut index: usize) -> Option<u64> {
    let mut found = None;
    let outcome = judge::read_words(input, |words| {
        if let Some(word) = words.get(index) {
            found = Some(word.line);
            return Ok::<_, Error>(Break(()));
        }
        index -= words.len();
        Ok(Continue(()))
    });
    match outcome {
        // A word that is too long to be read is still a word.
        Err(Error::Judge(JudgeError::BadNumber { line, .. })) => Some(line),
        _ => found,
    }
}

/// Reads a text, and reports which fraction of it was read before each call.
struct ReportingReader<'a> {
    rest: &'a [u8],
    total: usize,
    report: &'a dyn Fn(f64),
}

impl Read for ReportingReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.report)(1.0 - self.rest.len() as f64 / self.total.max(1) as f64);
        self.rest.read(buffer)
    }
}

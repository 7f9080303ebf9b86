//! Writes the answers to a piece of input. A number's digits are copied, not formatted.

use super::parse::{Batch, Parser, SLACK, Stop};
use crate::table::{BATCH, Table};
use crate::{Result, is_jimmy};

/// No and yes, padded to one size so that copying either is the same few instructions.
const VERDICTS: [(&[u8; 24], usize); 2] =
    [(b" is not a Jimmy-number\n ", 23), (b" is a Jimmy-number\n     ", 19)];
/// Room for one answer's padded copies.
const LINE_ROOM: usize = SLACK + 24;

/// A reusable buffer of answer lines.
#[derive(Default)]
pub(super) struct Answers {
    buffer: Vec<u8>,
    len: usize,
}

impl Answers {
    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    /// Replaces the text with the answers to all that `parser` yields.
    pub(super) fn fill(&mut self, parser: &mut Parser<'_>, table: Option<&Table>) -> Result<Stop> {
        self.len = 0;
        let (mut batch, mut verdicts) = (Batch::EMPTY, [false; BATCH]);
        loop {
            let stop = parser.next_batch(&mut batch);
            let numbers = &batch.numbers[..batch.len];
            match table.map(|table| table.contains_each(numbers, &mut verdicts)) {
                None => verdicts.iter_mut().zip(numbers).for_each(|(verdict, &n)| *verdict = is_jimmy(n)),
                Some(Ok(())) => {}
                Some(Err((answered, error))) => {
                    self.append(parser.text, &batch.digits[..answered], &verdicts);
                    return Err(error);
                }
            }
            self.append(parser.text, &batch.digits[..batch.len], &verdicts);
            if let Some(stop) = stop {
                return Ok(stop);
            }
        }
    }

    fn append(&mut self, text: &[u8], digits: &[(u32, u32)], verdicts: &[bool]) {
        let mut len = self.len;
        self.buffer.resize(self.buffer.len().max(len + digits.len() * LINE_ROOM), 0);
        let buffer = &mut self.buffer[..];
        for (&(start, digit_count), &verdict) in digits.iter().zip(verdicts) {
            let (digit_count, line) = (digit_count as usize % SLACK, &mut buffer[len..len + LINE_ROOM]);
            let (words, words_len) = VERDICTS[usize::from(verdict)];
            line[..SLACK].copy_from_slice(&text[start as usize..][..SLACK]);
            line[digit_count..][..words.len()].copy_from_slice(words);
            len += digit_count + words_len;
        }
        self.len = len;
    }
}

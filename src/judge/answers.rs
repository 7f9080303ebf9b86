//! Writes the answers to a piece of input. A number's digits are copied, not formatted.

use super::parse::{Batch, Parser, SLACK, Stop};
use crate::error::Result;
use crate::simd::{Backend, ByteKernel, Digits};
use crate::table::{Table, look_up};

/// No and yes, padded to one size so that copying either is the same few instructions.
const VERDICTS: [(&[u8; 32], usize); 2] =
    [(b" is not a Jimmy-number\n         ", 23), (b" is a Jimmy-number\n             ", 19)];
/// Room for one answer's padded copies.
const LINE_ROOM: usize = SLACK + 32;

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
    pub(super) fn fill(
        &mut self,
        backend: Backend,
        parser: &mut Parser<'_>,
        table: Option<&Table>,
    ) -> Result<Stop> {
        backend.run_on_bytes(Fill(self, parser, table))
    }

    #[inline(always)]
    fn fill_with(
        &mut self,
        digits: impl Digits,
        parser: &mut Parser<'_>,
        table: Option<&Table>,
    ) -> Result<Stop> {
        let (text, prober) = (parser.text, table.map(Table::prober).unwrap_or_default());
        let mut batch = Batch::new(prober);
        let mut len = 0;
        loop {
            let stop = parser.next_batch(digits, &mut batch);
            self.buffer.resize(self.buffer.len().max(len + batch.questions().len() * LINE_ROOM), 0);
            let buffer = &mut self.buffer[..];
            for question in batch.questions() {
                let verdict = match prober.finish(question.probe) {
                    Some(verdict) => verdict,
                    None => look_up(table, question.number).inspect_err(|_| self.len = len)?,
                };
                let (words, words_len) = VERDICTS[usize::from(verdict)];
                let digit_count = question.digit_count as usize % SLACK;
                let line = &mut buffer[len..len + LINE_ROOM];
                line[..SLACK].copy_from_slice(&text[question.start as usize..][..SLACK]);
                line[digit_count..][..words.len()].copy_from_slice(words);
                len += digit_count + words_len;
            }
            if let Some(stop) = stop {
                self.len = len;
                return Ok(stop);
            }
        }
    }
}

struct Fill<'a, 'text>(&'a mut Answers, &'a mut Parser<'text>, Option<&'a Table>);

impl ByteKernel for Fill<'_, '_> {
    type Output = Result<Stop>;

    #[inline(always)]
    fn run(self, digits: impl Digits) -> Result<Stop> {
        self.0.fill_with(digits, self.1, self.2)
    }
}

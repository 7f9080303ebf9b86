//! Judges input as it arrives. A large read is cut at line ends and shared among threads.

use std::io::{self, Read, Write};

use rayon::prelude::*;

use super::answers::Answers;
use super::parse::{Context, LONGEST_WORD, Parser, Stop, is_space, leading_blank};
use crate::error::{Error, Result};
use crate::files::decoded;
use crate::run::Run;
use crate::table::{Table, guarded};

/// The most input that is read at once.
const READ_BYTES: usize = 1 << 20;
/// Input for one thread at a time: with its answers it fits the second-level cache.
const PIECE_BYTES: usize = 64 << 10;

/// Answers each number of `input` until -1 or its end: from `table` as far as that goes,
/// and otherwise by the live test, which also takes over if the table's file is touched.
///
/// Memory is bounded, and `output` is flushed before each wait for input. After an error,
/// the answers before its cause have been written.
pub fn answer(
    table: Option<&Table>,
    input: impl Read,
    output: impl Write,
    run: Run<'_>,
) -> Result<()> {
    answer_rest(table, decoded(ShortFirstLine { input, bytes_seen: 0 }), 0, output, run)
}

/// The same for UTF-8 that follows `lines` whole lines.
pub(super) fn answer_rest(
    table: Option<&Table>,
    mut input: impl Read,
    mut lines: u64,
    mut output: impl Write,
    run: Run<'_>,
) -> Result<()> {
    let mut buffer = vec![0; READ_BYTES];
    let mut answers: Vec<Answers> = Vec::new();
    let (mut held, mut context) = (0, Context::default());
    loop {
        run.go_on()?;
        let count = match input.read(&mut buffer[held..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            outcome => outcome.map_err(Error::Input)?,
        };
        let filled = held + count;
        let end = if count == 0 { filled } else { end_of_whole_words(&buffer[..filled]) };

        let (parsers, stops) = guarded(table, |table| {
            let mut parsers = parsers(&buffer, end, context);
            let stops = answer_each(&mut parsers, &mut answers, table, run);
            (parsers, stops)
        });
        for ((parser, answers), stop) in parsers.iter().zip(&answers).zip(stops) {
            output
                .write_all(answers.text())
                .and_then(|()| output.flush())
                .map_err(Error::Output)?;
            (lines, context) = (lines + parser.lines(), parser.context());
            match stop? {
                Stop::EndOfPiece => {}
                Stop::Terminator => return Ok(()),
                Stop::BadWord { text, fault } => {
                    return Err(Error::BadNumber { line: lines + 1, text, fault });
                }
            }
        }
        if count == 0 {
            return Ok(());
        }
        buffer.copy_within(end..filled, 0);
        held = filled - end;
    }
}

fn answer_each(
    parsers: &mut [Parser<'_>],
    answers: &mut Vec<Answers>,
    table: Option<&Table>,
    run: Run<'_>,
) -> Vec<Result<Stop>> {
    answers.resize_with(answers.len().max(parsers.len()), Answers::default);
    let work = |(parser, answers): (&mut Parser<'_>, &mut Answers)| {
        answers.fill(run.backend, parser, table)
    };
    if parsers.len() <= 2 {
        return parsers.iter_mut().zip(answers).map(work).collect();
    }
    run.need_threads();
    parsers.par_iter_mut().zip(answers).map(work).collect()
}

/// The last word may go on in the next read, unless it is too long to be a number already.
fn end_of_whole_words(text: &[u8]) -> usize {
    // The blank before the longest word, and the start of one after it, take up to three bytes each.
    let mut recent = (0..text.len()).rev().take(LONGEST_WORD + 6);
    let after_blank = recent.find_map(|at| Some(at + leading_blank(&text[at..])?));
    after_blank.unwrap_or(if text.len() < LONGEST_WORD + 6 { 0 } else { text.len() })
}

/// Cuts `buffer[..end]` after line feeds, where a parser needs nothing from the one before.
fn parsers(buffer: &[u8], end: usize, mut context: Context) -> Vec<Parser<'_>> {
    let (mut parsers, mut start) = (Vec::new(), 0);
    while start < end {
        let least = end.min(start + PIECE_BYTES);
        let cut = buffer[least..end]
            .iter()
            .position(|&byte| byte == b'\n')
            .map_or(end, |at| least + at + 1);
        parsers.push(Parser::new(&buffer[start..cut], std::mem::take(&mut context)));
        start = cut;
    }
    parsers
}

/// The decoder waits for three bytes before it yields any, so a typed "7" and its line
/// feed would go unanswered. This pads so short a first line with a space.
struct ShortFirstLine<R> {
    input: R,
    bytes_seen: usize,
}

impl<R: Read> Read for ShortFirstLine<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut count = self.input.read(buffer)?;
        self.bytes_seen = self.bytes_seen.saturating_add(count);
        if self.bytes_seen == 2 && (1..buffer.len()).contains(&count) && is_space(buffer[count - 1])
        {
            buffer[count] = b' ';
            if buffer[count - 1] == b'\r' {
                // The space must not come between this and its line feed.
                buffer.swap(count - 1, count);
            }
            count += 1;
        }
        Ok(count)
    }
}

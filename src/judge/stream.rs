//! Judges input as it arrives. A large read is cut at line ends and shared among threads.

use std::io::{Read, Write};
use std::ops::ControlFlow::Break;

use rayon::prelude::*;

use super::answers::Piece;
use super::ends::{Flow, Sink, Source, or_end, source};
use super::parse::{Context, LONGEST_WORD, leading_blank};
use crate::error::Result;
use crate::run::Run;
use crate::table::Table;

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
    let (mut source, mut sink) = (source(input), Sink::new(output));
    let mut buffer = vec![0; READ_BYTES];
    loop {
        if let Break(outcome) = answer_one_read(table, (&mut source, &mut sink), &mut buffer, run) {
            return outcome;
        }
    }
}

/// Returns how many bytes were read.
pub(super) fn answer_one_read(
    table: Option<&Table>,
    (source, sink): (&mut Source<impl Read>, &mut Sink<impl Write>),
    buffer: &mut [u8],
    run: Run<'_>,
) -> Flow<usize> {
    let (text, count) = or_end(run.go_on().and_then(|()| source.read(buffer)))?;
    if count == 0 {
        answer_text(table, text, sink, run)?;
        return Break(Ok(()));
    }
    answer_whole_words(table, text, (source, sink), run).map_continue(|()| count)
}

/// Gives the last word back to the source, if that may go on.
pub(super) fn answer_whole_words(
    table: Option<&Table>,
    text: &[u8],
    (source, sink): (&mut Source<impl Read>, &mut Sink<impl Write>),
    run: Run<'_>,
) -> Flow {
    let (whole, rest) = text.split_at(end_of_whole_words(text));
    source.held.extend(rest);
    answer_text(table, whole, sink, run)
}

fn answer_text(
    table: Option<&Table>,
    text: &[u8],
    sink: &mut Sink<impl Write>,
    run: Run<'_>,
) -> Flow {
    let pieces = pieces(text, sink.context);
    sink.spare.resize(sink.spare.len().max(pieces.len()), Vec::new());
    let answers = sink.spare.split_off(sink.spare.len() - pieces.len());
    let answer = |(piece, answers)| Piece::answer(piece, answers, table, run.backend);
    let answered: Vec<Piece> = if pieces.len() <= 2 {
        pieces.into_iter().zip(answers).map(answer).collect()
    } else {
        run.need_threads();
        pieces.into_par_iter().zip(answers).map(answer).collect()
    };
    answered.into_iter().try_for_each(|piece| sink.write(piece))
}

/// The last word may go on in the next read, unless it is too long to be a number already.
fn end_of_whole_words(text: &[u8]) -> usize {
    // The blank before the longest word, and the start of one after it, take up to three bytes each.
    let mut recent = (0..text.len()).rev().take(LONGEST_WORD + 6);
    let after_blank = recent.find_map(|at| Some(at + leading_blank(&text[at..])?));
    after_blank.unwrap_or(if text.len() < LONGEST_WORD + 6 { 0 } else { text.len() })
}

/// Cuts the text after line feeds, where a parser needs nothing from the one before.
fn pieces(mut text: &[u8], mut context: Context) -> Vec<(&[u8], Context)> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let least = text.len().min(PIECE_BYTES);
        let line_end = text[least..].iter().position(|&byte| byte == b'\n');
        let (piece, rest) = text.split_at(line_end.map_or(text.len(), |at| least + at + 1));
        pieces.push((piece, std::mem::take(&mut context)));
        text = rest;
    }
    pieces
}

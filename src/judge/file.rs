//! Judges a long file, of which each thread reads and answers pieces of its own.
//!
//! Nothing then waits for a read, and a piece never moves to another core's cache. At the first
//! piece that holds more than whole lines of numbers, such as the -1, the stream takes over.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use rayon::prelude::*;

use super::answers::Answers;
use super::parse::{Context, Parser, Stop};
use super::stream::{answer, answer_rest};
use crate::error::{Error, Result};
use crate::run::{Run, locked};
use crate::table::{Table, guarded};

/// With its answers, a piece fits the second-level cache.
const PIECE_BYTES: usize = 96 << 10;
/// A piece goes on to its line's end, which must come within this.
const OVERHANG: usize = 1 << 10;
/// A shorter file is not worth starting threads for.
const LONG_FILE_BYTES: u64 = 3 * PIECE_BYTES as u64;

/// [`answer`] for a file, from its current position. A long one is answered faster this way.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("input.txt");
/// std::fs::write(&path, "341\n-1\n")?;
/// let (input, mut output) = (std::fs::File::open(&path)?, Vec::new());
/// jimmy::judge::answer_file(None, &input, &mut output, jimmy::Run::default())?;
/// assert_eq!(output, b"341 is a Jimmy-number\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn answer_file(
    table: Option<&Table>,
    mut file: &File,
    mut output: impl Write + Send,
    run: Run<'_>,
) -> Result<()> {
    if !file.metadata().is_ok_and(|found| found.is_file() && found.len() >= LONG_FILE_BYTES) {
        return answer(table, file, output, run);
    }
    let start = file.stream_position().map_err(Error::Input)?;
    let queue = Mutex::new(Queue::new(&mut output));
    let (next_index, has_moved) = (AtomicU64::new(0), Condvar::new());
    run.need_threads();
    let threads = rayon::current_num_threads();
    (0..threads).into_par_iter().for_each(|_| {
        let (mut buffer, mut answers) = (vec![0; PIECE_BYTES + OVERHANG], Answers::default());
        loop {
            let index = next_index.fetch_add(1, Relaxed);
            let text = read_lines(file, start, index, &mut buffer).filter(|_| !run.is_stopped());
            let piece = text.and_then(|text| Piece::answer(text, answers, table, run));
            let mut queue = locked(&queue);
            queue.hand_in(index, piece);
            has_moved.notify_all();
            let is_far_ahead =
                |queue: &mut Queue<_>| !queue.is_over && queue.early.len() > 2 * threads;
            queue =
                has_moved.wait_while(queue, is_far_ahead).unwrap_or_else(PoisonError::into_inner);
            if queue.is_over {
                return;
            }
            answers = queue.spare.pop().unwrap_or_default();
        }
    });
    let Queue { bytes, lines, outcome, .. } =
        queue.into_inner().unwrap_or_else(PoisonError::into_inner);
    outcome.map_err(Error::Output)?;
    file.seek(SeekFrom::Start(start + bytes)).map_err(Error::Input)?;
    if bytes == 0 {
        // It may be UTF-16.
        return answer(table, file, output, run);
    }
    answer_rest(table, file, lines, output, run)
}

/// The lines after the first line feed of this piece, up to the first of the next.
/// Any failure is left for the stream to meet again.
fn read_lines<'a>(file: &File, start: u64, index: u64, buffer: &'a mut [u8]) -> Option<&'a [u8]> {
    let offset = start + index * PIECE_BYTES as u64;
    #[cfg(unix)]
    let count = std::os::unix::fs::FileExt::read_at(file, buffer, offset).ok()?;
    #[cfg(windows)]
    let count = std::os::windows::fs::FileExt::seek_read(file, buffer, offset).ok()?;
    let line_after = |from: usize| {
        Some(from + 1 + buffer.get(from..count)?.iter().position(|&byte| byte == b'\n')?)
    };
    Some(&buffer[if index == 0 { 0 } else { line_after(0)? }..line_after(PIECE_BYTES)?])
}

struct Piece {
    answers: Answers,
    bytes: u64,
    lines: u64,
}

impl Piece {
    fn answer(
        text: &[u8],
        mut answers: Answers,
        table: Option<&Table>,
        run: Run<'_>,
    ) -> Option<Self> {
        let lines = guarded(table, |table| {
            let mut parser = Parser::new(text, Context::default());
            let stop = answers.fill(run.backend, &mut parser, table);
            matches!(stop, Ok(Stop::EndOfPiece)).then(|| parser.lines())
        })?;
        Some(Self { answers, bytes: text.len() as u64, lines })
    }
}

/// Writes pieces in their order, up to the first that has no answers.
struct Queue<W> {
    output: W,
    next_index: u64,
    /// Those that came before their turn.
    early: BTreeMap<u64, Option<Piece>>,
    spare: Vec<Answers>,
    /// How much of the input has been answered.
    bytes: u64,
    lines: u64,
    outcome: io::Result<()>,
    is_over: bool,
}

impl<W: Write> Queue<W> {
    fn new(output: W) -> Self {
        let (early, spare, outcome) = (BTreeMap::new(), Vec::new(), Ok(()));
        Self { output, next_index: 0, early, spare, bytes: 0, lines: 0, outcome, is_over: false }
    }

    fn hand_in(&mut self, index: u64, piece: Option<Piece>) {
        self.early.insert(index, piece);
        while !self.is_over
            && let Some(piece) = self.early.remove(&self.next_index)
        {
            let Some(Piece { answers, bytes, lines }) = piece else {
                self.is_over = true;
                return;
            };
            self.outcome = self.output.write_all(answers.text()).and_then(|()| self.output.flush());
            self.is_over = self.outcome.is_err();
            (self.bytes, self.lines) = (self.bytes + bytes, self.lines + lines);
            self.next_index += 1;
            self.spare.push(answers);
        }
    }
}

//! Judges a file or a pipe, with reading, answering and writing overlapped.
//!
//! The judge starts on one thread, as in `stream.rs`. Once the input has proved to be long, several
//! threads take turns at reading a piece, and each answers the piece that it read. So a piece's text
//! never moves to another core's cache. The threads stop before any read that could wait, and the
//! calling thread then goes on alone.

use std::fs::File;
use std::io::{Read, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;

use super::piece::Piece;
use super::queue::WriteQueue;
use super::reader::{TextReader, text_reader};
use super::scan::{LONGEST_WORD, ScanState};
use super::stream::Pipeline;
use super::writer::{AnswerWriter, Flow};
use crate::error::{Error, Result};
use crate::run::{Run, locked};
use crate::table::Table;

/// How much input is read in small pieces at first. This covers the contest problem's 2,000 numbers.
const SHORT_INPUT_BYTES: usize = 32 << 10;
/// The length of those small pieces. They all reuse the same few pages of memory, which saves more in
/// page faults than the extra reads cost. The length must exceed the text that one read can leave to the
/// next, which is a little over [`LONGEST_WORD`].
const SHORT_PIECE_BYTES: usize = 8 << 10;
/// The most input that a thread takes from a pipe at a time. Answers are usually 3.25 times as long as
/// their input, so the answers to two such pieces fit an output pipe of 1 MiB.
const PIPE_PIECE_BYTES: usize = 128 << 10;
/// The most input that a thread takes from a file at a time. A longer piece makes a longer write of
/// answers, which costs the system less for each byte.
const FILE_PIECE_BYTES: usize = 256 << 10;
/// Only one thread can write at a time, so more threads than this would just wait.
const MOST_THREADS: usize = 8;
/// The total input after which other threads are worth starting.
const LONG_INPUT_BYTES: usize = 256 << 10;
/// The shortest read after which other threads are worth waking. After a shorter read, little more
/// input is likely to be ready.
const LONG_READ_BYTES: usize = 32 << 10;

/// Answers each number of a pipe, or of a file from its current position. The output is that of
/// [`answer`](super::answer), but long input is answered faster. If `table` is `None`, each answer is
/// computed by a modular power.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("input.txt");
/// std::fs::write(&path, "341\n-1\n")?;
/// let input = std::fs::File::open(&path)?;
/// let mut output = Vec::new();
/// jimmy::judge::answer_file(None, &input, &mut output, jimmy::Run::default())?;
/// assert_eq!(output, b"341 is a Jimmy-number\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn answer_file(
    table: Option<&Table>,
    file: &File,
    mut output: impl Write + Send,
    run: Run<'_>,
) -> Result<()> {
    answer_file_to(table, file, &mut output, run)
}

fn answer_file_to(
    table: Option<&Table>,
    file: &File,
    output: &mut (dyn Write + Send),
    run: Run<'_>,
) -> Result<()> {
    let mut pipeline =
        Pipeline { reader: text_reader(file), writer: AnswerWriter::new(output), table, run };
    let mut buffer = vec![0; SHORT_PIECE_BYTES];
    let mut total_bytes = 0usize;
    let mut answer_some = || {
        if total_bytes >= SHORT_INPUT_BYTES {
            buffer.resize(PIPE_PIECE_BYTES, 0);
        }
        let new_bytes = pipeline.answer_one_read(&mut buffer)?;
        total_bytes = total_bytes.saturating_add(new_bytes);
        if total_bytes < LONG_INPUT_BYTES || new_bytes < LONG_READ_BYTES {
            return Continue(());
        }
        answer_what_is_ready(&mut pipeline, file)?;
        // The threads answer only whole lines, so they may leave some text, such as `54 10`. The next
        // read could wait, so the complete word 54 is answered now.
        let unfinished_line = pipeline.reader.take_held();
        pipeline.answer_whole_words(&unfinished_line)
    };
    loop {
        if let Break(outcome) = answer_some() {
            return outcome;
        }
    }
}

/// Answers whole lines on several threads, for as long as `file` can be read without waiting. All
/// their answers are written before this returns.
fn answer_what_is_ready(
    pipeline: &mut Pipeline<'_, impl Read + Send, impl Write + Send>,
    file: &File,
) -> Flow {
    let table = pipeline.table;
    let run = pipeline.run;
    run.need_threads();
    let is_regular_file = file.metadata().is_ok_and(|found| found.is_file());
    let piece_bytes = if is_regular_file { FILE_PIECE_BYTES } else { PIPE_PIECE_BYTES };
    let pieces = Mutex::new(PieceReader {
        reader: &mut pipeline.reader,
        file,
        next_index: 0,
        state: pipeline.writer.state,
        has_stopped: false,
        error: None,
    });
    let queue = WriteQueue::new(&mut pipeline.writer);
    let work = || {
        let mut buffer = vec![0; piece_bytes];
        while let Some(answers) = queue.wait_for_room()
            && !run.is_stopped()
        {
            let Some((index, piece)) = locked(&pieces).next_piece(&mut buffer) else { return };
            queue.hand_in(index, piece.answer(answers, table, run.backend));
        }
    };
    rayon::in_place_scope(|scope| {
        for _ in 1..rayon::current_num_threads().min(MOST_THREADS) {
            scope.spawn(|_| queue.take_part(work));
        }
        queue.take_part(work);
    });
    queue.finish()?;
    match locked(&pieces).error.take() {
        Some(error) => Break(Err(error)),
        None => Continue(()),
    }
}

/// Reads numbered pieces of whole lines, for the threads that share it.
struct PieceReader<'a, R> {
    reader: &'a mut TextReader<R>,
    /// The file that `reader` reads.
    file: &'a File,
    next_index: u64,
    /// The scanner's state at the start of the next piece.
    state: ScanState,
    /// Whether this reader gives no more pieces. Any further input is left to the calling thread.
    has_stopped: bool,
    /// A failed read. It is reported after the answers to the earlier pieces are written.
    error: Option<Error>,
}

impl<R: Read> PieceReader<'_, R> {
    /// Reads the next piece into `buffer`, and returns it with its index. Returns `None` if the read
    /// would wait, or if it fails. A piece is the last one if it has no whole line, as at the end of the
    /// input, or if it leaves a very long line unfinished. Every later call returns `None`.
    fn next_piece<'a>(&mut self, buffer: &'a mut [u8]) -> Option<(u64, Piece<'a>)> {
        if self.has_stopped || !is_ready(self.file) {
            self.has_stopped = true;
            return None;
        }
        let text = match self.reader.read(buffer) {
            Ok(read) => read.text,
            Err(error) => {
                self.error = Some(error);
                self.has_stopped = true;
                return None;
            }
        };
        let end = text.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let (lines, unfinished_line) = text.split_at(end);
        self.reader.hold_back(unfinished_line);
        // A very long line could fill the buffer. The calling thread can cut it between words.
        self.has_stopped = lines.is_empty() || unfinished_line.len() > LONGEST_WORD;

        let index = self.next_index;
        let piece = Piece { text: lines, state: self.state };
        self.next_index += 1;
        // The next piece starts on a new line, where the scanner remembers nothing.
        self.state = ScanState::default();
        Some((index, piece))
    }
}

/// Whether a read would return at once.
///
/// An empty pipe gets a millisecond to fill. Its writer may just be waiting for a core, and stopping
/// and restarting the threads would cost more than that wait.
#[cfg(unix)]
fn is_ready(file: &File) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let one_millisecond = Timespec { tv_sec: 0, tv_nsec: 1_000_000 };
    poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&one_millisecond)) == Ok(1)
}

/// Whether a read would return at once. On Windows that is known only of a file with bytes left.
#[cfg(windows)]
fn is_ready(mut file: &File) -> bool {
    let Ok(position) = std::io::Seek::stream_position(&mut file) else { return false };
    file.metadata().is_ok_and(|found| position < found.len())
}

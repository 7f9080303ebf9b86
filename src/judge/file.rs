//! Judges a file or a pipe. While much input is ready, the threads take turns at reading a piece,
//! and each answers its own. Reading, answering and writing then overlap, and a piece's text never
//! moves to another core's cache.

use std::fs::File;
use std::io::{Read, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;

use super::answers::Piece;
use super::ends::{Flow, Sink, Source, or_end, source};
use super::parse::{Context, LONGEST_WORD};
use super::queue::Queue;
use super::stream::{answer_one_read, answer_whole_words};
use crate::error::{Error, Result};
use crate::run::{Run, locked};
use crate::table::Table;

/// The most input that a thread takes from a pipe at a time: two pieces' answers fit a pipe of 1 MiB.
/// From a file it takes twice as much, since longer writes cost the system less.
const PIECE_BYTES: usize = 128 << 10;
/// Only one thread can write at a time, so more than this would just wait.
const MOST_THREADS: usize = 8;
/// Threads are worth starting after so much input, and waking after a read of so much.
const LONG_INPUT_BYTES: usize = 256 << 10;
const LONG_READ_BYTES: usize = 32 << 10;

/// [`answer`](super::answer) for a file, from its current position, or for a pipe. Long input is
/// answered faster this way.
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
    file: &File,
    output: impl Write + Send,
    run: Run<'_>,
) -> Result<()> {
    let (mut source, mut sink) = (source(file), Sink::new(output));
    let mut buffer = vec![0; PIECE_BYTES];
    let mut total = 0usize;
    let mut answer_some = || {
        let count = answer_one_read(table, (&mut source, &mut sink), &mut buffer, run)?;
        total = total.saturating_add(count);
        if total < LONG_INPUT_BYTES || count < LONG_READ_BYTES {
            return Continue(());
        }
        answer_what_is_ready(table, file, (&mut source, &mut sink), run)?;
        // The start of a line may hold whole numbers, which must not wait for more input either.
        let rest = std::mem::take(&mut source.held);
        answer_whole_words(table, &rest, (&mut source, &mut sink), run)
    };
    loop {
        if let Break(outcome) = answer_some() {
            return outcome;
        }
    }
}

/// Ends before any read that could wait, so every answer is written by then.
fn answer_what_is_ready(
    table: Option<&Table>,
    file: &File,
    (source, sink): (&mut Source<impl Read + Send>, &mut Sink<impl Write + Send>),
    run: Run<'_>,
) -> Flow {
    run.need_threads();
    let reader = Mutex::new(Reader { source, next: Some((0, sink.context)), error: None });
    let queue = Queue::new(sink);
    let is_file = file.metadata().is_ok_and(|found| found.is_file());
    let work = || {
        let mut buffer = vec![0; PIECE_BYTES << u32::from(is_file)];
        while let Some(answers) = queue.spare().filter(|_| !run.is_stopped()) {
            let Some((index, piece)) = locked(&reader).next_piece(file, &mut buffer) else {
                return;
            };
            queue.hand_in(index, Piece::answer(piece, answers, table, run.backend));
        }
    };
    rayon::in_place_scope(|scope| {
        (1..rayon::current_num_threads().min(MOST_THREADS))
            .for_each(|_| scope.spawn(|_| queue.take_part(work)));
        queue.take_part(work);
    });
    queue.finish()?;
    or_end(locked(&reader).error.take().map_or(Ok(()), Err))
}

struct Reader<'a, R> {
    source: &'a mut Source<R>,
    /// The next piece's index and what it inherits, until the reading has ended.
    next: Option<(u64, Context)>,
    error: Option<Error>,
}

impl<R: Read> Reader<'_, R> {
    /// Whole lines, if some are ready.
    fn next_piece<'a>(
        &mut self,
        file: &File,
        buffer: &'a mut [u8],
    ) -> Option<(u64, (&'a [u8], Context))> {
        let (index, context) = self.next.take().filter(|_| is_ready(file))?;
        let (text, _) = self.source.read(buffer).map_err(|error| self.error = Some(error)).ok()?;
        let end = text.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let (lines, rest) = text.split_at(end);
        self.source.held.extend(rest);
        self.next =
            (end > 0 && rest.len() <= LONGEST_WORD).then_some((index + 1, Context::default()));
        Some((index, (lines, context)))
    }
}

/// Whether a read would return at once. An empty pipe gets a millisecond to fill: its writer may just
/// be waiting for a core, and stopping and restarting our threads costs more than that wait.
fn is_ready(file: &File) -> bool {
    #[cfg(unix)]
    {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        let patience = Timespec { tv_sec: 0, tv_nsec: 1_000_000 };
        poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&patience)) == Ok(1)
    }
    #[cfg(windows)]
    std::io::Seek::stream_position(&mut &*file)
        .is_ok_and(|position| file.metadata().is_ok_and(|found| position < found.len()))
}

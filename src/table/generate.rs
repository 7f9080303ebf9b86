//! Writes a table.
//!
//! The sieve keeps one byte for 30 numbers, just as the file does. So a sieved segment is already the
//! file's content, once the bits of its pseudoprimes are set. Each thread counts, checksums and writes
//! its own segment while that is still in the cache.
//!
//! The bitmap is written first, then the directory and the pseudoprime list. The header comes last,
//! because it holds the totals.

use std::fs::File;
use std::io::{self, BufWriter, IoSlice, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, mpsc};
use std::{thread, vec};

use super::format::{BLOCK_BYTES, BLOCK_SPAN, Entry, HEADER_BYTES, Header, Info};
use crate::error::{Error, Result};
use crate::files::atomic;
use crate::limits::MAX_LIMIT;
use crate::pseudoprime::Search;
use crate::run::{Run, locked, map_in_parallel};
use crate::sieve::Sieve;
use crate::sieve::wheel::{self, BITS_UP_TO, SPAN, WHEEL_PRIMES};
use crate::simd::Backend;

/// The size of a write, and its alignment in the file. It is the size of a huge page on x86-64. Linux
/// can then cache the file in huge pages, and a reader takes only one page fault for each.
const WRITE_BYTES: usize = 2 << 20;
/// The size of the last few writes. They are smaller, so that the threads end together and the last
/// sync is short.
const LAST_WRITE_BYTES: usize = WRITE_BYTES / 4;

/// Sieves every Jimmy number up to `limit` into a table. The limit is from 1 to [`MAX_LIMIT`].
///
/// The file at `path` is replaced atomically and synced, and its folder is made if need be. After an
/// error or a stop, the old file is still there. The table's bytes depend on the limit alone.
pub fn generate(path: impl AsRef<Path>, limit: u64, run: Run<'_>) -> Result<Info> {
    generate_file(path.as_ref(), limit, run)
}

fn generate_file(path: &Path, limit: u64, run: Run<'_>) -> Result<Info> {
    Error::check_range("the limit", limit, 1..=MAX_LIMIT)?;
    let write = || -> io::Result<Info> {
        let file = atomic::create(path)?;
        let info = write_table(file.as_file(), limit, run)?;
        file.commit()?;
        Ok(info)
    };
    write().map_err(|cause| cause.downcast().unwrap_or_else(Error::file("write the table", path)))
}

/// Sieves every Jimmy number up to `limit`, and writes the table's bytes to `out`, such as a pipe.
///
/// The header comes first in a table and is known last. So the table is made in a temporary file, and
/// `out` gets a copy when it is finished.
#[cfg(not(target_family = "wasm"))]
pub fn generate_to_writer(out: &mut dyn Write, limit: u64, run: Run<'_>) -> Result<Info> {
    Error::check_range("the limit", limit, 1..=MAX_LIMIT)?;
    let folder = std::env::temp_dir();
    let cannot_write = Error::file("write a temporary file in", &folder);
    let mut file = tempfile::tempfile_in(&folder).map_err(&cannot_write)?;
    let info = write_table(&file, limit, run)
        .map_err(|cause| cause.downcast().unwrap_or_else(&cannot_write))?;
    file.rewind().map_err(&cannot_write)?;
    io::copy(&mut file, out).map_err(Error::Output)?;
    Ok(info)
}

/// What a block's directory entry needs to know of the block's bits.
#[derive(Clone, Copy, Default)]
struct BlockSummary {
    set_bits: u32,
    checksum: u32,
}

/// Writes a table into an empty file. If the cause of a failure is not I/O, as with
/// [`Error::Stopped`], the returned `io::Error` wraps that cause.
fn write_table(file: &File, limit: u64, run: Run<'_>) -> io::Result<Info> {
    with_background_sync(file, |request_sync| {
        let mut header = Header { limit, jimmy_numbers: 0, pseudoprimes: 0 };
        let mut summaries = vec![BlockSummary::default(); header.block_count() as usize];
        let pseudoprimes = write_bitmap(file, header, &mut summaries, run, request_sync)?;

        let mut out = BufWriter::with_capacity(1 << 16, file);
        out.seek(SeekFrom::Start(header.directory_offset()))?;
        header.jimmy_numbers =
            write_directory_and_list(&mut out, limit, &summaries, &pseudoprimes)?;
        header.pseudoprimes = pseudoprimes.len() as u64;
        out.rewind()?;
        out.write_all(&header.encode())?;
        out.flush()?;
        Ok(header.info())
    })
}

/// Writes an entry for each block, and then the pseudoprime list. Returns how many Jimmy numbers the
/// table holds.
fn write_directory_and_list(
    out: &mut impl Write,
    limit: u64,
    summaries: &[BlockSummary],
    pseudoprimes: &[u64],
) -> io::Result<u64> {
    let list: Vec<[u8; 8]> = pseudoprimes.iter().map(|n| n.to_le_bytes()).collect();
    let mut jimmy_before = 0;
    let mut pseudoprimes_before = 0;
    for (block, summary) in (0..).zip(summaries) {
        let from_here = &pseudoprimes[pseudoprimes_before..];
        let within =
            &from_here[..from_here.iter().take_while(|&n| n / BLOCK_SPAN == block).count()];
        let mut without_a_bit = within.iter().filter(|&&n| wheel::bit_of(n) == 0).count();
        if block == 0 {
            without_a_bit += WHEEL_PRIMES.iter().filter(|&&prime| prime <= limit).count();
        }
        let entry = Entry {
            jimmy_before,
            pseudoprimes_before: pseudoprimes_before as u32,
            jimmy_within: summary.set_bits as u16 + without_a_bit as u16,
            pseudoprimes_within: within.len() as u16,
            bitmap_checksum: summary.checksum,
        };
        out.write_all(&entry.encode(block, entry.part_of(&list)))?;
        jimmy_before += u64::from(entry.jimmy_within);
        pseudoprimes_before += within.len();
    }
    out.write_all(list.as_flattened())?;
    Ok(jimmy_before)
}

/// Runs `write`, and syncs the file at the end. `write` gets a function that asks another thread for
/// a sync. The disk then works while the sieve does, and the last sync has little left to wait for.
fn with_background_sync(
    file: &File,
    write: impl FnOnce(&(dyn Fn() + Sync)) -> io::Result<Info>,
) -> io::Result<Info> {
    thread::scope(|scope| {
        // One waiting request is enough, since a sync covers all the writes before it.
        let (request_sender, requests) = mpsc::sync_channel(1);
        let serve_requests = move || requests.iter().try_for_each(|()| file.sync_data());
        let Ok(sync_thread) = thread::Builder::new().spawn_scoped(scope, serve_requests) else {
            // No thread could be started. `generate_file` still syncs the file when it commits it.
            return write(&|| {});
        };
        let outcome = write(&|| _ = request_sender.try_send(()));
        drop(request_sender);
        // This thread syncs the last bytes itself, so they need not wait for a sync that is under way.
        let outcome = outcome.and_then(|info| file.sync_data().map(|()| info));
        // If a write to the disk fails, only the first sync after it returns the error. That sync may
        // have been the other thread's, so its result is checked too.
        sync_thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        outcome
    })
}

/// The part of the bitmap that one thread sieves and writes at a time.
struct Segment<'a> {
    /// Where the segment starts in the bitmap.
    first_byte: u64,
    /// The place for the summaries of the segment's blocks.
    summaries: &'a mut [BlockSummary],
}

/// The segments that no thread has taken. They are taken in order, so the file grows from the front.
struct SegmentQueue<'a> {
    waiting: Mutex<vec::IntoIter<Segment<'a>>>,
    bitmap_len: u64,
}

impl<'a> SegmentQueue<'a> {
    /// Takes the next segment and sieves it. Its bytes are then `sieve.last_segment()`.
    fn sieve_next(&self, sieve: &mut Sieve) -> Option<Segment<'a>> {
        let segment = locked(&self.waiting).next()?;
        let whole_blocks_len = (segment.summaries.len() * BLOCK_BYTES) as u64;
        let len = whole_blocks_len.min(self.bitmap_len - segment.first_byte);
        sieve.segment(segment.first_byte, len as usize);
        Some(segment)
    }

    /// Drops the segments that wait, so that the other threads end soon.
    fn cancel(&self) {
        *locked(&self.waiting) = Vec::new().into_iter();
    }
}

/// Writes the bitmap, and fills in each block's summary. Returns the pseudoprimes up to the limit.
fn write_bitmap(
    file: &File,
    header: Header,
    summaries: &mut [BlockSummary],
    run: Run<'_>,
    request_sync: &(dyn Fn() + Sync),
) -> io::Result<Vec<u64>> {
    let limit = header.limit;
    let segments = cut_into_segments(summaries);
    let meter = run.meter(segments.len() as u64);
    let threads = rayon::current_num_threads().min(segments.len());
    let queue =
        SegmentQueue { waiting: Mutex::new(segments.into_iter()), bitmap_len: header.bitmap_len() };

    // Nothing can be written before the pseudoprimes are known. While they are sought, each thread's
    // first segment can already be sieved.
    let find_pseudoprimes = || Search::new(1..=limit).run(run.silent());
    let sieve_first_segments = || {
        let sieves = vec![Sieve::for_long_use(run.backend, limit); threads];
        map_in_parallel(sieves, |mut sieve| (queue.sieve_next(&mut sieve), sieve))
    };
    let (pseudoprimes, started) = rayon::join(find_pseudoprimes, sieve_first_segments);
    let pseudoprimes = pseudoprimes.map_err(io::Error::other)?;

    let file = Mutex::new(file);
    let outcomes = map_in_parallel(started, |(mut sieved, mut sieve)| {
        while let Some(segment) = sieved {
            let bytes = sieve.last_segment();
            turn_primes_into_jimmy_numbers(bytes, segment.first_byte, limit, &pseudoprimes);
            summarise(bytes, segment.summaries, run.backend);
            write_segment(&file, segment.first_byte, bytes).inspect_err(|_| queue.cancel())?;
            request_sync();
            meter.step().map_err(io::Error::other)?;
            sieved = queue.sieve_next(&mut sieve);
        }
        Ok(())
    });
    outcomes.into_iter().collect::<io::Result<()>>()?;
    Ok(pseudoprimes)
}

/// Cuts the blocks into segments, one for each write.
///
/// The writes are aligned in the file, where the header comes before the bitmap. So the first segment
/// has 511 blocks and the next ones have 512. The file's last 2 to 4 MiB go in segments of 128 blocks.
fn cut_into_segments(mut summaries: &mut [BlockSummary]) -> Vec<Segment<'_>> {
    // These lengths and places are all in blocks, counted from the start of the file.
    let header_len = HEADER_BYTES / BLOCK_BYTES;
    let write_len = WRITE_BYTES / BLOCK_BYTES;
    let last_write_len = LAST_WRITE_BYTES / BLOCK_BYTES;
    let bitmap_end = header_len + summaries.len();
    let last_writes_start = bitmap_end.saturating_sub(write_len) / write_len * write_len;

    let mut segments = Vec::new();
    let mut write_start = 0;
    while write_start < bitmap_end {
        let len = if write_start < last_writes_start { write_len } else { last_write_len };
        let start = write_start.max(header_len);
        let end = bitmap_end.min(write_start + len);
        let (own, later) = summaries.split_at_mut(end - start);
        let first_byte = (start - header_len) as u64 * BLOCK_BYTES as u64;
        segments.push(Segment { first_byte, summaries: own });
        summaries = later;
        write_start = end;
    }
    segments
}

/// In a sieved segment, sets the bits of the pseudoprimes and clears the bits past the limit.
fn turn_primes_into_jimmy_numbers(
    bytes: &mut [u8],
    first_byte: u64,
    limit: u64,
    pseudoprimes: &[u64],
) {
    let end_byte = first_byte + bytes.len() as u64;
    let from_here = &pseudoprimes[pseudoprimes.partition_point(|n| n / SPAN < first_byte)..];
    for &n in from_here.iter().take_while(|&n| n / SPAN < end_byte) {
        bytes[(n / SPAN - first_byte) as usize] |= wheel::bit_of(n);
    }
    if limit / SPAN < end_byte {
        bytes[bytes.len() - 1] &= BITS_UP_TO[(limit % SPAN) as usize];
    }
}

/// Fills in the summary of each block of a segment.
fn summarise(bytes: &[u8], summaries: &mut [BlockSummary], backend: Backend) {
    for (block, summary) in bytes.chunks(BLOCK_BYTES).zip(summaries) {
        let set_bits = backend.compiled(
            #[inline(always)]
            || wheel::count_ones(block),
        );
        *summary = BlockSummary { set_bits, checksum: crc32fast::hash(block) };
    }
}

/// Writes a segment's bytes to their place in the file, as a rule in one system call.
fn write_segment(file: &Mutex<&File>, first_byte: u64, bytes: &[u8]) -> io::Result<()> {
    // The first write starts with zeros in the header's place, so that it too is aligned.
    let is_first = first_byte == 0;
    let offset = if is_first { 0 } else { HEADER_BYTES as u64 + first_byte };
    let padding: &[u8] = if is_first { &[0; HEADER_BYTES] } else { &[] };
    let mut file = locked(file);
    file.seek(SeekFrom::Start(offset))?;
    let written = file.write_vectored(&[IoSlice::new(padding), IoSlice::new(bytes)])?;
    file.write_all(&padding[written.min(padding.len())..])?;
    file.write_all(&bytes[written.saturating_sub(padding.len())..])
}

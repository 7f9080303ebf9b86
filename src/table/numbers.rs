//! The Jimmy numbers of any 64-bit range: read from a table as far as it goes, and computed past it.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::decimal::decimal_lines;
use super::lookup::{look_up, with_unchanged_table};
use super::open::Table;
use crate::error::{Error, Result};
use crate::number::{Only, computed};
use crate::run::Run;

/// [`Numbers::next`] and [`Numbers::prev`] find the *neighbour* of n in a subset by listing ranges, or
/// *windows*, ever further from n. This is the width of the first window. Near 2^64, primes lie 44 apart
/// on average and never more than 1,550. So this window nearly always holds a prime.
const FIRST_WINDOW: u64 = 1 << 10;
/// A window narrower than this is followed by one at most four times as wide, so that a near neighbour
/// is found cheaply. After that, [`next_window_width`] may jump to a much wider window.
const NEARBY_WINDOWS_END: u64 = 1 << 20;
/// A floor on the expected gap between two numbers of a subset. It is no estimate, since primes lie much
/// closer together. A window's width is capped at a quarter of the expected gap, and this floor keeps
/// that cap from falling below [`FIRST_WINDOW`].
const LEAST_EXPECTED_GAP: f64 = 4096.0;

/// The Jimmy numbers up to 2^64-1, or a subset of them.
///
/// ```
/// use jimmy::{Numbers, Run, table::Only};
///
/// let run = Run::default();
/// let primes = Numbers::new(None, Some(Only::Primes));
/// assert_eq!(primes.count(1..=10_000_000_000, run)?, 455_052_511);
/// assert_eq!(primes.prev(u64::MAX, run)?, Some(u64::MAX - 58));
///
/// let mut text = Vec::new();
/// Numbers::new(None, None).write_list(335..=345, run, &mut text)?;
/// assert_eq!(text, b"337\n341\n");
/// # Ok::<(), jimmy::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Numbers<'a> {
    table: Option<&'a Table>,
    only: Option<Only>,
}

/// A range that is cut at a table's limit. Either part may be empty.
struct SplitRange {
    stored: RangeInclusive<u64>,
    computed: RangeInclusive<u64>,
}

impl SplitRange {
    /// The `run` with which to read the stored part of the range. It reports no progress if the range
    /// also has a computed part, because computing takes nearly all the time.
    fn run_for_stored<'r>(&self, run: Run<'r>) -> Run<'r> {
        if self.computed.is_empty() { run } else { run.silent() }
    }
}

#[derive(Clone, Copy)]
enum Direction {
    Up,
    Down,
}

impl<'a> Numbers<'a> {
    /// The Jimmy numbers, or `only` a subset. They are read from `table` up to its limit. Past the
    /// limit, or with no table, they are computed.
    pub fn new(table: Option<&'a Table>, only: Option<Only>) -> Self {
        Self { table, only }
    }

    fn split(self, range: RangeInclusive<u64>) -> SplitRange {
        let limit = self.table.map_or(0, Table::limit);
        let (start, stop) = range.into_inner();
        SplitRange { stored: start..=stop.min(limit), computed: start.max(limit + 1)..=stop }
    }

    /// Calls `each` with the numbers of `range`, in ascending batches.
    pub fn list(
        self,
        range: RangeInclusive<u64>,
        run: Run<'_>,
        mut each: impl FnMut(&[u64]) -> io::Result<()>,
    ) -> Result<()> {
        self.list_to(range, run, &mut each)
    }

    fn list_to(
        self,
        range: RangeInclusive<u64>,
        run: Run<'_>,
        each: &mut dyn FnMut(&[u64]) -> io::Result<()>,
    ) -> Result<()> {
        let parts = self.split(range);
        if let Some(table) = self.table {
            table.list_to(parts.stored.clone(), self.only, parts.run_for_stored(run), each)?;
        }
        let take = |numbers: Vec<u64>| each(&numbers).map_err(Error::Output);
        computed::for_each_batch(parts.computed, self.only, run, |numbers| numbers, take)
    }

    /// Writes the numbers of `range` in decimal, one to a line.
    pub fn write_list(
        self,
        range: RangeInclusive<u64>,
        run: Run<'_>,
        mut out: impl Write,
    ) -> Result<()> {
        self.write_list_to(range, run, &mut out)
    }

    fn write_list_to(
        self,
        range: RangeInclusive<u64>,
        run: Run<'_>,
        out: &mut dyn Write,
    ) -> Result<()> {
        let parts = self.split(range);
        if let Some(table) = self.table {
            table.write_list_to(parts.stored.clone(), self.only, parts.run_for_stored(run), out)?;
        }
        let format = |numbers: Vec<u64>| decimal_lines(&numbers, Vec::new());
        let write = |text: Vec<u8>| out.write_all(&text).map_err(Error::Output);
        computed::for_each_batch(parts.computed, self.only, run, format, write)
    }

    /// How many of the numbers `range` holds.
    ///
    /// The part of the range past the table must end by 10^15, or else be at most 10^12 wide. For
    /// [`Only::FullPeriod`] it must be at most 10^12 wide. For [`Only::Pseudoprimes`] any range will do.
    pub fn count(self, range: RangeInclusive<u64>, run: Run<'_>) -> Result<u64> {
        let parts = self.split(range);
        // The computed part comes first, so that a range which is too large is refused at once.
        let mut total = computed::count(parts.computed, self.only, run)?;
        if let Some(table) = self.table {
            total += table.count(parts.stored, self.only, run)?;
        }
        Ok(total)
    }

    /// Whether [`count`](Self::count) reads its answer from the table's running counts. It then takes
    /// microseconds, and uses no other thread.
    pub fn is_count_stored(self, range: &RangeInclusive<u64>) -> bool {
        self.split(range.clone()).computed.is_empty() && self.only != Some(Only::FullPeriod)
    }

    /// The least of the numbers above `n`, or `None` if that would not fit in 64 bits. Finding a
    /// pseudoprime near 2^64 takes minutes.
    pub fn next(self, n: u64, run: Run<'_>) -> Result<Option<u64>> {
        if self.has_quick_neighbours() {
            with_unchanged_table(self.table, |table| first_jimmy(table, (n..=u64::MAX).skip(1)))
        } else {
            self.search_for_neighbour(n, Direction::Up, run)
        }
    }

    /// The greatest of the numbers below `n`, or `None` if there is none.
    pub fn prev(self, n: u64, run: Run<'_>) -> Result<Option<u64>> {
        if self.has_quick_neighbours() {
            with_unchanged_table(self.table, |table| first_jimmy(table, (1..n).rev()))
        } else {
            self.search_for_neighbour(n, Direction::Down, run)
        }
    }

    /// Whether [`next`](Self::next) and [`prev`](Self::prev) just try one number after another. They
    /// then take under a millisecond, and use no other thread. That is so unless a subset is chosen.
    pub fn has_quick_neighbours(self) -> bool {
        self.only.is_none()
    }

    /// Lists ever wider windows that lead away from `n`, until one holds a number of the subset. Only
    /// the pseudoprimes lie so far apart that this takes time.
    fn search_for_neighbour(
        self,
        n: u64,
        direction: Direction,
        run: Run<'_>,
    ) -> Result<Option<u64>> {
        let expected_gap = self.expected_gap(n);
        let last_number = match direction {
            Direction::Up => u64::MAX,
            Direction::Down => 0,
        };
        let mut searched_to = n;
        let mut width = FIRST_WINDOW;
        while searched_to != last_number {
            let window = match direction {
                Direction::Up => searched_to + 1..=searched_to.saturating_add(width),
                Direction::Down => searched_to.saturating_sub(width)..=searched_to - 1,
            };
            // The numbers lie as if at random, so the expected distance to the next one is always
            // `expected_gap`, however far the search has come.
            let report = |window_done: f64| {
                let searched = searched_to.abs_diff(n) as f64 + window_done * width as f64;
                run.report(searched / (searched + expected_gap));
            };
            let mut found = Vec::new();
            self.list_to(window.clone(), run.with_progress(&report), &mut |batch| {
                found.extend_from_slice(batch);
                Ok(())
            })?;
            let (nearest, far_end) = match direction {
                Direction::Up => (found.first(), *window.end()),
                Direction::Down => (found.last(), *window.start()),
            };
            if nearest.is_some() {
                return Ok(nearest.copied());
            }
            searched_to = far_end;
            width = next_window_width(width, expected_gap as u64);
        }
        Ok(None)
    }

    /// About how far apart the numbers of the subset lie near `n`.
    fn expected_gap(self, n: u64) -> f64 {
        if self.only != Some(Only::Pseudoprimes) {
            return LEAST_EXPECTED_GAP;
        }
        // A fit to known counts gives about X^(5/12) pseudoprimes up to X. The gap near X is the
        // reciprocal of that count's derivative, which is (12/5) X^(7/12).
        LEAST_EXPECTED_GAP + 2.4 * libm::pow(n as f64, 7.0 / 12.0)
    }
}

/// The width of the window that follows one of `width` numbers.
///
/// Each window has a fixed cost, so after the nearby ones none is narrower than 1/256 of the expected
/// gap. The last window overshoots the answer, so none is wider than 1/4 of that gap.
fn next_window_width(width: u64, expected_gap: u64) -> u64 {
    let narrowest = if width < NEARBY_WINDOWS_END { 0 } else { expected_gap / 256 };
    (4 * width).max(narrowest).min(expected_gap / 4)
}

/// The first Jimmy number among `candidates`.
fn first_jimmy(
    table: Option<&Table>,
    candidates: impl Iterator<Item = u64>,
) -> Result<Option<u64>> {
    for n in candidates {
        if look_up(table, n)? {
            return Ok(Some(n));
        }
    }
    Ok(None)
}

//! Picks the pseudoprimes out of a list, in parallel and in constant memory.

use std::io::{self, Read};

use super::format::Format;
use super::read::{ListPiece, ListPosition};
use crate::error::{Error, Result};
use crate::files::Lines;
use crate::primality::Test;
use crate::run::{Run, in_order};

/// How many pieces of the list each thread filters before their pseudoprimes go to the callback.
const PIECES_PER_THREAD: usize = 16;

/// What [`filter`] read. Check it before you trust an empty result, since an empty or truncated list
/// can give one too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FilterSummary {
    /// How many numbers the list held.
    pub read: u64,
    /// The largest number of the list, unless the list was empty.
    pub largest: Option<u128>,
    /// How many numbers passed the test, and were dropped as [probable primes](crate::Primality)
    /// with no proof. This is nearly always 0.
    pub probable_primes: u64,
}

impl FilterSummary {
    /// What to tell the user if some numbers were dropped with no proof that they are prime.
    pub fn warning(&self) -> Option<String> {
        let count = self.probable_primes;
        (count > 0).then(|| format!("{count} passed and were dropped as only probably prime"))
    }

    fn add(&mut self, more: Self) {
        self.read += more.read;
        self.largest = self.largest.max(more.largest);
        self.probable_primes += more.probable_primes;
    }
}

/// Calls `each` with batches of the list's numbers that [fool](Test::is_fooled_by) the test, in the
/// list's order. The numbers may be up to 2^128-1, and each one that is kept is proved composite.
///
/// At a bad line it fails, after it has handed over the pseudoprimes of the lines before.
///
/// ```
/// use jimmy::primality::{Bases, Test};
/// use jimmy::pseudoprime::{Format, filter};
///
/// let list = "11 31\n23 89\n829 1657\n".as_bytes();
/// let test = Test::strong(Bases::new(&[2, 3])?);
/// let mut kept = Vec::<u128>::new();
/// let keep = |batch: &[u128]| Ok(kept.extend(batch));
/// let summary = filter(list, Format::Factored, &test, jimmy::Run::default(), keep)?;
/// assert_eq!(kept, [1_373_653]);
/// assert_eq!(summary.read, 3);
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn filter(
    mut list: impl Read,
    format: Format,
    test: &Test,
    run: Run<'_>,
    mut each: impl FnMut(&[u128]) -> io::Result<()>,
) -> Result<FilterSummary> {
    filter_dyn(&mut list, format, test, run, &mut each)
}

/// The body of [`filter`], which is compiled once for all readers and callbacks.
fn filter_dyn(
    list: &mut dyn Read,
    format: Format,
    test: &Test,
    run: Run<'_>,
    each: &mut dyn FnMut(&[u128]) -> io::Result<()>,
) -> Result<FilterSummary> {
    let filter_piece = |text| {
        let mut piece = ListPiece::parse(text, format);
        let read = piece.numbers.len() as u64;
        let largest = piece.numbers.iter().copied().max();
        let kept = test.keep_pseudoprimes(&mut piece.numbers, run.backend);
        let probable_primes = kept.map_err(|error| piece.error = Some(error)).unwrap_or(0);
        // The piece now waits for its turn, and most lists keep few of their numbers.
        piece.numbers.shrink_to_fit();
        (piece, FilterSummary { read, largest, probable_primes })
    };
    let mut summary = FilterSummary::default();
    let mut position = ListPosition::default();
    let hand_over = |(piece, of_piece): (ListPiece, FilterSummary)| {
        summary.add(of_piece);
        let (numbers, outcome) = piece.finish(&mut position);
        each(&numbers).map_err(Error::Output)?;
        outcome?;
        run.go_on()
    };
    in_order(Lines::new(list), PIECES_PER_THREAD, filter_piece, hand_over)?;
    Ok(summary)
}

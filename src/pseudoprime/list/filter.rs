//! Picks the pseudoprimes out of a list, in parallel and in flat memory.

use std::io::{self, Read};

use super::format::Format;
use super::parse::Parsed;
use crate::error::{Error, Result};
use crate::files::Lines;
use crate::primality::Test;
use crate::run::{Run, in_order};

/// Calls `each` with batches of the list's numbers that [fool](Test::is_fooled_by) the test, in
/// the list's order. At a bad line it fails, after handing over those before it.
///
/// ```
/// use jimmy::primality::{Bases, Kind, Test};
/// use jimmy::pseudoprime::{Format, filter};
///
/// let (list, mut kept) = ("11 31\n23 89\n829 1657\n".as_bytes(), Vec::<u64>::new());
/// let test = Test::new(Kind::Strong, Bases::new(&[2, 3])?);
/// filter(list, Format::Factored, &test, jimmy::Run::default(), |batch| Ok(kept.extend(batch)))?;
/// assert_eq!(kept, [1_373_653]);
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn filter(
    list: impl Read,
    format: Format,
    test: &Test,
    run: Run<'_>,
    mut each: impl FnMut(&[u64]) -> io::Result<()>,
) -> Result<()> {
    let sift = |text: io::Result<Vec<u8>>| {
        let text = text.map_err(Error::Input)?;
        let Parsed { mut numbers, lines, fault } = format.parse(&text);
        test.keep_pseudoprimes(&mut numbers, run.backend);
        Ok((numbers, lines, fault.map(|why| (why, fitting_formats(&text)))))
    };
    let mut line = 1;
    in_order(Lines::new(list), 4, sift, |sifted: Result<_>| {
        let (numbers, lines, fault) = sifted?;
        each(&numbers).map_err(Error::Output)?;
        line += lines;
        fault.map_or(run.go_on(), |(why, fitting)| Err(Error::BadLine { line, why, fitting }))
    })
}

/// Those that read all of the text. One line is not enough, as "11 31" could be a b-file's.
fn fitting_formats(text: &[u8]) -> Vec<&'static str> {
    let fits = |format: &Format| format.parse(text).fault.is_none();
    Format::ALL.into_iter().filter(fits).map(Format::name).collect()
}

//! Reads a list as a stream, in constant memory.

use std::io::{self, Read};

use super::format::Format;
use super::parse::DoubtfulLine;
use crate::choice::Choice;
use crate::error::{Error, Result, SearchError};
use crate::files::Lines;

/// The numbers of a list, in batches that are never empty. A bad line ends the batches with an
/// error, which follows all the numbers before that line.
pub(crate) fn read_list<'a>(
    list: impl Read + 'a,
    format: Format,
) -> impl Iterator<Item = Result<Vec<u128>>> + 'a {
    // This becomes `None` at the first error.
    let mut texts = Some(Lines::new(list));
    let mut position = ListPosition::default();
    let mut pending_error = None;
    std::iter::from_fn(move || {
        while let Some(text) = texts.as_mut().and_then(Iterator::next) {
            let (numbers, outcome) = ListPiece::parse(text, format).finish(&mut position);
            if let Err(error) = outcome {
                pending_error = Some(error);
                texts = None;
            }
            if !numbers.is_empty() {
                return Some(Ok(numbers));
            }
        }
        pending_error.take().map(Err)
    })
}

/// What the earlier pieces of a list have held.
#[derive(Default)]
pub(super) struct ListPosition {
    lines: u64,
    /// In a b-file, the index of the last line.
    last_index: Option<u128>,
}

/// Some consecutive lines of a list. Pieces are parsed in parallel, so a piece knows nothing of the
/// lines before it until it is [finished](Self::finish).
#[derive(Default)]
pub(super) struct ListPiece {
    /// The numbers before the first bad line.
    pub(super) numbers: Vec<u128>,
    /// How many lines come before the first bad line, blank ones included.
    good_lines: u64,
    /// Why the piece ended early. A `BadLine` here does not have its line number yet.
    pub(super) error: Option<Error>,
    last_index: Option<u128>,
    /// A first line that only the line before can judge, and the other formats that the piece fits.
    doubtful_opening: Option<(DoubtfulLine, Vec<&'static str>)>,
}

impl ListPiece {
    /// Parses one run of whole lines, as [`Lines`] yields it.
    pub(super) fn parse(text: io::Result<Vec<u8>>, format: Format) -> Self {
        let text = match text {
            Ok(text) => text,
            Err(cause) => return Self { error: Some(Error::Input(cause)), ..Self::default() },
        };
        let parsed = format.parse(&text);
        let fitting = || fitting_formats(&text, format);
        let bad_line = |why| SearchError::BadLine { line: 0, why, fitting: fitting() }.into();
        Self {
            numbers: parsed.numbers,
            good_lines: parsed.good_lines,
            error: parsed.fault.map(bad_line),
            last_index: parsed.last_index,
            doubtful_opening: parsed.doubtful_opening.map(|line| (line, fitting())),
        }
    }

    /// Moves `position` past this piece. Returns the numbers before the first bad line, and the error
    /// if the piece ended early.
    pub(super) fn finish(mut self, position: &mut ListPosition) -> (Vec<u128>, Result<()>) {
        if let Some((opening, fitting)) = self.doubtful_opening
            && position.last_index.is_some_and(|last| last != opening.index - 1)
        {
            self.numbers.clear();
            self.good_lines = opening.lines_before;
            self.error = Some(SearchError::BadLine { line: 0, why: opening.fault, fitting }.into());
        }
        position.lines += self.good_lines;
        position.last_index = self.last_index.or(position.last_index);
        if let Some(Error::Search(SearchError::BadLine { line, .. })) = &mut self.error {
            *line = position.lines + 1;
        }
        (self.numbers, self.error.map_or(Ok(()), Err))
    }
}

/// The names of the formats, other than `tried`, in which all of `text` can be read. One line would not
/// tell them apart: "11 31" could be two factors, or a line of a b-file.
fn fitting_formats(text: &[u8], tried: Format) -> Vec<&'static str> {
    let fits = |format: &Format| *format != tried && format.parse(text).fault.is_none();
    Format::all().filter(fits).map(Format::name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A pipe may deliver a list in pieces of any size.
    #[test]
    fn a_line_of_two_primes_is_judged_alike_wherever_the_pieces_are_cut() {
        let read = |first: &'static str, second: &'static str| {
            let list = first.as_bytes().chain(&b"# between\n"[..]).chain(second.as_bytes());
            read_list(list, Format::Bfile).collect::<Result<Vec<_>>>().map(|read| read.concat())
        };
        assert_eq!(read("22 87\n", "\n23 89\n").unwrap(), [87, 89]);
        assert_eq!(read("# a heading\n", "23 89\n").unwrap(), [89]);
        let refusal = read("11 31\n", "\n23 89\n").unwrap_err();
        let Error::Search(SearchError::BadLine { line: 4, why, fitting }) = refusal else {
            panic!("{refusal}");
        };
        assert!(why.contains("is two primes") && fitting == ["factored"], "{why} {fitting:?}");
    }

    #[test]
    fn a_bad_line_follows_all_the_numbers_before_it() {
        let text = format!("{}\n", u128::MAX).repeat(20_000) + "x\n5\n";
        let mut batches = Vec::from_iter(read_list(text.as_bytes(), Format::Plain));
        assert!(matches!(
            batches.pop(),
            Some(Err(Error::Search(SearchError::BadLine { line: 20_001, .. })))
        ));
        assert!(batches.len() > 1);
        assert!(batches.into_iter().flat_map(Result::unwrap).eq([u128::MAX; 20_000]));
    }
}

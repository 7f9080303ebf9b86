//! Reads the user's own numbers. The file may be an input of `jimmy cases`, which begins with a count.
//!
//! The first number is taken for a count if exactly that many numbers follow it. So `3 7 9 11` is the
//! numbers 7, 9 and 11, and `3 7 9` is three numbers.

use std::io::Read;

use crate::cases::MAX_CASES;
use crate::error::{CheckError, Result};
use crate::judge::TextFormat;
use crate::pseudoprime::{Format, read_list};

/// Numbers in batches of any length.
pub(super) type NumberBatches<'a> = Box<dyn Iterator<Item = Result<Vec<u128>>> + 'a>;

/// The user's own numbers, as text that has not been read yet.
pub(super) struct UserList<'a> {
    pub(super) reader: Box<dyn Read + 'a>,
    pub(super) format: Format,
}

impl<'a> UserList<'a> {
    /// Returns the numbers, and the count that was skipped if one was. Only as much is read ahead as
    /// shows whether the first number is a count.
    pub(super) fn open(self, may_have_count: bool) -> Result<(NumberBatches<'a>, Option<u64>)> {
        let mut batches = read_list(self.reader, self.format);
        if !may_have_count || self.format != Format::Plain {
            return Ok((Box::new(batches), None));
        }
        let mut beginning: Vec<u128> = Vec::new();
        let count = loop {
            let first = beginning.first().copied().unwrap_or(0);
            if first > MAX_CASES.into() || beginning.len() as u128 > first + 1 {
                break None;
            }
            match batches.next() {
                Some(batch) => beginning.extend(batch?),
                None if first > 0 && beginning.len() as u128 == first + 1 => {
                    break Some(beginning.remove(0) as u64);
                }
                None => break None,
            }
        };
        Ok((Box::new([Ok(beginning)].into_iter().chain(batches)), count))
    }
}

/// The numbers of a file, for [`Cases::include`](super::Cases::include).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OwnNumbers {
    /// The numbers, in the file's order.
    pub numbers: Vec<u128>,
    /// The first number of the file, if it was taken for the count of the others.
    pub skipped_count: Option<u64>,
}

impl OwnNumbers {
    /// Reads one number from each line. The text may also be a whole input in `format`. It fails if
    /// there is no number.
    pub fn read(mut text: impl Read, format: &TextFormat) -> Result<Self> {
        let list = UserList { reader: Box::new(&mut text as &mut dyn Read), format: Format::Plain };
        let (batches, skipped_count) = list.open(format.has_count())?;
        let mut numbers = Vec::new();
        for batch in batches {
            numbers.extend(batch?);
        }
        if numbers.is_empty() {
            return Err(CheckError::EmptyList { has_range: false }.into());
        }
        Ok(Self { numbers, skipped_count })
    }
}

//! What the generators share: lists of numbers with their reasons, and ways to order and read them.

use std::str::FromStr;

use crate::error::{Error, Result};

/// The source of random numbers. Its output is the same on every machine.
pub(crate) type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// The most numbers of a test set. They take 80 MB.
pub(crate) const MAX_CASES: u64 = 10_000_000;

/// Refuses a count of 0, or one above [`MAX_CASES`].
pub(crate) fn check_count(count: u64) -> Result<()> {
    Error::check_range("the number of cases", count, 1..=MAX_CASES)
}

/// A number, and the reason why it is hard.
pub(super) struct Explained {
    pub(super) n: u64,
    pub(super) why: String,
}

impl Explained {
    pub(super) fn new(n: u64, why: &str) -> Self {
        Self { n, why: why.to_owned() }
    }
}

/// Takes one item from each list in turn, so that a short prefix of the result has items of every
/// list. The lists 1 2 3 and 7 8 give 1 7 2 8 3.
pub(super) fn interleave<T>(lists: Vec<Vec<T>>) -> Vec<T> {
    let mut total_len = 0;
    let mut unfinished = Vec::new();
    for list in lists {
        total_len += list.len();
        unfinished.push(list.into_iter());
    }
    let mut items = Vec::with_capacity(total_len);
    while !unfinished.is_empty() {
        unfinished.retain_mut(|list| {
            let Some(item) = list.next() else { return false };
            items.push(item);
            true
        });
    }
    items
}

/// Parses numbers between spaces, such as the `2 7 61` of the stored line `4759123141: 2 7 61`.
/// A word that is no number is skipped. The tests check that the stored lists have no such word.
pub(super) fn parse_numbers<N: FromStr>(text: &str) -> Vec<N> {
    let mut numbers = Vec::new();
    for word in text.split_whitespace() {
        if let Ok(number) = word.parse() {
            numbers.push(number);
        }
    }
    numbers
}

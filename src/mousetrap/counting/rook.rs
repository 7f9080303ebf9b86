//! Counts one-suit completions through the rook polynomial of the barred cells.
//!
//! Take a board with a row for each of n cards and a column for each rank. If k rooks can stand on
//! barred cells in r(k) ways, no two in a line, there are sum (-1)^k r(k) (n - k)! completions.
//! After two counts a card has only two or three barred cells, next to those of other cards. So
//! if rows that share columns are taken in turn, few columns need be remembered at a time.

use std::collections::HashMap;

use crate::mousetrap::forward::Explorer;

/// The ways to give the face-down cards their ranks, which must number less than 2^128.
pub(super) fn count(game: &Explorer) -> u128 {
    let rows: Vec<u128> = game.face_down().map(|card| card.barred & game.unseen_ranks).collect();
    // Inclusion and exclusion; terms may wrap, since the total does not.
    let factorial = |n: usize| (1..=n as u128).fold(1, u128::wrapping_mul);
    let terms = rook_numbers(rows.clone()).into_iter().enumerate();
    terms.fold(0, |total: u128, (rooks, ways)| {
        let term = ways.wrapping_mul(factorial(rows.len() - rooks));
        if rooks % 2 == 0 { total.wrapping_add(term) } else { total.wrapping_sub(term) }
    })
}

/// For each k, the ways to put k rooks on the rows' cells, no two in a row or column.
fn rook_numbers(mut rows: Vec<u128>) -> Vec<u128> {
    let len = rows.len() + 1;
    // For each set of taken columns that later rows can still reach, its polynomial.
    let mut states =
        HashMap::from([(0, Vec::from_iter((0..len).map(|rooks| u128::from(rooks == 0))))]);
    let mut met = 0;
    while let Some(next) =
        (0..rows.len()).min_by_key(|&i| (rows[i] & met == 0, (rows[i] & !met).count_ones()))
    {
        let row = rows.swap_remove(next);
        met |= row;
        let in_reach = rows.iter().fold(0, |columns, row| columns | row);
        let mut after: HashMap<u128, Vec<u128>> = HashMap::new();
        for (taken, polynomial) in states {
            let free =
                (0..128).map(|column| 1 << column).filter(|column| row & !taken & column != 0);
            for column in free.chain([0]) {
                let sum = after.entry((taken | column) & in_reach).or_insert_with(|| vec![0; len]);
                sum[usize::from(column != 0)..]
                    .iter_mut()
                    .zip(&polynomial)
                    .for_each(|(sum, ways)| *sum += ways);
            }
        }
        states = after;
    }
    states.remove(&0).unwrap_or_default()
}

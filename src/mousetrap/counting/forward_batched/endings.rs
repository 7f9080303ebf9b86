//! Lists the endings of one unit, in groups that count towards the same row of the result.
//!
//! A count of won decks needs only the won endings, and finds them by playing face down. A
//! distribution by hits or by score needs the lost endings too, so it plays every order of the
//! ending's cards.

use super::fits::PairIndices;
use super::paths::{HitTable, PathSearch};
use super::piles::RecordingPile;
use super::shape::{ForwardBatched, UnitColumns};
use crate::mousetrap::counting::distribution::By;
use crate::mousetrap::play::Player;

/// The endings whose whole games have the same key.
pub(super) struct EndingGroup {
    /// The hits or the score of the opening and the ending together. Won endings have the key 0.
    pub(super) key: u64,
    pub(super) endings: Vec<PairIndices>,
}

/// Turns an ending into the indices of its planes. `cards` has four bits for each place, which
/// hold that card's column. The columns a and b at a pair of places give the index a + b * `columns`.
#[inline]
fn pair_indices(cards: u64, columns: usize) -> PairIndices {
    const FIRST_OF_EACH_PAIR: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    let firsts = cards & FIRST_OF_EACH_PAIR;
    let seconds = (cards >> 4) & FIRST_OF_EACH_PAIR;
    (firsts + seconds * columns as u64).to_le_bytes()
}

/// The won endings of a unit as one group, or no group if there are none.
pub(super) fn won(
    columns: &UnitColumns,
    table: &HitTable,
    search: &mut PathSearch<RecordingPile>,
) -> Vec<EndingGroup> {
    let ending_columns = columns.in_ending.len();
    let mut endings = Vec::new();
    let root = search.prepare(table, columns.ending());
    search.play(&[root], &mut |piles| {
        endings.extend(piles.iter().map(|pile| pair_indices(pile.cards, ending_columns)));
    });
    if endings.is_empty() { Vec::new() } else { vec![EndingGroup { key: 0, endings }] }
}

/// All the endings of a unit, grouped for [`By::Hits`] or [`By::Score`].
pub(super) fn all(search: ForwardBatched, columns: &UnitColumns, by: By) -> Vec<EndingGroup> {
    // A hit's worth is what it adds to the key: 1 to the number of hits, or its rank to the score.
    let worth = |rank: u8| if by == By::Hits { 1 } else { u64::from(rank) };
    let mut opening_worth = 0;
    for (&rank, &copies) in columns.ranks.iter().zip(&columns.in_opening) {
        opening_worth += worth(rank) * u64::from(copies);
    }
    // Group i holds the endings whose hits are worth i in all, so its key is `opening_worth` + i.
    let mut groups: Vec<EndingGroup> = Vec::new();
    let mut player = Player::new(search.goal.game);
    let mut unused = columns.in_ending.clone();
    for_each_order(&mut unused, 0, search.ending_len, &mut |cards| {
        let rank_at = |place| columns.ranks[(cards >> (4 * place)) as usize % 16];
        let hits = player.hits_of((0..search.ending_len).map(rank_at), search.goal.pack.ranks());
        let ending_worth = hits.iter().copied().map(worth).sum::<u64>() as usize;
        while groups.len() <= ending_worth {
            let key = opening_worth + groups.len() as u64;
            groups.push(EndingGroup { key, endings: Vec::new() });
        }
        groups[ending_worth].endings.push(pair_indices(cards, columns.in_ending.len()));
    });
    groups.retain(|group| !group.endings.is_empty());
    groups
}

/// Calls `each` with `cards` followed by every order of the `left` cards that `unused` holds.
/// `unused` has the number of cards in each column, and a card takes four bits.
fn for_each_order(unused: &mut [u8], cards: u64, left: usize, each: &mut impl FnMut(u64)) {
    if left == 0 {
        return each(cards);
    }
    for column in 0..unused.len() {
        if unused[column] > 0 {
            unused[column] -= 1;
            for_each_order(unused, (cards << 4) | column as u64, left - 1, each);
            unused[column] += 1;
        }
    }
}

//! The endings of one set of ranks, grouped by how they play.

use std::collections::BTreeMap;

use super::fits::Ending;
use super::paths::{Counts, Paths, Start};
use super::piles::Tracked;
use super::shape::{Division, ForwardBatched};
use crate::job::Slice;
use crate::mousetrap::counting::distribution::By;
use crate::mousetrap::play::Player;

/// Endings by the key of their whole game; won ones have the key 0.
pub(super) type Groups = BTreeMap<u64, Vec<Ending>>;

/// Packs each two neighbouring cards, of four bits each, into the index of their joint plane.
fn ending(cards: u64, columns: usize) -> Ending {
    const LOW: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    ((cards & LOW) + ((cards >> 4) & LOW) * columns as u64).to_le_bytes()
}

pub(super) fn won(
    search: ForwardBatched,
    division: &Division,
    counts: &Counts,
    paths: &mut Paths<Tracked>,
) -> Groups {
    let (wanted, mut endings) = (&division.in_ending[..], Vec::new());
    let ranks = &division.ranks[..wanted.len()];
    let start = Start { len: search.ending_len, ranks, wanted, kept_columns: 0 };
    paths.play(counts, start, (Slice::WHOLE, 1), &mut |piles| {
        endings.extend(piles.iter().map(|pile| ending(pile.cards, wanted.len())));
    });
    Groups::from_iter((!endings.is_empty()).then_some((0, endings)))
}

/// Plays every order of the cards, for [`By::Hits`] or [`By::Score`].
pub(super) fn all(search: ForwardBatched, division: &Division, by: By) -> Groups {
    let worth = |rank: u8| if by == By::Hits { 1 } else { u64::from(rank) };
    let in_opening = division.ranks.iter().zip(&division.in_opening);
    let opening: u64 = in_opening.map(|(&rank, &copies)| worth(rank) * u64::from(copies)).sum();
    let (mut player, mut groups) = (Player::new(search.goal.game), Groups::new());
    let mut unused = division.in_ending.clone();
    for_each_order(&mut unused, 0, search.ending_len, &mut |cards| {
        let rank = |place| division.ranks[(cards >> (4 * place)) as usize % 16];
        let hits = player.hits_of((0..search.ending_len).map(rank), search.goal.pack.ranks());
        let key = opening + hits.iter().copied().map(worth).sum::<u64>();
        groups.entry(key).or_default().push(ending(cards, division.in_ending.len()));
    });
    groups
}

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

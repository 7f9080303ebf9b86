//! The best deck: a won one if that can be, and else the highest score by branch and bound.

use std::ops::ControlFlow::{Break, Continue};

use super::backward::Ending;
use super::completions::any_deck;
use super::forward::{Explorer, Moment};
use super::{Deck, Game, Pack, play};

/// Cards that each search handles, some seconds' worth, before it gives up on a proof.
const EFFORT: usize = 600_000_000;

/// A deck with the highest score that was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best {
    /// The deck.
    pub deck: Deck,
    /// The sum of its hits.
    pub score: u32,
    /// The highest conceivable score: every card, or in [`Game::Hlm`] all but one 2.
    pub bound: u32,
    /// Whether no deck scores more.
    pub proved: bool,
}

/// Finds a best deck, within seconds. The result depends on the game and pack alone.
pub fn best(game: Game, pack: Pack) -> Best {
    let leaves_a_card = game.leaves_a_card(pack);
    let bound = pack.total() - if leaves_a_card { 2 } else { 0 };
    // High ranks are the hardest to place, and the walk tries them first.
    let allowed = |len: usize, rank: u8| !leaves_a_card || len > 1 || rank == 2;
    let mut steps = 0;
    let mut visit = |ending: &Ending| {
        steps += pack.cards();
        if ending.is_whole() {
            Break(Some(ending.deck()))
        } else if steps >= EFFORT {
            Break(None)
        } else {
            Continue(())
        }
    };
    match Ending::shortest(game, pack, allowed)
        .iter()
        .try_for_each(|ending| ending.walk(&allowed, &mut visit))
    {
        Break(Some(deck)) => Best { deck, score: bound, bound, proved: true },
        Break(None) => branch_and_bound(game, pack, bound, bound),
        Continue(()) => branch_and_bound(game, pack, bound, bound - 1),
    }
}

/// `ceiling` is a score that no deck is known to pass.
fn branch_and_bound(game: Game, pack: Pack, bound: u32, ceiling: u32) -> Best {
    let deck = pack.sorted();
    let mut best = Best { deck, score: play(game, &deck).score, bound, proved: false };
    let mut steps = 0;
    Explorer::new(game, pack, usize::MAX).explore(&[], &mut |played, moment| {
        let score = played.score();
        let is_better = moment == Moment::Over && score > best.score;
        steps += pack.cards() + if is_better { played.face_down().count().pow(2) } else { 0 };
        if is_better && let Some(deck) = any_deck(played, pack) {
            best = Best { deck, score, ..best };
        }
        steps < EFFORT && ceiling.min(score + most_to_come(game, pack, played)) > best.score
    });
    Best { proved: steps < EFFORT || best.score == ceiling, ..best }
}

/// Each hit takes a card out of play, and a rank above the count's horizon is never hit.
fn most_to_come(game: Game, pack: Pack, played: &Explorer) -> u32 {
    let (mut len, mut sum) = (played.cards_in_play(), 0);
    for rank in (1..=game.horizon(len, pack.ranks()).min(pack.ranks())).rev() {
        for _ in 0..played.unseen[rank] {
            if rank <= game.horizon(len, pack.ranks()) {
                (len, sum) = (len - 1, sum + rank as u32);
            }
        }
    }
    sum
}

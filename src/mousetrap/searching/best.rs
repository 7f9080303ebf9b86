//! The best deck: a won one if that can be, and else the highest score by branch and bound.

use crate::mousetrap::backward::Ending;
use crate::mousetrap::completions::any_deck;
use crate::mousetrap::deck::{Deck, Pack};
use crate::mousetrap::forward::{Explorer, Moment};
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;
use crate::mousetrap::play::play;

/// A beam search keeps only the most promising endings of each length: this many, in three tries.
const BEAM_WIDTHS: [usize; 3] = [16, 256, 4096];
/// Branch and bound gives up on a proof after looking at this many cards: some seconds' worth.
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
///
/// ```
/// use jimmy::mousetrap::{Game, Pack, best};
///
/// let found = best(Game::Hlm, Pack::new(10, 4)?);
/// assert_eq!((found.score, found.proved), (218, true));
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn best(game: Game, pack: Pack) -> Best {
    let bound = Goal::won(game, pack).bound();
    for width in BEAM_WIDTHS {
        match beam_search(game, pack, width) {
            (Some(deck), _) => return Best { deck, score: bound, bound, proved: true },
            (None, true) => return branch_and_bound(game, pack, bound, bound - 1),
            (None, false) => {}
        }
    }
    branch_and_bound(game, pack, bound, bound)
}

/// Searches backward for a deck at the bound, and says whether the search was exhaustive.
fn beam_search(game: Game, pack: Pack, width: usize) -> (Option<Deck>, bool) {
    let mut beam = Goal { game, pack, at_bound: true }.roots();
    let mut is_exhaustive = true;
    while beam.first().is_some_and(|ending| !ending.is_whole()) {
        is_exhaustive &= beam.len() <= width;
        beam.sort_by_cached_key(difficulty);
        beam = Ending::all_longer(&beam[..width.min(beam.len())]);
    }
    (beam.first().map(Ending::deck), is_exhaustive)
}

/// How hard the rest is to place. An ace always fits, higher ranks ever less, and many
/// copies of one rank leave no choice.
fn difficulty(ending: &Ending) -> u32 {
    (0..)
        .zip(ending.unused())
        .map(|(above_ace, &copies)| above_ace * u32::from(copies).pow(2))
        .sum()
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

/// The most that later hits can add. In hlm, with 3 cards left no count reaches 4, and each hit
/// leaves one card fewer.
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

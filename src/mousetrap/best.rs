//! The best deck: a won one if that can be, and else the highest score by branch and bound.

use std::ops::ControlFlow::{self, Break, Continue};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::backward::Ending;
use super::completions::any_deck;
use super::forward::{Explorer, Moment};
use super::{Deck, Game, Pack, play};

/// Steps of one backward search, and how many more are tried.
const BACKWARD_STEPS: u32 = 10_000;
const RESTARTS: u32 = 1000;
/// Cards that branch and bound handles, some seconds' worth, before it gives up on a proof.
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
    let bound = pack.total() - if game.leaves_a_card(pack) { 2 } else { 0 };
    let mut outcome = reach_bound(game, pack, |_, _| true);
    // A search that went wrong early stays wrong, so fresh ones are pushed off its path.
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    for _ in 0..RESTARTS {
        if outcome != Break(None) {
            break;
        }
        let mut any_rank = || rng.random_range(1..=pack.ranks() as u8);
        let banned: Vec<u8> = (0..=pack.cards()).map(|_| any_rank()).collect();
        let found =
            reach_bound(game, pack, |len, rank| len < 3 || banned[len] != rank || rank == 1);
        outcome = Break(found.break_value().flatten());
    }
    match outcome {
        Break(Some(deck)) => Best { deck, score: bound, bound, proved: true },
        Break(None) => branch_and_bound(game, pack, bound, bound),
        Continue(()) => branch_and_bound(game, pack, bound, bound - 1),
    }
}

/// Searches backward for a deck at the bound. It breaks with one, or with none when it tires.
/// High ranks are the hardest to place, and the walk tries them first.
fn reach_bound(
    game: Game,
    pack: Pack,
    allowed: impl Fn(usize, u8) -> bool,
) -> ControlFlow<Option<Deck>> {
    let allowed =
        |len, rank| allowed(len, rank) && (len > 1 || rank == 2 || !game.leaves_a_card(pack));
    let mut steps = 0;
    let mut visit = |ending: &Ending| {
        steps += 1;
        match (ending.is_whole(), steps) {
            (true, _) => Break(Some(ending.deck())),
            (false, BACKWARD_STEPS..) => Break(None),
            (false, _) => Continue(()),
        }
    };
    Ending::shortest(game, pack, allowed)
        .iter()
        .try_for_each(|ending| ending.walk(&allowed, &mut visit))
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

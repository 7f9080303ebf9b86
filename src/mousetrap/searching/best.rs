//! Finds a deck with the highest score.
//!
//! The *bound* is the sum of every card, less one 2 in He Loves Me, He Loves Me Not. No deck can score
//! more (see `goal`), so any deck that reaches the bound is proved best. A beam search builds such a
//! deck backward from its last hit, and nearly always succeeds. Its nodes are *endings*: the last hits
//! of a won game.
//!
//! Some packs have no deck at the bound. In He Loves Me, He Loves Me Not with 5 ranks in 2 suits,
//! the bound is 28 and the best score is 27. Then branch and bound plays all decks face down, and
//! drops every game that cannot beat the best score so far.

use serde::Serialize;

use crate::mousetrap::backward::Ending;
use crate::mousetrap::completions::any_completion;
use crate::mousetrap::deck::{Deck, Pack, SmallDeck};
use crate::mousetrap::forward::{Explorer, Moment};
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;
use crate::mousetrap::play::Player;

/// A beam's *width* is the number of endings of each length that it keeps. If one of these widths is
/// too narrow to settle the question, the search starts again with the next.
const BEAM_WIDTHS: [usize; 3] = [16, 256, 4096];
/// Branch and bound gives up after this much effort, which takes some seconds. Visiting one node costs
/// the number of cards in the pack. Finding a deck for a finished game costs the square of the number
/// of unhit cards. Effort is counted instead of seconds, so that every machine gets the same result.
const MAX_EFFORT: usize = 600_000_000;

/// A deck with the highest score that was found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Best {
    /// The deck.
    pub deck: Deck,
    /// The sum of the deck's hits.
    pub score: u32,
    /// The best conceivable score: the sum of every card, less one 2 in [`Game::Hlm`].
    pub bound: u32,
    /// Whether it is proved that no deck scores more.
    pub proved: bool,
}

/// Finds a best deck within seconds. The result depends only on the game and the pack.
///
/// ```
/// use jimmy::mousetrap::{Game, Pack, best};
///
/// let found = best(Game::Hlm, Pack::new(10, 4)?);
/// assert_eq!((found.score, found.proved), (218, true));
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn best(game: Game, pack: Pack) -> Best {
    // Outside `Game::Hlm`, the decks at the bound are simply the won decks.
    let goal = Goal { game, pack, at_bound: true };
    let bound = goal.bound();
    for width in BEAM_WIDTHS {
        match beam_search(goal, width) {
            Beam::Found(deck) => return Best { deck, score: bound, bound, proved: true },
            Beam::NoneExists => return branch_and_bound(goal, bound - 1),
            Beam::TooNarrow => {}
        }
    }
    branch_and_bound(goal, bound)
}

/// Finds a deck of `pack` that wins `game`. Returns `None` if no deck wins.
///
/// It takes under a second. For every pack, a beam search either builds a won deck or runs out of
/// endings, which proves that there is none.
///
/// ```
/// use jimmy::mousetrap::{Game, Pack, find_won_deck, play};
///
/// let deck = find_won_deck(Game::Classic, Pack::new(13, 4)?).expect("some decks win");
/// assert!(play(Game::Classic, &deck)?.won);
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn find_won_deck(game: Game, pack: Pack) -> Option<Deck> {
    let mut width = BEAM_WIDTHS[0];
    loop {
        match beam_search(Goal::won(game, pack), width) {
            Beam::Found(deck) => return Some(deck),
            Beam::NoneExists => return None,
            Beam::TooNarrow => width *= 4,
        }
    }
}

/// The outcome of a beam search for a deck of a goal.
enum Beam {
    Found(Deck),
    /// The beam held every ending, so the goal has no deck.
    NoneExists,
    /// Some endings were dropped, so a wider beam might find a deck.
    TooNarrow,
}

/// Searches backward for a deck of `goal`. Of the endings of each length, only the `width` with the
/// least [`difficulty`] are made longer.
fn beam_search(goal: Goal, width: usize) -> Beam {
    let mut beam = goal.roots();
    let mut is_exhaustive = true;
    while beam.first().is_some_and(|ending| !ending.is_whole()) {
        is_exhaustive &= beam.len() <= width;
        beam.sort_by_cached_key(difficulty);
        beam = Ending::all_longer(&beam[..width.min(beam.len())]);
    }
    match beam.first() {
        Some(whole) => Beam::Found(whole.deck().to_deck()),
        None if is_exhaustive => Beam::NoneExists,
        None => Beam::TooNarrow,
    }
}

/// A guess at how hard it is to add the remaining cards to `ending`. It is the sum over the ranks of
/// (rank - 1) * copies^2, where `copies` is the number of cards of that rank that are still to add.
///
/// A hit on an ace can always be undone, so aces cost nothing. A higher rank needs more misses
/// before it, so it costs more. Many copies of one rank leave little choice, so the number of copies
/// is squared.
fn difficulty(ending: &Ending) -> u32 {
    (0..)
        .zip(ending.unused())
        .map(|(above_ace, &copies)| above_ace * u32::from(copies).pow(2))
        .sum()
}

/// Searches all games for the highest score. It is known that no deck scores more than `ceiling`.
fn branch_and_bound(goal: Goal, ceiling: u32) -> Best {
    let Goal { game, pack, .. } = goal;
    let mut best_deck: SmallDeck = pack.sorted();
    let mut player = Player::new(game);
    player.play(&best_deck, |_| {});
    let mut best_score = player.score();
    let mut effort = 0;
    Explorer::new(game, pack, usize::MAX).explore(&[], &mut |played, moment| {
        let score = played.score();
        effort += pack.cards();
        if moment == Moment::Over && score > best_score {
            effort += played.face_down().count().pow(2);
            if let Some(deck) = any_completion(played, pack) {
                best_deck = deck;
                best_score = score;
            }
        }
        effort < MAX_EFFORT && ceiling.min(score + most_to_come(game, pack, played)) > best_score
    });
    let proved = effort < MAX_EFFORT || best_score == ceiling;
    Best { deck: best_deck.to_deck(), score: best_score, bound: goal.bound(), proved }
}

/// An upper bound on what the later hits of `played` can add to its score.
///
/// It takes the remaining cards from the highest down, as long as a count can still reach them. In
/// He Loves Me, He Loves Me Not, no count reaches 4 once 3 cards are left.
fn most_to_come(game: Game, pack: Pack, played: &Explorer) -> u32 {
    let mut len = played.cards_in_play();
    let mut sum = 0;
    for rank in (1..=game.horizon(len, pack.ranks()).min(pack.ranks())).rev() {
        for _ in 0..played.unseen[rank] {
            if rank <= game.horizon(len, pack.ranks()) {
                len -= 1;
                sum += rank as u32;
            }
        }
    }
    sum
}

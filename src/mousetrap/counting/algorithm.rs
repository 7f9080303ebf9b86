//! The algorithms of counting, and the choice of one for a question.
//!
//! A user may choose the *method*, forward or backward. Each method has several *algorithms*, and
//! the fastest that can answer the question is taken. For example, a backward count of 14 cards is
//! batched in the classic game. In the modular game it is plain, since the batched backward
//! algorithm would have too many openings to list.

use super::backward_batched::BackwardBatched;
use super::backward_plain::BackwardPlainPlan;
use super::backward_size::estimate_tree;
use super::distribution::{By, DeckCounts};
use super::fingerprinted::{LEAST_BATCHED_DECKS, repays_batches};
use super::forward_batched::ForwardBatched;
use super::forward_plain::ForwardPlain;
use super::successors::{self, SuccessorsPlan};
use super::tree::LARGEST_TREE;
use crate::error::CountError;
use crate::job::{Joined, Plan};
use crate::mousetrap::completions::MOST_STATES;
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;
use crate::simd::Backend;

/// The most endings that the plain backward algorithm is asked to visit. At 60 ns each, they take
/// two years of processor time.
const LARGEST_PLAIN_TREE: f64 = 1e15;

/// The direction of a count. The two methods share only the rules, so each confirms the other.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// Play the games from their first hit.
    Forward,
    /// Build the won decks from their last hit.
    Backward,
}

/// One algorithm of counting. Each has a module of the same name, except that `ForwardBoth` joins two.
#[derive(Clone, Copy, Debug)]
pub(super) enum Algorithm {
    BackwardBatched(BackwardBatched),
    BackwardPlain,
    ForwardBatched(ForwardBatched),
    /// The batched algorithm takes the games that begin with `opening_len` hits in a row. The plain
    /// algorithm takes the other games, which are lost or have a discard before that many hits.
    ForwardBoth(ForwardBatched, ForwardPlain),
    ForwardPlain(ForwardPlain),
    Successors(By),
}

impl Algorithm {
    /// The fastest algorithm of `method` that answers the question. With no `method`, it is the
    /// fastest of either.
    pub(super) fn choose(
        goal: Goal,
        by: Option<By>,
        method: Option<Method>,
    ) -> Result<Self, CountError> {
        let candidates = Self::candidates(goal, by);
        let chosen = match method {
            Some(method) => candidates.iter().find(|it| it.method() == method),
            None => candidates.iter().find(|it| it.beats_backward(goal)).or(candidates.first()),
        };
        match chosen {
            Some(&algorithm) if algorithm.could_finish(goal) => Ok(algorithm),
            _ => Err(refusal(goal, by, method)),
        }
    }

    /// The algorithms that can answer a question. The backward ones come first, and within a
    /// method the faster come first.
    ///
    /// A shard or checkpoint file names only its method. Its algorithm is found again in this list. So
    /// neither the conditions nor the order may change, or such a file would get another fingerprint.
    pub(super) fn candidates(goal: Goal, by: Option<By>) -> Vec<Self> {
        let follows_trajectories = by.is_some_and(By::follows_trajectories);
        let mut candidates = Vec::new();

        if by.is_none() || follows_trajectories {
            if !goal.at_bound
                && repays_batches(goal)
                && let Some(batched) = BackwardBatched::new(goal.game, goal.pack)
            {
                candidates.push(Self::BackwardBatched(batched));
            }
            candidates.push(Self::BackwardPlain);
        }

        let plain = ForwardPlain::new(goal, by);
        if let Some(batched) = ForwardBatched::new(goal) {
            if by.is_none() {
                candidates.push(Self::ForwardBatched(batched));
            } else if matches!(by, Some(By::Hits | By::Score))
                && goal.pack.deck_count() >= Some(LEAST_BATCHED_DECKS)
                && let Some(plain) = plain
            {
                candidates.push(Self::ForwardBoth(batched, plain));
            }
        }
        if !follows_trajectories && let Some(plain) = plain {
            candidates.push(Self::ForwardPlain(plain));
        }
        if follows_trajectories
            && SuccessorsPlan::fits(goal.pack)
            && let Some(by) = by
        {
            candidates.push(Self::Successors(by));
        }
        candidates
    }

    pub(super) fn method(self) -> Method {
        match self {
            Self::BackwardBatched(_) | Self::BackwardPlain => Method::Backward,
            _ => Method::Forward,
        }
    }

    /// Whether this is a forward algorithm that is faster than any backward one. This only chooses
    /// the default method, and may be tuned: a checkpoint is resumed by the method that began it.
    fn beats_backward(self, goal: Goal) -> bool {
        let Goal { game, pack, .. } = goal;
        match self {
            // With few ranks, or in hlm, most openings lead to no win.
            Self::ForwardBatched(_) if game == Game::Hlm || pack.ranks() <= 3 => false,
            // A modular hit can come on many laps of the deck. With many suits, most of the paths
            // that the forward algorithm tries belong to no deck. It is still twice as fast as the
            // backward one for 4 ranks in 5 suits, but it is slower for 4 x 6, 4 x 7 and 5 x 5.
            // So for such packs, forward is the default only if a backward count would be refused.
            Self::ForwardBatched(_)
                if game == Game::Modular && pack.suits() >= 5 && pack.cards() > 20 =>
            {
                !Self::BackwardPlain.could_finish(goal)
            }
            Self::ForwardBatched(_) => repays_batches(goal),
            Self::Successors(_) => game == Game::Modular && pack.cards() > 8,
            _ => false,
        }
    }

    /// Whether the count is small enough that some machine could finish it.
    fn could_finish(self, goal: Goal) -> bool {
        match self {
            Self::BackwardPlain => estimate_tree(goal) <= LARGEST_PLAIN_TREE,
            // The first hits of a game do not decide which card is left at its end. So counting only
            // the decks at the bound takes as much work as counting all won decks.
            Self::BackwardBatched(_) | Self::ForwardBatched(_) => {
                estimate_tree(Goal { at_bound: false, ..goal }) <= LARGEST_TREE
            }
            // `ForwardPlain::new` and `SuccessorsPlan::fits` have checked the size already.
            Self::ForwardBoth(..) | Self::ForwardPlain(_) | Self::Successors(_) => true,
        }
    }

    /// Cuts the count into units.
    pub(super) fn plan(
        self,
        goal: Goal,
        by: Option<By>,
        split: u32,
        backend: Backend,
    ) -> Box<dyn Plan<DeckCounts>> {
        match self {
            Self::BackwardBatched(search) => Box::new(search.plan(by, backend)),
            Self::BackwardPlain => Box::new(BackwardPlainPlan::new(goal, by, split)),
            Self::ForwardBatched(search) => Box::new(search.plan(by, split, backend)),
            Self::ForwardBoth(batched, plain) => Box::new(Joined(
                batched.plan(by, split, backend),
                plain.without_openings_of(batched.opening_len()).plan(split),
            )),
            Self::ForwardPlain(search) => Box::new(search.plan(split)),
            Self::Successors(by) => Box::new(SuccessorsPlan::new(goal.game, goal.pack, by)),
        }
    }
}

/// Why no algorithm answers the question.
fn refusal(goal: Goal, by: Option<By>, method: Option<Method>) -> CountError {
    let pack = goal.pack;
    let cards = pack.cards();
    match (by, method) {
        (Some(by), Some(Method::Backward)) if !by.follows_trajectories() => {
            CountError::BackwardMissesLostDecks
        }
        (Some(by), Some(Method::Forward)) if by.follows_trajectories() => {
            CountError::ForwardCannotFollow { most_cards: successors::MOST_CARDS }
        }
        (Some(By::OnlyHit | By::FirstTwoHits), _) if pack.deck_count().is_none() => {
            CountError::CountOverflows { cards }
        }
        (Some(By::OnlyHit | By::FirstTwoHits), _) => CountError::TableTooLarge {
            ranks: pack.ranks(),
            suits: pack.suits(),
            most_entries: MOST_STATES,
        },
        (None, Some(Method::Forward)) => CountError::TooManyDecksForward { cards },
        _ => CountError::TooManyDecks { cards },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::{Shard, modelled_seconds};
    use crate::mousetrap::Pack;

    // These tests make no `dyn Plan`, since that would compile every counting kernel a second time.

    /// Each count takes about the given seconds on one core. A model far below that would make
    /// slices that take hours.
    #[test]
    fn the_model_knows_the_counts_that_are_slow_for_their_size() {
        for (game, ranks, suits, method, seconds) in [
            (Game::Classic, 2, 32, Method::Backward, 2.5e5),
            (Game::Modular, 3, 8, Method::Backward, 1e3),
            (Game::Modular, 2, 12, Method::Forward, 5.0),
            (Game::Modular, 4, 6, Method::Forward, 1.7e6),
            (Game::Modular, 7, 3, Method::Forward, 4e7),
            (Game::Hlm, 10, 2, Method::Forward, 2.4),
        ] {
            let goal = Goal::won(game, Pack::new(ranks, suits).unwrap());
            let (modelled, first_unit) = match Algorithm::choose(goal, None, Some(method)).unwrap()
            {
                Algorithm::BackwardPlain => {
                    let plan = BackwardPlainPlan::new(goal, None, 1);
                    (modelled_seconds(&plan, Shard::WHOLE), plan.cost(0))
                }
                Algorithm::ForwardBatched(search) => {
                    let plan = search.plan(None, 1, Backend::default());
                    (modelled_seconds(&plan, Shard::WHOLE), plan.cost(0))
                }
                other => panic!("{goal:?}: {other:?}"),
            };
            assert!((0.3..3.0).contains(&(modelled / seconds)), "{goal:?}: {modelled}");
            // With 2 ranks in 32 suits, the first unit has most of the work. It must get most of
            // the slices.
            assert!(suits != 32 || first_unit > modelled / 3.0);
        }
    }

    /// An estimate times the units in proportion to their modelled cost. So it would seldom time
    /// a part of this count that the model made look negligible, and would miss that part's time.
    #[test]
    fn the_model_weighs_both_parts_of_a_distribution_by_hits() {
        let goal = Goal::won(Game::Classic, Pack::new(16, 1).unwrap());
        let by = Some(By::Hits);
        let shard = Shard::new(7, 100).unwrap();
        let Ok(Algorithm::ForwardBoth(batched, plain)) = Algorithm::choose(goal, by, None) else {
            panic!("this count should have two parts");
        };
        let plain = plain.without_openings_of(batched.opening_len()).plan(1);
        let batched = batched.plan(by, 1, Backend::default());
        let batched_seconds = modelled_seconds(&batched, shard);
        let batched_share = batched_seconds / modelled_seconds(&Joined(batched, plain), shard);
        assert!((0.2..0.8).contains(&batched_share), "{batched_share}");
    }
}

//! A count as a job: its arguments, how its partial results add up, and which results are possible.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;

use super::algorithm::{Algorithm, Method};
use super::distribution::{By, DeckCounts, Distribution, Key, Longest};
use super::fingerprinted;
use crate::error::{CountError, Result};
use crate::job::{self, Checkpoint, Description, Estimate, Job, Plan, Shard};
use crate::mousetrap::deck::{Deck, Pack};
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;
use crate::mousetrap::reform::{Fate, follow};
use crate::run::Run;
use crate::simd::Backend;

/// A distribution of trajectories has an *example*, a deck with the greatest key. When a file is read,
/// its example is checked by following it for at most this many reforms. That is far longer than any
/// trajectory that a count meets.
const MOST_CHECKED_REFORMS: u64 = 1 << 32;

/// An exact count of decks, or a distribution, as a [`Job`]. It can be estimated, resumed from a
/// checkpoint, and run in shards.
///
/// ```
/// use jimmy::mousetrap::{Count, DeckCounts, Game, Goal, Method, Pack};
/// use jimmy::{Run, job::Job};
///
/// let goal = Goal::won(Game::Modular, Pack::new(8, 1)?);
/// for method in [Method::Forward, Method::Backward] {
///     let found = Count::new(goal, Some(method))?.solve(None, Run::default())?;
///     assert_eq!(found, DeckCounts::Won(11_351));
/// }
/// # Ok::<(), jimmy::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Count {
    pub(super) goal: Goal,
    pub(super) by: Option<By>,
    pub(super) algorithm: Algorithm,
    /// Whether the caller named the method. If not, a file of either method may be continued.
    pub(super) is_method_given: bool,
}

impl Count {
    /// Counts the decks that reach `goal`, or makes the distribution that `by` names.
    ///
    /// With no `method`, the faster one is taken. But a checkpoint that was begun by the other
    /// method is then resumed by that method.
    ///
    /// # Errors
    ///
    /// A [`CountError`] refuses each of these at once:
    /// - a pack that is too large for any machine;
    /// - the backward method for a distribution that includes lost decks;
    /// - the forward method for a distribution of trajectories, past one suit of 13 cards;
    /// - a distribution of only the decks at the bound.
    pub fn of(goal: Goal, by: Option<By>, method: Option<Method>) -> Result<Self> {
        if goal.at_bound && by.is_some() {
            return Err(CountError::DistributionAtBound.into());
        }
        let algorithm = Algorithm::choose(goal, by, method)?;
        Ok(Self { goal, by, algorithm, is_method_given: method.is_some() })
    }

    /// Counts the decks that reach `goal`. It is [`of`](Self::of) with no distribution.
    pub fn new(goal: Goal, method: Option<Method>) -> Result<Self> {
        Self::of(goal, None, method)
    }

    /// Makes a distribution of a pack's decks. It is [`of`](Self::of) with `by` given.
    ///
    /// ```
    /// use jimmy::mousetrap::{By, Count, DeckCounts, Game, Key, Pack};
    /// use jimmy::{Run, job::Job};
    ///
    /// let job = Count::distribution(Game::Classic, Pack::new(6, 1)?, By::Reforms, None)?;
    /// let DeckCounts::By(found) = job.solve(None, Run::default())? else { unreachable!() };
    /// assert_eq!(found.rows[&Key::Number(2)], 11); // decks that are reformed twice
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn distribution(game: Game, pack: Pack, by: By, method: Option<Method>) -> Result<Self> {
        Self::of(Goal::won(game, pack), Some(by), method)
    }

    /// The game and the pack, and whether only the decks at the bound are counted.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Which distribution is made, if any.
    pub fn by(&self) -> Option<By> {
        self.by
    }

    /// The method of a fresh run: the one that was given, or else the faster.
    pub fn method(&self) -> Method {
        self.algorithm.method()
    }

    /// Whether the distribution `by` of this pack can have a row for `key`.
    fn is_possible_key(&self, by: By, key: Key) -> bool {
        let pack = self.goal.pack;
        let ranks = 1..=pack.ranks() as u64;
        match (by, key) {
            (By::Hits, Key::Number(hits)) => hits <= pack.cards() as u64,
            (By::Score, Key::Number(score)) => score <= pack.total().into(),
            (By::OnlyHit, Key::Number(rank)) => ranks.contains(&rank),
            (By::FirstTwoHits, Key::Pair(first, second)) => {
                ranks.contains(&first.into()) && ranks.contains(&second.into())
            }
            (By::Preperiod, Key::Number(_))
            | (By::Reforms | By::Cycles, Key::Number(1..))
            | (By::Reforms, Key::Endless) => true,
            _ => false,
        }
    }

    /// Whether `deck` has the key `length` in the distribution `by`. That key is a number of reforms,
    /// the length of a cycle, or a preperiod. This follows the deck's trajectory.
    fn is_example(&self, by: By, length: u64, deck: &Deck) -> bool {
        if deck.pack() != Some(self.goal.pack) {
            return false;
        }
        // A preperiod is known only after the cycle too has been played.
        let steps = if by == By::Preperiod { u64::MAX } else { length };
        match (by, follow(self.goal.game, deck, steps.min(MOST_CHECKED_REFORMS))) {
            (By::Preperiod, Ok(Fate::Cycle { preperiod, .. })) => preperiod == length,
            (By::Reforms, Ok(Fate::Lost { reforms, .. })) => reforms == length,
            (By::Cycles, Ok(fate)) => fate == Fate::Cycle { preperiod: 0, length },
            _ => false,
        }
    }

    /// Says why a distribution that was read from a file cannot be a part of this one.
    fn check_distribution(&self, by: By, found: &Distribution) -> Result<(), String> {
        for &key in found.rows.keys() {
            if !self.is_possible_key(by, key) {
                return Err(format!("{key} is not a key of this distribution"));
            }
        }
        // No row may have a greater key than the example. With no example, keys up to 1 are allowed,
        // because the algorithms keep no example of a single reform.
        let mut example_length = 1;
        if let Some(Longest { length, deck }) = &found.longest {
            if !self.is_example(by, *length, deck) {
                return Err(format!("the deck {deck} is no example of length {length}"));
            }
            example_length = *length;
        }
        let exceeds_example = |key: &Key| matches!(*key, Key::Number(n) if n > example_length);
        if by.follows_trajectories() && found.rows.keys().any(exceeds_example) {
            return Err("it lacks an example of its greatest length".into());
        }
        Ok(())
    }
}

impl Job for Count {
    type Answer = DeckCounts;

    job::shard_methods!();

    fn solve_saving(&self, checkpoint: &Checkpoint, run: Run<'_>) -> Result<DeckCounts> {
        job::solve(self, checkpoint, run)
    }

    fn estimate(&self, shard: Shard, run: Run<'_>) -> Estimate {
        job::estimate(self, shard, run)
    }
}

/// The newest split of a count. Split 2 has the units of split 1, but slices them more evenly. It
/// exists only where the search tree can be *lopsided*, with most of its work under a few nodes. That
/// takes several suits and over 16 cards. Stored files depend on this rule, so a count may gain a split but must never lose one.
fn last_split(algorithm: Algorithm, Goal { game, pack, .. }: Goal) -> u32 {
    let can_be_lopsided = match algorithm {
        Algorithm::BackwardPlain | Algorithm::ForwardBoth(..) => true,
        Algorithm::ForwardPlain(search) => !search.stops_at_two_hits(),
        Algorithm::ForwardBatched(_) => game == Game::Modular,
        Algorithm::BackwardBatched(_) | Algorithm::Successors(_) => false,
    };
    if can_be_lopsided && pack.suits() > 1 && pack.cards() > 16 { 2 } else { 1 }
}

impl Description for Count {
    const COMMAND: &'static str = "mousetrap count";
    const FORMAT_1_PLANS: &'static [(&'static str, u32, &'static str)] =
        fingerprinted::FORMAT_1_PLANS;
    type Subtotal = DeckCounts;

    fn may_adopt(&self, named: &Self) -> bool {
        !self.is_method_given && named.goal == self.goal && named.by == self.by
    }

    fn splits(&self) -> RangeInclusive<u32> {
        1..=last_split(self.algorithm, self.goal)
    }

    fn plan(&self, split: u32, backend: Backend) -> Box<dyn Plan<DeckCounts> + '_> {
        self.algorithm.plan(self.goal, self.by, split, backend)
    }

    fn nothing(&self) -> DeckCounts {
        // These keys get a row even if no deck has them.
        let keys = match self.by {
            None => return DeckCounts::Won(0),
            Some(By::Hits) => 0..self.goal.pack.cards() + 1,
            Some(By::OnlyHit) => 1..self.goal.pack.ranks() + 1,
            Some(_) => 0..0,
        };
        let mut empty = Distribution::default();
        for key in keys {
            empty.add(Key::Number(key as u64), 0);
        }
        DeckCounts::By(empty)
    }

    fn add(&self, sum: &mut DeckCounts, part: DeckCounts) {
        match (sum, part) {
            (DeckCounts::By(sum), DeckCounts::By(part)) => sum.add_all(&part),
            (sum, part) => *sum = DeckCounts::Won(sum.total().saturating_add(part.total())),
        }
    }

    /// The algorithms keep no example of a deck that is reformed only once, because nearly every
    /// won deck is one. If no deck is reformed more often, the example is found here.
    fn finish(&self, sum: &mut DeckCounts) {
        if self.by == Some(By::Reforms)
            && let DeckCounts::By(found) = sum
            && found.longest.is_none()
            && found.rows.contains_key(&Key::Number(1))
        {
            let first = self.goal.for_each_deck(|deck| {
                let deck = deck.to_deck();
                if self.is_example(By::Reforms, 1, &deck) { Break(deck) } else { Continue(()) }
            });
            if let Break(deck) = first {
                found.offer_example(1, &deck);
            }
        }
    }

    fn check(&self, part: &DeckCounts) -> Result<(), String> {
        if self.goal.pack.deck_count().is_some_and(|decks| part.total() > decks) {
            return Err("it counts more decks than the pack has".into());
        }
        match (self.by, part) {
            (None, DeckCounts::Won(_)) => Ok(()),
            (Some(by), DeckCounts::By(found)) => self.check_distribution(by, found),
            _ => Err("its result is of another kind of count".into()),
        }
    }

    fn check_whole(&self, sum: &DeckCounts) -> Result<(), String> {
        let counted = sum.total();
        let counts_every_deck = matches!(self.by, Some(By::Hits | By::Score));
        match self.goal.pack.deck_count() {
            Some(decks) if counted > decks || (counts_every_deck && counted < decks) => {
                Err(format!("the shards count {counted} decks, and the pack has {decks}"))
            }
            _ => Ok(()),
        }
    }
}

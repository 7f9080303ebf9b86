//! A count as a job: how its results add up, and what they can be.

use std::ops::ControlFlow::{Break, Continue};

use serde::{Deserialize, Serialize};

use super::distribution::{By, Distribution, Key};
use super::method::{Method, Question};
use super::stored::Stored;
use super::tally::Tally;
use crate::error::Result;
use crate::job::{Description, Job, Plan};
use crate::mousetrap::backward::for_each_won_deck;
use crate::mousetrap::deck::Deck;
use crate::mousetrap::goal::Goal;
use crate::mousetrap::reform::{Fate, follow};
use crate::simd::Backend;

/// No trajectory that a count has followed to its end was this long.
const LONGEST_TRAJECTORY: u64 = 1 << 32;

/// The count of a goal's decks, or a distribution.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Count(Question);

impl From<Count> for Stored {
    fn from(count: Count) -> Self {
        count.0.into()
    }
}

impl TryFrom<Stored> for Count {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        stored.try_into().map(Self)
    }
}

impl Count {
    /// By the faster method, unless one is given. Refuses a pack too large for any machine.
    pub fn new(goal: Goal, by: Option<By>, method: Option<Method>) -> Result<Self> {
        Question::new(goal, by, method).map(Self)
    }

    /// Which decks it is about.
    pub fn goal(&self) -> Goal {
        self.0.goal
    }

    /// Its game's name on the command line.
    #[cfg(feature = "cli")]
    pub fn game_name(&self) -> String {
        super::stored::game_name(self.0.goal.game)
    }

    /// What is asked, as JSON. That is the same whichever method answers.
    #[cfg(feature = "cli")]
    pub fn subject(&self) -> serde_json::Value {
        serde_json::json!(Self(Question { is_forward: false, ..self.0 }))
    }

    fn is_key(&self, by: By, key: Key) -> bool {
        let ranks = 1..=self.goal().pack.ranks() as u64;
        match (by, key) {
            (By::Hits, Key::Number(hits)) => hits <= self.goal().pack.cards() as u64,
            (By::Score, Key::Number(score)) => score <= self.goal().pack.total().into(),
            (By::OnlyHit, Key::Number(rank)) => ranks.contains(&rank),
            (By::FirstTwoHits, Key::Pair(a, b)) => {
                ranks.contains(&a.into()) && ranks.contains(&b.into())
            }
            (By::Preperiod, Key::Number(_))
            | (By::Reforms | By::Cycles, Key::Number(1..))
            | (By::Reforms, Key::Endless) => true,
            _ => false,
        }
    }

    /// Plays the deck, to see that its trajectory has this length.
    fn is_example(&self, by: By, length: u64, deck: &Deck) -> bool {
        let steps = if by == By::Preperiod { LONGEST_TRAJECTORY } else { length };
        deck.pack() == self.goal().pack
            && match (by, follow(self.goal().game, deck, steps.min(LONGEST_TRAJECTORY))) {
                (By::Preperiod, Fate::Cycle { preperiod, .. }) => preperiod == length,
                (By::Reforms, Fate::Lost { reforms, .. }) => reforms == length,
                (By::Cycles, fate) => fate == Fate::Cycle { preperiod: 0, length },
                _ => false,
            }
    }
}

impl Job for Count {
    type Answer = Tally;
}

impl Description for Count {
    const COMMAND: &'static str = "mousetrap count";
    const FORMAT_1_PLANS: &'static [(&'static str, u32, &'static str)] = &[];
    type Part = Tally;

    /// The first release ignores the fields that it does not know.
    fn command(&self) -> &'static str {
        match (self.0.goal.at_bound, self.0.is_forward) {
            (false, false) => Self::COMMAND,
            (false, true) => "mousetrap count --method forward",
            (true, false) => "mousetrap count --at-bound",
            (true, true) => "mousetrap count --at-bound --method forward",
        }
    }

    fn splits(&self) -> std::ops::RangeInclusive<u32> {
        1..=1
    }

    fn plan(&self, _split: u32, backend: Backend) -> Box<dyn Plan<Tally> + '_> {
        self.0.plan(backend)
    }

    fn nothing(&self) -> Tally {
        let always = match self.0.by {
            None => return Tally::Won(0),
            Some(By::Hits) => 0..self.goal().pack.cards() + 1,
            Some(By::OnlyHit) => 1..self.goal().pack.ranks() + 1,
            Some(_) => 0..0,
        };
        let rows = always.map(|key| (Key::Number(key as u64), 0)).collect();
        Tally::By(Distribution { rows, longest: None })
    }

    fn add(&self, sum: &mut Tally, part: Tally) {
        match (sum, part) {
            (Tally::By(sum), Tally::By(part)) => *sum = std::mem::take(sum).merge(part),
            (sum, part) => *sum = Tally::Won(sum.total().saturating_add(part.total())),
        }
    }

    /// The searches keep no example of a deck that is reformed only once.
    fn finish(&self, sum: &mut Tally) {
        if let (Some(By::Reforms), Tally::By(found)) = (self.0.by, sum)
            && found.longest.is_none()
            && found.rows.contains_key(&Key::Number(1))
        {
            let first = for_each_won_deck(self.goal().game, self.goal().pack, |deck| {
                if self.is_example(By::Reforms, 1, deck) { Break(*deck) } else { Continue(()) }
            });
            found.longest = first.break_value().map(|deck| (1, deck));
        }
    }

    fn check(&self, part: &Tally) -> Result<(), String> {
        if self.goal().pack.deck_count().is_some_and(|decks| part.total() > decks) {
            return Err("it counts more decks than the pack has".into());
        }
        let (by, found) = match (self.0.by, part) {
            (None, Tally::Won(_)) => return Ok(()),
            (Some(by), Tally::By(found)) => (by, found),
            _ => return Err("its result is of another kind of count".into()),
        };
        if let Some(key) = found.rows.keys().find(|&&key| !self.is_key(by, key)) {
            return Err(format!("{key} is not a key of this distribution"));
        }
        let greatest =
            found.rows.keys().rfind(|&&key| key != Key::Endless).filter(|_| by.is_of_fates());
        match found.longest {
            Some((length, deck)) if !self.is_example(by, length, &deck) => {
                Err(format!("the deck {deck} is no example of length {length}"))
            }
            longest if greatest > Some(&Key::Number(longest.map_or(1, |(length, _)| length))) => {
                Err("it lacks an example of its greatest length".into())
            }
            _ => Ok(()),
        }
    }

    fn check_whole(&self, sum: &Tally) -> Result<(), String> {
        let (counted, takes_all) = (sum.total(), matches!(self.0.by, Some(By::Hits | By::Score)));
        match self.goal().pack.deck_count() {
            Some(decks) if counted > decks || (takes_all && counted < decks) => {
                Err(format!("the shards count {counted} decks, and the pack has {decks}"))
            }
            _ => Ok(()),
        }
    }
}

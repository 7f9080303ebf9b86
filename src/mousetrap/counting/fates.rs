//! Where won decks lead.

use std::collections::BTreeMap;

use super::distribution::{By, Distribution, Key, Record, better_record};
use crate::mousetrap::deck::Deck;
use crate::mousetrap::game::Game;
use crate::mousetrap::play::Player;
use crate::mousetrap::reform::Fate;

/// A tally of where won decks lead.
pub(super) struct Fates {
    player: Player,
    /// Decks by how often they are reformed before one is lost.
    reforms: BTreeMap<u64, u64>,
    /// Decks that reach a cycle, by the reforms before they are on it.
    preperiods: BTreeMap<u64, u64>,
    /// Cycles by length.
    cycles: BTreeMap<u64, u64>,
    /// Among decks reformed at least twice: the sliced search only counts the others.
    pub(super) most_reformed: Record,
    longest_cycle: Record,
    longest_preperiod: Record,
}

impl Fates {
    pub(super) fn new(game: Game) -> Self {
        let (reforms, cycles) = (BTreeMap::new(), BTreeMap::new());
        Self {
            player: Player::new(game),
            reforms,
            preperiods: BTreeMap::new(),
            cycles,
            most_reformed: None,
            longest_cycle: None,
            longest_preperiod: None,
        }
    }

    pub(super) fn add(&mut self, reforms: u64, decks: u64) {
        *self.reforms.entry(reforms).or_default() += decks;
    }

    /// The tally as one of the distributions of fates.
    pub(super) fn distribution(&self, by: By) -> Distribution {
        let (lengths, endless, longest) = match by {
            By::Cycles => (&self.cycles, 0, self.longest_cycle),
            By::Preperiod => (&self.preperiods, 0, self.longest_preperiod),
            _ => (&self.reforms, self.preperiods.values().sum(), self.most_reformed),
        };
        let numbered = lengths.iter().map(|(&length, &count)| (Key::Number(length), count));
        let rows = numbered.chain([(Key::Endless, endless)]).filter(|&(_, count)| count > 0);
        Distribution { rows: rows.map(|(key, count)| (key, count.into())).collect(), longest }
    }

    /// Starts a new tally. The records stay, as they spare work and adding them twice is harmless.
    pub(super) fn clear_counts(&mut self) {
        (self.reforms, self.cycles, self.preperiods) = Default::default();
    }

    /// Tallies one won deck.
    pub(super) fn follow(&mut self, deck: &Deck) {
        match self.player.follow(deck, u64::MAX) {
            Fate::Lost { reforms, .. } => {
                self.add(reforms, 1);
                if reforms > 1 {
                    self.most_reformed = better_record(self.most_reformed, Some((reforms, *deck)));
                }
            }
            Fate::Cycle { preperiod, length } => {
                *self.preperiods.entry(preperiod).or_default() += 1;
                self.longest_preperiod =
                    better_record(self.longest_preperiod, Some((preperiod, *deck)));
                if preperiod == 0 && self.player.is_least_of_cycle(deck) {
                    *self.cycles.entry(length).or_default() += 1;
                    self.longest_cycle = better_record(self.longest_cycle, Some((length, *deck)));
                }
            }
            // No limit was set.
            Fate::Unknown => {}
        }
    }
}

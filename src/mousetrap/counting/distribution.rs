//! Exact distributions: of all decks by how they play, and of won decks by their fates.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow::{Break, Continue};

use super::fates::{Fates, better_record};
use super::rook;
use super::won::{fates, too_many_decks};
use crate::error::Result;
use crate::job::{Run, Shard};
use crate::mousetrap::backward::for_each_won_deck;
use crate::mousetrap::completions::{Counter, MOST_STATES};
use crate::mousetrap::deck::{Deck, Pack};
use crate::mousetrap::forward::{Explorer, Moment};
use crate::mousetrap::game::Game;
use crate::mousetrap::reform::{Fate, follow};

/// With more decks than this, following every game to its end is years of work.
const MOST_DECKS: u128 = 10u128.pow(16);
/// The games are cut into at least this many units, where there are that many.
const LEAST_UNITS: usize = 4096;

/// What a distribution's keys are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum By {
    /// All decks, by their number of hits
    Hits,
    /// All decks, by the sum of their hits
    Score,
    /// The decks with exactly one hit, by its rank
    OnlyHit,
    /// The decks with two hits or more, by the ranks of the first two
    FirstTwoHits,
    /// The won decks, by how often they are reformed; "endless" if they reach a cycle
    Reforms,
    /// The cycles of reformed decks, by their length
    Cycles,
}

/// A row's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    /// A count, score, rank or length.
    Number(u64),
    /// The ranks of two hits.
    Pair(u8, u8),
    /// The decks that reach a cycle.
    Endless,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Pair(first, second) => write!(f, "{first},{second}"),
            Self::Endless => f.write_str("endless"),
        }
    }
}

/// Counts by key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Distribution {
    /// Every possible key for [`By::Hits`] and [`By::OnlyHit`]; otherwise those that occur.
    pub rows: BTreeMap<Key, u128>,
    /// For [`By::Reforms`] and [`By::Cycles`], the greatest length and a deck that has it.
    pub longest: Option<(u64, Deck)>,
}

impl Distribution {
    /// Adds another shard's share of the same distribution.
    #[must_use]
    pub fn merge(mut self, other: Self) -> Self {
        other.rows.into_iter().for_each(|(key, count)| self.add(key, count));
        self.longest = better_record(self.longest, other.longest);
        self
    }

    fn add(&mut self, key: Key, count: u128) {
        let row = self.rows.entry(key).or_default();
        *row = row.saturating_add(count);
    }
}

/// The exact distribution; with a shard, its share of it.
///
/// A pack too large for any machine is refused at once.
pub fn distribution(
    game: Game,
    pack: Pack,
    by: By,
    shard: Shard,
    run: Run<'_>,
) -> Result<Distribution> {
    if !matches!(by, By::Reforms | By::Cycles) {
        return of_games(game, pack, by, shard, run);
    }
    let mut found = of_fates(by, &fates(game, pack, shard, run)?);
    if by == By::Reforms && found.longest.is_none() && found.rows.contains_key(&Key::Number(1)) {
        let is_reformed_once = |deck: &Deck| matches!(follow(game, deck, 1), Fate::Lost { .. });
        let first = for_each_won_deck(game, pack, |deck| {
            if is_reformed_once(deck) { Break(*deck) } else { Continue(()) }
        });
        found.longest = first.break_value().map(|deck| (1, deck));
    }
    Ok(found)
}

pub(super) fn of_fates(by: By, tallies: &[Fates]) -> Distribution {
    let of_one = |fates: &Fates| {
        let (lengths, endless, longest) = match by {
            By::Cycles => (&fates.cycles, 0, fates.longest_cycle),
            _ => (&fates.reforms, fates.endless, fates.most_reformed),
        };
        let rows = lengths
            .iter()
            .map(|(&length, &count)| (Key::Number(length), count))
            .chain([(Key::Endless, endless)]);
        Distribution {
            rows: rows.filter(|row| row.1 > 0).map(|(key, count)| (key, count.into())).collect(),
            longest,
        }
    };
    tallies.iter().map(of_one).fold(Distribution::default(), Distribution::merge)
}

fn of_games(game: Game, pack: Pack, by: By, shard: Shard, run: Run<'_>) -> Result<Distribution> {
    let is_shallow = matches!(by, By::OnlyHit | By::FirstTwoHits);
    let uses_rooks = is_shallow && game != Game::Modular && pack.suits() == 1;
    let states = (pack.suits() as u64 + 1).saturating_pow(pack.ranks() as u32);
    let is_in_reach =
        |decks: u128| uses_rooks || (states <= MOST_STATES && (is_shallow || decks <= MOST_DECKS));
    if !pack.deck_count().is_some_and(is_in_reach) {
        return Err(too_many_decks(pack));
    }

    let new_explorer = || Explorer::new(game, pack, if is_shallow { 2 } else { usize::MAX });
    let tally = |(explorer, counter, found): &mut (Explorer, Counter, Distribution),
                 path: &Vec<u16>| {
        explorer.explore(path, &mut |played, moment| {
            if moment == Moment::Over
                && let Some(key) = key_of(by, played)
                && let decks @ 1.. =
                    if uses_rooks { rook::count(played) } else { counter.count(played) }
            {
                found.add(key, decks);
            }
            true
        });
    };
    let new_worker = || (new_explorer(), Counter::default(), Distribution::default());
    let workers =
        run.work_through(&shard.deal(new_explorer().units(LEAST_UNITS)), new_worker, tally);

    let always = match by {
        By::Hits => 0..pack.cards() + 1,
        By::OnlyHit => 1..pack.ranks() + 1,
        _ => 0..0,
    };
    let zeros = Distribution {
        rows: always.map(|key| (Key::Number(key as u64), 0)).collect(),
        longest: None,
    };
    Ok(workers.into_iter().map(|(.., found)| found).fold(zeros, Distribution::merge))
}

fn key_of(by: By, played: &Explorer) -> Option<Key> {
    match (by, &played.hits[..]) {
        (By::Hits, hits) => Some(Key::Number(hits.len() as u64)),
        (By::Score, _) => Some(Key::Number(played.score().into())),
        (By::OnlyHit, &[(_, rank)]) => Some(Key::Number(rank.into())),
        (By::FirstTwoHits, &[(_, first), (_, second)]) => Some(Key::Pair(first, second)),
        _ => None,
    }
}

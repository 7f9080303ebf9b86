//! The plan of the plain forward count, face down, for any game and pack.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::distribution::{By, Distribution, Key};
use super::paired::least_seconds;
use super::rook;
use super::tally::Tally;
use crate::job::{Plan, Slice, Worker};
use crate::mousetrap::completions::{Counter, MOST_STATES};
use crate::mousetrap::forward::{Explorer, Moment};
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;

/// With more decks than this, following every game to its end is years of work.
const MOST_DECKS: u128 = 10u128.pow(16);
/// The games are cut into at least this many units, where there are that many.
const LEAST_UNITS: usize = 4096;
/// Rough times: of one game of a rook polynomial, of one rank of one of the counter's
/// states, and of following a game to its end.
const ROOK_SECONDS: f64 = 100e-6;
const STATE_SECONDS: f64 = 1e-9;
const GAME_SECONDS: f64 = 500e-9;

#[derive(Clone, Copy)]
pub(super) struct FaceDown {
    goal: Goal,
    by: Option<By>,
    /// The games that another search counts: those that begin with this many hits in a row.
    pub(super) skipped_run: Option<usize>,
}

impl FaceDown {
    /// The search, if it could ever finish.
    pub(super) fn new(goal: Goal, by: Option<By>) -> Option<Self> {
        let (search, decks) = (Self { goal, by, skipped_run: None }, goal.pack.deck_count()?);
        let can_count =
            search.states() <= MOST_STATES && (search.is_shallow() || decks <= MOST_DECKS);
        (search.uses_rooks() || can_count).then_some(search)
    }

    fn is_shallow(self) -> bool {
        matches!(self.by, Some(By::OnlyHit | By::FirstTwoHits))
    }

    fn uses_rooks(self) -> bool {
        self.is_shallow() && self.goal.game != Game::Modular && self.goal.pack.suits() == 1
    }

    fn states(self) -> u64 {
        (self.goal.pack.suits() as u64 + 1).saturating_pow(self.goal.pack.ranks() as u32)
    }

    fn explorer(self) -> Explorer {
        let last_hit = if self.is_shallow() { 2 } else { usize::MAX };
        let mut explorer = Explorer::new(self.goal.game, self.goal.pack, last_hit);
        explorer.skipped_run = self.skipped_run;
        explorer
    }

    pub(super) fn plan(self) -> impl Plan<Tally> {
        let paths = self.explorer().units(LEAST_UNITS);
        let game_cost = match (self.uses_rooks(), self.is_shallow()) {
            (true, _) => ROOK_SECONDS,
            (_, true) => STATE_SECONDS * self.states() as f64 * self.goal.pack.ranks() as f64,
            _ => GAME_SECONDS,
        };
        let least = if self.is_shallow() { 0.0 } else { least_seconds(self.goal) };
        let unit_cost =
            (game_cost * self.games_in_a_unit(&paths)).max(least / paths.len().max(1) as f64);
        FaceDownPlan { search: self, paths, unit_cost }
    }

    /// The row of a game that is over, if it has one.
    fn key_of(self, played: &Explorer) -> Option<Key> {
        let Goal { game, pack, at_bound } = self.goal;
        match (self.by, &played.hits[..]) {
            (None, hits) => {
                let is_won = hits.len() + usize::from(game.leaves_a_card(pack)) == pack.cards();
                let is_wanted = !at_bound || played.score() == self.goal.bound();
                (is_won && is_wanted).then_some(Key::Number(0))
            }
            (Some(By::Hits), hits) => Some(Key::Number(hits.len() as u64)),
            (Some(By::Score), _) => Some(Key::Number(played.score().into())),
            (Some(By::OnlyHit), &[(_, rank)]) => Some(Key::Number(rank.into())),
            (Some(By::FirstTwoHits), &[(_, first), (_, second)]) => Some(Key::Pair(first, second)),
            _ => None,
        }
    }

    /// Knuth's estimate: a random descent multiplies the numbers of choices on its way.
    fn games_in_a_unit(self, paths: &[Vec<u16>]) -> f64 {
        const DESCENTS: usize = 256;
        let (mut explorer, mut rng) = (self.explorer(), Xoshiro256PlusPlus::seed_from_u64(0));
        let descend = |_| {
            let (mut path, mut games) = (paths.choose(&mut rng).cloned().unwrap_or_default(), 1.0);
            loop {
                let branches = explorer.branches(&path);
                let Some(&time) = branches.choose(&mut rng) else { return games };
                games *= branches.len() as f64;
                path.push(time);
            }
        };
        (0..DESCENTS).map(descend).sum::<f64>() / DESCENTS as f64
    }
}

struct FaceDownPlan {
    search: FaceDown,
    paths: Vec<Vec<u16>>,
    unit_cost: f64,
}

/// The paths whose games together are this slice of the games that begin with `path`.
fn paths_in_slice(explorer: &mut Explorer, path: Vec<u16>, slice: Slice) -> Vec<Vec<u16>> {
    let branches = if slice.is_whole() { Vec::new() } else { explorer.branches(&path) };
    if branches.is_empty() {
        return Vec::from_iter(slice.is_first().then_some(path));
    }
    let longer =
        |(at, inner)| paths_in_slice(explorer, [&path[..], &branches[at..=at]].concat(), inner);
    slice.among(branches.len()).flat_map(longer).collect()
}

impl Plan<Tally> for FaceDownPlan {
    fn units(&self) -> usize {
        self.paths.len()
    }

    fn cost(&self, _unit: usize) -> f64 {
        self.unit_cost
    }

    fn memory(&self, threads: usize, _share: f64) -> f64 {
        let states = if self.search.uses_rooks() { 0 } else { self.search.states() as usize };
        (64 * self.paths.len() + threads * states * size_of::<u128>() / 2) as f64
    }

    fn worker(&self) -> Worker<'_, Tally> {
        let (search, mut explorer, mut counter) =
            (self.search, self.search.explorer(), Counter::default());
        Box::new(move |unit, slice| {
            let mut found = Distribution::default();
            for path in paths_in_slice(&mut explorer, self.paths[unit].clone(), slice) {
                explorer.explore(&path, &mut |played, moment| {
                    if moment == Moment::Over
                        && let Some(key) = search.key_of(played)
                        && let decks @ 1.. = if search.uses_rooks() {
                            rook::count(played)
                        } else {
                            counter.count(played)
                        }
                    {
                        found.add(key, decks);
                    }
                    // With many suits, most paths belong to no deck.
                    moment == Moment::Playing
                        && (search.goal.pack.suits() <= 2 || played.has_room_for_each_rank())
                });
            }
            let found = Tally::By(found);
            if search.by.is_some() { found } else { Tally::Won(found.total()) }
        })
    }
}

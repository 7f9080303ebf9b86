//! The plain forward algorithm, which serves any game and any pack.
//!
//! It plays all decks at once, face down, as `mousetrap::forward` describes. A game is then a
//! *path*: how many calls each hit took. Each finished path stands for all the decks that play in
//! that way, which are its *completions*. With four cards, the path "a hit on 2, then no hit"
//! stands for every deck whose only hit is the 2.
//!
//! A unit is a short path, and stands for all the games that begin with it.

use super::backward_size::estimate_tree;
use super::distribution::{By, DeckCounts, Distribution, Key};
use super::fingerprinted::{LEAST_FORWARD_UNITS, path_group_len, sample_slices};
use super::rook;
use super::tree::{self, Sampling};
use crate::job::{Fingerprint, Plan, Slice, Worker};
use crate::limits::MAX_CARDS;
use crate::mousetrap::completions::{Counter, MOST_STATES};
use crate::mousetrap::forward::{Explorer, Moment, Path};
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;
use crate::run::Run;

/// With more decks than this, following every game to its end is years of work.
const MOST_DECKS: u128 = 10u128.pow(16);

/// The rough time to count one path's completions by a rook polynomial.
const ROOK_SECONDS: f64 = 100e-6;
/// The [`Counter`] of completions tries each remaining rank in each state of its table. This is the
/// rough time of one such try.
const STATE_SECONDS: f64 = 1e-9;
/// The rough time to lengthen a path by one hit.
const STEP_SECONDS: f64 = 500e-9;
/// The rough time to lengthen a modular path of several suits, whose calls go on for many laps.
const MODULAR_STEP_SECONDS: f64 = 3e-6;
/// If a count is expected to be shorter than this, its units are taken to be equal.
const WORTH_SIZING_SECONDS: f64 = 20.0;

/// A question that the plain forward algorithm can answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct ForwardPlain {
    goal: Goal,
    by: Option<By>,
    /// The games that begin with this many hits in a row are left to the batched algorithm.
    skipped_opening_len: Option<usize>,
}

impl ForwardPlain {
    /// The algorithm for this question, unless it could never finish or its table is too large.
    pub(super) fn new(goal: Goal, by: Option<By>) -> Option<Self> {
        let decks = goal.pack.deck_count()?;
        let search = Self { goal, by, skipped_opening_len: None };
        let could_finish = search.stops_at_two_hits() || decks <= MOST_DECKS;
        let table_fits = search.most_states() <= MOST_STATES;
        (search.uses_rooks() || (table_fits && could_finish)).then_some(search)
    }

    /// Leaves out the games that begin with `len` hits in a row.
    pub(super) fn without_openings_of(self, len: usize) -> Self {
        Self { skipped_opening_len: Some(len), ..self }
    }

    /// Whether a game's key is known by its second hit, so that play can stop there.
    pub(super) fn stops_at_two_hits(self) -> bool {
        matches!(self.by, Some(By::OnlyHit | By::FirstTwoHits))
    }

    /// Whether completions are counted by [`rook`], and not by a [`Counter`].
    fn uses_rooks(self) -> bool {
        self.stops_at_two_hits() && self.goal.game != Game::Modular && self.goal.pack.suits() == 1
    }

    /// The number of states in a [`Counter`]'s table before any card is hit.
    fn most_states(self) -> u64 {
        (self.goal.pack.suits() as u64 + 1).saturating_pow(self.goal.pack.ranks() as u32)
    }

    fn explorer(self) -> Explorer {
        let max_hits = if self.stops_at_two_hits() { 2 } else { usize::MAX };
        let mut explorer = Explorer::new(self.goal.game, self.goal.pack, max_hits);
        explorer.skipped_opening_len = self.skipped_opening_len;
        explorer
    }

    /// A quick test that prunes paths with no completion. With many suits most paths have none.
    /// With one or two suits the test is skipped.
    fn may_have_decks(self, played: &Explorer) -> bool {
        self.goal.pack.suits() <= 2 || played.has_room_for_each_rank()
    }

    /// The tree of paths, as a function that appends a path's children to a list. A child is one
    /// step longer. Children whose game is over are included only `with_finished`.
    fn children(self, with_finished: bool) -> impl FnMut(&Path, &mut Vec<Path>) {
        let mut explorer = self.explorer();
        move |path, list| {
            explorer.explore(path, &mut |played, moment| {
                let depth = played.path.len();
                if depth > path.len() && (with_finished || moment == Moment::Playing) {
                    list.push(played.path.clone());
                }
                depth < path.len() || (depth == path.len() && self.may_have_decks(played))
            });
        }
    }

    pub(super) fn plan(self, split: u32) -> impl Plan<DeckCounts> {
        let paths = self.explorer().units(LEAST_FORWARD_UNITS);
        let costs = self.unit_costs(&paths, split);
        ForwardPlainPlan { search: self, split, paths, costs }
    }

    /// The modelled seconds of each unit, where `paths` has each unit's path.
    fn unit_costs(self, paths: &[Path], split: u32) -> Vec<f64> {
        const SAMPLED_UNITS: usize = 128;
        const TOTAL_WIDTH: usize = 4096;
        let seconds_from = |roots, sampling| {
            let weight = |path: &Path| self.path_seconds(path);
            tree::sample(roots, sampling, &mut self.children(false), &weight).size
        };
        let mut sampled = Vec::new();
        // The sampled units are evenly spaced. `| 1` makes the spacing odd, so it is never 0.
        for path in paths.iter().step_by((paths.len() / SAMPLED_UNITS) | 1) {
            sampled.push(path.clone());
        }
        let sampled_units = sampled.len().max(1) as f64;
        let mean =
            seconds_from(sampled, Sampling { width: SAMPLED_UNITS, seed: 0 }) / sampled_units;

        // Split 2 is for trees in which a few units hold most of the games. The sample above may miss
        // those units, so the size of the backward tree gives a second guess at the time.
        let is_long = || {
            let by_backward_tree = self.path_seconds(&[]) * estimate_tree(self.goal);
            by_backward_tree.max(mean * paths.len() as f64) > WORTH_SIZING_SECONDS
        };
        if split > 1 && is_long() {
            tree::unit_sizes(paths.len(), TOTAL_WIDTH, &|unit, sampling| {
                seconds_from(vec![paths[unit].clone()], sampling)
            })
        } else {
            vec![mean; paths.len()]
        }
    }

    /// The modelled time of one unfinished path, which has two parts. One is the step from the path's
    /// parent. The other is counting the decks that follow this path and then have no further hit.
    fn path_seconds(self, path: &[u16]) -> f64 {
        if self.uses_rooks() {
            return ROOK_SECONDS;
        }
        let Goal { game, pack, .. } = self.goal;
        let mut unhit = [pack.suits(); MAX_CARDS];
        // An entry of 0 is a failed count, which in an unfinished path is a discard. Any other entry
        // is the number of calls that a hit took.
        for &calls in path.iter().filter(|&&calls| calls > 0) {
            unhit[usize::from(calls - 1) % pack.ranks()] -= 1;
        }
        // The counter's table shrinks with each hit. With one suit, it halves.
        let mut states = 1.0;
        let mut unhit_ranks = 0.0;
        for &copies in unhit[..pack.ranks()].iter().filter(|&&copies| copies > 0) {
            states *= (copies + 1) as f64;
            unhit_ranks += 1.0;
        }
        let has_many_laps = game == Game::Modular && pack.suits() > 1;
        let step = if has_many_laps { MODULAR_STEP_SECONDS } else { STEP_SECONDS };
        step + STATE_SECONDS * states * unhit_ranks
    }

    /// The key of a game that is over, or `None` if the game is not counted. A count of won decks
    /// puts them all under the key 0.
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
            (Some(By::OnlyHit), [hit]) => Some(Key::Number(hit.rank.into())),
            (Some(By::FirstTwoHits), [first, second]) => Some(Key::Pair(first.rank, second.rank)),
            _ => None,
        }
    }
}

struct ForwardPlainPlan {
    search: ForwardPlain,
    split: u32,
    /// The path of each unit.
    paths: Vec<Path>,
    /// The modelled seconds of each unit.
    costs: Vec<f64>,
}

impl ForwardPlainPlan {
    /// The paths whose games make up one slice of a unit.
    fn paths_in(&self, unit: usize, slice: Slice) -> Vec<Path> {
        let root = vec![self.paths[unit].clone()];
        tree::slice(root, slice, path_group_len(self.split), &mut self.search.children(true))
    }
}

impl Plan<DeckCounts> for ForwardPlainPlan {
    fn units(&self) -> usize {
        self.paths.len()
    }

    fn describe(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add_name("forward, plain");
        fingerprint.add([
            LEAST_FORWARD_UNITS as u64,
            path_group_len(self.split) as u64,
            self.search.skipped_opening_len.unwrap_or(0) as u64,
        ]);
        let mut add_paths = |paths: &[Path]| {
            for path in paths {
                fingerprint.add(path.iter().map(|&calls| calls.into()));
                fingerprint.add([u64::MAX]);
            }
        };
        add_paths(&self.paths);
        for (unit, slice) in sample_slices(self.units()) {
            add_paths(&self.paths_in(unit, slice));
        }
    }

    fn cost(&self, unit: usize) -> f64 {
        self.costs[unit]
    }

    fn memory(&self, threads: usize, _share: f64) -> f64 {
        const PATH_BYTES: usize = 64;
        let states = if self.search.uses_rooks() { 0 } else { self.search.most_states() as usize };
        // Each hit shrinks a thread's table, so the table is taken at half of its greatest size.
        (PATH_BYTES * self.paths.len() + threads * states * size_of::<u128>() / 2) as f64
    }

    fn worker<'a>(&'a self, _run: Run<'a>) -> Worker<'a, DeckCounts> {
        let search = self.search;
        let mut explorer = search.explorer();
        let mut counter = Counter::default();
        Box::new(move |unit, slice| {
            let mut found = Distribution::default();
            for path in self.paths_in(unit, slice) {
                explorer.explore(&path, &mut |played, moment| {
                    if moment == Moment::Over
                        && let Some(key) = search.key_of(played)
                    {
                        let decks = if search.uses_rooks() {
                            rook::count(played)
                        } else {
                            counter.count(played)
                        };
                        if decks > 0 {
                            found.add(key, decks);
                        }
                    }
                    moment == Moment::Playing && search.may_have_decks(played)
                });
            }
            let found = DeckCounts::By(found);
            if search.by.is_some() { found } else { DeckCounts::Won(found.total()) }
        })
    }
}

//! Puts the cases of the lists and of the families together in rounds, and drops repeats.

use std::collections::{HashSet, VecDeque};
use std::ops::RangeInclusive;

use rand::SeedableRng;

use super::family::{Family, OPENING_ROUNDS, RoundKind};
use super::listed::{self, STRONG_TO_BASE_2};
use crate::cases::case::Case;
use crate::cases::lists::{Random, interleave};
use crate::error::Result;
use crate::primality::Bases;
use crate::run::{Run, map_in_parallel};

/// How many numbers a full round has.
pub(crate) const ROUND_LEN: usize = 10_000;
/// How many numbers of a full round come from the lists, until those are used up.
const LISTED_SHARE: usize = 2800;
/// How many numbers of the short round come from the lists.
const SHORT_LISTED_SHARE: usize = 800;
/// How many numbers are remembered so that they are not repeated. They take 150 MB. A later number
/// may be repeated, on the rare occasion that two families both give it.
const MAX_REMEMBERED: usize = 14_000_000;

/// Makes the rounds of one range and one seed.
pub(crate) struct RoundMaker<'a> {
    range: RangeInclusive<u128>,
    /// A set of Miller-Rabin bases whose failures are to be in the first round.
    bases: Option<Bases>,
    run: Run<'a>,
    /// How many numbers the caller expects to take in all.
    expected: u64,
    /// The short round is not counted.
    full_rounds_made: usize,
    has_opening_list: bool,
    families: Vec<Family>,
    /// The listed cases that no round has taken yet.
    listed: VecDeque<Case>,
    /// Cases that were drawn for the previous round, which had no room for them.
    left_over: Vec<Case>,
    /// The [`key`] of each number that has been drawn.
    seen: HashSet<u64>,
}

impl<'a> RoundMaker<'a> {
    pub(crate) fn new(
        range: RangeInclusive<u128>,
        seed: u64,
        bases: Option<Bases>,
        expected: u64,
        run: Run<'a>,
    ) -> Self {
        Self {
            families: Family::all(&range, &mut Random::seed_from_u64(seed)),
            range,
            bases,
            run,
            expected,
            full_rounds_made: 0,
            has_opening_list: false,
            listed: VecDeque::new(),
            left_over: Vec::new(),
            seen: HashSet::new(),
        }
    }

    /// A round of `len` cases that may come before the first full round. The shares are chosen for
    /// a `len` of about 2,000. It has fewer cases only if the range is used up.
    pub(crate) fn short_round(&mut self, len: usize) -> Result<Vec<Case>> {
        self.make_round(RoundKind::Short, len, SHORT_LISTED_SHARE)
    }

    /// The next full round. It has fewer than [`ROUND_LEN`] cases only if the range is used up.
    pub(crate) fn next_round(&mut self) -> Result<Vec<Case>> {
        // While a hash set grows, its old and its new table are both in memory. So `seen` gets its final
        // size in one step. That waits until after the opening rounds, since most checks end in them.
        // Nothing is reserved if more numbers are expected than can be remembered. That is mostly a check
        // with a time limit, which may end long before `seen` is full.
        if self.full_rounds_made == OPENING_ROUNDS && self.expected <= MAX_REMEMBERED as u64 {
            self.seen.reserve(self.expected as usize);
        }
        let kind = RoundKind::of_full_round(self.full_rounds_made);
        let round = self.make_round(kind, ROUND_LEN, LISTED_SHARE)?;
        self.full_rounds_made += 1;
        Ok(round)
    }

    fn make_round(
        &mut self,
        kind: RoundKind,
        len: usize,
        listed_share: usize,
    ) -> Result<Vec<Case>> {
        let drawn = self.draw_shares(kind)?;
        let listed = self.listed.drain(..listed_share.min(self.listed.len())).collect();

        let mut round = std::mem::take(&mut self.left_over);
        self.add_unseen(&mut round, interleave(vec![listed, drawn]));
        self.fill_up(&mut round, len);
        self.left_over = round.split_off(len.min(round.len()));
        self.run.go_on()?;
        Ok(round)
    }

    /// Draws each family's share of the next round, and interleaves the shares.
    ///
    /// The very first round and the first later round each need a new list. That list is made in
    /// parallel with the draws, and is appended to `listed`.
    fn draw_shares(&mut self, kind: RoundKind) -> Result<Vec<Case>> {
        enum Task<'a> {
            MakeList,
            Draw(&'a mut Family),
        }
        let range = &self.range;
        let bases = &self.bases;
        let run = self.run;
        let needs_opening_list = !self.has_opening_list;
        let needs_later_list = self.full_rounds_made == OPENING_ROUNDS;
        // The families' shares fill a later round. The later list consists of strong base-2
        // pseudoprimes, so that family makes room for it.
        let list_needs_room =
            needs_later_list || (kind == RoundKind::Later && !self.listed.is_empty());

        let mut tasks = vec![Task::MakeList];
        for family in &mut self.families {
            tasks.push(Task::Draw(family));
        }
        let results = map_in_parallel(tasks, |task| match task {
            Task::MakeList if needs_opening_list => {
                listed::opening_list(range, bases.as_ref(), run)
            }
            Task::MakeList if needs_later_list => listed::later_list(range, run),
            Task::MakeList => Ok(Vec::new()),
            Task::Draw(family) => {
                let mut share = family.share(kind);
                if list_needs_room && family.name() == STRONG_TO_BASE_2 {
                    share -= LISTED_SHARE;
                }
                Ok(family.draw(share, kind, run))
            }
        });

        let mut shares = Vec::new();
        for result in results {
            shares.push(result?);
        }
        let list = shares.remove(0);
        self.listed.extend(list);
        self.has_opening_list = true;
        Ok(interleave(shares))
    }

    /// Brings a round up to `len` cases from the families, in their order.
    fn fill_up(&mut self, round: &mut Vec<Case>, len: usize) {
        for index in 0..self.families.len() {
            while round.len() < len && !self.families[index].is_used_up() {
                let family = &mut self.families[index];
                // It draws as a later round would, so it spends little work on a band where cases are rare.
                let more = family.draw(len - round.len(), RoundKind::Later, self.run);
                if more.is_empty() && !family.has_every_number {
                    break;
                }
                self.add_unseen(round, more);
            }
        }
    }

    /// Keeps those of the caller's cases that no round has had. No later round will have them.
    pub(crate) fn unseen(&mut self, cases: Vec<Case>) -> Vec<Case> {
        let mut unseen = Vec::new();
        self.add_unseen(&mut unseen, cases);
        unseen
    }

    /// Appends the cases whose numbers have not been drawn before.
    fn add_unseen(&mut self, round: &mut Vec<Case>, cases: Vec<Case>) {
        let is_full = self.seen.len() > MAX_REMEMBERED;
        for case in cases {
            let key = key(case.n);
            let is_unseen = if is_full { !self.seen.contains(&key) } else { self.seen.insert(key) };
            if is_unseen {
                round.push(case);
            }
        }
    }
}

/// A 64-bit stand-in for a number, which halves the memory of the set. Two numbers have different
/// keys if both are below 2^64, or if they differ by less than 2^62. So no number is lost from a range
/// that a run could use up.
fn key(n: u128) -> u64 {
    /// 2^64 divided by the golden ratio, the usual multiplier for spreading bits.
    const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
    ((n >> 64) as u64).wrapping_mul(SPREAD).wrapping_add(n as u64)
}

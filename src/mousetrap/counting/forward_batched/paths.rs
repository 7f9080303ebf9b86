//! Plays every way to hit a given set of cards, face down.
//!
//! Piles that have the same cards still to hit wait together. A hit is then tried on all of
//! them in one loop, which has no branch to mispredict.

use std::ops::Range;

use super::piles::{Hit, Pile};
use crate::job::Slice;
use crate::mousetrap::counting::frozen::MOST_RANKS;
use crate::mousetrap::counting::tree;
use crate::mousetrap::goal::Goal;
use crate::simd::Backend;

/// Piles go on once this many wait. More would leave the second-level cache.
pub(super) const ENOUGH: usize = 128;
/// With no more hits than this to try, a pile is not tested first.
const FEW_HITS: usize = 4;

/// A way for a count to end in a hit.
struct Outcome {
    place: u32,
    /// For each rank from 1, the places where the count has not called it by then.
    spared: [u32; MOST_RANKS],
}

/// For each length of the pile and each rank from 1, the ways to hit that rank.
pub(super) struct Counts(Vec<[Vec<Outcome>; MOST_RANKS]>);

impl Counts {
    pub(super) fn new(goal: Goal) -> Self {
        let ranks = goal.pack.ranks();
        let of_len = |len: usize| {
            let mut outcomes = [const { Vec::new() }; MOST_RANKS];
            let mut spared = [u32::MAX; MOST_RANKS];
            for time in 0..goal.game.horizon(len, ranks) {
                let place = (time % len) as u32;
                outcomes[time % ranks].push(Outcome { place, spared });
                spared[time % ranks] &= !(1 << place);
            }
            // The card that a won game leaves is turned as if it were hit.
            if len == 1 && goal.game.leaves_a_card(goal.pack) {
                for (rank, outcomes) in (1..).zip(&mut outcomes) {
                    let is_left = rank == 2 || (rank > 2 && !goal.at_bound);
                    *outcomes = Vec::from_iter(is_left.then_some(Outcome { place: 0, spared }));
                }
            }
            outcomes
        };
        Self((0..=goal.pack.cards()).map(of_len).collect())
    }
}

/// Piles in a buffer that keeps its size, so that a pile can be written before it is wanted.
struct Waiting<P> {
    piles: Vec<P>,
    len: usize,
}

/// The cards still to hit are a *state*: a number with a digit for the copies of each rank. To hit
/// two 1s and a 3, the bases are 3 and 2, and the states run from 5 down to 0.
struct Digit {
    column: usize,
    stride: usize,
    base: usize,
}

/// What can follow a state.
struct Moves {
    /// The length of its piles, and one bit for each column that they hold.
    len: usize,
    columns: u32,
    /// The first `count` are the next states, each with the index of its range of hits.
    next: [(u32, u32); MOST_RANKS],
    count: usize,
    hits: usize,
}

impl Moves {
    /// The pile that is open in just the columns that still have cards.
    fn left<P: Pile>(&self) -> P {
        P::open_at((0..32).map(|column| ((self.columns >> column) & 1) * u32::MAX))
    }

    fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        self.next[..self.count].iter().map(|&(state, range)| (state as usize, range as usize))
    }
}

pub(super) struct Paths<P> {
    backend: Backend,
    /// The cards that are never hit, and how many of the first columns they have.
    kept_len: usize,
    kept_columns: usize,
    digits: Vec<Digit>,
    hits: Vec<(Hit, P)>,
    /// For each length and then each digit, its part of `hits`.
    ranges: Vec<Range<usize>>,
    /// For each state.
    waiting: Vec<Waiting<P>>,
}

/// A pile of `len` cards, of which `wanted` says how many to hit of each of `ranks`.
#[derive(Clone, Copy)]
pub(super) struct Start<'a> {
    pub(super) len: usize,
    pub(super) ranks: &'a [u8],
    pub(super) wanted: &'a [u8],
    /// The cards that stay have this many of the first ranks.
    pub(super) kept_columns: usize,
}

impl<P: Pile> Paths<P> {
    pub(super) fn new(backend: Backend) -> Self {
        let (digits, hits, ranges, waiting) = Default::default();
        Self { backend, kept_len: 0, kept_columns: 0, digits, hits, ranges, waiting }
    }

    /// Calls `each` with the piles that a slice of the paths leave. `cut` is as for `tree::slice`.
    pub(super) fn play(
        &mut self,
        counts: &Counts,
        start: Start<'_>,
        cut: (Slice, usize),
        each: &mut dyn FnMut(&[P]),
    ) {
        let root @ (_, first_state) = self.prepare(counts, start);
        for (pile, state) in
            tree::slice(vec![root], cut, &mut |node, list| self.add_next(node, list))
        {
            let waiting = &mut self.waiting[state];
            waiting.piles.truncate(waiting.len);
            waiting.piles.push(pile);
            waiting.len += 1;
        }
        (0..=first_state).rev().for_each(|state| self.go_on(state, each));
    }

    /// Returns the pile before any hit, and its state.
    pub(super) fn prepare(
        &mut self,
        counts: &Counts,
        Start { len, ranks, wanted, kept_columns }: Start<'_>,
    ) -> (P, usize) {
        let columns = || (0..wanted.len()).filter(|&column| wanted[column] > 0);
        let mut states = 1;
        self.digits.clear();
        for (column, base) in columns().map(|column| (column, usize::from(wanted[column]) + 1)) {
            self.digits.push(Digit { column, stride: states, base });
            states *= base;
        }
        self.hits.clear();
        self.ranges.clear();
        self.kept_len = len - wanted.iter().map(|&copies| usize::from(copies)).sum::<usize>();
        self.kept_columns = kept_columns;
        for len in self.kept_len + 1..=len {
            for column in columns() {
                let first = self.hits.len();
                for Outcome { place, spared } in &counts.0[len][usize::from(ranks[column]) - 1] {
                    let spared =
                        P::open_at(ranks.iter().map(|&rank| spared[usize::from(rank) - 1]));
                    self.hits.push((Hit { len: len as u32, place: *place, column }, spared));
                }
                self.ranges.push(first..self.hits.len());
            }
        }
        let most_states = states.max(self.waiting.len());
        self.waiting.resize_with(most_states, || Waiting { piles: Vec::new(), len: 0 });
        (P::open_at(ranks.iter().map(|_| u32::MAX >> (32 - len))), states - 1)
    }

    #[inline(always)]
    fn moves(&self, state: usize) -> Moves {
        let columns = (1 << self.kept_columns) - 1;
        let mut moves = Moves { len: self.kept_len, columns, next: [(0, 0); _], count: 0, hits: 0 };
        let mut rest = state as u32;
        for (index, digit) in (0..).zip(&self.digits) {
            let copies = rest % digit.base as u32;
            moves.next[moves.count] = (state.wrapping_sub(digit.stride) as u32, index);
            moves.count += usize::from(copies > 0);
            moves.columns |= u32::from(copies > 0) << digit.column;
            (rest, moves.len) = (rest / digit.base as u32, moves.len + copies as usize);
        }
        for (_, range) in &mut moves.next[..moves.count] {
            *range += ((moves.len - self.kept_len - 1) * self.digits.len()) as u32;
            moves.hits += self.ranges[*range as usize].len();
        }
        moves
    }

    /// The tree of paths: appends the piles that one more hit leaves, with their states.
    pub(super) fn add_next(&self, (pile, state): &(P, usize), list: &mut Vec<(P, usize)>) {
        let moves = self.moves(*state);
        let is_possible = pile.is_possible(moves.len, &moves.left());
        for (next, range) in moves.iter().filter(|_| is_possible) {
            let allowed =
                self.hits[self.ranges[range].clone()].iter().filter(|(hit, _)| pile.allows(*hit));
            list.extend(allowed.map(|(hit, spared)| (pile.after(*hit, spared), next)));
        }
    }

    /// Makes every next hit of the piles that wait in a state.
    fn go_on(&mut self, state: usize, each: &mut dyn FnMut(&[P])) {
        let mut len = std::mem::take(&mut self.waiting[state].len);
        if state == 0 || len == 0 {
            return each(&self.waiting[state].piles[..len]);
        }
        let moves = self.moves(state);
        // An impossible pile can have many paths, but a test costs as much as a few hits.
        if moves.hits > FEW_HITS {
            let (piles, left) = (&mut self.waiting[state].piles[..len], moves.left());
            len = self.backend.compiled(
                #[inline(always)]
                || keep_possible(piles, moves.len, left),
            );
        }
        for (next, range) in moves.iter().filter(|_| len > 0) {
            for index in self.ranges[range].clone() {
                let (earlier, later) = self.waiting.split_at_mut(state);
                let (piles, (hit, spared)) = (&later[0].piles[..len], self.hits[index]);
                let to = &mut earlier[next];
                self.backend.compiled(
                    #[inline(always)]
                    || to.add_after(piles, hit, spared),
                );
                if to.len >= ENOUGH {
                    self.go_on(next, each);
                }
            }
        }
    }
}

impl<P: Pile> Waiting<P> {
    #[inline(always)]
    fn add_after(&mut self, piles: &[P], hit: Hit, spared: P) {
        if self.piles.len() < self.len + piles.len() {
            self.piles.resize(self.len + piles.len(), spared);
        }
        let (room, mut len) = (&mut self.piles[..], self.len);
        for pile in piles {
            room[len] = pile.after(hit, &spared);
            len += usize::from(pile.allows(hit));
        }
        self.len = len;
    }
}

/// Moves the possible piles to the front, and counts them.
#[inline(always)]
fn keep_possible<P: Pile>(piles: &mut [P], len: usize, left: P) -> usize {
    let mut kept = 0;
    for index in 0..piles.len() {
        let pile = piles[index];
        piles[kept] = pile;
        kept += usize::from(pile.is_possible(len, &left));
    }
    kept
}

//! Plays every way to hit a given multiset of cards, face down. Each way is a *path*, and leaves
//! one pile.
//!
//! The cards that a pile has still to hit are its *state*. A state is a number with one digit for
//! each column, which holds that column's cards to hit. To hit two 1s and a 3, the digits have the
//! bases 3 and 2, and the states run from 5 down to 0.
//!
//! The piles of one state wait together. A hit is then tried on all of them in one loop, which has
//! no branch to mispredict.

use std::ops::Range;

use super::piles::{FaceDownPile, Hit, PlacesByColumn};
use crate::job::Slice;
use crate::mousetrap::counting::fingerprinted::MOST_FORWARD_RANKS;
use crate::mousetrap::counting::tree;
use crate::mousetrap::goal::Goal;
use crate::simd::Backend;

/// The piles of a state are played on once this many wait. More would not fit the second-level
/// cache.
pub(super) const ENOUGH_PILES: usize = 128;
/// Testing whether a pile is possible costs about as much as this many hits. So the test is skipped
/// in a state that has at most this many hits to try.
const FEW_HITS: usize = 4;

/// One way for the calls to hit a given rank, in a pile of a given length.
struct PossibleHit {
    /// The place of the card that is hit.
    place: u32,
    /// Entry r - 1 is for rank r. Its bit p is clear if the call r missed the card at place p on the
    /// way to this hit. That card then cannot have rank r.
    not_missed: [u32; MOST_FORWARD_RANKS],
}

/// Entry `[len][r - 1]` lists the ways to hit rank r in a pile of `len` cards. Only the modular game
/// has more than one way, because there a count may call r again and again.
pub(super) struct HitTable(Vec<[Vec<PossibleHit>; MOST_FORWARD_RANKS]>);

impl HitTable {
    pub(super) fn new(goal: Goal) -> Self {
        let Goal { game, pack, at_bound } = goal;
        let mut table = Vec::new();
        for len in 0..=pack.cards() {
            let mut by_rank = [const { Vec::new() }; MOST_FORWARD_RANKS];
            let mut not_missed = [u32::MAX; MOST_FORWARD_RANKS];
            for misses in 0..game.horizon(len, pack.ranks()) {
                let place = (misses % len) as u32;
                let called = misses % pack.ranks();
                by_rank[called].push(PossibleHit { place, not_missed });
                not_missed[called] &= !(1 << place);
            }
            // The card that a won game leaves is treated as a last hit. It is no ace, and at the
            // bound it is a 2.
            if len == 1 && game.leaves_a_card(pack) {
                let highest = if at_bound { 2 } else { MOST_FORWARD_RANKS };
                by_rank[0].clear();
                for hits in &mut by_rank[1..highest] {
                    hits.push(PossibleHit { place: 0, not_missed });
                }
            }
            table.push(by_rank);
        }
        Self(table)
    }
}

/// The cards of a face-down pile, divided into those to hit and those to leave.
#[derive(Clone, Copy)]
pub(super) struct CardsToHit<'a> {
    /// The rank of each column.
    pub(super) ranks: &'a [u8],
    /// For each column, how many of its cards are to be hit.
    pub(super) to_hit: &'a [u8],
    /// For each column, how many of its cards are never hit. The columns that have such cards come
    /// first, and this list stops after them.
    pub(super) kept: &'a [u8],
}

/// One digit of a state.
struct StateDigit {
    column: usize,
    /// What one card of this column adds to the state.
    stride: usize,
    /// One more than the column's cards to hit.
    base: usize,
}

/// The step from one state to another by hitting a card of one column.
#[derive(Clone, Copy, Default)]
struct Transition {
    next_state: u32,
    /// The index into [`StateGraph::hit_ranges`] of the hits that make this step.
    hit_range: u32,
}

/// What the piles of one state hold, and what can follow them.
struct StateSummary {
    /// The number of cards in each pile.
    len: usize,
    /// One bit for each column that the piles still hold.
    columns: u32,
    /// Only the first `transition_count` entries are in use.
    transitions: [Transition; MOST_FORWARD_RANKS],
    transition_count: usize,
    /// The number of hits in all the transitions together.
    hit_count: usize,
}

impl StateSummary {
    #[inline]
    fn transitions(&self) -> &[Transition] {
        &self.transitions[..self.transition_count]
    }
}

/// The states of one search, and the steps between them.
#[derive(Default)]
struct StateGraph {
    /// The number of cards that are never hit.
    kept_len: usize,
    /// Those cards have this many columns, which are the first ones.
    kept_columns: usize,
    digits: Vec<StateDigit>,
    /// The state before any hit, which is the greatest.
    first_state: usize,
    /// Each entry is a range of [`PathSearch::hits`]: the ways to hit one digit's column in a pile of one
    /// length. The entries are ordered by the length, from `kept_len + 1` up, and then by the digit.
    hit_ranges: Vec<Range<usize>>,
}

impl StateGraph {
    /// Numbers the states for these cards, and leaves `hit_ranges` empty. Returns the number of
    /// cards in the first pile.
    fn lay_out(&mut self, cards: CardsToHit<'_>) -> usize {
        self.kept_len = cards.kept.iter().sum::<u8>().into();
        self.kept_columns = cards.kept.len();
        self.digits.clear();
        self.hit_ranges.clear();
        let mut len = self.kept_len;
        let mut states = 1;
        for (column, &to_hit) in cards.to_hit.iter().enumerate() {
            if to_hit > 0 {
                let base = usize::from(to_hit) + 1;
                self.digits.push(StateDigit { column, stride: states, base });
                states *= base;
                len += usize::from(to_hit);
            }
        }
        self.first_state = states - 1;
        len
    }

    #[inline(always)]
    fn summary(&self, state: usize) -> StateSummary {
        let mut summary = StateSummary {
            len: self.kept_len,
            columns: (1 << self.kept_columns) - 1,
            transitions: [Transition::default(); _],
            transition_count: 0,
            hit_count: 0,
        };
        let mut higher_digits = state as u32;
        for (index, digit) in (0..).zip(&self.digits) {
            let copies = higher_digits % digit.base as u32;
            // To spare a branch, the transition is always written. It is kept only if the column
            // has a card to hit.
            let next_state = state.wrapping_sub(digit.stride) as u32;
            summary.transitions[summary.transition_count] =
                Transition { next_state, hit_range: index };
            summary.transition_count += usize::from(copies > 0);
            summary.columns |= u32::from(copies > 0) << digit.column;
            summary.len += copies as usize;
            higher_digits /= digit.base as u32;
        }
        // `hit_ranges` is ordered by the pile's length, which is known only now. So each index, which
        // so far is that of a digit, is moved past the entries of all shorter piles.
        for transition in &mut summary.transitions[..summary.transition_count] {
            transition.hit_range += ((summary.len - self.kept_len - 1) * self.digits.len()) as u32;
            summary.hit_count += self.hit_ranges[transition.hit_range as usize].len();
        }
        summary
    }

    /// The indices into [`PathSearch::hits`] of the hits that make this transition.
    #[inline]
    fn hits_of(&self, transition: Transition) -> Range<usize> {
        self.hit_ranges[transition.hit_range as usize].clone()
    }
}

/// The piles that wait in one state.
struct WaitingPiles<P> {
    /// Only the first `len` are waiting. The rest is room, so that a pile can be written before it
    /// is known to be wanted.
    piles: Vec<P>,
    len: usize,
}

/// A node of the tree of paths: a pile, and its state.
#[derive(Clone, Copy)]
pub(super) struct PathNode<P> {
    pub(super) pile: P,
    pub(super) state: usize,
}

/// A hit, with the mask that [`FaceDownPile::after`] needs for it.
#[derive(Clone, Copy)]
struct MaskedHit<P> {
    hit: Hit,
    not_missed: P,
}

/// The search through all paths, on piles of type `P`. It keeps its buffers from unit to unit.
pub(super) struct PathSearch<P> {
    backend: Backend,
    graph: StateGraph,
    /// Every hit that the present search can make.
    hits: Vec<MaskedHit<P>>,
    /// The piles that wait in each state.
    waiting: Vec<WaitingPiles<P>>,
}

impl<P: FaceDownPile> PathSearch<P> {
    pub(super) fn new(backend: Backend) -> Self {
        Self { backend, graph: StateGraph::default(), hits: Vec::new(), waiting: Vec::new() }
    }

    /// Sets the search up for these cards. Returns the root of its tree, the pile before any hit.
    pub(super) fn prepare(&mut self, table: &HitTable, cards: CardsToHit<'_>) -> PathNode<P> {
        let first_len = self.graph.lay_out(cards);
        self.hits.clear();
        for len in self.graph.kept_len + 1..first_len + 1 {
            for &StateDigit { column, .. } in &self.graph.digits {
                let first_hit = self.hits.len();
                for possible in &table.0[len][usize::from(cards.ranks[column]) - 1] {
                    let hit = Hit { len: len as u32, place: possible.place, column };
                    let not_missed = P::open_at(&by_column(&possible.not_missed, cards.ranks));
                    self.hits.push(MaskedHit { hit, not_missed });
                }
                self.graph.hit_ranges.push(first_hit..self.hits.len());
            }
        }
        while self.waiting.len() <= self.graph.first_state {
            self.waiting.push(WaitingPiles { piles: Vec::new(), len: 0 });
        }
        let every_place = [u32::MAX >> (32 - first_len); _];
        let pile = P::open_at(&by_column(&every_place, cards.ranks));
        PathNode { pile, state: self.graph.first_state }
    }

    /// The nodes whose paths make up one slice of the paths from `root`. See [`tree::slice`].
    pub(super) fn slice(
        &self,
        root: PathNode<P>,
        slice: Slice,
        group_len: usize,
    ) -> Vec<PathNode<P>> {
        tree::slice(vec![root], slice, group_len, &mut |node, list| self.add_children(node, list))
    }

    /// Appends the nodes that one more hit leads to.
    fn add_children(&self, node: &PathNode<P>, list: &mut Vec<PathNode<P>>) {
        let summary = self.graph.summary(node.state);
        if !node.pile.is_possible(summary.len, &P::open_in(summary.columns)) {
            return;
        }
        for &transition in summary.transitions() {
            for MaskedHit { hit, not_missed } in &self.hits[self.graph.hits_of(transition)] {
                if node.pile.allows(*hit) {
                    let pile = node.pile.after(*hit, not_missed);
                    list.push(PathNode { pile, state: transition.next_state as usize });
                }
            }
        }
    }

    /// Plays every path from `nodes` to its end, and calls `each` with the piles that are left.
    pub(super) fn play(&mut self, nodes: &[PathNode<P>], each: &mut dyn FnMut(&[P])) {
        for node in nodes {
            let waiting = &mut self.waiting[node.state];
            waiting.piles.truncate(waiting.len);
            waiting.piles.push(node.pile);
            waiting.len += 1;
        }
        // A hit lowers the state, so this order leaves no pile waiting.
        for state in (0..self.graph.first_state + 1).rev() {
            self.play_state(state, each);
        }
    }

    /// Makes every next hit of the piles that wait in `state`. Where that leaves enough piles
    /// waiting in a lower state, they are played on too. State 0 hands its piles to `each`.
    fn play_state(&mut self, state: usize, each: &mut dyn FnMut(&[P])) {
        let mut count = std::mem::take(&mut self.waiting[state].len);
        if state == 0 || count == 0 {
            return each(&self.waiting[state].piles[..count]);
        }
        let summary = self.graph.summary(state);
        // An impossible pile can have many paths, so it is dropped early.
        if summary.hit_count > FEW_HITS {
            let piles = &mut self.waiting[state].piles[..count];
            let columns_left = P::open_in(summary.columns);
            count = self.backend.compiled(
                #[inline(always)]
                || keep_possible(piles, summary.len, columns_left),
            );
            if count == 0 {
                return;
            }
        }
        for &transition in summary.transitions() {
            let next_state = transition.next_state as usize;
            for index in self.graph.hits_of(transition) {
                let (lower_states, from_state) = self.waiting.split_at_mut(state);
                let piles = &from_state[0].piles[..count];
                let MaskedHit { hit, not_missed } = self.hits[index];
                let next = &mut lower_states[next_state];
                self.backend.compiled(
                    #[inline(always)]
                    || next.add_after(piles, hit, not_missed),
                );
                if next.len >= ENOUGH_PILES {
                    self.play_state(next_state, each);
                }
            }
        }
    }
}

/// Copies the words of `by_rank` into the order of the columns. `ranks` has each column's rank.
fn by_column(by_rank: &[u32; MOST_FORWARD_RANKS], ranks: &[u8]) -> PlacesByColumn {
    let mut words = [0; _];
    for (word, &rank) in words.iter_mut().zip(ranks) {
        *word = by_rank[usize::from(rank) - 1];
    }
    words
}

impl<P: FaceDownPile> WaitingPiles<P> {
    /// Makes `hit` in each of `piles` that allows it, and adds the piles that result.
    #[inline(always)]
    fn add_after(&mut self, piles: &[P], hit: Hit, not_missed: P) {
        if self.piles.len() < self.len + piles.len() {
            // Any pile will do to fill the new room.
            self.piles.resize(self.len + piles.len(), not_missed);
        }
        let room = &mut self.piles[..];
        let mut len = self.len;
        for pile in piles {
            room[len] = pile.after(hit, &not_missed);
            len += usize::from(pile.allows(hit));
        }
        self.len = len;
    }
}

/// Moves the piles that pass [`FaceDownPile::is_possible`] to the front, and returns their number.
#[inline(always)]
fn keep_possible<P: FaceDownPile>(piles: &mut [P], len: usize, columns_left: P) -> usize {
    let mut kept = 0;
    for index in 0..piles.len() {
        let pile = piles[index];
        piles[kept] = pile;
        kept += usize::from(pile.is_possible(len, &columns_left));
    }
    kept
}

//! The order in which a shard's work is handed out, and what is left of it.
//!
//! A shard does its units in a scattered order, and a unit's position in that order is its *turn*.
//! The turns are begun in sequence, so a few numbers say what is left: "slices 2 to 8 of turn 55, and
//! every turn from 57 on".

use serde::{Deserialize, Serialize};

use super::description::Plan;
use super::shard::Shard;
use super::slice::Slice;
use crate::sorting::sorted_by_key;

/// The length of a slice, in seconds by the plan's cost model. Shorter slices would repeat their
/// units' set-up too often.
const SLICE_SECONDS: f64 = 1.0;
/// The most slices of one unit. Up to this bound, a count stays exact in a JSON reader that uses doubles.
const MOST_SLICES: u64 = 1 << 52;

/// The number of slices into which a unit must be cut for each to cost at most `seconds`.
pub(super) fn slice_count<P>(plan: &dyn Plan<P>, unit: usize, seconds: f64) -> u64 {
    let count = (plan.cost(unit) / seconds).ceil() as u64;
    if plan.can_slice(unit) { count.clamp(1, MOST_SLICES) } else { 1 }
}

/// Gives each of a shard's units a turn. Units with nearby numbers cost about the same, but the cost
/// changes from one end of a plan to the other. If the units were done in the order of their numbers,
/// the pace so far would predict the time left badly. In a scattered order, any stretch of a run is
/// typical of the whole.
#[derive(Clone, Copy)]
pub(super) struct Turns {
    shard: Shard,
    units: usize,
    /// The number of turns. It is rounded up to a power of two, so that multiplying by an odd number
    /// permutes the turns. The extra turns have no unit.
    pub(super) count: u64,
}

impl Turns {
    pub(super) fn new(shard: Shard, units: usize) -> Self {
        Self { shard, units, count: shard.units(units).len().next_power_of_two().max(2) as u64 }
    }

    /// The unit of a turn. Each turn moves on through the shard's units by a fixed stride, modulo
    /// `count`. The stride is an odd number near `count` divided by the golden ratio, which spreads any
    /// run of turns evenly. For 8 turns the stride is 5, and the order is 0, 5, 2, 7, 4, 1, 6, 3.
    pub(super) fn unit(self, turn: u64) -> Option<usize> {
        /// 2^64 divided by the golden ratio.
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let stride = (GOLDEN >> (64 - self.count.ilog2())) | 1;
        self.shard.unit(turn.wrapping_mul(stride) % self.count, self.units)
    }
}

/// Consecutive slices of one turn's unit: `from..to`, where the unit is cut into `of` slices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Span {
    pub(super) turn: u64,
    from: u64,
    to: u64,
    of: u64,
}

impl Span {
    pub(super) fn first_slice(self) -> Slice {
        Slice { index: self.from, count: self.of }
    }

    /// The fraction of the unit that these slices cover.
    pub(super) fn share(self) -> f64 {
        (self.to - self.from) as f64 / self.of as f64
    }
}

/// The work that is not done: `unfinished`, and all turns from `next_turn` on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WorkLeft {
    pub(super) next_turn: u64,
    pub(super) unfinished: Vec<Span>,
}

impl WorkLeft {
    /// Removes the next slice from the work, and returns its unit and a span of that one slice.
    pub(super) fn take<P>(&mut self, plan: &dyn Plan<P>, turns: Turns) -> Option<(usize, Span)> {
        while self.unfinished.is_empty() && self.next_turn < turns.count {
            if let Some(unit) = turns.unit(self.next_turn) {
                let of = slice_count(plan, unit, SLICE_SECONDS);
                self.unfinished.push(Span { turn: self.next_turn, from: 0, to: of, of });
            }
            self.next_turn += 1;
        }
        let span = self.unfinished.pop()?;
        let from = span.from + 1;
        if from < span.to {
            self.unfinished.push(Span { from, ..span });
        }
        Some((turns.unit(span.turn)?, Span { to: from, ..span }))
    }

    /// Whether a run of this plan could have left this work. No slice may be listed twice.
    pub(super) fn fits<P>(&self, plan: &dyn Plan<P>, turns: Turns) -> bool {
        let turn_then_start = |span: &Span| u128::from(span.turn) << 64 | u128::from(span.from);
        let spans = sorted_by_key(self.unfinished.clone(), turn_then_start);
        let is_begun = |span: &Span| {
            let can_cut = |unit| span.of <= if plan.can_slice(unit) { MOST_SLICES } else { 1 };
            span.turn < self.next_turn
                && span.from < span.to
                && span.to <= span.of
                && turns.unit(span.turn).is_some_and(can_cut)
        };
        // Two spans of one turn must cut its unit into the same slices, and must not overlap.
        self.next_turn <= turns.count
            && spans.iter().all(is_begun)
            && spans.is_sorted_by(|a, b| a.turn < b.turn || (a.of == b.of && a.to <= b.from))
    }

    /// The seconds that this work takes, by the plan's cost model.
    pub(super) fn cost<P>(&self, plan: &dyn Plan<P>, turns: Turns) -> f64 {
        let cost = |turn| turns.unit(turn).map_or(0.0, |unit| plan.cost(unit));
        let begun: f64 = self.unfinished.iter().map(|span| span.share() * cost(span.turn)).sum();
        begun + (self.next_turn..turns.count).map(cost).sum::<f64>()
    }
}

//! The order in which the search for a set's least failure goes through the numbers.
//!
//! Nearly every failure has all its primes below the square root of the stop, and that side of
//! the order search is the cheap one. So it runs ahead in growing ranges until it finds a failure.
//! The other side is dear and seldom finds one, but the proof needs it. It follows at a distance,
//! and ends just below the failure. For 2, 7, 61 the cheap side finds 4759123141 in its stage to
//! 2^34, when the dear side has only reached 2^26.

use serde::{Deserialize, Serialize};

use super::target::Side;
use crate::job::Exact;

/// The first stage's stop. Smaller stages would cost no less.
const FIRST_STOP: u64 = 1 << 22;
/// The cheap side's stop grows by this: more would overshoot, and less repeat too much.
const GROWTH: u64 = 4;
/// The dear side stays this far behind, and moves by as much, so that its last stage costs
/// several times all its others.
const LAG: u64 = 16;
/// What all stages cost, beside one search to the stop.
pub(super) const REPEATED_WORK: f64 = 1.3;

/// The search of one side, from past `proved` up to `to`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stage {
    pub(super) side: Side,
    pub(super) to: Exact,
    /// How far both sides are done.
    pub(super) proved: Exact,
    /// How far the cheap side is done.
    cleared: Exact,
    /// The least failure of the stages before.
    pub(super) least: Option<Exact>,
}

impl Stage {
    pub(super) fn first(stop: u64) -> Self {
        let (to, zero) = (Exact(FIRST_STOP.min(stop)), Exact(0));
        Self { side: Side::Both, to, proved: zero, cleared: zero, least: None }
    }

    /// The one that follows, given the least failure so far, unless the answer is proved.
    pub(super) fn next(self, least: Option<Exact>, stop: u64) -> Option<Self> {
        let proved = if self.side == Side::Below { self.proved.0 } else { self.to.0 };
        let cleared = if self.side == Side::Above { self.cleared.0 } else { self.to.0 };
        let bound = least.map_or(stop, |Exact(n)| n - 1);
        let (side, to) = if proved >= bound {
            return None;
        } else if cleared >= bound {
            (Side::Above, bound)
        } else if cleared / LAG / LAG >= proved {
            (Side::Above, cleared / LAG)
        } else {
            (Side::Below, cleared.saturating_mul(GROWTH).min(bound))
        };
        Some(Self { side, to: Exact(to), proved: Exact(proved), cleared: Exact(cleared), least })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dear_side_never_passes_the_cheap_one_and_ends_at_the_bound() {
        for (stop, failure) in
            [(u64::MAX, None), (u64::MAX, Some(1 << 45 | 1)), (5, None), (1 << 30, None)]
        {
            let (mut next, mut proved) = (Some(Stage::first(stop)), 0);
            while let Some(stage) = next {
                assert!(stage.proved.0 == proved && stage.to.0 > proved);
                assert!(stage.side != Side::Above || stage.to <= stage.cleared);
                proved = if stage.side == Side::Below { proved } else { stage.to.0 };
                let found = failure.filter(|&n| n <= stage.to.0 || stage.least.is_some());
                next = stage.next(found.map(Exact), stop);
            }
            assert_eq!(proved, failure.map_or(stop, |n| n - 1));
        }
    }
}

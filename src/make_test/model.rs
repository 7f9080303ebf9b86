//! The searches that a test can rest on, and a model of each search's time and of its table's size.
//!
//! A *single test* runs just one strong test, and so has no fixed base before its table.
//!
//! The model lets a request be refused before any search. Up to 2^32, for example, it expects about
//! 2,250 strong pseudoprimes to a base. That gives a single test a [weight](super::sizing) of about
//! 3,360 bits, or 420 bytes, so a request for 256 bytes is refused at once.
//!
//! The model is a set of formulas and measures nothing, so that the same arguments give the same
//! code on every machine. Changing a constant here can change the code that a request gets. No
//! proof depends on the model.

use std::ops::RangeInclusive;

use libm::{exp2, log2, pow, sqrt};

use super::design::buckets_in;
use super::limits::Limits;
use super::sizing::{Effort, bytes_for};

/// The most bits in a base of a single test. Each further bit would double the number of searches.
const MOST_WIDTH: u32 = 13;
/// The bits that a base of a single test may have, which gives from 30 to 8,190 bases.
pub(super) const WIDTHS: RangeInclusive<u32> = 5..=MOST_WIDTH;

/// The weight of the composites that pass base 15, divided by the weight of those that pass base 2.
/// About a sixth fewer composites pass 15 than pass 2. But on average each of them passes more other
/// bases, and so weighs more, and the table is only 6% smaller.
const WEIGHT_OF_BASE_15: f64 = 0.94;
/// The [weight](super::sizing) of a test with 1, 2 and 3 strong tests, in bits for each composite
/// that [`expected_pseudoprimes`] counts.
///
/// For a single test this is close to 1/ln 2 = 1.44. If one base has k pseudoprimes, a random table also
/// calls about k composites prime. So it calls none prime with a chance of about e^-k, or 2^(-1.44 k).
const BITS_WITH_ONE_TEST: f64 = 1.49;
const BITS_WITH_TWO_TESTS: f64 = 0.058;
const BITS_WITH_THREE_TESTS: f64 = 0.0049;
/// The share of the weight that is left after one more typical fixed base.
const SHARE_LEFT_BY_A_BASE: f64 = 0.115;

/// Which search lists the composites that the table must reject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Approach {
    /// A search for each base of up to `width` bits, for a single test with a table of `bytes`.
    EachBase { width: u32, bytes: u64 },
    /// One search for the composites that pass all these bases, which the test then always runs.
    FixedBases(&'static [u64]),
}

/// An approach, and what the model expects of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Forecast {
    pub(super) approach: Approach,
    /// The fewest strong tests whose table would fit.
    pub(super) tests: u32,
    pub(super) core_seconds: f64,
}

/// Which end of a modelled weight's margin of error to take.
#[derive(Clone, Copy, Debug)]
pub(super) enum Margin {
    /// The low end, which decides what is worth a try.
    Optimistic,
    /// The high end. A request that fits even this weight counts as sure to be met.
    Pessimistic,
}

impl Margin {
    fn applied_to(self, weight_bits: f64) -> f64 {
        // 4% allows for the error of the formula. The square root allows for chance, which matters
        // in a short list. That term is about three standard deviations of a list's weight.
        let error_bits = 0.04 * weight_bits + sqrt(weight_bits);
        match self {
            Self::Optimistic => (weight_bits - error_bits).max(0.0),
            Self::Pessimistic => weight_bits + error_bits,
        }
    }
}

/// About how many composites up to `max` survive trial division and pass a typical base.
pub(super) fn expected_pseudoprimes(max: u64) -> f64 {
    let bits_past_32 = log2(max.max(1) as f64) - 32.0;
    // There are 2^11.14 up to 2^32, and each doubling of the range multiplies the count by about 4/3.
    let log_count = 11.14 + 0.4128 * bits_past_32 + 0.000_566 * bits_past_32 * bits_past_32;
    // The divisor allows for trial division, which removes a large share of the small pseudoprimes.
    exp2(log_count) / (1.0 + exp2(-9.0 - bits_past_32 / 2.0))
}

/// The core seconds of the search for base 2: about 1 up to 10^12.
pub(super) fn seconds_for_base_2(max: u64) -> f64 {
    1e-4 + pow(max as f64 / 1e12, 0.69) * (1.0 + pow(max as f64 / 1e18, 0.25))
}

/// The core seconds of the search for base 2 from `low` to `high`. Listing the primes up to the square
/// root takes about 1 ns for each number of that root, and each number of the window about 0.5 ns.
pub(super) fn seconds_for_window(low: u64, high: u64) -> f64 {
    let by_window = 1e-9 * sqrt(high as f64) + 0.5e-9 * (high - low) as f64;
    by_window.min(seconds_for_base_2(high))
}

/// The core seconds of the search for a typical base, whose powers take longer than those of 2.
pub(super) fn seconds_for_any_base(max: u64) -> f64 {
    2.0 * seconds_for_base_2(max)
}

/// The core seconds of the search for the bases 2 and 15 together.
fn seconds_for_two_bases(max: u64) -> f64 {
    1e-4 + 0.2 * pow(max as f64 / 1e12, 0.645)
}

/// The weight, in bits, that is left for the table of a test with `tests` strong tests. Its fixed
/// bases are 2, then 15, and then whichever the fewest composites pass.
fn expected_weight(max: u64, tests: u32) -> f64 {
    let pseudoprimes = expected_pseudoprimes(max);
    match tests {
        1 => BITS_WITH_ONE_TEST * pseudoprimes,
        2 => BITS_WITH_TWO_TESTS * pseudoprimes,
        _ => {
            let mut weight_bits = BITS_WITH_THREE_TESTS * pseudoprimes;
            for _ in 3..tests {
                // The best of many bases leaves less weight than a typical base does, by a few
                // standard deviations.
                let typical = SHARE_LEFT_BY_A_BASE * weight_bits;
                weight_bits = (typical - sqrt(typical)).max(0.0);
            }
            weight_bits
        }
    }
}

/// Every approach whose test could keep to the limits.
pub(super) fn forecasts(limits: Limits, margin: Margin, effort: Effort) -> Vec<Forecast> {
    let max = limits.max;
    let fits = |tests: u32, share_of_weight: f64| {
        let weight_bits = margin.applied_to(share_of_weight * expected_weight(max, tests));
        tests <= limits.tests && effort.least_bytes(weight_bits) <= limits.bytes
    };
    let mut forecasts = Vec::from_iter(single_test(max, limits.bytes, margin));
    let mut add = |bases, tests, core_seconds| {
        forecasts.push(Forecast { approach: Approach::FixedBases(bases), tests, core_seconds });
    };
    if fits(2, 1.0) {
        add(&[2], 2, seconds_for_base_2(max));
    }
    if fits(2, WEIGHT_OF_BASE_15) {
        add(&[15], 2, seconds_for_any_base(max));
    }
    if let Some(tests) = (3..=limits.tests).find(|&tests| fits(tests, 1.0)) {
        add(&[2, 15], tests, seconds_for_two_bases(max));
    }
    forecasts
}

/// The forecast for a single strong test, if a table of at most `most_bytes` could serve it.
fn single_test(max: u64, most_bytes: u64, margin: Margin) -> Option<Forecast> {
    let weight_bits = expected_weight(max, 1);
    // A base has no pseudoprime in the range with a chance of about 2^-weight. If the weight is under
    // 4 bits, that chance exceeds 1/16. Such a base is then likely to be found, and needs no table.
    // Otherwise the table gets at most about 60% more room than the weight.
    let bytes =
        if weight_bits < 4.0 { 0 } else { most_bytes.min(bytes_for(1.6 * weight_bits + 16.0)) };
    let width = base_width(buckets_in(bytes), weight_bits, margin)?;
    let width = (width.ceil() as u32).clamp(*WIDTHS.start(), MOST_WIDTH);
    let core_seconds = exp2(width.into()) * seconds_for_any_base(max);
    Some(Forecast { approach: Approach::EachBase { width, bytes }, tests: 1, core_seconds })
}

/// The bits that the bases of a single test need, or `None` if no width would be enough. The less
/// spare room a table has, the more bases its buckets must be able to choose from.
fn base_width(buckets: usize, weight_bits: f64, margin: Margin) -> Option<f64> {
    let weight_with_margin = margin.applied_to(weight_bits);
    if buckets == 0 {
        // With no table, one base must have no pseudoprime in the range. About one base in 2^weight is
        // like that, so a width of weight + 5 bits gives about 32 of them.
        let most_width = f64::from(MOST_WIDTH);
        return (weight_with_margin < most_width).then_some((weight_bits + 5.0).min(most_width));
    }
    // A bucket holds one bit, so 110 buckets for a weight of 100 bits have 10% of spare room. A table
    // is expected only if the spare room exceeds 6%. Each halving of the spare room needs bases that
    // are 1.25 bits wider.
    let buckets = buckets as f64;
    let spare_room = |weight_bits: f64| buckets / weight_bits.max(1.0) - 1.0;
    let width = 2.3 + 0.25 * log2(buckets) - 1.25 * log2(spare_room(weight_bits).clamp(0.01, 0.6));
    (spare_room(weight_with_margin) > 0.06).then_some(width)
}

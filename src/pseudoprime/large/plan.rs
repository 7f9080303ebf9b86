//! Cuts the orders into units.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::p_minus_1;
use super::record::primes_by_order;
use super::strategy::{Order, power_bits};
use super::sweep::Shape;
use crate::job::Slice;
use crate::pseudoprime::classify::Kind;
use crate::pseudoprime::costs;
use crate::pseudoprime::target::{Side, Target};

/// Each piece of a sweep builds its polynomial anew, for the price of about four blocks.
const BLOCKS_IN_PIECE: f64 = 40.0;
/// A unit of many orders takes at least this many nanoseconds.
const LEAST_UNIT: f64 = 2e5;
/// The scans of one order are cut into parts of about this many units' cost.
const UNITS_IN_PART: f64 = 8.0;
/// What the first cofactors leave of a long scan, on average.
const LEFT_BY_COFACTORS: f64 = 0.4;

pub(super) enum Unit {
    /// All the orders that are on record.
    Recorded,
    /// A piece of the factoring of one order.
    Factors { order: u64, reach: u64, piece: Slice },
    /// A part of all other work for some orders.
    Orders { first: u64, last: u64, part: Slice },
}

/// The search for the primes above a boundary, which is at least the square root of the stop.
pub(in crate::pseudoprime) struct LargePrimes {
    pub(super) target: Target,
    boundary: u64,
    pub(super) recorded: BTreeMap<u64, Vec<u64>>,
    /// Up to this order, factoring is left to units of its own.
    pub(super) last_factored_apart: u64,
    /// With their costs.
    pub(super) units: Vec<(Unit, f64)>,
    worker_bytes: f64,
}

impl LargePrimes {
    pub(in crate::pseudoprime) fn new(target: &Target, boundary: u64) -> Self {
        let mut recorded =
            if target.bases() == [2] { primes_by_order(boundary) } else { BTreeMap::new() };
        recorded
            .values_mut()
            .for_each(|primes| primes.retain(|&p| p > boundary && p <= target.stop));
        let (target, units) = (target.clone(), Vec::new());
        let mut plan =
            Self { target, boundary, recorded, last_factored_apart: 0, units, worker_bytes: 0.0 };
        // P - 1 would have to divide n - 1, and so the cofactor less 1, which is smaller.
        if plan.target.kind != Kind::Carmichael && plan.target.side != Side::Below {
            plan.plan_small_orders();
            plan.plan_other_orders();
        }
        plan
    }

    pub(super) fn order(&self, order: u64) -> Order<'_> {
        Order { target: &self.target, boundary: self.boundary, order }
    }

    /// Whether an order is worth the question of factoring. That is never so past
    /// [`last_factored_apart`](Self::last_factored_apart) for a single base.
    pub(super) fn may_factor(&self, order: Order<'_>) -> bool {
        let reach = order.largest_candidate();
        if self.target.has_one_base() {
            order.order <= self.last_factored_apart
                && order.factoring_cost(order.bits(), reach) < order.scan_cost(reach)
        } else {
            order.factoring_cost(0, reach) < order.scan_cost(reach)
        }
    }

    /// The nanoseconds that a unit should take, so that there are about 100,000.
    fn unit_cost(&self) -> f64 {
        let root = (self.target.stop as f64).sqrt();
        LEAST_UNIT.max(1e-5 * costs::scan(&self.target, 1 << 14) * root * root.sqrt())
    }

    /// The scans of one order, in parts that keep shards even.
    fn scans(&self, order: u64, cost: f64) -> impl Iterator<Item = (Unit, f64)> + use<> {
        let parts = (cost / self.unit_cost() / UNITS_IN_PART).ceil().clamp(1.0, 64.0);
        Slice::all(parts as u64)
            .map(move |part| (Unit::Orders { first: order, last: order, part }, cost / parts))
    }

    fn plan_small_orders(&mut self) {
        let multiples = |(&order, primes): (&u64, &Vec<u64>)| -> f64 {
            primes
                .iter()
                .map(|&p| (self.target.width() / p / order) as f64 * costs::test(&self.target, p))
                .sum()
        };
        self.units
            .push((Unit::Recorded, LEAST_UNIT + self.recorded.iter().map(multiples).sum::<f64>()));
        if !self.target.has_one_base() {
            return;
        }
        // An order's primitive part is seldom shorter than a fifth of b^L.
        let can_pay = |&order: &u64| {
            let (bits, order) =
                (power_bits(self.target.first_base(), order / 5), self.order(order));
            order.factoring_cost(bits, order.largest_candidate())
                < order.scan_cost(order.largest_candidate())
        };
        self.last_factored_apart =
            (2..=self.boundary).step_by(2).take_while(can_pay).last().unwrap_or(0);
        let orders = (1..=self.last_factored_apart)
            .into_par_iter()
            .filter(|order| !self.recorded.contains_key(order));
        let planned: Vec<_> = orders.map(|order| self.plan_order(self.order(order))).collect();
        for (units, bytes) in planned {
            self.units.extend(units);
            self.worker_bytes = self.worker_bytes.max(bytes);
        }
    }

    /// Its units, and the most memory that one takes.
    fn plan_order(&self, order: Order<'_>) -> (Vec<(Unit, f64)>, f64) {
        if !self.may_factor(order) {
            return (self.scans(order.order, self.mean_cost(order)).collect(), 0.0);
        }
        let strategy = order.strategy(true);
        if !strategy.factors {
            return (
                self.scans(order.order, strategy.thin_cost + strategy.main_cost).collect(),
                0.0,
            );
        }
        let (reach, shape) =
            (strategy.reach, Shape::new(order.bits(), strategy.reach / order.stride()));
        let (pieces, bytes) = if order.bits() <= 64 {
            (1.0, 0.0)
        } else {
            ((shape.blocks() / BLOCKS_IN_PIECE).ceil(), shape.bytes())
        };
        let unit = |piece| {
            (Unit::Factors { order: order.order, reach, piece }, strategy.main_cost / pieces)
        };
        let mut units = Vec::from_iter(Slice::all(pieces as u64).map(unit));
        if !strategy.thin.is_empty() {
            units.extend(self.scans(order.order, strategy.thin_cost));
        }
        (units, bytes)
    }

    /// Of an order whose cofactors have not been looked at.
    fn mean_cost(&self, order: Order<'_>) -> f64 {
        let reach = order.largest_candidate();
        let scan = order.scan_cost(reach);
        let thinned = scan.min(
            LEFT_BY_COFACTORS * order.left_by_characters() * scan
                + 2.0 * (costs::COFACTOR * scan).sqrt(),
        );
        if self.target.has_one_base() {
            thinned
        } else {
            thinned.min(order.factoring_cost(0, reach))
        }
    }

    fn plan_other_orders(&mut self) {
        let mut first = self.last_factored_apart + 1;
        // The cofactor exceeds the order, and is smaller than the prime.
        while first <= self.boundary {
            let each =
                (self.mean_cost(self.order(first)) + self.mean_cost(self.order(first + 1))) / 2.0;
            let last =
                (first + ((self.unit_cost() / each) as u64).min(first / 8 + 16)).min(self.boundary);
            if last > first {
                self.units.push((
                    Unit::Orders { first, last, part: Slice::WHOLE },
                    each * (last - first + 1) as f64,
                ));
            } else {
                self.units.extend(self.scans(first, self.mean_cost(self.order(first))));
            }
            first = last + 1;
        }
    }

    pub(in crate::pseudoprime) fn units(&self) -> usize {
        self.units.len()
    }

    /// In nanoseconds.
    pub(in crate::pseudoprime) fn cost(&self, unit: usize) -> f64 {
        self.units[unit].1
    }

    pub(in crate::pseudoprime) fn can_slice(&self, unit: usize) -> bool {
        !matches!(self.units[unit].0, Unit::Factors { .. })
    }

    pub(in crate::pseudoprime) fn rehearse(&self, unit: usize, nanos: f64) -> Option<f64> {
        let (Unit::Factors { order, .. }, cost) = self.units[unit] else { return None };
        (cost > nanos)
            .then(|| p_minus_1::rehearse(self.target.backend, self.order(order).bits(), nanos))
    }

    /// The most that one thread's factoring takes.
    pub(in crate::pseudoprime) fn worker_bytes(&self) -> f64 {
        self.worker_bytes
    }
}

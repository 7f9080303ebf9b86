//! Cuts the orders into units.
//!
//! The order L has about stop / L^2 candidates. So each of the first orders is cut into several units,
//! its **parts**, while the last orders share a unit by the thousand. Factoring cannot be sliced, so
//! a long factoring gets units of its own, apart from the scans of its order.
//!
//! Frozen, all of it.

use std::collections::BTreeMap;

use super::algebraic::AlgebraicFactors;
use super::factoring::p_minus_1;
use super::order::Order;
use super::stored::{StoredOrder, StoredOrders};
use super::strategy::Strategy;
use crate::job::{Fingerprint, Slice};
use crate::primality::Kind;
use crate::pseudoprime::plan::edges::{
    ALGEBRAIC_BATCHES_PER_PART, BATCHES_PER_PART, FEW_CANDIDATES, FROZEN, LEAST_UNIT_NS,
    MOST_SCAN_PARTS, PRESCAN_ROOTS, SHARE_LEFT_BY_COFACTORS, TYPICAL_ORDER, UNITS_PER_SCAN_PART,
};
use crate::pseudoprime::plan::tuning::Costs;
use crate::pseudoprime::target::{Side, Target};
use crate::run::{Run, map_in_parallel};

/// One unit of case 3, with its modelled time.
#[derive(Clone, Copy)]
pub(crate) struct LargeUnit {
    pub(crate) work: LargeWork,
    pub(crate) ns: f64,
}

#[derive(Clone, Copy)]
pub(crate) enum LargeWork {
    /// The primes of all the stored orders.
    Stored,
    /// A part of the factoring of one order.
    Factor { order: u64, factoring: Factoring },
    /// A part of the scans of the orders `first..=last`, with any factoring that has no units of its own.
    Orders { first: u64, last: u64, part: Slice },
}

/// One part of the factoring of an order. The parts together find the primes up to `reach`.
#[derive(Clone, Copy)]
pub(crate) struct Factoring {
    pub(super) reach: u64,
    /// Every part first scans for the primes up to this, and divides them out. Only the first part
    /// reports them.
    pub(super) prescan: u64,
    pub(super) part: Slice,
}

impl Factoring {
    /// The factoring of `order` in a single part.
    pub(super) fn whole(order: Order<'_>, reach: u64) -> Self {
        let candidates = PRESCAN_ROOTS * (reach / order.stride()).isqrt();
        let prescan = reach.min(candidates.saturating_mul(order.stride()));
        Self { reach, prescan, part: Slice::WHOLE }
    }

    /// The units of this factoring when it is cut into `parts`, each of which takes `part_ns`.
    fn in_parts(self, order: u64, parts: f64, part_ns: f64) -> Vec<LargeUnit> {
        let work = |part| LargeWork::Factor { order, factoring: Self { part, ..self } };
        Slice::all(parts as u64).map(|part| LargeUnit { work: work(part), ns: part_ns }).collect()
    }
}

/// The units of one order, and the most memory that one of them takes.
struct PlannedOrder {
    units: Vec<LargeUnit>,
    bytes: f64,
}

/// The plan of the search for the primes above a boundary, which is at least the square root of the stop.
pub(crate) struct LargePrimes {
    pub(super) target: Target,
    boundary: u64,
    /// The large primes of each stored order. It is empty unless the only base is 2.
    pub(crate) stored: StoredOrders,
    /// The **small** orders are those up to this, for which factoring may pay. Each is planned by
    /// itself. If it is factored, that work gets its own units.
    last_small_order: u64,
    /// The orders with an algebraic factor above 64 bits, ascending. Their factoring gets its own
    /// units too.
    algebraic_orders: Vec<u64>,
    pub(crate) units: Vec<LargeUnit>,
    /// The most memory that one thread's factoring takes.
    pub(crate) worker_bytes: f64,
}

impl LargePrimes {
    /// `orders_per_sample` is 1 for a real plan. A larger value is one of the shortcuts of an estimate.
    pub(crate) fn new(
        target: &Target,
        boundary: u64,
        algebraic: &AlgebraicFactors,
        orders_per_sample: usize,
    ) -> Self {
        let mut stored = if target.bases() == [2] {
            StoredOrders::up_to(boundary)
        } else {
            StoredOrders::default()
        };
        for StoredOrder { order, primes } in &mut stored.0 {
            let is_allowed = target.test.allows_order(*order);
            primes.retain(|&prime| is_allowed && prime > boundary && prime <= target.stop);
        }
        let mut plan = Self {
            target: target.clone(),
            boundary,
            stored,
            last_small_order: 0,
            algebraic_orders: algebraic.unfactored_bits.keys().copied().collect(),
            units: Vec::new(),
            worker_bytes: 0.0,
        };
        // A Carmichael number Pk has no large prime, since P - 1 divides k - 1.
        let has_large_primes = target.test.kind() != Kind::Carmichael && target.side != Side::Below;
        if has_large_primes && !target.is_by_cofactor() {
            plan.plan_stored_orders();
            if target.has_one_element() {
                plan.plan_small_orders(orders_per_sample);
            }
            plan.plan_later_orders();
            for (&order, &bits) in &algebraic.unfactored_bits {
                plan.plan_algebraic_order(order, bits as usize);
            }
        }
        plan
    }

    #[inline]
    pub(super) fn order(&self, value: u64) -> Order<'_> {
        Order { target: &self.target, boundary: self.boundary, value }
    }

    /// Whether any factoring of `order` is done by units of its own, and not along with its scans.
    pub(super) fn is_factored_apart(&self, order: u64) -> bool {
        order <= self.last_small_order || self.is_algebraic(order)
    }

    fn is_algebraic(&self, order: u64) -> bool {
        self.algebraic_orders.binary_search(&order).is_ok()
    }

    /// The cheapest strategy for `order`, by these costs.
    pub(super) fn strategy<'a>(&self, costs: &Costs, order: Order<'a>) -> Strategy<'a> {
        order.strategy(costs, self.may_factor(costs, order))
    }

    /// Whether factoring would beat a scan, if no cofactor had a scan of its own.
    fn may_factor(&self, costs: &Costs, order: Order<'_>) -> bool {
        let has_one_element = self.target.has_one_element();
        if has_one_element && order.value > self.last_small_order {
            return false;
        }
        let bits = if has_one_element { order.primitive_bits() } else { 0 };
        let reach = order.reach(0);
        order.factoring_ns(costs, bits, reach) < order.scan_ns(costs, reach)
    }

    /// The time that a unit should take, so that there are about 100,000 units. All of case 3 takes
    /// about as long as stop^(3/4) terms of a scan.
    fn unit_ns(&self) -> f64 {
        let root = (self.target.stop as f64).sqrt();
        let term_ns = FROZEN.scan_term_ns(&self.target, TYPICAL_ORDER);
        LEAST_UNIT_NS.max(1e-5 * term_ns * root * root.sqrt())
    }

    /// The units for the scans of one order, which take `ns` in all. Long scans are cut into parts, so
    /// that no one shard gets all of the order's work.
    fn scan_units(&self, order: u64, ns: f64) -> Vec<LargeUnit> {
        let parts = (ns / self.unit_ns() / UNITS_PER_SCAN_PART).ceil().clamp(1.0, MOST_SCAN_PARTS);
        let work = |part| LargeWork::Orders { first: order, last: order, part };
        Slice::all(parts as u64)
            .map(|part| LargeUnit { work: work(part), ns: ns / parts })
            .collect()
    }

    fn add(&mut self, planned: &PlannedOrder) {
        self.units.extend_from_slice(&planned.units);
        self.worker_bytes = self.worker_bytes.max(planned.bytes);
    }

    /// Adds the unit of the stored orders. Every plan that goes through case 3 order by order has this
    /// unit, even if no order is stored.
    fn plan_stored_orders(&mut self) {
        let target = &self.target;
        let mut ns = LEAST_UNIT_NS;
        for &StoredOrder { order, ref primes } in &self.stored.0 {
            for &prime in primes {
                ns += (target.width() / prime / order) as f64 * FROZEN.test_ns(target, prime);
            }
        }
        self.units.push(LargeUnit { work: LargeWork::Stored, ns });
    }

    /// For one base or a Lucas parameter, plans each order that is small enough for factoring to pay.
    fn plan_small_orders(&mut self, orders_per_sample: usize) {
        // A primitive part seldom has less than a fifth of the bits of b^L - 1.
        let may_pay = |&value: &u64| {
            let order = self.order(value);
            let bits = self.target.power_bits(value / 5);
            let reach = order.reach(0);
            order.factoring_ns(&FROZEN, bits, reach) < order.scan_ns(&FROZEN, reach)
        };
        // The bound is found from the even orders alone. A Lucas test starts at 4, since no prime of its
        // pseudoprimes has the rank 2.
        let first_tried = if self.target.is_lucas() { 4 } else { 2 };
        self.last_small_order =
            (first_tried..=self.boundary).step_by(2).take_while(may_pay).last().unwrap_or(0);

        let mut orders = Vec::from_iter(1..=self.last_small_order);
        orders.retain(|&order| {
            self.stored.primes_of(order).is_none() && self.target.test.allows_order(order)
        });
        // In a real plan, each group is one order. Otherwise the sample's position moves from group to
        // group, since an order's cost depends on its small factors.
        let groups = orders.chunks(orders_per_sample);
        let samples = map_in_parallel(groups.clone().enumerate(), |(number, group)| {
            self.plan_small_order(self.order(group[number % group.len()]))
        });
        for (sample, group) in samples.iter().zip(groups) {
            for _ in group {
                self.add(sample);
            }
        }
    }

    fn plan_small_order(&self, order: Order<'_>) -> PlannedOrder {
        let only_scans = |ns| PlannedOrder { units: self.scan_units(order.value, ns), bytes: 0.0 };
        if !self.may_factor(&FROZEN, order) {
            return only_scans(self.rough_ns(order));
        }
        let strategy = order.strategy(&FROZEN, true);
        if !strategy.up_to_reach.is_factored {
            return only_scans(strategy.total_ns());
        }
        let whole = Factoring::whole(order, strategy.cofactors.reach());
        let bits = order.primitive_bits();
        let size = order.stage_2_size(&FROZEN, bits, whole.reach);
        let needs_p_minus_1 = bits > 64;
        let parts = if needs_p_minus_1 { (size.batches() / BATCHES_PER_PART).ceil() } else { 1.0 };
        let mut units = whole.in_parts(order.value, parts, strategy.up_to_reach.ns / parts);
        if strategy.cofactors.scans().next().is_some() {
            units.extend(self.scan_units(order.value, strategy.cofactor_scans_ns));
        }
        PlannedOrder { units, bytes: if needs_p_minus_1 { size.bytes() } else { 0.0 } }
    }

    /// Plans the factoring of an algebraic factor of `bits`. The order's cofactor scans are not planned
    /// here: they stay in the unit of its neighbouring orders.
    fn plan_algebraic_order(&mut self, order: u64, bits: usize) {
        let order = self.order(order);
        let strategy = self.strategy(&FROZEN, order);
        if strategy.up_to_reach.is_factored {
            self.add(&algebraic_factoring(order, bits, strategy.cofactors.reach()));
        }
    }

    /// For a search by cofactor, plans the factoring of some orders. `least_cofactors` maps each order
    /// to the least cofactor that its primes may have.
    pub(crate) fn plan_factorings(
        &mut self,
        least_cofactors: BTreeMap<u64, u64>,
        algebraic: &AlgebraicFactors,
    ) {
        for (value, cofactor) in least_cofactors {
            let order = self.order(value);
            let reach = self.target.stop / cofactor;
            let planned = if let Some(&bits) = algebraic.unfactored_bits.get(&value) {
                algebraic_factoring(order, bits as usize, reach)
            } else {
                let ns = self.target.frozen_costs().gcd_of_powers_ns(&self.target, value);
                let units = Factoring::whole(order, reach).in_parts(value, 1.0, ns);
                PlannedOrder { units, bytes: 0.0 }
            };
            self.add(&planned);
        }
    }

    /// About the time of an order, found without looking at its cofactors.
    fn rough_ns(&self, order: Order<'_>) -> f64 {
        let plain_ns = order.scan_ns(&FROZEN, order.reach(0));
        // With c cofactors, their set-up takes c * cofactor_ns and the main scan takes plain_ns / c.
        let balanced_ns = 2.0 * (FROZEN.cofactor_ns * plain_ns).sqrt();
        let cofactor_scans_ns = SHARE_LEFT_BY_COFACTORS * order.left_by_characters() * plain_ns;
        let scans_ns = plain_ns.min(cofactor_scans_ns + balanced_ns);
        if self.target.has_one_element() {
            scans_ns
        } else {
            scans_ns.min(order.factoring_ns(&FROZEN, 0, order.reach(0)))
        }
    }

    /// Groups the orders after the small ones into units of about equal time.
    fn plan_later_orders(&mut self) {
        let is_lucas = self.target.is_lucas();
        // No prime of a Lucas pseudoprime has the rank 1 or 2. `Test::allows_order` says why.
        let mut first = self.last_small_order.max(if is_lucas { 2 } else { 0 }) + 1;
        // An order is below its cofactor, which is below the square root. A rank may exceed it by 1.
        let last_order = self.boundary + u64::from(is_lucas);
        while first <= last_order {
            // An odd order has twice the stride of an even one, so the mean of two neighbours is taken.
            let first_ns = self.rough_ns(self.order(first));
            let order_ns = (first_ns + self.rough_ns(self.order(first + 1))) / 2.0;
            // The orders of a unit stay within about an eighth of the first, so that they cost alike.
            let further_orders = ((self.unit_ns() / order_ns) as u64).min(first / 8 + 16);
            let last = (first + further_orders).min(last_order);
            if last > first {
                let work = LargeWork::Orders { first, last, part: Slice::WHOLE };
                self.units.push(LargeUnit { work, ns: order_ns * (last - first + 1) as f64 });
            } else {
                self.units.extend(self.scan_units(first, first_ns));
            }
            first = last + 1;
        }
    }

    pub(crate) fn describe(&self, fingerprint: &mut Fingerprint) {
        fingerprint
            .add(self.stored.0.iter().map(|it| &it.order).chain(&self.algebraic_orders).copied());
        fingerprint.add([self.last_small_order, FEW_CANDIDATES]);
        for (index, unit) in self.units.iter().enumerate() {
            match unit.work {
                LargeWork::Stored => {}
                LargeWork::Factor { order, factoring } => {
                    fingerprint.add([order, factoring.reach, factoring.prescan]);
                }
                LargeWork::Orders { first, last, part } => {
                    fingerprint.add([first, last]);
                    // What a part or a slice scans depends on the order's strategy, which is slow to
                    // work out. So it is described for each order with parts, and for a few others.
                    let is_described = !part.is_whole() || index.is_power_of_two();
                    if is_described && part.is_first() && self.target.test.allows_order(first) {
                        let Strategy { cofactors, up_to_reach, .. } =
                            self.strategy(&FROZEN, self.order(first));
                        fingerprint.add([cofactors.reach(), up_to_reach.is_factored.into()]);
                        fingerprint.add(cofactors.scans().map(|scan| scan.candidates.count));
                    }
                }
            }
        }
    }

    pub(crate) fn can_slice(&self, unit: usize) -> bool {
        !matches!(self.units[unit].work, LargeWork::Factor { .. })
    }

    /// If `unit` is a P-1 that takes more than `ns`, runs a P-1 of about `ns` for an estimate to time.
    /// Returns the modelled time of that shorter one.
    pub(crate) fn rehearse(&self, unit: usize, ns: f64) -> Option<f64> {
        let unit = self.units[unit];
        let LargeWork::Factor { order, .. } = unit.work else { return None };
        // Any other factoring is a gcd, which is short enough to be timed itself.
        let is_p_minus_1 = self.target.has_one_element() || self.is_algebraic(order);
        (is_p_minus_1 && unit.ns > ns).then(|| {
            let run = Run::default().with_backend(self.target.backend);
            let bits = self.order(order).primitive_bits();
            p_minus_1::rehearse(run, bits, self.target.discriminant(), ns)
        })
    }
}

/// The units that find the primes up to `reach` in an algebraic factor of `bits`.
fn algebraic_factoring(order: Order<'_>, bits: usize, reach: u64) -> PlannedOrder {
    let batches = order.stage_2_size(&FROZEN, bits, reach).batches();
    let parts = (batches / ALGEBRAIC_BATCHES_PER_PART).ceil();
    // Each part repeats the prescan, so that is sized for one part.
    let reach_per_part = reach / parts as u64;
    let whole = Factoring { reach, ..Factoring::whole(order, reach_per_part) };
    let size = order.stage_2_size(&FROZEN, bits, reach_per_part);
    PlannedOrder {
        units: whole.in_parts(order.value, parts, size.ns(&FROZEN)),
        bytes: size.bytes(),
    }
}

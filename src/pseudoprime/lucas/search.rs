//! The plan of a Lucas search: the units of each parameter's search, one parameter after another,
//! and then the units of the remaining parameters.
//!
//! Near 2^64 there are over 20 order searches, and planning each takes over a second. An estimate
//! cannot wait for that, so it prices a [stand-in](LucasSearch::for_estimate) instead.

use super::remaining::RemainingParameters;
use crate::job::{Fingerprint, Plan, Worker};
use crate::primality::Kind;
use crate::pseudoprime::found::Found;
use crate::pseudoprime::method::Method;
use crate::pseudoprime::orders::search::{OrderSearch, Shortcuts};
use crate::pseudoprime::plan::edges::LEAST_PARAMETER_NS;
use crate::pseudoprime::plan::result_size::result_bytes;
use crate::pseudoprime::target::Target;
use crate::run::{Run, map_in_parallel};

/// An estimate takes the real plan if the model expects that to be made within this time.
const LONGEST_PLANNING_NS: f64 = 0.8e9;
/// The sum of the bounds up to which a stand-in's plans list their small primes. With four plans, each
/// lists those up to 2^22. That makes about a million primes, which take about half a second to list.
const STAND_IN_SMALL_BOUNDS: u64 = 1 << 24;
/// Of the orders that may be factored, a stand-in plans one in this many.
const STAND_IN_ORDERS_PER_SAMPLE: usize = 8;

pub(crate) struct LucasSearch {
    /// The target of the whole test.
    target: Target,
    plans: Vec<Box<dyn Plan<Found>>>,
    /// One for each parameter with a search, and one for the remaining parameters if there are any.
    sections: Vec<Section>,
    units: usize,
    /// For a stand-in, the modelled time to make the real plan. Otherwise 0.
    skipped_planning_ns: f64,
}

/// The consecutive units that one plan supplies.
struct Section {
    first_unit: usize,
    /// An index into `plans`. Only in a stand-in do several sections share a plan.
    plan: usize,
}

/// A parameter that gets a search of its own.
struct SearchedParameter {
    target: Target,
    method: Method,
}

/// How the parameters of a test are covered.
struct Coverage {
    searched: Vec<SearchedParameter>,
    remaining: Option<RemainingParameters>,
}

impl Coverage {
    /// Gives each parameter a search, until testing all later numbers is cheaper. Frozen.
    fn choose(whole: &Target) -> Self {
        let mut searched = Vec::new();
        let mut tests = whole.test.by_parameter().peekable();
        while let Some(test) = tests.next() {
            let target = whole.of_parameter(test);
            let method = Method::cheaper_of_window_and_orders(&target);
            // `tests_ns` covers the numbers of this parameter and of all later ones. This parameter owns
            // half of them, so its search saves half of `tests_ns`. The search really takes about half of
            // `rough_ns`. The two halves cancel in the comparison.
            let is_expensive = method.rough_ns(&target) + LEAST_PARAMETER_NS
                > RemainingParameters::tests_ns(&target);
            let is_remaining = match whole.test.kind() {
                // These tests have only two parameters. Either both get a search or neither does.
                Kind::Fibonacci | Kind::Frobenius => is_expensive && searched.is_empty(),
                // `by_parameter` lists only the first parameters. Its last one never gets a search, so
                // that the remaining parameters always include the unlisted ones.
                _ => is_expensive || tests.peek().is_none(),
            };
            if is_remaining {
                let remaining = RemainingParameters::new(target, whole.test.clone());
                return Self { searched, remaining: Some(remaining) };
            }
            searched.push(SearchedParameter { target, method });
        }
        Self { searched, remaining: None }
    }

    /// The modelled time to plan the order searches. The other plans take next to none.
    fn planning_ns(&self) -> f64 {
        let of_orders = self.searched.iter().filter(|parameter| parameter.method == Method::Orders);
        of_orders.map(|parameter| OrderSearch::lucas_planning_ns(&parameter.target)).sum()
    }
}

impl LucasSearch {
    /// Plans the search for a Lucas test that has no bases.
    pub(crate) fn new(target: Target) -> Self {
        let Coverage { searched, remaining } = Coverage::choose(&target);
        let plans = map_in_parallel(searched, |parameter| parameter.method.plan(parameter.target));
        let mut search = Self::empty(target);
        for plan in plans {
            search.append(plan, 1);
        }
        search.ending_with(remaining)
    }

    /// A plan that costs about as much to run as the real one, and is made within a second or so.
    /// It may be a stand-in, which serves only to be timed.
    pub(crate) fn for_estimate(target: Target) -> Self {
        if Coverage::choose(&target).planning_ns() <= LONGEST_PLANNING_NS {
            Self::new(target)
        } else {
            Self::stand_in(target)
        }
    }

    /// Plans one parameter of each group, with shortcuts, and repeats its units for the whole group.
    ///
    /// The first parameters differ most in cost, since the symbols that each one fixes rule out further
    /// ranks. So the groups double in size: parameter 1, then 2 and 3, then 4 to 7, and so on.
    fn stand_in(target: Target) -> Self {
        let coverage = Coverage::choose(&target);
        let mut groups = Vec::new();
        let mut rest = &coverage.searched[..];
        while !rest.is_empty() {
            let (group, later) = rest.split_at(rest.len().min(1 << groups.len()));
            groups.push(group);
            rest = later;
        }
        let shortcuts = Shortcuts {
            largest_small: STAND_IN_SMALL_BOUNDS / groups.len().max(1) as u64,
            orders_per_sample: STAND_IN_ORDERS_PER_SAMPLE,
        };
        let plans = map_in_parallel(&groups, |group| -> Box<dyn Plan<Found>> {
            let middle = &group[(group.len() - 1) / 2];
            match middle.method {
                Method::Orders => {
                    Box::new(OrderSearch::with_shortcuts(middle.target.clone(), shortcuts))
                }
                method => method.plan(middle.target.clone()),
            }
        });
        let mut search = Self::empty(target);
        search.skipped_planning_ns = coverage.planning_ns();
        for (plan, group) in plans.into_iter().zip(groups) {
            search.append(plan, group.len());
        }
        search.ending_with(coverage.remaining)
    }

    fn empty(target: Target) -> Self {
        Self { target, plans: Vec::new(), sections: Vec::new(), units: 0, skipped_planning_ns: 0.0 }
    }

    /// Appends the units of `plan`, `copies` times over.
    fn append(&mut self, plan: Box<dyn Plan<Found>>, copies: usize) {
        for _ in 0..copies {
            self.sections.push(Section { first_unit: self.units, plan: self.plans.len() });
            self.units += plan.units();
        }
        self.plans.push(plan);
    }

    fn ending_with(mut self, remaining: Option<RemainingParameters>) -> Self {
        if let Some(remaining) = remaining {
            self.append(Box::new(remaining), 1);
        }
        self
    }

    /// The index of the plan that supplies `unit`, and the unit's number within that plan.
    fn locate(&self, unit: usize) -> (usize, usize) {
        let begun = self.sections.partition_point(|section| section.first_unit <= unit);
        let section = &self.sections[begun - 1];
        (section.plan, unit - section.first_unit)
    }
}

impl Plan<Found> for LucasSearch {
    fn units(&self) -> usize {
        self.units
    }

    /// Frozen.
    fn describe(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add_name("parameters");
        for section in &self.sections {
            fingerprint.add([section.first_unit as u64]);
            self.plans[section.plan].describe(fingerprint);
        }
    }

    fn cost(&self, unit: usize) -> f64 {
        let (plan, unit) = self.locate(unit);
        self.plans[plan].cost(unit)
    }

    fn can_slice(&self, unit: usize) -> bool {
        let (plan, unit) = self.locate(unit);
        self.plans[plan].can_slice(unit)
    }

    fn rehearse(&self, unit: usize, seconds: f64) -> Option<f64> {
        let (plan, unit) = self.locate(unit);
        self.plans[plan].rehearse(unit, seconds)
    }

    fn skipped_planning_seconds(&self) -> f64 {
        1e-9 * self.skipped_planning_ns
    }

    /// All the plans are held at once, but a thread works for only one of them at a time.
    fn memory(&self, threads: usize, share: f64) -> f64 {
        let mut plans_bytes = 0.0;
        let mut workers_bytes: f64 = 0.0;
        for section in &self.sections {
            let plan = &self.plans[section.plan];
            let idle_bytes = plan.memory(0, 0.0);
            plans_bytes += idle_bytes;
            workers_bytes = workers_bytes.max(plan.memory(threads, 0.0) - idle_bytes);
        }
        plans_bytes + workers_bytes + share * result_bytes(&self.target)
    }

    fn worker<'a>(&'a self, run: Run<'a>) -> Worker<'a, Found> {
        // Each plan's worker is made when this thread first needs it.
        let mut workers = Vec::from_iter(self.plans.iter().map(|_| None));
        Box::new(move |unit, slice| {
            let (plan, unit) = self.locate(unit);
            let worker = workers[plan].get_or_insert_with(|| self.plans[plan].worker(run));
            worker(unit, slice)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primality::Test;

    fn modelled_seconds(plan: &LucasSearch) -> f64 {
        (0..plan.units()).map(|unit| plan.cost(unit)).sum()
    }

    #[test]
    fn a_stand_in_has_about_the_cost_and_memory_of_the_real_plan() {
        for kind in [Kind::Lucas, Kind::ExtraStrongLucas, Kind::Fibonacci] {
            let target = Target::of(0, 1 << 42, Test::of(kind));
            let real = LucasSearch::new(target.clone());
            let stand_in = LucasSearch::stand_in(target);
            let time_ratio = modelled_seconds(&stand_in) / modelled_seconds(&real);
            let memory_ratio = stand_in.memory(2, 0.0) / real.memory(2, 0.0);
            for ratio in [time_ratio, memory_ratio] {
                assert!((0.7..1.4).contains(&ratio), "{kind:?}: {time_ratio} {memory_ratio}");
            }
        }
    }

    /// The real plan holds 1.1 GB, and takes about 35 seconds to make.
    #[test]
    fn an_estimate_to_2_to_the_64_plans_few_parameters_and_prices_them_all() {
        let plan = LucasSearch::for_estimate(Target::of(0, u64::MAX, Test::of(Kind::Lucas)));
        assert!(plan.plans.len() <= 6 && plan.sections.len() > 20);
        // Each listed small prime is a unit, and the real plan has up to 2.4 million a parameter.
        assert!(plan.plans.iter().all(|plan| plan.units() < 500_000));
        let idle_bytes = plan.memory(0, 0.0);
        assert!((0.55e9..2.2e9).contains(&idle_bytes), "{idle_bytes}");
        assert!((17.0..70.0).contains(&plan.skipped_planning_seconds()));
    }
}

//! Tests the candidates, and collects the pseudoprimes.
//!
//! Nearly every candidate fails Fermat's test to the first base, or the plain Lucas test. So that
//! **first test** is queued and run in vectors, and only the few that pass get the full test.
//!
//! The vectors need a modulus below 2^50. A larger candidate n = mk is first tested modulo its
//! cofactor k alone. Modulo the divisor m it would pass anyway, since that is how k was chosen.

use super::characters::CharacterRules;
use super::multiples::{Multiples, Progression};
use super::screen::Screen;
use super::sieve::{ProgressionSieve, SymbolRule};
use crate::arith::doubles::DOUBLE_END;
use crate::arith::{Element, PowerQueue, odd_prime};
use crate::job::Slice;
use crate::primality::Kind;
use crate::pseudoprime::found::Found;
use crate::pseudoprime::target::Target;
use crate::run::Run;

/// With fewer multiples than this, setting up the sieve takes longer than the tests that it saves.
const FEWEST_SIEVED: u64 = 96;
/// After this many multiples, the worker asks whether the run has been stopped.
const LONGEST_STRETCH: u64 = 1 << 24;
/// Sieved multiples go faster, so the worker asks only after this many of them.
const LONGEST_SIEVED_STRETCH: u64 = 1 << 28;
/// The period of the table that rules out other Lucas parameters' numbers. The table covers the
/// characters whose periods divide this, and takes 7.5 KB.
const TABLE_PERIOD: u64 = 8 * 3 * 5 * 7 * 11 * 13;

/// One worker's queue of tests, and the pseudoprimes that it has found.
pub(crate) struct Tester<'a> {
    queue: FirstTests<'a>,
    rules: CharacterRules<'a>,
    sieve: ProgressionSieve,
    /// [`FEWEST_SIEVED`], or `u64::MAX` if the sieve can strike nothing for this target.
    fewest_sieved: u64,
    /// For a Lucas parameter, a bit for each odd residue modulo [`TABLE_PERIOD`], which is set if its
    /// pseudoprimes can have that residue. For a test to bases it is empty.
    parameter_residues: Vec<u64>,
    run: Run<'a>,
}

/// The candidates that wait for the first test.
struct FirstTests<'a> {
    powers: PowerQueue,
    /// A candidate up to this is tested modulo itself, and a larger one modulo its cofactor. Up to this
    /// bound, the fastest arithmetic in doubles applies.
    largest_modulus: u64,
    screen: Option<&'a Screen>,
    full_tests: FullTests<'a>,
}

/// Gives the full test, and keeps the numbers that pass.
struct FullTests<'a> {
    target: &'a Target,
    /// The first test of n raises the element to n - `sign`.
    sign: i64,
    found: Found,
}

impl FullTests<'_> {
    #[inline(never)]
    fn test(&mut self, composite: u64) {
        if self.target.test.passes(composite.into()) {
            self.found.0.push(composite);
        }
    }

    /// Takes a candidate that has passed the first test, with that test's modulus and exponent.
    #[inline(never)]
    fn after_first_test(&mut self, modulus: u64, exponent: u64) {
        let composite = exponent.wrapping_add_signed(self.sign);
        let test = &self.target.test;
        // For Fermat's test to one base, a first test modulo the whole odd number is the full test.
        let is_only_test =
            self.target.has_one_element() && test.kind() == Kind::Fermat && !test.is_restricted();
        if is_only_test && modulus == composite && composite % 2 == 1 {
            self.found.0.push(composite);
        } else {
            self.test(composite);
        }
    }
}

impl FirstTests<'_> {
    #[inline(always)]
    fn push_if(&mut self, mut is_wanted: bool, composite: u64, cofactor: u64) {
        let mut modulus = if composite <= self.largest_modulus { composite } else { cofactor };
        if let Some(screen) = self.screen {
            is_wanted &= screen.allows_twos_of(composite);
            modulus = screen.coprime_part(modulus);
        }
        let exponent = composite.wrapping_add_signed(-self.full_tests.sign);
        self.powers.push_if(is_wanted, modulus, exponent, |modulus, exponent| {
            self.full_tests.after_first_test(modulus, exponent)
        });
    }
}

impl<'a> Tester<'a> {
    pub(crate) fn new(target: &'a Target, run: Run<'a>) -> Self {
        let largest_modulus = match target.first_element() {
            Element::Base(base) => DOUBLE_END / base,
            Element::Quotient(_) => DOUBLE_END - 1,
        };
        let full_tests = FullTests { target, sign: target.test.sign(), found: Found::default() };
        let powers = PowerQueue::new(target.backend, target.first_element());
        let mut sieve = ProgressionSieve::new(target.backend);
        Self {
            queue: FirstTests {
                powers,
                largest_modulus,
                screen: target.screen.as_ref(),
                full_tests,
            },
            rules: CharacterRules::new(target),
            fewest_sieved: if target.can_sieve_multiples() { FEWEST_SIEVED } else { u64::MAX },
            parameter_residues: parameter_residues(target, &mut sieve),
            sieve,
            run,
        }
    }

    /// Gives a composite of the range the full test at once, and keeps it if it passes.
    #[inline]
    pub(crate) fn test_fully(&mut self, composite: u64) {
        self.queue.full_tests.test(composite);
    }

    /// Queues a composite mk of the range, where the search has chosen the divisor m. `cofactor` is k.
    #[inline(always)]
    pub(crate) fn test(&mut self, composite: u64, cofactor: u64) {
        self.queue.push_if(self.may_be_of_parameter(composite), composite, cofactor);
    }

    /// False for most of the odd numbers that belong to another Lucas parameter than the target's.
    #[inline(always)]
    pub(crate) fn may_be_of_parameter(&self, n: u64) -> bool {
        self.parameter_residues.is_empty() || {
            let bit = (n % TABLE_PERIOD / 2) as usize;
            self.parameter_residues[bit / 64] >> (bit % 64) & 1 == 1
        }
    }

    /// Tests a slice of those `multiples` that lie in the target's range.
    pub(crate) fn test_multiples(&mut self, multiples: Multiples, slice: Slice) {
        let Target { start, stop, .. } = *self.queue.full_tests.target;
        self.test_cofactors(multiples.divisor, multiples.cofactors(start, stop).share(slice));
    }

    /// Tests `divisor` times each of the `cofactors`, whose step must be the divisor's step.
    #[inline]
    pub(crate) fn test_cofactors(&mut self, divisor: u64, cofactors: Progression) {
        if cofactors.count < self.fewest_sieved.min(LONGEST_STRETCH) {
            for cofactor in cofactors.iter() {
                self.test(divisor * cofactor, cofactor);
            }
        } else {
            self.test_in_stretches(divisor, cofactors);
        }
    }

    /// Tests a long progression, with the sieve if that can help. It gives up once the run is stopped.
    fn test_in_stretches(&mut self, divisor: u64, cofactors: Progression) {
        let target = self.queue.full_tests.target;
        let is_sieved = target.can_sieve_multiples();
        if is_sieved {
            let multiples =
                Multiples { divisor, step: cofactors.step, least_cofactor: cofactors.first };
            self.rules.set_for_multiples(multiples, &mut self.sieve.conditions);
            self.sieve.conditions.survivor_ns =
                target.tuned.power_ns(target, target.stop, target.stop / divisor);
        }
        let longest = if is_sieved { LONGEST_SIEVED_STRETCH } else { LONGEST_STRETCH };
        for slice in Slice::all(cofactors.count.div_ceil(longest)) {
            if !slice.is_first() && self.run.is_stopped() {
                return;
            }
            let stretch = cofactors.share(slice);
            if is_sieved {
                self.sieve.sift(divisor, stretch, &mut |first, offsets| {
                    for cofactor in offsets.iter().map(|offset| first + offset) {
                        self.queue.push_if(true, divisor * cofactor, cofactor);
                    }
                });
            } else {
                for cofactor in stretch.iter() {
                    self.test(divisor * cofactor, cofactor);
                }
            }
        }
    }

    /// Runs the queued tests, and returns the pseudoprimes that were found since the last call.
    pub(crate) fn finish(&mut self) -> Found {
        let FirstTests { powers, full_tests, .. } = &mut self.queue;
        powers.flush(|modulus, exponent| full_tests.after_first_test(modulus, exponent));
        std::mem::take(&mut full_tests.found)
    }
}

/// Makes the table [`Tester::parameter_residues`], by sieving one period.
fn parameter_residues(target: &Target, sieve: &mut ProgressionSieve) -> Vec<u64> {
    let Some(parameter) = target.test.parameter() else { return Vec::new() };
    let conditions = &mut sieve.conditions;
    for &(character, value) in &parameter.symbols {
        if TABLE_PERIOD.is_multiple_of(character.period()) {
            conditions.rules.push(SymbolRule::fixed(character, value));
        }
    }
    conditions.allowed_primes = u128::MAX;
    for index in (0..).take_while(|&index| TABLE_PERIOD.is_multiple_of(odd_prime(index))) {
        if target.multiples_of_prime(odd_prime(index)).is_none() {
            conditions.allowed_primes &= !(1 << index);
        }
    }
    // If a survivor costs this much, the sieve finds every prime that is not allowed worth a pattern.
    conditions.survivor_ns = f64::MAX;

    let mut table = vec![0; TABLE_PERIOD as usize / 128 + 1];
    // The sieve uses only primes below the first term. So the second period is sieved, and not the first.
    let period = Progression { first: TABLE_PERIOD + 1, step: 2, count: TABLE_PERIOD / 2 };
    sieve.sift(1, period, &mut |first, offsets| {
        for offset in offsets {
            let bit = (first + offset - TABLE_PERIOD) as usize / 2;
            table[bit / 64] |= 1 << (bit % 64);
        }
    });
    table
}

//! The test of the candidates.

use super::multiples::Multiples;
use super::target::Target;
use crate::arith::PowerQueue;
use crate::job::{Exact, Slice};

/// One worker's tests and finds.
pub(super) struct Tester<'a> {
    queue: PowerQueue,
    pub(super) finds: Finds<'a>,
}

/// The numbers that have passed the full test.
pub(super) struct Finds<'a> {
    target: &'a Target,
    found: Vec<Exact>,
}

impl Finds<'_> {
    /// Keeps a composite number of the range if it is wanted.
    #[inline(never)]
    pub(super) fn offer(&mut self, composite: u64) {
        self.found.extend(self.target.wants(composite).then_some(Exact(composite)));
    }
}

impl<'a> Tester<'a> {
    pub(super) fn new(target: &'a Target) -> Self {
        let queue = PowerQueue::new(target.backend, target.first_base());
        Self { queue, finds: Finds { target, found: Vec::new() } }
    }

    /// Tests a composite number of the range. The first test is modulo `cofactor` alone, the
    /// factor of which nothing is known: that is as sharp, and fits a double more often.
    #[inline(always)]
    pub(super) fn test(&mut self, composite: u64, cofactor: u64) {
        self.queue.push(cofactor, composite - 1, |_, exponent| self.finds.offer(exponent + 1));
    }

    pub(super) fn test_multiples(&mut self, multiples: Multiples, slice: Slice) {
        let Target { start, stop, .. } = *self.finds.target;
        for cofactor in multiples.cofactors(start, stop).share(slice).iter() {
            self.test(multiples.divisor * cofactor, cofactor);
        }
    }

    pub(super) fn finish(&mut self) -> Vec<Exact> {
        self.queue.flush(|_, exponent| self.finds.offer(exponent + 1));
        std::mem::take(&mut self.finds.found)
    }
}

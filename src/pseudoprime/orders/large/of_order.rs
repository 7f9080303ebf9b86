//! The primes modulo which 2 has a given order, for callers outside a search. The shuffles use them
//! to list the decks that a given number of shuffles restores.

use std::sync::{LazyLock, Mutex};

use super::scan::{SMALLEST_BOUNDARY, Scanner};
use super::stored::StoredOrders;
use crate::arith::{is_prime, order_mod_prime};
use crate::error::Result;
use crate::job::Slice;
use crate::primality::{Test, even_step};
use crate::pseudoprime::candidates::characters::SoughtPrimes;
use crate::pseudoprime::candidates::multiples::Progression;
use crate::pseudoprime::target::Target;
use crate::run::{Run, for_each_index, locked};

/// One parallel task scans about this many candidates, in some hundredths of a second.
const CANDIDATES_PER_TASK: u64 = 1 << 26;

/// The primes up to `largest` modulo which 2 has this order. For the order 11 they are 23 and 89.
///
/// A stored order takes no time, and every order up to 128 is stored. Any other order is scanned.
pub(crate) fn primes_of_order(order: u64, largest: u64, run: Run<'_>) -> Result<Vec<u64>> {
    static STORED: LazyLock<StoredOrders> = LazyLock::new(|| StoredOrders::up_to(u64::MAX));
    if order == 1 {
        return Ok(Vec::new());
    }
    if let Some(stored) = STORED.primes_of(order) {
        return Ok(stored.iter().copied().filter(|&prime| prime <= largest).collect());
    }
    let target = Target::newest(0..=largest, Test::default(), run.backend);
    let sought = SoughtPrimes::of_order(order, 1);
    let candidates = Progression::within(1, even_step(order), SMALLEST_BOUNDARY + 1, largest);
    let slices = Vec::from_iter(Slice::all(candidates.count.div_ceil(CANDIDATES_PER_TASK)));
    let primes = Mutex::new(Vec::new());
    for_each_index(slices.len(), &|index| {
        if run.is_stopped() {
            return;
        }
        let mut scanner = Scanner::new(&target);
        let mut found = Vec::new();
        scanner.scan(sought, candidates.share(slices[index]), |divisor, _| found.push(divisor));
        scanner.flush(|divisor, _| found.push(divisor));
        found.retain(|&divisor| is_prime(divisor) && order_mod_prime(&[2], divisor) == order);
        locked(&primes).append(&mut found);
    });
    run.go_on()?;
    let mut primes = std::mem::take(&mut *locked(&primes));
    primes.sort_unstable();
    Ok(primes)
}

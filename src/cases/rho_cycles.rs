//! Finds pairs of primes that Pollard's rho cannot tell apart, if its constant is fixed.
//!
//! Rho follows the walk from x to x^2 + c. Modulo each prime, the walk has a *tail* and then runs in
//! a *cycle*. Rho finds a prime when it notices that prime's cycle. Suppose that the cycles modulo p
//! and q are equally long, and that neither tail is longer than its cycle. Then Floyd's and Brent's
//! methods both notice the two cycles at the same step, and the divisor that they find is pq itself.
//!
//! From 2, the walk x^2 + 1 is 2, 5, 4, 6, 4, 6, ... modulo 11. Its tail and its cycle both have the
//! length 2. Most other starts lead into the same cycle as 2 does, so a new start seldom helps.

use std::collections::HashMap;

use crate::arith::{Montgomery, is_prime};
use crate::text::joined;

/// Where most programs start their walk.
const START: u64 = 2;
/// How many pairs one search returns, at most.
const PAIRS_PER_SEARCH: usize = 2;

/// A search among the primes from `above` to 4 times that.
pub(super) struct CycleSearch {
    /// The constants c. The cycles must be equal for each of them.
    pub(super) constants: &'static [i64],
    above: u64,
}

const fn search(constants: &'static [i64], above: u64) -> CycleSearch {
    CycleSearch { constants, above }
}

/// The usual constants, each for primes just above the usual bounds of a trial division.
///
/// A cycle modulo p has one of about sqrt(p) lengths. So by the birthday paradox, a pair for one
/// constant takes about p^(1/4) walks, and a pair for two constants takes about sqrt(p). Each walk has
/// a few times sqrt(p) steps. The sizes here keep each search below a tenth of a second.
pub(super) static SEARCHES: [CycleSearch; 22] = [
    search(&[1, 2], 100_000),
    search(&[1], 10_000_000),
    search(&[1], 1_000_000),
    search(&[1], 100_000),
    search(&[1], 1000),
    search(&[1], 100),
    search(&[2], 1_000_000),
    search(&[2], 1000),
    search(&[3], 1_000_000),
    search(&[3], 1000),
    search(&[-1], 1_000_000),
    search(&[-1], 1000),
    search(&[5], 1_000_000),
    search(&[5], 1000),
    search(&[7], 1_000_000),
    search(&[7], 1000),
    search(&[1, 2], 10_000),
    search(&[1, 2], 1000),
    search(&[1, 3], 10_000),
    search(&[1, -1], 10_000),
    search(&[2, 3], 10_000),
    search(&[1, 2, 3], 100),
];

impl CycleSearch {
    /// Pairs of primes with equal cycles, whose products are at most `max`. The seed chooses the prime
    /// at which the search begins.
    pub(super) fn pairs(&self, max: u64, seed: u64) -> Vec<[u64; 2]> {
        let end = max.isqrt().min(4 * self.above);
        let first = self.above + seed % (end.saturating_sub(self.above) / 4 + 1);
        let mut prime_with_cycles = HashMap::new();
        let mut pairs = Vec::new();
        for prime in (first..=end).filter(|&n| is_prime(n)) {
            let cycles = self.constants.iter().map(|&constant| cycle_length(prime, constant));
            if let Some(cycles) = cycles.collect::<Option<Vec<u64>>>()
                && let Some(earlier) = prime_with_cycles.insert(cycles, prime)
            {
                pairs.push([earlier, prime]);
                if pairs.len() == PAIRS_PER_SEARCH {
                    break;
                }
            }
        }
        pairs
    }

    /// The reason why a product of this search is hard.
    pub(super) fn why(&self) -> String {
        let walk = |&c: &i64| format!("x^2 {} {}", if c < 0 { '-' } else { '+' }, c.abs());
        let walks = joined(self.constants.iter().map(walk), " or ");
        format!("Pollard's rho with {walks} has equally long cycles modulo two of its primes")
    }
}

/// The length of the walk's cycle modulo an odd prime, unless the tail is longer than the cycle.
fn cycle_length(prime: u64, constant: i64) -> Option<u64> {
    let ring = Montgomery::new(prime);
    let constant = ring.encode(prime.wrapping_add_signed(constant));
    let step = |x: u64| ring.add(ring.mul(x, x), constant);

    // Floyd's method ends at the least multiple of the cycle's length that is at least the tail's.
    let mut slow = step(ring.encode(START));
    let mut fast = step(slow);
    let mut steps = 1;
    while slow != fast {
        slow = step(slow);
        fast = step(step(fast));
        steps += 1;
    }
    // If that multiple is not the length itself, the cycle closes within half as many steps.
    for _ in 0..steps / 2 {
        fast = step(fast);
        if fast == slow {
            return None;
        }
    }
    Some(steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lengths of the tail and of the cycle, from a list of the whole walk.
    fn tail_and_cycle(prime: u64, constant: i64) -> (usize, usize) {
        let mut walk = vec![START as i64];
        loop {
            let next = (walk[walk.len() - 1].pow(2) + constant).rem_euclid(prime as i64);
            match walk.iter().position(|&x| x == next) {
                Some(tail) => return (tail, walk.len() - tail),
                None => walk.push(next),
            }
        }
    }

    #[test]
    fn cycles_match_a_list_of_the_walk() {
        assert_eq!(tail_and_cycle(11, 1), (2, 2));
        for prime in (11..2000).filter(|&n| is_prime(n)) {
            for constant in [1, -1, 7] {
                let (tail, cycle) = tail_and_cycle(prime, constant);
                let expected = (tail <= cycle).then_some(cycle as u64);
                assert_eq!(cycle_length(prime, constant), expected, "{prime} {constant}");
            }
        }
    }
}

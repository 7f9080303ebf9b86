//! Wrong factoring programs. Each is one usual program with one of its settings changed.

use jimmy::Run;
use jimmy::check::{Check, Problem};
use num_integer::gcd;

use super::{assert_score, multiply, test_set};

/// A program that takes more steps than this for one number is too slow, or never ends. Pollard's rho
/// needs about 40,000 steps for two primes near 10^9.
const MAX_STEPS: u64 = 1_000_000;

/// Trial division, a primality test, and Pollard's rho with Floyd's or Brent's search for a cycle.
#[derive(Clone, Copy)]
struct Program {
    trial_bound: u64,
    is_prime: fn(u64) -> bool,
    multiply: fn(u64, u64, u64) -> u64,
    /// The start and the constant of each try. After the last try, the number is taken for a prime.
    tries: fn(u64) -> Option<(u64, u64)>,
    is_brent: bool,
    /// How many differences share one gcd.
    batch: u64,
    /// Whether a batch whose gcd is n is gone through again, step by step.
    backtracks: bool,
    /// Whether a divisor that rho finds is factored in turn.
    splits_divisor: bool,
    /// What is done to the list of factors, in the order in which they were found.
    finish: fn(&mut Vec<u64>),
}

const RIGHT: Program = Program {
    trial_bound: 100,
    is_prime: primal::is_prime,
    multiply,
    tries: |attempt| Some((2, attempt + 1)),
    is_brent: false,
    batch: 1,
    backtracks: true,
    splits_divisor: true,
    finish: |factors| factors.sort_unstable(),
};

impl Program {
    /// It returns `None` if the program runs out of steps.
    fn factorize(&self, mut n: u64) -> Option<Vec<u64>> {
        let mut factors = Vec::new();
        for divisor in 2..=self.trial_bound.min(n.isqrt() + 1) {
            while n.is_multiple_of(divisor) {
                factors.push(divisor);
                n /= divisor;
            }
        }
        self.split(n, &mut factors, &mut 0)?;
        (self.finish)(&mut factors);
        Some(factors)
    }

    fn split(&self, n: u64, factors: &mut Vec<u64>, steps: &mut u64) -> Option<()> {
        if n == 1 {
            return Some(());
        }
        let is_prime = (self.is_prime)(n);
        for (start, constant) in (0..).map_while(self.tries).take_while(|_| !is_prime) {
            let mut divisor = self.rho(n, start, constant, self.batch, steps)?;
            if divisor == n && self.batch > 1 && self.backtracks {
                divisor = self.rho(n, start, constant, 1, steps)?;
            }
            if divisor == n {
                continue;
            }
            if self.splits_divisor {
                self.split(divisor, factors, steps)?;
            } else {
                factors.push(divisor);
            }
            return self.split(n / divisor, factors, steps);
        }
        factors.push(n);
        Some(())
    }

    fn rho(&self, n: u64, start: u64, constant: u64, batch: u64, steps: &mut u64) -> Option<u64> {
        let step = |x: u64| ((self.multiply)(x, x, n) + n).wrapping_add(constant) % n;
        let mut slow = start % n;
        let mut fast = slow;
        let mut product = 1;
        for count in 1u64.. {
            *steps = Some(*steps + 1).filter(|&steps| steps < MAX_STEPS)?;
            if !self.is_brent {
                slow = step(slow);
                fast = step(fast);
            } else if count.is_power_of_two() {
                slow = fast;
            }
            fast = step(fast);
            product = multiply(product, slow.abs_diff(fast), n);
            if count % batch == 0 && gcd(product, n) > 1 {
                break;
            }
        }
        Some(gcd(product, n))
    }
}

fn passes_miller_rabin(n: u64, bases: &[u64]) -> bool {
    crate::zoo::miller_rabin(n.into(), bases)
}

/// A right program with Brent's method, from which most of the wrong ones are made. It multiplies the
/// differences of 64 steps and takes one gcd of the product, which keeps the tests quick.
const BRENT: Program = Program { is_brent: true, batch: 64, ..RIGHT };

fn programs() -> Vec<(&'static str, Program)> {
    let only_1 = |attempt: u64| (attempt == 0).then_some((2, 1));
    let one_and_two = |attempt: u64| (attempt < 2).then_some((2, attempt + 1));
    vec![
        ("only the constant 1", Program { tries: only_1, batch: 64, ..RIGHT }),
        ("only 1, with Brent", Program { tries: only_1, ..BRENT }),
        ("only 1, after division to 10^4", Program { tries: only_1, trial_bound: 10_000, ..BRENT }),
        (
            "only 1, after division to 10^6",
            Program { tries: only_1, trial_bound: 1_000_000, ..BRENT },
        ),
        ("only the constant 3", Program { tries: |it| (it == 0).then_some((1, 3)), ..BRENT }),
        (
            "only the constant -1",
            Program { tries: |it| (it == 0).then_some((2, u64::MAX)), ..BRENT },
        ),
        ("only the constant 107", Program { tries: |it| (it == 0).then_some((2, 107)), ..BRENT }),
        ("the constants 1 and 2", Program { tries: one_and_two, batch: 64, ..RIGHT }),
        (
            "1 and 2, after division to 1000",
            Program { tries: one_and_two, trial_bound: 1000, ..BRENT },
        ),
        ("only a new start", Program { tries: |it| Some((it + 2, 1)), trial_bound: 2, ..RIGHT }),
        ("three new starts", Program { tries: |it| (it < 3).then_some((it + 2, 1)), ..BRENT }),
        ("no division, so 4 never splits", Program { trial_bound: 1, batch: 64, ..RIGHT }),
        (
            "a batch that overshoots",
            Program { backtracks: false, batch: 128, trial_bound: 10, ..BRENT },
        ),
        ("a divisor is taken for a prime", Program { splits_divisor: false, ..BRENT }),
        ("a product in 64 bits", Program { multiply: |a, b, n| a.wrapping_mul(b) % n, ..BRENT }),
        (
            "the bases 2, 7, 61",
            Program { is_prime: |n| passes_miller_rabin(n, &[2, 7, 61]), ..BRENT },
        ),
        (
            "five prime bases",
            Program { is_prime: |n| passes_miller_rabin(n, &[2, 3, 5, 7, 11]), ..BRENT },
        ),
        ("Fermat's test", Program { is_prime: jimmy::is_jimmy, ..BRENT }),
        (
            "no rho after division to 10^6",
            Program { tries: |_| None, trial_bound: 1_000_000, ..BRENT },
        ),
        ("below 10^12 is prime after division to 10^5", {
            let is_prime = |n| n < 10u64.pow(12) || primal::is_prime(n);
            Program { is_prime, trial_bound: 100_000, ..BRENT }
        }),
        ("not sorted", Program { finish: |_| {}, ..BRENT }),
        (
            "no repeats",
            Program {
                finish: |it| {
                    it.sort_unstable();
                    it.dedup()
                },
                ..BRENT
            },
        ),
        (
            "room for 50 factors",
            Program {
                finish: |it| {
                    it.sort_unstable();
                    it.truncate(50)
                },
                ..BRENT
            },
        ),
        (
            "1 is a factor of 1",
            Program {
                finish: |it| if it.is_empty() { it.push(1) } else { it.sort_unstable() },
                ..BRENT
            },
        ),
    ]
}

/// Whether the factors are ascending primes with the product n.
fn is_factorization(n: u64, factors: &[u64]) -> bool {
    factors.is_sorted()
        && factors.iter().all(|&p| primal::is_prime(p))
        && factors.iter().product::<u64>() == n
}

fn assert_kills(count: u64, seed: u64, least: usize) {
    let mut set = test_set(Problem::Factorize, count, seed);
    // Small numbers are quick, and kill most programs.
    set.sort_unstable();
    let programs = programs();
    let is_right =
        |program: &Program, n| program.factorize(n).is_some_and(|it| is_factorization(n, &it));
    let survivors =
        programs.iter().filter(|(_, program)| set.iter().all(|&n| is_right(program, n)));
    let survivors = Vec::from_iter(survivors.map(|&(name, _)| name));
    assert_score(&format!("{count} numbers, seed {seed}"), programs.len(), &survivors, least);
}

#[test]
fn one_input_kills_most() {
    assert_kills(100, 0, 21);
}

#[test]
#[ignore = "factors some thousands of large numbers with each program"]
fn ten_inputs_kill_nearly_all_and_the_check_kills_all() {
    for seed in 0..3 {
        assert_kills(1000, seed, 23);
    }
    assert_kills(10_000, 0, programs().len());
}

#[test]
fn a_right_function_passes_and_a_wrong_one_is_told_what_was_seen() {
    let check = |program: Program| {
        let mut check = Check::new(Problem::Factorize);
        check.cases.count = Some(150);
        check.function(|n: u64| program.factorize(n).unwrap(), Run::default()).unwrap()
    };
    assert_eq!(check(BRENT).to_string(), "right on 150 numbers from 1 to 1000000000000000000");
    let failure = check(Program { is_prime: jimmy::is_jimmy, ..BRENT }).failure.unwrap();
    assert!(failure.detail.unwrap().contains(" is not prime") && failure.why.is_some());
    let failure = check(Program { finish: |it| it.reverse(), ..BRENT }).failure.unwrap();
    assert!(failure.detail.unwrap().contains("not ascending") && failure.why.is_none());
}

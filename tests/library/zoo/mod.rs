//! A zoo of wrong primality tests that the check must catch, and right ones that it must pass.
//!
//! A wrong test is *caught* if it is wrong on a case of the check's opening rounds. Making those
//! cases takes longer than trying them, so all the tests share two lists of them.
//!
//! - `arithmetic` and `parts` are the right pieces from which the programs are built.
//! - `baillie_psw`, `hashed`, `mistyped`, `ordinary` and `overflow` each hold one sort of mistake.
//! - `reported` has models of bugs in public libraries.
//! - `verdicts` has the right programs, and calls the check itself.

mod arithmetic;
mod baillie_psw;
mod hashed;
mod mistyped;
mod ordinary;
mod overflow;
mod parts;
mod reported;
mod verdicts;

use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use jimmy::check::Problem;
use jimmy::{Case, Cases, Run};

use arithmetic::largest;
pub use parts::miller_rabin;

/// How many cases the opening rounds have. They hold every family at every bit length.
const FIRST_CASES: u64 = 30_000;

static CASES_TO_64_BITS: LazyLock<Vec<Case>> = LazyLock::new(|| cases(64, FIRST_CASES).collect());
static CASES_TO_128_BITS: LazyLock<Vec<Case>> = LazyLock::new(|| cases(128, FIRST_CASES).collect());

/// The first `count` cases of a check on the numbers of at most `bits` bits.
fn cases(bits: u32, count: u64) -> impl Iterator<Item = Case> {
    let mut cases = Cases::new(Problem::Prime);
    cases.min = Some(0);
    cases.max = Some(largest(bits));
    cases.count = Some(count);
    cases.batches(Run::default()).unwrap().flat_map(Result::unwrap)
}

/// The opening cases up to 64 bits, or up to 128 bits if `max` needs more than 64.
fn first_cases(max: u128) -> &'static [Case] {
    if max <= largest(64) { &CASES_TO_64_BITS } else { &CASES_TO_128_BITS }
}

/// A primality test under trial. It is taken to be right on a number outside `range`, and on a case
/// for which `applies` is false. Every other number gets the answer of `test`.
struct Program {
    name: String,
    range: RangeInclusive<u128>,
    applies: Box<dyn Fn(&Case) -> bool>,
    test: Box<dyn Fn(u128) -> bool>,
}

impl Program {
    /// A program for the numbers below 2^64, which are the check's default range.
    fn new(name: impl Into<String>, test: impl Fn(u128) -> bool + 'static) -> Self {
        Self {
            name: name.into(),
            range: 0..=largest(64),
            applies: Box::new(|_| true),
            test: Box::new(test),
        }
    }

    fn within(self, range: RangeInclusive<u128>) -> Self {
        Self { range, ..self }
    }

    fn below(self, bound: u128) -> Self {
        self.within(0..=bound - 1)
    }

    fn of_length(self, bits: u32) -> Self {
        self.within(1 << (bits - 1)..=largest(bits))
    }

    /// Skips the cases that cannot reach the mistake, which saves time.
    fn only_if(self, applies: impl Fn(&Case) -> bool + 'static) -> Self {
        Self { applies: Box::new(applies), ..self }
    }

    /// A panic stands for a crash, or for a loop that never ends.
    fn is_wrong_about(&self, n: u128, is_prime: bool) -> bool {
        catch_unwind(AssertUnwindSafe(|| (self.test)(n))).ok() != Some(is_prime)
    }

    fn is_caught(&self) -> bool {
        first_cases(*self.range.end())
            .iter()
            .filter(|case| self.range.contains(&case.n) && (self.applies)(case))
            .any(|case| self.is_wrong_about(case.n, case.is_prime()))
    }
}

#[track_caller]
fn assert_all_caught(programs: impl IntoIterator<Item = Program>) {
    let mut total = 0;
    let mut escaped = Vec::new();
    for program in programs {
        total += 1;
        if !program.is_caught() {
            escaped.push(format!("{}, in {:?}", program.name, program.range));
        }
    }
    assert!(total > 0, "no program was tried");
    let score = format!("caught {} of {total}", total - escaped.len());
    assert!(escaped.is_empty(), "{score}, but not:\n{}", escaped.join("\n"));
    println!("{score}");
}

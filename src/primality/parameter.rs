//! Splits a Lucas test into one test for each of its parameters.
//!
//! A Lucas test chooses its sequence by n. Selfridge's test takes D = 5 for the n with (5/n) = -1.
//! It takes D = -7 for those with (5/n) = 1 and (-7/n) = -1, and so on. A parameter *owns* the
//! numbers for which the test chooses it, so D = -7 owns 5459. On the numbers that one parameter
//! owns, the test uses one fixed sequence, which a search can treat much as it treats a base.

use crate::arith::{Character, LucasTest, Quotient, distinct_primes};
use crate::sorting::sorted_by_key;

/// How many of a test's candidates for D (5, -7, 9, ... in Selfridge's test) are examined. Some own no
/// number, but this many give over 35 parameters in each test that searches for D. That is enough:
/// a search to 10^15 uses about 19. Every prime of these D is small enough for a [`Character`].
const CANDIDATES: i64 = 170;

/// One sequence of a Lucas test, with the conditions on the numbers that it owns.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Parameter {
    /// The quotient of the sequence's two roots, which plays the part of a base.
    pub(crate) quotient: Quotient,
    /// The Jacobi symbol (D/n), as a function of n.
    pub(crate) character: Character,
    /// The value of (D/n) on the owned numbers. It is -1, except that Fibonacci's test has a second
    /// parameter for the numbers with (5/n) = 1.
    pub(crate) sign: i64,
    /// The conditions that say which numbers are owned: each character must have the value beside
    /// it. There is one with the value 1 for each earlier D, and the last is for this D.
    ///
    /// Each character is **reduced**: factors are cancelled by multiplying it by earlier characters,
    /// which are 1 on the owned numbers. Where (5/n) = 1, the symbol (-15/n) equals (-3/n),
    /// so the condition for D = -15 is on the character of -3.
    pub(crate) symbols: Vec<(Character, i32)>,
    /// The odd primes of Q, of D and of each earlier D, ascending. None divides a composite that
    /// passes.
    barred_primes: Vec<u64>,
    /// Numbers that divide the step of no prime of a passing n. Such an n is `sign` modulo each step. If
    /// the period of a character in `symbols` divides the step, that fixes the character's value at n.
    /// The period is listed here if that value breaks the condition. For D = 5 the list holds 5: an n
    /// that is -1 modulo 5 has (5/n) = 1, and the condition is (5/n) = -1.
    barred_periods: Vec<u64>,
    /// The values of `character` over one period.
    symbol_table: Vec<i8>,
}

impl Parameter {
    /// The parameters of `test` that own any numbers, in the order in which the test tries them.
    pub(super) fn all(test: LucasTest) -> impl Iterator<Item = Self> {
        let mut tried = Tried::default();
        (0..CANDIDATES).flat_map(move |turn| tried.try_candidate(test, turn))
    }

    /// The parameter that follows those in `tried`. It owns n if no earlier parameter does, and if the
    /// character `reduced` has the value `sign` at n.
    fn new(quotient: Quotient, reduced: Character, sign: i64, tried: &Tried) -> Self {
        let mut symbols = tried.symbols.clone();
        symbols.push((reduced, sign as i32));

        let mut barred_primes = tried.primes.clone();
        barred_primes.extend(distinct_primes(quotient.sequence.q.unsigned_abs()));
        barred_primes.retain(|&prime| prime > 2);
        barred_primes.sort_unstable();
        barred_primes.dedup();

        let mut barred_periods = Vec::new();
        for &(character, value) in &symbols {
            let period = character.period();
            // A number that is `sign` modulo the period. The factor 8 makes it positive and odd.
            let n = (8 * period).wrapping_add_signed(sign);
            if character.at(n) != value {
                barred_periods.push(period);
            }
        }

        let character = Character::of(quotient.sequence.discriminant().into()).unwrap_or_default();
        let symbol_table = (0..character.period()).map(|n| character.at(n) as i8).collect();
        Self { quotient, character, sign, symbols, barred_primes, barred_periods, symbol_table }
    }

    /// Whether this parameter owns the odd number `n`.
    pub(super) fn owns(&self, n: u64) -> bool {
        self.symbols.iter().all(|&(character, value)| character.at(n) == value)
    }

    /// Whether `prime` divides Q, D or an earlier D, and so divides no composite that passes.
    #[inline]
    pub(super) fn bars(&self, prime: u64) -> bool {
        self.barred_primes.last().is_some_and(|&largest| prime <= largest)
            && self.barred_primes.contains(&prime)
    }

    #[inline]
    pub(super) fn bars_a_factor_of(&self, n: u64) -> bool {
        self.barred_primes.iter().any(|&prime| n.is_multiple_of(prime))
    }

    /// Whether an owned number can be `sign` modulo `step`. For D = 5 that rules out the multiples
    /// of 5, because an n that is -1 modulo 5 has (5/n) = 1.
    #[inline]
    pub(super) fn allows_step(&self, step: u64) -> bool {
        !self.barred_periods.iter().any(|&period| step.is_multiple_of(period))
    }

    /// The Jacobi symbol (D/n), for an odd `n` that is coprime to D.
    #[inline]
    pub(super) fn symbol(&self, n: u64) -> i64 {
        self.symbol_table[(n % self.symbol_table.len() as u64) as usize].into()
    }
}

/// What is known of a number for which a test has rejected its first candidates for D.
#[derive(Default)]
struct Tried {
    /// The reduced character of each rejected D, with the value 1. They ascend by their
    /// [top factor](Character::top_factor). A character is a product of some of (-1/n), (2/n), (n/3),
    /// (n/5) and so on, and its top factor is the one that comes last in that list.
    symbols: Vec<(Character, i32)>,
    /// The primes of each D so far, with repeats.
    primes: Vec<u64>,
}

impl Tried {
    /// Records the test's candidate number `turn`, and returns its parameters. A candidate has none
    /// if (D/n) is 1 for every n that gets this far, as for D = 9. In Fibonacci's test, the first
    /// candidate has two parameters, one for each value of (5/n).
    fn try_candidate(&mut self, test: LucasTest, turn: i64) -> Vec<Parameter> {
        let sequence = test.candidate(turn);
        let discriminant = sequence.discriminant();
        self.primes.extend(distinct_primes(discriminant.unsigned_abs()));
        let reduced = self.reduce(Character::of(discriminant.into()).unwrap_or_default());
        if reduced == Character::default() {
            return Vec::new();
        }
        let quotient = match test {
            // The extra strong test is the strong test on a root a of x^2 - Px + 1. That root is
            // the quotient of a + 1 and 1/a + 1, whose sum and product are both P + 2.
            LucasTest::ExtraStrong => Quotient::new(sequence.p + 2, sequence.p + 2),
            _ => Quotient::new(sequence.p, sequence.q),
        };
        let mut parameters = vec![Parameter::new(quotient, reduced, -1, self)];
        if test.is_of_fibonacci_sequence() {
            parameters.push(Parameter::new(quotient, reduced, 1, self));
        }
        self.symbols.push((reduced, 1));
        self.symbols = sorted_by_key(std::mem::take(&mut self.symbols), |(character, _)| {
            character.top_factor().map_or(0, |factor| u128::from(factor) + 1)
        });
        parameters
    }

    /// Removes the top factor of each earlier character from `character`, as in Gaussian
    /// elimination. The earlier characters are 1 on the numbers that are left, so no value changes.
    fn reduce(&self, mut character: Character) -> Character {
        for &(earlier, _) in self.symbols.iter().rev() {
            if character.has_top_factor_of(earlier) {
                character = character.times(earlier);
            }
        }
        character
    }
}

//! The conditions that a term must meet to survive the sieve.
//!
//! A rule may depend on the parity of a term's **index**, (n - sign) / step. `characters.rs`, in the
//! folder above, says why. In a scan for the primes of one order, that order stands for the step here.

use crate::arith::Character;

// A set of Jacobi symbols has one bit for each of the two values.

/// The set that holds only the symbol 1.
pub(crate) const SQUARE: u8 = 1;
/// The set that holds only the symbol -1.
pub(crate) const NON_SQUARE: u8 = 2;
/// The set that holds both symbols.
pub(crate) const EITHER: u8 = SQUARE | NON_SQUARE;

/// The symbols that one character may have at a term.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SymbolRule {
    pub(crate) character: Character,
    pub(crate) at_even_index: u8,
    pub(crate) at_odd_index: u8,
}

impl SymbolRule {
    /// The rule that `character` has the `value` 1 or -1, whatever the index.
    #[inline]
    pub(crate) fn fixed(character: Character, value: i32) -> Self {
        let allowed = if value > 0 { SQUARE } else { NON_SQUARE };
        Self { character, at_even_index: allowed, at_odd_index: allowed }
    }
}

/// A wanted term is odd, obeys every rule, and has no small prime factor but the allowed ones.
#[derive(Debug, Default)]
pub(crate) struct Conditions {
    pub(crate) rules: Vec<SymbolRule>,
    /// The sign in the index (n - sign) / step of a term n. It is 1 or -1.
    pub(crate) sign: i64,
    /// The lowest set bit of that step. The index of n is odd just when n - sign has this bit.
    pub(crate) index_bit: u64,
    /// A bit for each odd prime, which is set if that prime may divide a term. Bit 0 is for 3.
    pub(crate) allowed_primes: u128,
    /// The time that the caller spends on a term that survives. It decides how many primes are worth
    /// a pattern.
    pub(crate) survivor_ns: f64,
}

impl Conditions {
    #[inline(always)]
    pub(super) fn has_odd_index(&self, term: u64) -> bool {
        term.wrapping_add_signed(-self.sign) & self.index_bit != 0
    }
}

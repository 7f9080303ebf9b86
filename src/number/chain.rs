//! One round of Miller-Rabin, step by step.

use crate::arith::{mul_mod, pow_mod};

/// With n - 1 = d 2^s and d odd.
pub struct Chain {
    /// d.
    pub odd_part: u64,
    /// The base to the powers d, 2d and so on up to n - 1, modulo n.
    pub residues: Vec<u64>,
    /// Whether n passes, or `None` if the base is a multiple of n and is skipped.
    pub passes: Option<bool>,
}

impl Chain {
    /// For an odd `n` above 1; the test is not made for others.
    pub fn new(n: u64, base: u64) -> Option<Self> {
        (n > 1 && n % 2 == 1).then(|| {
            let twos = (n - 1).trailing_zeros() as usize;
            let squares = std::iter::successors(Some(pow_mod(base, n >> twos, n)), |&x| {
                Some(mul_mod(x, x, n))
            });
            let residues = Vec::from_iter(squares.take(twos + 1));
            let passes = residues[0] == 1 || residues[..twos].contains(&(n - 1));
            Self {
                odd_part: n >> twos,
                residues,
                passes: (!base.is_multiple_of(n)).then_some(passes),
            }
        })
    }
}

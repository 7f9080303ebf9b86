//! A set of bases.

use std::collections::BTreeMap;

use super::classify::Kind;
use crate::arith::{gcd, is_prime, pow_mod, root};
use crate::error::{Error, Result};

/// From 1 to 64 bases, each at least 2. The default is base 2 alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bases(Vec<u64>);

impl Default for Bases {
    fn default() -> Self {
        Self(vec![2])
    }
}

impl Bases {
    /// Their order and repeats do not matter.
    pub fn new(bases: &[u64]) -> Result<Self> {
        let mut bases = bases.to_vec();
        bases.sort_unstable();
        bases.dedup();
        Error::check_range("the number of bases", bases.len() as u64, 1..=64)?;
        Error::check_range("a base", bases[0], 2..=u64::MAX)?;
        Ok(Self(bases))
    }

    /// Ascending, each once.
    pub fn as_slice(&self) -> &[u64] {
        &self.0
    }

    /// Whether `n` is a pseudoprime of this kind to every base.
    pub fn is_pseudoprime(&self, n: u64, kind: Kind) -> bool {
        n > 1 && self.pass_fermat(n) && !is_prime(n) && kind.includes(n, &self.0)
    }

    /// For any `n` above 1.
    pub(super) fn pass_fermat(&self, n: u64) -> bool {
        self.0.iter().all(|&base| pow_mod(base, n - 1, n) == 1)
    }

    /// A set with the same Fermat pseudoprimes, in which no two are powers of one number.
    pub(super) fn independent(&self) -> Self {
        let mut exponents = BTreeMap::new();
        for &base in &self.0 {
            let is_exact = |&exponent: &u32| root(base, exponent).pow(exponent) == base;
            let exponent = (1..=base.ilog2()).rev().find(is_exact).unwrap_or(1);
            let shared = exponents.entry(root(base, exponent)).or_insert(0);
            *shared = gcd(*shared, exponent.into());
        }
        let mut bases = Vec::from_iter(exponents.into_iter().map(|(root, k)| root.pow(k as u32)));
        bases.sort_unstable();
        Self(bases)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_of_one_number_become_one_base() {
        let independent = |bases: &[u64]| Bases::new(bases).unwrap().independent().0;
        assert_eq!(independent(&[8, 4, 3]), [2, 3]);
        assert_eq!(independent(&[1 << 60, 1 << 42, 36, u64::MAX]), [36, 64, u64::MAX]);
    }
}

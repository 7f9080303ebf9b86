//! The kinds of pseudoprime.

use crate::arith::{Montgomery, factorize, is_prime, jacobi, pow_mod, pow2_mod};

/// A test that a composite number n can pass, to a base b. All but the first need an odd n.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Kind {
    /// b^(n-1) = 1 (mod n); to base 2, every composite Jimmy number
    #[default]
    Fermat,
    /// b^((n-1)/2) = (b/n) (mod n), where (b/n) is the Jacobi symbol
    EulerJacobi,
    /// With n-1 = d*2^s and d odd: b^d = 1, or b^(d*2^r) = -1 (mod n) for some r < s
    Strong,
    /// Fermat's test, to the base and to every other that is coprime to n
    Carmichael,
}

impl Kind {
    pub(crate) const ALL: [Kind; 4] =
        [Self::Fermat, Self::EulerJacobi, Self::Strong, Self::Carmichael];

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fermat => "fermat",
            Self::EulerJacobi => "euler-jacobi",
            Self::Strong => "strong",
            Self::Carmichael => "carmichael",
        }
    }

    /// Whether every number of this kind is of the other too.
    #[cfg(feature = "cli")]
    pub(crate) fn implies(self, other: Self) -> bool {
        other == self || other == Self::Fermat || (self, other) == (Self::Strong, Self::EulerJacobi)
    }

    /// Whether a Fermat pseudoprime to the bases is of this kind to each of them.
    pub(crate) fn includes(self, n: u64, bases: &[u64]) -> bool {
        let is_euler_jacobi =
            |&base: &u64| pow_mod(base, n / 2, n) == if jacobi(base, n) == 1 { 1 } else { n - 1 };
        match self {
            Self::Fermat => true,
            _ if n.is_multiple_of(2) => false,
            Self::EulerJacobi => bases.iter().all(is_euler_jacobi),
            Self::Strong => bases.iter().all(|&base| Montgomery::new(n).passes_strong_test(base)),
            // Two more bases spare most numbers their factoring.
            Self::Carmichael => {
                [3, 2].into_iter().all(|b| pow_mod(b, n, n) == b) && meets_korselt(n)
            }
        }
    }
}

fn meets_korselt(n: u64) -> bool {
    let factors = factorize(n);
    factors.is_sorted_by(|a, b| a < b) && factors.iter().all(|p| (n - 1).is_multiple_of(p - 1))
}

/// An odd composite number n with 2^(n-1) = 1 (mod n).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pseudoprime(u64);

impl Pseudoprime {
    /// For a number that is known to be one.
    pub(crate) fn known(n: u64) -> Self {
        Self(n)
    }

    /// `n`, if it is one.
    pub fn new(n: u64) -> Option<Self> {
        (n % 2 == 1 && pow2_mod(n - 1, n) == 1 && !is_prime(n)).then_some(Self(n))
    }

    /// The number itself.
    pub fn get(self) -> u64 {
        self.0
    }

    /// Its prime factors in ascending order, each as often as it divides.
    pub fn factors(self) -> Vec<u64> {
        factorize(self.0)
    }

    /// Whether it is of this kind, to base 2.
    pub fn is(self, kind: Kind) -> bool {
        kind.includes(self.0, &[2])
    }

    /// All its kinds.
    pub fn kinds(self) -> Vec<Kind> {
        Kind::ALL.into_iter().filter(|&kind| self.is(kind)).collect()
    }
}

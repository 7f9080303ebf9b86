//! The kinds of pseudoprime.

use crate::arith::{Montgomery, factorize, is_prime, pow2_mod};

/// A test that an odd composite number n can pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Kind {
    /// 2^(n-1) = 1 (mod n): every composite Jimmy number
    #[default]
    Fermat,
    /// 2^((n-1)/2) = (2/n) (mod n), where (2/n) is the Jacobi symbol
    EulerJacobi,
    /// With n-1 = d*2^s and d odd: 2^d = 1, or 2^(d*2^r) = -1 (mod n) for some r < s
    Strong,
    /// b^(n-1) = 1 (mod n) for every base b coprime to n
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
}

/// An odd composite number n with 2^(n-1) = 1 (mod n).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pseudoprime(u64);

impl Pseudoprime {
    /// For a number that a search has found.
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

    /// Whether it is of this kind.
    pub fn is(self, kind: Kind) -> bool {
        let n = self.0;
        match kind {
            Kind::Fermat => true,
            Kind::EulerJacobi => {
                pow2_mod(n / 2, n) == if matches!(n % 8, 1 | 7) { 1 } else { n - 1 }
            }
            Kind::Strong => Montgomery::new(n).passes_strong_test(2),
            Kind::Carmichael => self.passes_base_3() && self.meets_korselt(),
        }
    }

    /// All its kinds.
    pub fn kinds(self) -> Vec<Kind> {
        Kind::ALL.into_iter().filter(|&kind| self.is(kind)).collect()
    }

    /// Spares most numbers their factoring.
    fn passes_base_3(self) -> bool {
        let ring = Montgomery::new(self.0);
        ring.decode(ring.pow(ring.encode(3), self.0)) == 3
    }

    fn meets_korselt(self) -> bool {
        let factors = self.factors();
        factors.is_sorted_by(|a, b| a < b)
            && factors.iter().all(|p| (self.0 - 1).is_multiple_of(p - 1))
    }
}

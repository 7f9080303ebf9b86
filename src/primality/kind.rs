//! The kinds of test, and one function for each.

use crate::arith::{Montgomery, factorize, jacobi, pow_mod};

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

    /// Whether every number that passes this kind passes the other too.
    pub(crate) fn implies(self, other: Self) -> bool {
        other == self || other == Self::Fermat || (self, other) == (Self::Strong, Self::EulerJacobi)
    }

    /// Whether `n` passes this kind of test to every base.
    pub(crate) fn passes(self, n: u64, bases: &[u64]) -> bool {
        // A search has already tried the first base, so the last is the likeliest to fail.
        let to_all = |test: fn(u64, u64) -> bool| bases.iter().rev().all(|&base| test(n, base));
        match self {
            _ if n < 2 => false,
            Self::Fermat => to_all(passes_fermat),
            _ if n.is_multiple_of(2) => false,
            Self::EulerJacobi => to_all(passes_euler_jacobi),
            Self::Strong => to_all(passes_strong),
            Self::Carmichael => passes_every_coprime_base(n) && to_all(passes_fermat),
        }
    }
}

fn passes_fermat(n: u64, base: u64) -> bool {
    pow_mod(base, n - 1, n) == 1
}

fn passes_euler_jacobi(n: u64, base: u64) -> bool {
    pow_mod(base, n / 2, n) == if jacobi(base, n) == 1 { 1 } else { n - 1 }
}

fn passes_strong(n: u64, base: u64) -> bool {
    Montgomery::new(n).passes_strong_test(base)
}

/// Korselt's criterion: n is squarefree, and p - 1 divides n - 1 for each of its primes.
fn passes_every_coprime_base(n: u64) -> bool {
    // Such an n has b^n = b for every b. Trying two spares most numbers their factoring.
    [3, 2].into_iter().all(|base| pow_mod(base, n, n) == base % n) && {
        let factors = factorize(n);
        factors.is_sorted_by(|a, b| a < b) && factors.iter().all(|p| (n - 1).is_multiple_of(p - 1))
    }
}

//! The kinds of primality test, and the definition of each.
//!
//! 341 = 11 * 31 passes Fermat's test to base 2, since 2^340 = 1 modulo 341. It fails the strong
//! test, since 2^85 = 32 is a square root of 1 other than 1 and -1.

use serde::Serialize;

use super::korselt::passes_every_coprime_base;
use crate::arith::{
    LucasParameters, LucasTest, Montgomery, Word, jacobi_unsigned, passes_baillie_psw, pow_mod_wide,
};
use crate::choice::Choice;

/// A kind of primality test of a number n. Only Fermat's test and the weak test can pass an even n.
///
/// The first four kinds and [`Weak`](Self::Weak) raise a base b to a power. The others are the
/// *Lucas kinds*. They use the Lucas sequences U and V of some P and Q, with D = P^2-4Q. A Lucas kind
/// needs no base. If it is given bases, n must also pass the strong test to them.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(into = "&'static str")]
#[non_exhaustive]
pub enum Kind {
    /// b^(n-1) = 1 (mod n); to base 2, its pseudoprimes are the composite Jimmy numbers
    #[default]
    Fermat,
    /// b^((n-1)/2) = (b/n) (mod n), where (b/n) is the Jacobi symbol
    EulerJacobi,
    /// Miller-Rabin. With n-1 = d*2^s and d odd: b^d = 1, or b^(d*2^r) = -1 (mod n) for some r < s
    Strong,
    /// Fermat's test, to the base and to every other base that is coprime to n
    Carmichael,
    /// U(n+1) = 0 (mod n), for P = 1 and the first D of 5, -7, 9, ... with (D/n) = -1
    Lucas,
    /// For the P and D of lucas, with n+1 = d*2^s and d odd: U(d) = 0, or V(d*2^r) = 0 (mod n) for
    /// some r < s
    StrongLucas,
    /// For Q = 1 and the first P of 3, 4, 5, ... with (D/n) = -1, and with n+1 = d*2^s and d odd:
    /// U(d) = 0 and V(d) = 2 or -2, or V(d*2^r) = 0 (mod n) for some r < s-1
    ExtraStrongLucas,
    /// n divides the Fibonacci number F(n-(5/n)), and 5 does not divide n
    Fibonacci,
    /// Baillie-PSW: strong to base 2, and strong Lucas; no composite is known to pass
    Bpsw,
    /// b^n = b (mod n), so n may share a factor with b; to base 2, the even 161038 passes
    Weak,
    /// Modulo n and x^2-x-1: x^n = x if (5/n) = 1, and x^n = 1-x if (5/n) = -1; n is odd, and 5 does
    /// not divide it
    Frobenius,
}

impl Kind {
    /// Fermat's test, and the three stricter kinds that use no Lucas sequence. They are the kinds that
    /// are reported for a pseudoprime to a base.
    pub(crate) const TO_A_BASE: [Kind; 4] =
        [Self::Fermat, Self::EulerJacobi, Self::Strong, Self::Carmichael];

    /// Every kind, in the order of the enum. This is [`Choice::all`], without the import.
    pub fn all() -> impl Iterator<Item = Self> {
        <Self as Choice>::all()
    }

    /// Whether this kind uses a Lucas sequence. Baillie-PSW does.
    pub fn is_lucas(self) -> bool {
        self.lucas_test().is_some()
    }

    /// The P and Q that this kind chooses for `n`, or `None` if it is not a Lucas kind.
    ///
    /// A Lucas kind also gives `None` if `n` fails before any sequence is computed. That happens if
    /// `n` is even or 1, if the search for D shows it to be composite, or in the Fibonacci and
    /// Frobenius tests if 5 divides it.
    ///
    /// ```
    /// let found = jimmy::primality::Kind::StrongLucas.parameters(5459).unwrap();
    /// assert_eq!((found.p, found.q, found.discriminant()), (1, 2, -7));
    /// ```
    pub fn parameters(self, n: u128) -> Option<LucasParameters> {
        self.lucas_test().filter(|_| n > 1 && n % 2 == 1)?.parameters(n)
    }

    /// Whether every number that passes this kind also passes `other`, with the same bases. A Lucas
    /// kind implies the strong test, because it runs that test on any bases that it is given.
    pub(crate) fn implies(self, other: Self) -> bool {
        match other {
            Self::Weak => true,
            Self::Fermat => self != Self::Weak,
            Self::EulerJacobi => self == other || self.implies(Self::Strong),
            Self::Strong => self == other || self.is_lucas(),
            Self::Lucas => self == other || self.implies(Self::StrongLucas),
            Self::StrongLucas => self == other || self == Self::Bpsw,
            Self::Fibonacci => self == other || self == Self::Frobenius,
            _ => self == other,
        }
    }

    /// The test on a Lucas sequence that is part of this kind.
    #[inline]
    pub(crate) fn lucas_test(self) -> Option<LucasTest> {
        match self {
            Self::Fermat | Self::EulerJacobi | Self::Strong | Self::Carmichael | Self::Weak => None,
            Self::Lucas => Some(LucasTest::Standard),
            Self::StrongLucas | Self::Bpsw => Some(LucasTest::Strong),
            Self::ExtraStrongLucas => Some(LucasTest::ExtraStrong),
            Self::Fibonacci => Some(LucasTest::Fibonacci),
            Self::Frobenius => Some(LucasTest::Frobenius),
        }
    }

    /// Whether `n`, prime or not, passes this kind of test with every one of the bases.
    pub(crate) fn passes(self, n: u128, bases: &[u64]) -> bool {
        match u64::try_from(n) {
            Ok(n) => self.passes_word(n, bases),
            Err(_) => self.passes_word(n, bases),
        }
    }

    /// [`passes`](Self::passes), in 64-bit or in 128-bit arithmetic.
    fn passes_word<W: Word>(self, n: W, bases: &[u64]) -> bool {
        // The bases are tried from the last. A number that comes from a search for pseudoprimes has
        // already passed the first base, so the last is the likeliest to reject it.
        let to_all = |test: fn(W, u64) -> bool| bases.iter().rev().all(|&base| test(n, base));
        let is_even = !n.has_bit(0);
        match self {
            _ if n <= W::ONE => false,
            Self::Fermat => to_all(passes_fermat),
            Self::Weak => to_all(passes_weak),
            _ if is_even => false,
            Self::EulerJacobi => to_all(passes_euler_jacobi),
            Self::Carmichael => to_all(passes_fermat) && passes_every_coprime_base(n),
            Self::Bpsw => passes_baillie_psw(n) && to_all(passes_strong),
            _ => to_all(passes_strong) && self.lucas_test().is_none_or(|test| test.passes(n)),
        }
    }
}

/// Tests base^(n-1) = 1 modulo the power of 2 in `n`, and then modulo the odd part of `n`.
fn passes_fermat<W: Word>(n: W, base: u64) -> bool {
    let twos = n.trailing_zeros();
    let n: u128 = n.into();
    let even_part = 1 << twos;
    let odd_part = n >> twos;
    // For an even n the exponent is odd. Modulo a power of 2, an odd power is 1 only if the base is.
    u128::from(base) % even_part == 1 % even_part
        && (odd_part == 1 || pow_mod_wide(base, n - 1, odd_part) == 1)
}

/// Tests base^n = base modulo the power of 2 in `n`, and then modulo the odd part of `n`.
fn passes_weak<W: Word>(n: W, base: u64) -> bool {
    let twos = n.trailing_zeros();
    let n: u128 = n.into();
    let even_part = 1 << twos;
    let odd_part = n >> twos;
    let wide_base = u128::from(base);
    // Modulo `even_part`, base^n is 0 for an even base, since n is at least `twos`. It is 1 for an odd
    // base, whose order divides `even_part` and so divides n. So base^n is `wide_base % 2`.
    wide_base % even_part == wide_base % 2 % even_part
        && (odd_part == 1 || pow_mod_wide(base, n, odd_part) == wide_base % odd_part)
}

fn passes_euler_jacobi<W: Word>(n: W, base: u64) -> bool {
    let symbol = jacobi_unsigned(base, n);
    let n: u128 = n.into();
    // A symbol of 0 fails too: the base then shares a factor with n, so no power of it is -1.
    pow_mod_wide(base, n / 2, n) == if symbol == 1 { 1 } else { n - 1 }
}

fn passes_strong<W: Word>(n: W, base: u64) -> bool {
    Montgomery::new(n).passes_strong_test(base)
}

//! Proves a finished test, by running it on every composite that could fool it.
//!
//! A prime n passes every base that is no multiple of n, and the test skips the multiples of n.
//! A composite that the test calls prime passes the bases that were searched, so it is on the
//! search's list. A test that rejects the whole list is therefore right.
//!
//! The modular powers here are plain 128-bit remainders, and share no code with the search or with the
//! filling of the table. The hash is the filling's. The written code is not run here: the verifier does
//! that.

use super::design::{Design, TRIAL_PRIMES};
use crate::error::{MakeTestError, Result};
use crate::run::{Run, map_in_parallel};

/// The composites that a thread tests between checks for a request to stop: some milliseconds' work.
const COMPOSITES_PER_TASK: usize = 1 << 12;

/// Fails if the test calls any of the composites prime.
pub(super) fn prove(design: &Design, composites: &[u64], run: Run<'_>) -> Result<()> {
    let prove_chunk = |chunk: &[u64]| {
        run.go_on()?;
        match chunk.iter().find(|&&n| calls_prime(design, n)) {
            Some(&composite) => Err(MakeTestError::ProofFailed { composite }.into()),
            None => Ok(()),
        }
    };
    map_in_parallel(composites.chunks(COMPOSITES_PER_TASK), prove_chunk).into_iter().collect()
}

/// What the written code answers for `n`.
pub(super) fn calls_prime(design: &Design, n: u64) -> bool {
    match TRIAL_PRIMES.into_iter().find(|&prime| n.is_multiple_of(prime)) {
        Some(prime) => n == prime,
        // The least composite that survives the division is 11 * 11.
        None if n < 11 * 11 => n > 1,
        None => design.bases_for(n).all(|base| passes(n.into(), base.into())),
    }
}

/// Whether the odd number `n` passes the strong test to `base`, or divides `base`.
fn passes(n: u128, base: u128) -> bool {
    let twos = (n - 1).trailing_zeros();
    let mut exponent = (n - 1) >> twos;
    let mut power = 1;
    let mut square = base % n;
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = power * square % n;
        }
        square = square * square % n;
        exponent /= 2;
    }
    let squares = std::iter::successors(Some(power), |x| Some(x * x % n));
    base.is_multiple_of(n) || power == 1 || squares.take(twos as usize).any(|x| x == n - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::plain::is_prime;
    use crate::error::ErrorKind;

    #[test]
    fn base_2_alone_is_right_until_2047() {
        let design = Design { bases: vec![2], table: None };
        assert_eq!((0..).find(|&n| calls_prime(&design, n) != is_prime(n)), Some(2047));
        assert!(prove(&design, &[121, 341, 1387], Run::default()).is_ok());
        let error = prove(&design, &[121, 2047], Run::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Internal);
        assert_eq!(error.to_string(), "the proof failed: the test calls 2047 prime");
    }

    #[test]
    fn a_base_is_skipped_for_its_divisors_whether_prime_or_not() {
        let design = Design { bases: vec![127 * 143], table: None };
        assert!(calls_prime(&design, 127));
        assert!(calls_prime(&design, 143));
        assert!(!calls_prime(&design, 169));
    }
}

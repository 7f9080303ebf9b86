//! The problems that a program may solve, and their right answers.

use crate::arith::{is_jimmy, is_prime};

/// The most numbers of one input, by the statement.
pub(super) const JIMMY_INPUT_LEN: usize = 2000;

/// What a program is to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// UVa 10710: numbers from 54 to 2*10^9 until -1, each answered by "N is a Jimmy-number" or
    /// "N is not a Jimmy-number".
    #[default]
    Jimmy,
    /// A count and that many numbers up to 2^64-1, each answered by "Yes" if it is prime or "No".
    Prime,
}

impl Problem {
    pub(super) fn truth(self, n: u64) -> bool {
        if self == Self::Jimmy { is_jimmy(n) } else { is_prime(n) }
    }

    pub(super) fn line(self, n: u64, is_yes: bool) -> String {
        match self {
            Self::Jimmy => format!("{n} is {}a Jimmy-number", if is_yes { "" } else { "not " }),
            Self::Prime => if is_yes { "Yes" } else { "No" }.into(),
        }
    }
}

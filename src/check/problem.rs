//! The problems that a program may solve, and their formats.

use std::fmt::Write;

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

    /// The most numbers of one run.
    pub(super) fn input_len(self) -> usize {
        if self == Self::Jimmy { JIMMY_INPUT_LEN } else { usize::MAX }
    }

    pub(super) fn input(self, numbers: &[u64]) -> String {
        let mut text =
            if self == Self::Prime { format!("{}\n", numbers.len()) } else { String::new() };
        numbers.iter().for_each(|n| _ = writeln!(text, "{n}"));
        text + if self == Self::Jimmy { "-1\n" } else { "" }
    }

    /// As a judge reads them: blank lines and the spaces around an answer do not count.
    pub(super) fn answers_in(self, output: &str) -> impl Iterator<Item = &str> {
        let ends_answer =
            move |c: char| if self == Self::Prime { c.is_whitespace() } else { c == '\n' };
        output.split(ends_answer).map(str::trim).filter(|answer| !answer.is_empty())
    }
}

//! The conventions of JSON output.

use std::fmt::Display;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

// The `--json` flag.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Json {
    /// Print JSON, one value a line; numbers that may pass 2^53 are strings
    #[arg(long = "json")]
    pub wanted: bool,
}

impl Json {
    /// Prints one line: `json` if it is wanted, and else `plain`.
    pub fn print(
        self,
        out: &mut impl Write,
        json: serde_json::Value,
        plain: impl Display,
    ) -> io::Result<()> {
        if self.wanted { writeln!(out, "{json}") } else { writeln!(out, "{plain}") }
    }
}

/// A number that may pass 2^53. It is a string in JSON, so readers that use doubles keep it exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Exact(pub u64);

impl From<Exact> for String {
    fn from(number: Exact) -> Self {
        number.0.to_string()
    }
}

impl TryFrom<String> for Exact {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

/// The numbers, each kept exact.
pub fn exact(numbers: &[u64]) -> Vec<Exact> {
    numbers.iter().copied().map(Exact).collect()
}

//! The formats of a list of pseudoprimes.

use serde_json::json;

use super::json::exact;
use crate::arith::factorize;
use crate::job::Exact;
use crate::pseudoprime::Kind;
use crate::text::joined;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub(super) enum LineFormat {
    /// The number: 2047
    #[default]
    Plain,
    /// Its prime factors: 23 89
    Factored,
    /// C if Carmichael, S if strong, the number and its factors: " S 2047 23 89"
    Annotated,
    /// An OEIS b-file: the line's index, from 1, and the number
    Bfile,
    /// A JSON object a line, with the numbers as strings
    Jsonl,
}

impl LineFormat {
    /// For a Fermat pseudoprime to the bases.
    pub(super) fn line(self, index: usize, n: u64, bases: &[u64]) -> String {
        let mark = |kind: Kind, letter: char| if kind.includes(n, bases) { letter } else { ' ' };
        let factors = || joined(factorize(n), " ");
        match self {
            Self::Plain => n.to_string(),
            Self::Factored => factors(),
            Self::Annotated => format!(
                "{}{} {n} {}",
                mark(Kind::Carmichael, 'C'),
                mark(Kind::Strong, 'S'),
                factors()
            ),
            Self::Bfile => format!("{index} {n}"),
            Self::Jsonl => {
                let kinds = Kind::ALL.into_iter().filter(|kind| kind.includes(n, bases));
                let kinds = Vec::from_iter(kinds.map(Kind::name));
                json!({ "n": Exact(n), "factors": exact(&factorize(n)), "kinds": kinds })
                    .to_string()
            }
        }
    }
}

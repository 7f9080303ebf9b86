//! The formats of a list of pseudoprimes.

use clap::ValueEnum;
use serde_json::{Value, json};

use super::json::exact;
use crate::arith::factorize;
use crate::job::Exact;
use crate::pseudoprime::Kind;
use crate::text::{is_blank, joined, quoted, without_comment};

/// What a line holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub enum LineFormat {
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
    pub(super) fn line(self, index: u64, n: u64, bases: &[u64]) -> String {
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

/// What some lines of a list hold, up to the first bad one.
pub(super) struct Read {
    pub(super) numbers: Vec<u64>,
    /// The good ones.
    pub(super) lines: u64,
    pub(super) fault: Option<String>,
}

impl LineFormat {
    pub(super) fn read(self, text: &[u8]) -> Read {
        let mut read = Read { numbers: Vec::with_capacity(text.len() / 12), lines: 0, fault: None };
        let mut rest = text;
        while !rest.is_empty() {
            let (number, digits) = leading_number(rest);
            let line;
            if self == Self::Plain && (1..20).contains(&digits) && rest.get(digits) == Some(&b'\n')
            {
                read.numbers.push(number);
                rest = &rest[digits + 1..];
            } else {
                (line, rest) = crate::files::split_line(rest);
                let line = String::from_utf8_lossy(line);
                let line = without_comment(&line);
                match self.number(line) {
                    Ok(number) => read.numbers.push(number),
                    Err(_) if line.is_empty() => {}
                    Err(why) => return Read { fault: Some(self.fault(line, why)), ..read },
                }
            }
            read.lines += 1;
        }
        read
    }

    fn number(self, line: &str) -> Result<u64, &'static str> {
        const MISFIT: &str = "does not fit";
        let value = |word: &str| match word.parse::<u64>() {
            Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
                Err("has a number past 2^64-1, which does not fit")
            }
            parsed => parsed.map_err(|_| MISFIT),
        };
        if self == Self::Jsonl {
            return match serde_json::from_str::<Value>(line).map_err(|_| MISFIT)?.get("n") {
                Some(Value::String(text)) => value(text),
                other => other.and_then(Value::as_u64).ok_or(MISFIT),
            };
        }
        // A spreadsheet adds commas and quotes. A plain list has none inside a number.
        let words =
            line.split(|c| is_blank(c) || ",;\"".contains(c)).filter(|word| !word.is_empty());
        let is_mark = |word: &&str| self == Self::Annotated && ["C", "S", "CS"].contains(word);
        let mut values = words.skip_while(is_mark).map(value);
        let first = values.next().ok_or(MISFIT)??;
        let (mut others, mut product) = (0, Some(1u64));
        for value in values {
            let value = value?;
            (others, product) =
                (others + 1, product.and_then(|product| product.checked_mul(value)));
        }
        match (self, others) {
            (Self::Plain, 0) => Ok(first),
            (Self::Bfile, 1) => product.ok_or(MISFIT),
            (Self::Factored, _) => product
                .and_then(|rest| rest.checked_mul(first))
                .ok_or("has a product past 2^64-1, which does not fit"),
            (Self::Annotated, 1..) if product == Some(first) => Ok(first),
            (Self::Annotated, 1..) => Err("has factors of another number, which does not fit"),
            _ => Err(MISFIT),
        }
    }

    fn fault(self, line: &str, why: &str) -> String {
        let name = |format: Self| {
            format.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
        };
        let fitting = Self::value_variants().iter().filter(|other| other.number(line).is_ok());
        let fitting = joined(fitting.map(|&other| name(other)), " or ");
        let advice = if !fitting.is_empty() {
            format!("; it would fit --from {fitting}")
        } else if line.trim_start_matches('"').starts_with(char::is_alphabetic) {
            "; if it is a heading, a # before it skips it".into()
        } else {
            String::new()
        };
        format!("{} {why} the format {}{advice}", quoted(line), name(self))
    }
}

/// The value of the leading digits, which is right for up to 19 of them, and their count.
fn leading_number(text: &[u8]) -> (u64, usize) {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit());
    digits.fold((0, 0), |(value, count), digit| {
        (value.wrapping_mul(10).wrapping_add((digit - b'0').into()), count + 1)
    })
}

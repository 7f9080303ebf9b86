//! The languages, and what each one's template is filled with.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::comment::comment;
use super::template::{filled, wrapped};
use crate::make_test::proved::ProvedTest;
use crate::text::joined;

/// The longest line of a table.
const WIDTH: usize = 100;

/// A language in which a test can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// `bool is_prime(uint64_t n)`, valid as C99 and as C++.
    C,
    /// `pub fn is_prime(n: u64) -> bool`, which needs no `std` and no `unsafe`.
    Rust,
    /// `is_prime(n)`.
    Python,
    /// `isPrime(n)`, of a BigInt.
    JavaScript,
    /// `Primality.isPrime(long n)`, which reads `n` as unsigned.
    Java,
}

impl Language {
    /// As the command takes it: `javascript`.
    pub fn name(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Rust => "rust",
            Self::Python => "python",
            Self::JavaScript => "javascript",
            Self::Java => "java",
        }
    }

    fn template(self) -> &'static str {
        match self {
            Self::C => include_str!("c.template"),
            Self::Rust => include_str!("rust.template"),
            Self::Python => include_str!("python.template"),
            Self::JavaScript => include_str!("javascript.template"),
            Self::Java => include_str!("java.template"),
        }
    }

    fn base(self, base: u64) -> String {
        format!("{base}{}", if self == Self::JavaScript { "n" } else { "" })
    }

    fn table(self, bytes: &[u8]) -> String {
        let numbers = || bytes.iter().map(|byte| format!("{byte},"));
        match self {
            Self::C | Self::Rust => wrapped(numbers(), "        ", WIDTH),
            Self::JavaScript => wrapped(numbers(), "  ", WIDTH),
            Self::Python => {
                let hex = |some: &[u8]| joined(some.iter().map(|byte| format!("{byte:02x}")), "");
                joined(bytes.chunks(40).map(|some| format!("    \"{}\"", hex(some))), "\n")
            }
            // A method, and so an array's initialiser, holds at most 64 KiB of code, at 8 bytes
            // for each item. So the items are whole lines of text.
            Self::Java => {
                let line = |some| format!("        \"{}\"", BASE64_STANDARD.encode(some));
                joined(bytes.chunks(66).map(line), ",\n")
            }
        }
    }
}

impl ProvedTest {
    /// The source code, which needs nothing else. It opens with a comment on its range and proof.
    pub fn code(&self, language: Language) -> String {
        let (design, max) = (&self.0.design, self.max());
        let truths = [
            ("bounded", max < u64::MAX),
            // A product then fits in 64 bits, as 2^32 itself is even.
            ("narrow", max <= 1 << 32),
            ("two apart", max > 1 << 32 && design.bases.first() == Some(&2)),
            // Reading the exponent in windows saves products. That pays only with several bases after 2:
            // with one, the plain loop's extra products run while the multiplier would be idle.
            ("windows", max > 1 << 32 && design.tests() > 2),
            ("table", design.table.is_some()),
            ("several", design.tests() > 1),
        ];
        let truths = Vec::from_iter(truths.iter().filter(|(_, is)| *is).map(|(name, _)| *name));
        let mut bases = Vec::from_iter(design.bases.iter().map(|&base| language.base(base)));
        bases.extend(design.table.is_some().then(|| "hashed".to_owned()));
        let start = if language == Language::Python { "# " } else { "// " };
        let mut values = vec![
            ("comment", comment(&self.0, language.name(), start)),
            ("max", max.to_string()),
            ("max in hex", format!("{max:#x}")),
            ("tests", bases.len().to_string()),
            ("bases", bases.join(", ")),
            ("later bases", bases[1..].join(", ")),
        ];
        if let Some(table) = &design.table {
            values.extend([
                ("multiplier", format!("{:#x}", table.multiplier)),
                ("buckets", table.hash().buckets.to_string()),
                ("width", table.width.to_string()),
                ("mask", format!("{:#x}", (1u32 << table.width) - 1)),
                ("bytes", table.bytes.len().to_string()),
                ("table", language.table(&table.bytes)),
            ]);
        }
        filled(language.template(), &truths, &values)
    }
}

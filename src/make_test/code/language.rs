//! The languages, and how each one spells a name, a comment and a table of bytes.

use base64::prelude::{BASE64_STANDARD, Engine};
use strum::{EnumMessage, IntoStaticStr, VariantArray};
use textwrap::{Options, WordSplitter};

use super::reserved;
use crate::text::joined;

/// The most characters in a line of a table.
const LINE_WIDTH: usize = 100;
/// The bytes in a line of Python's table, which take 80 hexadecimal digits.
const HEX_LINE_BYTES: usize = 40;
/// The bytes in a line of Java's table, which take 88 characters of Base64. It is a multiple of 3, so
/// that no line but the last is padded.
const BASE64_LINE_BYTES: usize = 66;

/// A language in which a test can be written. It is a [`Choice`](crate::Choice).
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Language {
    /// `bool is_prime(uint64_t n)`, for C99 and C++.
    C,
    /// `is_prime(n: u64)`, with no `std` and no `unsafe`.
    Rust,
    /// `is_prime(n)`.
    Python,
    /// `isPrime(n)`, of a BigInt, as a module.
    #[strum(serialize = "javascript")]
    JavaScript,
    /// `Primality.isPrime(long n)`, which reads `n` as unsigned.
    Java,
}

impl Language {
    /// The template of the plainest code if `is_short`, and otherwise of the fastest.
    pub(super) fn template(self, is_short: bool) -> &'static str {
        match (self, is_short) {
            (Self::C, false) => include_str!("tuned/c.jinja"),
            (Self::C, true) => include_str!("short/c.jinja"),
            (Self::Rust, false) => include_str!("tuned/rust.jinja"),
            (Self::Rust, true) => include_str!("short/rust.jinja"),
            (Self::Python, false) => include_str!("tuned/python.jinja"),
            (Self::Python, true) => include_str!("short/python.jinja"),
            (Self::JavaScript, false) => include_str!("tuned/javascript.jinja"),
            (Self::JavaScript, true) => include_str!("short/javascript.jinja"),
            (Self::Java, false) => include_str!("tuned/java.jinja"),
            (Self::Java, true) => include_str!("short/java.jinja"),
        }
    }

    /// The name of the function, unless the user chooses another.
    pub(super) fn usual_name(self) -> &'static str {
        match self {
            Self::C | Self::Rust | Self::Python => "is_prime",
            Self::JavaScript | Self::Java => "isPrime",
        }
    }

    /// The words that cannot name the function, with white space between them.
    pub(super) fn reserved_words(self) -> &'static str {
        match self {
            Self::C => reserved::C,
            Self::Rust => reserved::RUST,
            Self::Python => reserved::PYTHON,
            Self::JavaScript => reserved::JAVASCRIPT,
            Self::Java => reserved::JAVA,
        }
    }

    /// What begins a line of a comment.
    pub(super) fn comment_marker(self) -> &'static str {
        if self == Self::Python { "# " } else { "// " }
    }

    /// The indented lines of a table's literal, without the brackets around them.
    pub(super) fn table_lines(self, bytes: &[u8]) -> String {
        match self {
            Self::C | Self::Rust => wrapped_list(bytes, "        "),
            Self::JavaScript => wrapped_list(bytes, "  "),
            Self::Python => {
                let line = |chunk: &[u8]| {
                    let hex: String = chunk.iter().map(|byte| format!("{byte:02x}")).collect();
                    format!("    \"{hex}\"")
                };
                joined(bytes.chunks(HEX_LINE_BYTES).map(line), "\n")
            }
            // A Java array's initialiser compiles to a method, which may have 64 KiB of code. Each
            // item takes 8 bytes of that code, so the items are whole lines of Base64, not bytes.
            Self::Java => {
                let line = |chunk| format!("        \"{}\"", BASE64_STANDARD.encode(chunk));
                joined(bytes.chunks(BASE64_LINE_BYTES).map(line), ",\n")
            }
        }
    }
}

/// The items, each with a comma after it, in lines that begin with `indent`.
pub(super) fn wrapped_list(items: impl IntoIterator<Item = impl ToString>, indent: &str) -> String {
    wrapped(&(joined(items, ", ") + ","), indent, LINE_WIDTH)
}

/// Breaks `text` at spaces into lines of at most `width` characters, including the `prefix` that
/// begins each line. A longer word gets a line of its own.
pub(super) fn wrapped(text: &str, prefix: &str, width: usize) -> String {
    let options = Options::new(width)
        .initial_indent(prefix)
        .subsequent_indent(prefix)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(text, options)
}

//! Reads a list of bases for a primality test, such as Miller-Rabin, that was pasted from source code.
//!
//! `const u32 bases[3] = {2U, 7U, 61U}; // Jaeschke` gives 2, 7 and 61. If a list were misread, the
//! user would get a verdict on other bases than those meant. So a text with two readings is refused.

use super::numbers::{space_grouped_number, unsigned};
use crate::error::{NotationError, ParseError, Result};
use crate::text::is_blank;

/// What C, C++, Java, Rust and JavaScript put after a literal, in lower case. The longest come first,
/// so that `2ull` loses all of `ull`, and not only its last `l`.
const SUFFIXES: [&str; 15] = [
    "usize", "u128", "i128", "u64", "i64", "u32", "i32", "ull", "llu", "ul", "ll", "lu", "u", "l",
    "n",
];
/// The prefixes of literals that are not decimal, each with its radix.
const PREFIXES: [(&str, u32); 3] = [("0x", 16), ("0o", 8), ("0b", 2)];
const OPENING: [char; 3] = ['{', '[', '('];
const CLOSING: [char; 3] = ['}', ']', ')'];

/// Reads the numbers of a list, in their order. Spaces, commas and brackets separate them, and
/// comments are skipped.
///
/// A number may be in any form that [`number`](super::number) takes, or have a prefix such as `0x`.
/// It may have a suffix such as `ULL`. A leading zero is refused, because it means octal in C.
///
/// If code stands around the list, the list is the last thing in brackets, or else what follows
/// an `=`. That code may hold no number but the array's length.
pub fn bases(text: &str) -> Result<Vec<u64>> {
    let text = without_wrappers(&without_comments(text));
    if let Some(digits) = space_grouped_number(&text) {
        return Err(NotationError::GroupedDigits { digits: digits.into() }.into());
    }
    let Parts { before, list, after } = Parts::of(&text);
    let mut bases = Vec::new();
    for word in words(list) {
        bases.push(base(word)?);
    }
    // The array's length, as in `bases[3]` or `[u64; 3]`, is the one number that may stand outside
    // the list. It is removed here if it equals the number of bases.
    let before = before.replacen(&format!("{}]", bases.len()), "]", 1);
    match words(&before).chain(words(after)).find(|word| is_number(word)) {
        Some(word) => Err(NotationError::NumberOutsideList { word: word.into() }.into()),
        None => Ok(bases),
    }
}

/// A pasted text, cut into the list of bases and the code around it.
struct Parts<'a> {
    before: &'a str,
    list: &'a str,
    after: &'a str,
}

impl<'a> Parts<'a> {
    /// The list is in the last brackets, if code stands before them. Otherwise it follows the first
    /// `=`, unless that sign is part of `<=`, `>=` or `!=`. Otherwise it is the whole text.
    fn of(text: &'a str) -> Self {
        let is_code =
            |word: &str| !is_number(word) && word.contains(|c: char| c.is_alphabetic() || c == '=');
        if let Some(parts) = Self::at_last_brackets(text)
            && words(parts.before).any(is_code)
        {
            return parts;
        }
        match text.split_once('=') {
            Some((name, list)) if !name.ends_with(['<', '>', '!']) => {
                Self { before: name, list, after: "" }
            }
            _ => Self { before: "", list: text, after: "" },
        }
    }

    /// Cuts at the last pair of brackets that holds a word and no other pair.
    fn at_last_brackets(text: &'a str) -> Option<Self> {
        text.rmatch_indices(OPENING).find_map(|(at, _)| {
            let (list, after) = text[at + 1..].split_once(CLOSING)?;
            let is_innermost = !list.contains(OPENING) && words(list).next().is_some();
            is_innermost.then_some(Self { before: &text[..at], list, after })
        })
    }
}

/// The text on one line, without its `/* */`, `//` and `#` comments.
fn without_comments(text: &str) -> String {
    let mut code = text.to_owned();
    while let Some((before, after)) = code.split_once("/*")
        && let Some((_, after)) = after.split_once("*/")
    {
        code = format!("{before} {after}");
    }
    let lines = code.split(['\r', '\n']);
    Vec::from_iter(lines.filter_map(|line| line.split("//").next()?.split('#').next())).join(" ")
}

/// The text with each literal taken out of a wrapper such as `UINT64_C(2)` or `BigInt(2)`.
fn without_wrappers(text: &str) -> String {
    let is_in_name = |c: char| c.is_alphanumeric() || "_.:".contains(c);
    let mut plain = String::new();
    for piece in text.split_inclusive(')') {
        match piece.strip_suffix(')').and_then(|call| call.rsplit_once('(')) {
            Some((before, literal)) if before.ends_with(is_in_name) && is_number(literal) => {
                plain.extend([before.trim_end_matches(is_in_name), " ", literal, " "]);
            }
            _ => plain.push_str(piece),
        }
    }
    plain
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| is_blank(c) || ",;{}[]()".contains(c)).filter(|word| !word.is_empty())
}

/// Whether a word is a 64-bit number. `07` counts as one, although [`base`] refuses its leading zero.
fn is_number(word: &str) -> bool {
    !matches!(base(word), Err(NotationError::BadBase { .. }))
}

fn base(word: &str) -> Result<u64, NotationError> {
    // C++ groups digits with apostrophes.
    let lower = word.to_ascii_lowercase().replace('\'', "_");
    let literal = match SUFFIXES.iter().find_map(|suffix| lower.strip_suffix(suffix)) {
        Some(literal) => literal.trim_end_matches('_'),
        None => &lower,
    };
    let bad_base = |why| NotationError::BadBase { word: word.into(), why };
    for (prefix, radix) in PREFIXES {
        if let Some(digits) = literal.strip_prefix(prefix) {
            return in_radix(digits, radix).map_err(bad_base);
        }
    }
    let value = unsigned(literal).map_err(bad_base)?;
    let after_zero = literal.trim_start_matches('+').strip_prefix('0');
    if after_zero.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || c == '_')) {
        return Err(NotationError::LeadingZero { word: word.into() });
    }
    Ok(value)
}

/// The value of the digits after a prefix such as `0x`.
fn in_radix(digits: &str, radix: u32) -> Result<u64, ParseError> {
    let digits = digits.replace('_', "");
    if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
        return Err(ParseError::Syntax);
    }
    u64::from_str_radix(&digits, radix).map_err(|_| ParseError::Overflow)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_read_out_of_the_code_around_it() {
        for code in [
            "2 7, 61",
            "{2ULL}, {7ULL, 61ULL}",
            "static const uint32_t bases[3] = {2, /* not 3 */ 7, 61}; // to 4759123141 (Jaeschke)",
            "const BASES: [u64; 3] = [2_u64, 7, 61];",
            "for a in (2, 7, 61):  # (1)",
            "for (long a : new long[] {2L,\r\n 7L, 61L}) {",
            "[2n, 7n, 61n];",
            "const bases = [BigInt(2), BigInt(7), BigInt(61)];",
            "uint64_t b[] = {UINT64_C(2), UINT64_C(7), UINT64_C(61)};",
            "bases = 2, 7, 61",
            "BASES=2,7,61",
            "{0x2, 0b111, 0X3DULL}",
            "[0x0000_0002u64, 0o7, 0x3d]",
            "2 # even\r7\r61",
            "2\u{a0}7\u{a0}61",
        ] {
            assert_eq!(bases(code).unwrap(), [2, 7, 61], "{code}");
        }
    }

    #[test]
    fn a_text_that_could_be_misread_is_refused() {
        for (code, message) in [
            ("a[3] = {2, 7, x}", "\"x\""),
            ("2, 7, x, (61)", "\"2\" stands outside"),
            ("07, x, (61)", "\"07\" stands outside"),
            ("a[4] = {2, 7, 61}", "\"4\" stands outside"),
            ("2, b = 7, 61", "\"2\" stands outside"),
            ("a = 2; b = 7", "\"b\""),
            ("n <= 61", "\"n\""),
            ("n == 61", "\"=\""),
            ("return sprp(2) && sprp(7);", "\"return\""),
            ("sprp(n, 2) && sprp(n, 7)", "\"n\""),
            ("2 7 sixty", "\"sixty\""),
            ("2, 7 /* 61", "\"/*\""),
            ("{2, 07, 061}", "\"07\" has a leading zero"),
            ("b[] = {UINT64_C(061), UINT64_C(2)}", "\"061\" has a leading zero"),
            ("2 1,005", "\"005\" has a leading zero"),
            ("0x", "not a number"),
            ("0x1_0000_0000_0000_0000", "too large"),
            ("2, 325, 9\u{202f}375", "grouped by spaces"),
        ] {
            let error = bases(code).unwrap_err().to_string();
            assert!(error.contains(message), "{code}: {error}");
        }
    }
}

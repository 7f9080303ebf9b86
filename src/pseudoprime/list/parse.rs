//! Parses the lines of a list.
//!
//! A list in the wrong format must fail. The b-file line "8 2047" would otherwise be read as the
//! product 16376, which fools no test, and so a set of bases would seem to hold. So each format
//! checks what it can. Factors must be prime, or must multiply to the number that stands beside them.
//! In a b-file, a line of two primes could be a pair of factors. So it is accepted only if its index
//! is 1 more than that of the line before, or if it is the first line of the list.

use std::num::IntErrorKind;

use serde_json::Value;

use super::format::Format;
use crate::arith::is_probable_prime;
use crate::choice::Choice;
use crate::files::split_line;
use crate::notation::space_grouped_number;
use crate::simd::eight_digits;
use crate::text::{is_blank, is_empty_row, quoted, spreadsheet_advice, without_comment};

/// The bytes of a typical line. It only sizes the list of numbers in advance.
const TYPICAL_LINE_BYTES: usize = 12;
/// Any number of this many digits fits in 64 bits.
const DIGITS_IN_U64: usize = 19;

/// What some lines hold, up to the first bad line.
pub(super) struct ParsedLines {
    pub(super) numbers: Vec<u128>,
    /// How many lines come before the first bad line, blank ones included.
    pub(super) good_lines: u64,
    /// What is wrong with the first bad line, if there is one.
    pub(super) fault: Option<String>,
    /// In a b-file, the index of the last line.
    pub(super) last_index: Option<u128>,
    /// In a b-file, the first line with a number, if that line is two primes.
    pub(super) doubtful_opening: Option<DoubtfulLine>,
}

/// A b-file's line of two primes, whose previous line is not among the lines that were parsed. It is
/// bad if such a line exists, and has any index but `index - 1`.
pub(super) struct DoubtfulLine {
    pub(super) index: u128,
    /// How many of the parsed lines come before it. None of them has a number.
    pub(super) lines_before: u64,
    /// What is wrong with the line, if it proves to be bad.
    pub(super) fault: String,
}

/// Why a line does not fit a format. Each message is the middle of a sentence: the quoted line comes
/// before it, and the format follows it, as in `"x" does not fit the format plain`.
#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Misfit {
    #[error("does not fit")]
    Shape,
    #[error("has a number past 2^128-1, which does not fit")]
    LargeNumber,
    #[error("has a product past 2^128-1, which does not fit")]
    LargeProduct,
    #[error("has a factor that is not prime, which does not fit")]
    CompositeFactor,
    #[error("has factors of another number, which does not fit")]
    WrongProduct,
    #[error("is two primes and not the next index, which does not fit")]
    TwoPrimes,
    #[error("has digits grouped by no-break or thin spaces, which does not fit")]
    GroupedDigits,
}

impl Format {
    /// Parses whole lines, up to the first that does not fit this format.
    pub(super) fn parse(self, text: &[u8]) -> ParsedLines {
        let numbers = Vec::with_capacity(text.len() / TYPICAL_LINE_BYTES);
        let mut parsed = ParsedLines {
            numbers,
            good_lines: 0,
            fault: None,
            last_index: None,
            doubtful_opening: None,
        };
        let mut rest = text;
        while !rest.is_empty() {
            let (number, digits) = leading_number(rest);
            if self == Self::Plain && digits > 0 && rest.get(digits) == Some(&b'\n') {
                // The fast path, for a line of digits alone.
                parsed.numbers.push(number);
                rest = &rest[digits + 1..];
            } else {
                let (line, after) = split_line(rest);
                let line = String::from_utf8_lossy(line);
                let line = without_comment(&line);
                match self.number(line, &mut parsed.last_index) {
                    Ok(number) => {
                        if let Some(index) = parsed.last_index
                            && parsed.numbers.is_empty()
                            && are_two_primes(index, number)
                        {
                            let fault = self.fault(line, Misfit::TwoPrimes);
                            parsed.doubtful_opening = Some(DoubtfulLine {
                                index,
                                lines_before: parsed.good_lines,
                                fault,
                            });
                        }
                        parsed.numbers.push(number);
                    }
                    Err(_) if self.skips(line) => {}
                    Err(misfit) => {
                        parsed.fault = Some(self.fault(line, misfit));
                        return parsed;
                    }
                }
                rest = after;
            }
            parsed.good_lines += 1;
        }
        parsed
    }

    /// Whether a line without a number is allowed. An empty row is. In a plain list so is -1, which ends
    /// the input of the contest problem that `jimmy judge` answers.
    fn skips(self, line: &str) -> bool {
        is_empty_row(line) || (self == Self::Plain && words(line).eq(["-1"]))
    }

    /// The number that a line stands for. `last_index` keeps the index of a b-file's previous line.
    fn number(self, line: &str, last_index: &mut Option<u128>) -> Result<u128, Misfit> {
        let number = match self {
            Self::Plain => exactly(line).map(|[n]| n),
            Self::Factored => factored_number(line),
            Self::Annotated => annotated_number(line),
            Self::Bfile => bfile_number(line, last_index),
            Self::Jsonl => json_number(line),
        };
        // `Factored` and `Bfile` could accept the groups of "2 047" as two numbers, so their lines are
        // checked even when they parse.
        let may_be_misread = number.is_err() || matches!(self, Self::Factored | Self::Bfile);
        if may_be_misread && !line.is_ascii() && space_grouped_number(line).is_some() {
            return Err(Misfit::GroupedDigits);
        }
        number
    }

    /// The message about a bad line.
    fn fault(self, line: &str, misfit: Misfit) -> String {
        let is_heading = line.trim_start_matches('"').starts_with(char::is_alphabetic)
            && annotated_number(line).is_err();
        let advice = if is_heading {
            "; if it is a heading, a # before it skips it".into()
        } else if matches!(misfit, Misfit::GroupedDigits) || is_in_thousands(line) {
            "; if that is one number, write its digits with nothing between them".into()
        } else {
            spreadsheet_advice(line)
        };
        format!("{} {misfit} the format {}{advice}", quoted(line), self.name())
    }
}

/// Reads `19 37`. Also reads `703: 19 37`, as GNU factor prints it, and `1194649: 1093^2`.
fn factored_number(line: &str) -> Result<u128, Misfit> {
    if let Some((number, factors)) = line.split_once(':') {
        let [n] = exactly(number)?;
        // GNU factor prints no factors for 0 and 1.
        let is_right = product_of_primes(factors)? == n.max(1);
        return if is_right { Ok(n) } else { Err(Misfit::WrongProduct) };
    }
    // A lone number need not be prime, so that a plain list can be read in this format too.
    match exactly(line) {
        Ok([n]) => Ok(n),
        Err(_) if is_empty_row(line) => Err(Misfit::Shape),
        Err(_) => product_of_primes(line),
    }
}

/// The product of the words of `text`, each of which is a prime or a power such as `1093^2`.
fn product_of_primes(text: &str) -> Result<u128, Misfit> {
    let mut product = Some(1u128);
    let mut are_prime = true;
    for word in words(text) {
        // No factor is padded with zeros, so "2,047" is not 2 times 47.
        if word.starts_with('0') {
            return Err(Misfit::Shape);
        }
        let (prime, exponent) = match word.split_once('^') {
            Some((prime, exponent)) => (value(prime)?, exponent.parse().or(Err(Misfit::Shape))?),
            None => (value(word)?, 1),
        };
        product = product.and_then(|product| product.checked_mul(prime.checked_pow(exponent)?));
        are_prime &= is_probable_prime(prime);
    }
    match product {
        None => Err(Misfit::LargeProduct),
        Some(_) if !are_prime => Err(Misfit::CompositeFactor),
        Some(product) => Ok(product),
    }
}

/// Reads `C  561 3 11 17`. The letters C and S are optional, and are not checked.
fn annotated_number(line: &str) -> Result<u128, Misfit> {
    let mut words = words(line).skip_while(|word| ["C", "S", "CS"].contains(word));
    let n = value(words.next().ok_or(Misfit::Shape)?)?;
    let mut product = Some(value(words.next().ok_or(Misfit::Shape)?)?);
    for word in words {
        let factor = value(word)?;
        product = product.and_then(|product| product.checked_mul(factor));
    }
    if product == Some(n) { Ok(n) } else { Err(Misfit::WrongProduct) }
}

/// Reads `8 2047`. The index may jump, unless the line looks like two prime factors.
fn bfile_number(line: &str, last_index: &mut Option<u128>) -> Result<u128, Misfit> {
    let [index, n] = exactly(line)?;
    let jumps = last_index.replace(index).is_some_and(|last| last.wrapping_add(1) != index);
    if jumps && are_two_primes(index, n) {
        return Err(Misfit::TwoPrimes);
    }
    Ok(n)
}

fn are_two_primes(index: u128, n: u128) -> bool {
    is_probable_prime(index) && is_probable_prime(n)
}

/// Reads the field `n` of a JSON object, as a string or as a number.
fn json_number(line: &str) -> Result<u128, Misfit> {
    let object: Value = serde_json::from_str(line).or(Err(Misfit::Shape))?;
    match &object["n"] {
        Value::String(text) => value(text),
        other => other.as_u64().map(u128::from).ok_or(Misfit::Shape),
    }
}

/// The numbers of a line that must hold `COUNT` of them, and nothing else.
fn exactly<const COUNT: usize>(line: &str) -> Result<[u128; COUNT], Misfit> {
    let mut words = words(line);
    let mut values = [0; COUNT];
    for slot in &mut values {
        *slot = value(words.next().ok_or(Misfit::Shape)?)?;
    }
    if words.next().is_none() { Ok(values) } else { Err(Misfit::Shape) }
}

/// The words of a line. A spreadsheet's commas, semicolons and quotes separate them as blanks do.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| is_blank(c) || ",;\"".contains(c)).filter(|word| !word.is_empty())
}

fn value(word: &str) -> Result<u128, Misfit> {
    word.parse::<u128>().map_err(|error| match error.kind() {
        IntErrorKind::PosOverflow => Misfit::LargeNumber,
        _ => Misfit::Shape,
    })
}

/// Whether a line looks like one number with separators of thousands, such as `2,047` or `2.047`.
fn is_in_thousands(line: &str) -> bool {
    const SEPARATORS: [char; 4] = [',', '.', '\'', ' '];
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    line.trim_matches(['"', ',', ';']).split_once(SEPARATORS).is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && is_digits(first)
            && rest.split(SEPARATORS).all(|group| group.len() == 3 && is_digits(group))
    })
}

/// The value of the digits at the start of `text`, and how many they are. It takes at most 38,
/// which always fit in 128 bits. They are read in two parts of up to 19 digits, since each part then
/// needs only 64-bit arithmetic, which is faster.
fn leading_number(text: &[u8]) -> (u128, usize) {
    let (high, high_digits) = leading_u64(text);
    if high_digits < DIGITS_IN_U64 {
        return (high.into(), high_digits);
    }
    let (low, low_digits) = leading_u64(&text[high_digits..]);
    let value = u128::from(high) * u128::from(10u64.pow(low_digits as u32)) + u128::from(low);
    (value, high_digits + low_digits)
}

/// The value of the digits at the start of `text`, and how many they are. It takes at most 19.
#[inline]
fn leading_u64(text: &[u8]) -> (u64, usize) {
    let text = &text[..text.len().min(DIGITS_IN_U64)];
    let mut value = 0;
    let mut count = 0;
    while let Some(eight) = text[count..].first_chunk().and_then(value_if_digits) {
        value = value * 100_000_000 + eight;
        count += 8;
    }
    for digit in text[count..].iter().take_while(|byte| byte.is_ascii_digit()) {
        value = value * 10 + u64::from(digit - b'0');
        count += 1;
    }
    (value, count)
}

/// The value of eight bytes, if they are all digits.
#[inline]
fn value_if_digits(bytes: &[u8; 8]) -> Option<u64> {
    let in_each_byte = |byte: u8| u64::from_le_bytes([byte; 8]);
    // This takes the digits, and no other byte, to the values 0 to 9.
    let digits = u64::from_le_bytes(*bytes) ^ in_each_byte(b'0');
    // A byte above 9 has a bit above its lowest four, or gains one when 6 is added.
    let too_large = (digits | digits.wrapping_add(in_each_byte(6))) & in_each_byte(0xf0);
    (too_large == 0).then(|| eight_digits(digits))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_leading_number_is_what_the_standard_library_reads_before_any_byte() {
        let mut rng = crate::arith::plain::seeded();
        for len in 0..45 {
            for end in 0..=u8::MAX {
                let mut text = Vec::from_iter((0..50).map(|_| rng.random_range(b'0'..=b'9')));
                text[len] = end;
                text.truncate(rng.random_range(len..=50));
                let count = text.iter().take(38).take_while(|byte| byte.is_ascii_digit()).count();
                let value = str::from_utf8(&text[..count]).unwrap().parse().unwrap_or(0);
                assert_eq!(leading_number(&text), (value, count), "{text:?}");
            }
        }
    }
}

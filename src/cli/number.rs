//! Exact numbers in arguments: 2e9, 2.5e9, 1_000_000, 2^64-1e9, 3*2^20+1.

use std::ops::RangeInclusive;

/// Why an argument is not a number that a command takes.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum ParseError {
    #[error("not a number; write it like 2000000000, 2e9, 2.5e9, 1_000_000 or 2^64-1")]
    Syntax,
    #[error("a number takes no commas; write it as {0}")]
    Commas(String),
    #[error("not a whole number")]
    Fraction,
    #[error("too large: numbers must fit in 64 bits, up to 2^64-1")]
    Overflow,
    #[error("must not be negative")]
    Negative,
    #[error("must be from {} to {}", .0.start(), .0.end())]
    OutOfRange(RangeInclusive<u64>),
}

/// A number from 0 to 2^64-1.
pub fn unsigned(text: &str) -> Result<u64, ParseError> {
    u64::try_from(signed(text)?).map_err(|_| ParseError::Negative)
}

/// A parser of the numbers in `allowed`.
pub fn within(allowed: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, ParseError> + Clone {
    move |text| match unsigned(text)? {
        value if allowed.contains(&value) => Ok(value),
        _ => Err(ParseError::OutOfRange(allowed.clone())),
    }
}

/// A number from -(2^64-1) to 2^64-1: a sum of products of powers.
pub fn signed(text: &str) -> Result<i128, ParseError> {
    if text.contains(',') {
        let grouped = text.replace(',', "_");
        let is_grouped = text.trim().split(',').skip(1).all(|group| group.len() == 3)
            && signed(&grouped).is_ok();
        return Err(if is_grouped { ParseError::Commas(grouped) } else { ParseError::Syntax });
    }
    let text = text.replace('\u{2212}', "-");
    let (mut total, mut rest) = (0i128, text.trim_matches(crate::text::is_blank));
    loop {
        let negative = rest.starts_with('-');
        rest = rest.strip_prefix(['+', '-']).unwrap_or(rest);
        // A sign after an e belongs to the exponent.
        let mut signs = rest.match_indices(['+', '-']).map(|(at, _)| at);
        let end = signs.find(|&at| !rest[..at].ends_with(['e', 'E'])).unwrap_or(rest.len());
        let mut factors = rest[..end].split('*');
        let term =
            factors.try_fold(1i128, |product, text| fitting(product.checked_mul(power(text)?)))?;
        total = fitting(total.checked_add(if negative { -term } else { term }))?;
        rest = &rest[end..];
        if rest.is_empty() {
            return fitting((total.unsigned_abs() <= u64::MAX.into()).then_some(total));
        }
    }
}

fn fitting<T>(value: Option<T>) -> Result<T, ParseError> {
    value.ok_or(ParseError::Overflow)
}

fn power(text: &str) -> Result<i128, ParseError> {
    let Some((base, exponent)) = text.split_once('^') else { return literal(text) };
    let (base, exponent) = (literal(base)?, literal(exponent)?);
    fitting(base.checked_pow(fitting(exponent.try_into().ok())?))
}

fn literal(text: &str) -> Result<i128, ParseError> {
    let text = text.trim();
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let (whole, decimals) = (digits(whole)?, digits(decimals)?);
    digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))?;
    let exponent: i32 = fitting(exponent.parse().ok())?;

    let all = whole + &decimals;
    let significant = all.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let zeros =
        i64::from(exponent) + (all.len() - significant.len()) as i64 - decimals.len() as i64;
    if zeros < 0 {
        return Err(ParseError::Fraction);
    }
    let scale = u32::try_from(zeros).ok().and_then(|zeros| 10i128.checked_pow(zeros));
    fitting(fitting(significant.parse::<i128>().ok())?.checked_mul(fitting(scale)?))
}

/// The digits of groups that single underscores join.
fn digits(text: &str) -> Result<String, ParseError> {
    let is_group =
        |group: &str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    if text.split('_').all(is_group) { Ok(text.replace('_', "")) } else { Err(ParseError::Syntax) }
}

/// A number of cards, or a position among them.
pub fn positive(text: &str) -> Result<u64, ParseError> {
    within(1..=u64::MAX)(text)
}

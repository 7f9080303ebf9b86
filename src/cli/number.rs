//! Exact numbers in arguments: 2e9, 2.5e9, 1_000_000, 2^64-1e9, 3*2^20+1.

use std::ops::RangeInclusive;

use anyhow::Context;

use crate::text::escaped;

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

/// The inclusive range that `[START] STOP` names; START is 1 unless given. Which of the two
/// the first is, and so what an error calls it, shows only here.
pub fn range(first: &str, second: Option<&str>) -> anyhow::Result<RangeInclusive<u64>> {
    let named = |name: &str, text: &str| {
        unsigned(text).with_context(|| format!("invalid value '{}' for {name}", escaped(text)))
    };
    let Some(second) = second else { return Ok(1..=named("STOP", first)?) };
    let (start, stop) = (named("START", first)?, named("STOP", second)?);
    anyhow::ensure!(start <= stop, "START ({start}) is greater than STOP ({stop})");
    Ok(start..=stop)
}

// The arguments `[START] STOP`.
#[derive(clap::Args, Clone, Debug)]
pub struct Bounds {
    /// The first number [default: 1], or STOP if given alone
    #[arg(value_name = "START", allow_negative_numbers = true)]
    first: String,

    /// The last number
    #[arg(allow_negative_numbers = true)]
    stop: Option<String>,
}

impl Bounds {
    /// The inclusive range that they name.
    pub fn range(&self) -> anyhow::Result<RangeInclusive<u64>> {
        range(&self.first, self.stop.as_deref())
    }
}

/// A number of cards, or a position among them.
pub fn positive(text: &str) -> Result<u64, ParseError> {
    within(1..=u64::MAX)(text)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::IndexedRandom;

    use super::ParseError::*;
    use super::*;
    use crate::arith::plain::{any_size, seeded};

    #[test]
    fn the_documented_forms_are_exact() {
        assert_eq!(unsigned("2.5e9"), Ok(2_500_000_000));
        assert_eq!(unsigned("1_000_000"), Ok(1_000_000));
        assert_eq!(unsigned("2^64-1e9"), Ok(u64::MAX - 999_999_999));
        assert_eq!(unsigned("1.8446744073709551615E+19"), Ok(u64::MAX));
        assert_eq!(unsigned("3*2^20 + 1000e-3"), Ok(3 * (1 << 20) + 1));
        assert_eq!(signed("-2^3"), Ok(-8));
    }

    #[test]
    fn each_fault_is_named() {
        for text in
            ["", "e9", "1e", "2,5", "0x10", "1__0", "_1", "2^", "2^3^2", "1+", "--1", "1 0", "٣"]
        {
            assert_eq!(unsigned(text), Err(Syntax), "{text}");
        }
        for text in
            ["2^64", "1e20", "18446744073709551616", "9^999", "1e99999999999", "2^100*2^100"]
        {
            assert_eq!(unsigned(text), Err(Overflow), "{text}");
        }
        for text in ["1.5", "1.25e1", "1e-1"] {
            assert_eq!(unsigned(text), Err(Fraction), "{text}");
        }
        assert_eq!(unsigned("1,000,000"), Err(Commas("1_000_000".into())));
        assert_eq!(unsigned("1-2"), Err(Negative));
        assert_eq!(within(1..=5)("6"), Err(OutOfRange(1..=5)));
    }

    #[test]
    fn any_number_survives_each_spelling() {
        let mut rng = seeded();
        for _ in 0..5000 {
            let n = any_size(&mut rng);
            let plain = format!("0{n}0");
            let (head, tail) = plain.split_at(rng.random_range(1..plain.len()));
            assert_eq!(unsigned(&format!("{head}.{tail}e{}", tail.len() - 1)), Ok(n));
            assert_eq!(unsigned(&format!("{head}_{tail}e-1")), Ok(n));
            assert_eq!(unsigned(&format!("2^64-1-{}", u64::MAX - n)), Ok(n));
            assert_eq!(unsigned(&format!("{}*2^32+{}", n >> 32, n as u32)), Ok(n));
        }
    }

    #[test]
    fn random_text_gives_a_64_bit_number_or_an_error() {
        let mut rng = seeded();
        let symbols: Vec<char> = "00199eE^*+-._ é".chars().collect();
        let mut random_text = || -> String {
            (0..rng.random_range(0..9)).map(|_| *symbols.choose(&mut rng).unwrap()).collect()
        };
        let values: Vec<i128> = (0..50_000).filter_map(|_| signed(&random_text()).ok()).collect();
        assert!(values.len() > 1000 && values.iter().all(|value| value.unsigned_abs() < 1 << 64));
    }
}

//! The errors of reading judge input.

use super::kind::ErrorKind;
use crate::text::{counted, quoted, spreadsheet_advice};

/// Judge input cannot be read. That is the input of the contest problem UVa 10710: a list of deck sizes.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum JudgeError {
    /// The input holds a word that is not a deck size. Lines are counted from 1.
    #[error("line {line}: {} {fault}{}", quoted(text), word_advice(*line, text, *fault))]
    BadNumber { line: u64, text: String, fault: NumberFault },

    /// The input of the problem `prime` has more numbers than the count at its start says.
    #[error("line {line}: the input begins with the count {count}, but has more numbers than that")]
    TooManyNumbers { line: u64, count: u64 },

    /// The input of the problem `prime` has fewer numbers than the count at its start says.
    #[error("the input begins with the count {count}, but has only {} after it", counted(*found, "number"))]
    TooFewNumbers { count: u64, found: u64 },

    /// The judge was asked for a problem or a format that it does not answer.
    #[error("the judge answers only the problem prime, and the contest problem in its own format")]
    NotPrimeProblem,
}

impl JudgeError {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::NotPrimeProblem => ErrorKind::InvalidArgument,
            _ => ErrorKind::BadData,
        }
    }
}

/// Why a word of judge input is not a deck size. Each message is written to follow the word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum NumberFault {
    #[error("is not a number")]
    NotANumber,
    #[error("is zero, and a deck has at least 1 card")]
    Zero,
    #[error("is negative, and only -1, which ends the input, may be")]
    Negative,
    #[error("has a decimal point; write a whole number in plain digits")]
    DecimalPoint,
    #[error("has a comma; write plain digits, and put spaces between numbers")]
    Comma,
    #[error(
        "has its digits grouped by no-break or thin spaces; write plain digits, and put ordinary spaces between numbers"
    )]
    GroupedBySpaces,
    #[error("is too large: the largest deck has 2^64-1 = 18446744073709551615 cards")]
    TooLarge,
    #[error("is not from 0 to 2^64-1 = 18446744073709551615")]
    OutOfRange,
    #[error("is too long to be a number")]
    TooLong,
}

/// The end of the message about a word that is no number: a guess at what the word is instead.
fn word_advice(line: u64, text: &str, fault: NumberFault) -> String {
    if fault != NumberFault::NotANumber {
        return String::new();
    }
    // Such a character may be invisible, or may look like a digit.
    if let Some(unusual) = text.chars().find(|&c| !c.is_ascii() && !c.is_alphabetic()) {
        return format!("; it holds the character U+{:04X}", u32::from(unusual));
    }
    if text.starts_with('#') {
        return spreadsheet_advice(text);
    }
    if line == 1 && text.trim_start_matches('"').starts_with(char::is_alphabetic) {
        return "; the first line looks like a heading, and a # before it skips it".into();
    }
    String::new()
}

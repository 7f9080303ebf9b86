//! Puts the library's typed errors into the page's words.
//!
//! The library's own messages suit a terminal: they are clauses in lower case, and write a power as
//! `2**64`. The page shows whole sentences, which state the limits of the field that they stand by.

use std::ops::RangeInclusive;

use jimmy::Error;
use jimmy::error::{MousetrapError, NotationError, ParseError, ShuffleError};
use jimmy::mousetrap::MAX_CARDS;
use jimmy::text::{joined, quoted};

/// If a field's upper limit exceeds this constant, its error message suggests forms such as 2^31-1.
const LARGEST_PLAIN_NUMBER: u128 = 1_000_000;

/// The message for a field whose `text` is not a number in `allowed`. `why` is `None` for a number
/// that is merely outside that range.
pub fn bad_number(text: &str, why: Option<&ParseError>, allowed: &RangeInclusive<u128>) -> String {
    let cause = match why {
        _ if text.trim().is_empty() => String::new(),
        Some(ParseError::Commas(_)) => "Leave out the commas. ".into(),
        Some(ParseError::Syntax) => format!("{} is not a number. ", quoted(text)),
        _ => String::new(),
    };
    let takes_powers = *allowed.end() > LARGEST_PLAIN_NUMBER;
    format!(
        "{cause}Enter a whole number from {} to {}{}.",
        limit(*allowed.start()),
        limit(*allowed.end()),
        if takes_powers { ", written like 341, 2e9 or 2^31-1" } else { "" }
    )
}

/// A limit as it can be typed into a field.
fn limit(number: u128) -> String {
    match number {
        u128::MAX => "2^128-1".into(),
        _ if number == u64::MAX.into() => "2^64-1".into(),
        _ => number.to_string(),
    }
}

/// The message for any error of the library.
pub fn message(error: &Error) -> String {
    match error {
        Error::OutOfRange { what, value, allowed } => {
            let (least, most) = (allowed.start(), limit((*allowed.end()).into()));
            sentences(&format!("{what} must be from {least} to {most}, not {value}"))
        }
        Error::Notation(NotationError::BadBase { word, why }) => match why {
            ParseError::Syntax => format!(
                "{} is not a number. Write the bases like 2, 7, 61, or paste their line of code.",
                quoted(word)
            ),
            _ => format!("{} is no base: a base is a whole number from 2 to 2^64-1.", quoted(word)),
        },
        Error::Shuffle(ShuffleError::NotAShuffle { word }) => format!(
            "{} is not a shuffle. Write in, out, monge, milk, or a cut such as straight-cut:10.",
            quoted(word)
        ),
        Error::Mousetrap(
            MousetrapError::TooManyCards { cards, .. } | MousetrapError::NotOneSuit { cards, .. },
        ) => {
            format!("This deck has {cards} cards, and the page plays at most {MAX_CARDS}.")
        }
        Error::Mousetrap(MousetrapError::UnevenDeck { ranks, suits, missing, extra }) => {
            let list = |label: &str, cards: &[u8]| match cards {
                [] => String::new(),
                _ => format!(" {label}: {}.", joined(cards, ", ")),
            };
            format!(
                "This is not a whole deck, which would have {suits} of each rank from 1 to {ranks}.{}{}",
                list("Missing", missing),
                list("Extra", extra)
            )
        }
        _ => sentences(&error.to_string()),
    }
}

/// Turns a message such as "line 2: it is zero" into "Line 2: it is zero."
pub fn sentences(clauses: &str) -> String {
    let mut characters = clauses.chars();
    let initial = characters.next().unwrap_or_default().to_uppercase();
    format!("{initial}{}.", characters.as_str())
}

//! Decks as people write them.

use std::io::Read;
use std::str::FromStr;

use super::deck::Deck;
use crate::error::{Error, Result};
use crate::files::decoded;
use crate::limits::MAX_CARDS;
use crate::text::{is_blank, quoted, spreadsheet_advice, without_comment};

/// The most text that is read as one deck.
const MAX_TEXT_BYTES: u64 = 1 << 16;
const SEPARATORS: &str = ",;()[]{}\"'";
/// With the selector that asks for a symbol to be drawn as an emoji.
const SUIT_SYMBOLS: &str = "♠♥♦♣♤♡♢♧\u{fe0f}";

impl Deck {
    /// Reads a deck's text, in UTF-8 or, with a byte-order mark, UTF-16.
    pub fn read(input: impl Read) -> Result<Self> {
        Self::read_noting_join(input, || {})
    }

    /// Like [`read`](Self::read), but first calls `note` if the text has several lines that are each
    /// a whole deck. They are still joined into one, which may not be what was meant.
    ///
    /// ```
    /// let mut was_list = false;
    /// let deck = jimmy::mousetrap::Deck::read_noting_join(&b"1 2\n2 1"[..], || was_list = true)?;
    /// assert!(was_list && deck.cards() == [1, 2, 2, 1]);
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn read_noting_join(input: impl Read, note: impl FnOnce()) -> Result<Self> {
        let mut text = Vec::new();
        decoded(input).take(MAX_TEXT_BYTES + 1).read_to_end(&mut text).map_err(Error::Input)?;
        if text.len() as u64 > MAX_TEXT_BYTES {
            return Err(Error::TooLarge(format!(
                "a deck may have {MAX_CARDS} cards in {MAX_TEXT_BYTES} bytes of text, and this text has more"
            )));
        }
        let text = String::from_utf8_lossy(&text);
        if joined(&text).is_some() {
            note();
        }
        text.parse()
    }
}

/// Those that hold something, without their comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\r', '\n']).map(without_comment);
    // What `--json` prints for a deck reads as that deck.
    lines
        .map(|line| line.strip_prefix(r#"{"deck":"#).unwrap_or(line))
        .filter(|line| words(line).next().is_some())
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| is_blank(c) || SEPARATORS.contains(c)).filter(|word| !word.is_empty())
}

fn rank(word: &str) -> Option<u8> {
    let bare = word.trim_matches(|c| SUIT_SYMBOLS.contains(c));
    match bare.strip_suffix(|c| "SHDCshdc".contains(c)).unwrap_or(bare) {
        "A" | "a" => Some(1),
        "T" | "t" => Some(10),
        "J" | "j" => Some(11),
        "Q" | "q" => Some(12),
        "K" | "k" => Some(13),
        number => number.parse().ok(),
    }
}

/// A lone word, in which each character may be a card. One card alone could only be an ace.
fn run_together(word: &str) -> Option<Result<Deck>> {
    let ranks: Vec<u8> =
        word.chars().map(|c| rank(c.encode_utf8(&mut [0; 4]))).collect::<Option<_>>()?;
    let ambiguous = || {
        Error::BadText(format!(
            "{} is ambiguous, as ranks from 10 on have two digits; put spaces between the cards",
            quoted(word)
        ))
    };
    let may_hold_tens = ranks.contains(&0) || (ranks.len() > 10 && word.contains('1'));
    (ranks.len() > 1 && rank(word) != Some(1))
        .then(|| Deck::new(&ranks).map_err(|fault| if may_hold_tens { ambiguous() } else { fault }))
}

fn parse(words: &[&str]) -> Result<Deck> {
    if let [word] = words
        && let Some(deck) = run_together(word)
    {
        return deck;
    }
    // In a list of thousands of numbers, the fault is its length and not the first large one.
    if words.iter().all(|word| word.parse::<u64>().is_ok()) {
        Error::check_range("the number of cards", words.len() as u64, 1..=MAX_CARDS as u64)?;
    }
    let card = |word: &&str| {
        rank(word).ok_or_else(|| match spreadsheet_advice(word) {
            advice if advice.is_empty() => Error::BadCard(quoted(word)),
            advice => Error::BadText(format!("{} is not a card{advice}", quoted(word))),
        })
    };
    Deck::new(&words.iter().map(card).collect::<Result<Vec<u8>>>()?)
}

/// Several lines that are each a whole deck, as one. Their cards may be run together.
fn joined(text: &str) -> Option<Result<Deck>> {
    let decks: Vec<Deck> =
        lines(text).map(|line| parse(&Vec::from_iter(words(line))).ok()).collect::<Option<_>>()?;
    let cards = decks.iter().flat_map(|deck| deck.cards()).copied();
    (decks.len() > 1).then(|| Deck::new(&Vec::from_iter(cards)))
}

impl FromStr for Deck {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let from_line = |first| parse(&Vec::from_iter(lines(text).skip(first).flat_map(words)));
        from_line(0).or_else(|fault| joined(text).unwrap_or(Err(fault))).map_err(|fault| {
            match lines(text).next() {
                Some(title) if matches!(fault, Error::BadCard(_)) && from_line(1).is_ok() => {
                    Error::BadText(format!(
                        "the first line, {}, looks like a title; a # before it skips it",
                        quoted(title)
                    ))
                }
                _ => fault,
            }
        })
    }
}

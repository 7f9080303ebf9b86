//! Reads a deck as people write it.
//!
//! `4 2 1 3`, `[4, 2, 1, 3]`, `4S 2h A♦ 3♣` and `4213` are all the same deck. The text is cut into
//! lines, each line loses its comment, and what remains is cut into words. Each word is one card.
//! The exception is a deck that is written as one word, where each character is a card.

use std::io::Read;
use std::str::FromStr;

use super::deck::{Deck, highest_rank};
use crate::error::{Error, MousetrapError, Result};
use crate::files::decoded;
use crate::limits::MAX_CARDS;
use crate::text::{is_blank, without_comment};

/// The most bytes that are read as one deck, 128 MiB. That is room for the largest deck with each
/// card in quotes on a line of its own.
const MAX_TEXT_BYTES: u64 = 1 << 27;
/// The characters that separate cards, besides white space.
const SEPARATORS: &str = ",;()[]{}\"'";
/// The symbols of the suits, and the variation selector that draws a symbol as an emoji.
const SUIT_SYMBOLS: &str = "♠♥♦♣♤♡♢♧\u{fe0f}";
/// The initials of spades, hearts, diamonds and clubs.
const SUIT_LETTERS: &str = "SHDCshdc";

impl Deck {
    /// Reads a deck from up to 128 MiB of text. The text is UTF-8, or UTF-16 with a byte-order mark.
    pub fn read(input: impl Read) -> Result<Self> {
        Self::read_noting_join(input, || {})
    }

    /// Reads a deck as [`read`](Self::read) does, and calls `note` if the text has several lines
    /// that are each a whole deck. The lines are still joined into one deck, although the writer may
    /// have meant a list of decks.
    ///
    /// ```
    /// let mut was_list = false;
    /// let deck = jimmy::mousetrap::Deck::read_noting_join(&b"1 2\n2 1"[..], || was_list = true)?;
    /// assert!(was_list && deck.cards() == [1, 2, 2, 1]);
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn read_noting_join(mut input: impl Read, note: impl FnOnce()) -> Result<Self> {
        Self::parse_noting_join(&read_text(&mut input)?, note)
    }

    /// Does what [`read_noting_join`](Self::read_noting_join) does, for a text that is decoded already.
    /// A program that calls only this one needs no tables of encodings, which take about 130 KB.
    pub fn parse_noting_join(text: &str, note: impl FnOnce()) -> Result<Self> {
        if deck_on_each_line(text).is_some() {
            note();
        }
        text.parse()
    }

    /// Reads one line of a list of decks. A Markdown code fence gives `None`.
    pub fn from_line(line: &str) -> Result<Option<Self>> {
        if is_code_fence(without_comment(line)) { Ok(None) } else { line.parse().map(Some) }
    }
}

impl FromStr for Deck {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let fault = match parse_lines(text, 0) {
            Ok(deck) => return Ok(deck),
            Err(fault) => fault,
        };
        // The lines "4213" and "1234" fail above, where each is taken as one rank. But each line by
        // itself is a deck written as one word, and such decks are joined.
        if let Some(decks) = deck_on_each_line(text) {
            return Self::new(Vec::from_iter(decks.iter().flat_map(Deck::cards).copied()));
        }
        let has_bad_word = matches!(
            fault,
            Error::Mousetrap(MousetrapError::NotACard { .. } | MousetrapError::NoSuchRank { .. })
        );
        if has_bad_word
            && let Some(first_line) = lines(text).next()
            // A line that begins with # and is no comment holds a spreadsheet's error, such as #N/A.
            && !first_line.trim_start().starts_with('#')
            && parse_lines(text, 1).is_ok()
        {
            return Err(MousetrapError::Title { line: first_line.to_owned() }.into());
        }
        Err(fault)
    }
}

fn read_text(input: &mut dyn Read) -> Result<String> {
    let mut bytes = Vec::new();
    decoded(input).take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes).map_err(Error::Input)?;
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        return Err(MousetrapError::TextTooLong { max_bytes: MAX_TEXT_BYTES }.into());
    }
    // Valid text is taken over without a copy.
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into()))
}

/// The lines that hold a word, without their comments. Markdown code fences are left out.
fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    // The first test is a short cut for a large deck, which may have millions of lines.
    let has_cards = |line: &&str| {
        line.starts_with(|c: char| c.is_ascii_digit())
            || (words(line).next().is_some() && !is_code_fence(line))
    };
    text.split(['\r', '\n']).map(without_comment).map(without_json_key).filter(has_cards)
}

/// Drops the key from `{"deck":[4,2,1,3]}`, so that the program's JSON can be read back as a deck.
/// The brackets that remain are separators.
fn without_json_key(line: &str) -> &str {
    line.strip_prefix(r#"{"deck":"#).unwrap_or(line)
}

/// Whether a line opens or closes a Markdown code block. The line may name a language, such as
/// `text`. If anything else follows the fence, the line is not skipped, since it may hold cards.
fn is_code_fence(line: &str) -> bool {
    let language = line.trim_start_matches(['`', '~']).trim_start();
    (line.starts_with("```") || line.starts_with("~~~"))
        && language.chars().all(|c| c.is_ascii_alphabetic())
        && rank_of(language).is_none()
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    // The test for a digit is a short cut for a large deck, which has tens of millions of digits.
    let is_gap = |c: char| !c.is_ascii_digit() && (is_blank(c) || SEPARATORS.contains(c));
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// The decks of a text that has two or more lines, if each line is a whole deck of up to
/// [`MAX_CARDS`] cards.
fn deck_on_each_line(text: &str) -> Option<Vec<Deck>> {
    let mut decks = Vec::new();
    for line in lines(text) {
        if words(line).nth(MAX_CARDS).is_some() {
            return None;
        }
        decks.push(parse_words(words(line)).ok()?);
    }
    (decks.len() > 1).then_some(decks)
}

/// Reads one deck from all the lines of `text` but the first `skipped`.
fn parse_lines(text: &str, skipped: usize) -> Result<Deck> {
    parse_words(lines(text).skip(skipped).flat_map(words))
}

fn parse_words<'a>(words: impl Iterator<Item = &'a str> + Clone) -> Result<Deck> {
    let mut first_two = words.clone();
    if let Some(word) = first_two.next()
        && first_two.next().is_none()
        && let Some(deck) = parse_characters(word)
    {
        return deck;
    }
    // Plain digits are tried first, because there may be millions of words.
    let cards = words.clone().map(|word| word.parse().ok().or_else(|| rank_of(word)).ok_or(word));
    match cards.collect::<Result<Vec<u32>, &str>>() {
        Ok(cards) => Deck::new(cards),
        Err(word) => {
            let highest = highest_rank(words.take(MAX_CARDS + 1).count());
            Err(MousetrapError::NotACard { word: word.to_owned(), highest }.into())
        }
    }
}

/// Reads a word such as `42A3`, in which each character is a card. Returns `None` if the word
/// should be read as one card instead.
fn parse_characters(word: &str) -> Option<Result<Deck>> {
    let mut ranks = Vec::new();
    for character in word.chars().take(MAX_CARDS + 1) {
        ranks.push(rank_of(character.encode_utf8(&mut [0; 4]))?);
    }
    // The only deck of one card is an ace, which may be written "01".
    if ranks.len() == 1 || rank_of(word) == Some(1) {
        return None;
    }
    // There are two signs that the word was meant to hold ranks of two digits. It has a 0, as in 10.
    // Or it has a 1, as in 11, and is long enough for a deck with that rank. Such a deck has over ten
    // cards, and so over ten characters.
    let may_hold_tens = ranks.contains(&0) || (ranks.len() > 10 && word.contains('1'));
    Some(match Deck::new(ranks) {
        Err(_) if may_hold_tens => Err(MousetrapError::Ambiguous { word: word.to_owned() }.into()),
        deck => deck,
    })
}

/// The rank of one card, such as `7`, `10h` or `Q♦`. The suit is ignored.
fn rank_of(word: &str) -> Option<u32> {
    let word = word.trim_matches(|c| SUIT_SYMBOLS.contains(c));
    match word.strip_suffix(|c| SUIT_LETTERS.contains(c)).unwrap_or(word) {
        "A" | "a" => Some(1),
        "T" | "t" => Some(10),
        "J" | "j" => Some(11),
        "Q" | "q" => Some(12),
        "K" | "k" => Some(13),
        number => number.parse().ok(),
    }
}

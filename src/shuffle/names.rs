//! A deck whose cards have names.

use std::io::Read;

use super::deck_text::{DeckText, Layout, unquoted};
use super::routine::MOST_CARDS;
use crate::error::{Error, Result};
use crate::files::decoded;
use crate::text::{is_blank, quoted, spreadsheet_error};

const MOST_BYTES: usize = 1 << 29;

/// The names of the cards 1, 2, 3, ...: from 1 to 5 * 10^7 of them, in up to 512 MiB.
///
/// ```
/// use jimmy::shuffle::{Layout, Move, Names, Routine};
///
/// let names = Names::read("# my deck\nAS,2S,3S,4S".as_bytes(), Layout::Guess)?;
/// let routine = Routine::new(names.cards(), [Move::Out])?;
/// let deck = routine.deck(1)?.filter_map(|card| names.name(card));
/// assert_eq!(Vec::from_iter(deck), ["AS", "3S", "2S", "4S"]);
/// assert_eq!(names.card("3S")?, Some(3));
/// # Ok::<(), jimmy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Names {
    /// Card k is `joined[edges[k - 1]..edges[k]]`, which costs 4 bytes a name where a slice costs 16.
    joined: String,
    edges: Vec<u32>,
    doubts: Vec<Doubt>,
}

/// A way in which [`Names::read`] may have misread its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Doubt {
    /// Lines such as `Ace of Spades` were cut into words; [`Layout::Lines`] keeps them whole.
    Spaces,
    /// The text was cut into words, but may be meant as [`Layout::Cells`].
    Cells,
    /// This card's name begins with `#`, and may be meant as a comment.
    Hash(u64),
    /// This card's name is a spreadsheet's error, such as `#N/A`.
    SpreadsheetError(u64),
}

impl Names {
    /// From the top card's name down.
    pub fn new(names: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let (mut joined, mut edges) = (String::new(), vec![0]);
        for name in names {
            check_length(joined.len() + name.as_ref().len())?;
            joined.push_str(name.as_ref());
            edges.push(joined.len() as u32);
            if edges.len() as u64 > MOST_CARDS + 1 {
                break;
            }
        }
        let found = match edges.len() as u64 - 1 {
            0 => "not 0",
            1..=MOST_CARDS => return Ok(Self { joined, edges, doubts: Vec::new() }),
            _ => "and this has more",
        };
        Err(Error::BadText(format!("a deck must have from 1 to {MOST_CARDS} names, {found}")))
    }

    /// Reads UTF-8 or, with a byte-order mark, UTF-16. Empty lines and cells are skipped, and so
    /// are lines such as `# my deck`. Show the user any [`doubts`](Self::doubts).
    pub fn read(input: impl Read, layout: Layout) -> Result<Self> {
        let mut text = String::new();
        let mut input = decoded(input).take(MOST_BYTES as u64 + 1);
        let outcome = input.read_to_string(&mut text);
        check_length(MOST_BYTES + 1 - input.limit() as usize)?;
        outcome.map_err(Error::Input)?;
        // Reading may have reserved twice the room, and the names are about to be copied.
        text.shrink_to_fit();
        let words = text.split(is_blank).filter(|word| !word.is_empty());
        if matches!(layout, Layout::Expecting(cards) if cards == words.clone().count() as u64) {
            return Self::new(words);
        }
        let text = DeckText::new(&text);
        let is_filled = |name: &std::borrow::Cow<str>| !name.is_empty();
        let mut names = match layout {
            Layout::Lines => Self::new(text.lines().map(unquoted).filter(is_filled))?,
            Layout::Guess | Layout::Expecting(_) if !text.is_spreadsheet() => {
                Self::of_words(&text)?
            }
            _ => Self::new(text.cells().map(unquoted).filter(is_filled))?,
        };
        if names.joined.contains('#') {
            names.doubts.extend(names.doubt_about_hashes());
        }
        Ok(names)
    }

    fn of_words(text: &DeckText<'_>) -> Result<Self> {
        let mut names = Self::new(text.words())?;
        let (rows, cards) = (text.rows().count(), names.cards() as usize);
        if text.separator.is_some_and(|it| it != '\t' || text.cells().count() < cards) {
            names.doubts.push(Doubt::Cells);
        }
        if text.separator != Some('\t') && 1 < rows && rows < cards {
            names.doubts.push(Doubt::Spaces);
        }
        Ok(names)
    }

    /// `#1` is surely a card, and so is `#red` in a deck of such names.
    fn doubt_about_hashes(&self) -> Option<Doubt> {
        let is_odd = |name: &str| {
            name.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_numeric))
        };
        let (card, name) = (1..).zip(self.iter()).find(|(_, name)| is_odd(name))?;
        if spreadsheet_error(name.as_bytes()).is_some() {
            return Some(Doubt::SpreadsheetError(card));
        }
        self.iter().any(|name| !name.starts_with('#')).then_some(Doubt::Hash(card))
    }

    /// How the text that it was read from could be meant otherwise.
    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
    }

    /// How many there are.
    pub fn cards(&self) -> u64 {
        self.edges.len() as u64 - 1
    }

    /// The names, from the top.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (1..).map_while(|card| self.name(card))
    }

    /// The name of `card`, if the deck has so many.
    pub fn name(&self, card: u64) -> Option<&str> {
        let card = usize::try_from(card).ok()?;
        let (start, end) = (self.edges.get(card.checked_sub(1)?)?, self.edges.get(card)?);
        Some(&self.joined[*start as usize..*end as usize])
    }

    /// The card of this name, if there is one. It is an error if there are several.
    pub fn card(&self, name: &str) -> Result<Option<u64>> {
        let mut cards = (1..).zip(self.iter()).filter(|&(_, it)| it == name).map(|(card, _)| card);
        match (cards.next(), cards.next()) {
            (Some(first), Some(second)) => Err(Error::BadText(format!(
                "{} is at positions {first} and {second}; give a position",
                quoted(name)
            ))),
            (card, _) => Ok(card),
        }
    }
}

fn check_length(bytes: usize) -> Result<()> {
    let refusal = || format!("a deck's text may have {MOST_BYTES} bytes, and this has more");
    if bytes <= MOST_BYTES { Ok(()) } else { Err(Error::TooLarge(refusal())) }
}

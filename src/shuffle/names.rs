//! A deck whose cards have names.

use std::io::Read;

use super::deck_text::{DeckText, Doubt, Layout, doubts_about_names, words};
use crate::error::{Error, Result, ShuffleError};
use crate::files::decoded;

/// The most cards of a deck that is held in memory. Shuffling such a deck takes about 8 bytes a card.
pub(super) const MOST_CARDS_IN_MEMORY: u64 = 50_000_000;
/// The most bytes of a deck's text: 512 MiB, or about 10 bytes for each card of the largest deck.
const MOST_BYTES: usize = 1 << 29;

/// The names of the cards 1, 2, 3, and so on. There are from 1 to 5 * 10^7 names, in up to 512 MiB.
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
    /// All the names, with nothing between them.
    joined: String,
    /// Card k is `joined[edges[k - 1]..edges[k]]`. An edge takes 4 bytes, where a slice would take 16.
    edges: Vec<u32>,
    doubts: Vec<Doubt>,
}

impl Names {
    /// A deck with these names, from the top card down.
    pub fn new(names: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let mut deck = Self::empty();
        for name in names {
            deck.push(name.as_ref())?;
        }
        deck.unless_empty()
    }

    /// Reads a deck from UTF-8 or, with a byte-order mark, from UTF-16.
    ///
    /// Empty lines and cells are skipped. So are comments such as `# my deck`, and the fences around
    /// a block of Markdown code. But with [`Layout::Expecting`], nothing is skipped if the text has exactly
    /// that many words. Show the user any [`doubts`](Self::doubts).
    pub fn read(mut input: impl Read, layout: Layout) -> Result<Self> {
        Self::from_text(&read_text(&mut input)?, layout)
    }

    fn from_text(text: &str, layout: Layout) -> Result<Self> {
        if matches!(layout, Layout::Expecting(cards) if cards == words(text).count() as u64) {
            return Self::new(words(text));
        }
        let mut names = Self::empty();
        let mut doubts = DeckText::new(text)?.cut(layout, &mut |name| names.push(name))?;
        // A name holds a line end only if a cell's quotes ran on past it.
        if let Some(offset) = names.joined.find('\n') {
            let card = names.edges.partition_point(|&edge| edge as usize <= offset) as u64;
            return Err(ShuffleError::UnclosedQuote { card }.into());
        }
        if names.joined.contains('#') || names.joined.contains('`') {
            doubts.extend(doubts_about_names(names.iter()));
        }
        // A first line such as `#deck` may be meant as a comment or as a header. Writing `# deck` skips
        // it in both cases, so one doubt is enough.
        if doubts.contains(&Doubt::Hash(1)) {
            doubts.retain(|&doubt| doubt != Doubt::Header);
        }
        Self { doubts, ..names }.unless_empty()
    }

    fn empty() -> Self {
        Self { joined: String::new(), edges: vec![0], doubts: Vec::new() }
    }

    #[inline]
    fn push(&mut self, name: &str) -> Result<()> {
        check_length(self.joined.len() + name.len())?;
        if self.cards() == MOST_CARDS_IN_MEMORY {
            return Err(ShuffleError::TooManyNames { most_names: MOST_CARDS_IN_MEMORY }.into());
        }
        self.joined.push_str(name);
        self.edges.push(self.joined.len() as u32);
        Ok(())
    }

    fn unless_empty(self) -> Result<Self> {
        if self.cards() == 0 {
            return Err(ShuffleError::NoNames { most_names: MOST_CARDS_IN_MEMORY }.into());
        }
        Ok(self)
    }

    /// The ways in which [`read`](Self::read) may have misread this deck's text.
    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
    }

    /// The number of cards.
    #[inline]
    pub fn cards(&self) -> u64 {
        self.edges.len() as u64 - 1
    }

    /// The names, from the top.
    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (1..).map_while(|card| self.name(card))
    }

    /// The name of `card`, or `None` if the deck has no such card.
    #[inline]
    pub fn name(&self, card: u64) -> Option<&str> {
        let card = usize::try_from(card).ok()?;
        let start = *self.edges.get(card.checked_sub(1)?)?;
        let end = *self.edges.get(card)?;
        Some(&self.joined[start as usize..end as usize])
    }

    /// The card that has this name, if there is one. It is an error if several cards have the name.
    pub fn card(&self, name: &str) -> Result<Option<u64>> {
        let mut cards = (1..).zip(self.iter()).filter(|&(_, it)| it == name).map(|(card, _)| card);
        match (cards.next(), cards.next()) {
            (Some(first), Some(second)) => {
                Err(ShuffleError::AmbiguousName { name: name.to_owned(), first, second }.into())
            }
            (card, _) => Ok(card),
        }
    }
}

fn read_text(input: &mut dyn Read) -> Result<String> {
    let mut text = String::new();
    let mut input = decoded(input).take(MOST_BYTES as u64 + 1);
    let outcome = input.read_to_string(&mut text);
    // The length is checked first, because the limit may have cut a character in two.
    check_length(MOST_BYTES + 1 - input.limit() as usize)?;
    outcome.map_err(Error::Input)?;
    // Reading may have reserved twice the room, and the names are about to be copied.
    text.shrink_to_fit();
    Ok(text)
}

#[inline]
fn check_length(bytes: usize) -> Result<()> {
    if bytes > MOST_BYTES {
        return Err(ShuffleError::TextTooLong { most_bytes: MOST_BYTES }.into());
    }
    Ok(())
}

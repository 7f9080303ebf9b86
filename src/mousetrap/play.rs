//! Plays one deck, call by call.
//!
//! Take the deck 4 2 1 3. The call 1 misses the 4, which goes to the bottom. The call 2 hits the 2,
//! which leaves 1 3 4. The count starts again, and the call 1 hits the 1. The 3 and the 4 follow, so
//! the deck is won, with the hits 2 1 3 4 and the score 10.

use std::collections::VecDeque;
use std::fmt;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::deck::{Deck, SmallDeck};
use super::game::Game;
use super::large;
use crate::error::{Result, SmallDeckQuestion};
use crate::text::counted;

/// The result of one game. serde writes `won`, `hits` and `score`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Play {
    /// Whether every card was hit. In [`Game::Hlm`], all cards but one are enough.
    pub won: bool,
    /// The ranks that were hit, in order.
    pub hits: Vec<u32>,
    /// The sum of the hits.
    pub score: u64,
    /// Why the game ended, if it was lost.
    #[serde(skip)]
    pub loss: Option<Loss>,
}

impl Play {
    /// `left` is the number of cards that were neither hit nor discarded.
    fn new(game: Game, deck: &Deck, won: bool, hits: Vec<u32>, left: usize) -> Self {
        let score = hits.iter().copied().map(u64::from).sum();
        let discarded = deck.cards().len() - hits.len() - left;
        let loss = (!won).then_some(Loss { game, ranks: deck.ranks(), discarded, left });
        Self { won, hits, score, loss }
    }
}

/// Why a lost game ended. It is displayed as a sentence, and serde writes that sentence.
///
/// ```
/// use jimmy::mousetrap::{Game, play};
///
/// let loss = play(Game::Classic, &"2 1".parse()?)?.loss.expect("the deck is lost");
/// assert_eq!(loss.to_string(), "the count passed 2 with no hit, and 2 cards were left");
/// # Ok::<(), jimmy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    game: Game,
    ranks: usize,
    discarded: usize,
    /// The number of cards that were neither hit nor discarded.
    left: usize,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards_were = |count: usize| {
            format!("{} {}", counted(count as u64, "card"), if count == 1 { "was" } else { "were" })
        };
        let ranks = self.ranks;
        let left = cards_were(self.left);
        let discarded = cards_were(self.discarded);
        match self.game {
            Game::Classic => write!(f, "the count passed {ranks} with no hit, and {left} left"),
            Game::Modular => write!(
                f,
                "after {} calls with no hit the deck and the count were both as before, so no hit \
                 could ever come, and {left} left",
                self.game.horizon(self.left, ranks)
            ),
            Game::Hlm if self.left == 0 => write!(f, "{discarded} discarded, and none was left"),
            Game::Hlm => write!(f, "{discarded} discarded, and the last {left} missed"),
        }
    }
}

impl Serialize for Loss {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One step of a game. serde writes `{"count":1,"card":2,"hit":false}` or `{"discard":true}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A number is called and the top card is turned. It is a hit if the two are equal.
    Count {
        /// The number that is called.
        count: u8,
        /// The rank of the top card.
        card: u8,
    },
    /// The cards that were missed since the last hit or discard leave the game.
    Discard,
}

impl Event {
    /// Whether this step is a hit.
    pub fn is_hit(self) -> bool {
        matches!(self, Self::Count { count, card } if count == card)
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        match self {
            Self::Count { count, card } => {
                fields.serialize_entry("count", count)?;
                fields.serialize_entry("card", card)?;
                fields.serialize_entry("hit", &self.is_hit())?;
            }
            Self::Discard => fields.serialize_entry("discard", &true)?,
        }
        fields.end()
    }
}

/// A game with all of its steps. serde writes the fields of [`Play`], then the steps as `trace`,
/// and then the reason for a loss as `why`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// The result of the game.
    pub play: Play,
    /// The steps, in order.
    pub events: Vec<Event>,
}

impl Trace {
    /// Plays a deck of up to [`MAX_CARDS`](super::MAX_CARDS) cards, and keeps every step.
    pub fn of(game: Game, deck: &Deck) -> Result<Self> {
        let mut events = Vec::new();
        let play = trace(game, deck, |event| events.push(event))?;
        Ok(Self { play, events })
    }
}

impl Serialize for Trace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            play: &'a Play,
            trace: &'a [Event],
            why: Option<Loss>,
        }
        Fields { play: &self.play, trace: &self.events, why: self.play.loss }.serialize(serializer)
    }
}

/// Plays one deck.
///
/// A deck of more than [`MAX_CARDS`](super::MAX_CARDS) cards can be played only in
/// [`Game::Classic`]. Playing it takes time nearly in proportion to the number of cards. The
/// exception is a long game in which many low cards stay unhit. Such a game is given up with an error
/// after some seconds.
pub fn play(game: Game, deck: &Deck) -> Result<Play> {
    if let Some(small) = deck.to_small() {
        return Ok(play_small(game, deck, &small, &mut |_| {}));
    }
    game.check_takes_large(deck)?;
    let hits = large::hits(deck.cards())?;
    let left = deck.cards().len() - hits.len();
    Ok(Play::new(game, deck, left == 0, hits, left))
}

/// Plays a deck of up to [`MAX_CARDS`](super::MAX_CARDS) cards, and calls `observe` with each step.
///
/// ```
/// use jimmy::mousetrap::{Event, Game, trace};
///
/// let mut steps = Vec::new();
/// trace(Game::Classic, &"2 1".parse()?, |step| steps.push(step))?;
/// assert_eq!(steps, [Event::Count { count: 1, card: 2 }, Event::Count { count: 2, card: 1 }]);
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn trace(game: Game, deck: &Deck, mut observe: impl FnMut(Event)) -> Result<Play> {
    let small = deck.to_small().ok_or_else(|| deck.too_large_for(SmallDeckQuestion::Trace))?;
    Ok(play_small(game, deck, &small, &mut observe))
}

/// Plays `small`, which holds the cards of `deck`.
fn play_small(game: Game, deck: &Deck, small: &SmallDeck, observe: &mut dyn FnMut(Event)) -> Play {
    let mut player = Player::new(game);
    let won = player.play(small, observe);
    let hits = player.hits.iter().copied().map(u32::from).collect();
    Play::new(game, deck, won, hits, player.cards.len())
}

/// Plays small decks one after another. It reuses its buffers, so a game needs no allocation.
pub(super) struct Player {
    game: Game,
    /// The cards in play, top first.
    cards: VecDeque<u8>,
    /// The hits of the latest game.
    hits: Vec<u8>,
}

impl Player {
    pub(super) fn new(game: Game) -> Self {
        Self { game, cards: VecDeque::new(), hits: Vec::new() }
    }

    /// Plays `deck`, and returns whether it is won.
    pub(super) fn play(&mut self, deck: &SmallDeck, observe: impl FnMut(Event)) -> bool {
        self.play_out(deck.cards().iter().copied(), deck.pack().ranks(), observe);
        self.hits.len() + usize::from(self.game.leaves_a_card(deck.pack())) == deck.cards().len()
    }

    /// Plays the rest of a game from a point where `cards` are left, and returns its hits. `ranks` is
    /// the highest rank of the whole pack.
    pub(super) fn hits_of(&mut self, cards: impl Iterator<Item = u8>, ranks: usize) -> &[u8] {
        self.play_out(cards, ranks, |_| {});
        &self.hits
    }

    /// The score of the latest game.
    #[inline]
    pub(super) fn score(&self) -> u32 {
        self.hits.iter().copied().map(u32::from).sum()
    }

    /// The reformed deck of `deck`, if `deck` is won: its hits, and then any card that is left.
    #[inline]
    pub(super) fn reform(&mut self, deck: &SmallDeck) -> Option<SmallDeck> {
        self.play(deck, |_| {}).then(|| {
            SmallDeck::from_ranks(deck.pack(), self.hits.iter().chain(&self.cards).copied())
        })
    }

    fn play_out(
        &mut self,
        cards: impl Iterator<Item = u8>,
        ranks: usize,
        mut observe: impl FnMut(Event),
    ) {
        self.hits.clear();
        self.cards.clear();
        self.cards.extend(cards);
        loop {
            if let Some(hit) = self.count_to_hit(ranks, &mut observe) {
                self.hits.push(hit);
            } else if self.game.discards(self.cards.len(), ranks) {
                // The cards that were just missed are at the bottom.
                self.cards.truncate(self.cards.len() - ranks);
                observe(Event::Discard);
            } else {
                return;
            }
        }
    }

    /// Counts from 1 to the next hit, and returns its rank. Returns `None` if the count fails.
    fn count_to_hit(&mut self, ranks: usize, observe: &mut impl FnMut(Event)) -> Option<u8> {
        let mut count = 0;
        for _ in 0..self.game.horizon(self.cards.len(), ranks) {
            count = if usize::from(count) == ranks { 1 } else { count + 1 };
            let card = self.cards.pop_front()?;
            observe(Event::Count { count, card });
            if card == count {
                return Some(card);
            }
            self.cards.push_back(card);
        }
        None
    }
}

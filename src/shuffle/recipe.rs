//! How a user says which shuffle is meant: by a technique, by a sequence in text, or by a cut.

use serde::Deserialize;

use super::moves::{Move, Technique};
use super::routine::Routine;
use crate::choice::Choice;
use crate::error::{Result, ShuffleError};

/// A shuffle for a deck of any size.
///
/// ```
/// use jimmy::shuffle::Recipe;
///
/// let recipe = Recipe::from_options(None, Some("in in out"), None)?;
/// assert_eq!(recipe.for_deck(52)?.position(1, 1)?, 7);
/// assert!(Recipe::from_options(None, Some("in"), Some(26)).is_err());
/// # Ok::<(), jimmy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Recipe {
    /// One shuffle that has a name.
    Technique(Technique),
    /// Several moves, which count as one shuffle.
    Sequence(Vec<Move>),
    /// A riffle with this many cards in the top packet, as [`Move::Cut`] describes.
    Cut(u64),
}

impl Recipe {
    /// The shuffle that at most one of these options chooses. If none is given, it is the contest
    /// problem's shuffle. [`Move::sequence`] says how a `sequence` is written.
    pub fn from_options(
        kind: Option<Technique>,
        sequence: Option<&str>,
        cut: Option<u64>,
    ) -> Result<Self> {
        let clash = |first, second| Err(ShuffleError::ChosenTwice { first, second }.into());
        match (kind, sequence, cut) {
            (kind, None, None) => Ok(Self::Technique(kind.unwrap_or_default())),
            (None, Some(text), None) => Move::sequence(text).map(Self::Sequence),
            (None, None, Some(top)) => Ok(Self::Cut(top)),
            (Some(_), Some(_), _) => clash("kind", "sequence"),
            (Some(_), None, Some(_)) => clash("kind", "cut"),
            (None, Some(_), Some(_)) => clash("sequence", "cut"),
        }
    }

    /// This shuffle on a deck of `cards`. It is an error if a cut is larger than the deck.
    pub fn for_deck(&self, cards: u64) -> Result<Routine> {
        let moves = match self {
            Self::Technique(technique) => vec![technique.for_deck(cards)],
            Self::Sequence(moves) => moves.clone(),
            Self::Cut(top) => vec![Move::Cut(*top)],
        };
        Routine::new(cards, moves)
    }
}

/// The part of a [`Route`](super::Route)'s JSON that a sequence needs.
#[derive(Deserialize)]
struct RouteJson {
    route: Vec<String>,
}

impl Move {
    /// Reads a sequence of moves: letters such as `IOOI`, or the words `in`, `out`, `monge`, `milk`
    /// and `straight-cut:K`, in either case. A name may be written in full, as `out-shuffle` or
    /// `Monge shuffle`. Spaces or commas separate the words, and the brackets and double quotes of a
    /// pasted list are skipped. A [`Route`](super::Route)'s JSON is read too.
    ///
    /// ```
    /// use jimmy::shuffle::Move;
    ///
    /// assert_eq!(Move::sequence("Monge  shuffle, io")?, [Move::Monge, Move::In, Move::Out]);
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn sequence(text: &str) -> Result<Vec<Self>> {
        let route = serde_json::from_str::<RouteJson>(text).ok().map(|json| json.route.join(" "));
        let text = route.as_deref().unwrap_or(text);
        let mut moves = Vec::new();
        let mut follows_a_name = false;
        let words = text.split(|c: char| c.is_whitespace() || ",[]\"".contains(c));
        for word in words.filter(|word| !word.is_empty()) {
            let lower_case = word.to_ascii_lowercase();
            if !(follows_a_name && lower_case == "shuffle") {
                let not_a_shuffle = || ShuffleError::NotAShuffle { word: word.to_owned() };
                moves.extend(moves_of_word(&lower_case).ok_or_else(not_a_shuffle)?);
            }
            follows_a_name = Technique::named(&lower_case).is_ok();
        }
        Ok(moves)
    }
}

/// The moves that one lower-case word of a sequence stands for.
fn moves_of_word(word: &str) -> Option<Vec<Move>> {
    if let Some(top) = word.strip_prefix("straight-cut:") {
        return Some(vec![Move::StraightCut(top.parse().ok()?)]);
    }
    if let Ok(technique) = Technique::named(word.strip_suffix("-shuffle").unwrap_or(word)) {
        return Some(vec![technique.fixed_move()?]);
    }
    let of_letter = |letter| match letter {
        'i' => Some(Move::In),
        'o' => Some(Move::Out),
        _ => None,
    };
    word.chars().map(of_letter).collect()
}

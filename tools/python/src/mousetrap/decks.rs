//! Questions about one deck.

use jimmy::mousetrap::{self, AnyDeck, Event, Fate};
use pyo3::prelude::*;

use super::arguments::{DeckIterator, Written, game_of, listed};
use crate::convert::exception;
use crate::long_call::long_call;

/// Whether it is won, the hits, the score, and why it was lost.
#[pyfunction]
pub fn play(
    py: Python<'_>,
    deck: Written,
    game: &str,
) -> PyResult<(bool, Vec<u32>, u64, Option<String>)> {
    let game = game_of(game)?;
    Ok(match deck.of_any_size(game)? {
        AnyDeck::Small(deck) => {
            let played = mousetrap::play(game, &deck);
            let why = played.loss.map(|loss| loss.to_string());
            (played.won, listed(&played.hits), played.score.into(), why)
        }
        AnyDeck::Large(deck) => {
            let played = py.detach(|| deck.play()).map_err(exception)?;
            (played.won, played.hits, played.score, None)
        }
    })
}

/// Each count and its card, or `None` for a discard.
#[pyfunction]
pub fn trace(deck: Written, game: &str) -> PyResult<Vec<Option<(u8, u8)>>> {
    let mut steps = Vec::new();
    mousetrap::trace(game_of(game)?, &deck.small()?, |event| {
        steps.push(match event {
            Event::Count { count, card } => Some((count, card)),
            Event::Discard => None,
        });
    });
    Ok(steps)
}

#[pyfunction]
pub fn reform(py: Python<'_>, deck: Written, game: &str) -> PyResult<Option<Vec<u32>>> {
    let game = game_of(game)?;
    Ok(match deck.of_any_size(game)? {
        AnyDeck::Small(deck) => mousetrap::reform(game, &deck).map(|deck| listed(deck.cards())),
        AnyDeck::Large(deck) => {
            let played = py.detach(|| deck.play()).map_err(exception)?;
            played.won.then_some(played.hits)
        }
    })
}

#[pyfunction]
pub fn unreform(py: Python<'_>, deck: Written, game: &str) -> PyResult<Option<Vec<u32>>> {
    let game = game_of(game)?;
    let deck = deck.of_any_size(game)?;
    let origin = py.detach(|| match deck {
        AnyDeck::Small(deck) => {
            let origin = mousetrap::origins(game, &deck).next().transpose()?;
            Ok(origin.map(|deck| listed(deck.cards())))
        }
        AnyDeck::Large(deck) => Ok(deck.origin()?.map(|deck| deck.cards().to_vec())),
    });
    origin.map_err(exception)
}

#[pyfunction]
pub fn origins(deck: Written, game: &str) -> PyResult<DeckIterator> {
    Ok(DeckIterator::new(mousetrap::origins(game_of(game)?, &deck.small()?)))
}

#[pyfunction]
pub fn trajectory(deck: Written, game: &str) -> PyResult<DeckIterator> {
    Ok(DeckIterator::new(mousetrap::trajectory(game_of(game)?, &deck.small()?).map(Ok)))
}

/// The reforms and the lost deck; the preperiod and the cycle's length.
type Followed = (Option<u64>, Option<Vec<u32>>, Option<u64>, Option<u64>);

#[pyfunction]
pub fn follow(py: Python<'_>, deck: Written, game: &str, max_steps: u64) -> PyResult<Followed> {
    /// So many take less time than starting threads does, and settle nearly every deck.
    const FEW_STEPS: u64 = 100;
    let (game, deck) = (game_of(game)?, deck.small()?);
    let mut fate = mousetrap::follow(game, &deck, max_steps.min(FEW_STEPS));
    if fate == Fate::Unknown {
        fate = long_call(py, None, move |_| Ok(mousetrap::follow(game, &deck, max_steps)))?;
    }
    Ok(match fate {
        Fate::Lost { reforms, last } => (Some(reforms), Some(listed(last.cards())), None, None),
        Fate::Cycle { preperiod, length } => (None, None, Some(preperiod), Some(length)),
        Fate::Unknown => (None, None, None, None),
    })
}

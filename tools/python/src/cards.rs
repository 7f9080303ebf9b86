//! Shuffles and Mousetrap.

use jimmy::mousetrap::{self, Deck, Game, MAX_CARDS, Pack};
use jimmy::shuffle::{Kind, Shuffle};
use jimmy::{Error, Shard};
use pyo3::prelude::*;

use crate::convert::{chosen, exception};
use crate::long_call::long_call;

fn shuffle_of(cards: u64, kind: &str) -> PyResult<Shuffle> {
    let kinds = [Kind::Jimmy, Kind::In, Kind::Out].map(|kind| (kind.name(), kind));
    Shuffle::new(cards, chosen("kind", kind, &kinds)?).map_err(exception)
}

#[pyfunction]
pub fn shuffle(py: Python<'_>, cards: u64, times: i128, kind: &str) -> PyResult<Vec<u64>> {
    let shuffle = shuffle_of(cards, kind)?;
    Ok(py.detach(|| shuffle.deck(times).collect()))
}

#[pyfunction]
pub fn order(cards: u64, kind: &str) -> PyResult<u64> {
    shuffle_of(cards, kind).map(Shuffle::order)
}

#[pyfunction]
pub fn route(cards: u64, start: u64, end: u64) -> PyResult<Vec<&'static str>> {
    let shuffles = jimmy::shuffle::route(cards, start, end).map_err(exception)?;
    Ok(shuffles.into_iter().map(Kind::name).collect())
}

fn game_of(name: &str) -> PyResult<Game> {
    let games = [("classic", Game::Classic), ("modular", Game::Modular), ("hlm", Game::Hlm)];
    chosen("game", name, &games)
}

#[derive(FromPyObject)]
pub enum Written {
    Text(String),
    Ranks(Vec<u64>),
}

fn deck_of(deck: Written) -> PyResult<Deck> {
    let card = |rank: u64| u8::try_from(rank).map_err(|_| Error::BadCard(rank.to_string()));
    let deck = match deck {
        Written::Text(text) => text.parse(),
        // Too long a list is refused for its length, whatever it holds.
        Written::Ranks(ranks) if ranks.len() > MAX_CARDS => Deck::new(&vec![1; ranks.len()]),
        Written::Ranks(ranks) => {
            let cards: jimmy::Result<Vec<u8>> = ranks.into_iter().map(card).collect();
            cards.and_then(|cards| Deck::new(&cards))
        }
    };
    deck.map_err(exception)
}

/// A `Vec<u8>` would become `bytes`.
fn listed(ranks: &[u8]) -> Vec<u32> {
    ranks.iter().copied().map(u32::from).collect()
}

#[pyfunction]
pub fn play(deck: Written, game: &str) -> PyResult<(bool, Vec<u32>, u32)> {
    let played = mousetrap::play(game_of(game)?, &deck_of(deck)?);
    Ok((played.won, listed(&played.hits), played.score))
}

#[pyfunction]
pub fn reform(deck: Written, game: &str) -> PyResult<Option<Vec<u32>>> {
    Ok(mousetrap::reform(game_of(game)?, &deck_of(deck)?).map(|deck| listed(deck.cards())))
}

#[pyfunction]
pub fn count(py: Python<'_>, ranks: u64, suits: u64, game: &str) -> PyResult<u64> {
    let game = game_of(game)?;
    long_call(py, move |run| mousetrap::count(game, Pack::new(ranks, suits)?, Shard::WHOLE, run))
}

#[pyfunction]
pub fn best(
    py: Python<'_>,
    ranks: u64,
    suits: u64,
    game: &str,
) -> PyResult<(Vec<u32>, u32, u32, bool)> {
    let game = game_of(game)?;
    let best = long_call(py, move |_| Ok(mousetrap::best(game, Pack::new(ranks, suits)?)))?;
    Ok((listed(best.deck.cards()), best.score, best.bound, best.proved))
}

/// The wins, chance, interval, mean score, best score, best deck and histogram.
type Sampled = (u64, f64, (f64, f64), f64, u32, Vec<u32>, Vec<u64>);

#[pyfunction]
pub fn sample(
    py: Python<'_>,
    ranks: u64,
    suits: u64,
    game: &str,
    trials: u64,
    seed: u64,
) -> PyResult<Sampled> {
    let (game, pack) = (game_of(game)?, Pack::new(ranks, suits).map_err(exception)?);
    let met = long_call(py, move |run| mousetrap::sample(game, pack, trials, seed, run))?;
    let (mean, deck) = (met.mean_score(), listed(met.best_deck.cards()));
    Ok((met.wins, met.chance(), met.interval(), mean, met.best_score, deck, met.scores))
}

//! Shuffles.

use jimmy::shuffle::{self, Decks, Kind, Move, Names, Technique};
use pyo3::prelude::*;

use crate::convert::{exception, named};
use crate::long_call::long_call;

fn technique_of(kind: &str) -> PyResult<Technique> {
    let perfect = [Kind::Jimmy, Kind::In, Kind::Out].map(Technique::Perfect);
    let techniques = perfect.into_iter().chain([Technique::Monge, Technique::Milk]);
    named("kind", kind, techniques, Technique::name)
}

#[pyclass(frozen, module = "jimmy._native")]
pub struct Routine(shuffle::Routine);

#[pymethods]
impl Routine {
    #[new]
    fn new(cards: u64, kind: &str, sequence: Option<&str>, cut: Option<u64>) -> PyResult<Self> {
        let moves = match (sequence, cut) {
            (Some(text), _) => Move::sequence(text).map_err(exception)?,
            (_, Some(top)) => vec![Move::Cut(top)],
            _ => vec![technique_of(kind)?.for_deck(cards)],
        };
        shuffle::Routine::new(cards, moves).map(Self).map_err(exception)
    }

    fn deck(&self, py: Python<'_>, times: i128) -> PyResult<Vec<u64>> {
        py.detach(|| self.0.deck(times).map(Vec::from_iter)).map_err(exception)
    }

    fn position(&self, py: Python<'_>, card: u64, times: i128) -> PyResult<u64> {
        py.detach(|| self.0.position(card, times)).map_err(exception)
    }

    /// In decimal, as it can pass 128 bits.
    fn order(&self, py: Python<'_>) -> PyResult<String> {
        Ok(py.detach(|| self.0.order()).map_err(exception)?.to_string())
    }

    fn svg(&self, times: i128, names: Option<Vec<String>>) -> PyResult<String> {
        let names = names.map(Names::new).transpose().map_err(exception)?;
        self.0.svg(Some(times), names.as_ref()).map_err(exception)
    }
}

#[pyfunction]
pub fn route(cards: u64, start: u64, end: u64) -> PyResult<Vec<&'static str>> {
    let shuffles = shuffle::route(cards, start, end).map_err(exception)?;
    Ok(shuffles.into_iter().map(Kind::name).collect())
}

/// `is_odd` keeps only the odd decks, or only the even ones.
#[pyfunction]
pub fn decks(
    py: Python<'_>,
    period: u64,
    kind: &str,
    is_odd: Option<bool>,
    stop: Option<u64>,
) -> PyResult<Vec<u64>> {
    let decks = Decks::new(technique_of(kind)?, period);
    let decks = is_odd.map_or(decks, |is_odd| if is_odd { decks.odd() } else { decks.even() });
    let decks = stop.map_or(decks, |stop| decks.up_to(stop));
    long_call(py, None, move |run| decks.list(run))
}

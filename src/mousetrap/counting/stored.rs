//! How a count is named in its files and its JSON.

use serde::{Deserialize, Serialize};

use super::distribution::By;
use super::method::Question;
use crate::mousetrap::deck::Pack;
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;
use crate::text::quoted;

const GAMES: [(Game, &str); 3] =
    [(Game::Classic, "classic"), (Game::Modular, "modular"), (Game::Hlm, "hlm")];
const DISTRIBUTIONS: [(By, &str); 7] = [
    (By::Hits, "hits"),
    (By::Score, "score"),
    (By::OnlyHit, "only-hit"),
    (By::FirstTwoHits, "first-two-hits"),
    (By::Reforms, "reforms"),
    (By::Cycles, "cycles"),
    (By::Preperiod, "preperiod"),
];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stored {
    game: String,
    ranks: u64,
    suits: u64,
    by: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    at_bound: bool,
    /// Without it, a count is cut into units as the first release cut it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    forward: bool,
}

fn name_in<T: PartialEq>(names: &[(T, &str)], value: T) -> String {
    names.iter().filter(|(other, _)| *other == value).map(|&(_, name)| name).collect()
}

fn named_in<T: Copy>(names: &[(T, &str)], name: &str) -> Result<T, String> {
    let found = names.iter().find(|(_, other)| *other == name);
    found.map(|&(value, _)| value).ok_or_else(|| format!("unknown name {}", quoted(name)))
}

pub(super) fn game_name(game: Game) -> String {
    name_in(&GAMES, game)
}

impl From<Question> for Stored {
    fn from(Question { goal: Goal { game, pack, at_bound }, by, is_forward }: Question) -> Self {
        Self {
            game: game_name(game),
            ranks: pack.ranks() as u64,
            suits: pack.suits() as u64,
            by: by.map(|by| name_in(&DISTRIBUTIONS, by)),
            at_bound,
            forward: is_forward,
        }
    }
}

impl TryFrom<Stored> for Question {
    type Error = String;

    /// Every shard of a merge comes through here, so the pack is not sampled again.
    fn try_from(
        Stored { game, ranks, suits, by, at_bound, forward }: Stored,
    ) -> Result<Self, String> {
        let pack = Pack::new(ranks, suits).map_err(|error| error.to_string())?;
        Ok(Self {
            goal: Goal { game: named_in(&GAMES, &game)?, pack, at_bound },
            by: by.map(|by| named_in(&DISTRIBUTIONS, &by)).transpose()?,
            is_forward: forward,
        })
    }
}

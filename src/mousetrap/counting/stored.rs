//! How a count is named in its files and its JSON.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::distribution::By;
use super::way::Question;
use crate::mousetrap::deck::Pack;
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    #[serde(deserialize_with = "named")]
    game: Game,
    ranks: u64,
    suits: u64,
    #[serde(default, deserialize_with = "named")]
    by: Option<By>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    at_bound: bool,
    /// See [`Question::file_says_forward`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    forward: bool,
}

fn named<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<T, D::Error> {
    let name = serde_json::Value::deserialize(deserializer)?;
    T::deserialize(&name).map_err(|_| Error::custom(format!("unknown name {name}")))
}

impl Serialize for Question {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { goal: Goal { game, pack, at_bound }, by, .. } = *self;
        let (ranks, suits) = (pack.ranks() as u64, pack.suits() as u64);
        let forward = self.file_says_forward();
        Stored { game, ranks, suits, by, at_bound, forward }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Question {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { game, ranks, suits, by, at_bound, forward } =
            Stored::deserialize(deserializer)?;
        let goal = Goal { game, pack: Pack::new(ranks, suits).map_err(Error::custom)?, at_bound };
        let question = Self::from_file(goal, by, forward).filter(|_| !at_bound || by.is_none());
        question.ok_or_else(|| Error::custom("no way of counting answers this question"))
    }
}

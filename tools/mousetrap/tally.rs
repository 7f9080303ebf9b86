//! The result of a count: how it is printed, and how a shard file holds it.

use std::io::{self, Write};

use anyhow::Context;
use clap::ValueEnum;
use jimmy::cli::{self, shard};
use jimmy::mousetrap::{By, Distribution, Game, Key, Pack};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::common::Common;

/// What a shard file says of its count.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub game: String,
    ranks: usize,
    suits: usize,
    by: Option<String>,
}

impl Count {
    pub fn new(game: Game, pack: Pack, by: Option<By>) -> Self {
        Self { game: name(game), ranks: pack.ranks(), suits: pack.suits(), by: by.map(name) }
    }
}

impl shard::Job for Count {
    const COMMAND: &'static str = "mousetrap count";
    const SPLIT: u32 = 1;
    type Part = Tally;
}

/// A choice's name on the command line.
pub fn name(choice: impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
#[allow(clippy::large_enum_variant, reason = "there is one for each shard")]
pub enum Tally {
    Won(u128),
    By(Distribution),
}

impl Tally {
    /// The sum of the shards' tallies, if they are all of one kind.
    pub fn merge(parts: Vec<Self>) -> Option<Self> {
        let mut parts = parts.into_iter();
        let first = parts.next()?;
        parts.try_fold(first, |sum, part| match (sum, part) {
            (Self::Won(sum), Self::Won(part)) => sum.checked_add(part).map(Self::Won),
            (Self::By(sum), Self::By(part)) => Some(Self::By(sum.merge(part))),
            _ => None,
        })
    }

    pub fn print(&self, job: &Count, common: &Common, out: &mut dyn Write) -> io::Result<()> {
        let mut json = json!(job);
        match self {
            Self::Won(won) if !common.json.wanted => return writeln!(out, "{won}"),
            Self::By(found) if !common.json.wanted => {
                found.rows.iter().try_for_each(|(key, count)| writeln!(out, "{key}\t{count}"))?;
                out.flush()?;
                if let Some((length, deck)) = found.longest.filter(|_| !common.work.quiet) {
                    cli::note(format_args!("longest: {length}, for example {deck}"));
                }
                return Ok(());
            }
            Self::Won(won) => json["won"] = won.to_string().into(),
            Self::By(found) => {
                json["counts"] = Value::from_iter(
                    found.rows.iter().map(|(key, count)| (key.to_string(), count.to_string())),
                );
                json["longest"] = found
                    .longest
                    .map(|(length, deck)| json!({ "length": length, "deck": deck.cards() }))
                    .into();
            }
        }
        writeln!(out, "{json}")
    }
}

/// Counts are strings, so that any JSON reader keeps them exact.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Stored {
    Won { won: String },
    By { rows: Vec<(String, String)>, longest: Option<(u64, String)> },
}

impl From<Tally> for Stored {
    fn from(tally: Tally) -> Self {
        match tally {
            Tally::Won(won) => Self::Won { won: won.to_string() },
            Tally::By(found) => Self::By {
                rows: found
                    .rows
                    .iter()
                    .map(|(key, count)| (key.to_string(), count.to_string()))
                    .collect(),
                longest: found.longest.map(|(length, deck)| (length, deck.to_string())),
            },
        }
    }
}

impl TryFrom<Stored> for Tally {
    type Error = anyhow::Error;

    fn try_from(stored: Stored) -> anyhow::Result<Self> {
        let (rows, longest) = match stored {
            Stored::Won { won } => return Ok(Self::Won(won.parse()?)),
            Stored::By { rows, longest } => (rows, longest),
        };
        let mut found = Distribution::default();
        for (key, count) in rows {
            found.rows.insert(parse_key(&key).context("not a key")?, count.parse()?);
        }
        if let Some((length, deck)) = longest {
            found.longest = Some((length, deck.parse()?));
        }
        Ok(Self::By(found))
    }
}

fn parse_key(text: &str) -> Option<Key> {
    match text.split_once(',') {
        Some((first, second)) => Some(Key::Pair(first.parse().ok()?, second.parse().ok()?)),
        None if text == Key::Endless.to_string() => Some(Key::Endless),
        None => text.parse().ok().map(Key::Number),
    }
}

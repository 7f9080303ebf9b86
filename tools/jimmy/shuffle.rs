//! `jimmy shuffle`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use jimmy::cli::{self, Exact, Json, Output, Routine, number};
use serde_json::json;

use crate::routine::RoutineFlags;

const MOST_DECK_BYTES: u64 = 1 << 29;

const EXAMPLES: &str = "\
Cards and positions count from 1 at the top.

Examples:
  jimmy shuffle 10                          1 6 2 7 3 8 4 9 5 10
  jimmy shuffle 9 --steps                   every deck until it is restored
  jimmy shuffle 52 --kind in --times 26     the deck reversed
  jimmy shuffle 1e18 --times -1e9 --card 2
  jimmy shuffle 52 --svg journey.svg
  jimmy shuffle 52 --sequence \"$(jimmy route 52 1 14)\"
  jimmy shuffle 7 --cut 2                   3 4 5 6 1 7 2
  echo a b c d | jimmy shuffle --deck -     a c b d";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// How many cards [default: those of --deck]
    #[arg(value_name = "N", required_unless_present = "deck", value_parser = number::positive, allow_negative_numbers = true)]
    cards: Option<u64>,

    /// A file of your own card names, top first, between spaces or on lines; - is standard input
    #[arg(long, value_name = "FILE")]
    deck: Option<PathBuf>,

    #[command(flatten)]
    routine: RoutineFlags,

    /// How many shuffles, or whole sequences; a negative K unshuffles [default: 1; with --steps or --svg, until restored]
    #[arg(long, value_name = "K", value_parser = number::signed, allow_hyphen_values = true)]
    times: Option<i128>,

    /// Print every step, from the original deck
    #[arg(long)]
    steps: bool,

    /// Print only this card's position; with --deck, C may be its name
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    card: Option<String>,

    /// Draw every step into this file, or - for standard output: up to 256 cards and 256 shuffles
    #[arg(long, value_name = "FILE", conflicts_with_all = ["steps", "card"])]
    svg: Option<PathBuf>,

    #[command(flatten)]
    json: Json,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let read =
            |path| cli::read_from(Some(path), |input| cli::read_text(input, MOST_DECK_BYTES));
        let text = self.deck.as_deref().map(read).transpose()?;
        let names = text.as_deref().map(|text| self.names_in(text)).transpose()?;
        let names = names.as_deref();
        let routine = self
            .routine
            .for_deck(names.map_or(self.cards.unwrap_or(0), |names| names.len() as u64))?;
        if let Some(path) = &self.svg {
            let picture = routine.svg(self.times, names)?;
            cli::write_to(Some(path), out, |file| Ok(file.write_all(picture.as_bytes())?))?;
            if self.json.wanted && path.as_os_str() != "-" {
                writeln!(out, "{}", json!({ "svg": path.to_string_lossy() }))?;
            }
            return Ok(());
        }
        let last = match self.times {
            None if self.steps => i128::try_from(routine.order()?).unwrap_or(i128::MAX),
            times => times.unwrap_or(1),
        };
        let first = if self.steps { 0 } else { last.abs() };
        let mut steps = (first..=last.abs()).map(|step| step * last.signum());
        let Some(text) = &self.card else {
            // A deck that is too large is refused before the first step is printed.
            drop(routine.deck(if self.steps { last } else { 0 })?);
            return steps.try_for_each(|times| self.print_deck(&routine, times, names, out));
        };
        let card = card_named(text, names)?;
        let name = names
            .and_then(|names| names.get(card as usize - 1))
            .map_or(card.to_string(), |&name| name.into());
        let (mut position, mut done) = (card, 0);
        steps.try_for_each(|times| {
            (position, done) = (routine.position(position, times - done)?, times);
            let json =
                json!({ "times": times.to_string(), "card": name, "position": Exact(position) });
            Ok(self.json.print(out, json, format_args!("{}{position}", self.label(times)))?)
        })
    }

    fn names_in<'a>(&self, text: &'a str) -> anyhow::Result<Vec<&'a str>> {
        let words = text.split(cli::is_blank).filter(|name| !name.is_empty());
        let count = words.clone().count() as u64;
        ensure!(
            (1..=cli::MOST_CARDS).contains(&count),
            "a deck must have from 1 to {} names, not {count}",
            cli::MOST_CARDS
        );
        let cards = self.cards.unwrap_or(count);
        ensure!(cards == count, "N is {cards}, but the deck has {}", cli::counted(count, "name"));
        Ok(words.collect())
    }

    fn label(&self, times: i128) -> String {
        match (self.steps, times) {
            (false, _) => String::new(),
            (true, 0) => "original : ".into(),
            (true, _) => format!("shuffle {times}: "),
        }
    }

    fn print_deck(
        &self,
        routine: &Routine,
        times: i128,
        names: Option<&[&str]>,
        out: &mut Output,
    ) -> anyhow::Result<()> {
        let (deck, wants_json) = (routine.deck(times)?, self.json.wanted);
        let (start, between, end) = match wants_json {
            true => (format!(r#"{{"times":"{times}","deck":["#), ",", "]}"),
            false => (self.label(times), " ", ""),
        };
        let (mut digits, mut before) = (itoa::Buffer::new(), &*start);
        // So large a deck never ends, but its first cards can be read from a pipe.
        let is_quoted = wants_json && (names.is_some() || routine.cards() > 1 << 53);
        for card in deck {
            out.write_all(std::mem::replace(&mut before, between).as_bytes())?;
            let name = names.map_or_else(|| digits.format(card), |names| names[card as usize - 1]);
            if is_quoted {
                write!(out, "{}", json!(name))
            } else {
                out.write_all(name.as_bytes())
            }?;
        }
        Ok(writeln!(out, "{end}")?)
    }
}

/// A name of the deck, or else a card's first position.
fn card_named(text: &str, names: Option<&[&str]>) -> anyhow::Result<u64> {
    let mut places = (1..)
        .zip(names.unwrap_or_default())
        .filter(|&(_, &name)| name == text)
        .map(|(place, _)| place);
    match (places.next(), places.next()) {
        (Some(first), Some(second)) => {
            bail!("{} is at positions {first} and {second}; give a position", cli::quoted(text))
        }
        (Some(place), None) => Ok(place),
        _ if names.is_some() => number::positive(text)
            .ok()
            .with_context(|| format!("the deck has no card {}", cli::quoted(text))),
        _ => number::unsigned(text)
            .with_context(|| format!("invalid value {} for --card", cli::quoted(text))),
    }
}

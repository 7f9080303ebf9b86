//! `jimmy shuffle`

use std::io::{self, Write};
use std::path::PathBuf;

use jimmy::cli::{self, Exact, Json, Output, number};
use jimmy::shuffle::{Kind, Shuffle};
use serde_json::json;

const EXAMPLES: &str = "\
Cards and positions count from 1 at the top.

Examples:
  jimmy shuffle 10                          1 6 2 7 3 8 4 9 5 10
  jimmy shuffle 9 --steps                   every deck until it is restored
  jimmy shuffle 52 --kind in --times 26     the deck reversed
  jimmy shuffle 1e18 --times -1e9 --card 2
  jimmy shuffle 52 --svg journey.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// How many cards
    #[arg(value_name = "N", value_parser = number::positive, allow_negative_numbers = true)]
    cards: u64,

    /// Which shuffle
    #[arg(long, value_enum, default_value_t)]
    kind: Kind,

    /// How many shuffles; a negative K unshuffles [default: 1; with --steps or --svg, until restored]
    #[arg(long, value_name = "K", value_parser = number::signed, allow_hyphen_values = true)]
    times: Option<i128>,

    /// Print every step, from the original deck
    #[arg(long)]
    steps: bool,

    /// Print only this card's position
    #[arg(long, value_name = "C", value_parser = number::unsigned, allow_negative_numbers = true)]
    card: Option<u64>,

    /// Draw every step into this file, or - for standard output: up to 256 cards and 256 shuffles
    #[arg(long, value_name = "FILE", conflicts_with_all = ["steps", "card"])]
    svg: Option<PathBuf>,

    #[command(flatten)]
    json: Json,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let shuffle = Shuffle::new(self.cards, self.kind)?;
        if let Some(path) = &self.svg {
            let picture = shuffle.svg(self.times)?;
            cli::write_to(Some(path), out, |file| Ok(file.write_all(picture.as_bytes())?))?;
            if self.json.wanted && path.as_os_str() != "-" {
                writeln!(out, "{}", json!({ "svg": path.to_string_lossy() }))?;
            }
            return Ok(());
        }
        if !self.steps {
            return self.print(shuffle, self.times.unwrap_or(1), "", out);
        }
        let times = self.times.unwrap_or_else(|| shuffle.order().into());
        self.print(shuffle, 0, "original : ", out)?;
        let mut steps = (1..=times.abs()).map(|step| step * times.signum());
        steps.try_for_each(|step| self.print(shuffle, step, &format!("shuffle {step}: "), out))
    }

    fn print(
        &self,
        shuffle: Shuffle,
        times: i128,
        label: &str,
        out: &mut Output,
    ) -> anyhow::Result<()> {
        if let Some(card) = self.card {
            let position = shuffle.position(card, times)?;
            let json = json!({ "times": times.to_string(), "card": Exact(card), "position": Exact(position) });
            self.json.print(out, json, format_args!("{label}{position}"))?;
        } else if self.json.wanted {
            // So large a deck never ends, but its first cards can be read from a pipe.
            let quote = if self.cards > 1 << 53 { "\"" } else { "" };
            write!(out, r#"{{"times":"{times}","deck":[{quote}"#)?;
            print_cards(shuffle.deck(times), &format!("{quote},{quote}"), out)?;
            writeln!(out, "{quote}]}}")?;
        } else {
            write!(out, "{label}")?;
            print_cards(shuffle.deck(times), " ", out)?;
            writeln!(out)?;
        }
        Ok(())
    }
}

fn print_cards(
    cards: impl Iterator<Item = u64>,
    separator: &str,
    out: &mut Output,
) -> io::Result<()> {
    let (mut digits, mut before) = (itoa::Buffer::new(), "");
    for card in cards {
        out.write_all(std::mem::replace(&mut before, separator).as_bytes())?;
        out.write_all(digits.format(card).as_bytes())?;
    }
    Ok(())
}

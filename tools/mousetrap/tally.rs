//! How the result of a count is printed.

use std::io::{self, Write};

use jimmy::cli;
use jimmy::mousetrap::{Count, Goal, Tally};
use serde_json::{Value, json};

use crate::common::{Common, name_of};

pub fn print(tally: &Tally, job: &Count, common: &Common, out: &mut dyn Write) -> io::Result<()> {
    let Goal { game, pack, at_bound, .. } = job.goal();
    let mut json = json!({
        "game": name_of(game), "ranks": pack.ranks(), "suits": pack.suits(), "by": job.by().map(name_of),
    });
    if at_bound {
        json["at_bound"] = true.into();
    }
    match tally {
        Tally::By(found) if !common.json.wanted => {
            found.rows.iter().try_for_each(|(key, count)| writeln!(out, "{key}\t{count}"))?;
            out.flush()?;
            if let Some((length, deck)) = found.longest.filter(|_| !common.work.quiet) {
                cli::note(format_args!("longest: {length}, for example {deck}"));
            }
            return Ok(());
        }
        Tally::By(found) => {
            json["counts"] = Value::from_iter(
                found.rows.iter().map(|(key, count)| (key.to_string(), count.to_string())),
            );
            json["longest"] = found
                .longest
                .map(|(length, deck)| json!({ "length": length, "deck": deck.cards() }))
                .into();
        }
        won if !common.json.wanted => return writeln!(out, "{}", won.total()),
        won => json["won"] = won.total().to_string().into(),
    }
    writeln!(out, "{json}")
}

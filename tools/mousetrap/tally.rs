//! How the result of a count is printed.

use std::io::{self, Write};

use jimmy::cli::{self, Count, Tally};
use serde_json::{Value, json};

use crate::common::Common;

pub fn print(tally: &Tally, job: &Count, common: &Common, out: &mut dyn Write) -> io::Result<()> {
    let mut json = job.subject();
    match tally {
        Tally::Won(won) if !common.json.wanted => return writeln!(out, "{won}"),
        Tally::By(found) if !common.json.wanted => {
            found.rows.iter().try_for_each(|(key, count)| writeln!(out, "{key}\t{count}"))?;
            out.flush()?;
            if let Some((length, deck)) = found.longest.filter(|_| !common.work.quiet) {
                cli::note(format_args!("longest: {length}, for example {deck}"));
            }
            return Ok(());
        }
        Tally::Won(won) => json["won"] = won.to_string().into(),
        Tally::By(found) => {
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
